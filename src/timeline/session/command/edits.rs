//! Commands that make, move and remove edits and freezes.

use super::{CommandError, refuse};
use crate::engine::field::{Path, Value};
use crate::engine::{Edit, EditError, World};
use crate::timeline::recording::patch::{Patch, Splice};
use crate::timeline::session::history::Gesture;
use crate::timeline::{EditId, Freeze, Session};

impl Session {
    /// Whether a field is frozen at the frame that an edit would go to.
    pub(crate) fn is_frozen(&self, path: &Path) -> bool {
        !self
            .freezes_on(path, self.edit_frame(), self.state())
            .is_empty()
    }

    pub(super) fn edit(&mut self, edit: Edit, gesture: Gesture) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        let mut state = self.timeline.state_to_edit(frame);
        edit.apply(state.as_mut())?;
        if let Edit::Set(text, _) = &edit {
            let path = Path::parse(text, state.as_ref()).map_err(EditError::from)?;
            if !self.freezes_on(&path, frame, state.as_ref()).is_empty() {
                return refuse(format!("{text} is frozen at this frame; unfreeze it first"));
            }
        }
        // A drag sets the same few fields over and over. Only their last values need keeping,
        // unless another kind of edit has read the earlier ones.
        if let Edit::Set(path, _) = &edit {
            let all = self.recording().current.edits_at(frame).iter().enumerate();
            let sets = all.rev().map_while(|(index, old)| match old {
                Edit::Set(other, _) => Some((index, other)),
                _ => None,
            });
            let outdone = sets.filter_map(|(index, other)| (other == path).then_some(index));
            for index in outdone.collect::<Vec<_>>() {
                self.change(gesture, Patch::Edits(frame, Splice::remove(index)), None);
            }
        }
        self.append_edits(gesture, frame, vec![edit]);
        Ok(())
    }

    fn append_edits(&mut self, gesture: Gesture, frame: usize, with: Vec<Edit>) {
        let end = self.recording().current.edits_at(frame).len();
        self.change(
            gesture,
            Patch::Edits(frame, Splice::new(end..end, with)),
            None,
        );
    }

    pub(super) fn set_from_start(&mut self, path: &Path, value: Value) -> Result<(), CommandError> {
        let mut start = self.timeline.state_at(0);
        path.set(start.as_mut(), value).map_err(EditError::from)?;
        let text = path.text(start.as_ref());
        let sets_path = |edit: &Edit| match edit {
            Edit::Set(other, _) => Path::parse(other, start.as_ref()).as_ref() == Ok(path),
            _ => false,
        };
        let mut removals = Vec::new();
        for (frame, edits) in self.recording().current.edits.range(..=self.frame) {
            let outdone = (0..edits.len()).rev().filter(|&at| sets_path(&edits[at]));
            removals.extend(outdone.map(|at| Patch::Edits(*frame, Splice::remove(at))));
        }
        for patch in removals {
            self.change_once(patch);
        }
        self.append_edits(Gesture::Single, 0, vec![Edit::Set(text, value)]);
        Ok(())
    }

    pub(super) fn freeze(&mut self, path: &Path, value: Value) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        let mut state = self.timeline.state_to_edit(frame);
        path.set(state.as_mut(), value).map_err(EditError::from)?;
        self.end_freezes(self.freezes_on(path, frame, state.as_ref()), frame);
        let (visit, path) = (path.tenancy(state.as_ref()), path.text(state.as_ref()));
        // A later freeze of the same field takes over where it begins.
        let branch = &self.recording().current;
        let until = branch.next_freeze(frame + 1, |later| later.path == path);
        let freeze = Freeze {
            frame,
            until,
            path,
            value,
            visit,
        };
        self.change_once(Patch::Freezes(Splice::insert(branch.freezes.len(), freeze)));
        Ok(())
    }

    pub(super) fn unfreeze(&mut self, path: &Path) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        let state = self.timeline.state_to_edit(frame);
        let places = self.freezes_on(path, frame, state.as_ref());
        if places.is_empty() {
            let path = path.text(state.as_ref());
            return refuse(format!("{path} is not frozen at this frame"));
        }
        self.end_freezes(places, frame);
        Ok(())
    }

    pub(super) fn move_edits(&mut self, from: usize, to: usize) -> Result<(), CommandError> {
        if from == to {
            return Ok(());
        }
        let branch = &self.recording().current;
        let is_of_level = |edit: &Edit| matches!(edit, Edit::Level(_));
        let (with, edits): (Vec<_>, Vec<_>) =
            branch.edits_at(from).iter().cloned().partition(is_of_level);
        let (gone, freezes) = (0..branch.edits_at(from).len(), branch.holding_at(from));
        let begun = freezes.filter_map(|(index, one)| (one.frame == from).then_some(index));
        let begun: Vec<_> = begun.collect();
        if !edits.is_empty() {
            self.require_frame(to)?;
            self.change_once(Patch::Edits(from, Splice { gone, with }));
            self.append_edits(Gesture::Single, to, edits);
        }
        for index in begun {
            self.move_edit(EditId::Freeze(index), Some(to))?;
        }
        Ok(())
    }

    /// Moves an edit to a frame, or with none removes it.
    pub(super) fn move_edit(&mut self, id: EditId, to: Option<usize>) -> Result<(), CommandError> {
        if self.recording().current.describe_edit(id).is_none() {
            return refuse("there is no such edit");
        }
        to.map(|frame| self.require_frame(frame)).transpose()?;
        match id {
            EditId::Edit { frame, .. } if to == Some(frame) => {}
            EditId::Edit { frame, index } => {
                let edit = self.recording().current.edits_at(frame)[index].clone();
                if to.is_some() && matches!(edit, Edit::Level(_)) {
                    return refuse(
                        "an adjustment of the level holds from frame 0, and stays there",
                    );
                }
                self.change_once(Patch::Edits(frame, Splice::remove(index)));
                if let Some(frame) = to {
                    self.append_edits(Gesture::Single, frame, vec![edit]);
                }
            }
            EditId::Freeze(index) => {
                let mut freeze = self.recording().current.freezes[index].clone();
                let length = freeze.until.map(|until| until.saturating_sub(freeze.frame));
                self.change_once(Patch::Freezes(to.map_or(Splice::remove(index), |frame| {
                    freeze.frame = frame;
                    freeze.until = length.map(|length| frame.saturating_add(length));
                    Splice::replace(index, freeze)
                })));
            }
        }
        Ok(())
    }

    /// The places of the freezes that hold a field at a frame, rising.
    fn freezes_on(&self, path: &Path, frame: usize, world: &dyn World) -> Vec<usize> {
        let all = self.recording().current.holding_at(frame);
        let own = all.filter(|(_, one)| {
            Path::parse(&one.path, world).as_ref() == Ok(path) && one.is_meant_for(path, world)
        });
        own.map(|(index, _)| index).collect()
    }

    /// Ends freezes at a frame, and removes those that would then hold at none.
    fn end_freezes(&mut self, places: Vec<usize>, frame: usize) {
        for index in places.into_iter().rev() {
            let (old, until) = (self.recording().current.freezes[index].clone(), Some(frame));
            self.change_once(Patch::Freezes(match old.frame < frame {
                true => Splice::replace(index, Freeze { until, ..old }),
                false => Splice::remove(index),
            }));
        }
    }
}
