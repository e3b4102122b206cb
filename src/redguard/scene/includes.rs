//! The other files that a scene is made from: meshes, heightmaps and a SYSTEM.INI.

use std::path::PathBuf;

use super::file::MeshFile;
use super::heightmap::Heightmap;
use super::{fault, point};
use crate::engine::{FileError, MeshOptions, SourceFile};
use crate::redguard::actor::Surface;
use crate::redguard::level::{MapMarker, Placed, limits};
use crate::redguard::math::{Angle, Point};
use crate::redguard::settings::Settings;
use crate::redguard::{install, mesh};

const MOST_INCLUDES: usize = 1024;

pub struct Includes<'s> {
    source: &'s SourceFile,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// Over all the worlds, since one small scene can name one large mesh many times.
    mesh_faces: usize,
}

impl<'s> Includes<'s> {
    pub fn new(source: &'s SourceFile) -> Self {
        Self {
            source,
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

    /// The statics of a mesh. The markers that it brings are added to the world's.
    pub fn mesh(
        &mut self,
        file: &MeshFile,
        origin: Point,
        markers: &mut Vec<MapMarker>,
    ) -> Result<Vec<Placed>, FileError> {
        let source = self.source;
        let surfaces = file.surfaces.iter().map(|(material, name)| {
            Ok((
                material.as_str(),
                Surface::named(name).map_err(|cause| fault(source, name, cause))?,
            ))
        });
        let import = mesh::Import {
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
            .sum::<usize>();
        limits::FACES
            .check(self.mesh_faces)
            .map_err(|cause| fault(source, &file.file, cause))?;
        markers.extend(imported.markers);
        self.files.extend(imported.files);
        self.warnings.extend(imported.warnings);
        Ok(imported.statics)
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
