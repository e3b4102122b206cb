//! A copy of a session's recording on another thread, kept up by patches and not copied anew.

use crate::timeline::recording::Recording;
use crate::timeline::recording::patch::Patch;
use crate::timeline::session::Session;
use crate::timeline::session::history::next_serial;

/// The patches made since a mirror was last brought up to date.
pub(super) struct Journal {
    id: u64,
    pub patches: Vec<Patch>,
}

/// What brings a mirror up to date.
pub(super) enum Changes {
    Whole(Box<Recording>),
    Patches(Vec<Patch>),
}

impl Changes {
    pub fn apply(self, mirror: &mut Option<Recording>) {
        match (self, mirror) {
            (Self::Whole(recording), mirror) => *mirror = Some(*recording),
            (Self::Patches(patches), Some(recording)) => {
                for patch in patches {
                    patch.apply(recording);
                }
            }
            (Self::Patches(_), None) => unreachable!("a journal begins with the whole recording"),
        }
    }
}

impl Session {
    /// The changes since the last call with this `journal_id`, which starts as none.
    pub(super) fn take_changes(&mut self, journal_id: &mut Option<u64>) -> Changes {
        let own = self.journal.take().filter(|it| Some(it.id) == *journal_id);
        let (id, patches) = (*journal_id.insert(next_serial()), Vec::new());
        self.journal = Some(Journal { id, patches });
        match own {
            Some(journal) => Changes::Patches(journal.patches),
            None => Changes::Whole(Box::new(self.recording().clone())),
        }
    }
}
