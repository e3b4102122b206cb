//! The triangles of a primitive, however they are stored.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use glam::DVec3;
use gltf::accessor::{DataType, Dimensions};
use gltf::json::validation::Checked::Valid;
use gltf::mesh::Mode;

use super::DRACO;
use super::accessors::Accessor;
use super::buffers::Buffers;
use super::schema::{Draco, Primitive};
use crate::engine::limit::FACES;
use crate::mesh::soup::{CORNERS, VERTICES};

/// A primitive in its mesh's own space.
pub struct Shape {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub material: Option<usize>,
    pub is_quantised: bool,
}

/// Reads primitives, and holds all of them together to the limits.
pub struct Shapes<'a> {
    buffers: &'a Buffers<'a>,
    requires_draco: bool,
    vertices: usize,
    indices: usize,
}

impl<'a> Shapes<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self {
            buffers,
            requires_draco: buffers.document.requires(DRACO),
            vertices: 0,
            indices: 0,
        }
    }

    /// None for points and lines, which enclose nothing.
    pub fn read(&mut self, primitive: &Primitive) -> Result<Option<Shape>, String> {
        let (
            Valid(mut mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)),
            Some(positions),
        ) = (
            primitive.mode.unwrap_or(Valid(Mode::Triangles)),
            primitive.attributes.position,
        )
        else {
            return Ok(None);
        };
        let accessor = Accessor::new(self.buffers, positions, Dimensions::Vec3)?;
        let indices = primitive
            .indices
            .map(|index| Accessor::new(self.buffers, index, Dimensions::Scalar))
            .transpose()?;
        // An uncompressed copy is the more exact, where the file has one.
        let has_copy = !self.requires_draco
            && accessor.has_data()
            && indices.as_ref().is_none_or(Accessor::has_data);
        let extensions = primitive.extensions.sound();
        let (positions, indices) = match extensions.and_then(|all| all.draco.as_ref()) {
            Some(draco) if !has_copy => {
                mode = Mode::Triangles;
                let decoded = draco
                    .needed()
                    .and_then(|draco| self.decompress(draco, &accessor));
                decoded.map_err(|cause| format!("its Draco data cannot be decoded: {cause}"))?
            }
            _ => {
                let positions = accessor.reals(VERTICES, self.vertices)?;
                let indices = match indices {
                    Some(indices) => indices.indices(CORNERS, self.indices)?,
                    None => (0..positions.len() as u32).collect(),
                };
                (positions, indices)
            }
        };
        let count = positions.len();
        self.vertices += count;
        self.indices += indices.len();
        CORNERS.check(self.indices)?;
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return Err(format!(
                "there is no vertex {index}; the primitive has {count}"
            ));
        }
        Ok(Some(Shape {
            positions: positions.into_iter().map(DVec3::from).collect(),
            triangles: triangles(mode, &indices),
            material: primitive.material.sound().copied(),
            is_quantised: accessor.component != DataType::F32,
        }))
    }

    fn decompress(
        &self,
        draco: &Draco,
        accessor: &Accessor,
    ) -> Result<(Vec<[f64; 3]>, Vec<u32>), String> {
        let (stream, _) = self.buffers.view(draco.buffer_view)?;
        let limits = DecodeLimits::default()
            .with_max_faces(FACES.1 as u64)
            .with_max_decoded_bytes(self.buffers.allowance() as u64);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(
                &mut DecoderBuffer::new(stream).with_limits(limits),
                &mut mesh,
            )
            .map_err(|error| match error.kind() {
                ErrorKind::LimitExceeded => "it is larger than a level can be".to_owned(),
                _ => error.to_string(),
            })?;
        let sizes = (0..mesh.num_attributes()).map(|at| mesh.attribute(at).buffer().data_size());
        self.buffers.spend(sizes.sum::<usize>().max(stream.len()))?;
        VERTICES.check(self.vertices.saturating_add(mesh.num_points()))?;
        let attribute = draco
            .attributes
            .position
            .and_then(|id| mesh.attribute_by_unique_id(id.try_into().ok()?))
            .filter(|attribute| attribute.num_components() == 3)
            .ok_or("it has no positions")?;
        let components = attribute.read_f32s(mesh.num_points(), 3);
        let positions = components.as_chunks().0.iter();
        Ok((
            positions
                .map(|position| position.map(|component| accessor.real(component.into())))
                .collect(),
            mesh.faces().iter().flatten().map(|point| point.0).collect(),
        ))
    }
}

fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let places = match mode {
        Mode::TriangleStrip => |at: usize| [at, at + 1 + at % 2, at + 2 - at % 2],
        Mode::TriangleFan => |at: usize| [0, at + 1, at + 2],
        _ => return indices.as_chunks().0.to_vec(),
    };
    (0..indices.len().saturating_sub(2))
        .map(|at| places(at).map(|place| indices[place]))
        .collect()
}
