//! A PNG whose brightness is height.

use std::io::Cursor;
use std::path::Path;

use png::{BitDepth, Decoder, Transformations};

use crate::engine::{FileError, read_bytes};

/// The terrain has no more grid lines than this.
const MOST_PIXELS: u32 = 255;
const MOST_BYTES: u64 = 16 << 20;

/// From 0 for black to 1 for white, in rows from the top.
pub struct Heightmap(pub Vec<Vec<f32>>);

impl Heightmap {
    /// Of a colour image, the red channel is read.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let fault = |cause: String| FileError::new(path.display().to_string(), cause);
        let damaged =
            |error: png::DecodingError| fault(format!("this is no sound PNG image: {error}"));
        let mut decoder = Decoder::new(Cursor::new(read_bytes(path, MOST_BYTES)?));
        decoder.set_transformations(Transformations::EXPAND);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        if width.max(height) > MOST_PIXELS {
            return Err(fault(format!(
                "it has {width} by {height} pixels; a heightmap has one for each vertex, and at most {MOST_PIXELS} each way"
            )));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        let is_deep = frame.bit_depth == BitDepth::Sixteen;
        let brightness = |pixel: &[u8]| match is_deep {
            true => f32::from(u16::from_be_bytes([pixel[0], pixel[1]])) / 65535.0,
            false => f32::from(pixel[0]) / 255.0,
        };
        let pixel_size = frame.color_type.samples() << usize::from(is_deep);
        let rows = bytes[..frame.buffer_size()].chunks_exact(frame.line_size);
        Ok(Self(
            rows.map(|row| row.chunks_exact(pixel_size).map(brightness).collect())
                .collect(),
        ))
    }
}
