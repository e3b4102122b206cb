//! The part of a glTF document that holds geometry.
//!
//! Accessors and buffer views are the `gltf` crate's types. The scene is not: that crate rounds
//! transforms to `f32`, and refuses a whole file for one odd skin, texture or attribute.

use gltf::json::mesh::Mode;
use gltf::json::validation::Checked;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub asset: Asset,
    pub extensions_required: Vec<String>,
    pub scene: usize,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Part<Mesh>>,
    pub materials: Vec<Part<Material>>,
    pub skins: Part<Vec<Part<Skin>>>,
    pub accessors: Vec<Part<Accessor>>,
    pub buffer_views: Vec<Part<View>>,
    pub buffers: Vec<Part<Buffer>>,
}

impl Document {
    pub fn requires(&self, extension: &str) -> bool {
        self.extensions_required
            .iter()
            .any(|name| name == extension)
    }
}

/// What every version of glTF has in common.
#[derive(Deserialize)]
pub struct Heading {
    pub asset: Asset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asset {
    pub version: serde_json::Value,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Part<String>,
    pub mesh: Option<usize>,
    pub skin: Part<usize>,
    pub children: Vec<usize>,
    pub matrix: Option<[f64; 16]>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: Part<NodeExtensions>,
}

#[derive(Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Part<Instancing>>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceAttributes {
    pub translation: Option<usize>,
    pub rotation: Option<usize>,
    pub scale: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub name: Part<String>,
    pub primitives: Vec<Primitive>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub material: Part<usize>,
    pub mode: Option<Checked<Mode>>,
    pub extensions: Part<PrimitiveExtensions>,
}

#[derive(Default, Deserialize)]
pub struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<usize>,
}

#[derive(Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Part<Draco>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: usize,
    /// These number the attributes of the compressed mesh, not accessors.
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub name: Part<String>,
    pub double_sided: Part<bool>,
}

pub type Accessor = Stored<gltf::json::Accessor>;
pub type View = Stored<gltf::json::buffer::View>;

/// One of the `gltf` crate's types, kept from the keys over which it would refuse sound geometry.
#[derive(Deserialize)]
pub struct Stored<T> {
    #[serde(flatten)]
    pub layout: T,
    #[serde(default)]
    pub normalized: Part<bool>,
    #[serde(default)]
    pub extensions: Part<ViewExtensions>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    #[serde(rename = "extras")]
    _extras: Option<IgnoredAny>,
    #[serde(rename = "min")]
    _min: Option<IgnoredAny>,
    #[serde(rename = "max")]
    _max: Option<IgnoredAny>,
    #[serde(rename = "target")]
    _target: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "KHR_meshopt_compression", alias = "EXT_meshopt_compression")]
    pub meshopt: Option<Part<Meshopt>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    pub byte_stride: u16,
    pub count: u32,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}

/// A value whose faults matter only if geometry needs it.
pub struct Part<T>(Result<T, String>);

impl<T> Part<T> {
    /// The value, if it is there and sound.
    pub fn sound(&self) -> Option<&T> {
        self.0.as_ref().ok()
    }

    pub fn needed(&self) -> Result<&T, String> {
        self.0.as_ref().map_err(String::clone)
    }
}

impl<T> Default for Part<T> {
    fn default() -> Self {
        Self(Err(String::new()))
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Part<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        Ok(Self(serde_json::from_str(text).map_err(|error| {
            // The place counts from the start of this value, so it would mislead.
            let place = format!(" at line {} column {}", error.line(), error.column());
            error.to_string().trim_end_matches(&place).to_owned()
        })))
    }
}

/// The entry that an index names.
pub fn entry<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    list.get(index)
        .ok_or_else(|| format!("there is no {what} {index}"))
}

/// The entry that an index names, which must be sound.
pub fn part<'a, T>(list: &'a [Part<T>], index: usize, what: &str) -> Result<&'a T, String> {
    entry(list, index, what)?
        .needed()
        .map_err(|cause| format!("{what} {index}: {cause}"))
}
