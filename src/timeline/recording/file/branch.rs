//! One branch as a file holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Edit, FileError, Game, Input, SourceFile, Timing};
use crate::timeline::{Bookmark, Branch, Expectation, Freeze, MAX_FRAMES};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BranchFile {
    pub name: String,
    #[serde(default)]
    pub inputs: Vec<InputRun>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<TimedEdit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub freezes: Vec<Freeze>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expect: Vec<Expectation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bookmarks: Vec<Bookmark>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hashes: BTreeMap<usize, String>,
}

/// Updates in a row with one input.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InputRun {
    pub frames: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    keys: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    axes: BTreeMap<String, i16>,
    /// Left out, it stays as in the run before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    timing: Option<Timing>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimedEdit {
    frame: usize,
    pub edit: Edit,
}

impl BranchFile {
    pub fn new(branch: &Branch, game: &Game) -> Self {
        let mut timing = Timing::default();
        let runs = branch.inputs.chunk_by(|a, b| a == b).map(|run| {
            let before = std::mem::replace(&mut timing, run[0].timing);
            InputRun::new(run[0], run.len(), before, game)
        });
        let edits = branch.edits.iter().flat_map(|(&frame, edits)| {
            let edits = edits.iter().cloned();
            edits.map(move |edit| TimedEdit { frame, edit })
        });
        Self {
            name: branch.name.clone(),
            inputs: runs.collect(),
            edits: edits.collect(),
            freezes: branch.freezes.clone(),
            expect: branch.expectations.clone(),
            bookmarks: branch.bookmarks.clone(),
            hashes: BTreeMap::new(),
        }
    }

    /// Resolves key and axis names, now that the scene has told which game they belong to.
    pub fn into_branch(self, game: &Game, source: &SourceFile) -> Result<Branch, FileError> {
        let mut branch = Branch::named(self.name);
        let mut timing = Timing::default();
        for (index, run) in self.inputs.iter().enumerate() {
            timing = run.timing.unwrap_or(timing);
            let input = run.input(game, timing).map_err(|cause| {
                let cause = format!("input {} of branch `{}`: {cause}", index + 1, branch.name);
                source.error_near("inputs:", cause)
            })?;
            let length = branch.inputs.len().saturating_add(run.frames);
            if length > MAX_FRAMES {
                let cause = format!("more than the limit of {MAX_FRAMES} updates");
                return Err(source.error_near(&format!("frames: {}", run.frames), cause));
            }
            branch.inputs.resize(length, input);
        }
        for TimedEdit { frame, mut edit } in self.edits {
            if let Edit::Command(name, _) = &mut edit {
                name.make_ascii_lowercase();
            }
            branch.edits.entry(frame).or_default().push(edit);
        }
        branch.freezes = self.freezes;
        branch.expectations = self.expect;
        branch.expectations.sort_by_key(|line| line.frame);
        branch.bookmarks = self.bookmarks;
        branch.bookmarks.sort_by_key(|bookmark| bookmark.frame);
        Ok(branch)
    }
}

impl InputRun {
    fn new(input: Input, frames: usize, timing_before: Timing, game: &Game) -> Self {
        let axes = game.axes.iter().zip(input.axes);
        let moved = axes.filter(|(_, value)| *value != 0);
        Self {
            frames,
            keys: game.key_names(input.keys).join(" "),
            axes: moved
                .map(|(axis, value)| (axis.name.into(), value))
                .collect(),
            timing: (input.timing != timing_before).then_some(input.timing),
        }
    }

    fn input(&self, game: &Game, timing: Timing) -> Result<Input, String> {
        let mut input = Input {
            keys: game.keys_named(&self.keys)?,
            timing: timing.checked()?,
            ..Input::default()
        };
        for (name, value) in &self.axes {
            game.set_axis(&mut input, name, (*value).into())?;
        }
        Ok(input)
    }
}
