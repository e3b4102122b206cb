//! Recordings as RON files.

mod branch;
mod origin;

use std::collections::BTreeMap;
use std::path::Path;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::branch::{Bookmark, Expectation, FIRST_BRANCH, Freeze};
use super::condition::Breakpoint;
use super::evidence::{Hashes, SceneDigest, Stamp};
use super::{MAX_BRANCHES, MAX_TOTAL_FRAMES, Recording, SceneRef};
use crate::engine::{Choices, Edit, FileError, Game, SourceFile};
use crate::system::files::{Target, WriteError};
use crate::timeline::recording::paths::portable_path;
use branch::{BranchFile, InputRun, TimedEdit};
pub(in crate::timeline) use origin::{Origin, OriginFile, text_digest};

/// The newest version of the recording format.
pub(in crate::timeline) const VERSION: u32 = 2;

/// The current branch stands at the top level, so that a file with one branch has no nesting.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::timeline) struct RecordingFile {
    format: String,
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub autosave_of: Option<Origin>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    about: String,
    pub scene: SceneRef,
    /// Written by [`Self::text`].
    #[serde(default, skip_serializing)]
    pub choices: Choices,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scene_digest: Option<String>,
    #[serde(default = "first_version")]
    hash_version: u32,
    #[serde(default = "first_version", skip_serializing_if = "is_first_version")]
    rules_version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    data_digest: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    branch: Option<String>,
    #[serde(default)]
    inputs: Vec<InputRun>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edits: Vec<TimedEdit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    freezes: Vec<Freeze>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    expect: Vec<Expectation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<Bookmark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    breakpoints: Vec<Breakpoint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    watches: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    hashes: BTreeMap<usize, String>,
    /// Written by [`Self::text`].
    #[serde(default, skip_serializing)]
    branches: Vec<BranchFile>,
}

fn are_of_version_1(breakpoints: &[Breakpoint]) -> bool {
    breakpoints.iter().all(|it| it.on.is_version_1_breakpoint())
}

fn first_version() -> u32 {
    1
}

fn is_first_version(version: &u32) -> bool {
    *version == 1
}

impl RecordingFile {
    /// States what a file of version 1 left unsaid.
    pub fn migrate(&mut self, source: &SourceFile) -> Result<(), FileError> {
        if self.version == 1 {
            if self.choices != Choices::default() {
                return Err(source.error_near("choices:", "`choices` needs `version: 2`"));
            }
            if !are_of_version_1(&self.breakpoints) {
                let cause = "a breakpoint on a goal needs `version: 2`";
                return Err(source.error_near("breakpoints:", cause));
            }
            let others = self.branches.iter().flat_map(|branch| &branch.edits);
            if self
                .edits
                .iter()
                .chain(others)
                .any(|it| matches!(it.edit, Edit::Level(_)))
            {
                return Err(
                    source.error_near("Level(", "an adjustment of the level needs `version: 2`")
                );
            }
            let others = self.branches.iter().flat_map(|branch| &branch.expect);
            if let Some(never) = self
                .expect
                .iter()
                .chain(others)
                .find(|it| it.forbidden().is_some())
            {
                return Err(source.error_near(&never.that, "`never` needs `version: 2`"));
            }
            self.choices = self.scene.implied_choices(1);
        }
        Ok(())
    }

    /// Hashes of another layout of the state say nothing, and are dropped.
    pub fn stamp(&self, game: &Game, source: &SourceFile) -> Result<Stamp, FileError> {
        if self.hash_version != game.hash_version {
            return Ok(Stamp::default());
        }
        let number = |text: &String| {
            let fault = |_| source.error_near(text, format!("`{text}` is not a hexadecimal hash"));
            u64::from_str_radix(text, 16).map_err(fault)
        };
        let hashes = |texts: &BTreeMap<usize, String>| {
            let entries = texts
                .iter()
                .map(|(frame, text)| Ok((*frame, number(text)?)));
            entries.collect::<Result<Hashes, FileError>>()
        };
        let others = self.branches.iter().map(|branch| &branch.hashes);
        Ok(Stamp {
            rules_version: Some(self.rules_version),
            scene: SceneDigest {
                shape: self.scene_digest.as_ref().map(number).transpose()?,
                data: self.data_digest.as_ref().map(number).transpose()?,
            },
            states: [&self.hashes]
                .into_iter()
                .chain(others)
                .map(hashes)
                .collect::<Result<_, _>>()?,
        })
    }

    pub fn into_recording(self, game: &Game, source: &SourceFile) -> Result<Recording, FileError> {
        if self.branches.len() >= MAX_BRANCHES {
            let cause = format!("more than the limit of {MAX_BRANCHES} branches");
            return Err(source.error_near("branches:", cause));
        }
        // Counted first, since a few lines of a file can stand for gigabytes of inputs.
        if self.total_frames() > MAX_TOTAL_FRAMES {
            return Err(source.error_near("frames:", too_many_frames()));
        }
        let current = BranchFile {
            name: self.branch.unwrap_or_else(|| FIRST_BRANCH.into()),
            inputs: self.inputs,
            edits: self.edits,
            freezes: self.freezes,
            expect: self.expect,
            bookmarks: self.bookmarks,
            hashes: self.hashes,
        };
        let others = self.branches.into_iter();
        let others = others.map(|branch| branch.into_branch(game, source));
        Ok(Recording {
            scene: self.scene,
            choices: self.choices,
            about: self.about,
            current: current.into_branch(game, source)?,
            others: others.collect::<Result<_, _>>()?,
            breakpoints: self.breakpoints,
            watches: self.watches,
        })
    }

    fn total_frames(&self) -> usize {
        let others = self.branches.iter().flat_map(|branch| &branch.inputs);
        let runs = self.inputs.iter().chain(others);
        runs.fold(0, |total, run| total.saturating_add(run.frames))
    }

    fn new(recording: &Recording, game: &Game, stamp: &Stamp, folder: &Path) -> Self {
        let hex = |hash: &u64| format!("{hash:016x}");
        let all = [&recording.current].into_iter().chain(&recording.others);
        let mut branches: Vec<_> = all.map(|branch| BranchFile::new(branch, game)).collect();
        for (branch, hashes) in branches.iter_mut().zip(&stamp.states) {
            branch.hashes = hashes
                .iter()
                .map(|(frame, hash)| (*frame, hex(hash)))
                .collect();
        }
        let current = branches.remove(0);
        // Only notes that were read from a file of version 1 can be written as one.
        let is_old = stamp.scene.data.is_none()
            && stamp.rules_version == Some(1)
            && recording.choices == recording.scene.implied_choices(1)
            && are_of_version_1(&recording.breakpoints)
            && recording
                .branches()
                .iter()
                .all(|it| it.level_edits().next().is_none())
            && branches.iter().all(|branch| branch.hashes.is_empty());
        let (version, choices) = match is_old {
            true => (1, Choices::default()),
            false => (VERSION, recording.choices.clone()),
        };
        Self {
            format: "recording".into(),
            version,
            choices,
            autosave_of: None,
            about: recording.about.clone(),
            scene: match &recording.scene {
                SceneRef::File(scene) => SceneRef::File(portable_path(scene, folder)),
                SceneRef::Mesh(mesh, options) => {
                    SceneRef::Mesh(portable_path(mesh, folder), *options)
                }
                other => other.clone(),
            },
            scene_digest: stamp.scene.shape.as_ref().map(hex),
            data_digest: stamp.scene.data.as_ref().map(hex),
            rules_version: stamp.rules_version.unwrap_or(game.rules_version()),
            hash_version: game.hash_version,
            branch: Some(current.name).filter(|name| name != FIRST_BRANCH),
            inputs: current.inputs,
            edits: current.edits,
            freezes: current.freezes,
            expect: current.expect,
            bookmarks: current.bookmarks,
            breakpoints: recording.breakpoints.clone(),
            watches: recording.watches.clone(),
            hashes: current.hashes,
            branches,
        }
    }

    /// One line for each run of inputs, edit and so on, so that a change is a small diff.
    fn text(&self) -> Result<String, ron::Error> {
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        // Strings are left unescaped where that is safe, so that an inline scene stays readable.
        let mut text = options.to_string_pretty(self, style.clone().escape_strings(false))?;
        if text.contains(|c: char| c.is_control() && c != '\n') {
            text = options.to_string_pretty(self, style.clone())?;
        }
        // The depth limit would put all objects, or a whole branch, on one line.
        text.truncate(text.len() - ")".len());
        if self.choices != Choices::default() {
            let choices = options.to_string_pretty(&self.choices, style.clone())?;
            text += &format!("    choices: {},\n", choices.replace('\n', "\n    "));
        }
        if !self.branches.is_empty() {
            text += "    branches: [\n";
            for branch in &self.branches {
                let branch = options.to_string_pretty(branch, style.clone())? + ",";
                text.extend(branch.lines().flat_map(|line| ["        ", line, "\n"]));
            }
            text += "    ],\n";
        }
        Ok(text + ")\n")
    }
}

fn too_many_frames() -> String {
    format!("more than the limit of {MAX_TOTAL_FRAMES} updates in all branches")
}

/// Gives the digest of the text. With an origin, the file is marked as an autosave.
pub(in crate::timeline) fn write(
    recording: &Recording,
    game: &Game,
    stamp: &Stamp,
    origin: Option<Origin>,
    target: &Target,
) -> Result<u64, WriteError> {
    let failure = |cause: &dyn std::fmt::Display| target.failure(cause);
    let mut file = RecordingFile::new(recording, game, stamp, &target.folder());
    if file.total_frames() > MAX_TOTAL_FRAMES {
        return Err(failure(&too_many_frames()));
    }
    if origin.as_ref().is_some_and(|it| it.file_digest.is_some()) {
        (file.version, file.choices) = (VERSION, recording.choices.clone());
    }
    file.autosave_of = origin;
    let text = file.text().map_err(|error| failure(&error))?;
    if text.len() as u64 > SourceFile::MAX_BYTES {
        return Err(failure(
            &"it would be too large to open again; delete a branch or some frames",
        ));
    }
    target.write(|file| file.write_all(text.as_bytes()))?;
    Ok(text_digest(&text))
}
