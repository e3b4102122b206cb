//! Many variations of the updates after one frame, each judged by a goal or given a score.
//!
//! A [`Plan`] says what to vary. A [`Sweep`] is a plan checked against a recording, and numbers
//! its runs with the first [`Dimension`] changing fastest. A run depends on its number alone, so
//! threads, shards and resumed sweeps all give the same [`Results`], and any run can be had again
//! as a branch.

mod dimension;
mod ground;
mod judge;
mod picture;
mod plan;
mod prepare;
mod results;
mod run;
mod table;
mod tiles;
mod workers;

pub use dimension::Dimension;
pub use ground::{Floor, Plane};
pub(super) use plan::VERSION;
pub use plan::{Area, Goal, Knob, Plan, Variable};
pub use prepare::{MAX_RUNS, Sweep, SweepError};
pub use results::{Results, Window};
pub use run::{Grade, Outcome};
pub use table::RowWriter;
pub use tiles::{Tile, heat};
pub use workers::{Row, Shard};

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    groups.join(",")
}
