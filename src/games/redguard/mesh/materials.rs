//! What a material is made of, going by its name.

use crate::games::redguard::actor::Surface;
use crate::mesh::terms;

/// The first word of the name that is a surface, or two words that spell one: `Lava.001`,
/// `deep_water` and `OldWood` all count, and `lavatory` does not.
pub fn surface_of(material: &str) -> Surface {
    let found = terms(material)
        .into_iter()
        .find_map(|it| Surface::of_word(&it));
    found.unwrap_or(Surface::UNKNOWN)
}
