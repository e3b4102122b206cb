//! Makes statics of an OBJ or glTF file, as `docs/levels.md` describes.

mod backdrop;
mod catch_plane;
mod columns;
mod crowding;
mod facets;
mod flaws;
mod markers;
mod materials;
mod objects;
mod origin_start;
mod pieces;
mod placement;
mod report;
mod shells;
mod start;
mod walk_map;
mod widest_floor;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use self::crowding::warning as crowding_warning;
pub use self::markers::entrances;
use self::walk_map::WalkMap;
use super::actor::Surface;
use super::collision::CANDIDATES;
use super::level::{Decor, MapMarker, Placed, adjusting, limits};
use super::math::{Angle, Point};
use crate::engine::{Choices, FileError, MeshOptions, MeshReport, ObjectChoice};
use crate::mesh::soup::Soup;

/// A mesh file, and where it goes.
pub struct Import<'a> {
    pub path: &'a Path,
    pub options: MeshOptions,
    pub choices: &'a Choices,
    /// The place of its origin; none puts it in the middle of the map.
    pub at: Option<Point>,
    pub heading: Angle,
    /// By the name of the material, for those whose names do not tell.
    pub surfaces: BTreeMap<&'a str, Surface>,
    /// The markers that the world has so far. If it has none, the mesh gives it one.
    pub markers: &'a [MapMarker],
}

pub struct Imported {
    pub statics: Vec<Placed>,
    pub decor: Vec<Decor>,
    pub markers: Vec<MapMarker>,
    pub report: MeshReport,
    pub warnings: Vec<String>,
    /// The other files that it was read from.
    pub files: Vec<PathBuf>,
}

impl Import<'_> {
    pub fn run(&self) -> Result<Imported, FileError> {
        let soup = crate::mesh::read(self.path)?;
        let fault = |cause| FileError::new(self.path.display().to_string(), cause);
        self.convert(soup).map_err(fault)
    }

    fn convert(&self, mut soup: Soup) -> Result<Imported, String> {
        let scale = self.options.scale;
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(format!(
                "the scale is the metres in one of its units, so it cannot be {scale}"
            ));
        }
        let mut warnings = Vec::new();
        let mut objects = self.objects(&soup, &mut warnings)?;
        let origin = self.lay_out(&mut soup, &mut objects, &mut warnings)?;
        let geometry = objects.geometry(&soup, self.heading, self.ruler(origin), &mut warnings)?;
        let facets = geometry.solid;

        let shells = shells::of(&soup, &objects);
        let shunned = catch_plane::find(&facets, &shells, &soup);
        let map = WalkMap::of(&facets, &shunned, &shells, origin);
        let start = self.start(
            geometry.markers,
            &facets,
            &map,
            &soup,
            origin,
            &mut warnings,
        );
        limits::MARKERS.check(start.markers.len())?;
        let all_entrances = entrances(self.markers.iter().chain(&start.markers));
        let flaws = flaws::find(
            &facets,
            &shells,
            &map,
            &soup,
            all_entrances.first().copied(),
        );
        warnings.extend(flaws::warnings(&flaws, &shells, &soup, |place| {
            self.ruler(origin).place(place)
        }));
        let report = self.report(&soup, &objects, &facets, &shunned, &flaws, &start);

        let pieces = pieces::group(facets, &all_entrances);
        let merged = pieces.iter().filter(|piece| piece.is_merged()).count();
        if merged > 0 {
            warnings.push(format!(
                "crowded objects share models ({merged} of {}), since the engine tests only {CANDIDATES} in one place. \
                 Of two ledges one above the other in a model, it sees only the upper",
                pieces.len()
            ));
        }
        let mut counts = vec![0; soup.objects.all.len()];
        let place = |piece: pieces::Piece| piece.place(&soup, self.ruler(origin), &mut counts);
        let (mut statics, mut decor) = (
            Vec::from_iter(pieces.into_iter().map(place)),
            geometry.decor,
        );
        for (name, choice) in &self.choices.objects {
            // Its sides have been seen to, since the start and the flaws depend on them.
            let rest = ObjectChoice {
                offset: choice.offset,
                flipped_faces: choice.flipped_faces.clone(),
                ..ObjectChoice::default()
            };
            if rest != ObjectChoice::default() && soup.objects.all.contains(name) {
                warnings.extend(adjusting::adjust(&mut statics, &mut decor, name, &rest).err());
            }
        }
        Ok(Imported {
            statics,
            decor,
            markers: start.markers,
            report,
            warnings,
            files: soup.files,
        })
    }
}
