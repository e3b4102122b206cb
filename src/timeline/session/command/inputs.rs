//! Commands that change the recorded inputs.

use std::ops::Range;

use super::{CommandError, refuse};
use crate::engine::Input;
use crate::timeline::recording::patch::{Patch, Splice};
use crate::timeline::session::history::Gesture;
use crate::timeline::{Bookmark, Branch, Brush, Expectation, Freeze, Mode, Pulse, Session};

impl Session {
    pub(super) fn paint(
        &mut self,
        frames: Range<usize>,
        brushes: &[Brush],
        pulses: &[Pulse],
        gesture: Gesture,
    ) -> Result<(), CommandError> {
        for brush in brushes {
            brush.check(self.game()).map_err(CommandError::Refused)?;
        }
        self.require_length(frames.end)?;
        if frames.is_empty() {
            return Ok(());
        }
        let last = self.last_frame();
        let at = frames.start.min(last);
        let mut with = self.recording().current.inputs[at..frames.end.min(last)].to_vec();
        with.resize(frames.end - at, self.idle_input(last));
        for (frame, input) in frames.clone().zip(&mut with[frames.start - at..]) {
            brushes.iter().for_each(|brush| brush.paint(input));
            pulses
                .iter()
                .for_each(|pulse| pulse.brush_at(frame).paint(input));
        }
        self.overwrite(at, with, gesture);
        Ok(())
    }

    pub(super) fn insert_frames(&mut self, frames: Range<usize>) -> Result<(), CommandError> {
        self.require_room(frames.start, frames.len())?;
        let idle = self.idle_input(frames.start);
        self.splice(frames.start, 0, vec![idle; frames.len()]);
        Ok(())
    }

    pub(super) fn delete_frames(&mut self, frames: Range<usize>) -> Result<(), CommandError> {
        self.recorded(frames.clone())?;
        self.splice(frames.start, frames.len(), Vec::new());
        Ok(())
    }

    pub(super) fn copy(&mut self, frames: Range<usize>) -> Result<(), CommandError> {
        self.clipboard = self.recorded(frames)?.to_vec();
        Ok(())
    }

    pub(super) fn copy_inputs(&mut self, inputs: Vec<Input>) -> Result<(), CommandError> {
        let checked = inputs.iter().try_for_each(|it| self.game().check_input(it));
        checked.map_err(CommandError::Refused)?;
        self.clipboard = inputs;
        Ok(())
    }

    pub(super) fn paste(&mut self, frame: usize, inserting: bool) -> Result<(), CommandError> {
        let with = self.clipboard.clone();
        if with.is_empty() {
            return refuse("nothing has been copied");
        }
        if inserting {
            self.require_room(frame, with.len())?;
            self.splice(frame, 0, with);
        } else {
            self.require_frame(frame)?;
            self.require_length(frame + with.len())?;
            self.overwrite(frame, with, Gesture::Single);
        }
        Ok(())
    }

    pub(super) fn paste_repeating(&mut self, frames: Range<usize>) -> Result<(), CommandError> {
        if self.clipboard.is_empty() {
            return refuse("nothing has been copied");
        }
        self.require_frame(frames.start)?;
        self.require_length(frames.end)?;
        let with = self.clipboard.iter().copied().cycle().take(frames.len());
        self.overwrite(frames.start, with.collect(), Gesture::Single);
        Ok(())
    }

    fn recorded(&self, frames: Range<usize>) -> Result<&[Input], CommandError> {
        let inputs = &self.recording().current.inputs;
        match inputs.get(frames) {
            Some([]) => refuse("no frames are chosen"),
            Some(inputs) => Ok(inputs),
            None if inputs.is_empty() => refuse("the recording has no inputs yet"),
            None => refuse(format!("only frames 0 to {} have inputs", inputs.len() - 1)),
        }
    }

    fn require_room(&self, frame: usize, count: usize) -> Result<(), CommandError> {
        self.require_frame(frame)?;
        self.require_length(self.last_frame().saturating_add(count))
    }

    /// Nothing held, at the timing in use around a frame.
    fn idle_input(&self, frame: usize) -> Input {
        let inputs = &self.recording().current.inputs;
        let near = inputs.get(frame).or(inputs.last()).unwrap_or(&self.held);
        Input {
            timing: near.timing,
            ..Input::default()
        }
    }

    fn overwrite(&mut self, at: usize, with: Vec<Input>, gesture: Gesture) {
        let gone = at..self.last_frame().min(at + with.len());
        if self.recording().current.inputs[gone.clone()] != with[..] {
            self.change(gesture, Patch::Inputs(Splice { gone, with }), None);
            // Record would write over them again.
            self.mode = Mode::Replay;
        }
    }

    /// Replaces inputs by more or fewer. What is tied to later frames moves with them.
    fn splice(&mut self, at: usize, count: usize, with: Vec<Input>) {
        let added = with.len();
        if added == 0 && count == 0 {
            return;
        }
        let (from, to) = (at + count, at + added);
        let cursor = match self.frame.checked_sub(from) {
            Some(beyond @ 1..) => (self.frame, to + beyond),
            _ => (self.frame, self.frame.min(at)),
        };
        let mut patches = gather_at_start(&self.recording().current, at..from);
        let gone = at..from;
        patches.extend([
            Patch::Inputs(Splice { gone, with }),
            Patch::Shift { from, to },
        ]);
        for patch in patches {
            self.change(Gesture::Single, patch, Some(cursor));
        }
        self.mode = Mode::Replay;
        self.move_to(cursor.1);
    }
}

/// Moves what is tied to the frames that these updates lead to, to the frame that they start from.
fn gather_at_start(branch: &Branch, updates: Range<usize>) -> Vec<Patch> {
    let (at, lost) = (updates.start, updates.start + 1..updates.end + 1);
    let (mut patches, mut with) = (Vec::new(), Vec::new());
    for (frame, edits) in branch.edits.range(lost.clone()) {
        patches.push(Patch::Edits(*frame, Splice::clear(edits)));
        with.extend_from_slice(edits);
    }
    if !with.is_empty() {
        let end = branch.edits_at(at).len();
        patches.push(Patch::Edits(at, Splice::new(end..end, with)));
    }
    let moved = |frame| if lost.contains(&frame) { at } else { frame };
    // From the last, since a removal changes the places after it.
    for (index, old) in branch.freezes.iter().enumerate().rev() {
        let (frame, until) = (moved(old.frame), old.until.map(moved));
        if (frame, until) != (old.frame, old.until) {
            let freeze = Freeze {
                frame,
                until,
                ..old.clone()
            };
            patches.push(Patch::Freezes(match freeze.covers(frame) {
                true => Splice::replace(index, freeze),
                false => Splice::remove(index),
            }));
        }
    }
    for (index, old) in branch.expectations.iter().enumerate() {
        if lost.contains(&old.frame) {
            let new = Expectation {
                frame: at,
                ..old.clone()
            };
            patches.push(Patch::Expectations(Splice::replace(index, new)));
        }
    }
    for (index, old) in branch.bookmarks.iter().enumerate() {
        if lost.contains(&old.frame) {
            let new = Bookmark {
                frame: at,
                ..old.clone()
            };
            patches.push(Patch::Bookmarks(Splice::replace(index, new)));
        }
    }
    patches
}
