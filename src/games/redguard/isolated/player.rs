//! The rules that need a whole state, run as the player.

use super::{Xyz, raw};
use crate::engine::{Detail, Keys, Observer, Report, World};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Sweep;
use crate::games::redguard::math::Units;
use crate::games::redguard::motion::{Side, Stepper};
use crate::games::redguard::state::State;
use crate::games::redguard::update::{Turn, stages};

/// In map units.
const MOST_CLEARANCE: i32 = 2000;

/// A rule that runs as the player, with the clock as it stands.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Counts an update that took this many BIOS ticks.
    Measure(i32),
    /// Smooths the frame rate and derives the next scale.
    DeriveScale,
    /// Builds up the turn rates.
    SampleKeys,
    /// Turns and banks by those rates.
    Turn,
    /// Steps as the script function with this name does.
    Step(&'static str),
    /// Requests a group, with a speed modifier.
    Request(i16, u8),
    /// Forces a group, with a speed modifier.
    Force(i16, u8),
    /// Makes a group the current one, without advancing it.
    Select(i16),
    /// Makes a group the default one.
    Default(i16),
    /// Advances the animation.
    Advance,
}

/// Runs one rule on a Redguard state.
pub fn apply(world: &mut dyn World, rule: Rule, keys: Keys) -> Option<Report> {
    let mut observer = Observer::new(Detail::Events);
    observer.begin_stage(&stages::CONTROLLER, None);
    let state: &mut State = (world as &mut dyn std::any::Any).downcast_mut()?;
    state.act(keys, &mut observer, |turn| {
        turn.with_actor(turn.player(), |turn| run(turn, rule))
    })??;
    Some(observer.into_report())
}

fn run(turn: &mut Turn, rule: Rule) -> Option<()> {
    match rule {
        Rule::Measure(bios_ticks) => _ = turn.state.clock.measure(bios_ticks),
        Rule::DeriveScale => turn
            .state
            .clock
            .derive_scale(&turn.state.settings, turn.observer),
        Rule::SampleKeys => turn.sample_keys(),
        Rule::Turn => turn.turn_by_keys(),
        Rule::Step(name) => {
            use Stepper::{
                MoveBackward, MoveForward, MoveLeft, MoveRight, WalkBackward, WalkForward,
            };
            let steppers = [
                MoveForward,
                WalkForward,
                MoveBackward,
                WalkBackward,
                MoveLeft,
                MoveRight,
            ];
            turn.step(
                steppers
                    .into_iter()
                    .find(|stepper| format!("{stepper:?}") == name)?,
            );
        }
        Rule::Request(group, modifier) => turn.request_slowed(Group(group), modifier),
        Rule::Force(group, modifier) => turn.force_slowed(Group(group), modifier),
        Rule::Select(group) => {
            turn.make_pending(Group(group), 0);
            turn.actor.animation.start_pending();
        }
        Rule::Default(group) => turn.change_default_group(Group(group)),
        Rule::Advance => turn.advance_animation(),
    }
    Some(())
}

/// What only a look at the player can tell.
pub struct Readings {
    /// The place that a forward walk tests.
    pub forward_probe: Xyz,
    /// How far below his origin the ground is, to a whole map unit.
    pub clearance: i32,
    /// The length of his script's bytecode.
    pub script_bytes: u32,
    /// The name and frame of the model that he shows.
    pub pose: Option<(String, usize)>,
}

/// Reads a Redguard state without changing it.
pub fn readings(world: &dyn World) -> Option<Readings> {
    let mut state = world.downcast_ref::<State>()?.clone();
    state.act_as(state.controller.player(), |turn| Readings {
        forward_probe: raw(turn.step_probe_position(Side::Forward)),
        clearance: (0..MOST_CLEARANCE)
            .map(Units)
            .take_while(|&least| turn.has_clearance(Sweep::Down, least))
            .last()
            .map_or(0, |least| least.q8().0),
        script_bytes: turn.template.definition.script.length,
        pose: (turn.template.pose(turn.actor.animation.frame))
            .map(|pose| (turn.level.models[pose.model].name.clone(), pose.frame)),
    })
}
