//! The other files that a scene is made from: meshes, heightmaps and a SYSTEM.INI.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::file::MeshFile;
use super::heightmap::Heightmap;
use super::{fault, point};
use crate::engine::{Choices, FileError, MeshOptions, MeshReport, SourceFile};
use crate::games::redguard::actor::Surface;
use crate::games::redguard::level::{Decor, MapMarker, Placed, limits, some_of};
use crate::games::redguard::math::{Angle, Point};
use crate::games::redguard::settings::Settings;
use crate::games::redguard::{install, mesh};

const MOST_INCLUDES: usize = 1024;

pub struct Includes<'s> {
    source: &'s SourceFile,
    /// The scene's format version.
    version: u32,
    /// The recording's, which come before the scene's own.
    choices: &'s Choices,
    /// Of all the meshes so far.
    pub report: Option<MeshReport>,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// Over all the worlds, since one small scene can name one large mesh many times.
    mesh_faces: usize,
}

impl<'s> Includes<'s> {
    pub fn new(source: &'s SourceFile, version: u32, choices: &'s Choices) -> Self {
        Self {
            source,
            version,
            choices,
            report: None,
            files: Vec::new(),
            warnings: Vec::new(),
            mesh_faces: 0,
        }
    }

    pub fn settings(&mut self, file: &str) -> Result<Settings, FileError> {
        install::read_settings(&self.find(file)?, &mut self.warnings)
    }

    pub fn heightmap(&mut self, file: &str) -> Result<Heightmap, FileError> {
        Heightmap::read(&self.find(file)?)
    }

    /// The statics of a mesh. The markers and decor that it brings are added to the world's.
    pub fn mesh(
        &mut self,
        file: &MeshFile,
        world: u16,
        origin: Point,
        markers: &mut Vec<MapMarker>,
        decor: &mut Vec<Decor>,
    ) -> Result<Vec<Placed>, FileError> {
        let source = self.source;
        let surfaces = file.surfaces.iter().map(|(material, name)| {
            Ok((
                material.as_str(),
                Surface::named(name).map_err(|cause| fault(source, name, cause))?,
            ))
        });
        let own = self.own_choices(file)?;
        let (mut choices, key) = (
            self.choices.over(own.clone()),
            format!("{world}: {}", file.file),
        );
        choices.markers.retain(|marker| marker.mesh == key);
        let import = mesh::Import {
            choices: &choices,
            path: &self.find(&file.file)?,
            options: MeshOptions {
                scale: file.scale.unwrap_or(MeshOptions::default().scale),
                up: file.up,
            },
            at: Some(origin + point(file.at).map_err(|cause| fault(source, &file.file, cause))?),
            heading: Angle(file.heading).wrapped(),
            surfaces: surfaces.collect::<Result<_, FileError>>()?,
            markers,
        };
        let imported = import.run()?;
        self.mesh_faces += imported
            .statics
            .iter()
            .map(|placed| placed.model.faces.len())
            .chain(imported.decor.iter().map(|object| object.outlines.len()))
            .sum::<usize>();
        limits::FACES
            .check(self.mesh_faces)
            .map_err(|cause| fault(source, &file.file, cause))?;
        markers.extend(imported.markers);
        self.files.extend(imported.files);
        decor.extend(imported.decor);
        let named = |text: String| format!("{}: {text}", file.file);
        let idle = idle_choices(&own, Some(&imported.report));
        self.warnings
            .extend(imported.warnings.into_iter().chain(idle).map(named));
        let mut report = imported.report;
        report.decisions = report.decisions.into_iter().map(named).collect();
        report
            .markers
            .iter_mut()
            .for_each(|marker| marker.mesh.clone_from(&key));
        match &mut self.report {
            None => self.report = Some(report),
            Some(all) => {
                all.decisions.extend(report.decisions);
                all.objects.extend(report.objects);
                all.markers.extend(report.markers);
            }
        }
        Ok(imported.statics)
    }

    /// What the scene says of a mesh, or means by its version.
    fn own_choices(&self, file: &MeshFile) -> Result<Choices, FileError> {
        let stated = Choices {
            solids: file.solids,
            start: file.start,
            objects: file.objects.clone(),
            ..Choices::default()
        };
        match self.version {
            1 if stated == Choices::default() => Ok(Choices::of_version_1()),
            1 => Err(fault(
                self.source,
                &file.file,
                "`solids`, `start` and `objects` need `version: 2`",
            )),
            _ => Ok(stated),
        }
    }

    /// A path is relative to the scene, with either kind of slash.
    fn find(&mut self, file: &str) -> Result<PathBuf, FileError> {
        let folder = self.source.folder.clone().unwrap_or_default();
        let path = folder.join(file.replace('\\', "/"));
        // A scene that was written on Windows may not keep to the case of the names.
        let found = if path.exists() {
            Some(path.clone())
        } else {
            install::find_in_any_case(&folder, file)
        };
        let found = found.ok_or_else(|| {
            fault(
                self.source,
                file,
                format!("there is no file {}", path.display()),
            )
        })?;
        if self.files.len() >= MOST_INCLUDES {
            return Err(fault(
                self.source,
                file,
                format!("a scene includes at most {MOST_INCLUDES} files"),
            ));
        }
        self.files.push(found.clone());
        Ok(found)
    }
}

/// A warning of the choices whose objects are gone, as after a renaming.
pub fn idle_choices(choices: &Choices, report: Option<&MeshReport>) -> Option<String> {
    let objects = report.iter().flat_map(|report| &report.objects);
    let names: BTreeSet<_> = objects.map(|object| &object.name).collect();
    let idle: Vec<_> = choices
        .objects
        .keys()
        .filter(|it| !names.contains(it))
        .collect();
    (!idle.is_empty()).then(|| {
        format!(
            "these have a choice, but no object has their name: {}",
            some_of(idle)
        )
    })
}
