//! Wavefront OBJ. Only the names of materials matter, so their file is never opened.
//!
//! `tobj` 4.0 does not serve: its errors name no line, it forgets the name of a material that no
//! MTL file defines, and it starts a new object at every group.

use glam::DVec3;

use super::soup::{Soup, VERTICES};
use crate::engine::{FileError, SourceFile};

/// In Windows-1252, where decoding replaces it.
const NO_BREAK_SPACE: u8 = 0xa0;

/// Faces before any name belong to the object `unnamed`.
pub fn read(source: &SourceFile, unnamed: &str) -> Result<Soup, FileError> {
    let mut reader = Reader::default();
    reader.object = reader.soup.objects.number(unnamed);
    reader.material = reader.soup.materials.number("");
    let (mut joined, mut lost) = (String::new(), source.lost());
    // The empty line ends a statement that the last one would continue.
    for (number, line) in (1..).zip(source.text.lines().chain([""])) {
        let replaced = line.matches(char::REPLACEMENT_CHARACTER).count();
        reader.lost = lost.by_ref().take(replaced).flatten().copied().collect();
        let is_padded =
            !reader.lost.is_empty() && reader.lost.iter().all(|&byte| byte == NO_BREAK_SPACE);
        let spaced = is_padded.then(|| line.replace(char::REPLACEMENT_CHARACTER, "\u{a0}"));
        let line = spaced.as_deref().unwrap_or(line);
        if let Some(start) = line
            .trim_end()
            .strip_suffix('\\')
            .filter(|_| is_geometry(&joined, line))
        {
            joined.extend([start, " "]);
            continue;
        }
        joined.push_str(line);
        reader.statement(&joined, number).map_err(|(word, cause)| {
            let line_start = joined.len() - line.len();
            let word_start = word.as_ptr().addr() - joined.as_ptr().addr();
            let column = line[..word_start.saturating_sub(line_start)]
                .chars()
                .count();
            source.error(cause).at(number, column + 1)
        })?;
        joined.clear();
    }
    let (count, (highest, line)) = (reader.soup.vertices.len(), reader.highest_reference);
    if highest > count {
        return Err(source
            .error(format!(
                "there is no vertex {highest}; the file has {count}"
            ))
            .at(line, 1));
    }
    Ok(reader.soup)
}

/// A comment or a Windows path can end in a backslash too, and does not go on in the next line.
fn is_geometry(before: &str, line: &str) -> bool {
    !before.is_empty() || matches!(line.split_whitespace().next(), Some("v" | "V" | "f" | "F"))
}

/// The word at fault, as a slice of its statement, and why.
type Fault<'a> = (&'a str, String);

#[derive(Default)]
struct Reader {
    soup: Soup,
    object: usize,
    material: usize,
    /// Groups name the objects only of a file that has no `o`.
    has_objects: bool,
    /// A face may name a vertex that comes later. This is the highest, with its line.
    highest_reference: (usize, usize),
    corners: Vec<u32>,
    /// The bytes that decoding replaced in the present line.
    lost: Vec<u8>,
}

impl Reader {
    fn statement<'a>(&mut self, text: &'a str, line: usize) -> Result<(), Fault<'a>> {
        let text = text.trim();
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let mut words = rest
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'));
        let name = rest.trim();
        match keyword {
            "v" | "V" => {
                let mut next = || {
                    coordinate(
                        words
                            .next()
                            .ok_or((keyword, "a vertex needs three coordinates".into()))?,
                    )
                };
                self.soup
                    .vertices
                    .push(DVec3::new(next()?, next()?, next()?));
                VERTICES
                    .check(self.soup.vertices.len())
                    .map_err(|cause| (keyword, cause))?;
            }
            "f" | "F" => {
                self.corners.clear();
                for word in words {
                    let index = self.index(word, line)?;
                    self.corners.push(index);
                }
                self.soup
                    .add_face(&self.corners, self.object, self.material)
                    .map_err(|cause| (keyword, cause))?;
            }
            "o" | "O" if !name.is_empty() => {
                self.object = self.soup.objects.number_spelt(name, &self.lost);
                self.has_objects = true;
            }
            "g" | "G" if !name.is_empty() && !self.has_objects => {
                self.object = self.soup.objects.number_spelt(name, &self.lost)
            }
            _ if keyword.eq_ignore_ascii_case("usemtl") => {
                self.material = self.soup.materials.number_spelt(name, &self.lost)
            }
            _ => {}
        }
        Ok(())
    }

    /// Vertices count from 1, or backward from the last one so far.
    fn index<'a>(&mut self, word: &'a str, line: usize) -> Result<u32, Fault<'a>> {
        let count = self.soup.vertices.len();
        let number = word.split('/').next().unwrap_or_default().parse::<i32>();
        let number =
            number.map_err(|_| (word, format!("`{word}` is not the number of a vertex")))?;
        let index = match number.unsigned_abs() as usize {
            0 => None,
            back if number < 0 => count.checked_sub(back),
            forward => Some(forward - 1),
        };
        let index = index.ok_or_else(|| {
            (
                word,
                format!("there is no vertex {number}; so far the file has {count}"),
            )
        })?;
        if index >= self.highest_reference.0 {
            self.highest_reference = (index + 1, line);
        }
        Ok(index as u32)
    }
}

fn coordinate(word: &str) -> Result<f64, Fault<'_>> {
    // Some exporters follow the locale, and write a decimal comma.
    let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse());
    number
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| (word, format!("`{word}` is not a number")))
}
