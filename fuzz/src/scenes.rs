//! Scenes, recordings and sweep plans, of every engine.

use std::hint::black_box;

use stridescope::engine::SourceFile;
use stridescope::registry;
use stridescope::timeline::{self, Timeline};

use crate::{Target, play, scratch, seeds};

pub const TARGET: Target = Target {
    name: "scenes",
    seeds,
    vocabulary: &PAGES,
    run,
};

const PAGES: [&str; 5] = [
    include_str!("../../docs/formats.md"),
    include_str!("../../docs/redguard-scenes.md"),
    include_str!("../../docs/redguard-scripts.md"),
    include_str!("../../docs/earthsiege-scenes.md"),
    include_str!("../../docs/sweeps.md"),
];

const MOST_UPDATES: usize = 12;

fn seeds() -> Vec<Vec<u8>> {
    let built_in = registry::BUILT_IN.iter().chain(registry::SWEEPS);
    let examples = PAGES.iter().flat_map(|page| seeds::blocks(page, "ron"));
    let texts = built_in.map(|file| file.text).chain(examples);
    texts.map(Vec::from).collect()
}

fn run(input: &[u8]) {
    if scratch::could_lead_out(input) {
        return;
    }
    let source = SourceFile::from_reader("file", input);
    match source.and_then(|source| timeline::open_source(&source)) {
        Ok(document) => {
            let frame = document.recording.current.last_frame().min(MOST_UPDATES);
            let mut timeline = Timeline::new(document.scene, document.recording);
            play::scene(timeline.state_at(frame), 4);
        }
        Err(error) => drop(black_box(error.to_string())),
    }
}
