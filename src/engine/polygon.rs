//! Convex polygons, as the tools see them. An engine tests its faces as its original does.

use glam::Vec3;

/// A polygon's unit normal, on whichever side its winding puts it.
pub fn polygon_normal(corners: &[Vec3]) -> Vec3 {
    let fan = corners
        .windows(2)
        .map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    fan.sum::<Vec3>().normalize_or_zero()
}

/// The ends of each edge, in order.
pub fn edges(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// Whether a point of its plane is no farther than `slack` outside any edge, in either winding.
pub fn holds(corners: &[Vec3], normal: Vec3, point: Vec3, slack: f32) -> bool {
    let inward = |(a, b): (Vec3, Vec3)| (b - a).normalize_or_zero().cross(point - a).dot(normal);
    edges(corners).all(|edge| inward(edge) >= -slack)
        || edges(corners).all(|edge| inward(edge) <= slack)
}
