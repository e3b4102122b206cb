//! From the bytes of a file to its document and its binary chunk.

use std::borrow::Cow;

use gltf::Glb;

use super::schema::{Asset, Document, Heading};
use super::{DRACO, MESHOPT};
use crate::engine::{FileError, SourceFile};

const VERSION_1: &str = "this is glTF 1.0, and only 2.0 is read; export it again as 2.0, or convert it with gltf-pipeline";
/// An extension with one of these in its name changes how geometry is stored or placed.
const GEOMETRY_WORDS: [&str; 4] = ["draco", "meshopt", "quantization", "instancing"];
const READ: [&str; 5] = [
    DRACO,
    MESHOPT[0],
    MESHOPT[1],
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
];

type Chunk<'a> = Cow<'a, [u8]>;

pub fn open<'a>(
    name: &str,
    file: &'a mut Vec<u8>,
) -> Result<(Document, Option<Chunk<'a>>), FileError> {
    let fault = |cause: String| FileError::new(name, cause);
    let (json, binary) = unpack(file).map_err(fault)?;
    let mut json = &*json;
    // Some exporters pad with zeros. In UTF-16, which starts otherwise, a zero is half a letter.
    while let [b'{', .., 0] = json {
        json = &json[..json.len() - 1];
    }
    let text = SourceFile::from_reader(name, json)?;
    let document: Document = text.parse_json().or_else(|error| {
        // Another version has another layout, and is the better thing to complain of.
        if let Ok(Heading { asset }) = text.parse_json() {
            check_version(&asset).map_err(fault)?;
        }
        Err(error)
    })?;
    check_version(&document.asset).map_err(fault)?;
    let is_unread = |name: &&String| {
        let lower = name.to_lowercase();
        !READ.contains(&name.as_str()) && GEOMETRY_WORDS.iter().any(|word| lower.contains(word))
    };
    match document.extensions_required.iter().find(is_unread) {
        Some(extension) => Err(fault(format!(
            "it needs {extension}; export it without compression or instancing"
        ))),
        None => Ok((document, binary)),
    }
}

fn check_version(asset: &Asset) -> Result<(), String> {
    let version = asset.version.to_string();
    match version.trim_matches('"').split('.').next() {
        Some("2") => Ok(()),
        Some("1") => Err(VERSION_1.into()),
        _ => Err("this is not glTF 2.0: `asset.version` does not say so".into()),
    }
}

fn unpack(file: &mut Vec<u8>) -> Result<(Chunk<'_>, Option<Chunk<'_>>), String> {
    if !file.starts_with(b"glTF") {
        return Ok((Cow::Borrowed(file), None));
    }
    let cut_short = format!("offset {:#x}: the file is cut short", file.len());
    let Some(&[_, version, total, json, _]) = file.as_chunks().0.first_chunk() else {
        return Err(cut_short);
    };
    match u32::from_le_bytes(version) {
        2 => {}
        1 => return Err(VERSION_1.into()),
        other => return Err(format!("this is GLB version {other}, and only 2 is read")),
    }
    // Exporters miscount the total and mislabel chunks. `gltf` would refuse those files, and it
    // subtracts the header's 12 bytes from the total unchecked.
    let [total, json] = [total, json].map(|word| u32::from_le_bytes(word) as usize);
    let second = json.saturating_add(20);
    if total <= second {
        file.truncate(second);
    }
    let mended = [
        (8, 12u32.to_le_bytes()),
        (16, *b"JSON"),
        (second.saturating_add(4), *b"BIN\0"),
    ];
    for (at, word) in mended {
        if let Some(place) = file.get_mut(at..).and_then(<[u8]>::first_chunk_mut) {
            *place = word;
        }
    }
    let glb = Glb::from_slice(file).map_err(|_| cut_short)?;
    Ok((glb.json, glb.bin))
}
