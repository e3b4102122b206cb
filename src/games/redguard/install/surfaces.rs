//! surface.ini: what each texture is made of.

use std::collections::BTreeMap;

use super::ini::{Ini, leading_integer};
use super::losses::Losses;
use crate::games::redguard::actor::Surface;

const SETS: u32 = 512;
const IMAGES: u32 = 128;

/// Surfaces by key, which is the texture set times 128 plus the image.
#[derive(Debug, Default)]
pub struct SurfaceTable(BTreeMap<u16, Surface>);

impl SurfaceTable {
    pub fn read(ini: &Ini, losses: &mut Losses) -> Self {
        let mut table = BTreeMap::new();
        let lines = losses.bear(ini.require("surfaces"), "every surface is unknown");
        for line in lines.unwrap_or_default() {
            match entry(&line.text) {
                Ok(Some((key, surface))) => _ = table.entry(key).or_insert(surface),
                Ok(None) => break,
                Err(cause) => losses.note(ini.fault(line, cause), "that line is left out"),
            }
        }
        Self(table)
    }

    pub fn of_image(&self, set: u32, image: u32) -> Surface {
        key(set, image).map_or(Surface::UNKNOWN, |key| self.of(key))
    }

    pub fn of(&self, key: u16) -> Surface {
        self.0.get(&key).copied().unwrap_or(Surface::UNKNOWN)
    }
}

/// A line's key and surface. The game's search takes a key of 0 for the end of the table.
fn entry(line: &str) -> Result<Option<(u16, Surface)>, String> {
    let fields: Vec<_> = line.split(',').map(str::trim).collect();
    let [set, image, class, ..] = fields[..] else {
        return Err("expected `set, image, class`".into());
    };
    // The shipped word `all` has no digits, so it names image 0 alone.
    let key = key(leading_integer(set) as u32, leading_integer(image) as u32);
    let key = key.ok_or("the set is 0 to 511 and the image 0 to 127")?;
    let surface = Surface::named(class)?;
    Ok((key != 0).then_some((key, surface)))
}

/// The key of a Glide face, whose texture word is a name such as D02005 in base 40. Solid
/// colours spell no such name, and have key 0.
pub fn texture_key(word: u32) -> u16 {
    let digits: [u32; 6] = std::array::from_fn(|place| word / 40u32.pow(5 - place as u32) % 40);
    let [letter, set_tens, set_ones, hundreds, tens, ones] = digits;
    let is_name =
        word < 40u32.pow(6) && letter >= 10 && digits[1..].iter().all(|&digit| digit < 10);
    let key = || {
        key(
            100 * (letter - 10) + 10 * set_tens + set_ones,
            100 * hundreds + 10 * tens + ones,
        )
    };
    is_name.then(key).flatten().unwrap_or(0)
}

fn key(set: u32, image: u32) -> Option<u16> {
    (set < SETS && image < IMAGES).then(|| (set * IMAGES + image) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_texture_word_spells_its_set_and_image() {
        for (word, set, image) in [
            (0x3d0a_f400, 2, 0),
            (0x434e_78f3, 114, 63),
            (0x4f5a_7405, 302, 5),
            (0x4f5a_7518, 302, 70),
            (0xfff0_2a00, 0, 0),
        ] {
            assert_eq!(texture_key(word), set * 128 + image, "{word:#x}");
        }
    }
}
