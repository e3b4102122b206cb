//! Many variations of the updates after one frame, each judged by a goal or given a score.
//!
//! A [`Plan`] says what to vary. A [`Sweep`] is a plan checked against a recording, and numbers
//! its runs with the first [`Dimension`] changing fastest. A run depends on its number alone, so
//! threads, shards and resumed sweeps all give the same [`Results`], and any run can be had again
//! as a branch.
//!
//! ```no_run
//! use stridescope::timeline::sweep::Sweep;
//!
//! let (sweep, _session) = Sweep::open("course/fall-back".as_ref())?;
//! let results = sweep.run(4);
//! println!("{}", results.summary());
//! results.save_map("fall-back.png".as_ref())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dimension;
mod outcome;
mod picture;
mod plan;
mod prepare;
mod results;
mod run;
mod table;
mod tiles;
mod workers;

pub use super::recording::condition::Condition as Goal;
pub use dimension::Dimension;
pub use outcome::{Flaw, Grade, Outcome};
pub use plan::{Area, Knob, Plan, Variable};
pub use prepare::{Sweep, SweepError};
pub use results::{Results, Window};
pub use tiles::{Tile, heat};
pub use workers::Row;

pub(crate) use super::query::ground::Floor;
pub(crate) use super::query::plane::Plane;
pub(crate) use table::{RowWriter, check_is_table};
pub(crate) use workers::Shard;
