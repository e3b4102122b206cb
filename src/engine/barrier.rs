//! Solid actors, as a test that runs after every update needs them.

use glam::{Mat3, Vec3};

use super::ActorId;

/// An actor with faces that are meant to stop the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    /// The actor.
    pub actor: ActorId,
    /// Where its own coordinates start.
    pub origin: Vec3,
    /// Its own axes, which are square and of length one.
    pub axes: Mat3,
    /// Its shape in those axes.
    pub form: Form,
}

/// The shape of a [`Barrier`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A box from the origin to this corner.
    Box(Vec3),
    /// The faces that [`World::model_faces`](super::World::model_faces) gives for this number.
    Model(usize),
}

impl Barrier {
    /// A point of the level in its own coordinates.
    pub fn to_own(&self, point: Vec3) -> Vec3 {
        self.axes.transpose() * (point - self.origin)
    }
}
