//! A world built from raw commands and bytecode, which no scene text can spell.

use std::sync::Arc;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::engine::field::digest;
use crate::engine::{ActorId, Detail, EventKind, Input, Observer};
use crate::games::redguard::actor::Actor;
use crate::games::redguard::level::{Definition, Level, Look, MapMarker, Template, Worlds};
use crate::games::redguard::math::{Angle, Point};
use crate::games::redguard::script::Program;
use crate::games::redguard::settings::Settings;
use crate::games::redguard::state::State;

/// The first actor after the two player roles.
pub const PLACED: ActorId = ActorId(2);

/// Both player roles and one placed actor, all animated and all of this kind.
pub fn world(definition: Definition, program: Program) -> State {
    let template = Template {
        name: "it".into(),
        definition: Arc::new(definition),
        look: Look::Animated(Arc::default()),
        persistent: true,
        ..Template::default()
    };
    let marker = MapMarker {
        name: "start".into(),
        about: String::new(),
        position: Point::default(),
        heading: Angle::ZERO,
    };
    let level = Level {
        number: 1,
        templates: vec![template; Level::PLAYER_ROLES + 1],
        markers: vec![Some(marker)],
        program: Arc::new(program),
        ..Level::default()
    };
    let mut worlds = Worlds::default();
    worlds.add(level, Vec::new());
    State::new(worlds, Settings::default(), 1, 0, Angle::ZERO).unwrap()
}

pub fn placed(state: &mut State) -> &mut Actor {
    state.actors.get_mut(PLACED).unwrap()
}

/// Runs an update, checks that observing it changes nothing, and returns its hazards.
pub fn update(state: &mut State, input: &Input) -> Vec<String> {
    let (mut unobserved, mut observer) = (state.clone(), Observer::new(Detail::Probes));
    unobserved.run_update(input, &mut Observer::off());
    state.run_update(input, &mut observer);
    assert_eq!(digest(state), digest(&unobserved));
    let report = observer.into_report();
    let hazards = report
        .events()
        .filter(|event| event.kind == EventKind::Hazard);
    hazards.map(|event| event.text.clone()).collect()
}

/// Tests seeded cases. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.
pub fn for_any<S: Strategy>(strategy: S, test: impl Fn(S::Value)) {
    let usual = Config::default();
    let config = Config {
        cases: std::env::var("PROPTEST_CASES").map_or(96, |_| usual.cases),
        rng_seed: if usual.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1998)
        } else {
            usual.rng_seed
        },
        failure_persistence: None,
        ..usual
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
}
