//! Counts how often `f64` in place of the x87's 80 bits changes a result of Redguard's.
//!
//! `cargo bench --manifest-path benches/speed/Cargo.toml --bench x87`

mod extended;
mod oracle;

use extended::Ext;
use fastrand::Rng;
use stridescope::unstable::redguard::isolated as engine;

const CASES: usize = 1_000_000;

fn main() {
    count("translation along a heading", |random| {
        let (place, heading, distance) = (
            words(random, 0..1 << 24),
            random.i32(0..2048),
            random.i32(0..1 << 14),
        );
        engine::translate(place, heading, distance) != oracle::translate(place, heading, distance)
    });
    count("offset turned by a heading", |random| {
        let ([x, _, z], heading) = (words(random, -65536..65536), random.i32(0..2048));
        engine::rotate_offset(x, z, heading) != oracle::rotate_offset(x, z, heading)
    });
    for (name, for_collision) in [("an actor's matrix", false), ("the collision matrix", true)] {
        count(&format!("vector through {name}"), |random| {
            let (vector, angles) = (words(random, -65536..65536), words(random, 0..2048));
            engine::transformed(vector, angles, for_collision)
                != oracle::transformed(vector, angles, for_collision)
        });
    }
    count("length", |random| {
        let limit = 1 << random.u32(4..30);
        let vector = words(random, -limit..limit);
        engine::length(vector) != oracle::length(vector)
    });
    for (name, is_on_grid) in [("at any angle", false), ("on whole coordinates", true)] {
        faces(name, is_on_grid);
    }
}

fn words(random: &mut Rng, range: std::ops::Range<i32>) -> [i32; 3] {
    [(); 3].map(|()| random.i32(range.clone()))
}

fn count(name: &str, mut differs: impl FnMut(&mut Rng) -> bool) {
    let mut random = Rng::with_seed(87);
    println!(
        "{name}: {} of {CASES} differ",
        (0..CASES).filter(|_| differs(&mut random)).count()
    );
}

/// Triangles and queries are packed close, and on a coarse grid they often tie exactly.
fn faces(name: &str, is_on_grid: bool) {
    let mut random = Rng::with_seed(87);
    let mut point = || {
        [(); 3].map(|()| {
            if is_on_grid {
                random.i32(-8..=8) as f32 * 8.0
            } else {
                random.f32() * 128.0 - 64.0
            }
        })
    };
    let mut tallies = [Tally::default(); 2];
    for _ in 0..CASES {
        let (corners, from, to) = ([point(), point(), point()], point(), point());
        let Some(face) = engine::Triangle::through(corners) else {
            continue;
        };
        let oracle = oracle::Face {
            corners: corners.iter().map(|corner| corner.map(Ext::of)).collect(),
            normal: face.normal().map(Ext::of),
        };
        tallies[0].add(
            face.sphere_contact(from, 24.0),
            oracle.sphere_contact(from.map(Ext::of), Ext::of(24)),
        );
        tallies[1].add(
            face.segment_contact(from, to),
            oracle.segment_contact(from.map(Ext::of), to.map(Ext::of)),
        );
    }
    for (
        query,
        Tally {
            contacts,
            verdicts,
            stored,
            rounded,
        },
    ) in ["sphere", "segment"].into_iter().zip(tallies)
    {
        println!(
            "{query} against a face {name}: {verdicts} verdicts of {CASES} differ; of {contacts} contacts, {stored} differ as singles and {rounded} as map units"
        );
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    contacts: usize,
    verdicts: usize,
    stored: usize,
    rounded: usize,
}

impl Tally {
    fn add(&mut self, ours: Option<[f32; 3]>, exact: Option<[f32; 3]>) {
        self.verdicts += usize::from(ours.is_some() != exact.is_some());
        if let Some((ours, exact)) = ours.zip(exact) {
            self.contacts += 1;
            self.stored += usize::from(ours != exact);
            self.rounded +=
                usize::from(ours.map(f32::round_ties_even) != exact.map(f32::round_ties_even));
        }
    }
}
