//! How large a world can be. Each limit is far above the game's largest map.

use super::Placed;
pub(crate) use crate::engine::limit::{FACES, Limit};

pub(crate) const ACTORS: Limit = Limit("actors", 20_000);
pub(crate) const STATICS: Limit = Limit("statics", 100_000);
pub(crate) const MARKERS: Limit = Limit("markers", 1024);

pub fn check_statics(statics: &[Placed]) -> Result<(), String> {
    STATICS.check(statics.len())?;
    FACES.check(statics.iter().map(|placed| placed.model.faces.len()).sum())
}
