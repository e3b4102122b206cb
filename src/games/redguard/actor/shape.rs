//! An actor's bounds, and the spheres that are built from them.

use crate::engine::field::fields;
use crate::games::redguard::math::{Point, Real, Units, round_even};
use crate::games::redguard::settings::Settings;

const LEAST_RADIUS: Units = Units(4);
/// Far above what any query accepts; it only keeps absurd bounds from filling memory.
const MOST_SPHERES: i32 = 1024;

fields! {
    /// How far an actor reaches from its origin.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Bounds {
        /// To the right, down to the feet, and forward.
        pub positive: Point,
        /// To the left, up to the head, and backward.
        pub negative: Point,
        /// Shifts the player's fallback support sphere.
        pub center: Point,
    }
}

impl Bounds {
    /// The bounds of an actor that has none of its own.
    pub const PLACEHOLDER: Self = {
        let extent = Point::new(Units(12), Units(12), Units(12));
        Self::new(extent, extent)
    };

    pub const fn new(positive: Point, negative: Point) -> Self {
        let center = Point::new(Units::ZERO, Units::ZERO, Units::ZERO);
        Self {
            positive,
            negative,
            center,
        }
    }

    /// The bounds of a static model's vertices.
    pub fn around(vertices: &[Real], settings: &Settings) -> Self {
        let (mut most, mut least) = ([0; 3], [0; 3]);
        for vertex in vertices {
            for (axis, value) in vertex.to_array().into_iter().enumerate() {
                if value > most[axis] as f32 {
                    most[axis] = round_even(value);
                } else if value < least[axis] as f32 {
                    least[axis] = round_even(value);
                }
            }
        }
        let narrowed = |extent: [i32; 3]| {
            let extent = Point::from(extent.map(|part| Units(part).abs()));
            let scaled = extent.map(|part| scale_by(part, settings.sphere_object_scale));
            scaled.with_y(extent.y)
        };
        Self::new(narrowed(most), narrowed(least))
    }
}

/// Multiplies by `scale` 256ths, where nothing or less means one.
fn scale_by(length: Units, scale: i32) -> Units {
    (length * if scale > 0 { scale } else { 256 }) >> 8
}

fields! {
    /// A sphere in an actor's own axes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sphere {
        /// Its centre.
        pub center: Point,
        /// Its radius.
        pub radius: Units,
    }
}

fields! {
    /// The spheres that an actor collides with.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Body {
        /// The spheres that meet walls and other actors.
        pub spheres: Vec<Sphere>,
        /// One more that the original builds but that no known query reads.
        pub spare: Sphere,
    }
}

impl Body {
    /// One sphere about the origin.
    pub fn ball(radius: Units) -> Self {
        let center = Point::default();
        Self::of(vec![Sphere { center, radius }])
    }

    /// Fills bounds with a row of spheres along their longest axis.
    pub fn fitted(bounds: &Bounds, radius_scale: i32, settings: &Settings) -> Self {
        let total = bounds.positive + bounds.negative;
        let along_x = total.x > total.y && total.x > total.z;
        let along_z = total.z > total.x && total.z > total.y;
        if !along_x && !along_z {
            return Self::upright(bounds, radius_scale, settings);
        }
        let (length, width) = if along_x {
            (total.x, total.z)
        } else {
            (total.z, total.x)
        };
        let step_height = settings.post_collide_height;
        let mut radius = (width.max(total.y) / 2).max(LEAST_RADIUS);
        let mut y = -step_height;
        if step_height < radius * 2 {
            radius = (radius - step_height / 2).max(LEAST_RADIUS);
            y = radius - bounds.negative.y;
        }
        let spacing = (radius * 3) >> 1;
        let center = |index: i32| match along_x {
            // The original never moves X on, so all these spheres coincide.
            true => Point::new(radius - bounds.negative.x, y, Units::ZERO),
            false => Point::new(Units::ZERO, y, radius - bounds.negative.z + spacing * index),
        };
        let radius = scale_by(radius, radius_scale);
        let centers = (0..count(length, spacing, 1)).map(center);
        Self::of(centers.map(|center| Sphere { center, radius }).collect())
    }

    fn upright(bounds: &Bounds, radius_scale: i32, settings: &Settings) -> Self {
        let (total, feet) = (bounds.positive + bounds.negative, bounds.positive.y);
        let step_height = settings.post_collide_height;
        let unscaled = (total.x.max(total.z) / 2).max(LEAST_RADIUS);
        let (radius, spacing) = (scale_by(unscaled, radius_scale), unscaled / 2 * 3);
        let height = Some(total.y - step_height).filter(|height| *height >= Units::ZERO);
        let at = |y| Sphere {
            center: Point::default().with_y(y),
            radius,
        };
        let upper = 0..count(height.unwrap_or(step_height), spacing, 2) - 1;
        let upper = upper.map(|index| at(unscaled - bounds.negative.y + spacing * index));
        Self {
            spheres: upper.chain([at(feet - step_height - radius)]).collect(),
            // The original takes the Q8 standing height for map units here.
            spare: at(feet - radius - Units(settings.standing_height.q8().0) - Units(2)),
        }
    }

    fn of(spheres: Vec<Sphere>) -> Self {
        let spare = spheres.first().copied().unwrap_or_default();
        Self { spheres, spare }
    }
}

fn count(length: Units, spacing: Units, least: i32) -> i32 {
    let count = length.0.checked_div(spacing.0).unwrap_or(least);
    count.clamp(least, MOST_SPHERES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(place: [i32; 3]) -> Point {
        place.map(Units).into()
    }

    fn fitted(positive: [i32; 3], negative: [i32; 3], scale: i32) -> Body {
        let bounds = Bounds::new(point(positive), point(negative));
        Body::fitted(&bounds, scale, &Settings::default())
    }

    /// X, Y, Z and the radius.
    fn numbers(Sphere { center, radius }: &Sphere) -> [i32; 4] {
        [center.x.0, center.y.0, center.z.0, radius.0]
    }

    fn spheres(positive: [i32; 3], negative: [i32; 3], scale: i32) -> Vec<[i32; 4]> {
        let body = fitted(positive, negative, scale);
        body.spheres.iter().map(numbers).collect()
    }

    #[test]
    fn cyrus_has_two_spheres_and_only_the_last_moves_with_the_radius_scale() {
        let cyrus = |scale| spheres([24, 62, 11], [24, 66, 38], scale);
        for scale in [256, 0, -5] {
            assert_eq!(cyrus(scale), [[0, -42, 0, 24], [0, -12, 0, 24]]);
        }
        assert_eq!(cyrus(128), [[0, -42, 0, 12], [0, 0, 0, 12]]);
    }

    #[test]
    fn upright_spheres_fill_the_height_above_the_step() {
        // A radius of 11 has a spacing of 15, and one of 4 a spacing of 6.
        for (half_width, height, count) in [
            (11, 94, 2),
            (11, 95, 3),
            (11, 50, 2),
            (11, 49, 3),
            (1, 74, 4),
        ] {
            let found = spheres([half_width, height, 0], [half_width, 0, 0], 256);
            assert_eq!(found.len(), count, "{half_width} by {height}");
            assert_eq!(found[0], [0, half_width.max(4), 0, half_width.max(4)]);
        }
    }

    #[test]
    fn only_a_strictly_longest_level_axis_lays_the_spheres_down() {
        let first = |size| spheres(size, [0; 3], 256)[0];
        assert_eq!(first([40, 40, 20]), [0, 20, 0, 20]);
        assert_eq!(first([40, 20, 40]), [0, 20, 0, 20]);
        assert_eq!(first([41, 40, 20]), [20, -50, 0, 20]);
        assert_eq!(first([40, 20, 41]), [0, -50, 20, 20]);
    }

    #[test]
    fn spheres_advance_along_z_and_coincide_along_x() {
        let along_z = spheres([25, 25, 40], [25, 25, 40], 128);
        assert_eq!(along_z, [[0, -50, -15, 12], [0, -50, 22, 12]]);
        let along_x = spheres([40, 25, 25], [40, 25, 25], 256);
        assert_eq!(along_x, [[-15, -50, 0, 25]; 2]);
    }

    #[test]
    fn lying_spheres_that_are_taller_than_a_step_lose_half_of_it() {
        let first = |half| spheres([0, half, 100], [0, half, 100], 256)[0];
        assert_eq!(first(26), [0, -22, -96, 4]);
        assert_eq!(first(40), [0, -25, -85, 15]);
    }

    #[test]
    fn the_spare_sphere_takes_the_standing_height_in_256ths() {
        let spare = |positive| numbers(&fitted(positive, [24, 66, 38], 256).spare);
        assert_eq!(spare([24, 62, 11]), [0, 62 - 24 + 512 - 2, 0, 24]);
        assert_eq!(spare([24, 14, 100]), [0, -51, -23, 15]);
    }

    #[test]
    fn a_models_bounds_round_to_even_and_are_scaled_only_across() {
        let vertices = [Real::new(20.5, 7.5, 4.0), Real::new(-9.0, -30.5, 10.0)];
        for (scale, positive, negative) in
            [(128, [10, 8, 5], [4, 30, 0]), (0, [20, 8, 10], [9, 30, 0])]
        {
            let settings = Settings {
                sphere_object_scale: scale,
                ..Settings::default()
            };
            let expected = Bounds::new(point(positive), point(negative));
            assert_eq!(Bounds::around(&vertices, &settings), expected);
        }
    }
}
