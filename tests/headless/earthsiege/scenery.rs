//! The point, occupancy, segment and ray queries.

use std::sync::Arc;

use stridescope::unstable::earthsiege::math::Transform;
use stridescope::unstable::earthsiege::scenery::{
    BadSpacing, HeightField, Object, Ray, SegmentStep, occupancy,
};

use super::*;

/// One column of cells along +Y from the origin. A byte stands for ten times itself.
fn strip(cells: &[u8]) -> HeightField {
    HeightField {
        columns: 1,
        rows: cells.len() as u16,
        origin: [0, 0],
        shift: 9,
        heights: std::array::from_fn(|byte| 10 * byte as i32),
        cells: cells.into(),
    }
}

/// 2550 high, out to 8192 on every side.
fn plateau() -> HeightField {
    HeightField {
        columns: 32,
        rows: 32,
        origin: [16, 16],
        ..strip(&[255; 1024])
    }
}

fn object(field: HeightField, position: [i32; 3], radius: i32) -> Object {
    Object {
        field: Arc::new(field),
        radius,
        placement: Transform::new(position.into(), Default::default()),
    }
}

#[test]
fn a_cell_holds_its_low_edge_and_outside_the_grid_is_zero() {
    let field = strip(&[1, 2]);
    let heights = [-1, 0, 511, 512, 1023, 1024].map(|y| field.height(0, y, 0));
    assert_eq!(heights, [0, 10, 10, 20, 20, 0]);
}

#[test]
fn a_radius_above_half_a_cell_takes_the_highest_in_a_square() {
    let field = strip(&[1, 2]);
    assert_eq!(
        [-900, 256, 257].map(|radius| field.height(0, 511, radius)),
        [10, 10, 20]
    );
    // Only the square's very corner reaches the grid.
    assert_eq!(
        [299, 300].map(|radius| field.height(-300, -300, radius)),
        [0, 10]
    );
}

#[test]
fn a_negative_height_blocks_but_is_lost_in_a_square() {
    let mut field = strip(&[1]);
    field.heights[1] = -5;
    assert_eq!([0, 257].map(|radius| field.height(0, 0, radius)), [-5, 0]);
    let found = occupancy(&[object(field, [0; 3], 100)], Vector::default(), |_, _| ());
    assert_eq!(found, Some((0, -5)));
}

#[test]
fn the_origin_wraps_from_64_cells_on() {
    let shifted = |rows| HeightField {
        origin: [0, rows],
        ..strip(&[1])
    };
    assert_eq!(shifted(63).height(0, -63 * 512, 0), 10);
    assert_eq!(
        [-32768, 32768].map(|y| shifted(64).height(0, y, 0)),
        [0, 10]
    );
}

#[test]
fn a_body_stands_in_an_object_only_within_its_radius_and_at_any_altitude() {
    let objects = [object(plateau(), [0; 3], 1500)];
    let stands = |position: [i32; 3]| occupancy(&objects, position.into(), |_, _| ()).is_some();
    assert!(stands([1499, 0, 0]) && !stands([1500, 0, 0]));
    assert!(stands([1000, 999, 0]) && !stands([1000, 1000, 0]));
    assert!(stands([0, 0, 90_000]));
}

#[test]
fn the_first_object_with_a_height_answers() {
    let objects = [0, 1, 2].map(|byte| object(strip(&[byte]), [0; 3], 100));
    assert_eq!(
        occupancy(&objects, Vector::default(), |_, _| ()),
        Some((1, 10))
    );
}

/// The Y of each sample along a segment from the origin to some Y, and whether the last one hit.
fn samples(field: &HeightField, length: i32, [from_z, to_z]: [i32; 2]) -> (Vec<i32>, bool) {
    let mut taken = Vec::new();
    let ends = [Vector::new(0, 0, from_z), Vector::new(0, length, to_z)];
    let hit = field.segment(ends, 0, |step| {
        if let SegmentStep::Sampled { point, .. } = step {
            taken.push(point.y);
        }
    });
    (taken, hit.unwrap().is_some())
}

#[test]
fn a_segment_takes_a_sample_for_each_whole_spacing_and_none_at_its_end() {
    for (length, expected) in [
        (0, &[][..]),
        (511, &[]),
        (512, &[0]),
        (1023, &[0]),
        (1025, &[0, 512]),
        (2048, &[0, 512, 1024, 1536]),
    ] {
        assert_eq!(samples(&strip(&[0]), length, [5, 5]).0, expected);
    }
}

#[test]
fn at_exactly_two_spacings_the_second_sample_lies_behind() {
    assert_eq!(
        samples(&strip(&[0, 9]), 1024, [5, 5]),
        (vec![0, -512], false)
    );
}

#[test]
fn a_sample_hits_only_strictly_below_the_height() {
    assert_eq!(
        [9, 10].map(|z| samples(&strip(&[1]), 512, [z, z]).1),
        [true, false]
    );
}

#[test]
fn a_segment_wholly_above_the_last_height_or_below_zero_is_not_sampled() {
    let mut field = strip(&[1]);
    field.heights[1] = 9000;
    for (ends, hits) in [
        ([2550, 2550], false),
        ([2550, 2549], true),
        ([-1, -1], false),
        ([-1, 0], true),
    ] {
        assert_eq!(samples(&field, 600, ends).1, hits, "{ends:?}");
    }
}

#[test]
fn below_zero_is_a_hit_outside_the_grid_unless_the_field_has_no_columns() {
    let mut field = HeightField {
        origin: [20, 20],
        ..strip(&[0])
    };
    assert!(samples(&field, 600, [-1, 0]).1);
    field.columns = 0;
    assert!(!samples(&field, 600, [-1, 0]).1);
}

#[test]
fn a_spacing_that_is_not_positive_is_an_error() {
    let ends = [Vector::default(), Vector::forward(40_000)];
    let outcome = |radius| plateau().segment(ends, radius, drop);
    assert!(outcome(-511).is_ok() && outcome(32255).is_ok());
    assert_eq!(outcome(-512), Err(BadSpacing(0)));
    assert_eq!(outcome(32256), Err(BadSpacing(i16::MIN)));
}

/// The object and distance that a ray from the origin along +Y meets.
fn cast(objects: &[Object], reach: i64, radius: i32) -> Option<(usize, i64)> {
    let ray = Ray {
        position: Vector::default(),
        angles: Default::default(),
        reach,
        radius,
    };
    let hit = ray.cast(objects, |_, _| ()).unwrap();
    hit.map(|hit| (hit.object, hit.distance))
}

#[test]
fn a_ray_passes_over_an_object_outside_its_bounds() {
    // The ray starts inside the plateau, so only its bounds of 60 + 40 can make it miss.
    for (inside, outside) in [
        ([99, 0, 0], [100, 0, 0]),
        ([-99, 0, 0], [-100, 0, 0]),
        ([0, -99, 0], [0, -100, 0]),
        ([0, 1099, 0], [0, 1100, 0]),
        ([0, 0, -1100], [0, 0, -1101]),
    ] {
        let met = [inside, outside].map(|at| cast(&[object(plateau(), at, 60)], 1000, 40));
        assert_eq!(met, [Some((0, 0)), None], "{inside:?}");
    }
}

#[test]
fn each_hit_shortens_the_ray_for_the_objects_after_it() {
    let block = |y| object(strip(&[255]), [0, y, 0], 600);
    assert_eq!(cast(&[block(3000), block(1000)], 4096, 0), Some((1, 1024)));
    assert_eq!(cast(&[block(1000), block(3000)], 4096, 0), Some((0, 1024)));
    // The sample that hit is now the end, so a twin in the same place is not met.
    assert_eq!(cast(&[block(3000), block(3000)], 4096, 0), Some((0, 3072)));
}

#[test]
fn a_hit_nearer_than_500_ends_the_search() {
    let objects = [
        object(strip(&[255]), [0, 400, 0], 600),
        object(plateau(), [0; 3], 600),
    ];
    assert_eq!(cast(&objects, 4 * 499, 499 - 512), Some((0, 499)));
    assert_eq!(cast(&objects, 4 * 500, 500 - 512), Some((1, 0)));
}

#[test]
fn a_line_of_sight_gets_its_angles_and_reach_from_the_approximations() {
    let line = |to: [i32; 3]| {
        let ray = Ray::between(Vector::default(), to.into(), 0);
        (ray.angles.map(|angle| angle.0), ray.reach)
    };
    assert_eq!(
        line([-1000, 1000, 1500]),
        ([8192, 0, 8192], 1500 + 343 + 250)
    );
    assert_eq!(line([0, 0, 700]), ([16384, 0, 49152], 700));
}
