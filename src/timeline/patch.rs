//! The smallest changes to a recording, from which every command is made.

use std::collections::BTreeMap;
use std::mem::{replace, swap};

use super::branch::{self, Bookmark, Branch, Expectation, Freeze};
use super::breakpoint::Breakpoint;
use super::recording::Recording;
use crate::engine::{Edit, Input};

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
    Edits {
        frame: usize,
        with: Vec<Edit>,
    },
    /// Replaces the edits of a frame and of all after it.
    EditsFrom {
        frame: usize,
        with: BTreeMap<usize, Vec<Edit>>,
    },
    Freezes(Vec<Freeze>),
    Expectations(Vec<Expectation>),
    Bookmarks(Vec<Bookmark>),
    Breakpoints(Vec<Breakpoint>),
    Watches(Vec<String>),
    /// Renames one of the other branches, or the current one.
    Name(Option<usize>, String),
    AddBranch(usize, Box<Branch>),
    RemoveBranch(usize),
    /// Exchanges the current branch with one of the others.
    Switch(usize),
}

impl Patch {
    /// Makes the change and returns the patch that takes it back.
    pub fn apply(self, recording: &mut Recording) -> Self {
        let current = &mut recording.current;
        match self {
            Self::Inputs { at, count, with } => Self::Inputs {
                at,
                count: with.len(),
                with: current.inputs.splice(at..at + count, with).collect(),
            },
            Self::Edits { frame, with } => {
                let old = if with.is_empty() {
                    current.edits.remove(&frame)
                } else {
                    current.edits.insert(frame, with)
                };
                let with = old.unwrap_or_default();
                Self::Edits { frame, with }
            }
            Self::EditsFrom { frame, mut with } => {
                let old = current.edits.split_off(&frame);
                current.edits.append(&mut with);
                Self::EditsFrom { frame, with: old }
            }
            Self::Freezes(all) => Self::Freezes(replace(&mut current.freezes, all)),
            Self::Expectations(all) => Self::Expectations(replace(&mut current.expectations, all)),
            Self::Bookmarks(all) => Self::Bookmarks(replace(&mut current.bookmarks, all)),
            Self::Breakpoints(all) => Self::Breakpoints(replace(&mut recording.breakpoints, all)),
            Self::Watches(all) => Self::Watches(replace(&mut recording.watches, all)),
            Self::Name(other, name) => {
                let branch = other.map_or(current, |index| &mut recording.others[index]);
                Self::Name(other, replace(&mut branch.name, name))
            }
            Self::AddBranch(index, branch) => {
                recording.others.insert(index, *branch);
                Self::RemoveBranch(index)
            }
            Self::RemoveBranch(index) => {
                Self::AddBranch(index, Box::new(recording.others.remove(index)))
            }
            Self::Switch(index) => {
                swap(current, &mut recording.others[index]);
                Self::Switch(index)
            }
        }
    }

    /// Whether it changes which inputs are recorded.
    pub fn replaces_inputs(&self) -> bool {
        matches!(self, Self::Inputs { .. } | Self::Switch(_))
    }

    /// The first frame whose state it would change, if any.
    pub fn first_frame_changed(&self, recording: &Recording) -> Option<usize> {
        match self {
            Self::Inputs { at, count, with } => {
                let old = &recording.current.inputs[*at..at + count];
                branch::first_unlike_input(old, with).map(|index| at + index + 1)
            }
            Self::Edits { frame, .. } => Some(*frame),
            Self::EditsFrom { frame, with } => {
                branch::first_unlike_edits(recording.current.edits.range(frame..), with.iter())
            }
            Self::Freezes(all) => branch::first_unlike_freezes(&recording.current.freezes, all),
            Self::Switch(index) => recording.current.parts_from(&recording.others[*index]),
            Self::Expectations(_)
            | Self::Bookmarks(_)
            | Self::Breakpoints(_)
            | Self::Watches(_)
            | Self::Name(..)
            | Self::AddBranch(..)
            | Self::RemoveBranch(_) => None,
        }
    }
}
