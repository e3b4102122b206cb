//! Models of both generations: loose .3D and .3DC files, and the payloads of archives.

use std::collections::BTreeMap;

use super::bytes::{Bytes, F32, U16, U32, Xyz, records};
use super::frames;
use super::losses::Losses;
use super::surfaces::{SurfaceTable, texture_key};
use crate::engine::FileError;
use crate::games::redguard::level::{Ellipsoid, Model, Polygon, Subobject, spacious_radius};
use crate::games::redguard::math::Real;

/// In map units; a larger radius must be borne out. The longest model of the game measures 4,336.
const USUAL_RADIUS: f32 = 32_768.0;
const FACE_LOST: &str = "that face is left out";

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

    FaceReference (6) { record_at: U32, four_times_index: U16 }
}

impl FaceReference {
    fn index(&self) -> Option<u32> {
        let word = u32::from(self.four_times_index.get());
        word.is_multiple_of(4).then_some(word / 4)
    }
}

/// A subobject whose references are not checked yet.
struct Part<'a> {
    place: Bytes<'a>,
    bounds: Option<Ellipsoid>,
    references: &'a [FaceReference],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// 2.6 and 2.7, of the software renderer.
    Software,
    Four,
    Five,
}

/// Reads a model, which has no name and no flags of its own.
pub fn read(
    bytes: Bytes,
    surfaces: &SurfaceTable,
    losses: &mut Losses,
) -> Result<(Model, Version), FileError> {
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
    let (frames, normals) = match version {
        Version::Software => frames::of_software(bytes, header, losses)?,
        _ => frames::of_glide(bytes, header, losses)?,
    };
    let (parts, has_every_part) = match version {
        Version::Five => read_parts(bytes, header, losses),
        // The engine discards them, and with them every way to reach the faces.
        Version::Four => (Vec::new(), true),
        // The Glide engine cannot load these at all, so testing every face is our approximation.
        Version::Software => (Vec::new(), false),
    };
    let reader = FaceReader {
        version,
        vertices: &frames[0],
        normals: &normals,
        surfaces,
    };
    let (numbers, faces): (Vec<_>, _) = reader
        .all(bytes, header, &parts, losses)
        .into_iter()
        .unzip();
    let resolve = |part| subobject(part, header, &numbers, losses);
    let mut subobjects: Vec<_> = parts.iter().map(resolve).collect();
    if !has_every_part {
        subobjects.push(remainder(&subobjects, numbers.len()));
    }
    let model = Model {
        radius: radius(start, header, &frames[0], losses),
        frames,
        faces,
        subobjects,
        ..Model::default()
    };
    Ok((model, version))
}

/// A wild radius would make the model a candidate of every query in the world.
fn radius(start: Bytes, header: &Header, vertices: &[Real], losses: &mut Losses) -> f32 {
    let claimed = header.radius.get() as f32 / 256.0;
    if claimed <= USUAL_RADIUS {
        return claimed;
    }
    let measured = spacious_radius(vertices.iter().map(|vertex| vertex.wide()));
    if claimed <= 2.0 * measured {
        return claimed;
    }
    let fault = start.fault(format_args!(
        "the radius of {claimed} is far beyond every vertex"
    ));
    losses.note(fault, "it is measured");
    measured
}

struct FaceReader<'r> {
    version: Version,
    vertices: &'r [Real],
    normals: &'r [Real],
    surfaces: &'r SurfaceTable,
}

impl FaceReader<'_> {
    /// The sound faces, each with its number in the file.
    fn all(
        &self,
        bytes: Bytes,
        header: &Header,
        parts: &[Part],
        losses: &mut Losses,
    ) -> Vec<(u32, Polygon)> {
        let bytes = bytes.called("faces");
        // A wrong count of corners hides where the next face starts, but the subobjects know.
        let references = parts.iter().flat_map(|part| part.references);
        let places: BTreeMap<_, _> = references
            .filter_map(|face| Some((face.index()?, bytes.at(face.record_at))))
            .collect();
        let (mut next, mut faces) = (Some(bytes.at(header.faces_at)), Vec::new());
        let mut is_astray = false;
        for number in 0..header.face_count.get() {
            let known = places.get(&number).copied();
            let Some(start) = known.filter(|_| is_astray).or(next) else {
                if places.range(number..).next().is_none() {
                    break;
                }
                continue;
            };
            let mut face;
            (face, next) = self.one(start, number);
            if let Some(known) = known.filter(|_| face.is_err())
                && let (Ok(found), after) = self.one(known, number)
            {
                let fault = start.fault(format_args!("face {number} does not start here"));
                losses.note(fault, "it is read where its subobject says");
                (face, next) = (Ok(found), after);
            }
            is_astray = face.is_err();
            faces.extend(losses.bear(face, FACE_LOST).map(|face| (number, face)));
        }
        faces
    }

    /// A face, and the place after it if the file goes that far.
    fn one<'a>(
        &self,
        start: Bytes<'a>,
        number: u32,
    ) -> (Result<Polygon, FileError>, Option<Bytes<'a>>) {
        let mut bytes = start;
        match self.record(&mut bytes) {
            Ok((corners, key)) => {
                let face = self.polygon(corners, key, number);
                (face.map_err(|cause| start.fault(cause)), Some(bytes))
            }
            Err(fault) => (Err(fault), None),
        }
    }

    /// The corners and the surface key.
    fn record<'a>(&self, bytes: &mut Bytes<'a>) -> Result<(&'a [Corner], u16), FileError> {
        let (count, key) = if self.version == Version::Software {
            let face: &SoftwareFace = bytes.read()?;
            (face.corner_count, face.texture.get())
        } else {
            let face: &GlideFace = bytes.read()?;
            (face.corner_count, texture_key(face.texture.get()))
        };
        Ok((bytes.array(count)?, key))
    }

    fn polygon(&self, corners: &[Corner], key: u16, number: u32) -> Result<Polygon, String> {
        // With no outline, a face would surround every point of its plane.
        if corners.len() < 3 {
            return Err(format!("a face needs 3 corners and has {}", corners.len()));
        }
        let stride = match self.version {
            Version::Software => size_of::<Xyz>() as u32,
            _ => 1,
        };
        let count = self.vertices.len();
        let index = |corner: &Corner| match corner.vertex.get() {
            word if ((word / stride) as usize) < count => Ok(word / stride),
            word => Err(format!(
                "the corner {word} names none of the {count} vertices"
            )),
        };
        let corners = corners.iter().map(index).collect::<Result<_, _>>()?;
        let surface = self.surfaces.of(key);
        match self.normals.get(number as usize) {
            Some(&normal) => Ok(Polygon {
                corners,
                normal,
                surface,
            }),
            None => Polygon::through(corners, self.vertices, surface)
                .ok_or_else(|| "a face has neither a normal nor an area".into()),
        }
    }
}

/// The subobjects of a version 5 model, and whether that is all of them.
fn read_parts<'a>(bytes: Bytes<'a>, header: &Header, losses: &mut Losses) -> (Vec<Part<'a>>, bool) {
    let mut bytes = bytes.called("subobjects").at(header.subobjects_at);
    let count = match header.subobjects_at.get() {
        0 => 0,
        _ => header.subobject_count.get(),
    };
    let mut parts = Vec::new();
    for _ in 0..count {
        let place = bytes;
        let read = (bytes.read::<SubobjectHeader>())
            .and_then(|part| Ok((part, bytes.array(part.face_count.get())?)));
        let Some((part, references)) = losses.bear(read, "the remaining faces are always tested")
        else {
            return (parts, false);
        };
        let stretch = part.stretch.map(F32::get);
        let is_finite = stretch.iter().all(|factor| factor.is_finite());
        if !is_finite {
            let fault = place.fault("an extent factor is not a number");
            losses.note(fault, "that subobject's faces are always tested");
        }
        let bounds = is_finite.then(|| Ellipsoid {
            center: part.center.real(),
            radius: part.radius.get() as f32 / 256.0,
            stretch: Real::from(stretch),
        });
        parts.push(Part {
            place,
            bounds,
            references,
        });
    }
    (parts, true)
}

/// `numbers` holds the number in the file of each face that was kept.
fn subobject(part: &Part, header: &Header, numbers: &[u32], losses: &mut Losses) -> Subobject {
    let kept = |face: &FaceReference| {
        let number = face
            .index()
            .filter(|&index| index < header.face_count.get());
        if number.is_none() {
            let fault = part.place.fault(format_args!(
                "the reference {} names none of the {} faces",
                face.four_times_index, header.face_count
            ));
            losses.note(fault, "it is left out");
        }
        Some(numbers.binary_search(&number?).ok()? as u32)
    };
    Subobject {
        bounds: part.bounds,
        faces: part.references.iter().filter_map(kept).collect(),
    }
}

/// The faces that none of these subobjects reach, in one that admits every query.
fn remainder(subobjects: &[Subobject], face_count: usize) -> Subobject {
    let mut is_reached = vec![false; face_count];
    for &face in subobjects.iter().flat_map(|part| &part.faces) {
        is_reached[face as usize] = true;
    }
    let unreached = (0..face_count as u32).filter(|&face| !is_reached[face as usize]);
    Subobject {
        bounds: None,
        faces: unreached.collect(),
    }
}
