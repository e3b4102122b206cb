//! Our readers against those of redguard-preservation, which has read the real game.

#![allow(clippy::unwrap_used, reason = "helpers of tests may panic too")]

mod maps;
#[path = "../../../../../tests/headless/redguard/install/miniature/mod.rs"]
mod miniature;
mod models;
mod texts;

use super::ini::Ini;
use super::losses::Losses;
use crate::engine::SourceFile;

fn ini(text: &str) -> Ini {
    Ini::parse(&SourceFile::new("test", text))
}

/// The result of a reader that must find nothing wrong.
#[track_caller]
fn soundly<T>(read: impl FnOnce(&mut Losses) -> T) -> T {
    let mut losses = Losses::default();
    let result = read(&mut losses);
    assert_eq!(losses.into_warnings(), [""; 0]);
    result
}
