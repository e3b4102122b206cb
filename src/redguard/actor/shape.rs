//! An actor's bounds, and the spheres that are built from them.

use crate::engine::field::fields;
use crate::redguard::math::{Point, Real, Units, round_even};
use crate::redguard::settings::Settings;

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
