//! Rounding, distances, angles, matrices, the generator and the clock.

use stridescope::unstable::earthsiege::clock::{animation_time, ratio_of_counts};
use stridescope::unstable::earthsiege::math::{Matrix, Transform, q};
use stridescope::unstable::earthsiege::random::Random;

use super::*;

#[test]
fn halves_round_upwards_on_both_sides_of_zero() {
    let products = [511, 512, -512, -513].map(|product| q::<10>(product, 1));
    assert_eq!(products, [0, 1, 0, -1]);
}

#[test]
fn the_two_distances_disagree_in_the_plane() {
    let diagonal = Vector::new(-1000, 1000, 0);
    assert_eq!((diagonal.dist2(), diagonal.dist3()), (1500, 1343));
}

#[test]
fn each_term_of_a_distance_is_shifted_by_itself() {
    assert_eq!(Vector::new(3, -100, 31).dist3(), 100 + 7 + 1);
    assert_eq!(Vector::new(4, -100, 32).dist3(), 100 + 8 + 2 + 1 + 1);
}

#[test]
fn four_cosines_are_one_too_high() {
    let cosines = [477, 656, 886, 906].map(|index| Angle(index * 16).cos());
    assert_eq!(cosines, [12191, 8766, 3443, 2950]);
}

#[test]
fn an_angle_halfway_between_entries_rounds_upwards() {
    // The entry next to a right angle is 16384 * sin(pi / 2048) = 25.
    let cosines = [16375, 16376, -16376, -16377].map(|angle: i16| Angle(angle as u16).cos());
    assert_eq!(cosines, [25, 0, 25, 0]);
}

#[test]
fn a_direction_is_folded_out_of_one_octant() {
    let around = [
        (0, 0),
        (5, 0),
        (5, 5),
        (0, 5),
        (-5, 5),
        (-5, 0),
        (0, -5),
        (5, -5),
    ];
    let eighths = around.map(|(x, y)| Angle::direction(x, y).0);
    assert_eq!(eighths, [0, 0, 1, 2, 3, 4, 6, 7].map(|count| count * 8192));
    assert_eq!([1024, 1025].map(|x| Angle::direction(x, 1).0), [20, 0]);
}

#[test]
fn a_directions_rounding_loses_its_carry() {
    // atan(1 / 2) is 1209 in the table.
    let angles = [1 << 23, (1 << 23) - 1].map(|y| Angle::direction(1 << 24, y).0);
    assert_eq!(angles, [4 * 1209, 0]);
}

#[test]
fn yaw_turns_anticlockwise_and_pitch_upwards() {
    let turned = |angles| Transform::new(Vector::default(), angles).apply(Vector::forward(100));
    let (none, quarter) = (Angle(0), Angle::QUARTER);
    assert_eq!(turned([none, none, quarter]), Vector::new(-100, 0, 0));
    assert_eq!(turned([quarter, none, none]), Vector::new(0, 0, 100));
}

#[test]
fn one_entry_is_halved_before_it_is_negated_and_another_after() {
    // Both are made of sin(-8) + sin(8) = 0 + 25.
    let Matrix(rows) = Matrix::from_angles(Angle(8), Angle(0), Angle(0));
    assert_eq!((rows[0][1], rows[2][0]), (-12, -13));
}

#[test]
fn a_dot_product_is_rounded_once() {
    let turned = Matrix::from_yaw(Angle(8192)).rotate(Vector::new(1, 1, 0));
    assert_eq!(turned, Vector::new(0, 1, 0));
}

#[test]
fn the_two_orders_of_inverting_round_differently() {
    let (origin, point) = (Vector::new(1, 0, 0), Vector::new(2, 0, 0));
    let placed = Transform::new(origin, [Angle(0), Angle(0), Angle(8192)]);
    assert_eq!(
        placed.matrix.unrotate(point - origin),
        Vector::new(1, -1, 0)
    );
    assert_eq!(placed.inverse().apply(point), Vector::new(0, 0, 0));
}

#[test]
fn a_seed_counts_the_draws_thrown_away() {
    let first = |seed| Random::new(seed).draw();
    assert_eq!([0, 1, 2, 3].map(first), [59915, 10929, 37296, 33029]);
    assert_eq!([-1, -32767].map(first), [59915; 2]);

    let mut longest = Random::new(i16::MAX);
    longest.draw();
    assert_eq!(Random::new(i16::MIN), longest);
}

#[test]
fn the_ratio_is_kept_between_64_and_450() {
    let ratios = [2, 3, 4, 12, 21, 22].map(ratio_of_counts);
    assert_eq!(ratios, [64, 64, 85, 256, 448, 450]);
    assert_eq!([64, 256, 450].map(animation_time), [25, 100, 176]);
}

#[test]
fn the_clock_carries_over_what_is_left_of_a_count() {
    // At 16 frames a second a frame is 7.5 counts.
    let ratios = scene("").run("timing fps 16").follow("clock.ratio", 4);
    assert_eq!(ratios, [149, 170, 149, 170]);
}
