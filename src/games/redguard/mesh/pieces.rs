//! Groups facets into models and subobjects that the engine's queries cannot overlook.
//!
//! A static is a candidate only while its origin's cell is among the active ones, so a model must
//! be narrow. A query sees 64 candidates, so there must be few in any place. And each test against
//! a radius adds squares, so every radius needs some to spare.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use super::crowding::{self, Ball};
use super::facets::{Facet, extent_of, too_wide};
use crate::engine::{DExtent, Ruler};
use crate::games::redguard::collision::Solid;
use crate::games::redguard::level::{
    MeshOrigin, Model, Placed, Polygon, Subobject, spacious_radius,
};
use crate::games::redguard::math::{Matrix, Real, Wide};
use crate::mesh::soup::Soup;

/// Where more models than this meet, they are merged. The rest of the list is left for actors.
const MOST_TOGETHER: usize = 48;
/// The sizes of the cubes whose models are merged, tried in turn. A model of the largest still
/// has every face within 3328 units of its origin along X and Z, where its cell is active.
const MERGED_CUBES: [f64; 2] = [512.0, 2048.0];
const LEAST_SUBOBJECT: usize = 12;

/// The facets of one model.
pub struct Piece {
    facets: Vec<Facet>,
    /// On whole map units, as a static's position is.
    origin: DVec3,
    radius: f32,
}

impl Piece {
    fn new(facets: Vec<Facet>) -> Self {
        let origin = extent_of(&facets).center().round();
        let corners = facets.iter().flat_map(|facet| &facet.corners);
        let radius = spacious_radius(corners.map(|corner| wide(corner - origin)));
        Self {
            facets,
            origin,
            radius,
        }
    }

    fn ball(&self) -> Ball {
        Ball {
            center: self.origin,
            radius: self.radius.into(),
        }
    }

    pub fn is_merged(&self) -> bool {
        self.facets
            .iter()
            .any(|facet| facet.object != self.facets[0].object)
    }

    /// `counts` has how many faces each object has in the pieces that are placed already.
    pub fn place(mut self, soup: &Soup, unit: Ruler, counts: &mut [u32]) -> Placed {
        self.facets.sort_by_key(|facet| facet.object);
        let (mut vertices, mut faces, mut centers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut objects, mut deadly_materials) = (Vec::new(), BTreeMap::new());
        let mut earlier_faces = Vec::new();
        for run in self.facets.chunk_by(|a, b| a.object == b.object) {
            earlier_faces.push(counts[run[0].object]);
            objects.push((faces.len() as u32, soup.objects.all[run[0].object].clone()));
            for facet in run {
                let corners = (vertices.len() as u32..)
                    .take(facet.corners.len())
                    .collect();
                vertices.extend(
                    facet
                        .corners
                        .iter()
                        .map(|&corner| wide(corner - self.origin).stored()),
                );
                if let Some(face) = Polygon::through(corners, &vertices, facet.surface) {
                    if facet.is_deadly() {
                        let material = facet.material.map(|it| soup.materials.all[it].clone());
                        deadly_materials.insert(faces.len() as u32, material);
                    }
                    centers.push((faces.len() as u32, facet.extent().center()));
                    faces.push(face);
                    counts[facet.object] += 1;
                }
            }
        }
        let mut subobjects = Vec::new();
        // A query tests every subobject and then the faces of a few, so this many costs least.
        let most = centers.len().isqrt().max(LEAST_SUBOBJECT);
        divide(&mut centers, most, &mut |indices| {
            subobjects.push(Subobject::around(indices, &faces, &vertices))
        });
        let name = match &objects[..] {
            [(_, only)] => only.clone(),
            all => format!("{} and {} more", all[0].1, all.len() - 1),
        };
        Placed {
            name: name.clone(),
            position: Real::from(self.origin.as_vec3().to_array()).rounded(),
            model: Arc::new(Model {
                name,
                radius: self.radius,
                frames: vec![vertices],
                faces,
                subobjects,
                mesh: Some(MeshOrigin {
                    unit,
                    objects,
                    earlier_faces,
                    deadly_materials,
                }),
                ..Model::default()
            }),
            matrix: Matrix::default(),
            candidate_type: Solid::STATIC,
        }
    }
}

/// One piece for each object, as far as the engine allows. The player is placed at `entrances`.
pub fn group(facets: Vec<Facet>, entrances: &[DVec3]) -> Vec<Piece> {
    let mut objects = BTreeMap::<_, Vec<_>>::new();
    for facet in facets {
        objects.entry(facet.object).or_default().push(facet);
    }
    let mut pieces = Vec::new();
    objects
        .into_values()
        .for_each(|facets| narrow(facets, &mut pieces));
    for size in MERGED_CUBES {
        let balls: Vec<_> = pieces.iter().map(Piece::ball).collect();
        let crowded = crowding::find(&balls, MOST_TOGETHER, entrances);
        if crowded.spots.is_empty() {
            break;
        }
        let (mut cubes, mut kept) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (piece, is_crowded) in pieces.into_iter().zip(crowded.is_involved) {
            if is_crowded {
                cubes
                    .entry((piece.origin / size).floor().as_ivec3().to_array())
                    .or_default()
                    .extend(piece.facets);
            } else {
                kept.push(piece);
            }
        }
        kept.extend(cubes.into_values().map(Piece::new));
        pieces = kept;
    }
    pieces
}

/// Halves an object until each part is narrow enough. No facet is too wide on its own.
fn narrow(facets: Vec<Facet>, pieces: &mut Vec<Piece>) {
    let Some(axis) = too_wide(extent_of(&facets)) else {
        return pieces.push(Piece::new(facets));
    };
    let middle = DExtent::of(facets.iter().map(|facet| facet.extent().center())).center()[axis];
    let halves: (Vec<_>, Vec<_>) = facets
        .into_iter()
        .partition(|facet| facet.extent().center()[axis] < middle);
    narrow(halves.0, pieces);
    narrow(halves.1, pieces);
}

/// Gives `add` groups of at most `most` faces that lie together.
fn divide(centers: &mut [(u32, DVec3)], most: usize, add: &mut impl FnMut(Vec<u32>)) {
    if centers.len() <= most {
        let mut indices: Vec<_> = centers.iter().map(|&(index, _)| index).collect();
        indices.sort_unstable();
        return add(indices);
    }
    let axis = DExtent::of(centers.iter().map(|&(_, center)| center))
        .size()
        .max_position();
    let half = centers.len() / 2;
    // The index breaks ties, so the halves do not depend on how the library selects.
    centers.select_nth_unstable_by(half, |a, b| {
        a.1[axis].total_cmp(&b.1[axis]).then(a.0.cmp(&b.0))
    });
    let (first, second) = centers.split_at_mut(half);
    divide(first, most, add);
    divide(second, most, add);
}

pub fn wide(vector: DVec3) -> Wide {
    Wide::from(vector.to_array())
}
