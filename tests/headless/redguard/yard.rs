//! Small meshes, laid out in metres to the right of the player, above his floor and ahead of him.

use std::fmt::Write;

use glam::{DVec2, DVec3};
use tempfile::TempDir;

use crate::rig::Rig;

/// He is 128 units tall, which is taken for 1.8 m.
pub const METRE: f64 = 128.0 / 1.8;

#[derive(Default)]
pub struct Yard {
    /// In 2048ths of a turn.
    pub heading: u32,
    pub as_triangles: bool,
    text: String,
}

pub struct Played {
    pub rig: Rig,
    pub folder: TempDir,
    start: DVec3,
    ahead: DVec2,
}

impl Yard {
    pub fn turned(heading: u32, as_triangles: bool) -> Self {
        Self {
            heading,
            as_triangles,
            text: String::new(),
        }
    }

    /// Along the engine's X and Z.
    fn ahead(&self) -> DVec2 {
        let (sine, cosine) = (f64::from(self.heading) / 2048.0 * std::f64::consts::TAU).sin_cos();
        DVec2::new(-sine, cosine)
    }

    fn in_file(&self, [right, up, ahead]: [f64; 3]) -> DVec3 {
        let flat = self.ahead() * ahead - self.ahead().perp() * right;
        DVec3::new(flat.x, up, -flat.y)
    }

    pub fn object(&mut self, name: &str) -> &mut Self {
        writeln!(self.text, "o {name}").unwrap();
        self
    }

    /// A face whose front looks about this way.
    pub fn quad(&mut self, corners: [[f64; 3]; 4], front: [f64; 3]) -> &mut Self {
        let mut corners = corners.map(|it| self.in_file(it));
        if (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .dot(self.in_file(front))
            < 0.0
        {
            corners.reverse();
        }
        for DVec3 { x, y, z } in corners {
            writeln!(self.text, "v {x} {y} {z}").unwrap();
        }
        self.text += if self.as_triangles {
            "f -4 -3 -2\nf -4 -2 -1\n"
        } else {
            "f -4 -3 -2 -1\n"
        };
        self
    }

    /// A strip across his way between two heights and distances, whose front looks up or else at him.
    pub fn strip(
        &mut self,
        [left, right]: [f64; 2],
        [y0, z0]: [f64; 2],
        [y1, z1]: [f64; 2],
        front: [f64; 2],
    ) -> &mut Self {
        self.quad(
            [
                [left, y0, z0],
                [right, y0, z0],
                [right, y1, z1],
                [left, y1, z1],
            ],
            [0.0, front[0], front[1]],
        )
    }

    pub fn floor(&mut self, name: &str, y: f64, [near, far]: [f64; 2]) -> &mut Self {
        self.object(name)
            .strip([-14.0, 14.0], [y, near], [y, far], [1.0, 0.0])
    }

    pub fn block(
        &mut self,
        name: &str,
        across: [f64; 2],
        [low, high]: [f64; 2],
        [near, far]: [f64; 2],
    ) -> &mut Self {
        self.object(name);
        self.strip(across, [high, near], [high, far], [1.0, 0.0]);
        self.strip(across, [low, near], [low, far], [-1.0, 0.0]);
        self.strip(across, [low, near], [high, near], [0.0, -1.0]);
        self.strip(across, [low, far], [high, far], [0.0, 1.0]);
        for (x, side) in across.into_iter().zip([-1.0, 1.0]) {
            self.quad(
                [
                    [x, low, near],
                    [x, low, far],
                    [x, high, far],
                    [x, high, near],
                ],
                [side, 0.0, 0.0],
            );
        }
        self
    }

    pub fn play(&mut self, lines: &str) -> Played {
        self.object("Spawn")
            .strip([-0.1, 0.1], [0.0, -0.1], [0.0, 0.1], [1.0, 0.0]);
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("yard.obj");
        std::fs::write(&file, &self.text).unwrap();
        let rig = Rig::open(file.to_str().unwrap());
        let mut played = Played {
            rig,
            folder,
            start: DVec3::ZERO,
            ahead: self.ahead(),
        };
        played.start = played.place();
        played
            .rig
            .run(&format!("set player.heading {}; {lines}", self.heading));
        played
    }
}

impl Played {
    fn place(&mut self) -> DVec3 {
        DVec3::from(["x", "y", "z"].map(|it| self.rig.get(&format!("player.position.{it}")) as f64))
            / 256.0
            / METRE
    }

    /// How far he has come, and how high, in metres.
    pub fn progress(&mut self) -> (f64, f64) {
        let moved = self.place() - self.start;
        (DVec2::new(moved.x, moved.z).dot(self.ahead), -moved.y)
    }
}
