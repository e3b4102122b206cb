//! Builds one world of a scene.

use super::cast::Cast;
use super::file::{FeatureFile, MarkerFile, StaticFile, TerrainFile, WorldFile};
use super::includes::Includes;
use super::{angles, fault, landscape, point};
use crate::engine::{FileError, SourceFile};
use crate::games::redguard::collision::Solid;
use crate::games::redguard::level::{Level, MapMarker, Placed, Statics, Template, Terrain, limits};
use crate::games::redguard::math::{Angle, Matrix, Point};

pub fn build(
    source: &SourceFile,
    world: &WorldFile,
    roles: &[Template],
    cast: &mut Cast,
    includes: &mut Includes,
) -> Result<Level, FileError> {
    let origin = point(world.origin).map_err(|cause| source.error_near("origin:", cause))?;
    let place =
        |name: &str, at| Ok(origin + point(at).map_err(|cause| fault(source, name, cause))?);
    let mut placed = |files: &[StaticFile], usual_type: u8| -> Result<Vec<_>, FileError> {
        let one = |file: &StaticFile| {
            Ok(Placed {
                name: file.name.clone(),
                model: cast.model(&file.name, &file.model)?,
                position: place(&file.name, file.at)?,
                matrix: Matrix::of(angles(file.pitch, file.heading, file.roll)),
                candidate_type: file.candidate_type.unwrap_or(usual_type),
            })
        };
        files.iter().map(one).collect()
    };
    let (mut statics, transients) = (
        placed(&world.statics, Solid::STATIC)?,
        placed(&world.transients, Solid::LOOSE)?,
    );
    let mut templates = roles.to_vec();
    for file in &world.actors {
        templates.push(Template {
            position: place(&file.name, file.at)?.q8(),
            ..cast.template(file)?
        });
    }
    let marker = |file: &MarkerFile| {
        Ok(MapMarker {
            name: file.name.clone(),
            about: file.about.clone(),
            position: place(&file.name, file.at)?,
            heading: Angle(file.heading).wrapped(),
        })
    };
    let mut markers = world
        .markers
        .iter()
        .map(marker)
        .collect::<Result<_, FileError>>()?;
    let mut decor = Vec::new();
    for file in &world.meshes {
        statics.extend(includes.mesh(file, world.number, origin, &mut markers, &mut decor)?);
    }
    limits::check_statics(&statics).map_err(|cause| source.error_near("worlds:", cause))?;
    let terrain = world
        .terrain
        .as_ref()
        .map(|file| terrain(source, file, origin, includes));
    Ok(Level {
        number: world.number,
        name: world.name.clone(),
        statics: Statics::new(statics),
        transients,
        decor,
        terrain: terrain.transpose()?,
        templates,
        markers: markers.into_iter().map(Some).collect(),
        ..Level::default()
    })
}

fn terrain(
    source: &SourceFile,
    file: &TerrainFile,
    origin: Point,
    includes: &mut Includes,
) -> Result<Terrain, FileError> {
    let heightmaps = file.features.iter().filter_map(|feature| match feature {
        FeatureFile::Heightmap { file, .. } => Some(includes.heightmap(file)),
        _ => None,
    });
    let heightmaps = heightmaps.collect::<Result<_, _>>()?;
    let built = landscape::build(file, origin, heightmaps, &mut includes.warnings);
    built.map_err(|cause| source.error_near("terrain:", cause))
}
