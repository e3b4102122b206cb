//! Commands for what a recording notes beside the play: expectations, bookmarks, watches and
//! breakpoints.

use super::{CommandError, checked_name, refuse};
use crate::engine::did_you_mean;
use crate::timeline::branch::same_name;
use crate::timeline::patch::Patch;
use crate::timeline::recording::MAX_WATCHES;
use crate::timeline::{Bookmark, Breakpoint, Expectation, Expression, Session, Trigger};

impl Session {
    pub(super) fn expect(&mut self, that: String) -> Result<(), CommandError> {
        let frame = self.frame;
        let expectation = Expectation { frame, that };
        expectation.test(self.timeline.state_at(frame).as_ref())?;
        let mut all = self.timeline.recording().current.expectations.clone();
        let position = all.partition_point(|other| other.frame <= frame);
        all.insert(position, expectation);
        self.change_once(Patch::Expectations(all));
        Ok(())
    }

    pub(super) fn bookmark(&mut self, frame: usize, name: &str) -> Result<(), CommandError> {
        self.require_frame(frame)?;
        let name = bookmark_name(name)?;
        let mut all = self.recording().current.bookmarks.clone();
        all.retain(|old| !same_name(&old.name, &name));
        let position = all.partition_point(|other| other.frame <= frame);
        all.insert(position, Bookmark { frame, name });
        self.change_once(Patch::Bookmarks(all));
        Ok(())
    }

    pub(super) fn rename_bookmark(&mut self, old: &str, new: &str) -> Result<(), CommandError> {
        let (index, name) = (self.find_bookmark(old)?, bookmark_name(new)?);
        if self.find_bookmark(&name).is_ok_and(|other| other != index) {
            return refuse(format!("there is a bookmark `{name}` already"));
        }
        let mut all = self.recording().current.bookmarks.clone();
        all[index].name = name;
        self.change_once(Patch::Bookmarks(all));
        Ok(())
    }

    pub(super) fn remove_bookmark(&mut self, name: &str) -> Result<(), CommandError> {
        let mut all = self.recording().current.bookmarks.clone();
        all.remove(self.find_bookmark(name)?);
        self.change_once(Patch::Bookmarks(all));
        Ok(())
    }

    fn find_bookmark(&self, name: &str) -> Result<usize, CommandError> {
        let names = self
            .recording()
            .current
            .bookmarks
            .iter()
            .map(|one| &one.name);
        match names.clone().position(|old| same_name(old, name)) {
            Some(index) => Ok(index),
            None => refuse(format!(
                "there is no bookmark `{name}`{}",
                did_you_mean(name, names)
            )),
        }
    }

    pub(super) fn watch(&mut self, text: &str) -> Result<(), CommandError> {
        let (text, mut all) = (text.trim(), self.recording().watches.clone());
        Expression::compile(text, self.state())?;
        if all.iter().any(|old| old.eq_ignore_ascii_case(text)) {
            return Ok(());
        }
        if all.len() >= MAX_WATCHES {
            return refuse(format!("a recording holds at most {MAX_WATCHES} watches"));
        }
        all.push(text.to_owned());
        self.change_once(Patch::Watches(all));
        Ok(())
    }

    pub(super) fn unwatch(&mut self, index: usize) -> Result<(), CommandError> {
        let mut all = self.recording().watches.clone();
        if index >= all.len() {
            return refuse("there is no such watch");
        }
        all.remove(index);
        self.change_once(Patch::Watches(all));
        Ok(())
    }

    pub(super) fn add_breakpoint(&mut self, trigger: Trigger) -> Result<(), CommandError> {
        trigger.check(self.state()).map_err(CommandError::Refused)?;
        let mut all = self.recording().breakpoints.clone();
        match all.iter_mut().find(|old| old.on == trigger) {
            Some(old) if old.enabled => return Ok(()),
            Some(old) => old.enabled = true,
            None => all.push(Breakpoint {
                on: trigger,
                enabled: true,
            }),
        }
        self.change_once(Patch::Breakpoints(all));
        Ok(())
    }

    /// Turns a breakpoint on or off, or with neither removes it.
    pub(super) fn alter_breakpoint(
        &mut self,
        index: usize,
        enabled: Option<bool>,
    ) -> Result<(), CommandError> {
        let mut all = self.recording().breakpoints.clone();
        match (all.get_mut(index), enabled) {
            (None, _) => return refuse("there is no such breakpoint"),
            (Some(breakpoint), Some(enabled)) => breakpoint.enabled = enabled,
            (Some(_), None) => drop(all.remove(index)),
        }
        self.change_once(Patch::Breakpoints(all));
        Ok(())
    }
}

fn bookmark_name(name: &str) -> Result<String, CommandError> {
    let name = checked_name(name)?;
    match name.parse::<f64>().is_ok_and(f64::is_finite) {
        true => refuse("a bookmark's name cannot be a number, which would read as a frame"),
        false => Ok(name),
    }
}
