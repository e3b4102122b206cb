//! The Update pane: the stages of the last update, with what each tested, said and changed.

mod probes;

use eframe::egui::{Align, CollapsingHeader, Label, Layout, Response, RichText, Sense, Ui, vec2};

use super::parts::action_icon;
use super::why::on_right_click;
use crate::engine::field::{Change, Value};
use crate::engine::{Event, Stage, Verdict, World};
use crate::timeline::{Command, marked_events};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::{event_name, palette};
use crate::ui::kit::widgets::{
    Icon, and_more, block_kept_if, counted, empty_note, event_sign, list_scroll, paragraph, quoted,
    row, small_print,
};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::layers::Layer;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
pub use probes::{candidate_details, probe_details, probe_rows, sentence};

pub const PANE: PaneKind = PaneKind::of::<UpdatePane>("Update", "Update");

/// A stage that rewrites a whole table lists only this many of its changes.
const MAX_CHANGES: usize = 60;

struct UpdatePane {
    show_misses: bool,
    show_changes: bool,
    /// The stage cursor and the selected probe as last drawn, so that new ones are scrolled to.
    followed: (Option<usize>, Option<ProbeId>),
}

impl Default for UpdatePane {
    fn default() -> Self {
        Self {
            show_misses: true,
            show_changes: false,
            followed: (None, None),
        }
    }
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
            for event in marked_events(&moment.explanation.report, bench.actor()) {
                event_row(ui, event);
            }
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
            ui.toggle_value(&mut self.show_misses, "Misses")
                .on_hover_text("List the probes that touched nothing");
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
            if let frame @ 1.. = bench.moment.stamp.frame {
                let text = RichText::new(format!(" {} → {frame}", frame - 1)).weak();
                ui.add(Label::new(text).truncate());
            }
        });
    }

    /// The stages that one actor, or the world, ran in a row.
    fn turn(&self, ui: &mut Ui, bench: &Workbench, stages: std::ops::Range<usize>) {
        let moment = &bench.moment;
        let Some(actor) = moment.stages()[stages.start].actor else {
            return stages.for_each(|stage| self.stage(ui, bench, stage));
        };
        let pointed_at = [moment.stamp.stage, bench.focus.probe().map(|id| id.stage)];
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
        let is_followed = at_cursor || bench.focus.probe().is_some_and(|id| id.stage == index);
        block_kept_if(is_followed, ui, index, |ui| {
            let (report, changes) = (&moment.stages()[index], moment.changes(index));
            let is_quiet =
                changes.is_empty() && report.probes.is_empty() && report.events.is_empty();
            if !moment.has_run(index) {
                ui.multiply_opacity(0.45);
            }
            let heading = row(ui, at_cursor, false, |ui| {
                let name = RichText::new(report.stage.name);
                ui.label(if is_quiet { name.weak() } else { name.strong() });
                if !changes.is_empty() {
                    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                        ui.add_space(6.0);
                        small_print(ui, counted(changes.len(), "change"));
                    });
                }
            });
            if at_cursor && self.followed.0 != Some(index) {
                heading.scroll_to_me(Some(Align::Center));
            }
            offer_stage(heading, bench, index, report.stage);
            if is_quiet {
                return;
            }
            ui.visuals_mut().indent_has_left_vline = false;
            ui.spacing_mut().indent = 8.0;
            ui.indent("body", |ui| {
                self.probes(ui, bench, index);
                report.events.iter().for_each(|event| event_row(ui, event));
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
            let selected = bench.focus.probe() == Some(id);
            if selected || self.show_misses || probe.verdict != Verdict::Miss {
                let response = probe_rows(ui, bench, id, probe, selected);
                if selected && self.followed.1 != Some(id) {
                    response.scroll_to_me(None);
                }
            }
        }
    }
}

/// Lets a click on a stage's heading move the stage cursor there, or off it again.
pub fn offer_stage(heading: Response, bench: &Workbench, index: usize, stage: &Stage) {
    let tip = |ui: &mut Ui| {
        ui.label(quoted(stage.description) + "\nClick to see the state after it.");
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
