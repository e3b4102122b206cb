//! Scene files, which `docs/redguard-scenes.md` describes.

mod cast;
mod checks;
mod file;
mod heightmap;
mod includes;
mod landscape;
mod solids;
mod world;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use self::cast::Cast;
use self::file::{SceneFile, WorldFile};
use self::includes::Includes;
use super::level::{Level, Statics, Worlds, limits};
use super::math::{Angle, Angles, Point, Units};
use super::settings::Settings;
use super::state::State;
use super::{mesh, stand_in};
use crate::engine::{Choices, Contents, FileError, MeshOptions, SourceFile, World};

/// No coordinate or size goes past the side of the game's map.
const MOST_UNITS: i32 = 65536;

pub fn load(source: &SourceFile, choices: &Choices) -> Result<Box<dyn World>, FileError> {
    let file: SceneFile = source.parse_ron()?;
    checks::check(&file).map_err(|cause| source.error_near("worlds:", cause))?;
    let mut includes = Includes::new(source, file.version, choices);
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
        .map(|file| world::build(source, file, &roles, &mut cast, &mut includes));
    let levels = levels.collect::<Result<Vec<_>, _>>()?;
    let contents = Contents {
        about: "Redguard scene".into(),
        files: includes.files,
        warnings: includes.warnings,
        mesh: includes.report,
        ..Contents::default()
    };
    start(levels, cast, contents, choices, &settings).map_err(|cause| source.error(cause))
}

/// The scene that has only one mesh and the built-in player.
pub fn of_mesh(
    path: &Path,
    options: MeshOptions,
    choices: &Choices,
) -> Result<Box<dyn World>, FileError> {
    let import = mesh::Import {
        path,
        options,
        choices,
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
        decor: imported.decor,
        templates: cast.player_roles(&file)?,
        markers: imported.markers.into_iter().map(Some).collect(),
        ..Level::default()
    };
    let contents = Contents {
        about: "mesh, with Redguard's built-in player".into(),
        files: imported.files,
        warnings: imported.warnings,
        mesh: Some(imported.report),
        ..Contents::default()
    };
    start(vec![level], cast, contents, choices, &settings).map_err(|cause| source.error(cause))
}

/// Gives the levels what they share, and enters the first at its first marker.
fn start(
    levels: Vec<Level>,
    cast: Cast,
    mut contents: Contents,
    choices: &Choices,
    settings: &Settings,
) -> Result<Box<dyn World>, String> {
    let idle = includes::idle_choices(choices, contents.mesh.as_ref());
    contents.warnings.extend(idle);
    let mut worlds = Worlds::default();
    worlds.contents = contents;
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
    let state = State::new(worlds, settings.clone(), number, 0, heading)?;
    Ok(Box::new(state))
}

/// An error at the place where a name is first quoted.
fn fault(source: &SourceFile, name: &str, cause: impl Into<String>) -> FileError {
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
