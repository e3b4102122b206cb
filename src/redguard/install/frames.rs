//! The vertices of each frame of a model, and the face normals of its first.
//!
//! Later frames have normals too, but only drawing reads them.

use super::bytes::{Bytes, I16, I32, Record, U16, U32, Xyz, real, records};
use super::model::Header;
use crate::engine::FileError;
use crate::redguard::math::Real;

/// The frames and the normals.
type Geometry = (Vec<Vec<Real>>, Vec<Real>);

/// What the first frame of a Glide model says of the others.
mod encoding {
    pub const WHOLE: u32 = 0;
    pub const BYTE_DELTAS: u32 = 1;
    pub const FINE_DELTAS: u32 = 2;
    pub const WHOLE_WITH_PACKED_NORMALS: u32 = 4;
    pub const SINGLE: u32 = 8;
    pub const COARSE_DELTAS: u32 = 0x12;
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

pub fn of_glide(bytes: Bytes, header: &Header) -> Result<Geometry, FileError> {
    let (mut frames, normals) = of_still(bytes, header)?;
    if header.frame_count.get() <= 1 {
        return Ok((frames, normals));
    }
    let start = table_start(bytes, header, header.frames_at)?;
    let table: &[GlideFrame] = { start }.array(header.frame_count)?;
    for entry in &table[1..] {
        let (base, data) = (&frames[0], bytes.called("vertices").at(entry.vertices_at));
        frames.push(match table[0].encoding.get() {
            encoding::WHOLE | encoding::WHOLE_WITH_PACKED_NORMALS => {
                triples(data, header.vertex_count)?
            }
            encoding::BYTE_DELTAS => less(base, data, |delta: i8| delta.into())?,
            encoding::FINE_DELTAS => less(base, data, |delta: I16| f32::from(delta.get()) / 256.0)?,
            encoding::COARSE_DELTAS => less(base, data, |delta: I16| delta.get().into())?,
            encoding::SINGLE => break,
            other => return Err(start.fault(format_args!("frame type {other:#x} is unknown"))),
        });
    }
    Ok((frames, normals))
}

pub fn of_software(bytes: Bytes, header: &Header) -> Result<Geometry, FileError> {
    if header.is_animated.get() != 1 {
        return of_still(bytes, header);
    }
    let start = bytes.called("animation header").at(header.frames_at);
    let animation: &SoftwareAnimation = { start }.read()?;
    let is_compressed = animation.flags.get() & 1 != 0;
    let mut table = table_start(bytes, header, animation.table_at)?;
    let mut entries = Vec::new();
    for _ in 0..header.frame_count.get() {
        let words: &[U32] = table.array(if is_compressed { 3u32 } else { 4 })?;
        entries.push(
            [("vertices", words[0]), ("normals", words[1])]
                .map(|(section, offset)| bytes.called(section).at(offset)),
        );
    }
    let reference = if is_compressed {
        animation.reference.get().into()
    } else {
        0
    };
    let Some(&[mut base, _]) = entries.get(reference) else {
        return Err(start.fault(format_args!("there is no frame {reference}")));
    };
    let [_, mut normals] = entries[0];
    let vertices = entries.iter().map(|&[vertices, _]| vertices);
    if !is_compressed {
        let frames = vertices.map(|data| triples(data, header.vertex_count));
        return Ok((
            frames.collect::<Result<_, _>>()?,
            triples(normals, header.face_count)?,
        ));
    }
    let base: &[Xyz] = base.array(header.vertex_count)?;
    let frame = |(index, mut data): (usize, Bytes)| {
        if index == reference {
            return triples(data, header.vertex_count);
        }
        let moved = |(base, deltas): (&Xyz, &[I16; 3])| {
            let delta = |axis: usize| i32::from(deltas[axis].get()) << (animation.shift & 31);
            real([0, 1, 2].map(|axis| base.raw()[axis].wrapping_add(delta(axis))))
        };
        Ok(base
            .iter()
            .zip(data.array(header.vertex_count)?)
            .map(moved)
            .collect())
    };
    // Three signed ten-bit fields, with X the highest.
    let unpacked = |word: &I32| real([2, 12, 22].map(|above| word.get() << above >> 22));
    Ok((
        vertices.enumerate().map(frame).collect::<Result<_, _>>()?,
        normals
            .array(header.face_count)?
            .iter()
            .map(unpacked)
            .collect(),
    ))
}

fn of_still(bytes: Bytes, header: &Header) -> Result<Geometry, FileError> {
    let vertices = bytes.called("vertices").at(header.vertices_at);
    let normals = bytes.called("normals").at(header.normals_at);
    Ok((
        vec![triples(vertices, header.vertex_count)?],
        triples(normals, header.face_count)?,
    ))
}

/// Entries can all point at the same bytes, so the size of the table alone bounds nothing.
fn table_start<'a>(bytes: Bytes<'a>, header: &Header, at: U32) -> Result<Bytes<'a>, FileError> {
    let (frames, vertices) = (header.frame_count.get(), header.vertex_count.get());
    let start = bytes.called("frame table").at(at);
    if u64::from(frames) * u64::from(vertices) > bytes.rest().len() as u64 {
        let cause = format!("{frames} frames of {vertices} vertices cannot fit in the model");
        return Err(start.fault(cause));
    }
    Ok(start)
}

fn triples(mut data: Bytes, count: U32) -> Result<Vec<Real>, FileError> {
    Ok(data.array(count)?.iter().copied().map(Xyz::real).collect())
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
