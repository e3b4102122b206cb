//! The binary data of a glTF file: in its own container, in its text, or in files beside it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use base64::Engine;
use glam::{DVec3, Vec3};
use percent_encoding::percent_decode_str;

use super::schema::{Document, entry};
use crate::engine::{SourceFile, read_bytes};

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// The JSON of a file, and the binary chunk if it is a GLB that has one.
pub fn unpack(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    if !file.starts_with(b"glTF") {
        return Ok((file, None));
    }
    let cut_short = |at: usize| format!("offset {at:#x}: the file is cut short");
    let word = |at: usize| {
        let bytes = file
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .ok_or_else(|| cut_short(at))?;
        Ok::<_, String>(u32::from_le_bytes(*bytes) as usize)
    };
    let chunk = |at: usize| {
        let (length, start) = (word(at)?, at + 8);
        let data = file.get(start..).and_then(|rest| rest.get(..length));
        Ok::<_, String>((data.ok_or_else(|| cut_short(at))?, start + length))
    };
    if word(4)? != 2 {
        return Err(format!(
            "this is GLB version {}, and only 2 is read",
            word(4)?
        ));
    }
    let (json, end) = chunk(12)?;
    let binary = (end < word(8)?).then(|| chunk(end)).transpose()?;
    Ok((json, binary.map(|(data, _)| data)))
}

pub struct Buffers<'a> {
    document: &'a Document,
    data: Vec<Cow<'a, [u8]>>,
    pub files: Vec<PathBuf>,
}

impl<'a> Buffers<'a> {
    pub fn read(
        document: &'a Document,
        own: Option<&'a [u8]>,
        folder: &Path,
    ) -> Result<Self, String> {
        let (mut data, mut files, mut allowance) = (Vec::new(), Vec::new(), SourceFile::MAX_BYTES);
        for (index, buffer) in document.buffers.iter().enumerate() {
            let bytes = match buffer.uri.as_deref() {
                None => own.map(Cow::from).ok_or("it has no `uri`".to_owned()),
                Some(uri) if uri.starts_with("data:") => embedded(uri).map(Cow::from),
                Some(uri) if uri.contains("://") => {
                    Err("only files beside it are read, not addresses".into())
                }
                Some(uri) => {
                    let path = folder.join(&*percent_decode_str(uri).decode_utf8_lossy());
                    let bytes = read_bytes(&path, allowance).map_err(|error| error.to_string());
                    allowance -= bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
                    files.push(path);
                    bytes.map(Cow::from)
                }
            };
            data.push(bytes.map_err(|cause| format!("buffer {index}: {cause}"))?);
        }
        Ok(Self {
            document,
            data,
            files,
        })
    }

    pub fn positions(&self, accessor: usize) -> Result<Vec<DVec3>, String> {
        let position = |bytes: &[u8]| {
            let parts = bytes.as_chunks().0;
            Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(parts[axis]))).as_dvec3()
        };
        Ok(self
            .elements(accessor, "VEC3", &[(FLOAT, 12)])?
            .map(position)
            .collect())
    }

    pub fn indices(&self, accessor: usize) -> Result<Vec<u32>, String> {
        let widths = [(UNSIGNED_BYTE, 1), (UNSIGNED_SHORT, 2), (UNSIGNED_INT, 4)];
        let index = |bytes: &[u8]| {
            bytes
                .iter()
                .rfold(0, |value, &byte| value << 8 | u32::from(byte))
        };
        Ok(self
            .elements(accessor, "SCALAR", &widths)?
            .map(index)
            .collect())
    }

    /// The bytes of each element. `widths` has an element's size for each type that will do.
    fn elements(
        &self,
        index: usize,
        shape: &str,
        widths: &[(u32, usize)],
    ) -> Result<impl Iterator<Item = &[u8]>, String> {
        let accessor = entry(&self.document.accessors, index, "accessor")?;
        let fault = |cause: &str| format!("accessor {index} {cause}");
        let width = widths
            .iter()
            .find(|(code, _)| *code == accessor.component_type && accessor.shape == shape);
        let &(_, width) = width.ok_or_else(|| fault("has the wrong type for its use"))?;
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = view.ok_or_else(|| fault("is sparse or has no data; export plain geometry"))?;
        let view = entry(&self.document.buffer_views, view, "buffer view")?;
        let stride = view.byte_stride.map_or(width, usize::from).max(width);
        let count = accessor.count as usize;
        let length = count
            .checked_sub(1)
            .map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(width));
        let within =
            |bytes, start: u32, length: usize| <[u8]>::get(bytes, start as usize..)?.get(..length);
        let bytes = within(
            entry(&self.data, view.buffer, "buffer")?,
            view.byte_offset,
            view.byte_length as usize,
        );
        let bytes = bytes.and_then(|bytes| within(bytes, accessor.byte_offset, length));
        let bytes = bytes.ok_or_else(|| fault("reaches past the end of its data"))?;
        Ok(bytes.chunks(stride).map(move |element| &element[..width]))
    }
}

fn embedded(uri: &str) -> Result<Vec<u8>, String> {
    let (_, text) = uri
        .split_once(";base64,")
        .ok_or("its data is not in base 64")?;
    let decoded = base64::engine::general_purpose::STANDARD.decode(text);
    decoded.map_err(|error| format!("its data is damaged: {error}"))
}
