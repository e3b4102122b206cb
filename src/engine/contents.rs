//! What loading a scene found.

use std::path::PathBuf;
use std::sync::LazyLock;

use super::{Edit, counted};

/// The table of contents of a scene, a mesh or an install.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// What was read, in a few words.
    pub about: String,
    /// Why results can differ from the game's, if the data is not what the engine was made for.
    pub approximate: Option<String>,
    /// What is amiss in the whole, each as a sentence without a full stop.
    pub warnings: Vec<String>,
    /// The files that the scene includes. A change to one calls for a reload.
    pub files: Vec<PathBuf>,
    /// Its levels, if the engine has several.
    pub levels: Vec<LevelInfo>,
}

impl Contents {
    /// The contents of a scene that has nothing to tell.
    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<Contents> = LazyLock::new(Contents::default);
        &NONE
    }

    /// Every warning and failure, those of a level after its name.
    pub fn all_warnings(&self) -> impl Iterator<Item = String> {
        let approximate = self
            .approximate
            .iter()
            .map(|reason| format!("approximate: {reason}"));
        let of_levels = self.levels.iter().flat_map(|level| {
            let texts = level.failure.iter().chain(&level.warnings);
            texts.map(|text| format!("{}: {text}", level.name))
        });
        approximate
            .chain(self.warnings.iter().cloned())
            .chain(of_levels)
    }

    /// How many warnings there are in all, with one for each level that did not load.
    pub(crate) fn warning_count(&self) -> usize {
        let of_level =
            |level: &LevelInfo| level.warnings.len() + usize::from(level.failure.is_some());
        self.warnings.len() + self.levels.iter().map(of_level).sum::<usize>()
    }
}

/// One level among several.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LevelInfo {
    /// Its name, such as "world 1 ISLAND".
    pub name: String,
    /// How many it has of each sort of thing, by the singular noun.
    pub counts: Vec<(&'static str, usize)>,
    /// What is amiss in it.
    pub warnings: Vec<String>,
    /// Why it did not load, if it did not.
    pub failure: Option<String>,
    /// The places where the player can enter.
    pub entrances: Vec<Entrance>,
}

impl LevelInfo {
    /// Its counts in words, or why it did not load.
    pub(crate) fn summary(&self) -> String {
        if let Some(failure) = &self.failure {
            return format!("not loaded: {failure}");
        }
        let counted = |&(noun, count): &(_, usize)| counted(count, noun);
        let counts: Vec<_> = self.counts.iter().map(counted).collect();
        counts.join(", ")
    }
}

/// A place where the player can enter a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrance {
    /// The name of its marker.
    pub name: String,
    /// What takes him there from any level.
    pub edit: Edit,
}
