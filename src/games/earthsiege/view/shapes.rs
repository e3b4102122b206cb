//! The shapes that the game's approximate distances and its cells really have.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::engine::Shape;
use crate::games::earthsiege::math::{Angle, Vector};
use crate::games::earthsiege::scenery::{Cell, Object};

const UNITS_PER_TURN: f32 = 65536.0;

/// The eight level directions, anticlockwise from +X.
const COMPASS: [(i32, i32); 8] = [
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
];

pub fn rotation(yaw: Angle) -> Quat {
    Quat::from_rotation_z(f32::from(yaw.0) * TAU / UNITS_PER_TURN)
}

pub fn forward(yaw: Angle) -> Vec3 {
    rotation(yaw) * Vec3::Y
}

pub fn yaw_of(direction: Vec3) -> Angle {
    Angle(((-direction.x).atan2(direction.y) * UNITS_PER_TURN / TAU).round() as i32 as u16)
}

/// The point at which a distance reaches `radius`, along an axis or a diagonal.
fn corner(centre: Vector, radius: i32, [x, y, z]: [i32; 3], distance: fn(Vector) -> i64) -> Vec3 {
    // Long enough that the distance's shifts lose nothing.
    const FAR: i32 = 1024;
    let far = Vector::new(x * FAR, y * FAR, z * FAR);
    centre.drawn() + far.drawn() * (radius.max(0) as f32 / distance(far) as f32)
}

fn ring(centre: Vector, radius: i32, distance: fn(Vector) -> i64) -> Shape {
    Shape::Polygon(
        COMPASS
            .map(|(x, y)| corner(centre, radius, [x, y, 0], distance))
            .into(),
    )
}

/// The level points at a [`Vector::dist2`] of `radius`.
pub fn dist2_ring(centre: Vector, radius: i32) -> Shape {
    ring(centre, radius, Vector::dist2)
}

/// The level points at a [`Vector::dist3`] of `radius`.
pub fn dist3_ring(centre: Vector, radius: i32) -> Shape {
    ring(centre, radius, Vector::dist3)
}

/// The upper half of all points at a [`Vector::dist3`] of `radius`: a triangle for each order and
/// sign of the coordinates.
pub fn dist3_dome(centre: Vector, radius: i32) -> Vec<Shape> {
    if radius <= 0 {
        return Vec::new();
    }
    let mut facets = Vec::new();
    for (index, &(x, y)) in COMPASS.iter().enumerate() {
        let (next_x, next_y) = COMPASS[(index + 1) % COMPASS.len()];
        let [low, next_low, high, next_high] = [
            [x, y, 0],
            [next_x, next_y, 0],
            [x, y, 1],
            [next_x, next_y, 1],
        ];
        // Each pair of lower facets meets along the line from an axis to a body diagonal.
        let lower = match x == 0 || y == 0 {
            true => [[low, next_low, next_high], [low, next_high, high]],
            false => [[low, next_low, high], [next_low, next_high, high]],
        };
        for facet in lower.into_iter().chain([[high, next_high, [0, 0, 1]]]) {
            facets.push(Shape::Polygon(
                facet
                    .map(|way| corner(centre, radius, way, Vector::dist3))
                    .into(),
            ));
        }
    }
    facets
}

/// A mark on the ground with its point at a position, facing along a yaw.
pub fn arrowhead(position: Vector, yaw: Angle) -> Shape {
    let corners = [
        Vec3::ZERO,
        Vec3::new(-110.0, -220.0, 0.0),
        Vec3::new(110.0, -220.0, 0.0),
    ];
    Shape::Polygon(
        corners
            .map(|corner| position.drawn() + rotation(yaw) * corner)
            .into(),
    )
}

/// A cell's corners in the world at some height, anticlockwise from the lowest X and Y.
pub fn cell_outline(object: &Object, [column, row]: Cell, height: i32) -> [Vec3; 4] {
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[right, far]| {
        let [x, y] = object.field.corner([column + right, row + far]);
        object
            .placement
            .apply(Vector::new(x as i32, y as i32, height))
            .drawn()
    })
}

/// About where a point of the world is in an object's model.
pub fn in_model(object: &Object, point: Vec3) -> Vec3 {
    let offset = Vector::nearest(point) - object.placement.translation;
    object.placement.matrix.unrotate(offset).drawn()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_facet_of_a_dome_lies_at_its_radius() {
        let dome = dist3_dome(Vector::default(), 100_000);
        assert_eq!(dome.len(), 24);
        for facet in dome {
            let Shape::Polygon(corners) = facet else {
                panic!("{facet:?}")
            };
            let middle = (corners.iter().sum::<Vec3>() / 3.0).as_ivec3();
            let distance = Vector::from(middle.to_array()).dist3();
            assert!(
                (99_990..=100_000).contains(&distance),
                "{middle}: {distance}"
            );
        }
    }
}
