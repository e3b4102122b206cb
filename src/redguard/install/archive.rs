//! ROB files: the models of one map.

use zerocopy::big_endian;

use super::bytes::{Bytes, U32, name, records};
use super::map::BoundsRecord;
use crate::engine::FileError;
use crate::redguard::actor::ModelFlags;

records! {
    SegmentHeader (80) {
        /// With this header.
        size: U32,
        name: [u8; 8],
        _kind: [u8; 5],
        pub collision: u8,
        _counts: [u8; 9],
        /// The engine takes bounds from the map instead.
        pub _bounds: BoundsRecord,
        payload_size: U32,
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
pub fn read<'a>(file: &'a str, data: &'a [u8]) -> Result<Vec<Segment<'a>>, FileError> {
    let mut bytes = Bytes::new(file, "header", data);
    bytes.expect(b"OARC")?;
    bytes.expect(&4u32.to_be_bytes())?;
    let count = bytes.read::<U32>()?.get();
    bytes.expect(b"OARD")?;
    let size = bytes.read::<big_endian::U32>()?.get();
    bytes = bytes.called("OARD");
    let mut body = bytes.part(size)?;
    bytes.called("end").expect(b"END ")?;

    let mut segments = Vec::new();
    for _ in 0..count {
        let start = body;
        let header: &SegmentHeader = body.read()?;
        let (name, payload_size) = (name(&header.name), header.payload_size.get());
        if u64::from(header.size.get())
            != size_of::<SegmentHeader>() as u64 + u64::from(payload_size)
        {
            return Err(start.fault(format_args!(
                "segment {name} claims {} bytes for a header and a model of {payload_size}",
                header.size
            )));
        }
        let payload = Some(body.part(payload_size)?).filter(|_| payload_size != 0);
        segments.push(Segment {
            name,
            header,
            payload,
        });
    }
    body.end().map(|()| segments)
}
