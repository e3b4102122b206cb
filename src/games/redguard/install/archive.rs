//! ROB files: the models of one map.

use zerocopy::{FromBytes, big_endian};

use super::bytes::{Bytes, U32, name, records};
use super::losses::Losses;
use super::map::BoundsRecord;
use crate::engine::FileError;
use crate::games::redguard::actor::ModelFlags;

const END: &[u8; 4] = b"END ";
/// The kind of a segment that stands for a loose file.
const EXTERNAL: u8 = 2;

records! {
    Header (20) { _tag: [u8; 4], _four: U32, count: U32, _body_tag: [u8; 4], body_size: big_endian::U32 }

    SegmentHeader (80) {
        /// With this header.
        size: U32,
        name: [u8; 8],
        _zero: u8,
        kind: u8,
        _rendering: [u8; 3],
        pub collision: u8,
        _counts: [u8; 9],
        /// The engine takes bounds from the map instead.
        pub _bounds: BoundsRecord,
        payload_size: U32,
    }
}

impl SegmentHeader {
    /// The payload's length by each of the two fields that give it.
    fn lengths(&self) -> [u32; 2] {
        let by_size = self.size.get().wrapping_sub(size_of::<Self>() as u32);
        [self.payload_size.get(), by_size]
    }
}

/// One entry of an archive.
pub struct Segment<'a> {
    pub name: String,
    pub header: &'a SegmentHeader,
    /// A whole model file; none if it stands for the loose file of its name.
    pub payload: Option<Bytes<'a>>,
}

impl Segment<'_> {
    pub fn flags(&self) -> ModelFlags {
        ModelFlags::from_bits_retain(self.header.collision)
    }
}

/// Lists the segments without reading their models.
pub fn read<'a>(file: &'a str, data: &'a [u8], losses: &mut Losses) -> Vec<Segment<'a>> {
    let start = Bytes::new(file, "header", data);
    let (mut bytes, mut segments) = (start.called("OARD"), Vec::new());
    let Some(header) = losses.bear(bytes.read::<Header>(), "its models are left out") else {
        return segments;
    };
    let room = bytes.rest().len().saturating_sub(END.len());
    while segments.len() < header.count.get() as usize || starts_segment(bytes.rest()) {
        if bytes.rest().starts_with(END) {
            break;
        }
        let segment = segment(&mut bytes, losses);
        let Some(segment) = losses.bear(segment, "any later models are left out") else {
            break;
        };
        segments.push(segment);
    }
    let agrees = |place: Bytes, what: &str, claimed: u32, found: usize| {
        if claimed as usize == found {
            return Ok(());
        }
        Err(place.fault(format_args!("it claims {claimed} {what} and has {found}")))
    };
    for check in [
        { start }.expect(b"OARC"),
        start.at(12u32).expect(b"OARD"),
        agrees(
            start.at(8u32),
            "segments",
            header.count.get(),
            segments.len(),
        ),
        agrees(start.at(16u32), "bytes", header.body_size.get(), room),
        bytes.called("end").expect(END),
    ] {
        losses.bear(check, "the archive is read as far as it goes");
    }
    segments
}

fn segment<'a>(bytes: &mut Bytes<'a>, losses: &mut Losses) -> Result<Segment<'a>, FileError> {
    let start = *bytes;
    let header: &SegmentHeader = bytes.read()?;
    let (name, rest) = (name(&header.name), bytes.rest());
    let [mut length, other] = header.lengths();
    if length != other || length as usize > rest.len() {
        let leads_on = |&length: &u32| {
            let after = rest.get(length as usize..);
            after.is_some_and(|after| after.starts_with(END) || starts_segment(after))
        };
        let believed = [length, other].into_iter().find(leads_on);
        let found = believed.unwrap_or_else(|| bytes.distance_to(is_landmark));
        let fault = start.fault(format_args!(
            "segment {name} claims {} bytes for a header and a model of {length}, and has room \
             for a model of {found}",
            header.size
        ));
        losses.note(fault, "those bytes are read");
        length = found;
    }
    let payload = Some(bytes.part(length)?).filter(|_| length != 0 && header.kind != EXTERNAL);
    Ok(Segment {
        name,
        header,
        payload,
    })
}

/// Whether a length that leads here can be believed.
fn starts_segment(rest: &[u8]) -> bool {
    SegmentHeader::ref_from_prefix(rest).is_ok_and(|(header, payload)| {
        let [length, other] = header.lengths();
        header.name[0].is_ascii_graphic()
            && (length == other || header.kind == EXTERNAL || starts_model(payload))
    })
}

/// Whether reading can go on from here once it has lost its place. A model's bytes must not pass.
fn is_landmark(rest: &[u8]) -> bool {
    rest == END
        || SegmentHeader::ref_from_prefix(rest).is_ok_and(|(header, payload)| {
            starts_model(payload) || (header.kind == EXTERNAL && header.lengths() == [0, 0])
        })
}

fn starts_model(bytes: &[u8]) -> bool {
    matches!(bytes, [b'v', b'0'..=b'9', b'.', b'0'..=b'9', ..])
}
