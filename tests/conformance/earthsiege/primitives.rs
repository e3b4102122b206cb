//! Arithmetic, the generator and the clock.

use stridescope::unstable::earthsiege::clock::{animation_time, ratio_of_counts};
use stridescope::unstable::earthsiege::math::{Angle, Matrix, q};
use stridescope::unstable::earthsiege::random::Random;

use super::{check_lines, check_table, fit, transform, vector};

fn entries(matrix: Matrix) -> Vec<i64> {
    matrix
        .0
        .as_flattened()
        .iter()
        .map(|&entry| entry.into())
        .collect()
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn arithmetic_matches() {
    check_table("q10.tsv", |[a, b]| vec![q::<10>(a, b)]);
    check_table::<3>("distance.tsv", |row| {
        vec![vector(&row).dist2(), vector(&row).dist3()]
    });
    check_table("cosine.tsv", |[angle]| {
        vec![
            Angle(fit(angle)).cos().into(),
            Angle(fit(angle)).sin().into(),
        ]
    });
    check_table("direction.tsv", |[x, y]| {
        vec![Angle::direction(x, y).0.into()]
    });
    check_table("ratio.tsv", |[counts]| {
        let ratio = ratio_of_counts(counts);
        vec![ratio.into(), animation_time(ratio)]
    });
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn transforms_match() {
    check_table::<9>("transform.tsv", |row| {
        let (placed, point) = (transform(&row), vector(&row[6..]));
        let points = [
            placed.apply(point),
            placed.matrix.unrotate(point),
            placed.inverse().apply(point),
        ];
        [
            entries(placed.matrix),
            points.map(|point| point.wide()).concat(),
        ]
        .concat()
    });
    check_table::<12>("compose.tsv", |row| {
        let both = transform(&row).then(&transform(&row[6..]));
        [entries(both.matrix), both.translation.wide().into()].concat()
    });
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn the_originals_draws_match() {
    check_lines("original_random.tsv", 1, |line| {
        let [seed, draws, checksum] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let mut random = Random::new(seed.parse().unwrap());
        let bytes = (0..draws.parse().unwrap()).flat_map(|_: u32| random.draw().to_le_bytes());
        (crc32(bytes), u32::from_str_radix(checksum, 16).unwrap())
    });
}

fn crc32(bytes: impl Iterator<Item = u8>) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.fold(!0, |crc, byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
