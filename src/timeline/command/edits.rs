//! Commands that make, move and remove edits and freezes.

use super::{CommandError, refuse};
use crate::engine::field::{Path, Value};
use crate::engine::{Edit, EditError, World};
use crate::timeline::history::Gesture;
use crate::timeline::patch::Patch;
use crate::timeline::{EditId, Freeze, Session};

impl Session {
    /// Whether a field is frozen at the frame that an edit would go to.
    pub(crate) fn is_frozen(&self, path: &Path) -> bool {
        let freeze = self.freeze_on(path, self.edit_frame(), self.state());
        freeze.is_some()
    }

    pub(super) fn edit(&mut self, edit: Edit, gesture: Gesture) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        let mut state = self.timeline.state_at(frame);
        edit.apply(state.as_mut())?;
        if let Edit::Set(text, _) = &edit {
            let path = Path::parse(text, state.as_ref()).map_err(EditError::from)?;
            if self.freeze_on(&path, frame, state.as_ref()).is_some() {
                return refuse(format!("{text} is frozen at this frame; unfreeze it first"));
            }
        }
        let mut with = self.timeline.recording().current.edits_at(frame).to_vec();
        // A drag sets the same few fields over and over. Only their last values need keeping,
        // unless another kind of edit has read the earlier ones.
        if let Edit::Set(path, _) = &edit {
            let sets = with
                .iter()
                .rev()
                .take_while(|old| matches!(old, Edit::Set(..)));
            let mut latest = with.split_off(with.len() - sets.count());
            latest.retain(|old| !matches!(old, Edit::Set(other, _) if other == path));
            with.append(&mut latest);
        }
        with.push(edit);
        self.change(gesture, Patch::Edits { frame, with }, None);
        Ok(())
    }

    pub(super) fn set_from_start(&mut self, path: &Path, value: Value) -> Result<(), CommandError> {
        let mut start = self.timeline.state_at(0);
        path.set(start.as_mut(), value).map_err(EditError::from)?;
        let text = path.text(start.as_ref());
        let sets_path = |edit: &Edit| match edit {
            Edit::Set(other, _) => Path::parse(other, start.as_ref()).as_ref() == Ok(path),
            _ => false,
        };
        let recording = self.timeline.recording();
        let mut frames = vec![0];
        let edited = recording.current.edits.range(1..self.frame + 1);
        frames.extend(edited.filter_map(|(f, edits)| edits.iter().any(sets_path).then_some(*f)));
        for frame in frames {
            let mut with = self.timeline.recording().current.edits_at(frame).to_vec();
            with.retain(|edit| !sets_path(edit));
            if frame == 0 {
                with.push(Edit::Set(text.clone(), value));
            }
            self.change(Gesture::Single, Patch::Edits { frame, with }, None);
        }
        Ok(())
    }

    pub(super) fn freeze(&mut self, path: &Path, value: Value) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        let mut state = self.timeline.state_at(frame);
        path.set(state.as_mut(), value).map_err(EditError::from)?;
        let mut all = self.freezes_without(path, frame, state.as_ref());
        let path = path.text(state.as_ref());
        // A later freeze of the same field takes over where it begins.
        let later = all.iter().filter(|f| f.path == path && f.frame > frame);
        let until = later.map(|freeze| freeze.frame).min();
        all.push(Freeze {
            frame,
            until,
            path,
            value,
        });
        self.change_once(Patch::Freezes(all));
        Ok(())
    }

    pub(super) fn unfreeze(&mut self, path: &Path) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        let state = self.timeline.state_at(frame);
        if self.freeze_on(path, frame, state.as_ref()).is_none() {
            let path = path.text(state.as_ref());
            return refuse(format!("{path} is not frozen at this frame"));
        }
        let all = self.freezes_without(path, frame, state.as_ref());
        self.change_once(Patch::Freezes(all));
        Ok(())
    }

    pub(super) fn move_edits(&mut self, from: usize, to: usize) -> Result<(), CommandError> {
        let ids = self.recording().current.edit_ids().into_iter();
        for (_, id) in ids.filter(|(frame, _)| *frame == from && from != to) {
            // Those before it in the frame have gone by now.
            let id = match id {
                EditId::Edit { frame, .. } => EditId::Edit { frame, index: 0 },
                freeze => freeze,
            };
            self.move_edit(id, Some(to))?;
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
                let mut with = self.recording().current.edits_at(frame).to_vec();
                let edit = with.remove(index);
                self.change_once(Patch::Edits { frame, with });
                if let Some(frame) = to {
                    let with = [self.recording().current.edits_at(frame), &[edit]].concat();
                    self.change_once(Patch::Edits { frame, with });
                }
            }
            EditId::Freeze(index) => {
                let mut all = self.recording().current.freezes.clone();
                let freeze = &mut all[index];
                if let Some(frame) = to {
                    let length = freeze.until.map(|until| until.saturating_sub(freeze.frame));
                    freeze.until = length.map(|length| frame.saturating_add(length));
                    freeze.frame = frame;
                } else {
                    all.remove(index);
                }
                self.change_once(Patch::Freezes(all));
            }
        }
        Ok(())
    }

    fn freeze_on(&self, path: &Path, frame: usize, world: &dyn World) -> Option<&Freeze> {
        let mut freezes = self.recording().current.freezes_at(frame);
        freezes.find(|freeze| Path::parse(&freeze.path, world).as_ref() == Ok(path))
    }

    /// The freezes, with those that hold a field at a frame ended there.
    fn freezes_without(&self, path: &Path, frame: usize, world: &dyn World) -> Vec<Freeze> {
        let mut all = self.recording().current.freezes.clone();
        for freeze in all.iter_mut().filter(|freeze| freeze.covers(frame)) {
            if Path::parse(&freeze.path, world).as_ref() == Ok(path) {
                freeze.until = Some(frame);
            }
        }
        all.retain(|freeze| freeze.covers(freeze.frame));
        all
    }
}
