//! What decided the update on show: the cause in words, and the probes that changed the move.

use glam::Vec3;

use super::focus::ProbeId;
use super::moment::Moment;
use crate::engine::{ActorId, Diagnosis, StageReport, Verdict, capitalised};
use crate::timeline::{Answer, MARKED, marked_events};

#[derive(Clone, Default, PartialEq)]
pub struct Gist {
    /// There is none if all went as he meant.
    pub text: Option<String>,
    /// The most telling first.
    pub probes: Vec<ProbeId>,
    /// Whether the text is the game's explanation, and not only one of the update's events.
    pub is_explained: bool,
}

impl Gist {
    /// What the update's own report tells at once.
    pub fn of_report(moment: &Moment, actor: ActorId) -> Self {
        let event = marked_events(&moment.explanation.report, Some(actor)).next();
        let position = |stage| moment.explanation.state_before(stage).actor_position(actor);
        let (mut probes, mut has_set_out) = (Vec::new(), false);
        for (stage, report) in moment.stages_of(actor) {
            let has_moved_him = has_set_out && position(stage) != position(stage + 1);
            if has_moved_him || is_eventful(report) {
                let touched = report
                    .probes
                    .iter()
                    .enumerate()
                    .filter(|it| it.1.verdict != Verdict::Miss);
                probes.extend(touched.map(|(index, _)| ProbeId { stage, index }));
            }
            has_set_out |= report.wanted_move.is_some();
        }
        Self {
            text: event.map(|it| capitalised(&it.text) + "."),
            probes,
            is_explained: false,
        }
    }

    /// Takes in the game's explanation, which can be of an earlier update that this one follows from.
    pub fn explain(&mut self, diagnosis: &Diagnosis, frame: usize) {
        let is_now = diagnosis.frame == frame;
        self.is_explained = true;
        self.text = Some(match is_now {
            true => diagnosis.text.clone(),
            false => format!("From frame {}: {}", diagnosis.frame, diagnosis.text),
        });
        if is_now && !diagnosis.probes.is_empty() {
            self.probes.clone_from(&diagnosis.probes);
        }
    }

    pub fn of_answer(answer: &Answer) -> Self {
        Self {
            text: Some(answer.text.clone()),
            probes: answer.probes.clone(),
            is_explained: true,
        }
    }

    /// Whether a probe is drawn in the colour of its verdict: it decided, or the user has asked for it.
    pub fn stresses(&self, id: ProbeId) -> bool {
        matches!(id.stage, ProbeId::INSTRUMENTS | ProbeId::TRIAL) || self.probes.contains(&id)
    }
}

fn is_eventful(stage: &StageReport) -> bool {
    stage
        .events
        .iter()
        .any(|event| MARKED.contains(&event.kind))
}

/// How an actor moved in the update on show, against how it meant to.
#[derive(Clone, Copy)]
pub struct Step {
    pub wanted: Option<Vec3>,
    pub moved: Vec3,
}

impl Step {
    pub fn of(moment: &Moment, actor: ActorId) -> Option<Self> {
        let (before, now) = moment.poses().find(|(_, now)| now.id == actor)?;
        let mut stages = moment.stages_of(actor).peekable();
        stages.peek()?;
        let wanted = stages.find_map(|(_, stage)| stage.wanted_move);
        let moved = now.position - before?.position;
        Some(Self {
            wanted: wanted.filter(|it| *it != Vec3::ZERO && it.distance(moved) >= 0.5),
            moved,
        })
    }
}
