//! A scene plus the ways it was played.

pub(crate) mod branch;
pub(crate) mod brush;
pub(crate) mod condition;
pub(crate) mod evidence;
pub(crate) mod file;
pub(crate) mod kind;
pub(crate) mod lookup;
pub(crate) mod names;
pub(crate) mod patch;
pub(crate) mod paths;
pub(crate) mod source;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use self::branch::{Branch, FIRST_BRANCH, same_name};
use self::condition::Breakpoint;
use crate::engine::{Choices, MeshOptions, did_you_mean};

/// The most updates a branch can hold: over nine days at twelve a second.
pub const MAX_FRAMES: usize = 10_000_000;

/// The most updates in all of a recording's branches together, which bounds its memory.
pub(in crate::timeline) const MAX_TOTAL_FRAMES: usize = 2 * MAX_FRAMES;

/// The most branches a recording can hold.
pub(in crate::timeline) const MAX_BRANCHES: usize = 100;

/// The most watches a recording can hold.
pub(in crate::timeline) const MAX_WATCHES: usize = 32;

/// Where a recording's scene comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SceneRef {
    /// A scene built into the program, by name.
    BuiltIn(String),
    /// A scene file or a snapshot. Saved recordings give it relative to themselves.
    File(#[serde(with = "paths")] PathBuf),
    /// The text of a scene, for recordings that began as a trace.
    Inline(String),
    /// A mesh and how to read it. Saved recordings give it relative to themselves.
    Mesh(
        #[serde(with = "paths")] PathBuf,
        #[serde(default)] MeshOptions,
    ),
    /// The root of a game's install, which does not move with a recording.
    Install(#[serde(with = "paths")] PathBuf),
}

/// Everything needed to compute every frame again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recording {
    /// The scene at frame 0.
    pub scene: SceneRef,
    /// What is decided about the scene's meshes.
    pub choices: Choices,
    /// What the recording shows.
    pub about: String,
    /// The branch being played.
    pub current: Branch,
    /// The other branches.
    pub others: Vec<Branch>,
    /// Where playing and `continue` stop.
    pub breakpoints: Vec<Breakpoint>,
    /// The expressions that are plotted and tabled.
    pub watches: Vec<String>,
}

impl Recording {
    /// A recording with no updates yet.
    pub fn new(scene: SceneRef) -> Self {
        Self {
            scene,
            choices: Choices::default(),
            about: String::new(),
            current: Branch::named(FIRST_BRANCH),
            others: Vec::new(),
            breakpoints: Vec::new(),
            watches: Vec::new(),
        }
    }

    /// Every branch, in order of name.
    pub fn branches(&self) -> Vec<&Branch> {
        let mut all: Vec<_> = self.others.iter().chain([&self.current]).collect();
        all.sort_by_cached_key(|branch| branch.name.to_lowercase());
        all
    }

    /// The branch with this name, in any letter case.
    pub fn branch(&self, name: &str) -> Result<&Branch, String> {
        let mut all = self.others.iter().chain([&self.current]);
        let names = all.clone().map(|branch| &branch.name);
        all.find(|branch| same_name(&branch.name, name))
            .ok_or_else(|| format!("there is no branch `{name}`{}", did_you_mean(name, names)))
    }

    /// How long the current branch can grow.
    pub(in crate::timeline) fn frame_limit(&self) -> usize {
        let others = self.others.iter().map(Branch::last_frame).sum();
        MAX_TOTAL_FRAMES.saturating_sub(others).min(MAX_FRAMES)
    }

    /// `stem`, with a number after it if a branch has that name already.
    pub fn free_branch_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        let free = names.find(|name| self.branch(name).is_err());
        free.unwrap_or_default()
    }

    /// A branch's name without any number that [`Self::free_branch_name`] gave it.
    pub(in crate::timeline) fn stem_of<'a>(&self, name: &'a str) -> &'a str {
        match name.rsplit_once(' ') {
            Some((stem, number)) if number.parse::<u32>().is_ok() && self.branch(stem).is_ok() => {
                stem
            }
            _ => name,
        }
    }
}
