//! A mesh as its file gives it, whatever the format.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::PathBuf;

use glam::DVec3;

use crate::engine::limit::{FACES, Limit};

pub const VERTICES: Limit = Limit("vertices", 8_000_000);
pub const CORNERS: Limit = Limit("corners of faces", 16_000_000);
const MOST_CORNERS_OF_A_FACE: usize = 4096;

/// Polygons in the mesh's own units and axes, anticlockwise as seen from their open side.
#[derive(Default)]
pub struct Soup {
    pub vertices: Vec<DVec3>,
    /// The vertex indices of all the faces, one after another.
    pub corners: Vec<u32>,
    pub faces: Vec<Outline>,
    pub objects: Names,
    pub materials: Names,
    /// The materials that are drawn from both sides.
    pub double_sided: BTreeSet<usize>,
    /// Those that have faces, in a format that has nodes. New faces belong to the last.
    pub nodes: Vec<NodeNames>,
    /// Named places that have no faces.
    pub empties: Vec<Empty>,
    /// The other files that were read.
    pub files: Vec<PathBuf>,
}

pub struct Outline {
    pub corners: Range<usize>,
    pub object: usize,
    pub material: usize,
    pub node: Option<usize>,
}

/// The names around a node, besides that of its object.
pub struct NodeNames {
    pub is_named: bool,
    pub mesh: Option<String>,
    /// Those that have names, the nearest first.
    pub ancestors: Vec<String>,
}

pub struct Empty {
    pub name: String,
    pub position: DVec3,
    pub forward: DVec3,
}

impl Soup {
    pub fn corners_of(&self, face: &Outline) -> impl Iterator<Item = DVec3> {
        let indices = self.corners[face.corners.clone()].iter();
        indices.map(|&index| self.vertices[index as usize])
    }

    pub fn add_face(
        &mut self,
        corners: &[u32],
        object: usize,
        material: usize,
    ) -> Result<(), String> {
        if corners.len() > MOST_CORNERS_OF_A_FACE {
            return Err(format!(
                "a face has at most {MOST_CORNERS_OF_A_FACE} corners"
            ));
        }
        let range = self.corners.len()..self.corners.len() + corners.len();
        FACES.check(self.faces.len() + 1)?;
        CORNERS.check(range.end)?;
        self.corners.extend(corners);
        self.faces.push(Outline {
            corners: range,
            object,
            material,
            node: self.nodes.len().checked_sub(1),
        });
        Ok(())
    }
}

/// Names, numbered in the order that they first appear.
#[derive(Default)]
pub struct Names {
    pub all: Vec<String>,
    numbers: HashMap<String, usize>,
    /// What decoding replaced in the first name that reads so.
    spellings: HashMap<usize, Vec<u8>>,
}

impl Names {
    /// Longer names are cut, as each is repeated wherever its object is mentioned.
    const MOST_CHARACTERS: usize = 128;

    /// Keeps apart names that differ only in the bytes that decoding replaced. A later one gets
    /// those bytes as numbers after it, where they hide no prefix or suffix.
    pub fn number_spelt(&mut self, name: &str, lost: &[u8]) -> usize {
        let first = self.number(name);
        if self.spellings.entry(first).or_insert_with(|| lost.into()) == lost {
            return first;
        }
        let numbers: String = lost.iter().map(|byte| format!(".{byte}")).collect();
        self.number(&format!("{name}{numbers}"))
    }

    pub fn number(&mut self, name: &str) -> usize {
        let name = name.chars().filter(|letter| !letter.is_control());
        let name = name.take(Self::MOST_CHARACTERS).collect();
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.all.push(name.clone());
            self.all.len() - 1
        })
    }
}
