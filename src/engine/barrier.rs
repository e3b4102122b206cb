//! What is solid, as a test that runs after every update needs them.

use glam::{Mat3, Vec3};

use super::{ActorId, Face};

/// What tells, besides the scenery, whether the player has got into or through something.
pub trait Obstacles {
    /// Adds the actors whose faces are meant to stop the player. It is asked after every update.
    fn barriers(&self, _list: &mut Vec<Barrier>) {}

    /// The faces of a barrier's model, in its own coordinates.
    fn model_faces(&self, _model: usize) -> Vec<Face> {
        Vec::new()
    }

    /// The name of something that collides as a volume, not by faces, and that the player's body
    /// is in. An engine that rounds lets him be this deep in it.
    fn body_overlap(&self, _depth: f32) -> Option<String> {
        None
    }

    /// A count that changes whenever a rule or a script puts the player somewhere, so that he has
    /// not passed what lies between.
    fn relocations(&self) -> u32 {
        0
    }
}

/// An actor with faces that are meant to stop the player.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A box from the origin to this corner.
    Box(Vec3),
    /// The faces that [`Obstacles::model_faces`] gives for this number.
    Model(usize),
}

impl Barrier {
    /// A point of the level in its own coordinates.
    pub fn to_own(&self, point: Vec3) -> Vec3 {
        self.axes.transpose() * (point - self.origin)
    }
}
