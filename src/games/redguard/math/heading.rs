//! The rotation table, and the ways between headings and offsets.

use std::array;
use std::sync::LazyLock;

use super::{Angle, Normal, Position, Q8, Triple, Word, round_even, truncate};

/// The original's turn is this decimal, not 2π.
static SINES: LazyLock<[f32; 2561]> =
    LazyLock::new(|| array::from_fn(|step| libm::sin(step as f64 * 6.2831852 / 2048.0) as f32));

#[expect(clippy::approx_constant, reason = "the original's half turn is not π")]
static FIRST_OCTANT: LazyLock<[i32; 512]> = LazyLock::new(|| {
    array::from_fn(|ratio| (libm::atan(ratio as f64 / 512.0) * 65536.0 / 3.141592654) as i32 >> 6)
});

/// The sine and cosine from the rotation table, which is not quite periodic.
pub fn trig(angle: Angle) -> (f64, f64) {
    let (table, step) = (&*SINES, angle.wrapped().0 as usize);
    (table[step].into(), table[step + 512].into())
}

/// Moves a position along a heading. Each sum passes through single precision, so steps get
/// coarser far from the origin.
pub fn translate(position: Position, heading: Angle, distance: Q8) -> Position {
    let (sine, cosine) = trig(-heading);
    let moved = |from: Q8, sample: f64| {
        let sum = f64::from(from.0 as f32) + f64::from(distance.0) * sample;
        Q8(truncate(sum as f32))
    };
    Position::new(
        moved(position.x, sine),
        position.y,
        moved(position.z, cosine),
    )
}

/// Turns a level offset, `right` and `forward` of an actor with this heading, into world axes.
pub fn rotate_offset(right: Q8, forward: Q8, heading: Angle) -> Position {
    let (sine, cosine) = trig(-heading);
    let local = Position::new(right, Q8::ZERO, forward).real().wide();
    let x = round_even((local.x * cosine + local.z * sine) as f32);
    let z = round_even((local.z * cosine - local.x * sine) as f32);
    Position::new(Q8(x), Q8::ZERO, Q8(z))
}

/// The level offset of this length along a heading, as ledges take it: with one rounding.
pub fn offset_along(heading: Angle, distance: Q8) -> Position {
    let (sine, cosine) = trig(-heading);
    let part = |sample: f64| Q8((f64::from(distance.0) * sample).round_ties_even() as i32);
    Position::new(part(sine), Q8::ZERO, part(cosine))
}

/// The heading that a displacement points along.
pub fn heading_of<T: Word>(displacement: Triple<T>) -> Angle {
    let (x, z) = (displacement.x.raw(), displacement.z.raw());
    let (mut across, mut along) = (x.unsigned_abs(), z.unsigned_abs());
    while across > 511 || along > 511 {
        (across, along) = (across / 2, along / 2);
    }
    let octant = |smaller: u32, larger: u32| FIRST_OCTANT[(512 * smaller / larger) as usize];
    let from_z = match (across, along) {
        (0, _) => 0,
        _ if across == along => 256,
        _ if across < along => octant(across, along),
        _ => 512 - octant(along, across),
    };
    let bearing = match (x < 0, z < 0) {
        (false, false) => from_z,
        (false, true) => 1024 - from_z,
        (true, true) => 1024 + from_z,
        (true, false) => 2048 - from_z,
    };
    Angle(-bearing).wrapped()
}

/// The heading of someone who looks straight at a face with this normal.
pub fn facing_heading(normal: Normal) -> Angle {
    (heading_of(normal) + Angle::HALF).wrapped()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rotation_table_keeps_its_residue_and_is_not_periodic() {
        assert_eq!((trig(Angle::HALF).0 as f32).to_bits(), 0x3366_2a9a);
        // The cosine of three quarters is entry 2048, which is not entry 0.
        let residue = trig(Angle(1536)).1;
        assert!((-1.08e-7..-1.07e-7).contains(&residue), "{residue}");
        assert_eq!(trig(Angle::TURN), (0.0, 1.0));
    }

    #[test]
    fn a_translation_is_stored_at_single_precision_before_it_is_truncated() {
        let from = Position::new(Q8(10_446_802), Q8(7), Q8(10_818_615));
        let to = Position::new(Q8(10_446_827), Q8(7), Q8(10_819_295));
        assert_eq!(translate(from, Angle(2036), Q8(680)), to);
    }

    #[test]
    fn a_heading_comes_from_halved_components_and_a_truncated_table() {
        // atan(1 / 2) is 151.1 steps, and atan(1 / 512) is 0.6.
        for ((x, z), heading) in [
            ((0, 0), 0),
            ((5, 0), 1536),
            ((0, -5), 1024),
            ((-7, 7), 256),
            ((-1, 2), 151),
            ((-2, 1), 512 - 151),
            ((-1, -2), 1024 - 151),
            ((1, -2), 1024 + 151),
            ((1, 2), 2048 - 151),
            ((-510, 511), 255),
            ((-512, 513), 256),
            ((-1, 511), 0),
            ((i32::MIN, i32::MIN), 768),
        ] {
            assert_eq!(heading_of(Triple::new(x, 9, z)), Angle(heading), "{x}, {z}");
        }
    }
}
