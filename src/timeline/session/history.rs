//! Undo and redo, as stacks of patches.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::timeline::recording::patch::Patch;
use crate::timeline::recording::source::Source;

/// Serials are unique in the process, so that those of two sessions never agree by chance.
pub(super) fn next_serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// Which patches make one undo step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    /// Updates recorded one after another.
    Take,
    /// Edits made while a value is dragged, perhaps over many frames of play.
    Drag,
    /// Inputs painted while the button is down, with whatever is recorded meanwhile.
    Stroke,
    /// One command.
    Single,
}

/// Patches that are undone together.
#[derive(Default)]
pub(super) struct Step {
    /// Identifies the recording as it is with this step done.
    serial: u64,
    /// To be applied last to first.
    pub patches: Vec<Patch>,
    /// The frames to show after undoing and after redoing; none leaves the cursor alone.
    pub frames: Option<(usize, usize)>,
    /// What to load, if the step changed how the scene is made. It then has no patches.
    pub source: Option<Box<Source>>,
}

pub(super) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// The step in `done` that each unfinished gesture adds to.
    open: Vec<(Gesture, usize)>,
    /// Identifies the recording with no step done.
    pub first_serial: u64,
}

impl Default for History {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
            open: Vec::new(),
            first_serial: next_serial(),
        }
    }
}

impl History {
    /// Notes the patch that takes back a change, and where the change moved the cursor.
    pub fn record(&mut self, gesture: Gesture, inverse: Patch, frames: Option<(usize, usize)>) {
        self.undone.clear();
        // A take and a drag can be undone apart, since one changes inputs and the other edits.
        // A take and a stroke cannot.
        let is_painting = self.open.iter().any(|(open, _)| *open == Gesture::Stroke);
        let gesture = match gesture {
            Gesture::Take | Gesture::Drag if is_painting => Gesture::Stroke,
            other => other,
        };
        let open = self.open.iter().find(|(open, _)| *open == gesture);
        let index = open.map_or(self.done.len(), |(_, index)| *index);
        if index == self.done.len() {
            if matches!(gesture, Gesture::Single | Gesture::Stroke) {
                self.open.clear();
            }
            self.open.push((gesture, index));
            self.done.push(Step {
                frames,
                ..Step::default()
            });
        }
        self.done[index].add(inverse, frames);
        for step in &mut self.done[index..] {
            step.serial = next_serial();
        }
    }

    /// Notes that the scene was made from this source until now.
    pub fn record_source(&mut self, before: Source) {
        self.undone.clear();
        self.open.clear();
        self.done.push(Step {
            serial: next_serial(),
            source: Some(Box::new(before)),
            ..Step::default()
        });
    }

    /// The stack that an undo, or else a redo, takes its step from.
    pub fn stack(&mut self, undo: bool) -> &mut Vec<Step> {
        if undo {
            &mut self.done
        } else {
            &mut self.undone
        }
    }

    /// Takes that step, to be turned round and put on the other stack.
    pub fn take(&mut self, undo: bool) -> Option<Step> {
        self.open.clear();
        self.stack(undo).pop()
    }

    /// Makes the gesture's next patch start a new step.
    pub fn end(&mut self, gesture: Gesture) {
        self.open.retain(|(open, _)| *open != gesture);
    }

    /// Equal at two moments only if the recording is the same at both.
    pub fn serial(&self) -> u64 {
        self.done
            .last()
            .map_or(self.first_serial, |step| step.serial)
    }
}

impl Step {
    fn add(&mut self, inverse: Patch, frames: Option<(usize, usize)>) {
        if let (Some((_, end)), Some((_, new_end))) = (&mut self.frames, frames) {
            *end = new_end;
        }
        // A long take is one patch, not one a frame.
        if let Some(Patch::Inputs(last)) = self.patches.last_mut()
            && let Patch::Inputs(next) = &inverse
            && last.gone.end == next.gone.start
        {
            last.gone.end = next.gone.end;
            last.with.extend(&next.with);
            return;
        }
        self.patches.push(inverse);
    }
}
