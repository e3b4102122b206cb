//! glTF 2.0, as text or as GLB: the default scene's nodes, in their rest pose.
//!
//! A fault is an error only where geometry depends on it.

mod accessors;
mod buffers;
mod container;
mod schema;
mod shapes;
mod transforms;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use glam::{DMat4, DVec3};

use self::buffers::Buffers;
use self::schema::{Document, Mesh, Node, entry, part};
use self::shapes::{Shape, Shapes};
use self::transforms::{Transforms, parent_from};
use super::soup::{Empty, Names, NodeNames, Soup, VERTICES};
use crate::engine::limit::Limit;
use crate::engine::{FileError, SourceFile, read_bytes};

const MOST_NESTING: usize = 256;
const PRIMITIVES: Limit = Limit("primitives", 1_000_000);
const ANCESTORS: Limit = Limit("ancestors of objects", 8_000_000);
const DRACO: &str = "KHR_draco_mesh_compression";
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

pub fn read(path: &Path) -> Result<Soup, FileError> {
    let name = path.display().to_string();
    let mut file = read_bytes(path, SourceFile::MAX_BYTES)?;
    let (document, binary) = container::open(&name, &mut file)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let buffers = Buffers::new(&document, binary.as_deref(), folder);
    let reader = Reader {
        document: &document,
        shapes: Shapes::new(&buffers),
        transforms: Transforms::new(&buffers),
        soup: Soup {
            files: buffers.files(),
            ..Soup::default()
        },
        meshes: HashMap::new(),
        visited: vec![false; document.nodes.len()],
        lineage: Vec::new(),
        labels: Names::default(),
        primitives: 0,
        ancestors: 0,
    };
    reader.run().map_err(|cause| FileError::new(&name, cause))
}

struct Reader<'a> {
    document: &'a Document,
    shapes: Shapes<'a>,
    transforms: Transforms<'a>,
    soup: Soup,
    /// Those that have been read, as many nodes can share one.
    meshes: HashMap<usize, Rc<[Shape]>>,
    visited: Vec<bool>,
    /// The named ancestors of the node in hand, from the root down, as numbers of `labels`.
    lineage: Vec<usize>,
    labels: Names,
    /// How many of each have been added. Both are shared, so the file's size bounds neither.
    primitives: usize,
    ancestors: usize,
}

impl Reader<'_> {
    fn run(mut self) -> Result<Soup, String> {
        let document = self.document;
        let roots = if document.scenes.is_empty() {
            (0..document.nodes.len())
                .filter(|node| !self.transforms.parents.contains_key(node))
                .collect()
        } else {
            entry(&document.scenes, document.scene, "scene")?
                .nodes
                .clone()
        };
        for root in roots {
            self.visit(root, DMat4::IDENTITY, 0)?;
        }
        Ok(self.soup)
    }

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
        if let Some(number) = node.mesh {
            let mesh = part(&self.document.meshes, number, "mesh")?;
            let object = self.add_object(index, node, mesh)?;
            self.shapes_of(number, mesh)
                .and_then(|shapes| self.add_mesh(node, mesh, &shapes, world_from_node, object))
                .map_err(|cause| format!("{}: {cause}", self.soup.objects.all[object]))?;
        } else if let Some(name) = node.name.sound() {
            self.soup.empties.push(Empty {
                name: name.clone(),
                position: world_from_node.transform_point3(DVec3::ZERO),
                forward: world_from_node.transform_vector3(DVec3::NEG_Z),
            });
        }
        let above = self.lineage.len();
        let label = node.name.sound().map(|name| self.labels.number(name));
        self.lineage.extend(label);
        for &child in &node.children {
            self.visit(child, world_from_node, depth + 1)?;
        }
        self.lineage.truncate(above);
        Ok(())
    }

    /// Nodes of one name are one object.
    fn add_object(&mut self, index: usize, node: &Node, mesh: &Mesh) -> Result<usize, String> {
        let name = node.name.sound().or(mesh.name.sound());
        let objects = &mut self.soup.objects;
        let object = objects.number(name.unwrap_or(&format!("node {index}")));
        self.ancestors += self.lineage.len();
        ANCESTORS.check(self.ancestors)?;
        let of_mesh = mesh.name.sound().map(|name| self.labels.number(name));
        let label = |&label: &usize| self.labels.all[label].clone();
        self.soup.nodes.push(NodeNames {
            is_named: node.name.sound().is_some(),
            mesh: of_mesh.as_ref().map(label),
            ancestors: self.lineage.iter().rev().map(label).collect(),
        });
        Ok(object)
    }

    fn shapes_of(&mut self, index: usize, mesh: &Mesh) -> Result<Rc<[Shape]>, String> {
        if !self.meshes.contains_key(&index) {
            let shapes = mesh.primitives.iter();
            let shapes = shapes.filter_map(|primitive| self.shapes.read(primitive).transpose());
            let shapes = shapes.collect::<Result<_, _>>()?;
            self.meshes.insert(index, shapes);
        }
        Ok(self.meshes[&index].clone())
    }

    fn add_mesh(
        &mut self,
        node: &Node,
        mesh: &Mesh,
        shapes: &[Shape],
        world_from_node: DMat4,
        object: usize,
    ) -> Result<(), String> {
        let extensions = node.extensions.sound();
        let places = match extensions.and_then(|all| all.instancing.as_ref()) {
            Some(instancing) => instancing
                .needed()
                .and_then(|instancing| self.transforms.instances(instancing))
                .map_err(|cause| format!("its instances: {cause}"))?
                .into_iter()
                .map(|node_from_instance| world_from_node * node_from_instance)
                .collect(),
            None => {
                let skin = node.skin.sound();
                let skin = skin.filter(|_| shapes.iter().any(|shape| shape.is_quantised));
                let bound = skin.map_or(Ok(None), |&skin| self.transforms.of_skin(skin))?;
                vec![bound.unwrap_or(world_from_node)]
            }
        };
        for world_from_mesh in places {
            self.primitives += mesh.primitives.len();
            PRIMITIVES.check(self.primitives)?;
            for shape in shapes {
                self.add_shape(shape, world_from_mesh, object)?;
            }
        }
        Ok(())
    }

    fn add_shape(
        &mut self,
        shape: &Shape,
        world_from_mesh: DMat4,
        object: usize,
    ) -> Result<(), String> {
        let first = self.soup.vertices.len();
        VERTICES.check(first + shape.positions.len())?;
        let positions = shape.positions.iter();
        self.soup
            .vertices
            .extend(positions.map(|&position| world_from_mesh.transform_point3(position)));
        let material = self.add_material(shape.material);
        let is_mirrored = world_from_mesh.determinant() < 0.0;
        shape.triangles.iter().try_for_each(|triangle| {
            let mut corners = triangle.map(|index| first as u32 + index);
            if is_mirrored {
                corners.reverse();
            }
            self.soup.add_face(&corners, object, material)
        })
    }

    fn add_material(&mut self, index: Option<usize>) -> usize {
        let material = index.and_then(|index| self.document.materials.get(index)?.sound());
        let name = material.and_then(|material| material.name.sound());
        let number = self.soup.materials.number(name.map_or("", String::as_str));
        if material.is_some_and(|material| material.double_sided.sound() == Some(&true)) {
            self.soup.double_sided.insert(number);
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Every mesh is one triangle, whose corners are all at its origin.
    fn soup(nodes: serde_json::Value) -> Soup {
        let primitive = |material| json!({"attributes": {"POSITION": 0}, "material": material});
        let document = json!({
            "asset": {"version": "2.0"},
            "nodes": nodes,
            "meshes": [{"name": "Slab", "primitives": [primitive(1), primitive(0)]}, {"primitives": [primitive(1)]}],
            "materials": [{"name": "Leaf", "doubleSided": true}, {"name": "Stone", "doubleSided": false}],
            "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
        });
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, document.to_string()).unwrap();
        read(file.path()).unwrap()
    }

    #[test]
    fn objects_know_their_parents_and_materials_their_sides() {
        let soup = soup(json!([
            {"name": "Town", "children": [1, 4]},
            {"children": [2]},
            {"name": "House", "mesh": 1, "children": [3]},
            {"name": "Step", "mesh": 0},
            {"mesh": 0},
        ]));
        assert_eq!(soup.objects.all, ["House", "Step", "Slab"]);
        let ancestors: Vec<_> = soup.nodes.iter().map(|it| it.ancestors.join(" ")).collect();
        assert_eq!(ancestors, ["Town", "House Town", "Town"]);
        assert_eq!(soup.materials.all, ["Stone", "Leaf"]);
        assert_eq!(soup.double_sided, [1].into());
    }

    /// Recordings depend on every bit of a vertex.
    #[test]
    fn transforms_keep_double_precision() {
        let soup = soup(json!([{"mesh": 1, "translation": [0.1, 16_777_217, 0]}]));
        assert_eq!(soup.vertices[0], DVec3::new(0.1, 16_777_217.0, 0.0));
    }
}
