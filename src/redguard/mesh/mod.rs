//! Makes statics of an OBJ or glTF file, as `docs/levels.md` describes.

mod crowding;
mod facets;
mod gltf;
mod materials;
mod obj;
mod pieces;
mod soup;
mod spawn;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glam::DVec3;

pub use self::crowding::warning as crowding_warning;
use self::facets::{Extent, Facet};
use self::soup::Soup;
use super::actor::Surface;
use super::level::{MapMarker, MeshUnit, Placed, limits, some_of};
use super::math::{Angle, Angles, Matrix, Point, Q8, Units, heading_of};
use crate::engine::{LoadError, MeshOptions, SourceFile, UpAxis, did_you_mean};

pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];
/// The player is 128 units tall, and is taken to measure 1.8 m.
const UNITS_PER_METRE: f64 = 128.0 / 1.8;
const MAP_SIDE: f64 = 65536.0;
/// A mesh that lies off the map is moved by a multiple of this, so that editing seldom moves it.
const SHIFT_STEP: f64 = 8192.0;
/// How far above a floor the player's origin is.
const STANDING: Units = Units(64);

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
    pub fn run(&self) -> Result<Imported, LoadError> {
        let name = self.path.display().to_string();
        let soup = self.read()?;
        let mut imported = self
            .convert(soup)
            .map_err(|cause| LoadError::new(&name, cause))?;
        imported
            .warnings
            .iter_mut()
            .for_each(|warning| *warning = format!("{name}: {warning}"));
        Ok(imported)
    }

    fn read(&self) -> Result<Soup, LoadError> {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        match extension.to_ascii_lowercase().as_str() {
            "obj" => obj::read(
                &SourceFile::read(self.path)?,
                &self.path.file_stem().unwrap_or_default().to_string_lossy(),
            ),
            "gltf" | "glb" => gltf::read(self.path),
            _ => Err(LoadError::new(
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
        for empty in &soup.empties {
            let heading = heading_of(
                pieces::wide(empty.forward.normalize_or_zero() * 4096.0)
                    .stored()
                    .rounded::<Q8>(),
            );
            markers
                .extend(marker_name(&empty.name).map(|name| marker(name, empty.position, heading)));
        }
        if markers.is_empty() && self.markers.is_empty() {
            let spot = spawn::find(&facets, origin).ok_or(
                "it has no floor to stand on. Is its up axis set right, and do its normals point outward?",
            )?;
            markers.push(marker(SPAWN, spot, self.heading));
        }
        markers.sort_by_key(|marker| marker.name != SPAWN);
        limits::MARKERS.check(markers.len())?;

        let pieces = pieces::group(facets, &entrances(self.markers.iter().chain(&markers)));
        let merged = pieces.iter().filter(|piece| piece.is_merged()).count();
        if merged > 0 {
            imported.warnings.push(format!(
                "crowded objects share models ({merged} of {}), since the engine tests only 64 in one place. \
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

    /// Takes the soup to its place in map units, and returns the place of its origin.
    fn lay_out(&self, soup: &mut Soup) -> Result<DVec3, String> {
        let turn = Matrix::of(Angles::upright(self.heading));
        let turned = |DVec3 { x, y, z }| {
            // Both are rotations, so every face keeps its winding.
            let upright = match self.options.up {
                UpAxis::Y => DVec3::new(x, -y, -z),
                UpAxis::Z => DVec3::new(x, -z, y),
            };
            DVec3::from(
                turn.apply(pieces::wide(
                    upright * (self.options.scale * UNITS_PER_METRE),
                ))
                .to_array(),
            )
        };
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = turned(*vertex));
        let used = || {
            soup.corners
                .iter()
                .map(|&index| soup.vertices[index as usize])
        };
        if soup.corners.is_empty() {
            return Err("it has no faces".into());
        }
        if !used().all(DVec3::is_finite) {
            return Err("a coordinate is not a number".into());
        }
        let origin = self.origin_for(Extent::of(used()))?;
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = facets::snapped(*vertex + origin));
        for empty in &mut soup.empties {
            (empty.position, empty.forward) =
                (turned(empty.position) + origin, turned(empty.forward));
        }
        Ok(origin)
    }

    fn origin_for(&self, extent: Extent) -> Result<DVec3, String> {
        let (least, most) = (
            DVec3::new(0.0, -MAP_SIDE / 2.0, 0.0),
            DVec3::new(MAP_SIDE, MAP_SIDE / 2.0, MAP_SIDE),
        );
        let fits = |origin: &DVec3| {
            (extent.min + origin).cmpge(least).all()
                && (extent.max + origin).cmple(most - 1.0).all()
        };
        let middle = (least + most) / 2.0;
        let choices = match self.at {
            Some(at) => vec![at.drawn().as_dvec3()],
            None => vec![
                middle,
                middle - (extent.center() / SHIFT_STEP).round() * SHIFT_STEP,
                middle - extent.center().round(),
            ],
        };
        choices.into_iter().find(fits).ok_or_else(|| {
            let [size, side] = [extent.size().max_element(), MAP_SIDE].map(|length| length / UNITS_PER_METRE);
            if size < side - 1.0 {
                return format!("it reaches past the edge of the map, whose X and Z run from 0 to {MAP_SIDE}; change its `at` or the world's `origin`");
            }
            format!(
                "at a scale of {} it is {size:.0} m across, and the map is {side:.0} m. Set the scale to the metres in one of its units: \
                 0.03125 suits TrenchBroom, and 0.01 centimetres",
                self.options.scale
            )
        })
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
            if let Some(name) = marker_name(name) {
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
            marker(name, extent.center().with_y(extent.max.y), self.heading)
        };
        Ok((facets, stand_ins.into_iter().map(at_foot).collect()))
    }
}

const SPAWN: &str = "spawn";

/// An object called `Spawn` or `Spawn.NAME` is a marker, and not solid.
fn marker_name(object: &str) -> Option<&str> {
    let (first, rest) = object.split_once('.').unwrap_or((object, SPAWN));
    first.eq_ignore_ascii_case(SPAWN).then_some(rest)
}

fn marker(name: &str, floor: DVec3, heading: Angle) -> MapMarker {
    let floor: Point = pieces::wide(floor.clamp(DVec3::splat(-MAP_SIDE), DVec3::splat(MAP_SIDE)))
        .stored()
        .rounded();
    MapMarker {
        name: name.to_owned(),
        about: String::new(),
        position: floor.lowered(-STANDING),
        heading,
    }
}

/// The places where the player is put down.
pub fn entrances<'a>(markers: impl IntoIterator<Item = &'a MapMarker>) -> Vec<DVec3> {
    markers
        .into_iter()
        .map(|marker| marker.position.drawn().as_dvec3())
        .collect()
}
