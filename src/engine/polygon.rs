//! Convex polygons, as the tools see them. An engine tests its faces as its original does.

use glam::Vec3;

/// Along a polygon's normal, on whichever side its winding puts it, and twice as long as its area.
pub fn area_vector<V>(corners: &[V], cross: impl Fn(V, V) -> V) -> V
where
    V: Copy + std::ops::Sub<Output = V> + std::iter::Sum,
{
    let fan = corners.windows(2);
    fan.map(|pair| cross(pair[0] - corners[0], pair[1] - corners[0]))
        .sum()
}

pub fn polygon_normal(corners: &[Vec3]) -> Vec3 {
    area_vector(corners, Vec3::cross).normalize_or_zero()
}

/// The ends of each edge, in order.
pub fn edges<V: Copy>(corners: &[V]) -> impl Iterator<Item = (V, V)> {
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

/// The point of the line between two others that is nearest to a point.
pub fn nearest_on_line(point: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    from.lerp(to, along.clamp(0.0, 1.0))
}
