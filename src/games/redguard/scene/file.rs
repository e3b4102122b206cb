//! A scene as it is written. Lengths are map units, and Y grows downward.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::engine::{ObjectChoice, Solids, StartRule, UpAxis};
use crate::games::redguard::script::FlagSpec;

pub type Xyz = (i32, i32, i32);
pub type Xz = (i32, i32);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub version: u32,
    #[serde(rename = "engine")]
    _engine: IgnoredAny,
    #[serde(rename = "about")]
    _about: IgnoredAny,
    /// The path of a SYSTEM.INI, which `settings` then changes.
    pub system_ini: Option<String>,
    pub settings: BTreeMap<String, i32>,
    pub flags: Vec<FlagSpec>,
    pub models: BTreeMap<String, Vec<PartFile>>,
    /// Actors that are not placed, for others to be `like`.
    pub definitions: Vec<ActorFile>,
    pub player: ActorFile,
    pub gremlin: ActorFile,
    pub worlds: Vec<WorldFile>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldFile {
    pub number: u16,
    pub name: String,
    /// Added to every place in the world.
    pub origin: Xyz,
    pub terrain: Option<TerrainFile>,
    pub meshes: Vec<MeshFile>,
    pub statics: Vec<StaticFile>,
    pub transients: Vec<StaticFile>,
    pub actors: Vec<ActorFile>,
    pub markers: Vec<MarkerFile>,
}

impl Default for WorldFile {
    fn default() -> Self {
        Self {
            number: 1,
            name: String::new(),
            // The game's map has no negative coordinates.
            origin: (16384, 0, 16384),
            terrain: None,
            meshes: Vec::new(),
            statics: Vec::new(),
            transients: Vec::new(),
            actors: Vec::new(),
            markers: Vec::new(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarkerFile {
    pub name: String,
    pub about: String,
    pub at: Xyz,
    pub heading: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StaticFile {
    pub name: String,
    pub at: Xyz,
    pub pitch: i32,
    pub heading: i32,
    pub roll: i32,
    pub model: Vec<PartFile>,
    pub candidate_type: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeshFile {
    pub file: String,
    #[serde(default)]
    pub at: Xyz,
    #[serde(default)]
    pub heading: i32,
    /// The metres in one of its units.
    pub scale: Option<f64>,
    #[serde(default)]
    pub up: UpAxis,
    /// What each material is made of, where its name does not tell.
    #[serde(default)]
    pub surfaces: BTreeMap<String, String>,
    pub solids: Option<Solids>,
    pub start: Option<StartRule>,
    #[serde(default)]
    pub objects: BTreeMap<String, ObjectChoice>,
}

/// A piece of a model, or something said about the pieces. Each solid stands on its `at`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum PartFile {
    Block {
        size: Xyz,
        #[serde(default)]
        at: Xyz,
    },
    /// It rises along Z.
    Ramp {
        size: Xyz,
        #[serde(default)]
        at: Xyz,
    },
    /// They rise along Z, and `size` is that of one step.
    Stairs {
        steps: u8,
        size: Xyz,
        #[serde(default)]
        at: Xyz,
    },
    Cylinder {
        radius: i32,
        height: i32,
        /// The radius at the top, if it differs.
        top: Option<i32>,
        #[serde(default)]
        at: Xyz,
    },
    /// Its corners go anticlockwise as seen from the open side.
    Face(Vec<Xyz>),
    /// The parts of one of the scene's `models`.
    Use(String),
    /// What the parts after it are made of.
    Surface(String),
    /// The model's radius, in place of one that no contact is lost to.
    Radius(u16),
    Round,
    Intangible,
    Narrow,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ActorFile {
    pub name: String,
    pub like: Option<String>,
    pub at: Xyz,
    pub pitch: i32,
    pub heading: i32,
    pub roll: i32,
    pub persistent: bool,
    pub attributes: BTreeMap<String, u8>,
    /// One static model.
    pub model: Option<Vec<PartFile>>,
    /// The names of the models that its animation shows.
    pub frames: Option<Vec<String>>,
    pub animation: Option<String>,
    pub script: Option<String>,
    pub hook: Option<String>,
    pub bounds: Option<BoundsFile>,
    pub fighting_bounds: Option<BoundsFile>,
    pub fallen_bounds: Option<BoundsFile>,
    pub radius_scale: Option<u16>,
    pub vertex_spheres: Option<Vec<VertexSphereFile>>,
    pub grip_vertex: Option<usize>,
    pub locations: Option<Vec<Xyz>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoundsFile {
    pub positive: Xyz,
    pub negative: Xyz,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VertexSphereFile {
    pub vertex: usize,
    #[serde(default)]
    pub offset: Xyz,
    pub radius: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainFile {
    pub from: Xz,
    pub to: Xz,
    /// Laid over level ground in this order.
    #[serde(default)]
    pub features: Vec<FeatureFile>,
    /// What each image is made of.
    #[serde(default)]
    pub surfaces: BTreeMap<u8, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum FeatureFile {
    /// Gives the vertices of a rectangle one Y.
    Level { from: Xz, to: Xz, y: i32 },
    /// The Y of each vertex, in rows of rising Z.
    Heights { from: Xz, rows: Vec<Vec<i32>> },
    /// A PNG with a pixel for each vertex, as seen from above. `from` is its bottom left.
    Heightmap {
        file: String,
        from: Xz,
        /// The Y of black.
        #[serde(default)]
        black: i32,
        /// The Y of white.
        white: i32,
    },
    /// Gives the tiles of a rectangle one image.
    Material {
        from: Xz,
        to: Xz,
        image: u8,
        #[serde(default)]
        turns: u8,
    },
}
