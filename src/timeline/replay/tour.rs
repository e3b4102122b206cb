//! Tries the entrances of a scene.

use super::Playhead;
use crate::engine::{Entrance, Input, Observer, World};

/// Enough updates for any fall to end, one way or the other.
const PATIENCE: usize = 240;
/// He must stay on safe ground for this many, since a fall takes an update or two to begin.
const STEADY: usize = 4;

/// Enters a copy of the scene and waits with no key held. The error says why the player does not
/// come to stand on safe ground.
pub fn try_entrance(scene: &dyn World, entrance: &Entrance) -> Result<(), String> {
    let mut playhead = Playhead::new(0, scene.snapshot());
    entrance
        .edit
        .apply(playhead.state.as_mut())
        .map_err(|error| error.to_string())?;
    let mut steady = 0;
    for _ in 0..PATIENCE {
        playhead.update(&Input::default(), &mut Observer::off());
        let world = playhead.state.as_ref();
        if let Some(ending) = world.ending() {
            return Err(ending);
        }
        steady = if world.on_safe_ground() {
            steady + 1
        } else {
            0
        };
        if steady == STEADY {
            return Ok(());
        }
    }
    Err(format!(
        "the player is not on safe ground after {PATIENCE} updates"
    ))
}
