//! glTF 2.0, as text or as GLB: the default scene's nodes, in their rest pose.
//!
//! The `gltf` crate (1.4) does not serve, as it panics on damaged files. Its validation indexes
//! with a primitive's `POSITION` unchecked, and its readers take for granted that an accessor has
//! elements, and of the type that they want.

mod buffers;
mod schema;

use std::collections::HashSet;
use std::path::Path;

use glam::{DMat4, DQuat, DVec3};

use self::buffers::Buffers;
use self::schema::{Document, Node, Primitive, entry};
use super::soup::{CORNERS, Empty, Soup, VERTICES};
use crate::engine::{FileError, SourceFile, read_bytes};
use crate::redguard::level::limits::Limit;

const MOST_NESTING: usize = 256;
const PRIMITIVES: Limit = Limit("primitives", 1_000_000);
const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
/// The extensions that change how geometry is stored or placed.
const UNREAD: [&str; 4] = ["draco", "meshopt", "quantization", "instancing"];

pub fn read(path: &Path) -> Result<Soup, FileError> {
    let name = path.display().to_string();
    let fault = |cause: String| FileError::new(&name, cause);
    let file = read_bytes(path, SourceFile::MAX_BYTES)?;
    let (json, binary) = buffers::unpack(&file).map_err(fault)?;
    let document: Document = SourceFile::from_reader(&name, json)?.parse_json()?;
    if !document.asset.version.starts_with("2.") {
        return Err(fault(
            "this is not glTF 2.0: `asset.version` does not say so".into(),
        ));
    }
    let is_unread = |name: &&String| UNREAD.iter().any(|word| name.contains(word));
    if let Some(extension) = document.extensions_required.iter().find(is_unread) {
        return Err(fault(format!(
            "it needs {extension}; export it without compression or instancing"
        )));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut reader = Reader {
        document: &document,
        buffers: Buffers::read(&document, binary, folder).map_err(fault)?,
        soup: Soup::default(),
        visited: vec![false; document.nodes.len()],
        primitives: 0,
        indices: 0,
    };
    for root in roots(&document).map_err(fault)? {
        reader.visit(root, DMat4::IDENTITY, 0).map_err(fault)?;
    }
    reader.soup.files = reader.buffers.files;
    Ok(reader.soup)
}

/// The nodes of the default scene, or without scenes those that have no parent.
fn roots(document: &Document) -> Result<Vec<usize>, String> {
    if !document.scenes.is_empty() {
        return Ok(entry(&document.scenes, document.scene, "scene")?
            .nodes
            .clone());
    }
    let children: HashSet<_> = document
        .nodes
        .iter()
        .flat_map(|node| &node.children)
        .collect();
    Ok((0..document.nodes.len())
        .filter(|node| !children.contains(node))
        .collect())
}

struct Reader<'a> {
    document: &'a Document,
    buffers: Buffers<'a>,
    soup: Soup,
    visited: Vec<bool>,
    /// How many of each have been read. Nodes share meshes, so the file's size bounds neither.
    primitives: usize,
    indices: usize,
}

impl Reader<'_> {
    fn visit(
        &mut self,
        index: usize,
        world_from_parent: DMat4,
        depth: usize,
    ) -> Result<(), String> {
        let node = entry(&self.document.nodes, index, "node")?;
        if std::mem::replace(&mut self.visited[index], true) {
            return Err(format!(
                "node {index} has two parents, or is its own ancestor"
            ));
        }
        if depth > MOST_NESTING {
            return Err(format!("nodes nest at most {MOST_NESTING} deep"));
        }
        let world_from_node = world_from_parent * parent_from(node);
        if let Some(mesh) = node.mesh {
            let mesh = entry(&self.document.meshes, mesh, "mesh")?;
            let name = node.name.as_ref().or(mesh.name.as_ref());
            let object = self
                .soup
                .objects
                .number(name.unwrap_or(&format!("node {index}")));
            for primitive in &mesh.primitives {
                self.add(primitive, world_from_node, object)
                    .map_err(|cause| format!("{}: {cause}", self.soup.objects.all[object]))?;
            }
        } else if let Some(name) = &node.name {
            self.soup.empties.push(Empty {
                name: name.clone(),
                position: world_from_node.transform_point3(DVec3::ZERO),
                forward: world_from_node.transform_vector3(DVec3::NEG_Z),
            });
        }
        node.children
            .iter()
            .try_for_each(|&child| self.visit(child, world_from_node, depth + 1))
    }

    fn add(
        &mut self,
        primitive: &Primitive,
        world_from_node: DMat4,
        object: usize,
    ) -> Result<(), String> {
        self.primitives += 1;
        PRIMITIVES.check(self.primitives)?;
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        // Points and lines enclose nothing.
        let Some(positions) = primitive
            .attributes
            .position
            .filter(|_| (TRIANGLES..=FAN).contains(&mode))
        else {
            return Ok(());
        };
        let positions = self.buffers.positions(positions)?;
        let (first, count) = (self.soup.vertices.len() as u32, positions.len() as u32);
        VERTICES.check(self.soup.vertices.len() + positions.len())?;
        let indices = match primitive.indices {
            Some(accessor) => self.buffers.indices(accessor)?,
            None => (0..count).collect(),
        };
        self.indices += indices.len();
        CORNERS.check(self.indices)?;
        if let Some(index) = indices.iter().find(|&&index| index >= count) {
            return Err(format!(
                "there is no vertex {index}; the primitive has {count}"
            ));
        }
        self.soup.vertices.extend(
            positions
                .into_iter()
                .map(|position| world_from_node.transform_point3(position)),
        );
        let material = primitive
            .material
            .map(|index| entry(&self.document.materials, index, "material"));
        let material = self
            .soup
            .materials
            .number(material.transpose()?.map_or("", |material| &material.name));
        let is_mirrored = world_from_node.determinant() < 0.0;
        let triangles = if mode == TRIANGLES {
            indices.len() / 3
        } else {
            indices.len().saturating_sub(2)
        };
        (0..triangles).try_for_each(|at| {
            let mut places = match mode {
                TRIANGLES => [3 * at, 3 * at + 1, 3 * at + 2],
                STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
                _ => [0, at + 1, at + 2],
            };
            if is_mirrored {
                places.reverse();
            }
            self.soup.add_face(
                &places.map(|place| first + indices[place]),
                object,
                material,
            )
        })
    }
}

fn parent_from(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(columns) => DMat4::from_cols_array(columns),
        None => DMat4::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
            node.translation.map_or(DVec3::ZERO, DVec3::from),
        ),
    }
}
