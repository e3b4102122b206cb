//! What is solid, as a test that runs after every update needs them.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::{ActorId, Face};

/// What tells, besides the scenery, whether the player has got into or through something.
pub trait Obstacles {
    /// Adds the actors whose faces are meant to stop the player. It is asked after every update.
    fn barriers(&self, _list: &mut Vec<Barrier>) {}

    /// The name of something that collides as a volume, not by faces, and that the player's body
    /// is in. An engine that rounds lets him be this deep in it.
    fn body_overlap(&self, _depth: f32) -> Option<String> {
        None
    }
}

/// An actor with faces that are meant to stop the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// A box from the origin to this corner.
    Box(Vec3),
    /// The faces of a model. Only those that are shared are equal, which is quick to tell.
    Model(Arc<[Face]>),
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Box(a), Self::Box(b)) => a == b,
            (Self::Model(a), Self::Model(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Barrier {
    /// A point of the level in its own coordinates.
    pub fn to_own(&self, point: Vec3) -> Vec3 {
        self.axes.transpose() * (point - self.origin)
    }
}
