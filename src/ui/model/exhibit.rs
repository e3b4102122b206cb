//! A branch that was made to be looked at: a sweep's run, a finding, or the way to some floor.

use crate::timeline::{Branch, Recording};

/// The last such branch, as it was made. Once the user has changed it, it is theirs.
#[derive(Default)]
pub struct Exhibit(pub Option<Branch>);

impl Exhibit {
    /// It, if the recording still has it unchanged.
    pub fn untouched(&self, recording: &Recording) -> Option<&Branch> {
        let is_there = |it: &&Branch| recording.branch(&it.name).is_ok_and(|now| now == *it);
        self.0.as_ref().filter(is_there)
    }

    pub fn is_on_show(&self, recording: &Recording) -> bool {
        let is_current = |it: &Branch| it.name == recording.current.name;
        self.0.as_ref().is_some_and(is_current) && self.untouched(recording).is_some()
    }
}
