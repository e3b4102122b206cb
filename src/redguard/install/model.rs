//! Models of both generations: loose .3D and .3DC files, and the payloads of archives.

use std::ops::RangeInclusive;

use super::bytes::{Bytes, F32, U16, U32, Xyz, records};
use super::frames;
use super::surfaces::{SurfaceTable, texture_key};
use crate::engine::FileError;
use crate::redguard::level::{Ellipsoid, Model, Polygon, Subobject};
use crate::redguard::math::Real;

/// In map units. The longest model of the game measures 4,336.
const MOST_RADIUS: u32 = 32_768;
const CORNERS_OF_A_FACE: RangeInclusive<u8> = 3..=10;

records! {
    Header (64) {
        version: [u8; 4],
        pub vertex_count: U32,
        pub face_count: U32,
        radius: U32,
        pub frame_count: U32,
        pub frames_at: U32,
        _corner_count: U32,
        subobjects_at: U32,
        subobject_count: U32,
        _shading: [U32; 2],
        /// Only in version 2; later ones keep shading here.
        pub is_animated: U32,
        pub vertices_at: U32,
        pub normals_at: U32,
        _unused: U32,
        faces_at: U32,
    }

    GlideFace (10) { corner_count: u8, _shading: u8, texture: U32, _unused: U32 }

    SoftwareFace (8) { corner_count: u8, _shading: u8, texture: U16, _unused: U32 }

    Corner (8) { vertex: U32, _uv: [u8; 4] }

    SubobjectHeader (30) { center: Xyz, radius: U32, face_count: U16, stretch: [F32; 3] }

    FaceReference (6) { _record_at: U32, four_times_index: U16 }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// 2.6 and 2.7, of the software renderer.
    Software,
    Four,
    Five,
}

/// Reads a model, which has no name and no flags of its own.
pub fn read(bytes: Bytes, surfaces: &SurfaceTable) -> Result<(Model, Version), FileError> {
    let start = bytes.called("model header");
    let header: &Header = { start }.read()?;
    let version = match &header.version {
        b"v2.6" | b"v2.7" => Version::Software,
        b"v4.0" => Version::Four,
        b"v5.0" => Version::Five,
        other => {
            let cause = format!("`{}` is no known version", other.escape_ascii());
            return Err(start.fault(cause));
        }
    };
    if header.radius.get() / 256 > MOST_RADIUS {
        return Err(start.fault(format_args!("the radius is over {MOST_RADIUS} map units")));
    }
    let (frames, normals) = match version {
        Version::Software => frames::of_software(bytes, header)?,
        _ => frames::of_glide(bytes, header)?,
    };
    let mut cursor = bytes.called("faces").at(header.faces_at);
    let face = |normal| {
        let (corners, key) = read_face(&mut cursor, header, version)?;
        Ok(Polygon {
            corners,
            normal,
            surface: surfaces.of(key),
        })
    };
    let faces: Vec<_> = normals.into_iter().map(face).collect::<Result<_, _>>()?;
    let subobjects = match version {
        Version::Five => read_subobjects(bytes, header)?,
        // The engine discards them, and with them every way to reach the faces.
        Version::Four => Vec::new(),
        // The Glide engine cannot load these at all, so this is our approximation.
        Version::Software => vec![Subobject {
            bounds: None,
            faces: (0..header.face_count.get()).collect(),
        }],
    };
    let model = Model {
        radius: header.radius.get() as f32 / 256.0,
        frames,
        faces,
        subobjects,
        ..Model::default()
    };
    Ok((model, version))
}

/// The vertex indices and the surface key of the next face.
fn read_face(
    bytes: &mut Bytes,
    header: &Header,
    version: Version,
) -> Result<(Vec<u32>, u16), FileError> {
    let start = *bytes;
    let (count, key, stride) = if version == Version::Software {
        let face: &SoftwareFace = bytes.read()?;
        (
            face.corner_count,
            face.texture.get(),
            size_of::<Xyz>() as u32,
        )
    } else {
        let face: &GlideFace = bytes.read()?;
        (face.corner_count, texture_key(face.texture.get()), 1)
    };
    if !CORNERS_OF_A_FACE.contains(&count) {
        let (least, most) = CORNERS_OF_A_FACE.into_inner();
        return Err(start.fault(format_args!(
            "a face has {count} corners, not {least} to {most}"
        )));
    }
    let index = |corner: &Corner| match corner.vertex.get() {
        word if word % stride == 0 && word / stride < header.vertex_count.get() => {
            Ok(word / stride)
        }
        word => Err(start.fault(format_args!(
            "the corner {word} names none of the {} vertices",
            header.vertex_count
        ))),
    };
    let corners = bytes.array(count)?.iter().map(index);
    Ok((corners.collect::<Result<_, _>>()?, key))
}

fn read_subobjects(bytes: Bytes, header: &Header) -> Result<Vec<Subobject>, FileError> {
    let mut bytes = bytes.called("subobjects").at(header.subobjects_at);
    let count = match header.subobjects_at.get() {
        0 => 0,
        _ => header.subobject_count.get(),
    };
    let subobject = |_| {
        let start = bytes;
        let part: &SubobjectHeader = bytes.read()?;
        let stretch = part.stretch.map(F32::get);
        if !stretch.iter().all(|factor| factor.is_finite()) {
            return Err(start.fault("an extent factor is not a number"));
        }
        let index = |face: &FaceReference| match u32::from(face.four_times_index.get()) {
            word if word % 4 == 0 && word / 4 < header.face_count.get() => Ok(word / 4),
            word => Err(start.fault(format_args!(
                "the reference {word} names none of the {} faces",
                header.face_count
            ))),
        };
        let faces = bytes.array(part.face_count.get())?.iter().map(index);
        Ok(Subobject {
            faces: faces.collect::<Result<_, _>>()?,
            bounds: Some(Ellipsoid {
                center: part.center.real(),
                radius: part.radius.get() as f32 / 256.0,
                stretch: Real::from(stretch),
            }),
        })
    };
    (0..count).map(subobject).collect()
}
