//! Scene files, which `docs/redguard-scenes.md` describes.

mod cast;
mod file;
mod heightmap;
mod includes;
mod landscape;
mod solids;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use self::cast::Cast;
use self::file::{FeatureFile, MarkerFile, SceneFile, StaticFile, TerrainFile, WorldFile};
use self::includes::Includes;
pub use self::solids::surface_named;
use super::collision::Solid;
use super::level::{Level, MapMarker, Placed, Statics, Template, Terrain, Worlds, limits};
use super::math::{Angle, Angles, Matrix, Point, Units};
use super::settings::Settings;
use super::state::State;
use super::{mesh, stand_in};
use crate::engine::{LoadError, MeshOptions, SourceFile, World};

/// No coordinate or size goes past the side of the game's map.
const MOST_UNITS: i32 = 65536;
const MOST_WORLDS: usize = 256;
const MOST_FEATURES: usize = 4096;

pub fn load(source: &SourceFile) -> Result<Box<dyn World>, LoadError> {
    let file: SceneFile = source.parse_ron()?;
    check_limits(&file).map_err(|cause| source.error_near("worlds:", cause))?;
    let mut includes = Includes::new(source);
    let included = file.system_ini.as_ref().map(|name| includes.settings(name));
    let mut settings = included.transpose()?.unwrap_or_default();
    for (key, &value) in &file.settings {
        settings
            .set(key, value)
            .map_err(|cause| fault(source, key, cause))?;
    }

    let mut cast = Cast::new(source, &file, &settings)?;
    let roles = cast.player_roles(&file)?;
    let levels = file
        .worlds
        .iter()
        .map(|world| level(source, world, &roles, &mut cast, &mut includes));
    let levels = levels.collect::<Result<Vec<_>, _>>()?;
    let mut worlds = Worlds::default();
    worlds.contents.about = "Redguard scene".into();
    (worlds.contents.files, worlds.contents.warnings) = (includes.files, includes.warnings);
    start(levels, cast, worlds, &settings).map_err(|cause| source.error(cause))
}

/// The scene that has only one mesh and the built-in player.
pub fn of_mesh(path: &Path, options: MeshOptions) -> Result<Box<dyn World>, LoadError> {
    let import = mesh::Import {
        path,
        options,
        at: None,
        heading: Angle::ZERO,
        surfaces: BTreeMap::new(),
        markers: &[],
    };
    let imported = import.run()?;
    let (source, file) = (
        SourceFile::new(path.display().to_string(), ""),
        SceneFile::default(),
    );
    let settings = Settings::default();
    let mut cast = Cast::new(&source, &file, &settings)?;
    limits::check_statics(&imported.statics).map_err(|cause| source.error(cause))?;
    let level = Level {
        number: WorldFile::default().number,
        name: path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        statics: Statics::new(imported.statics),
        templates: cast.player_roles(&file)?,
        markers: imported.markers.into_iter().map(Some).collect(),
        ..Level::default()
    };
    let mut worlds = Worlds::default();
    worlds.contents.about = "mesh, with Redguard's built-in player".into();
    (worlds.contents.files, worlds.contents.warnings) = (imported.files, imported.warnings);
    start(vec![level], cast, worlds, &settings).map_err(|cause| source.error(cause))
}

/// Gives the levels what they share, and enters the first at its first marker.
fn start(
    levels: Vec<Level>,
    cast: Cast,
    mut worlds: Worlds,
    settings: &Settings,
) -> Result<Box<dyn World>, String> {
    let (models, program) = cast.finish();
    let (program, moves) = (Arc::new(program), Arc::new(stand_in::moves()));
    let first = &levels[0];
    let (number, heading) = (
        first.number,
        first.marker(0).map_or(Angle::ZERO, |marker| marker.heading),
    );
    for mut level in levels {
        (level.models, level.program, level.moves) =
            (models.clone(), program.clone(), moves.clone());
        let entrances = mesh::entrances(level.markers.iter().flatten());
        let crowding = mesh::crowding_warning(level.statics.placed(), &entrances);
        worlds.add(level, crowding.into_iter().collect());
    }
    Ok(Box::new(State::new(
        Arc::new(worlds),
        settings.clone(),
        number,
        0,
        heading,
    )?))
}

fn check_limits(file: &SceneFile) -> Result<(), String> {
    let total = |count: fn(&WorldFile) -> usize| file.worlds.iter().map(count).sum::<usize>();
    limits::ACTORS.check(total(|world| world.actors.len()) + file.definitions.len())?;
    limits::STATICS.check(total(|world| world.statics.len() + world.transients.len()))?;
    limits::MARKERS.check(total(|world| world.markers.len()))?;
    if file.worlds.len() > MOST_WORLDS {
        return Err(format!("a scene has at most {MOST_WORLDS} worlds"));
    }
    if total(|world| {
        world
            .terrain
            .as_ref()
            .map_or(0, |terrain| terrain.features.len())
    }) > MOST_FEATURES
    {
        return Err(format!(
            "a scene has at most {MOST_FEATURES} features of terrain"
        ));
    }
    for (index, world) in file.worlds.iter().enumerate() {
        if file.worlds[..index]
            .iter()
            .any(|earlier| earlier.number == world.number)
        {
            return Err(format!("two worlds have the number {}", world.number));
        }
        if world.markers.is_empty() && world.meshes.is_empty() {
            return Err(format!(
                "world {} needs a marker for the player to enter at",
                world.number
            ));
        }
    }
    if file.worlds.is_empty() {
        Err("a scene needs at least one world".into())
    } else {
        Ok(())
    }
}

fn level(
    source: &SourceFile,
    world: &WorldFile,
    roles: &[Template],
    cast: &mut Cast,
    includes: &mut Includes,
) -> Result<Level, LoadError> {
    let origin = point(world.origin).map_err(|cause| source.error_near("origin:", cause))?;
    let place =
        |name: &str, at| Ok(origin + point(at).map_err(|cause| fault(source, name, cause))?);
    let mut placed = |files: &[StaticFile], usual_type: u8| -> Result<Vec<_>, LoadError> {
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
        .collect::<Result<_, LoadError>>()?;
    for file in &world.meshes {
        statics.extend(includes.mesh(file, origin, &mut markers)?);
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
) -> Result<Terrain, LoadError> {
    let heightmaps = file.features.iter().filter_map(|feature| match feature {
        FeatureFile::Heightmap { file, .. } => Some(includes.heightmap(file)),
        _ => None,
    });
    let built = landscape::build(file, origin, heightmaps.collect::<Result<_, _>>()?);
    built.map_err(|cause| source.error_near("terrain:", cause))
}

/// An error at the place where a name is first quoted.
fn fault(source: &SourceFile, name: &str, cause: impl Into<String>) -> LoadError {
    source.error_near(&format!("\"{name}\""), cause)
}

fn point((x, y, z): (i32, i32, i32)) -> Result<Point, String> {
    match [x, y, z]
        .into_iter()
        .find(|part| !(-MOST_UNITS..=MOST_UNITS).contains(part))
    {
        Some(part) => Err(format!(
            "the coordinate {part} is out of range (-{MOST_UNITS} to {MOST_UNITS})"
        )),
        None => Ok(Point::from([x, y, z].map(Units))),
    }
}

fn angles(pitch: i32, heading: i32, roll: i32) -> Angles {
    Angles::from([pitch, heading, roll].map(Angle)).wrapped()
}
