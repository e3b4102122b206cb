//! Meshes as levels.

mod findings;
mod floors;
mod gltf;
mod obj;
mod real_levels;
mod reload;
mod solids;
mod starts;

use std::fs;
use std::path::PathBuf;

use glam::Vec3;
use stridescope::engine::Face;
use tempfile::TempDir;

use crate::rig::Rig;

/// The map units in a metre: the player's 128 are 1.8 m.
pub const METRE: f32 = 128.0 / 1.8;

/// Where a point of a mesh with Y up lies in the engine, whose Y grows downward.
pub fn in_engine(point: Vec3) -> Vec3 {
    Vec3::new(32768.0, 0.0, 32768.0) + point * Vec3::new(METRE, -METRE, -METRE)
}

/// The faces of a block, anticlockwise from outside.
pub fn block(min: [f32; 3], max: [f32; 3]) -> Vec<Vec<Vec3>> {
    let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
    let faces = [
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    faces.map(|face| face.map(corner).to_vec()).into()
}

/// An object in OBJ. Its indices are negative, so objects can be joined in any order.
pub fn object(name: &str, faces: &[Vec<Vec3>]) -> String {
    let face = |corners: &Vec<Vec3>| {
        let vertices: String = corners
            .iter()
            .map(|v| format!("v {} {} {}\n", v.x, v.y, v.z))
            .collect();
        let indices: String = (1..=corners.len())
            .rev()
            .map(|back| format!(" -{back}"))
            .collect();
        format!("{vertices}f{indices}\n")
    };
    format!("o {name}\n{}", faces.iter().map(face).collect::<String>())
}

pub fn floor() -> String {
    object("Floor", &block([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]))
}

/// A block across the floor, 3 m in front of a player at the origin.
pub fn wall(name: &str) -> String {
    object(name, &block([-9.0, 0.0, -4.0], [9.0, 3.0, -3.0]))
}

/// One square that faces up, around the origin.
pub fn sheet(name: &str, half: f32, y: f32) -> String {
    object(name, &block([-half, y - 1.0, -half], [half, y, half])[1..2])
}

/// How many metres ahead of the origin he is after running for 30 updates.
pub fn travelled(rig: &mut Rig) -> f32 {
    rig.run("hold forward; step 30; release");
    (rig.get("player.position.z") / 256 - 32768) as f32 / METRE
}

/// A folder for the files of one test.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, content).unwrap();
        path
    }

    pub fn open(&self, name: &str, content: impl AsRef<[u8]>) -> Rig {
        Rig::open(self.put(name, content).to_str().unwrap())
    }

    #[track_caller]
    pub fn refusal(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        stridescope::timeline::open(&self.put(name, content))
            .err()
            .unwrap()
            .to_string()
    }
}

pub fn faces(rig: &Rig) -> Vec<Face> {
    rig.0.state().scenery().faces.clone()
}

/// The Y of the ground that the player's feet are on.
pub fn ground_under(rig: &mut Rig) -> i64 {
    rig.get("player.position.y") / 256 + 64
}
