//! Scene files, which `docs/redguard-scenes.md` describes.

mod cast;
mod file;
mod landscape;
mod solids;

use std::sync::Arc;

use self::cast::Cast;
use self::file::{MarkerFile, SceneFile, StaticFile, WorldFile};
use super::collision::Solid;
use super::level::{Level, MapMarker, Placed, Statics, Template};
use super::math::{Angle, Angles, Matrix, Point, Units};
use super::settings::Settings;
use super::stand_in;
use super::state::State;
use crate::engine::{LoadError, SourceFile, World};

/// No coordinate or size goes past the side of the game's map.
const MOST_UNITS: i32 = 65536;
const MOST_ACTORS: usize = 20_000;
const MOST_STATICS: usize = 100_000;
const MOST_WORLDS: usize = 256;

pub fn load(source: &SourceFile) -> Result<Box<dyn World>, LoadError> {
    let file: SceneFile = source.parse_ron()?;
    check_limits(&file).map_err(|cause| source.error_near("worlds:", cause))?;
    let mut settings = Settings::default();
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
        .map(|world| level(source, world, &roles, &mut cast));
    let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
    let (models, program) = cast.finish();
    let (program, moves) = (Arc::new(program), Arc::new(stand_in::moves()));
    for level in &mut levels {
        (level.models, level.program, level.moves) =
            (models.clone(), program.clone(), moves.clone());
    }

    let (number, heading) = (
        levels[0].number,
        levels[0]
            .marker(0)
            .map_or(Angle::ZERO, |marker| marker.heading),
    );
    let atlas: Vec<_> = levels.into_iter().map(Arc::new).collect();
    let state = State::new(Arc::new(atlas), settings, number, 0, heading);
    Ok(Box::new(state.map_err(|cause| source.error(cause))?))
}

fn check_limits(file: &SceneFile) -> Result<(), String> {
    let total = |count: fn(&WorldFile) -> usize| file.worlds.iter().map(count).sum::<usize>();
    for (what, count, most) in [
        ("worlds", file.worlds.len(), MOST_WORLDS),
        ("actors", total(|world| world.actors.len()), MOST_ACTORS),
        (
            "statics",
            total(|world| world.statics.len() + world.transients.len()),
            MOST_STATICS,
        ),
    ] {
        if count > most {
            return Err(format!(
                "a scene has at most {most} {what}, and this one has {count}"
            ));
        }
    }
    for (index, world) in file.worlds.iter().enumerate() {
        if file.worlds[..index]
            .iter()
            .any(|earlier| earlier.number == world.number)
        {
            return Err(format!("two worlds have the number {}", world.number));
        }
        if world.markers.is_empty() {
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
    let (statics, transients) = (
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
        Ok(Some(MapMarker {
            name: file.name.clone(),
            about: file.about.clone(),
            position: place(&file.name, file.at)?,
            heading: Angle(file.heading).wrapped(),
        }))
    };
    let terrain = world
        .terrain
        .as_ref()
        .map(|terrain| landscape::build(terrain, origin));
    Ok(Level {
        number: world.number,
        name: world.name.clone(),
        statics: Statics::new(statics),
        transients,
        terrain: terrain
            .transpose()
            .map_err(|cause| source.error_near("terrain:", cause))?,
        templates,
        markers: world.markers.iter().map(marker).collect::<Result<_, _>>()?,
        ..Level::default()
    })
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
