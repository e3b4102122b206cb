//! The binary data of a glTF file: in its own container, in its text, or in files beside it.
//! Only what geometry asks for is read or decompressed.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};
use percent_encoding::percent_decode_str;

use super::MESHOPT;
use super::schema::{Document, Meshopt, part};
use crate::engine::limit::Limit;
use crate::engine::{SourceFile, read_bytes};

const DECOMPRESSED: Limit = Limit("bytes of decompressed geometry", 512 << 20);
/// At its densest, one byte of meshopt stands for 4 bytes of each of 256 vertices.
const MOST_MESHOPT_RATIO: u64 = 1024;

type Lazy<T> = OnceCell<Result<T, String>>;

pub struct Buffers<'a> {
    pub document: &'a Document,
    own: Option<&'a [u8]>,
    folder: &'a Path,
    requires_meshopt: bool,
    buffers: Vec<Lazy<Cow<'a, [u8]>>>,
    decompressed_views: Vec<Lazy<Vec<u8>>>,
    bytes_read: Cell<u64>,
    bytes_decompressed: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, own: Option<&'a [u8]>, folder: &'a Path) -> Self {
        Self {
            document,
            own,
            folder,
            requires_meshopt: MESHOPT.iter().any(|name| document.requires(name)),
            buffers: vec![OnceCell::new(); document.buffers.len()],
            decompressed_views: vec![OnceCell::new(); document.buffer_views.len()],
            bytes_read: Cell::new(0),
            bytes_decompressed: Cell::new(0),
        }
    }

    /// The buffers that lie beside the file.
    pub fn files(&self) -> Vec<PathBuf> {
        let buffers = self.document.buffers.iter();
        buffers
            .filter_map(|buffer| self.beside(buffer.sound()?.uri.as_deref()?))
            .filter(|path| path.is_file())
            .collect()
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>), String> {
        let view = part(&self.document.buffer_views, index, "buffer view")?;
        let (layout, buffer) = (&view.layout, view.layout.buffer.value());
        let plain = || {
            let start = layout.byte_offset.map_or(0, |offset| offset.0);
            within(self.buffer(buffer)?, start, layout.byte_length.0)
                .ok_or_else(|| format!("buffer view {index} reaches past the end of its buffer"))
        };
        let bytes = match view.extensions.sound().and_then(|all| all.meshopt.as_ref()) {
            // An uncompressed copy is the more exact, where the file has one.
            Some(meshopt) if self.requires_meshopt || !self.has_data(buffer) => self
                .decompressed_views[index]
                .get_or_init(|| self.decompress(meshopt.needed()?))
                .as_deref()
                .map_err(|cause| format!("buffer view {index}: {cause}"))?,
            _ => plain()?,
        };
        Ok((bytes, layout.byte_stride.map(|stride| stride.0)))
    }

    /// How many more bytes may be decompressed.
    pub fn allowance(&self) -> usize {
        DECOMPRESSED.1.saturating_sub(self.bytes_decompressed.get())
    }

    /// Counts bytes that go into or come out of a decoder. Many views can share one stream.
    pub fn spend(&self, bytes: usize) -> Result<(), String> {
        self.bytes_decompressed
            .update(|spent| spent.saturating_add(bytes));
        DECOMPRESSED.check(self.bytes_decompressed.get())
    }

    fn decompress(&self, meshopt: &Meshopt) -> Result<Vec<u8>, String> {
        let buffer = self.buffer(meshopt.buffer)?;
        let length = u64::from(meshopt.count) * u64::from(meshopt.byte_stride);
        let source = within(buffer, meshopt.byte_offset, meshopt.byte_length)
            .filter(|source| length <= source.len() as u64 * MOST_MESHOPT_RATIO)
            .ok_or("its meshopt data is cut short")?;
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        self.spend(length.max(source.len()))?;
        let mut bytes = vec![0; length];
        let mut decode = || {
            decode_buffer_view(
                &mut bytes,
                source,
                MeshoptMode::from_name(&meshopt.mode)?,
                MeshoptFilter::from_name(meshopt.filter.as_deref().unwrap_or("NONE"))?,
                meshopt.count as usize,
                meshopt.byte_stride.into(),
            )
        };
        decode().map_err(|error| format!("its meshopt data cannot be decoded ({error})"))?;
        Ok(bytes)
    }

    /// Only the first buffer can be the container's own; a later one with no `uri` is a placeholder.
    fn has_data(&self, index: usize) -> bool {
        let buffer = part(&self.document.buffers, index, "buffer");
        buffer.is_ok_and(|buffer| index == 0 || buffer.uri.is_some()) && self.buffer(index).is_ok()
    }

    fn buffer(&self, index: usize) -> Result<&[u8], String> {
        let buffer = part(&self.document.buffers, index, "buffer")?;
        self.buffers[index]
            .get_or_init(|| self.load(buffer.uri.as_deref()))
            .as_deref()
            .map_err(|cause| format!("buffer {index}: {cause}"))
    }

    fn load(&self, uri: Option<&str>) -> Result<Cow<'a, [u8]>, String> {
        let Some(uri) = uri else {
            return self.own.map(Cow::from).ok_or("it has no `uri`".into());
        };
        if uri.starts_with("data:") {
            return embedded(uri).map(Cow::from);
        }
        let path = self
            .beside(uri)
            .ok_or("only files beside it are read, not addresses")?;
        let allowance = SourceFile::MAX_BYTES.saturating_sub(self.bytes_read.get());
        let bytes = read_bytes(&path, allowance).map_err(|error| error.to_string())?;
        self.bytes_read.update(|read| read + bytes.len() as u64);
        Ok(bytes.into())
    }

    fn beside(&self, uri: &str) -> Option<PathBuf> {
        let is_file = !uri.starts_with("data:") && !uri.contains("://");
        is_file.then(|| {
            self.folder
                .join(&*percent_decode_str(uri).decode_utf8_lossy())
        })
    }
}

/// So many bytes from an offset, if they are all there.
pub fn within(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes
        .get(usize::try_from(start).ok()?..)?
        .get(..usize::try_from(length).ok()?)
}

fn embedded(uri: &str) -> Result<Vec<u8>, String> {
    let (_, text) = uri
        .split_once(";base64,")
        .ok_or("its data is not in base 64")?;
    let any_padding =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let decoded = GeneralPurpose::new(&base64::alphabet::STANDARD, any_padding).decode(text);
    decoded.map_err(|error| format!("its data is damaged: {error}"))
}
