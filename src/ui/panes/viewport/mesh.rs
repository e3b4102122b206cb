//! Triangles and lines as the renderer takes them.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use eframe::egui::Color32;
use glam::Vec3;

use super::lens::Lens;
use crate::engine::polygon::{edges, polygon_normal};
use crate::engine::{Extent, Face, Shape};

/// The sines and cosines of a circle's corners.
static UNIT_CIRCLE: LazyLock<[(f32, f32); CIRCLE_STEPS]> = LazyLock::new(|| {
    std::array::from_fn(|step| (TAU * step as f32 / CIRCLE_STEPS as f32).sin_cos())
});
const CIRCLE_STEPS: usize = 40;

/// The corners of a sphere's triangles.
static UNIT_SPHERE: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    const RINGS: usize = 10;
    const SLICES: usize = 20;
    const TWO_TRIANGLES: [(usize, usize); 6] = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
    let corner = |ring: usize, slice: usize| {
        let (across, y) = (PI * ring as f32 / RINGS as f32).sin_cos();
        let (x, z) = (TAU * slice as f32 / SLICES as f32).sin_cos();
        Vec3::new(x * across, y, z * across)
    };
    let quad =
        |at| TWO_TRIANGLES.map(|(down, along)| corner(at / SLICES + down, at % SLICES + along));
    (0..RINGS * SLICES).flat_map(quad).collect()
});

/// How a triangle is shaded. The shader knows these by number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// Lit, shadowed, and cut away when it would hide the player.
    Scenery,
    /// Lit.
    Solid,
    /// See-through, and denser toward its outline.
    Glass,
    /// See-through and unlit, lying on top of a face.
    Film,
    /// See-through and lit, and alike from both sides.
    Faint,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    color: [u8; 4],
    finish: u32,
}

/// A line with round ends, of a width in points. One of no length is a dot.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Line {
    from: [f32; 3],
    to: [f32; 3],
    color: [u8; 4],
    width: f32,
    /// The normal of the face that it is an edge of, or zero.
    normal: [f32; 3],
}

/// The colour and width of a line.
#[derive(Clone, Copy)]
pub struct Pen(pub Color32, pub f32);

#[derive(Clone, Default, PartialEq)]
pub struct Lines(pub Vec<Line>);

#[derive(Clone, Default, PartialEq)]
pub struct Mesh {
    pub opaque: Vec<Vertex>,
    pub translucent: Vec<Vertex>,
    /// Lines that whatever is in front hides.
    pub edges: Lines,
    /// Lines that x-ray shows through it.
    pub marks: Lines,
}

impl Mesh {
    pub fn polygon(&mut self, corners: &[Vec3], normal: Vec3, color: Color32, finish: Finish) {
        for pair in corners.windows(2).skip(1) {
            let triangle = [corners[0], pair[0], pair[1]];
            self.list(finish)
                .extend(triangle.map(|corner| Vertex::new(corner, normal, color, finish)));
        }
    }

    pub fn face(&mut self, face: &Face, color: Color32, finish: Finish) {
        self.polygon(&face.vertices, face.normal, color, finish);
    }

    /// Fills a shape that has a surface.
    pub fn fill(&mut self, shape: &Shape, color: Color32, finish: Finish) {
        match *shape {
            Shape::Point(_) | Shape::Segment(..) => {}
            Shape::Polygon(ref corners) => {
                self.polygon(corners, polygon_normal(corners), color, finish)
            }
            Shape::Sphere { center, radius } => self.sphere(center, radius, color, finish),
            Shape::Box { min, max } => {
                for (normal, corners) in (Extent { min, max }).sides() {
                    self.polygon(&corners, normal, color, finish);
                }
            }
        }
    }

    fn sphere(&mut self, center: Vec3, radius: f32, color: Color32, finish: Finish) {
        let corners = UNIT_SPHERE.iter();
        let vertices =
            corners.map(|&normal| Vertex::new(center + normal * radius, normal, color, finish));
        self.list(finish).extend(vertices);
    }

    fn list(&mut self, finish: Finish) -> &mut Vec<Vertex> {
        match finish {
            Finish::Scenery | Finish::Solid => &mut self.opaque,
            Finish::Glass | Finish::Film | Finish::Faint => &mut self.translucent,
        }
    }
}

impl Vertex {
    fn new(position: Vec3, normal: Vec3, color: Color32, finish: Finish) -> Self {
        Self {
            position: position.into(),
            normal: normal.into(),
            color: color.to_array(),
            finish: finish as u32,
        }
    }
}

impl Lines {
    pub fn line(&mut self, from: Vec3, to: Vec3, Pen(color, width): Pen) {
        if from.is_finite() && to.is_finite() {
            self.0.push(Line {
                from: from.into(),
                to: to.into(),
                color: color.to_array(),
                width,
                normal: [0.0; 3],
            });
        }
    }

    pub fn dot(&mut self, at: Vec3, pen: Pen) {
        self.line(at, at, pen);
    }

    pub fn ring(&mut self, corners: &[Vec3], pen: Pen) {
        edges(corners).for_each(|(from, to)| self.line(from, to, pen));
    }

    /// The edges of a face, which fade when the face is cut away.
    pub fn border(&mut self, face: &Face, pen: Pen) {
        let start = self.0.len();
        self.ring(&face.vertices, pen);
        for line in &mut self.0[start..] {
            line.normal = face.normal.into();
        }
    }

    /// A circle given by two radii at right angles.
    pub fn circle(&mut self, center: Vec3, u: Vec3, v: Vec3, pen: Pen) {
        let corners = UNIT_CIRCLE.map(|(sin, cos)| center + u * cos + v * sin);
        self.ring(&corners, pen);
    }

    pub fn frame(&mut self, extent: Extent, pen: Pen) {
        let [(_, low), (_, high)] = [0, 1].map(|side| extent.sides().nth(side).unwrap_or_default());
        self.ring(&low, pen);
        self.ring(&high, pen);
        low.into_iter()
            .zip(high)
            .for_each(|(from, to)| self.line(from, to, pen));
    }

    pub fn outline(&mut self, shape: &Shape, lens: &Lens, pen: Pen) {
        match *shape {
            Shape::Point(point) => self.dot(point, Pen(pen.0, pen.1 + 4.0)),
            Shape::Segment(from, to) => self.line(from, to, pen),
            Shape::Polygon(ref corners) => self.ring(corners, pen),
            Shape::Box { min, max } => self.frame(Extent { min, max }, pen),
            Shape::Sphere { center, radius } => {
                // Seen from near by, a sphere's outline is a smaller circle nearer the eye.
                let toward = lens.toward_eye(center);
                let sine = if lens.orthographic {
                    0.0
                } else {
                    (radius / lens.eye.distance(center)).min(1.0)
                };
                let (u, v) = toward.normalize_or(Vec3::X).any_orthonormal_pair();
                let seen = radius * (1.0 - sine * sine).sqrt();
                self.circle(center + toward * radius * sine, u * seen, v * seen, pen);
            }
        }
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, lens: &Lens, pen: Pen) {
        let length = (lens.units_per_point(to) * 9.0).min(from.distance(to) * 0.5);
        let back = (from - to).normalize_or_zero() * length;
        let aside = back.cross(lens.toward_eye(to)).normalize_or_zero() * length * 0.45;
        for start in [from, to + back + aside, to + back - aside] {
            self.line(start, to, pen);
        }
    }
}
