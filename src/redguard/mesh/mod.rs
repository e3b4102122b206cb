//! Makes statics of an OBJ or glTF file, as `docs/levels.md` describes.

mod crowding;
mod facets;
mod gltf;
mod markers;
mod materials;
mod obj;
mod pieces;
mod placement;
mod soup;
mod spawn;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use self::crowding::CANDIDATES;
pub use self::crowding::warning as crowding_warning;
use self::facets::{Extent, Facet};
use self::markers::SPAWN;
pub use self::markers::entrances;
use self::placement::UNITS_PER_METRE;
use self::soup::Soup;
use super::actor::Surface;
use super::level::{MapMarker, MeshUnit, Placed, limits, some_of};
use super::math::{Angle, Point};
use crate::engine::{FileError, MeshOptions, SourceFile, did_you_mean};

pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];

/// A mesh file, and where it goes.
pub struct Import<'a> {
    pub path: &'a Path,
    pub options: MeshOptions,
    /// The place of its origin; none puts it in the middle of the map.
    pub at: Option<Point>,
    pub heading: Angle,
    /// By the name of the material, for those whose names do not tell.
    pub surfaces: BTreeMap<&'a str, Surface>,
    /// The markers that the world has so far. If it has none, the mesh gives it one.
    pub markers: &'a [MapMarker],
}

#[derive(Default)]
pub struct Imported {
    pub statics: Vec<Placed>,
    pub markers: Vec<MapMarker>,
    pub warnings: Vec<String>,
    /// The other files that it was read from.
    pub files: Vec<PathBuf>,
}

impl Import<'_> {
    pub fn run(&self) -> Result<Imported, FileError> {
        let name = self.path.display().to_string();
        let soup = self.read()?;
        let mut imported = self
            .convert(soup)
            .map_err(|cause| FileError::new(&name, cause))?;
        imported
            .warnings
            .iter_mut()
            .for_each(|warning| *warning = format!("{name}: {warning}"));
        Ok(imported)
    }

    fn read(&self) -> Result<Soup, FileError> {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        match extension.to_ascii_lowercase().as_str() {
            "obj" => obj::read(
                &SourceFile::read(self.path)?,
                &self.path.file_stem().unwrap_or_default().to_string_lossy(),
            ),
            "gltf" | "glb" => gltf::read(self.path),
            _ => Err(FileError::new(
                self.path.display().to_string(),
                "a mesh is an .obj, .gltf or .glb file",
            )),
        }
    }

    fn convert(&self, mut soup: Soup) -> Result<Imported, String> {
        let scale = self.options.scale;
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(format!(
                "the scale is the metres in one of its units, so it cannot be {scale}"
            ));
        }
        let mut imported = Imported {
            files: std::mem::take(&mut soup.files),
            ..Imported::default()
        };
        let origin = self.lay_out(&mut soup)?;
        let (facets, mut markers) = self.facets(&soup, &mut imported.warnings)?;
        markers.extend(soup.empties.iter().filter_map(markers::of_empty));
        if markers.is_empty() && self.markers.is_empty() {
            let spot = spawn::find(&facets, origin).ok_or(
                "it has no floor to stand on. Is its up axis set right, and do its normals point outward?",
            )?;
            markers.push(markers::on_floor(SPAWN, spot, self.heading));
        }
        markers.sort_by_key(|marker| marker.name != SPAWN);
        limits::MARKERS.check(markers.len())?;

        let pieces = pieces::group(facets, &entrances(self.markers.iter().chain(&markers)));
        let merged = pieces.iter().filter(|piece| piece.is_merged()).count();
        if merged > 0 {
            imported.warnings.push(format!(
                "crowded objects share models ({merged} of {}), since the engine tests only {CANDIDATES} in one place. \
                 Of two ledges one above the other in a model, it sees only the upper",
                pieces.len()
            ));
        }
        let unit = MeshUnit {
            in_map_units: scale * UNITS_PER_METRE,
            symbol: if scale == 1.0 { "m" } else { "mesh units" },
        };
        imported.statics = pieces
            .into_iter()
            .map(|piece| piece.place(&soup.objects.all, unit))
            .collect();
        imported.markers = markers;
        Ok(imported)
    }

    /// The facets, and the markers that objects stand for.
    fn facets(
        &self,
        soup: &Soup,
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<Facet>, Vec<MapMarker>), String> {
        let materials = &soup.materials.all;
        for name in self.surfaces.keys().filter(|&&name| {
            !materials
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        }) {
            warnings.push(format!(
                "it has no material `{name}`{}",
                did_you_mean(name, materials)
            ));
        }
        let surface = |material: &String| {
            let set = self
                .surfaces
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(material));
            set.map_or_else(|| materials::surface_of(material), |(_, &surface)| surface)
        };
        let surfaces: Vec<_> = materials.iter().map(surface).collect();
        let (mut facets, mut stand_ins) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let (mut empty_faces, mut their_objects) = (0, BTreeSet::new());
        for face in &soup.faces {
            let (object, name) = (face.object, &soup.objects.all[face.object]);
            let outline = soup.corners[face.corners.clone()]
                .iter()
                .map(|&index| soup.vertices[index as usize]);
            if let Some(name) = markers::name_of(name) {
                stand_ins.entry(name).or_default().extend(outline);
                continue;
            }
            let (before, surface) = (facets.len(), surfaces[face.material]);
            facets::cover(outline.collect(), &mut |corners| {
                facets.push(Facet {
                    corners,
                    object,
                    surface,
                })
            });
            limits::FACES.check(facets.len())?;
            if facets.len() == before {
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
            let extent = Extent::of(corners);
            markers::on_floor(name, extent.center().with_y(extent.max.y), self.heading)
        };
        Ok((facets, stand_ins.into_iter().map(at_foot).collect()))
    }
}
