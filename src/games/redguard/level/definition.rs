//! Kinds of actor, and their placements.

use std::sync::Arc;

use super::Model;
use crate::games::redguard::actor::{Attributes, Body, Bounds};
use crate::games::redguard::animation::Groups;
use crate::games::redguard::math::{Angles, Point, Position, Units};
use crate::games::redguard::script::Routine;

/// What all actors of one kind share.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub name: String,
    pub groups: Groups,
    /// Without these a static model is measured, and any other actor is a small ball.
    pub bounds: Option<Bounds>,
    pub fighting_bounds: Option<Bounds>,
    /// For a hit reaction or a death, with the spheres built from them.
    pub fallen: Option<(Bounds, Body)>,
    /// Scales the radius of its spheres, in 256ths.
    pub radius_scale: i32,
    /// Spheres that follow the model's vertices, in place of those built from the bounds.
    pub vertex_spheres: Vec<VertexSphere>,
    /// The vertex of the hand that grips ledges and the sword.
    pub grip_vertex: usize,
    pub script: Routine,
    /// Places that scripts move to, as offsets from the placement.
    pub locations: Vec<Position>,
    /// Whether its animations and unpublished attributes are ours and not the game's.
    pub is_stand_in: bool,
}

/// A collision sphere that follows a vertex.
#[derive(Clone, Copy, Debug)]
pub struct VertexSphere {
    pub vertex: usize,
    pub offset: Point,
    pub radius: Units,
}

/// One frame of one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub model: usize,
    pub frame: usize,
}

/// How an actor is shown, which also decides how it collides.
#[derive(Clone, Debug, Default)]
pub enum Look {
    #[default]
    None,
    /// One model, whose faces others collide with.
    Static(usize),
    /// The frame table that animation commands pick from. Others collide with its spheres.
    Animated(Arc<[Pose]>),
}

impl Look {
    /// Every frame of some models, which are added to those of the level.
    pub fn animated(shown: &[Arc<Model>], level_models: &mut Vec<Arc<Model>>) -> Self {
        let numbered = (level_models.len()..).zip(shown);
        level_models.extend_from_slice(shown);
        let poses = numbered.flat_map(|(model, shown)| {
            (0..shown.frames.len()).map(move |frame| Pose { model, frame })
        });
        Self::Animated(poses.collect())
    }
}

/// One actor as the map places it.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub name: String,
    pub definition: Arc<Definition>,
    pub attributes: Attributes,
    pub look: Look,
    /// Whether the placement names the model, which is then loaded too late to be measured.
    pub borrows_model: bool,
    pub position: Position,
    pub angles: Angles,
    /// Whether it updates wherever the view is.
    pub persistent: bool,
}

impl Template {
    /// The model and frame for an entry of the frame table.
    pub fn pose(&self, frame: i32) -> Option<Pose> {
        match &self.look {
            Look::None => None,
            &Look::Static(model) => Some(Pose { model, frame: 0 }),
            Look::Animated(table) => table.get(usize::try_from(frame).ok()?).copied(),
        }
    }
}
