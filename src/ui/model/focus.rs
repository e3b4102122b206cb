//! The one selection and the one hover that all panes share.

use super::moment::Stamp;
pub(crate) use crate::engine::ProbeId;
use crate::engine::{ActorId, FaceId, Question, Scenery, Target};

impl ProbeId {
    /// The `stage` of the world's instruments, which belong to no update.
    pub const INSTRUMENTS: usize = usize::MAX;
    /// The `stage` of a test that a pane has run on a copy of the state.
    pub const TRIAL: usize = usize::MAX - 1;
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

/// The answer on show. It lasts while the window stays at its frame.
pub struct Answer {
    pub question: &'static Question,
    pub frame: usize,
    pub finding: crate::timeline::Answer,
    /// The revision of the timeline that it is true of.
    pub revision: usize,
    /// Whether its frame has been reached, which in a long recording takes a while.
    pub is_shown: bool,
}

#[derive(Default)]
pub struct Focus {
    pub answer: Option<Answer>,
    pub selected: Option<Subject>,
    /// The actor selected last. It stays in the inspector while a face or a probe is looked at.
    pub actor: Option<ActorId>,
    /// The name of the level's object that is chosen, by itself or through one of its faces.
    object: Option<String>,
    /// How often an object has been chosen, so that a pane can tell when to show it.
    pub object_choices: usize,
    pub hovered: Option<Subject>,
    /// Panes are drawn in turn, so a hover takes effect for all of them in the next pass.
    next_hovered: Option<Subject>,
}

impl Focus {
    /// The probe that is selected, by itself or through a candidate.
    pub fn probe(&self) -> Option<ProbeId> {
        self.selected?.probe()
    }

    pub fn object(&self) -> Option<&str> {
        self.object.as_deref()
    }

    /// The object that is lit up: the chosen one, or else the answer's unless it is the whole level.
    pub fn lit_object(&self, scenery: &Scenery) -> Option<&str> {
        let blamed = self
            .shown_answer()
            .and_then(|it| it.finding.object.as_deref());
        let has_others = |name: &&str| scenery.object_names().any(|other| other != *name);
        self.object().or(blamed.filter(has_others))
    }

    pub fn choose_object(&mut self, name: &str) {
        (self.selected, self.object) = (None, Some(name.to_owned()));
        self.object_choices += 1;
    }

    /// Selects a face, and with it the object that it belongs to.
    pub fn select_face(&mut self, face: FaceId, scenery: &Scenery) {
        self.object = None;
        if let Some(name) = scenery.object_of(face) {
            self.choose_object(name);
        }
        self.selected = Some(Subject::Face(face));
    }

    /// A reload numbers the faces afresh. Drops the selected one if it has left the chosen object.
    pub fn forget_stale_face(&mut self, scenery: &Scenery) {
        if let Some(Subject::Face(face)) = self.selected
            && self.object.is_some()
            && scenery.object_of(face) != self.object()
        {
            self.selected = None;
        }
    }

    pub fn select(&mut self, subject: Subject) {
        (self.selected, self.object) = (Some(subject), None);
        if let Subject::Actor(id) = subject {
            self.actor = Some(id);
        }
    }

    /// Selects an answer's probe once its frame is on show, and drops the answer when that is left.
    /// Returns an answer that has just come on show.
    pub fn follow_answer(&mut self, stamp: Stamp, wanted_frame: usize) -> Option<&Answer> {
        self.answer
            .take_if(|answer| (answer.frame, answer.revision) != (wanted_frame, stamp.revision));
        let is_due = |it: &&mut Answer| it.frame == stamp.frame && !it.is_shown;
        let answer = self.answer.as_mut().filter(is_due)?;
        answer.is_shown = true;
        self.selected = answer.finding.probes.first().map(|id| Subject::Probe(*id));
        self.object = None;
        Some(answer)
    }

    /// The answer, once its frame is on show.
    pub fn shown_answer(&self) -> Option<&Answer> {
        self.answer.as_ref().filter(|answer| answer.is_shown)
    }

    /// Whether it is one of the probes that the answer on show lists.
    pub fn is_cited(&self, subject: Subject) -> bool {
        let mut cited = self.answer.iter().flat_map(|answer| &answer.finding.probes);
        cited.any(|id| Subject::Probe(*id) == subject)
    }

    /// Drops an answer, an object, a face or a probe first, and the actor the next time.
    pub fn deselect(&mut self) {
        if self.answer.take().is_some() | self.object.take().is_some() {
            self.selected = None;
            return;
        }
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
