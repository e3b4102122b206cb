//! What a world is made of. None of it changes once it is loaded: adjusting a level makes another.

pub mod adjusting;
mod definition;
mod digest;
mod fences;
pub mod limits;
mod mesh_origin;
mod model;
mod shortlist;
mod statics;
mod terrain;
mod worlds;

use std::sync::{Arc, OnceLock};

pub use definition::{Definition, Look, Pose, Template, VertexSphere};
pub use fences::Fence;
pub use mesh_origin::{Decor, MeshOrigin};
pub use model::{Ellipsoid, Model, Polygon, Subobject, farthest, spacious_radius};
pub use shortlist::Shortlist;
pub use statics::{Cell, Placed, Statics, Window};
pub use terrain::{Ground, OffGrid, Terrain};
pub use worlds::{Worlds, some_of};

use super::actor::{Actor, Source};
use super::math::{Angle, Point};
use super::script::Program;
use super::weapons::Moves;
use crate::engine::{Scenery, no_such};

/// One world.
#[derive(Debug, Default)]
pub struct Level {
    pub number: u16,
    pub name: String,
    pub models: Vec<Arc<Model>>,
    pub statics: Statics,
    /// Models that outside systems put up for a while, such as the end of a rope.
    pub transients: Vec<Placed>,
    pub decor: Vec<Decor>,
    pub terrain: Option<Terrain>,
    /// The two player roles, then the placed actors in the order they are created.
    pub templates: Vec<Template>,
    /// By number; a slot can be empty.
    pub markers: Vec<Option<MapMarker>>,
    pub program: Arc<Program>,
    pub moves: Arc<Moves>,
    /// Whether it is the game's own. A warning has then summed up the scripts that will be parked.
    pub is_of_an_install: bool,
    /// The drawing of the statics and the terrain, made when first asked for.
    pub scenery: OnceLock<Arc<Scenery>>,
    /// Answers for an actor from another world, which an edited reference can name.
    pub stranger: Template,
}

impl Level {
    /// How many templates are player roles.
    pub const PLAYER_ROLES: usize = 2;

    pub fn template(&self, source: Source) -> &Template {
        let own = self.templates.get(source.template);
        own.filter(|_| source.world == self.number)
            .unwrap_or(&self.stranger)
    }

    pub fn name_of(&self, actor: &Actor) -> &str {
        &self.template(*actor.source).name
    }

    pub fn is_animated(&self, actor: &Actor) -> bool {
        matches!(self.template(*actor.source).look, Look::Animated(_))
    }

    pub fn model(&self, index: i32) -> Option<&Model> {
        Some(self.models.get(usize::try_from(index).ok()?)?)
    }

    pub fn marker(&self, number: i32) -> Option<&MapMarker> {
        self.markers.get(usize::try_from(number).ok()?)?.as_ref()
    }

    /// The number of the marker with this name, in any letter case, or with this number.
    pub fn marker_number(&self, name: &str) -> Result<i32, String> {
        let is_named = |slot: &Option<MapMarker>| {
            slot.as_ref()
                .is_some_and(|it| it.name.eq_ignore_ascii_case(name))
        };
        let named = self.markers.iter().position(is_named).map(|it| it as i32);
        let numbered = name.parse().ok().filter(|&it| self.marker(it).is_some());
        let names = self.markers.iter().flatten().map(|marker| &marker.name);
        named
            .or(numbered)
            .ok_or_else(|| no_such("marker", name, names))
    }
}

/// A place where the player can enter.
#[derive(Clone, Debug)]
pub struct MapMarker {
    pub name: String,
    pub about: String,
    pub position: Point,
    /// The way to face when the user goes there. The game's markers have none.
    pub heading: Angle,
}
