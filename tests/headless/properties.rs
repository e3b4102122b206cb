//! What must hold for every built-in scene, whatever is done to it.
//!
//! The seed is fixed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use stridescope::console::{Reply, execute};
use stridescope::engine::field::Node;
use stridescope::engine::{Detail, Edit, Observer, World, field};
use stridescope::registry::BUILT_IN;
use stridescope::timeline::Progress;
use stridescope::timeline::{Command, Recording, Session};

use crate::actions::{Action, any_action, hold, number, place, step};

const CASES: u32 = 24;
const SEED: u64 = 1985;

/// Tests this many seeded cases.
pub fn for_any<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let mut config = Config {
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(SEED);
    }
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
}

fn for_every_scene<S: Strategy>(strategy: S, test: impl Fn(Session, S::Value)) {
    for scene in BUILT_IN.iter().filter(|one| one.is_scene()) {
        println!("on {}", scene.name);
        for_any(CASES, &strategy, |value| {
            test(Session::open(scene.name).unwrap(), value)
        });
    }
}

/// The digest of the current frame, computed with no timeline and no cache.
fn clean_replay(scene: &dyn World, session: &Session, detail: Detail) -> u64 {
    let (mut world, recording) = (scene.snapshot(), session.recording());
    for frame in 0..=session.frame() {
        if frame > 0 {
            world.update(
                &recording.current.inputs[frame - 1],
                &mut Observer::new(detail),
            );
        }
        for edit in recording.current.edits_at(frame) {
            let _ = edit.apply(world.as_mut());
        }
        for freeze in &recording.current.freezes {
            if (freeze.frame..freeze.until.unwrap_or(usize::MAX)).contains(&frame) {
                let _ = Edit::Set(freeze.path.clone(), freeze.value).apply(world.as_mut());
            }
        }
    }
    field::digest(world.as_ref())
}

#[test]
fn any_mix_of_commands_gives_the_hash_of_a_clean_replay_observed_or_not() {
    let strategy = (vec(any_action(), 1..40), any::<bool>());
    for_every_scene(strategy, |mut session, (actions, has_little_memory)| {
        let scene = session.state().snapshot();
        let assert_clean = |session: &Session, detail| {
            let clean = clean_replay(scene.as_ref(), session, detail);
            assert_eq!(field::digest(session.state()), clean);
        };
        if has_little_memory {
            let budget = 3 * scene.snapshot_bytes();
            session.timeline().set_cache_budget(budget);
        }
        for some in actions.chunks(6) {
            some.iter().for_each(|action| action.perform(&mut session));
            assert_clean(&session, Detail::Off);
        }
        session.run(Command::Seek(session.last_frame())).unwrap();
        assert_clean(&session, Detail::States);

        while session.run(Command::Redo).is_ok() {}
        let done = session.recording().clone();
        while session.run(Command::Undo).is_ok() {}
        assert_eq!(*session.recording(), Recording::new(done.scene.clone()));
        assert_eq!(
            field::digest(session.state()),
            field::digest(scene.as_ref())
        );
        while session.run(Command::Redo).is_ok() {}
        assert_eq!(*session.recording(), done);
        assert_clean(&session, Detail::Off);
    });
}

#[test]
fn half_done_replays_evictions_and_round_trips_give_the_hash_of_a_clean_replay() {
    let round = (vec((any_action(), 0..6usize), 1..16), any::<(bool, bool)>());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("take.ron");
    for_every_scene(vec(round, 1..5), |mut session, rounds| {
        let scene = session.state().snapshot();
        for (actions, (evicts, reopens)) in rounds {
            if evicts {
                session
                    .timeline()
                    .set_cache_budget(6 * scene.snapshot_bytes());
            }
            // As in the window, the next command can come before the replay has caught up.
            for (action, updates) in actions {
                let _ = action
                    .command(&session)
                    .map(|command| session.start(command));
                session.catch_up(&Progress::for_steps(updates));
            }
            session.catch_up(&Progress::default());
            let clean = clean_replay(scene.as_ref(), &session, Detail::Off);
            assert_eq!(field::digest(session.state()), clean);
            if reopens {
                session.save_over(&file).unwrap();
                let old = std::mem::replace(&mut session, Session::open(&file).unwrap());
                assert_eq!(session.recording(), old.recording());
                session.run(Command::Seek(old.frame())).unwrap();
                assert_eq!(field::digest(session.state()), clean);
                session.timeline().verify();
                assert_eq!(session.timeline().take_drift(), []);
            }
        }
    });
}

#[test]
fn whatever_is_exported_matches_its_own_recording() {
    let comings = any::<(Index, Index)>().prop_map(|(a, b)| [Action::Spawn(a), Action::Remove(b)]);
    let round = (hold(), step(), comings, vec(any_action(), 0..3));
    let format = select(vec!["csv", "tsv", "jsonl"]);
    let options = (format, any::<[bool; 3]>(), any::<[Index; 2]>());
    for_every_scene(
        (vec(round, 1..4), options),
        |mut session, (rounds, options)| {
            for (hold, step, [spawn, remove], others) in rounds {
                let round = [&hold, &step, &spawn, &step, &remove];
                (round.into_iter().chain(&others)).for_each(|action| action.perform(&mut session));
            }
            let (format, [stages, inputs, is_whole], [first, group]) = options;
            let world = session.state();
            let Node::Record(members) = world.node() else {
                panic!("a state is a record");
            };
            let groups = members.iter().map(|member| member.name);
            let groups: Vec<_> = groups
                .filter(|it| field::Path::parse(it, world).is_ok())
                .collect();
            let (last, group) = (session.last_frame(), group.get(&groups));
            let first = if is_whole { 0 } else { first.index(last + 1) };
            // The newest actor is a spawned one, which is not in every frame.
            let ids = world
                .actor_ids()
                .into_iter()
                .max()
                .into_iter()
                .chain(world.player());
            let actors: String = ids.map(|id| format!(" actors[{}]", id.0)).collect();
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("take").with_extension(format);
            let mut line = format!("export! \"{}\" {group}{actors}", file.display());
            line += &format!(" --frames {first}..{last}");
            line += if stages { " --stages" } else { "" };
            line += if inputs { " --inputs" } else { "" };
            execute(&mut session, &line).unwrap();
            let whole = format!("matches in frames {first} to {last} ");
            match execute(&mut session, &format!("compare \"{}\"", file.display())) {
                Ok(Reply::Answer(text)) if text.contains(&whole) && !text.contains("column") => {}
                other => panic!("{line}: {other:?}"),
            }
        },
    );
}

#[test]
fn no_keys_timing_or_field_value_can_panic_or_hang() {
    let round = (vec((place(), number()), 0..12), hold(), step());
    for_every_scene(vec(round, 1..8), |mut session, rounds| {
        for (edits, hold, step) in rounds {
            for (place, number) in edits {
                Action::Set(place, number).perform(&mut session);
            }
            for action in [hold, step, Action::Explain] {
                action.perform(&mut session);
            }
            let world = session.state();
            for id in world.actor_ids() {
                assert!(world.actor_view(id).is_some());
            }
            let _ = (world.ending(), world.on_safe_ground(), world.scenery());
        }
    });
}
