//! Commands for what a recording notes beside the play: expectations, bookmarks, watches and
//! breakpoints.

use super::{CommandError, checked_name, refuse};
use crate::timeline::recording::MAX_WATCHES;
use crate::timeline::recording::branch::same_name;
use crate::timeline::recording::patch::{Patch, Splice};
use crate::timeline::session::search::Search;
use crate::timeline::{Bookmark, Breakpoint, Condition, Expectation, Expression, Session};

impl Session {
    /// An expression's value at the current frame.
    pub(crate) fn evaluate(
        &mut self,
        expression: &Expression,
    ) -> Result<f64, crate::timeline::ExpressionError> {
        let past = self.timeline.states_before(self.frame, expression.depth());
        expression.evaluate_after(&past, self.frame, self.state())
    }

    pub(super) fn expect(&mut self, that: String) -> Result<(), CommandError> {
        let frame = self.frame;
        let expectation = Expectation { frame, that };
        let state = self.timeline.state_at(frame);
        if let Some(condition) = expectation.prohibition(state.as_ref())? {
            self.search = Some(Search::never(self, &condition, expectation));
            return Ok(());
        }
        expectation.test(state.as_ref(), |it| self.timeline.states_before(frame, it))?;
        self.keep_expectation(expectation);
        Ok(())
    }

    pub(in crate::timeline::session) fn keep_expectation(&mut self, expectation: Expectation) {
        let all = &self.recording().current.expectations;
        let position = all.partition_point(|other| other.frame <= expectation.frame);
        self.change_once(Patch::Expectations(Splice::insert(position, expectation)));
    }

    pub(super) fn unexpect(&mut self, index: usize) -> Result<(), CommandError> {
        if index >= self.recording().current.expectations.len() {
            return refuse("there is no such expectation");
        }
        self.change_once(Patch::Expectations(Splice::remove(index)));
        Ok(())
    }

    pub(super) fn bookmark(&mut self, frame: usize, name: &str) -> Result<(), CommandError> {
        self.require_frame(frame)?;
        let name = bookmark_name(name)?;
        while let Some(old) = self.place_of_bookmark(&name) {
            self.change_once(Patch::Bookmarks(Splice::remove(old)));
        }
        let all = &self.recording().current.bookmarks;
        let position = all.partition_point(|other| other.frame <= frame);
        self.change_once(Patch::Bookmarks(Splice::insert(
            position,
            Bookmark { frame, name },
        )));
        Ok(())
    }

    pub(super) fn rename_bookmark(&mut self, old: &str, new: &str) -> Result<(), CommandError> {
        let (index, name) = (self.find_bookmark(old)?, bookmark_name(new)?);
        if self
            .place_of_bookmark(&name)
            .is_some_and(|other| other != index)
        {
            return refuse(format!("there is a bookmark `{name}` already"));
        }
        let frame = self.recording().current.bookmarks[index].frame;
        self.change_once(Patch::Bookmarks(Splice::replace(
            index,
            Bookmark { frame, name },
        )));
        Ok(())
    }

    pub(super) fn remove_bookmark(&mut self, name: &str) -> Result<(), CommandError> {
        self.change_once(Patch::Bookmarks(Splice::remove(self.find_bookmark(name)?)));
        Ok(())
    }

    fn place_of_bookmark(&self, name: &str) -> Option<usize> {
        let branch = &self.recording().current;
        let all = &branch.bookmarks;
        let start = all.len() - branch.bookmarks_from(branch.frame_named(name)?).len();
        // A branch made through the library may have them out of order.
        let mut places = (start..all.len()).chain(0..start);
        places.find(|&place| same_name(&all[place].name, name))
    }

    fn find_bookmark(&self, name: &str) -> Result<usize, CommandError> {
        let missing = || CommandError::Refused(self.recording().current.no_bookmark(name));
        self.place_of_bookmark(name).ok_or_else(missing)
    }

    pub(super) fn watch(&mut self, text: &str) -> Result<(), CommandError> {
        let (text, all) = (text.trim(), &self.recording().watches);
        Expression::compile(text, self.state())?;
        if all.iter().any(|old| old.eq_ignore_ascii_case(text)) {
            return Ok(());
        }
        if all.len() >= MAX_WATCHES {
            return refuse(format!("a recording holds at most {MAX_WATCHES} watches"));
        }
        self.change_once(Patch::Watches(Splice::insert(all.len(), text.to_owned())));
        Ok(())
    }

    pub(super) fn unwatch(&mut self, index: usize) -> Result<(), CommandError> {
        if index >= self.recording().watches.len() {
            return refuse("there is no such watch");
        }
        self.change_once(Patch::Watches(Splice::remove(index)));
        Ok(())
    }

    pub(super) fn add_breakpoint(&mut self, trigger: Condition) -> Result<(), CommandError> {
        trigger
            .check_new(self.state())
            .map_err(CommandError::Refused)?;
        let is_new = self.triggers_seen.insert(trigger.clone());
        let all = &self.recording().breakpoints;
        if !is_new && let Some(index) = all.iter().position(|old| old.on == trigger) {
            return match all[index].enabled {
                true => Ok(()),
                false => self.alter_breakpoint(index, Some(true)),
            };
        }
        let (on, enabled) = (trigger, true);
        self.change_once(Patch::Breakpoints(Splice::insert(
            all.len(),
            Breakpoint { on, enabled },
        )));
        Ok(())
    }

    /// Turns a breakpoint on or off, or with neither removes it.
    pub(super) fn alter_breakpoint(
        &mut self,
        index: usize,
        enabled: Option<bool>,
    ) -> Result<(), CommandError> {
        let Some(Breakpoint { on, .. }) = self.recording().breakpoints.get(index).cloned() else {
            return refuse("there is no such breakpoint");
        };
        self.change_once(Patch::Breakpoints(match enabled {
            Some(enabled) => Splice::replace(index, Breakpoint { on, enabled }),
            None => Splice::remove(index),
        }));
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
