//! Builds a model from blocks, ramps, stairs, cylinders and single faces.

use std::collections::BTreeMap;

use super::file::{PartFile, Xyz};
use super::point;
use crate::engine::place_of;
use crate::games::redguard::actor::{ModelFlags, Surface};
use crate::games::redguard::level::{Model, Polygon, Subobject, farthest, spacious_radius};
use crate::games::redguard::math::{Angle, Real, trig};

const CYLINDER_SIDES: i32 = 16;
const MOST_NESTING: usize = 8;
const MOST_PARTS: usize = 20_000;

pub type Library = BTreeMap<String, Vec<PartFile>>;

pub fn build(name: &str, parts: &[PartFile], library: &Library) -> Result<Model, String> {
    let mut builder = Builder::default();
    builder.add_all(parts, library, 0)?;
    let Builder {
        mut model,
        vertices,
        radius,
        ..
    } = builder;
    if model.faces.is_empty() {
        return Err(format!(
            "`{name}` needs a `model` with at least one solid or face"
        ));
    }
    let corners = vertices.iter().map(|vertex| vertex.wide());
    // A round model collides as its radius, so that has none to spare.
    let usual = match model.flags.contains(ModelFlags::ROUND) {
        true => farthest(corners).ceil() as f32,
        false => spacious_radius(corners),
    };
    model.radius = radius.unwrap_or(usual);
    (model.name, model.frames) = (name.to_owned(), vec![vertices]);
    Ok(model)
}

fn named<'l>(name: &str, library: &'l Library) -> Result<&'l [PartFile], String> {
    let place = place_of("model", name, library.keys())?;
    Ok(library.values().nth(place).map_or(&[], Vec::as_slice))
}

#[derive(Default)]
struct Builder {
    model: Model,
    vertices: Vec<Real>,
    surface: Surface,
    radius: Option<f32>,
    parts: usize,
}

impl Builder {
    fn add_all(
        &mut self,
        parts: &[PartFile],
        library: &Library,
        depth: usize,
    ) -> Result<(), String> {
        let solids = |part: &PartFile| match *part {
            PartFile::Stairs { steps, .. } => usize::from(steps).max(1),
            _ => 1,
        };
        self.parts += parts.iter().map(solids).sum::<usize>();
        if depth > MOST_NESTING || self.parts > MOST_PARTS {
            return Err(format!(
                "a model has at most {MOST_PARTS} parts and steps, and uses others at most {MOST_NESTING} deep"
            ));
        }
        for part in parts {
            match *part {
                PartFile::Block { size, at } => self.block(place(at)?, extent(size)?, false),
                PartFile::Ramp { size, at } => self.block(place(at)?, extent(size)?, true),
                PartFile::Stairs { steps, size, at } => {
                    self.stairs(place(at)?, extent(size)?, steps)
                }
                PartFile::Cylinder {
                    radius,
                    height,
                    top,
                    at,
                } => self.cylinder(place(at)?, extent((radius, height, top.unwrap_or(radius)))?),
                PartFile::Face(ref corners) => self.face(corners)?,
                PartFile::Use(ref name) => {
                    self.add_all(named(name, library)?, library, depth + 1)?
                }
                PartFile::Surface(ref name) => self.surface = Surface::named(name)?,
                PartFile::Radius(radius) => self.radius = Some(radius.into()),
                PartFile::Round => self.model.flags |= ModelFlags::ROUND,
                PartFile::Intangible => self.model.flags |= ModelFlags::INTANGIBLE,
                PartFile::Narrow => self.model.flags |= ModelFlags::NARROW,
            }
        }
        Ok(())
    }

    fn block(&mut self, at: Real, size: Real, is_ramp: bool) {
        let corner = |(x, z): (f32, f32), y: f32| at + Real::new(x * size.x, y, z * size.z);
        let plan = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        let top = plan.map(|spot| {
            corner(
                spot,
                if is_ramp && spot.1 < 0.0 {
                    0.0
                } else {
                    -size.y
                },
            )
        });
        self.prism(&top, &plan.map(|spot| corner(spot, 0.0)));
    }

    fn stairs(&mut self, at: Real, step: Real, steps: u8) {
        for index in (0..steps).map(f32::from) {
            let along = (index + 0.5 - f32::from(steps) / 2.0) * step.z;
            self.block(
                at + Real::new(0.0, 0.0, along),
                step.with_y(step.y * (index + 1.0)),
                false,
            );
        }
    }

    /// `size` holds the radius at the bottom, the height and the radius at the top.
    fn cylinder(&mut self, at: Real, size: Real) {
        let ring = |radius: f32, y: f32| -> Vec<_> {
            // Half a step round, so that a flat side looks along each axis.
            let directions =
                (0..CYLINDER_SIDES).map(|side| trig(Angle::HALF * (2 * side + 1) / CYLINDER_SIDES));
            directions
                .map(|(sine, cosine)| {
                    at + Real::new(cosine as f32 * radius, y, sine as f32 * radius)
                })
                .collect()
        };
        self.prism(&ring(size.z, -size.y), &ring(size.x, 0.0));
    }

    /// Both outlines go anticlockwise as seen from above.
    fn prism(&mut self, top: &[Real], bottom: &[Real]) {
        let sides = (0..top.len()).map(|from| {
            let to = (from + 1) % top.len();
            vec![bottom[from], bottom[to], top[to], top[from]]
        });
        let ends = [top.to_vec(), bottom.iter().rev().copied().collect()];
        self.subobject(ends.into_iter().chain(sides));
    }

    fn face(&mut self, corners: &[Xyz]) -> Result<(), String> {
        let corners = corners
            .iter()
            .map(|&corner| place(corner))
            .collect::<Result<_, _>>()?;
        let before = self.model.faces.len();
        self.subobject([corners]);
        if self.model.faces.len() > before {
            Ok(())
        } else {
            Err("a face needs three corners that are not in one line".into())
        }
    }

    fn subobject(&mut self, outlines: impl IntoIterator<Item = Vec<Real>>) {
        let first_face = self.model.faces.len() as u32;
        for mut outline in outlines {
            outline.dedup();
            if outline.first() == outline.last() {
                outline.pop();
            }
            let corners = (self.vertices.len() as u32..).take(outline.len()).collect();
            self.vertices.extend(outline);
            self.model
                .faces
                .extend(Polygon::through(corners, &self.vertices, self.surface));
        }
        let indices = (first_face..self.model.faces.len() as u32).collect();
        let subobject = Subobject::around(indices, &self.model.faces, &self.vertices);
        self.model.subobjects.push(subobject);
    }
}

fn place(at: Xyz) -> Result<Real, String> {
    point(at).map(|at| at.real())
}

fn extent(size: Xyz) -> Result<Real, String> {
    if size.0.min(size.1).min(size.2) > 0 {
        place(size)
    } else {
        Err(format!("every size must be above 0, unlike in {size:?}"))
    }
}
