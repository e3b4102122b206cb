//! The bounds that a query must reach before any face behind them is tested.

use crate::engine::Margin;
use crate::games::redguard::level::Ellipsoid;
use crate::games::redguard::math::{Wide, single};
use crate::games::redguard::rules;

/// A shorter segment is admitted only by one of its ends.
const LEAST_LENGTH_SQUARED: f32 = 0.1;
/// The faces behind bounds that are missed by more map units than this are not worth a look.
const NEAR: f64 = 64.0;

/// Whether a query may go on to the faces.
pub type Admission = Result<(), Gap>;

/// How a query fell short of some bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    distance_squared: f64,
    limit_squared: f64,
}

impl Gap {
    /// The two distances, if they are close.
    pub fn margin(self) -> Option<Margin> {
        let (distance, limit) = (self.distance_squared.sqrt(), self.limit_squared.sqrt());
        let margin = rules::OVERLAP_ADMITTED.margin(distance, limit);
        (distance <= limit + NEAR).then_some(margin)
    }
}

fn admit_if(passes: bool, distance_squared: f64, limit_squared: f64) -> Admission {
    passes.then_some(()).ok_or(Gap {
        distance_squared,
        limit_squared,
    })
}

/// The original adds the squares of the radii, and so loses contacts near the rim.
fn within_both(distance_squared: f64, rim_squared: f64, radius: f64) -> Admission {
    let limit_squared = rim_squared + radius * radius;
    admit_if(
        distance_squared <= limit_squared,
        distance_squared,
        limit_squared,
    )
}

/// A sphere whose centre is at `offset` from a model's origin.
pub fn sphere_to_model(offset: Wide, radius: f64, model_radius: f32) -> Admission {
    let rim = f64::from(model_radius);
    within_both(offset.length_squared(), rim * rim, radius)
}

/// A sphere in the model's coordinates.
pub fn sphere_to_part(center: Wide, radius: f64, bounds: Ellipsoid) -> Admission {
    let offset = center - bounds.center.wide();
    let distance_squared = offset.length_squared();
    if distance_squared == 0.0 {
        return Ok(());
    }
    let distance = distance_squared.sqrt();
    let to_rim = offset.zip(bounds.stretch.wide(), |part, factor| {
        single(part * f64::from(bounds.radius) / distance * factor)
    });
    within_both(distance_squared, to_rim.length_squared(), radius)
}

/// A segment in the model's coordinates.
pub fn segment_to_part(from: Wide, to: Wide, bounds: Ellipsoid) -> Admission {
    let shrink = bounds.stretch.map(f32::recip).wide();
    let shrunk = |end: Wide| (end - bounds.center.wide()).zip(shrink, |a, b| single(a * b));
    segment_to_ball(shrunk(from), shrunk(to), bounds.radius)
}

/// A segment whose ends are measured from the centre of a ball.
///
/// For a model the original also lets the projection be zero. That admits nothing more, as the
/// closest point is then the start, which is known to be outside.
pub fn segment_to_ball(from: Wide, to: Wide, radius: f32) -> Admission {
    let limit_squared = f64::from(radius * radius);
    let from_squared = single(from.length_squared());
    let nearer_end = from_squared.min(to.length_squared());
    if nearer_end <= limit_squared {
        return Ok(());
    }
    let back = from - to;
    let (length_squared, along) = (single(back.length_squared()), single(from.dot(back)));
    let passes_by =
        length_squared >= LEAST_LENGTH_SQUARED.into() && along > 0.0 && along <= length_squared;
    if !passes_by {
        return admit_if(false, nearer_end, limit_squared);
    }
    let across = from_squared * length_squared - along * along;
    admit_if(
        across <= limit_squared * length_squared,
        across / length_squared,
        limit_squared,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::redguard::math::Real;

    /// Reaches 8 along X, 4 along Y and 2 along Z from (10, 0, 0).
    const PART: Ellipsoid = Ellipsoid {
        center: Real::new(10.0, 0.0, 0.0),
        radius: 4.0,
        stretch: Real::new(2.0, 1.0, 0.5),
    };

    #[test]
    fn a_sphere_reaches_a_model_by_the_sum_of_the_squared_radii() {
        let at = |z| sphere_to_model(Wide::new(0.0, 0.0, z), 3.0, 4.0);
        assert_eq!((at(5.0).is_ok(), at(5.01).is_ok()), (true, false));
    }

    #[test]
    fn a_sphere_reaches_a_subobject_by_its_extent_in_that_direction() {
        for (center, radius, admitted) in [
            ([20.0, 0.0, 0.0], 6.0, true),
            ([20.01, 0.0, 0.0], 6.0, false),
            ([10.0, 5.0, 0.0], 3.0, true),
            ([10.0, 5.01, 0.0], 3.0, false),
            ([10.0, 0.0, -2.5], 1.5, true),
            ([10.0, 0.0, -2.51], 1.5, false),
            ([10.0, 0.0, 0.0], 0.0, true),
        ] {
            let admission = sphere_to_part(center.into(), radius, PART);
            assert_eq!(admission.is_ok(), admitted, "{center:?}");
        }
    }

    #[test]
    fn a_segment_reaches_a_ball_by_an_end_or_by_passing_through() {
        for (from, to, admitted) in [
            ([3.0, 4.0, 0.0], [9.0, 9.0, 0.0], true),
            ([9.0, 9.0, 0.0], [3.0, 4.0, 0.0], true),
            ([9.0, 9.0, 0.0], [3.0, 4.01, 0.0], false),
            ([3.0, 4.01, 0.0], [9.0, 9.0, 0.0], false),
            ([-9.0, 5.0, 0.0], [9.0, 5.0, 0.0], true),
            ([-9.0, 5.01, 0.0], [9.0, 5.01, 0.0], false),
            ([0.0, 6.0, 0.0], [9.0, 6.0, 0.0], false),
            // Their squared lengths are 0.1024 and 0.09.
            ([-0.16, 4.999, 0.0], [0.16, 4.999, 0.0], true),
            ([-0.15, 4.999, 0.0], [0.15, 4.999, 0.0], false),
        ] {
            let admission = segment_to_ball(from.into(), to.into(), 5.0);
            assert_eq!(admission.is_ok(), admitted, "{from:?} to {to:?}");
        }
    }

    #[test]
    fn a_segment_is_shrunk_by_a_subobjects_extent_factors() {
        for (x, z, admitted) in [
            (18.0, 0.0, true),
            (18.1, 0.0, false),
            (10.0, 2.0, true),
            (10.0, 2.1, false),
        ] {
            let [from, to] = [-50.0, 50.0].map(|y| Wide::new(x, y, z));
            assert_eq!(segment_to_part(from, to, PART).is_ok(), admitted);
        }
    }
}
