//! The worlds of a scene or an install, with their table of contents.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use super::{Level, MapMarker};
use crate::engine::{Contents, Digest, Edit, Entrance, FileError, LevelInfo};

#[derive(Clone, Default)]
pub struct Worlds {
    /// Each world, or why it did not load. The levels of `contents` are in the order of adding.
    levels: BTreeMap<u16, (usize, Result<Arc<Level>, String>)>,
    pub contents: Contents,
}

impl Worlds {
    pub fn add(&mut self, level: Level, mut warnings: Vec<String>) {
        let entrance = |(number, marker): (usize, &Option<MapMarker>)| {
            let marker = marker.as_ref()?;
            let place = format!("{},{number},{}", level.number, marker.heading.0);
            Some(Entrance {
                name: marker.name.clone(),
                edit: Edit::Command("load".into(), vec![place]),
            })
        };
        let entrances: Vec<_> = level
            .markers
            .iter()
            .enumerate()
            .filter_map(entrance)
            .collect();
        if entrances.is_empty() {
            warnings.push("it has no marker, so it cannot be entered".into());
        }
        let statics = level.statics.placed();
        let info = LevelInfo {
            name: title(level.number, &level.name),
            counts: [
                ("static", statics.len()),
                (
                    "face",
                    statics.iter().map(|placed| placed.model.faces.len()).sum(),
                ),
                ("actor", level.templates.len() - Level::PLAYER_ROLES),
            ]
            .into_iter()
            .chain(level.terrain.iter().map(|_| ("terrain", 1)))
            .chain([("marker", entrances.len())])
            .collect(),
            warnings,
            entrances,
            ..LevelInfo::default()
        };
        self.insert(level.number, info, Ok(Arc::new(level)));
    }

    pub fn add_failure(&mut self, number: u16, name: &str, error: &FileError) {
        let info = LevelInfo {
            name: title(number, name),
            failure: Some(error.to_string()),
            ..LevelInfo::default()
        };
        self.insert(
            number,
            info,
            Err(format!("world {number} did not load: {error}")),
        );
    }

    fn insert(&mut self, number: u16, info: LevelInfo, level: Result<Arc<Level>, String>) {
        self.levels
            .insert(number, (self.contents.levels.len(), level));
        self.contents.levels.push(info);
    }

    /// The lowest world and marker that can be entered.
    pub fn first_entrance(&self) -> Option<(u16, i32)> {
        self.levels.iter().find_map(|(&number, (_, level))| {
            let marker = level
                .as_ref()
                .ok()?
                .markers
                .iter()
                .position(Option::is_some)?;
            Some((number, marker as i32))
        })
    }

    /// The world with this number, or why there is none.
    pub fn level(&self, number: u16) -> Result<Arc<Level>, String> {
        let Some((_, level)) = self.levels.get(&number) else {
            let known: Vec<_> = self.levels.keys().map(u16::to_string).collect();
            return Err(format!(
                "there is no world {number} (this scene has {})",
                known.join(", ")
            ));
        };
        level.clone()
    }

    /// Puts a world in place of the one with its number.
    pub fn replace(&mut self, level: Arc<Level>) {
        if let Some((_, own)) = self.levels.get_mut(&level.number) {
            *own = Ok(level);
        }
    }

    /// Of all that can affect a replay, in every world.
    pub fn data_digest(&self) -> u64 {
        let levels = self
            .levels
            .values()
            .filter_map(|(_, level)| level.as_ref().ok());
        levels.collect::<Vec<_>>().digest()
    }

    /// The index of a world among the levels of the contents.
    pub fn index_of(&self, number: u16) -> Option<usize> {
        self.levels.get(&number).map(|&(index, _)| index)
    }
}

fn title(number: u16, name: &str) -> String {
    format!("world {number} {name}").trim_end().to_owned()
}

/// The first few of some names, and how many more there are.
pub fn some_of(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 12;
    let mut names = names.into_iter();
    let shown: Vec<_> = names
        .by_ref()
        .take(SHOWN)
        .map(|name| name.to_string())
        .collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
