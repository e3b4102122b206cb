//! The Update pane: what happened in the last update, and then its stages, which unfold to what
//! each tested, said and changed.

mod probes;

use eframe::egui::{Align, CollapsingHeader, Label, Layout, Response, RichText, Sense, Ui, vec2};

use super::parts::action_icon;
use super::why::on_right_click;
use crate::engine::field::{Change, Value};
use crate::engine::{Event, Stage, World};
use crate::timeline::{Command, marked_events};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::{event_name, palette};
use crate::ui::kit::widgets::{
    Icon, and_more, block_kept_if, caption, counted, empty_note, event_sign, lead, list_scroll,
    paragraph, quoted, row,
};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::layers::Layer;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
pub use probes::{candidate_details, probe_details, probe_rows, sentence};

pub const PANE: PaneKind = PaneKind::of::<UpdatePane>("Update", "Update");

/// A stage that rewrites a whole table lists only this many of its changes.
const MAX_CHANGES: usize = 60;

#[derive(Default)]
struct UpdatePane {
    is_unfolded: bool,
    show_changes: bool,
    /// The stage cursor and the selected probe as last drawn, so that new ones are scrolled to.
    followed: (Option<usize>, Option<ProbeId>),
}

impl Pane for UpdatePane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let moment = bench.moment.clone();
        self.toolbar(ui, bench);
        if moment.stages().is_empty() {
            let note = match moment.stamp.frame {
                0 => {
                    "Play or step, and this pane lists what each update\ntested, what it hit and what it changed."
                }
                _ => "Nothing ran in this update.",
            };
            return empty_note(ui, note);
        }
        ui.separator();
        list_scroll(ui, 1.0, |ui| {
            outcome(ui, bench);
            let frame = moment.stamp.frame;
            caption(
                ui,
                &format!("Stages from frame {} to {frame}", frame.saturating_sub(1)),
            );
            let mut first = 0;
            for turn in moment.stages().chunk_by(|a, b| a.actor == b.actor) {
                self.turn(ui, bench, first..first + turn.len());
                first += turn.len();
            }
        });
        self.followed = (moment.stamp.stage, bench.focus.probe());
    }
}

impl UpdatePane {
    fn toolbar(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            action_icon(ui, bench, Action::StageBack, Icon::Back);
            ui.label("Stage");
            action_icon(ui, bench, Action::StageForward, Icon::Forward);
            ui.toggle_value(&mut self.is_unfolded, "Unfold").on_hover_text("List the probes and events of every stage, and not only of the one at the cursor");
ui.toggle_value(&mut self.show_changes, "Changes")
                .on_hover_text(
                    "List the fields that every stage changed, and not only the one at the cursor",
                );
            if ui
                .selectable_label(bench.layers.has(Layer::ALL_ACTORS), "Everyone")
                .on_hover_text(
                    "List and step through every actor's stages, and not only the selected one's",
                )
                .clicked()
            {
                let mut layers = bench.layers.clone();
                layers.shown.toggle(Layer::ALL_ACTORS);
                bench.send(Request::ShowLayers(layers));
            }
            });
    }

    /// The stages that one actor, or the world, ran in a row.
    fn turn(&self, ui: &mut Ui, bench: &Workbench, stages: std::ops::Range<usize>) {
        let moment = &bench.moment;
        let Some(actor) = moment.stages()[stages.start].actor else {
            return stages.for_each(|stage| self.stage(ui, bench, stage));
        };
        let pointed_at = [moment.stamp.stage, routine_probe(bench).map(|id| id.stage)];
        let [has_cursor, has_probe] =
            pointed_at.map(|it| it.is_some_and(|it| stages.contains(&it)));
        if !bench.lists_stages_of(Some(actor)) && !has_cursor && !has_probe {
            return;
        }
        let is_wanted = (has_cursor && moment.stamp.stage != self.followed.0)
            || (has_probe && bench.focus.probe() != self.followed.1);
        let is_current = bench.actor() == Some(actor);
        let earlier_turns = moment.stages()[..stages.start].chunk_by(|a, b| a.actor == b.actor);
        let nth = earlier_turns
            .filter(|turn| turn[0].actor == Some(actor))
            .count();
        let name = RichText::new(format!("{}  ·  {actor}", moment.actor_name(actor)));
        let header = CollapsingHeader::new(if is_current { name.strong() } else { name })
            .id_salt((actor, nth, is_current))
            .default_open(is_current)
            .open(is_wanted.then_some(true))
            .show(ui, |ui| {
                stages.for_each(|stage| self.stage(ui, bench, stage))
            });
        if header.header_response.hovered() {
            bench.send(Request::Hover(Subject::Actor(actor)));
        }
    }

    fn stage(&self, ui: &mut Ui, bench: &Workbench, index: usize) {
        let moment = &bench.moment;
        let at_cursor = moment.stamp.stage == Some(index);
        let is_followed = at_cursor || routine_probe(bench).is_some_and(|id| id.stage == index);
        block_kept_if(is_followed, ui, index, |ui| {
            let (report, changes) = (&moment.stages()[index], moment.changes(index));
            let is_quiet =
                changes.is_empty() && report.probes.is_empty() && report.events.is_empty();
            if !moment.has_run(index) {
                ui.multiply_opacity(0.45);
            }
            let heading = row(ui, at_cursor, false, |ui| {
                let name = RichText::new(report.stage.name);
                let deciding = bench
                    .gist
                    .probes
                    .iter()
                    .filter(|id| id.stage == index)
                    .find_map(|id| moment.probe(*id));
                ui.label(match deciding {
                    Some(probe) => name.color(palette(ui).verdict(probe.verdict)),
                    None if is_quiet => name.weak(),
                    None => name,
                });
                let counts = [
                    (report.probes.len(), "probe"),
                    (report.events.len(), "event"),
                    (changes.len(), "change"),
                ];
                let counts = Vec::from_iter(
                    counts
                        .into_iter()
                        .filter(|it| it.0 > 0)
                        .map(|(count, noun)| counted(count, noun)),
                );
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    ui.add_space(6.0);
                    ui.add(Label::new(RichText::new(counts.join(", ")).small().weak()).truncate());
                });
            });
            if at_cursor && self.followed.0 != Some(index) {
                heading.scroll_to_me(Some(Align::Center));
            }
            offer_stage(heading, bench, index, report.stage);
            if is_quiet || !(is_followed || self.is_unfolded || self.show_changes) {
                return;
            }
            ui.visuals_mut().indent_has_left_vline = false;
            ui.spacing_mut().indent = 8.0;
            ui.indent("body", |ui| {
                if is_followed || self.is_unfolded {
                    self.probes(ui, bench, index);
                    report.events.iter().for_each(|event| event_row(ui, event));
                }
                if at_cursor || self.show_changes {
                    let after = moment.explanation.state_after(index);
                    change_rows(ui, bench, after.unwrap_or(moment.world()), changes);
                }
            });
        });
    }

    fn probes(&self, ui: &mut Ui, bench: &Workbench, stage: usize) {
        let moment = &bench.moment;
        for (index, probe) in moment.stages()[stage].probes.iter().enumerate() {
            let id = ProbeId { stage, index };
            let selected = routine_probe(bench) == Some(id);
            let response = probe_rows(ui, bench, id, probe, selected);
            if selected && self.followed.1 != Some(id) {
                response.scroll_to_me(None);
            }
        }
    }
}

/// The selected probe, unless it is among those that lead the pane.
fn routine_probe(bench: &Workbench) -> Option<ProbeId> {
    bench
        .focus
        .probe()
        .filter(|id| !bench.gist.probes.contains(id))
}

/// The cause in words, the events, and the probes that decided.
fn outcome(ui: &mut Ui, bench: &Workbench) {
    let (gist, moment, colors) = (&bench.gist, &bench.moment, palette(ui));
    match &gist.text {
        Some(text) if gist.is_explained => lead(ui, colors.changed, text),
        None if moment.stamp.stage.is_none() && !bench.playback.is_playing() => {
            lead(ui, colors.weak, "Nothing stopped, pushed or dropped him.")
        }
        _ => {}
    }
    ui.add_space(2.0);
    marked_events(&moment.explanation.report, bench.actor()).for_each(|event| event_row(ui, event));
    ui.push_id("deciding", |ui| {
        for (id, probe) in gist
            .probes
            .iter()
            .filter_map(|id| Some((*id, moment.probe(*id)?)))
        {
            probe_rows(ui, bench, id, probe, bench.focus.probe() == Some(id));
        }
    });
}

/// Lets a click on a stage's heading move the stage cursor there, or off it again.
pub fn offer_stage(heading: Response, bench: &Workbench, index: usize, stage: &Stage) {
    let tip = |ui: &mut Ui| {
        ui.label(quoted(stage.description) + "\nClick to unfold it, and see the state after it.");
    };
    if heading.on_hover_ui(tip).clicked() {
        let at_cursor = bench.moment.stamp.stage == Some(index);
        bench.send(Request::Pause);
        bench.send(Command::ShowStage((!at_cursor).then_some(index)));
    }
}

/// An event with its sign.
pub fn event_row(ui: &mut Ui, event: &Event) {
    let color = palette(ui).event(event.kind);
    ui.horizontal_top(|ui| {
        ui.add_space(4.0);
        let (sign, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover());
        ui.painter()
            .add(event_sign(sign.center(), event.kind, color));
        let text = sentence(ui, event_name(event.kind), color, &event.text);
        paragraph(ui, text);
    });
}

fn change_rows(ui: &mut Ui, bench: &Workbench, world: &dyn World, changes: &[Change]) {
    let colors = palette(ui);
    for change in changes.iter().take(MAX_CHANGES) {
        let show =
            |value: Option<Value>| value.map_or("none".into(), |v| change.path.describe(world, v));
        let text = format!(
            "{}  {} → {}",
            change.path.text(world),
            show(change.old),
            show(change.new)
        );
        ui.horizontal_top(|ui| {
            ui.add_space(4.0);
            let text = RichText::new(text).monospace().size(11.0);
            let label = paragraph(ui, text.color(colors.changed));
            on_right_click(&label, bench, &change.path);
            if let Some(info) = change.path.info(world) {
                label.on_hover_text(quoted(info.description));
            }
        });
    }
    let more = "; “stages” in the console lists all";
    and_more(ui, changes.len(), MAX_CHANGES, more);
}
