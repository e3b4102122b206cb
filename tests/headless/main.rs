//! Everything that can be tested through the library, with no window and no outside files.

#![allow(clippy::unwrap_used, reason = "helpers of tests may panic too")]

mod actions;
mod autosave;
mod background;
mod built_in;
mod clips;
mod compare;
mod compare_logs;
mod conditions;
mod digests;
mod earthsiege;
mod exploring;
mod expressions;
mod fairlight;
mod files;
mod formats;
mod imports;
mod limits;
mod lists;
mod past;
mod properties;
mod redguard;
mod reference;
mod reopening;
mod retakes;
mod rig;
mod rules;
mod search;
mod series;
mod session;
mod stretches;
mod sweeps;
