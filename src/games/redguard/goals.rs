//! What a sweep can look for in this game.

use super::actor::{Actor, Attr, LivingState};
use super::state::State;
use crate::engine::{GoalSpec, World};

pub const ALL: &[GoalSpec] = &[
    GoalSpec {
        name: "ledge",
        description: "grabbed a ledge",
        is_met: |_, now| player(now).is_some_and(has_hold_of_ledge),
    },
    GoalSpec {
        name: "damage",
        description: "took damage",
        is_met: |start, now| health(now) < health(start),
    },
    GoalSpec::DEATH,
];

fn player(world: &dyn World) -> Option<&Actor> {
    world.downcast_ref::<State>()?.selected_player()
}

fn health(world: &dyn World) -> Option<u8> {
    Some(player(world)?.attributes[Attr::HEALTH])
}

fn has_hold_of_ledge(actor: &Actor) -> bool {
    use LivingState as Is;
    [Is::CATCHING, Is::HANGING, Is::HIGH_CLIMB, Is::LOW_CLIMB].contains(&actor.living_state)
}
