//! The one selection and the one hover that all panes share.

use crate::engine::{ActorId, FaceId, Target};

/// A probe of the update on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProbeId {
    pub stage: usize,
    pub index: usize,
}

impl ProbeId {
    /// The `stage` of the world's instruments, which belong to no update.
    pub const INSTRUMENTS: usize = usize::MAX;
}

/// Something that can be pointed at or selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Actor(ActorId),
    Face(FaceId),
    Probe(ProbeId),
    /// A probe's candidate, by its index.
    Candidate(ProbeId, usize),
}

impl Subject {
    /// The probe that it is or belongs to.
    pub fn probe(self) -> Option<ProbeId> {
        match self {
            Self::Probe(id) | Self::Candidate(id, _) => Some(id),
            Self::Actor(_) | Self::Face(_) => None,
        }
    }
}

impl From<Target> for Subject {
    fn from(target: Target) -> Self {
        match target {
            Target::Face(id) => Self::Face(id),
            Target::Actor(id) => Self::Actor(id),
        }
    }
}

#[derive(Default)]
pub struct Focus {
    selected: Option<Subject>,
    /// The actor selected last. It stays in the inspector while a face or a probe is looked at.
    actor: Option<ActorId>,
    hovered: Option<Subject>,
    /// Panes are drawn in turn, so a hover takes effect for all of them in the next pass.
    next_hovered: Option<Subject>,
}

impl Focus {
    pub fn selected(&self) -> Option<Subject> {
        self.selected
    }

    pub fn hovered(&self) -> Option<Subject> {
        self.hovered
    }

    pub fn actor(&self) -> Option<ActorId> {
        self.actor
    }

    pub fn select(&mut self, subject: Subject) {
        self.selected = Some(subject);
        if let Subject::Actor(id) = subject {
            self.actor = Some(id);
        }
    }

    /// Drops a face or a probe first, and the actor the next time.
    pub fn deselect(&mut self) {
        if matches!(self.selected.take(), None | Some(Subject::Actor(_))) {
            self.actor = None;
        }
    }

    pub fn hover(&mut self, subject: Subject) {
        self.next_hovered = Some(subject);
    }

    /// Probes belong to one update, and mean nothing in another.
    pub fn forget_probes(&mut self) {
        for subject in [&mut self.selected, &mut self.hovered] {
            subject.take_if(|subject| subject.probe().is_some());
        }
    }

    /// Ends a pass, and says whether the hover moved.
    pub fn end_pass(&mut self) -> bool {
        let next = self.next_hovered.take();
        std::mem::replace(&mut self.hovered, next) != next
    }
}
