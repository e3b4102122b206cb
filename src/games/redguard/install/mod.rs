//! Reads an install of the game, which `docs/levels.md` describes. Nothing is written there.
//!
//! Every world is read at once, so entering one never waits, and a replay never depends on what
//! has happened to the files since. The readers refuse only what would be unsafe to use, and a bad
//! record costs only itself.

mod archive;
mod art;
mod bytes;
mod cast;
mod config;
mod definition;
mod folder;
mod frames;
mod groups;
mod ini;
mod losses;
mod map;
mod model;
mod sections;
mod surfaces;
mod symbols;
mod terrain;
#[cfg(all(test, feature = "test-tools"))]
mod tests;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::art::Art;
use self::config::WorldList;
use self::folder::{Folder, WORLD_LIST};
use self::ini::Ini;
use self::losses::Losses;
use self::surfaces::SurfaceTable;
use super::level::Worlds;
use super::math::Angle;
use super::script::Symbols;
use super::settings::Settings;
use super::state::State;
use super::weapons::Moves;
use crate::engine::{FileError, World};
use crate::system::job::Progress;

pub const SIGN: &str = "the folder with Redguard's WORLD.INI, or its parent";

/// What all the worlds of an install share.
struct Install {
    root: Folder,
    art: Art,
    settings: Settings,
    symbols: Arc<Symbols>,
    moves: Arc<Moves>,
}

pub fn find_root(path: &Path) -> Option<PathBuf> {
    Folder::data_root(path).map(|root| root.path)
}

pub fn find_in_any_case(folder: &Path, reference: &str) -> Option<PathBuf> {
    Folder::list(&folder.join(".")).find(reference).ok()
}

/// The settings of a SYSTEM.INI on its own.
pub fn read_settings(path: &Path, warnings: &mut Vec<String>) -> Result<Settings, FileError> {
    config::settings(&Ini::read(path)?, warnings)
}

pub fn load(path: &Path, progress: &Progress) -> Result<Box<dyn World>, FileError> {
    let fault = |cause: String| FileError::new(path.display().to_string(), cause);
    let root = Folder::list(path);
    let mut worlds = Worlds::default();
    let warnings = &mut worlds.contents.warnings;
    let system = Ini::read(&root.find("SYSTEM.INI")?)?;
    let named_list = system.section("system").text("world_ini");
    let list = root
        .find(named_list.unwrap_or(WORLD_LIST))
        .or_else(|error| {
            warnings.push(format!("{error}, so {WORLD_LIST} is read"));
            root.find(WORLD_LIST)
        });
    let list = Ini::read(&list?)?;
    let list = config::world_list(&list, warnings)?;
    let mut install = Install::open(root, &system, warnings)?;

    let mut first_failure = None;
    for (done, entry) in list.worlds.iter().enumerate() {
        if progress.report(done, list.worlds.len()).is_err() {
            return Err(fault("loading was cancelled".into()));
        }
        let mut warnings = Vec::new();
        match install.load_world(entry, &mut warnings) {
            Ok(level) => worlds.add(level, warnings),
            Err(error) => {
                worlds.add_failure(entry.number, &map::model_stem(entry.map.as_bytes()), &error);
                first_failure.get_or_insert(error);
            }
        }
    }
    install.describe(&mut worlds);
    let (world, marker) = start(&list, &mut worlds).ok_or_else(|| {
        first_failure.unwrap_or_else(|| fault("no world has a marker to enter at".into()))
    })?;
    let state = State::new(worlds, install.settings, world, marker, Angle::ZERO);
    let mut state = state.map_err(fault)?;
    state.give_roles_health(super::player::FULL_HEALTH);
    Ok(Box::new(state))
}

impl Install {
    fn open(root: Folder, system: &Ini, warnings: &mut Vec<String>) -> Result<Self, FileError> {
        let mut settings = config::settings(system, warnings)?;
        let mut losses = Losses::default();
        let mut optional = |reference, outcome| {
            losses.bear(
                root.find(reference).and_then(|path| Ini::read(&path)),
                outcome,
            )
        };
        let surfaces = optional("surface.ini", "every surface is unknown");
        let combat = optional("COMBAT.INI", "nobody can attack or defend");
        let symbols = optional(
            "soup386/SOUP386.DEF",
            "the shipped game's functions are assumed, and scripts stop at a property or a flag",
        );
        let surfaces = surfaces.map(|ini| SurfaceTable::read(&ini, &mut losses));
        let symbols = symbols.map_or_else(symbols::assumed, |def| symbols::read(&def, &mut losses));
        warnings.extend(losses.into_warnings());
        let moves = combat.map(|ini| config::combat(&ini, &mut settings, warnings));
        Ok(Self {
            symbols: Arc::new(symbols),
            art: Art::find(&root, surfaces.unwrap_or_default())?,
            moves: Arc::new(moves.unwrap_or_default()),
            settings,
            root,
        })
    }

    fn describe(&self, worlds: &mut Worlds) {
        let art = self.art.folder.path.display();
        worlds.contents.about = format!("Redguard install, with the models in {art}");
        worlds.contents.approximate = self.art.has_software_models.then(|| {
            "these are the software renderer's models, as Steam has them. They lack the subobjects \
             that the engine collides through, so every face is tested"
                .into()
        });
    }
}

/// Where a new game starts, or failing that the first place that can be entered.
fn start(list: &WorldList, worlds: &mut Worlds) -> Option<(u16, i32)> {
    let can_enter = |&(world, marker): &(u16, i32)| {
        worlds
            .level(world)
            .is_ok_and(|level| level.marker(marker).is_some())
    };
    let wanted = u16::try_from(list.start_world)
        .ok()
        .map(|world| (world, list.start_marker));
    if let Some(wanted) = wanted.filter(can_enter) {
        return Some(wanted);
    }
    let (world, marker) = worlds.first_entrance()?;
    worlds.contents.warnings.push(format!(
        "a new game starts at marker {} of world {}, which cannot be entered, so this one starts \
         at marker {marker} of world {world}",
        list.start_marker, list.start_world
    ));
    Some((world, marker))
}
