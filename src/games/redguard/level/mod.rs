//! What a world is made of. None of it changes once it is loaded.

mod definition;
mod digest;
mod fences;
pub mod limits;
mod mesh_origin;
mod model;
mod statics;
mod terrain;
mod worlds;

use std::sync::{Arc, OnceLock};

pub use definition::{Definition, Look, Pose, Template, VertexSphere};
pub use fences::Fence;
pub use mesh_origin::{Decor, MeshOrigin, MeshUnit};
pub use model::{Ellipsoid, Model, Polygon, Subobject, spacious_radius};
pub use statics::{Cell, Placed, Statics, Window};
pub use terrain::{Ground, OffGrid, Terrain};
pub use worlds::{Worlds, some_of};

use super::actor::Source;
use super::math::{Angle, Point};
use super::script::Program;
use super::weapons::Moves;
use crate::engine::{Contents, Scenery, did_you_mean};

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
                .is_some_and(|marker| marker.name.eq_ignore_ascii_case(name))
        };
        let named = self
            .markers
            .iter()
            .position(is_named)
            .map(|number| number as i32);
        named
            .or_else(|| {
                name.parse()
                    .ok()
                    .filter(|&number| self.marker(number).is_some())
            })
            .ok_or_else(|| {
                let hint = did_you_mean(
                    name,
                    self.markers.iter().flatten().map(|marker| &marker.name),
                );
                format!("there is no marker `{name}`{hint}")
            })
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

/// Where worlds come from.
pub trait Atlas: Send + Sync {
    /// The world with this number, or why there is none.
    fn level(&self, number: u16) -> Result<Arc<Level>, String>;

    fn contents(&self) -> &Contents {
        Contents::none()
    }

    /// Of all that can affect a replay, in every world.
    fn data_digest(&self) -> u64 {
        0
    }

    /// The index of a world among the areas of the contents.
    fn index_of(&self, _number: u16) -> Option<usize> {
        None
    }
}

#[cfg(test)]
impl Atlas for Vec<Arc<Level>> {
    fn level(&self, number: u16) -> Result<Arc<Level>, String> {
        let found = self.iter().find(|level| level.number == number);
        found
            .cloned()
            .ok_or_else(|| format!("there is no world {number}"))
    }
}
