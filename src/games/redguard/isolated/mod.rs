//! Single rules on plain numbers, so that outside results can be tested against the code that a
//! scene runs. This serves the conformance tests, and is no part of the stable interface.

mod player;

pub use self::player::{Readings, Rule, apply, readings};
use super::actor::{Body, Bounds, Surface};
use super::collision::{Face, Sides, classify, standing_y};
use super::level::{Ground, Polygon, Terrain, Window};
use super::math::{
    self, Angle, Angles, Matrix, Normal, Point, Position, Q8, Real, Triple, Units, Word,
};
use super::motion;
use super::settings::Settings;
use crate::engine::FaceClass;

type Xyz = [i32; 3];

fn raw<T: Word>(triple: Triple<T>) -> Xyz {
    triple.to_array().map(Word::raw)
}

fn q8(xyz: Xyz) -> Position {
    Position::from(xyz.map(Q8))
}

fn angles(pitch_heading_roll: Xyz) -> Angles {
    Angles::from(pitch_heading_roll.map(Angle))
}

/// Map units in Q8.
pub fn to_q8(units: i32) -> i32 {
    Units(units).q8().0
}

/// A position in whole map units.
pub fn to_units(position: Xyz) -> Xyz {
    raw(q8(position).units())
}

/// An entry of the rotation table.
pub fn rotation_table(index: i32) -> f32 {
    let entry = if index < Angle::TURN.0 {
        math::trig(Angle(index)).0
    } else {
        math::trig(Angle(index) - Angle::QUARTER).1
    };
    entry as f32
}

/// Moves a position along a heading.
pub fn translate(position: Xyz, heading: i32, distance: i32) -> Xyz {
    raw(math::translate(q8(position), Angle(heading), Q8(distance)))
}

/// Turns a level offset into world axes.
pub fn rotate_offset(x: i32, z: i32, heading: i32) -> Xyz {
    raw(math::rotate_offset(Q8(x), Q8(z), Angle(heading)))
}

/// The heading that a displacement points along.
pub fn heading_of(displacement: Xyz) -> i32 {
    math::heading_of(q8(displacement)).0
}

/// The rounded length.
pub fn length(vector: Xyz) -> i32 {
    q8(vector).length().0
}

/// A matrix after the refresh for a change of angles.
pub fn refreshed(rows: [[f32; 3]; 3], change: Xyz) -> [[f32; 3]; 3] {
    Matrix { rows }.refreshed(angles(change)).rows
}

/// A vector turned by an actor's own matrix, or by the one that collision builds.
pub fn transformed(vector: Xyz, orientation: Xyz, for_collision: bool) -> Xyz {
    let build = if for_collision {
        Matrix::for_collision
    } else {
        Matrix::of
    };
    raw(build(angles(orientation)).to_world(q8(vector)))
}

/// The length of a step during start-up.
pub fn ramp(step_type: u8, steps_taken: u8, full: i32) -> i32 {
    motion::ramp(step_type, steps_taken, Q8(full)).0
}

/// The height of a jump in 256ths of its peak.
pub fn vertical_factor(timer: u8) -> Option<i32> {
    motion::vertical_factor(timer)
}

/// The Y and the radius of each sphere that bounds are filled with.
pub fn spheres(
    positive: Xyz,
    negative: Xyz,
    radius_scale: i32,
    post_collide_height: i32,
) -> Vec<(i32, i32)> {
    let bounds = Bounds::new(
        Point::from(positive.map(Units)),
        Point::from(negative.map(Units)),
    );
    let settings = Settings {
        post_collide_height: Units(post_collide_height),
        ..Settings::default()
    };
    let spheres = Body::fitted(&bounds, radius_scale, &settings).spheres;
    spheres
        .iter()
        .map(|sphere| (sphere.center.y.0, sphere.radius.0))
        .collect()
}

/// The map coordinate and the cell at which the window of active cells starts.
pub fn window_start(center: i32) -> (i32, u8) {
    let window = Window::around(Point::from([Units(center); 3]));
    (Window::start(Units(center)).0, window.first.0[0])
}

/// A difference of headings as collision folds it, and whether the face then opposes the move.
pub fn facing(difference: i32) -> (i32, bool) {
    let folded = Angle(difference).folded_short();
    (folded.0, motion::faces_movement(folded))
}

/// Where a move along a wall ends; none if the wall stops it.
pub fn slide_along(previous: Xyz, attempted: Xyz, wall: Xyz, slide_range: i32) -> Option<Xyz> {
    motion::slide_along(q8(previous), q8(attempted), wall.into(), slide_range).map(raw)
}

/// The heading after a slide along a wall.
pub fn wall_heading(heading: i32, course: i32, wall: Xyz) -> i32 {
    motion::adjusted_heading(Angle(heading), Angle(course), wall.into()).0
}

/// How far faces with these normals push out an actor that has moved this far.
pub fn push_out(normals: &[Xyz], moved: Xyz, least: i32) -> Xyz {
    let sum = normals
        .iter()
        .fold(Normal::default(), |sum, &normal| sum + normal.into());
    raw(motion::push_out(
        sum,
        normals.len().max(1) as i32,
        q8(moved),
        Units(least),
    ))
}

/// One face of a model, which is met from both sides.
pub struct Triangle(Polygon, [Real; 3]);

impl Triangle {
    /// The face that these corners wind around, unless they are in one line.
    pub fn through(corners: [[f32; 3]; 3]) -> Option<Self> {
        let vertices = corners.map(Real::from);
        Some(Self(
            Polygon::through(vec![0, 1, 2], &vertices, Surface::UNKNOWN)?,
            vertices,
        ))
    }

    /// Its normal as it is stored.
    pub fn normal(&self) -> [f32; 3] {
        self.0.normal.to_array()
    }

    /// Where a sphere touches it.
    pub fn sphere_contact(&self, center: [f32; 3], radius: f64) -> Option<[f32; 3]> {
        let contact = self
            .face()
            .meet_sphere(Real::from(center).wide(), radius, Sides::Both);
        Some(contact.ok()?.stored().to_array())
    }

    /// Where a segment crosses it.
    pub fn segment_contact(&self, from: [f32; 3], to: [f32; 3]) -> Option<[f32; 3]> {
        let [from, to] = [from, to].map(|end| Real::from(end).wide());
        let (contact, _) = self.face().meet_segment(from, to, Sides::Both).ok()?;
        Some(contact.stored().to_array())
    }

    fn face(&self) -> Face<'_> {
        Face {
            polygon: &self.0,
            vertices: &self.1,
        }
    }
}

/// The tile, the height and the normal under a point of terrain that has these vertices.
pub fn terrain_under(vertices: &[Xyz], x: i32, z: i32) -> Option<([i32; 2], f32, Xyz)> {
    let mut terrain = Terrain::new(None);
    for &[x, y, z] in vertices {
        terrain.set_height(x >> 8, z >> 8, y as f32);
    }
    let point = Point::from([x, 0, z].map(Units));
    let ground = terrain.ground_at(point).ok()??;
    Some((
        Terrain::tile_at(point).into(),
        ground.height,
        raw(ground.normal),
    ))
}

/// The class of terrain with this height and normal, and the Y of an actor that stands on it.
pub fn stand_on(
    height: f32,
    normal: Xyz,
    leg_height: i32,
    standing_height: i32,
) -> (FaceClass, i32) {
    let ground = Ground {
        height,
        normal: normal.into(),
        triangle: Default::default(),
        face: 0,
    };
    let settings = Settings {
        standing_height: Units(standing_height),
        ..Settings::default()
    };
    (
        classify(ground.normal),
        standing_y(ground.whole_height(), Units(leg_height), &settings).0,
    )
}
