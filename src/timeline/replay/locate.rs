//! Finds fields that need not exist at every frame, such as those of a spawned actor.

use std::ops::{ControlFlow, RangeInclusive};

use super::Timeline;
use crate::engine::field::{FieldError, Path, Scalar};
use crate::engine::{ActorId, Detail, World};

/// A field or a group, as it first appears.
pub(in crate::timeline) struct Located {
    pub path: Path,
    /// Its type, or the complaint that it is a group.
    pub scalar: Result<Scalar, FieldError>,
}

impl Timeline {
    /// As [`Self::locate_all`], for one path.
    pub(in crate::timeline) fn locate(
        &mut self,
        text: &str,
        frames: &RangeInclusive<usize>,
    ) -> Result<Located, FieldError> {
        self.locate_all(&[text], frames).remove(0)
    }

    /// Finds each path at the first of these frames that has it, or else at any other.
    /// `player` is whoever is controlled as they begin.
    pub(in crate::timeline) fn locate_all(
        &mut self,
        texts: &[&str],
        frames: &RangeInclusive<usize>,
    ) -> Vec<Result<Located, FieldError>> {
        let find = |text: &str, world: &dyn World| {
            let path = Path::parse(text, world)?;
            let scalar = path.scalar(world);
            Ok(Located { path, scalar })
        };
        let start = self.state_at(*frames.start());
        let mut found: Vec<Result<_, FieldError>> = (texts.iter())
            .map(|text| find(text, start.as_ref()))
            .collect();
        let mut absent: Vec<_> = (0..texts.len())
            .filter(|&index| found[index].as_ref().is_err_and(FieldError::is_absence))
            .map(|index| (index, pinned(texts[index], start.player())))
            .collect();
        for frames in [*frames.start()..=usize::MAX, 0..=*frames.start()] {
            if absent.is_empty() {
                break;
            }
            self.scan(frames, Detail::Off, |_, world, _| {
                absent.retain(|(index, text)| match find(text, world) {
                    Err(error) if FieldError::is_absence(&error) => true,
                    outcome => {
                        found[*index] = outcome;
                        false
                    }
                });
                match absent.is_empty() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
        }
        found
    }
}

/// A path with the number of an actor in place of `player`.
pub(in crate::timeline) fn pinned(text: &str, player: Option<ActorId>) -> String {
    match text.split_once('.').zip(player) {
        Some(((root, rest), id)) if root.eq_ignore_ascii_case("player") => {
            format!("actors[{}].{rest}", id.0)
        }
        _ => text.to_owned(),
    }
}
