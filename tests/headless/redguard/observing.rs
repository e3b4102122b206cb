//! An update that lists its probes takes none of the shortcuts, so it is the oracle for them.

use stridescope::engine::field::{Path, digest};
use stridescope::engine::{Detail, Input, Observer, Report, World};

use crate::rig::Rig;

fn observe(world: &dyn World, input: &Input, detail: Detail) -> (Box<dyn World>, Report) {
    let (mut world, mut observer) = (world.snapshot(), Observer::new(detail));
    world.update(input, &mut observer);
    (world, observer.into_report())
}

/// Plays from each marker both ways, and counts the events.
pub fn assert_shortcuts_change_nothing(rig: &mut Rig, updates: usize) -> usize {
    let mut random = fastrand::Rng::with_seed(1998);
    let game = rig.0.game();
    let mut events = 0;
    for marker in rig.0.state().markers() {
        let mut world = rig
            .run(&format!("marker {}", marker.name))
            .0
            .state()
            .snapshot();
        for _ in 0..updates {
            let extra = random.choice(["forward", "forward", "forward", "jump", "left", "right"]);
            let keys = game.key("forward").unwrap() | game.key(extra.unwrap()).unwrap();
            let input = Input {
                keys,
                ..Input::default()
            };
            let (quick, told) = observe(&*world, &input, Detail::Events);
            let (plain, listed) = observe(&*world, &input, Detail::Probes);
            let texts = |report: &Report| Vec::from_iter(report.events().map(|it| it.text.clone()));
            assert_eq!(texts(&told), texts(&listed), "{}", marker.name);
            assert_eq!(digest(&*quick), digest(&*plain), "{}", marker.name);
            (world, events) = (plain, events + told.events().count());
        }
    }
    events
}

#[test]
fn shortcuts_change_no_state_and_no_event_at_any_station() {
    assert!(assert_shortcuts_change_nothing(&mut Rig::open("course"), 30) > 100);
}

#[test]
fn shortcuts_change_nothing_in_a_crowd_that_overfills_the_lists() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut place = || random.i32(-110..110);
    let actors =
        (0..90).map(|_| format!(r#"(like: "Cyrus", at: ({}, -64, {})),"#, place(), place()));
    let mut rig = Rig::from_text(&format!(
        r#"(format: "scene", version: 1, engine: "redguard", worlds: [(
        statics: [(at: (0, 20, 0), model: [Block(size: (2000, 20, 2000))])],
        markers: [(name: "middle", at: (0, -64, 0))], actors: [{}])])"#,
        String::from_iter(actors)
    ));
    assert!(assert_shortcuts_change_nothing(&mut rig, 8) > 100);
}

#[test]
fn the_state_after_each_stage_has_the_player_in_it() {
    let mut rig = Rig::open("course");
    for lines in [
        "hold forward; step 3",
        "set travel.role_request 1; step",
        "step",
    ] {
        let explanation = rig.run(lines).0.explanation();
        let stages = &explanation.report.stages;
        assert!(stages[0].actor.is_none() && stages.iter().any(|it| it.actor.is_some()));
        for (index, stage) in stages.iter().enumerate() {
            let state = explanation.state_after(index).unwrap();
            let z = Path::parse("player.position.z", state).unwrap().get(state);
            assert_ne!(z.unwrap().to_string(), "0", "{}", stage.stage.name);
        }
        let last = explanation.state_after(stages.len() - 1).unwrap();
        assert_eq!(digest(last), digest(rig.0.state()), "{lines}");
    }
}
