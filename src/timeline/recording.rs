//! A scene plus what was pressed and edited at each frame.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::engine::{Edit, Input};

/// The most updates a recording can hold: over nine days at twelve a second.
pub const MAX_FRAMES: usize = 10_000_000;

/// Where a recording's scene comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SceneRef {
    /// A scene built into the program, by name.
    BuiltIn(String),
    /// A scene file. Saved recordings give it relative to themselves.
    File(PathBuf),
    /// The text of a scene, for recordings that began as a trace.
    Inline(String),
}

/// A condition that should hold at a frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    /// The frame.
    pub frame: usize,
    /// The condition, as a console expression.
    pub that: String,
}

/// Everything needed to compute every frame again.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The scene at frame 0.
    pub scene: SceneRef,
    /// What the recording shows.
    pub about: String,
    /// The input of each update.
    pub inputs: Vec<Input>,
    /// The edits made at each frame, in order.
    pub edits: BTreeMap<usize, Vec<Edit>>,
    /// What should hold along the way.
    pub expectations: Vec<Expectation>,
}

impl Recording {
    /// A recording with no updates yet.
    pub fn new(scene: SceneRef) -> Self {
        Self {
            scene,
            about: String::new(),
            inputs: Vec::new(),
            edits: BTreeMap::new(),
            expectations: Vec::new(),
        }
    }

    /// The number of the last frame.
    pub fn last_frame(&self) -> usize {
        self.inputs.len()
    }

    /// The edits made at a frame.
    pub fn edits_at(&self, frame: usize) -> &[Edit] {
        self.edits.get(&frame).map_or(&[], Vec::as_slice)
    }

    /// Makes a change and returns the patch that takes it back.
    pub(super) fn apply(&mut self, patch: Patch) -> Patch {
        match patch {
            Patch::Inputs { at, count, with } => Patch::Inputs {
                at,
                count: with.len(),
                with: self.inputs.splice(at..at + count, with).collect(),
            },
            Patch::Edits { frame, with } => {
                let old = if with.is_empty() {
                    self.edits.remove(&frame)
                } else {
                    self.edits.insert(frame, with)
                };
                let with = old.unwrap_or_default();
                Patch::Edits { frame, with }
            }
            Patch::Expectations(with) => {
                Patch::Expectations(std::mem::replace(&mut self.expectations, with))
            }
        }
    }

    /// The first frame whose state a patch would change, if any.
    pub(super) fn first_frame_changed_by(&self, patch: &Patch) -> Option<usize> {
        match patch {
            Patch::Inputs { at, count, with } if self.inputs[*at..at + count] == with[..] => None,
            Patch::Inputs { at, .. } => Some(at + 1),
            Patch::Edits { frame, .. } => Some(*frame),
            Patch::Expectations(_) => None,
        }
    }
}

/// One change to a recording. Undo is the same thing pointing the other way.
#[derive(Clone, Debug)]
pub(super) enum Patch {
    /// Replaces `count` inputs from `at`.
    Inputs {
        at: usize,
        count: usize,
        with: Vec<Input>,
    },
    /// Replaces a frame's edits.
    Edits { frame: usize, with: Vec<Edit> },
    /// Replaces all expectations.
    Expectations(Vec<Expectation>),
}
