//! The worlds that are measured.

use stridescope::engine::{ActorId, World};
use stridescope::timeline;

pub fn built_in(name: &str) -> Box<dyn World> {
    timeline::open(name.as_ref())
        .expect("a built-in scene")
        .scene
}

pub fn course_without_actors() -> Box<dyn World> {
    let mut world = built_in("course");
    for id in world.actor_ids().into_iter().filter(|&id| id > ActorId(1)) {
        world.remove(id).expect("only the player roles must stay");
    }
    world
}
