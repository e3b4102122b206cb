//! What is refused before anything of a scene is built.

use super::file::{SceneFile, WorldFile};
use crate::games::redguard::level::limits;

const MOST_WORLDS: usize = 256;
const MOST_FEATURES: usize = 4096;

pub fn check(file: &SceneFile) -> Result<(), String> {
    let total = |count: fn(&WorldFile) -> usize| file.worlds.iter().map(count).sum::<usize>();
    limits::ACTORS.check(total(|world| world.actors.len()) + file.definitions.len())?;
    limits::STATICS.check(total(|world| world.statics.len() + world.transients.len()))?;
    limits::MARKERS.check(total(|world| world.markers.len()))?;
    if file.worlds.len() > MOST_WORLDS {
        return Err(format!("a scene has at most {MOST_WORLDS} worlds"));
    }
    if total(|world| world.terrain.as_ref().map_or(0, |it| it.features.len())) > MOST_FEATURES {
        return Err(format!(
            "a scene has at most {MOST_FEATURES} features of terrain"
        ));
    }
    for (index, world) in file.worlds.iter().enumerate() {
        if file.worlds[..index]
            .iter()
            .any(|earlier| earlier.number == world.number)
        {
            return Err(format!("two worlds have the number {}", world.number));
        }
        if world.markers.is_empty() && world.meshes.is_empty() {
            return Err(format!(
                "world {} needs a marker for the player to enter at",
                world.number
            ));
        }
    }
    if file.worlds.is_empty() {
        Err("a scene needs at least one world".into())
    } else {
        Ok(())
    }
}
