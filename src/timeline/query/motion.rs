//! How fast an actor went in one update, in a level's own measure.

use crate::engine::{ActorId, World};

use super::plane::Plane;

/// In metres on a mesh, and otherwise in the engine's units. Up is positive in every game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    /// Along the level, each second.
    pub speed: f64,
    /// Upward, each second.
    pub climb_rate: f64,
}

impl Motion {
    /// There is none for an actor that is missing or has been put somewhere else.
    pub fn between(before: &dyn World, now: &dyn World, id: ActorId) -> Option<Self> {
        let whereabouts = |it: &dyn World| (it.level_index(), it.relocations());
        let moved = now.actor_position(id)? - before.actor_position(id)?;
        let (plane, scale) = (
            Plane::of(now.game()),
            now.seconds_passed() * units_per_measure(now),
        );
        (whereabouts(before) == whereabouts(now)).then(|| Self {
            speed: f64::from(plane.flat(moved).length()) / scale,
            climb_rate: f64::from(moved.dot(plane.up)) / scale,
        })
    }
}

/// How high an actor's origin is.
pub(super) fn altitude(world: &dyn World, id: ActorId) -> Option<f64> {
    let height = world.actor_position(id)?.dot(Plane::of(world.game()).up);
    Some(f64::from(height) / units_per_measure(world))
}

fn units_per_measure(world: &dyn World) -> f64 {
    world.scenery().main_ruler().per_metre().unwrap_or(1.0)
}
