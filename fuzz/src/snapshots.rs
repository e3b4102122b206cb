//! Snapshots of a Spectrum. The first byte chooses a container, or pokes into a sound game's memory.

use std::sync::LazyLock;

use stridescope::timeline;

use crate::spectrum::{self, Spectrum};
use crate::{Target, play, scratch, seeds};

pub const TARGET: Target = Target {
    name: "snapshots",
    seeds,
    vocabulary: &[],
    run,
};

static GAMES: LazyLock<[Spectrum; 2]> = LazyLock::new(|| [Spectrum::loaded(), Spectrum::playing()]);

fn seeds() -> Vec<Vec<u8>> {
    let files = GAMES.iter().flat_map(|it| {
        [
            it.z80_of_version_1(),
            it.z80(0, 0, [8, 4, 5]),
            it.z80(4, 3, [8, 5, 6]),
        ]
    });
    let addresses = [
        spectrum::ROOM_29,
        spectrum::RECORDS,
        spectrum::COUNT,
        spectrum::ROOM,
        0x758C,
        0xA924,
        0xB734,
    ];
    let pokes = addresses.map(|it| seeds::choosing(2, [it as u8, (it >> 8) as u8, 30]));
    files
        .map(|it| seeds::choosing(0, it))
        .chain(pokes)
        .collect()
}

fn run(input: &[u8]) {
    let (name, file) = match input.split_first() {
        None => return,
        Some((0, file)) => ("game.z80", file.to_vec()),
        Some((choice, pokes)) => {
            let mut game = GAMES[usize::from(choice % 2 == 0)].clone();
            for [low, high, byte] in pokes.as_chunks().0 {
                game.put(u16::from_le_bytes([*low, *high]).into(), &[*byte]);
            }
            ("game.sna", game.sna())
        }
    };
    scratch::put(name, file);
    play::outcome(timeline::open(name.as_ref()), 12);
}
