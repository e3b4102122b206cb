//! What decided the update on show: the cause in words, and the probes that changed the move.

use glam::Vec3;

use super::focus::ProbeId;
use super::moment::Moment;
use crate::engine::{ActorId, Diagnosis, EventKind, Verdict};
use crate::timeline::plain_caption;
use crate::timeline::sweep::Plane;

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
    /// What the update's own report tells at once: its first event, and the probes that led to events.
    pub fn of_report(moment: &Moment, actor: ActorId) -> Self {
        let probes = moment.stages_of(actor).filter_map(|(stage, report)| {
            let verdict = report.events.iter().find_map(|event| match event.kind {
                EventKind::Hit | EventKind::Landing => Some(Verdict::Hit),
                EventKind::NearMiss => Some(Verdict::Rejected),
                _ => None,
            })?;
            let index = report.probes.iter().rposition(|it| it.verdict == verdict)?;
            Some(ProbeId { stage, index })
        });
        let probes = probes.collect();
        Self {
            text: plain_caption(&moment.explanation.report, actor),
            probes,
            is_explained: false,
        }
    }

    /// Takes in the game's explanation, which can be of an earlier update that this one follows from.
    pub fn explain(&mut self, diagnosis: &Diagnosis, moment: &Moment) {
        let is_now = diagnosis.frame == moment.stamp.frame;
        self.is_explained = true;
        self.text = Some(diagnosis.caption_at(moment.stamp.frame));
        if is_now && !diagnosis.probes.is_empty() {
            self.probes = with_a_shape(&diagnosis.probes, moment);
        }
    }

    pub fn explained(text: &str, probes: &[ProbeId], moment: &Moment) -> Self {
        Self {
            text: Some(text.into()),
            probes: with_a_shape(probes, moment),
            is_explained: true,
        }
    }

    /// Whether a probe is drawn in the colour of its verdict: it decided, or the user has asked for it.
    pub fn stresses(&self, id: ProbeId) -> bool {
        matches!(id.stage, ProbeId::INSTRUMENTS | ProbeId::TRIAL) || self.probes.contains(&id)
    }
}

/// Probes that only weigh numbers show nothing, so they bring along the touch that led to them.
fn with_a_shape(probes: &[ProbeId], moment: &Moment) -> Vec<ProbeId> {
    let is_drawn = |id: &ProbeId| moment.probe(*id).is_some_and(|it| !it.shapes.is_empty());
    let lacking = probes.first().filter(|_| !probes.iter().any(is_drawn));
    let earlier = lacking
        .into_iter()
        .flat_map(|it| (0..it.index).rev().map(|index| ProbeId { index, ..*it }));
    let touch = earlier.filter(is_drawn).find(|id| {
        moment
            .probe(*id)
            .is_some_and(|it| it.verdict == Verdict::Hit)
    });
    probes.iter().copied().chain(touch).collect()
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
        let (moved, up) = (
            now.position - before?.position,
            Plane::of(moment.world().game()).up,
        );
        // Where gravity is part of every step, the floor's stopping that is no news.
        let wanted = wanted.map(|it| {
            if moved.dot(up) == 0.0 && it.dot(up) < 0.0 {
                it.reject_from(up)
            } else {
                it
            }
        });
        Some(Self {
            wanted: wanted.filter(|it| *it != Vec3::ZERO && it.distance(moved) >= 0.5),
            moved,
        })
    }
}
