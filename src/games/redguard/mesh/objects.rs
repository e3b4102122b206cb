//! What is decided about each object and material, and the geometry that follows from it.

use std::collections::{BTreeMap, BTreeSet};

use super::facets::{self, Facet};
use super::{Import, markers, materials};
use crate::engine::{DExtent, Ruler, Sides, Solidity, Solids, did_you_mean};
use crate::games::redguard::actor::Surface;
use crate::games::redguard::level::{Decor, MapMarker, limits, some_of};
use crate::games::redguard::math::Angle;
use crate::mesh::conventions;
use crate::mesh::soup::Soup;

/// How one object is imported.
pub struct Treatment {
    pub solidity: Solidity,
    /// Whether the user said that it is solid, so that it cannot be left out.
    pub is_wanted: bool,
    pub is_marker: bool,
    pub sides: Sides,
    /// In place of what its materials say.
    pub surface: Option<Surface>,
}

/// How one material is imported.
pub struct Material {
    pub surface: Surface,
    /// Whether a word of its name gave the surface, and not the scene.
    pub is_guessed: bool,
}

/// By the numbers of the soup's objects and materials.
pub struct Objects {
    pub all: Vec<Treatment>,
    pub materials: Vec<Material>,
    /// For each face, what the conventions make of it.
    faces: Vec<Solidity>,
}

pub struct Geometry {
    pub solid: Vec<Facet>,
    pub decor: Vec<Decor>,
    /// Those that the mesh's own objects and empties stand for.
    pub markers: Vec<MapMarker>,
}

impl Import<'_> {
    pub(super) fn objects(
        &self,
        soup: &Soup,
        warnings: &mut Vec<String>,
    ) -> Result<Objects, String> {
        let names = &soup.objects.all;
        let faces = match self.choices.solids.unwrap_or_default() {
            Solids::ByName => conventions::solidities(soup),
            Solids::Everything => vec![Solidity::Solid; soup.faces.len()],
        };
        let mut usual = vec![None::<Solidity>; names.len()];
        for (face, &own) in soup.faces.iter().zip(&faces) {
            let so_far = usual[face.object].get_or_insert(own);
            if so_far.collides() != own.collides() {
                *so_far = Solidity::Partly;
            }
        }
        let treatment = |(name, usual): (&String, Option<Solidity>)| {
            let choice = self.choices.objects.get(name).cloned().unwrap_or_default();
            Ok(Treatment {
                solidity: match choice.solid {
                    Some(true) => Solidity::Solid,
                    Some(false) => Solidity::Chosen,
                    None => usual.unwrap_or(Solidity::Solid),
                },
                is_wanted: choice.solid == Some(true),
                is_marker: markers::name_of(name).is_some(),
                sides: choice.sides.unwrap_or_default(),
                surface: choice.surface.as_deref().map(Surface::named).transpose()?,
            })
        };
        let all = names.iter().zip(usual).map(treatment);
        Ok(Objects {
            all: all.collect::<Result<_, String>>()?,
            materials: self.materials(&soup.materials.all, warnings),
            faces,
        })
    }

    fn materials(&self, names: &[String], warnings: &mut Vec<String>) -> Vec<Material> {
        for name in self.surfaces.keys() {
            if !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                let hint = did_you_mean(name, names);
                warnings.push(format!("it has no material `{name}`{hint}"));
            }
        }
        let material = |name: &String| {
            let set = (self.surfaces.iter()).find(|(it, _)| it.eq_ignore_ascii_case(name));
            Material {
                surface: set.map_or_else(|| materials::surface_of(name), |(_, &surface)| surface),
                is_guessed: set.is_none(),
            }
        };
        names.iter().map(material).collect()
    }
}

impl Objects {
    /// Whether the face with this number collides.
    pub fn collides(&self, soup: &Soup, face: usize) -> bool {
        let object = &self.all[soup.faces[face].object];
        let is_passed = object.solidity == Solidity::Partly && !self.faces[face].collides();
        object.solidity.collides() && !object.is_marker && !is_passed
    }

    /// The soup must lie on the map. A marker that is made of faces gets this heading.
    pub fn geometry(
        &self,
        soup: &Soup,
        heading: Angle,
        unit: Ruler,
        warnings: &mut Vec<String>,
    ) -> Result<Geometry, String> {
        let (mut solid, mut decor) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let (mut stand_ins, mut count) = (BTreeMap::<_, Vec<_>>::new(), 0);
        let (mut empty_faces, mut their_objects) = (0, BTreeSet::new());
        for (number, face) in soup.faces.iter().enumerate() {
            let (object, name) = (&self.all[face.object], &soup.objects.all[face.object]);
            if object.solidity == Solidity::Backdrop {
                continue;
            }
            let mut outline: Vec<_> = soup.corners_of(face).collect();
            if let Some(name) = markers::name_of(name) {
                stand_ins.entry(name).or_default().extend(outline);
                continue;
            }
            if object.sides == Sides::Flipped {
                outline.reverse();
            }
            let (before, collides) = (count, self.collides(soup, number));
            let facet = |corners| Facet {
                corners,
                face: number,
                object: face.object,
                material: object.surface.is_none().then_some(face.material),
                surface: (object.surface).unwrap_or(self.materials[face.material].surface),
                is_two_sided: object.sides == Sides::Both,
            };
            facets::cover(outline, &mut |corners| {
                count += 1;
                if !collides {
                    let drawn = corners.iter().map(|corner| corner.as_vec3()).collect();
                    return decor.entry(face.object).or_default().push(drawn);
                }
                if object.sides == Sides::Both {
                    count += 1;
                    solid.push(facet(corners.iter().rev().copied().collect()));
                }
                solid.push(facet(corners));
            });
            limits::FACES.check(count)?;
            if count == before && collides {
                empty_faces += 1;
                their_objects.insert(name);
            }
        }
        if empty_faces > 0 {
            warnings.push(format!(
                "faces with no area are left out ({empty_faces}), in {}",
                some_of(their_objects)
            ));
        }
        let at_foot = |(name, corners): (_, Vec<_>)| {
            let extent = DExtent::of(corners);
            markers::on_floor(name, extent.center().with_y(extent.max.y), heading)
        };
        let of_empties = soup.empties.iter().filter_map(markers::of_empty);
        let named = |(object, outlines): (usize, _)| Decor {
            name: soup.objects.all[object].clone(),
            outlines: std::sync::Arc::new(outlines),
            unit,
        };
        Ok(Geometry {
            solid,
            decor: decor.into_iter().map(named).collect(),
            markers: stand_ins
                .into_iter()
                .map(at_foot)
                .chain(of_empties)
                .collect(),
        })
    }
}
