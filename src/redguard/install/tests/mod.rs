//! Our readers against those of redguard-preservation, which has read the real game.

#![allow(clippy::unwrap_used, reason = "helpers of tests may panic too")]

mod maps;
#[path = "../../../../tests/headless/redguard/install/miniature/mod.rs"]
mod miniature;
mod models;
mod texts;

use super::ini::Ini;
use crate::engine::SourceFile;

fn ini(text: &str) -> Ini {
    Ini::parse(&SourceFile::new("test", text))
}
