//! Seeded damage, for every format that a level is read from.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use stridescope::engine::{Detail, Input, Keys, Observer};
use stridescope::timeline;

/// What opening a path complains of, as an error or in warnings. What opens is played a little.
pub fn complaints(path: &Path) -> Vec<String> {
    let mut scene = match timeline::open(path) {
        Ok(document) => document.scene,
        Err(error) => return vec![error.to_string()],
    };
    let input = Input {
        keys: Keys::single(0),
        ..Input::default()
    };
    (0..3).for_each(|_| scene.update(&input, &mut Observer::new(Detail::Probes)));
    scene
        .actor_ids()
        .into_iter()
        .for_each(|id| drop(scene.actor_view(id)));
    scene.contents().all_warnings().collect()
}

/// Opens `opened` with `file` cut short and with its bytes changed, `rounds` times each. Nothing may
/// panic. Returns the shares of the cuts and of the changes that were complained of.
pub fn batter(opened: &Path, file: &Path, rounds: usize) -> [f64; 2] {
    let (sound, usual) = (fs::read(file).unwrap(), complaints(opened));
    let mut random = fastrand::Rng::with_seed(sound.len() as u64);
    let mut below = |limit: usize| random.u32(..limit as u32) as usize;
    let mut noticed = [0.0; 2];
    for round in 0..2 * rounds {
        let mut bytes = sound.clone();
        if round % 2 == 0 {
            bytes.truncate(below(sound.len()));
        } else {
            for _ in 0..1 + below(8) {
                // Headers decide the most, so they get more than their share.
                let within = [sound.len(), sound.len().min(160)][usize::from(below(4) == 0)];
                bytes[below(within)] =
                    [0, 0x7f, 0x80, 0xff, b'9', b'-', below(256) as u8][below(7)];
            }
        }
        fs::write(file, bytes).unwrap();
        let found = catch_unwind(AssertUnwindSafe(|| complaints(opened)));
        let found = found.unwrap_or_else(|_| panic!("round {round} on {}", file.display()));
        noticed[round % 2] += f64::from(found != usual) / rounds as f64;
    }
    fs::write(file, sound).unwrap();
    noticed
}
