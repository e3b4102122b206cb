//! Questions that the window answers by going back to the update that decided the matter.

use std::ops::ControlFlow;

use eframe::egui::{RichText, Ui};

use super::focus::{ProbeId, Subject};
use super::pane::PaneKind;
use super::workbench::{Desk, Request};
use crate::engine::{
    ActorId, Detail, Event, EventKind, Probe, Report, StageReport, Verdict, World,
};
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::kit::theme::palette;

/// How many updates back an answer is sought, and how many are replayed at a time.
const MEMORY: usize = 1200;
const BATCH: usize = 60;

/// One frame as a question sees it.
pub struct Evidence<'a> {
    pub world: &'a dyn World,
    pub report: &'a Report,
    pub actor: ActorId,
}

impl Evidence<'_> {
    /// The actor's stages, with their indices.
    pub fn stages(&self) -> impl Iterator<Item = (usize, &StageReport)> {
        let stages = self.report.stages.iter().enumerate();
        stages.filter(|(_, stage)| stage.actor == Some(self.actor))
    }

    pub fn probes(&self) -> impl Iterator<Item = (ProbeId, &Probe)> {
        self.stages().flat_map(|(stage, report)| {
            let probes = report.probes.iter().enumerate();
            probes.map(move |(index, probe)| (ProbeId { stage, index }, probe))
        })
    }

    /// The actor's events of one kind, each with the index of its stage.
    pub fn events(&self, kind: EventKind) -> impl Iterator<Item = (usize, &Event)> {
        self.stages().flat_map(move |(stage, report)| {
            let events = report.events.iter().filter(move |event| event.kind == kind);
            events.map(move |event| (stage, event))
        })
    }
}

/// What one update has to say to a question, in the engine's own words.
#[derive(Clone, Default)]
pub struct Finding {
    pub text: String,
    /// The probes that bear it out. The first is selected.
    pub probes: Vec<ProbeId>,
    /// If it is one attempt of several in a row, by how much it failed. The least is the answer.
    pub shortfall: Option<f64>,
    /// The least change that would have met the rule.
    pub remedy: Option<String>,
}

pub struct Question {
    pub text: &'static str,
    /// What is said when no update answers it.
    pub otherwise: &'static str,
    /// The pane that shows the most about it.
    pub pane: PaneKind,
    /// Whether it is about the player, whoever is selected.
    pub player_only: bool,
    pub find: fn(&Evidence) -> Option<Finding>,
}

/// The answer on show. It lasts while the window stays at its frame.
pub struct Answer {
    pub question: &'static str,
    pub frame: usize,
    pub finding: Finding,
    /// The revision of the timeline that it is true of.
    pub revision: usize,
    /// Whether its frame has been reached, which in a long recording takes a while.
    pub is_shown: bool,
}

/// The update's first collision, with the probes of its stage that touched something.
pub fn last_hit(evidence: &Evidence) -> Option<Finding> {
    let (stage, event) = evidence.events(EventKind::Hit).next()?;
    let touched = evidence
        .probes()
        .filter(|(id, probe)| id.stage == stage && probe.verdict != Verdict::Miss);
    Some(Finding {
        text: event.text.clone(),
        probes: touched.map(|(id, _)| id).take(3).collect(),
        ..Finding::default()
    })
}

pub fn menu(ui: &mut Ui, bench: &mut Desk) {
    let title = RichText::new("Why?").size(12.5).color(palette(ui).changed);
    let menu = ui.menu_button(title, |ui| {
        for question in bench.extras().questions {
            if ui.button(question.text).clicked() {
                question.ask(bench);
            }
        }
    });
    menu.response.on_hover_text(
        "Goes back to the update that decided it, and gives the rule and the margin",
    );
}

impl Question {
    /// Goes to the answer and shows it, or says that there is none.
    pub fn ask(&self, bench: &mut Desk) {
        bench.pause();
        let (from, player) = (bench.moment.stamp.frame, bench.moment.world().player());
        let actor = if self.player_only {
            player
        } else {
            bench.actor()
        };
        if !actor.is_some_and(|actor| self.answer(bench, actor, from)) {
            let since = match from.saturating_sub(MEMORY) {
                0 => "up to this frame".into(),
                first => format!("since frame {first}"),
            };
            bench.inform(format!("{} {since}.", self.otherwise));
        }
    }

    /// Shows the latest answer at or before a frame, and says whether there is one.
    pub fn answer(&self, bench: &mut Desk, actor: ActorId, from: usize) -> bool {
        let Some((frame, finding)) = self.search(bench, actor, from) else {
            return false;
        };
        bench.seek(frame);
        if bench.actor() != Some(actor) {
            bench.focus_mut().select(Subject::Actor(actor));
        }
        bench.focus_mut().answer = Some(Answer {
            question: self.text,
            frame,
            finding,
            revision: bench.timeline().revision(),
            is_shown: false,
        });
        bench.ask(Action::Look(Viewpoint::Close));
        bench.request(Request::Reveal(self.pane));
        true
    }

    fn search(&self, bench: &mut Desk, actor: ActorId, from: usize) -> Option<(usize, Finding)> {
        let timeline = bench.timeline();
        let ends = (from.saturating_sub(MEMORY)..=from).rev().step_by(BATCH);
        let mut backward = ends.flat_map(|last| {
            let mut batch = Vec::new();
            let frames = last.saturating_sub(BATCH - 1)..=last;
            timeline.scan(frames, Detail::Probes, |frame, world, report| {
                let evidence = Evidence {
                    world,
                    report,
                    actor,
                };
                batch.push((self.find)(&evidence).map(|finding| (frame, finding)));
                ControlFlow::Continue(())
            });
            batch.into_iter().rev()
        });
        let latest = backward.find_map(|found| found)?;
        if latest.1.shortfall.is_none() {
            return Some(latest);
        }
        let earlier = backward.map_while(|found| found.filter(|(_, one)| one.shortfall.is_some()));
        let shortfall = |found: &(usize, Finding)| found.1.shortfall.unwrap_or_default();
        std::iter::once(latest)
            .chain(earlier)
            .min_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))
    }
}
