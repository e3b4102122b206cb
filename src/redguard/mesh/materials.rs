//! What a material is made of, going by its name.

use crate::redguard::actor::Surface;

/// The first word of the name that is a surface, or two words that spell one: `Lava.001`,
/// `deep_water` and `OldWood` all count, and `lavatory` does not.
pub fn surface_of(material: &str) -> Surface {
    let mut words = vec![String::new()];
    let mut after_lower_case = false;
    for letter in material.chars() {
        if !letter.is_alphabetic() || (letter.is_uppercase() && after_lower_case) {
            words.push(String::new());
        }
        after_lower_case = letter.is_lowercase();
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.push(letter);
        }
    }
    words.retain(|word| !word.is_empty());
    let starting_at = |index: usize| {
        let pair = words.get(index..index + 2).map(<[String]>::concat);
        pair.and_then(|pair| Surface::parse(&pair))
            .or_else(|| Surface::parse(&words[index]))
    };
    (0..words.len())
        .find_map(starting_at)
        .unwrap_or(Surface::UNKNOWN)
}
