//! Cuts a map into its sections.

use std::collections::BTreeMap;

use zerocopy::big_endian;

use super::bytes::{Bytes, records};
use super::losses::Losses;
use crate::engine::FileError;

#[rustfmt::skip]
const TAGS: [&str; 23] = [
    "RAHD", "RAFS", "RAST", "RASB", "RAVA", "RASC", "RAHK", "RALC", "RAEX", "RAVC", "RAAT", "RAAN",
    "RAGR", "RANM", "MPOB", "MPRP", "MPSO", "MPSL", "MPSF", "MPMK", "MPSZ", "WDNM", "FLAT",
];
const END: &[u8] = b"END ";

records! {
    Header (8) { tag: [u8; 4], length: big_endian::U32 }
}

impl Header {
    fn known_tag(&self) -> Option<&'static str> {
        match &self.tag {
            b"MPM " => Some("MPMK"),
            tag => TAGS.into_iter().find(|known| known.as_bytes() == tag),
        }
    }

    fn is_text(&self) -> bool {
        self.tag.iter().all(|byte| matches!(byte, b' '..=b'~'))
    }
}

/// The sections by their tags. Of two with one tag, the first counts.
pub struct Sections<'a> {
    file: &'a str,
    found: BTreeMap<&'static str, Bytes<'a>>,
}

impl<'a> Sections<'a> {
    /// Fails only for a file that has no section of a map.
    pub fn read(file: &'a str, data: &'a [u8], losses: &mut Losses) -> Result<Self, FileError> {
        let whole = Bytes::new(file, "section header", data);
        let (mut bytes, mut found) = (whole, BTreeMap::new());
        while !bytes.rest().starts_with(END) {
            let start = bytes;
            let Some(header) = losses.bear(bytes.read::<Header>(), "the map may be cut short")
            else {
                break;
            };
            let tag = header.tag.escape_ascii();
            if !header.is_text() {
                let fault = start.fault(format_args!("`{tag}` is no section's tag"));
                losses.note(fault, "that section is left out");
            }
            let mut length = header.length.get();
            let after = bytes.rest().get(length as usize..);
            if !after.is_some_and(can_follow_a_section) {
                let claimed = length;
                length = bytes.distance_to(is_landmark);
                let cause = format!("{tag} claims {claimed} bytes where it has room for {length}");
                losses.note(start.fault(cause), "those are read");
            }
            let section = bytes.part(length)?;
            if let Some(tag) = header.known_tag() {
                found.entry(tag).or_insert(section.called(tag));
            }
        }
        if found.is_empty() {
            return Err(whole.fault("this is not a map, as it has none of a map's sections"));
        }
        Ok(Self { file, found })
    }

    /// A section, which is empty if the file lacks it.
    pub fn get(&self, tag: &'a str) -> Bytes<'a> {
        let found = self.found.get(tag).copied();
        found.unwrap_or(Bytes::new(self.file, tag, &[]))
    }
}

/// The header that these bytes start with, and what follows its section if that fits.
fn split(rest: &[u8]) -> Option<(&Header, Option<&[u8]>)> {
    let (header, payload) = <Header as zerocopy::FromBytes>::ref_from_prefix(rest).ok()?;
    Some((header, payload.get(header.length.get() as usize..)))
}

/// Whether a length that leads here can be believed. The next header may itself be damaged.
fn can_follow_a_section(rest: &[u8]) -> bool {
    rest.starts_with(END)
        || split(rest).is_none_or(|(header, after)| {
            header.known_tag().is_some()
                || after.is_some_and(|after| header.is_text() || is_landmark(after))
        })
}

/// Whether reading can go on from here once it has lost its place.
fn is_landmark(rest: &[u8]) -> bool {
    let is_end = rest.starts_with(END) && rest.len() <= size_of::<Header>();
    is_end
        || split(rest)
            .is_some_and(|(header, after)| after.is_some() && header.known_tag().is_some())
}
