//! The words of a name.

/// In lower case, each word of a name, after itself joined with the next.
pub fn terms(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower_case = false;
    for letter in name.chars() {
        // What decoding replaced was most likely a small letter, and so parts no words.
        let is_lost = letter == char::REPLACEMENT_CHARACTER;
        let is_letter = letter.is_alphabetic() || is_lost;
        if !is_letter || (letter.is_uppercase() && after_lower_case) {
            words.push(String::new());
        }
        after_lower_case = letter.is_lowercase() || is_lost;
        if let Some(word) = words.last_mut().filter(|_| is_letter) {
            word.push(letter.to_ascii_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    let starting_at = |index: usize| {
        let pair = words.get(index..index + 2).map(<[String]>::concat);
        pair.into_iter().chain([words[index].clone()])
    };
    (0..words.len()).flat_map(starting_at).collect()
}
