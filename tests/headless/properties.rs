//! What must hold for every built-in scene, whatever is done to it.
//!
//! The seed is fixed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use stridescope::engine::field::{self, Format, Path, Value};
use stridescope::engine::{Detail, Edit, Input, Keys, Observer, Timing, World};
use stridescope::registry::BUILT_IN;
use stridescope::timeline::{Command, Mode, Session};

const CASES: u32 = 24;
const SEED: u64 = 1985;

/// Something a user does, in terms that fit any scene.
#[derive(Clone, Debug)]
enum Action {
    Plain(Command),
    Seek(Index),
    Hold(u16, i16, Timing),
    Set(Place, Number),
    Drag(Place, Number),
    SetFromStart(Place, Number),
    Spawn(Index),
    Remove(Index),
    Explain,
}

/// A walk down the field tree, so that a lone setting is as likely as a long list.
#[derive(Clone, Debug)]
struct Place {
    in_player: bool,
    turns: [Index; 8],
}

#[derive(Clone, Debug)]
enum Number {
    Least,
    Greatest,
    Small(i8),
    Any(u64),
}

fn place() -> impl Strategy<Value = Place> {
    any::<(bool, [Index; 8])>().prop_map(|(in_player, turns)| Place { in_player, turns })
}

fn number() -> impl Strategy<Value = Number> {
    prop_oneof![
        Just(Number::Least),
        Just(Number::Greatest),
        (-2..=16i8).prop_map(Number::Small),
        any::<u64>().prop_map(Number::Any),
    ]
}

fn hold() -> impl Strategy<Value = Action> {
    let timing = prop_oneof![
        Just(Timing::default()),
        Timing::FRAME_RATES.prop_map(Timing::Fps),
        (1..=30u16).prop_map(Timing::Fps),
        (Timing::SCALES, any::<u8>()).prop_map(|(scale, ticks)| Timing::Fixed { scale, ticks }),
    ];
    // Two masks make few keys at once likelier, as in play.
    (any::<(u16, u16, i16)>(), timing)
        .prop_map(|((a, b, axis), timing)| Action::Hold(a & b, axis, timing))
}

fn step() -> impl Strategy<Value = Action> {
    (1..12usize).prop_map(|count| Action::Plain(Command::Step(count)))
}

fn any_action() -> impl Strategy<Value = Action> {
    let rare = vec![
        Command::Restart,
        Command::EndDrag,
        Command::SetMode(Mode::Record),
        Command::SetMode(Mode::Replay),
        Command::StepStage(3),
        Command::StepStage(-2),
    ];
    prop_oneof![
        6 => step(),
        3 => hold(),
        3 => any::<Index>().prop_map(Action::Seek),
        3 => (place(), number()).prop_map(|(place, number)| Action::Set(place, number)),
        1 => (place(), number()).prop_map(|(place, number)| Action::Drag(place, number)),
        1 => (place(), number()).prop_map(|(place, number)| Action::SetFromStart(place, number)),
        1 => any::<Index>().prop_map(Action::Spawn),
        1 => any::<Index>().prop_map(Action::Remove),
        1 => Just(Action::Explain),
        3 => select(vec![Command::Undo, Command::Undo, Command::Redo]).prop_map(Action::Plain),
        2 => select(rare).prop_map(Action::Plain),
    ]
}

impl Place {
    fn pick(&self, number: &Number, world: &dyn World) -> Option<(Path, Value)> {
        let player = world.player().filter(|_| self.in_player);
        let mut path = player.map_or_else(Path::root, |id| Path::actor(world, id));
        for turn in &self.turns {
            match path.field(world)?.node().child_count() {
                0 => break,
                count => path = path.child(turn.index(count)),
            }
        }
        let scalar = path.scalar(world).ok()?;
        let value = match (number, scalar.format) {
            (Number::Least, Format::Float) => Value::Float(f32::MIN),
            (Number::Greatest, Format::Float) => Value::Float(f32::MAX),
            (Number::Any(bits), Format::Float) => Value::Float(f32::from_bits(*bits as u32)),
            (Number::Least, _) => Value::Int(scalar.min),
            (Number::Greatest, _) => Value::Int(scalar.max),
            (Number::Small(small), _) => Value::Int((*small).into()),
            (Number::Any(bits), _) => {
                let span = scalar.max.abs_diff(scalar.min).saturating_add(1);
                Value::Int(scalar.min.wrapping_add_unsigned(bits % span))
            }
        };
        Some((path, value))
    }

    fn edit(&self, number: &Number, world: &dyn World) -> Option<Edit> {
        let (path, value) = self.pick(number, world)?;
        Some(Edit::Set(path.text(world), value))
    }
}

impl Action {
    fn perform(&self, session: &mut Session) {
        if let Some(command) = self.command(session) {
            // Refusals, such as an undo with nothing to undo, are part of the mix.
            let _ = session.run(command);
        } else {
            session.explanation();
        }
    }

    fn command(&self, session: &Session) -> Option<Command> {
        let world = session.state();
        let actor = |index: &Index| {
            let ids = world.actor_ids();
            (!ids.is_empty()).then(|| *index.get(&ids))
        };
        Some(match self {
            Self::Plain(command) => command.clone(),
            Self::Seek(index) => Command::Seek(index.index(session.last_frame() + 1)),
            Self::Hold(mask, axis, timing) => Command::Hold(input(world, *mask, *axis, *timing)),
            Self::Set(place, number) => Command::Edit(place.edit(number, world)?),
            Self::Drag(place, number) => Command::Drag(place.edit(number, world)?),
            Self::SetFromStart(place, number) => {
                let (path, value) = place.pick(number, world)?;
                Command::SetFromStart(path, value)
            }
            Self::Spawn(index) => Command::Edit(Edit::Spawn(actor(index)?)),
            Self::Remove(index) => Command::Edit(Edit::Remove(actor(index)?)),
            Self::Explain => return None,
        })
    }
}

fn input(world: &dyn World, mask: u16, axis: i16, timing: Timing) -> Input {
    let held = (0..world.game().keys.len()).filter(|index| mask >> index & 1 == 1);
    let mut input = Input {
        keys: held.fold(Keys::NONE, |keys, index| keys | Keys::single(index)),
        timing,
        ..Input::default()
    };
    for (value, spec) in input.axes.iter_mut().zip(world.game().axes) {
        *value = axis % spec.limit.saturating_add(1);
    }
    input
}

fn for_every_scene<S: Strategy>(strategy: S, test: impl Fn(Session, S::Value)) {
    let mut config = Config {
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = CASES;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(SEED);
    }
    for scene in BUILT_IN.iter().filter(|one| one.is_scene()) {
        let outcome = TestRunner::new(config.clone()).run(&strategy, |value| {
            test(Session::open(scene.name).unwrap(), value);
            Ok(())
        });
        outcome.unwrap_or_else(|error| panic!("{}: {error}", scene.name));
    }
}

/// The digest of the current frame, computed with no timeline and no cache.
fn clean_replay(scene: &dyn World, session: &Session, detail: Detail) -> u64 {
    let (mut world, recording) = (scene.snapshot(), session.recording());
    for frame in 0..=session.frame() {
        if frame > 0 {
            world.update(&recording.inputs[frame - 1], &mut Observer::new(detail));
        }
        for edit in recording.edits_at(frame) {
            let _ = edit.apply(world.as_mut());
        }
    }
    field::digest(world.as_ref())
}

#[test]
fn any_mix_of_commands_gives_the_hash_of_a_clean_replay_observed_or_not() {
    let strategy = (vec(any_action(), 1..30), any::<bool>());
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

        while session.run(Command::Undo).is_ok() {}
        assert_eq!(session.last_frame(), 0);
        assert_eq!(
            field::digest(session.state()),
            field::digest(scene.as_ref())
        );
    });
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
