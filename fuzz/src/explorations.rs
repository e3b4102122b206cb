//! The file in which an exploration is kept.

use std::hint::black_box;

use stridescope::timeline::explore::{Budget, Exploration, Options};
use stridescope::timeline::{Progress, Session};

use crate::{Target, scratch};

pub const TARGET: Target = Target {
    name: "explorations",
    seeds: || vec![include_bytes!("../../tests/fixtures/v1/seed1.exploration.json").into()],
    vocabulary: &[],
    run,
};

fn run(input: &[u8]) {
    let mut session = Session::open("fairlight").expect("it is built in");
    let mut options = Options::new(Budget::Updates(1));
    options.threads = 1;
    let mut exploration = Exploration::new(session.timeline(), 0, options).expect("he is alive");
    match exploration.merge(scratch::put("exploration.json", input)) {
        Ok(()) => exploration.search(&Progress::default(), |_| {}),
        Err(error) => drop(black_box(error.to_string())),
    }
}
