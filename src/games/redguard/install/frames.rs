//! The vertices of each frame of a model, and the face normals of its first.
//!
//! Later frames have normals too, but only drawing reads them.

use super::bytes::{Bytes, I16, I32, Record, U16, U32, Xyz, real, records};
use super::losses::Losses;
use super::model::Header;
use crate::engine::FileError;
use crate::games::redguard::math::Real;

/// The frames, of which there is at least one, and the normals, of which some can be missing.
type Geometry = (Vec<Vec<Real>>, Vec<Real>);

const LATER_FRAMES_LOST: &str = "the last frames are left out";
const FRAME_REPLACED: &str = "that frame repeats the one that it is based on";
const NORMALS_COMPUTED: &str = "the missing normals are computed";

/// What the first frame of a Glide model says of the others.
mod encoding {
    pub const WHOLE: u32 = 0;
    pub const BYTE_DELTAS: u32 = 1;
    pub const FINE_DELTAS: u32 = 2;
    pub const WHOLE_WITH_PACKED_NORMALS: u32 = 4;
    pub const SINGLE: u32 = 8;
    pub const COARSE_DELTAS: u32 = 0x12;
    pub const OF_LATER_FRAMES: [u32; 5] = [
        WHOLE,
        BYTE_DELTAS,
        FINE_DELTAS,
        WHOLE_WITH_PACKED_NORMALS,
        COARSE_DELTAS,
    ];
}

records! {
    GlideFrame (16) { vertices_at: U32, _normals_at: U32, _zero: U32, encoding: U32 }

    SoftwareAnimation (24) {
        table_at: U32,
        _lengths: [U32; 2],
        flags: U16,
        reference: U16,
        _unknown: [u8; 7],
        shift: u8,
    }
}

pub fn of_glide(bytes: Bytes, header: &Header, losses: &mut Losses) -> Result<Geometry, FileError> {
    let (mut frames, normals) = of_still(bytes, header, losses)?;
    if header.frame_count.get() <= 1 {
        return Ok((frames, normals));
    }
    let start = bytes.called("frame table").at(header.frames_at);
    let count = frame_count(start, header, losses);
    let table: &[GlideFrame] = { start }.salvage(count, losses, LATER_FRAMES_LOST);
    let kind = match table.first().map(|first| first.encoding.get()) {
        None | Some(encoding::SINGLE) => return Ok((frames, normals)),
        Some(kind) if encoding::OF_LATER_FRAMES.contains(&kind) => kind,
        Some(other) => {
            let fault = start.fault(format_args!("frame type {other:#x} is unknown"));
            losses.note(fault, "it is read as type 2");
            encoding::FINE_DELTAS
        }
    };
    for entry in &table[1..] {
        let (base, data) = (&frames[0], bytes.called("vertices").at(entry.vertices_at));
        let frame = match kind {
            encoding::BYTE_DELTAS => less(base, data, |delta: i8| delta.into()),
            encoding::FINE_DELTAS => less(base, data, |delta: I16| f32::from(delta.get()) / 256.0),
            encoding::COARSE_DELTAS => less(base, data, |delta: I16| delta.get().into()),
            _ => triples(data, base.len()),
        };
        let frame = losses.bear(frame, FRAME_REPLACED);
        frames.push(frame.unwrap_or_else(|| base.clone()));
    }
    Ok((frames, normals))
}

pub fn of_software(
    bytes: Bytes,
    header: &Header,
    losses: &mut Losses,
) -> Result<Geometry, FileError> {
    // The sources disagree on what marks an animated file, whose header has wrong offsets.
    let is_animated = match header.frame_count.get() {
        0 => false,
        1 => header.is_animated == 1 || !has_vertices(bytes, header),
        _ => true,
    };
    if !is_animated {
        return of_still(bytes, header, losses);
    }
    match of_software_animation(bytes, header, losses) {
        Err(fault) if header.is_animated != 1 && has_vertices(bytes, header) => {
            losses.note(fault, "the model has one frame");
            of_still(bytes, header, losses)
        }
        outcome => outcome,
    }
}

fn has_vertices(bytes: Bytes, header: &Header) -> bool {
    let vertices = bytes
        .at(header.vertices_at)
        .array::<Xyz>(header.vertex_count);
    header.vertices_at.get() as usize >= size_of::<Header>() && vertices.is_ok()
}

fn of_software_animation(
    bytes: Bytes,
    header: &Header,
    losses: &mut Losses,
) -> Result<Geometry, FileError> {
    let start = bytes.called("animation header").at(header.frames_at);
    let animation: &SoftwareAnimation = { start }.read()?;
    let is_compressed = animation.flags.get() & 1 != 0;
    let (entry_words, reference) = if is_compressed {
        (3, animation.reference.get().into())
    } else {
        (4, 0)
    };
    let mut table = bytes.called("frame table").at(animation.table_at);
    let words = frame_count(table, header, losses).saturating_mul(entry_words);
    let words: &[U32] = table.salvage(words, losses, LATER_FRAMES_LOST);
    let entries: Vec<_> = words.chunks_exact(entry_words as usize).collect();
    let vertices = |entry: &[U32]| bytes.called("vertices").at(entry[0]);
    let Some(base) = entries.get(reference) else {
        return Err(start.fault(format_args!("there is no frame {reference}")));
    };
    let base = base_vertices(vertices(base), header, losses)?;
    let frame = |(index, entry): (usize, &&[U32])| {
        let moved = |(base, deltas): (&Xyz, &[I16; 3])| {
            let delta = |axis: usize| i32::from(deltas[axis].get()) << (animation.shift & 31);
            real([0, 1, 2].map(|axis| base.raw()[axis].wrapping_add(delta(axis))))
        };
        let frame = if is_compressed && index != reference {
            let deltas = vertices(entry).array(base.len() as u32);
            deltas.map(|deltas| base.iter().zip(deltas).map(moved).collect())
        } else {
            triples(vertices(entry), base.len())
        };
        (losses.bear(frame, FRAME_REPLACED)).unwrap_or_else(|| reals(base))
    };
    let frames = entries.iter().enumerate().map(frame).collect();
    let mut normals = bytes.called("normals").at(entries[0][1]);
    let normals = if is_compressed {
        // Three signed ten-bit fields, with X the highest.
        let unpacked = |word: &I32| real([2, 12, 22].map(|above| word.get() << above >> 22));
        let words = normals.salvage(header.face_count, losses, NORMALS_COMPUTED);
        words.iter().map(unpacked).collect()
    } else {
        reals(normals.salvage(header.face_count, losses, NORMALS_COMPUTED))
    };
    Ok((frames, normals))
}

fn of_still(bytes: Bytes, header: &Header, losses: &mut Losses) -> Result<Geometry, FileError> {
    let vertices = bytes.called("vertices").at(header.vertices_at);
    let vertices = base_vertices(vertices, header, losses)?;
    let mut normals = bytes.called("normals").at(header.normals_at);
    let normals = normals.salvage(header.face_count, losses, NORMALS_COMPUTED);
    Ok((vec![reals(vertices)], reals(normals)))
}

/// The vertices that the other frames depend on. With none of them there is no model.
fn base_vertices<'a>(
    mut data: Bytes<'a>,
    header: &Header,
    losses: &mut Losses,
) -> Result<&'a [Xyz], FileError> {
    if data.rest().len() < size_of::<Xyz>() {
        return data.array(header.vertex_count);
    }
    Ok(data.salvage(
        header.vertex_count,
        losses,
        "the last vertices are left out",
    ))
}

/// Entries can all point at the same bytes, so the size of the table alone bounds nothing.
fn frame_count(table: Bytes, header: &Header, losses: &mut Losses) -> u32 {
    let (frames, vertices) = (header.frame_count.get(), header.vertex_count.get());
    let most = (table.at(0u32).rest().len() as u32 / vertices.max(1)).max(1);
    if frames > most {
        let cause = format!("{frames} frames of {vertices} vertices cannot fit in the model");
        losses.note(table.fault(cause), LATER_FRAMES_LOST);
    }
    frames.min(most)
}

fn reals(triples: &[Xyz]) -> Vec<Real> {
    triples.iter().copied().map(Xyz::real).collect()
}

fn triples(mut data: Bytes, count: usize) -> Result<Vec<Real>, FileError> {
    data.array(count as u32).map(reals)
}

/// The base less a delta for each coordinate.
fn less<T: Record + Copy>(
    base: &[Real],
    mut data: Bytes,
    in_units: impl Fn(T) -> f32,
) -> Result<Vec<Real>, FileError> {
    let deltas: &[[T; 3]] = data.array(base.len() as u32)?;
    let moved = |(&vertex, delta): (&Real, &[T; 3])| vertex - Real::from(delta.map(&in_units));
    Ok(base.iter().zip(deltas).map(moved).collect())
}
