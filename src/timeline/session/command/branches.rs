//! Commands that fork, switch, rename, delete and empty branches.

use super::{CommandError, checked_name, refuse};
use crate::timeline::recording::branch::same_name;
use crate::timeline::recording::patch::{Patch, Splice};
use crate::timeline::recording::{MAX_BRANCHES, MAX_TOTAL_FRAMES};
use crate::timeline::session::history::Gesture;
use crate::timeline::{Branch, MAX_FRAMES, Session};

impl Session {
    pub(super) fn fork(&mut self, name: String) -> Result<(), CommandError> {
        let copy = self.recording().current.clone();
        let take = (self.mode, self.timing_choice);
        self.add_branch(Box::new(Branch { name, ..copy }))?;
        (self.mode, self.timing_choice) = take;
        Ok(())
    }

    pub(super) fn add_branch(&mut self, mut branch: Box<Branch>) -> Result<(), CommandError> {
        branch.name = self.unused_name(&branch.name)?;
        let index = self.recording().others.len();
        if index + 1 >= MAX_BRANCHES {
            return refuse(format!("a recording holds at most {MAX_BRANCHES} branches"));
        }
        if branch.last_frame() > MAX_FRAMES {
            return Err(CommandError::TooLong);
        }
        let held: usize = self.recording().others.iter().map(Branch::last_frame).sum();
        if held + self.last_frame() + branch.last_frame() > MAX_TOTAL_FRAMES {
            return Err(CommandError::Full);
        }
        let cursor = (self.frame, self.frame.min(branch.last_frame()));
        let patch = Patch::AddBranch(index, branch);
        self.change(Gesture::Single, patch, Some(cursor));
        self.switch_to(index);
        Ok(())
    }

    pub(super) fn switch_branch(&mut self, name: &str) -> Result<(), CommandError> {
        if let Some(index) = self.other_branch(name)? {
            self.switch_to(index);
        }
        Ok(())
    }

    pub(super) fn rename_branch(&mut self, old: &str, new: &str) -> Result<(), CommandError> {
        let other = self.other_branch(old)?;
        let name = match same_name(old, new.trim()) {
            true => checked_name(new)?,
            false => self.unused_name(new)?,
        };
        self.change_once(Patch::Name(other, name));
        Ok(())
    }

    pub(super) fn delete_branch(&mut self, name: &str) -> Result<(), CommandError> {
        let Some(index) = self.other_branch(name)? else {
            return refuse(format!(
                "`{name}` is the current branch; switch to another first"
            ));
        };
        self.change_once(Patch::RemoveBranch(index));
        Ok(())
    }

    pub(super) fn restart(&mut self) {
        let current = &self.recording().current;
        if *current == Branch::named(&current.name) {
            return;
        }
        let mut patches = vec![
            Patch::Inputs(Splice::clear(&current.inputs)),
            Patch::Freezes(Splice::clear(&current.freezes)),
            Patch::Expectations(Splice::clear(&current.expectations)),
            Patch::Bookmarks(Splice::clear(&current.bookmarks)),
        ];
        let edits = current.edits.iter();
        patches.extend(edits.map(|(frame, all)| Patch::Edits(*frame, Splice::clear(all))));
        for patch in patches {
            self.change(Gesture::Single, patch, Some((self.frame, 0)));
        }
        self.move_to(0);
    }

    fn switch_to(&mut self, index: usize) {
        let frame = self.frame.min(self.recording().others[index].last_frame());
        let cursor = Some((self.frame, frame));
        self.change(Gesture::Single, Patch::Switch(index), cursor);
        self.leave_take();
        self.move_to(frame);
    }

    /// A branch's place among the others, or none if it is the current one.
    fn other_branch(&self, name: &str) -> Result<Option<usize>, CommandError> {
        let recording = self.recording();
        recording.branch(name).map_err(CommandError::Refused)?;
        let mut others = recording.others.iter();
        Ok(others.position(|branch| same_name(&branch.name, name)))
    }

    fn unused_name(&self, name: &str) -> Result<String, CommandError> {
        let name = checked_name(name)?;
        match self.recording().branch(&name) {
            Ok(branch) => refuse(format!("there is a branch `{}` already", branch.name)),
            Err(_) => Ok(name),
        }
    }
}
