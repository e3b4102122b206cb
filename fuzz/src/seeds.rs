//! Seeds and words, taken from the manual and the built-in files.

use std::collections::BTreeSet;

/// The longest entry that libFuzzer's dictionary takes.
const LONGEST_WORD: usize = 64;

/// Numbers at which integer types and limits end.
const EDGES: &str = "-1 127 255 256 32767 -32768 65535 65536 2147483647 -2147483648 4294967295 \
    9223372036854775807 -9223372036854775808 18446744073709551615 0x7fffffff 1e38 1e308 1e-300 NaN inf";

pub const FIELDS: [&str; 3] = [
    include_str!("../../docs/reference/redguard-fields.md"),
    include_str!("../../docs/reference/earthsiege-fields.md"),
    include_str!("../../docs/reference/fairlight-fields.md"),
];

/// The built-in scene of each engine, in the order of [`FIELDS`].
pub const SCENES: [&str; 4] = ["course", "earthsiege", "fairlight", "fairlight-keep"];

/// Every second piece between marks: with "`" a page's code spans, and with "```" its blocks.
pub fn between<'t>(text: &'t str, mark: &'t str) -> impl Iterator<Item = &'t str> {
    text.split(mark).skip(1).step_by(2)
}

/// A page's code blocks in one language.
pub fn blocks<'t>(page: &'t str, language: &'t str) -> impl Iterator<Item = &'t str> {
    between(page, "```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// An input whose first byte makes a choice.
pub fn choosing(choice: usize, rest: impl AsRef<[u8]>) -> Vec<u8> {
    [&[choice as u8][..], rest.as_ref()].concat()
}

/// The words of the seeds and of the vocabulary, in libFuzzer's dictionary format.
pub fn dictionary(seeds: &[Vec<u8>], vocabulary: &[&str]) -> String {
    let texts = seeds.iter().map(|seed| String::from_utf8_lossy(seed));
    let all = texts.collect::<Vec<_>>().join(" ") + &vocabulary.join(" ");
    let is_outside = |letter: char| !letter.is_ascii_alphanumeric() && !"_.-".contains(letter);
    let is_word = |word: &&str| {
        (2..=LONGEST_WORD).contains(&word.len()) && word.contains(char::is_alphabetic)
    };
    let words = all.split(is_outside).filter(is_word);
    let words: BTreeSet<_> = words.chain(EDGES.split_whitespace()).collect();
    words.iter().map(|word| format!("\"{word}\"\n")).collect()
}
