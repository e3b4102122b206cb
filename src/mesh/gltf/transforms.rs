//! Where nodes, instances and skins put a mesh.

use std::collections::HashMap;

use glam::{DMat4, DQuat, DVec3, DVec4};
use gltf::accessor::Dimensions;

use super::MOST_NESTING;
use super::accessors::Accessor;
use super::buffers::Buffers;
use super::schema::{Instancing, Node};
use crate::engine::limit::Limit;

const MATRICES: Limit = Limit("instances and joints", 1_000_000);

pub fn parent_from(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(columns) => DMat4::from_cols_array(columns),
        None => DMat4::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
            node.translation.map_or(DVec3::ZERO, DVec3::from),
        ),
    }
}

/// Reads the transforms that lie in buffers, and holds all of them together to a limit.
pub struct Transforms<'a> {
    buffers: &'a Buffers<'a>,
    pub parents: HashMap<usize, usize>,
    skins: HashMap<usize, Option<DMat4>>,
    matrices: usize,
}

impl<'a> Transforms<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        let nodes = buffers.document.nodes.iter().enumerate();
        Self {
            buffers,
            parents: nodes
                .flat_map(|(index, node)| node.children.iter().map(move |&child| (child, index)))
                .collect(),
            skins: HashMap::new(),
            matrices: 0,
        }
    }

    /// The place of each instance within its node.
    pub fn instances(&mut self, instancing: &Instancing) -> Result<Vec<DMat4>, String> {
        let attributes = &instancing.attributes;
        let moves = self.read(attributes.translation, Dimensions::Vec3)?;
        let turns = self.read(attributes.rotation, Dimensions::Vec4)?;
        let scales = self.read(attributes.scale, Dimensions::Vec3)?;
        let counts = [
            moves.as_ref().map(Vec::len),
            turns.as_ref().map(Vec::len),
            scales.as_ref().map(Vec::len),
        ];
        // With none of the three, all the instances lie in one place.
        let count = counts.into_iter().flatten().next().unwrap_or(1);
        if counts.into_iter().flatten().any(|other| other != count) {
            return Err("their attributes differ in length".into());
        }
        self.matrices += count;
        let instance = |at: usize| {
            // A quantised rotation is not quite of unit length.
            let turn = turns.as_ref().map_or(DVec4::W, |all| all[at].into());
            DMat4::from_scale_rotation_translation(
                scales.as_ref().map_or(DVec3::ONE, |all| all[at].into()),
                DQuat::from_vec4(turn.normalize_or(DVec4::W)),
                moves.as_ref().map_or(DVec3::ZERO, |all| all[at].into()),
            )
        };
        Ok((0..count).map(instance).collect())
    }

    /// Where a skin's first joint puts a mesh in the world; none if the skin does not say. A skinned
    /// mesh that is quantised has its true size and place only there, and not in its node.
    pub fn of_skin(&mut self, index: usize) -> Result<Option<DMat4>, String> {
        if let Some(&known) = self.skins.get(&index) {
            return Ok(known);
        }
        let document = self.buffers.document;
        let skins = document.skins.sound();
        let Some(skin) = skins.and_then(|skins| skins.get(index)?.sound()) else {
            return Ok(None);
        };
        let inverses = self.read(Some(skin.inverse_bind_matrices), Dimensions::Mat4)?;
        let inverses = inverses.unwrap_or_default();
        self.matrices += inverses.len();
        let first = skin.joints.first().zip(inverses.first());
        let found = first.and_then(|(&joint, inverse)| {
            std::iter::successors(Some(joint), |node| self.parents.get(node).copied())
                .take(MOST_NESTING + 1)
                .try_fold(DMat4::from_cols_array(inverse), |below, node| {
                    Some(parent_from(document.nodes.get(node)?) * below)
                })
        });
        self.skins.insert(index, found);
        Ok(found)
    }

    fn read<const N: usize>(
        &self,
        accessor: Option<usize>,
        shape: Dimensions,
    ) -> Result<Option<Vec<[f64; N]>>, String> {
        accessor
            .map(|index| Accessor::new(self.buffers, index, shape)?.reals(MATRICES, self.matrices))
            .transpose()
    }
}
