//! How large a world can be. Each limit is far above the game's largest map.

use super::Placed;

/// The most that a world has of something.
#[derive(Clone, Copy)]
pub struct Limit(pub &'static str, pub usize);

pub const ACTORS: Limit = Limit("actors", 20_000);
pub const STATICS: Limit = Limit("statics", 100_000);
pub const FACES: Limit = Limit("faces", 2_000_000);
pub const MARKERS: Limit = Limit("markers", 1024);

impl Limit {
    pub fn check(self, count: usize) -> Result<(), String> {
        match self {
            Self(what, most) if count > most => Err(format!(
                "a level has at most {most} {what}, and this one has more"
            )),
            _ => Ok(()),
        }
    }
}

pub fn check_statics(statics: &[Placed]) -> Result<(), String> {
    STATICS.check(statics.len())?;
    FACES.check(statics.iter().map(|placed| placed.model.faces.len()).sum())
}
