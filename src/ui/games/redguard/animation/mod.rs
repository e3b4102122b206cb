//! The Animation pane: the playing group and its commands, this update's requests, and the script.

mod commands;
mod strip;

use eframe::egui::{ComboBox, Ui};

use super::{Reading, Sitter, readings, script, yes_or_no};
use crate::engine::Edit;
use crate::games::redguard::animation::{Group, Groups};
use crate::games::redguard::level::Look;
use crate::games::redguard::rules;
use crate::timeline::Command;
use crate::ui::kit::widgets::{block, caption, list_scroll};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::Desk;
use crate::ui::panes::update::event_row;
use strip::Strip;

pub const PANE: PaneKind = PaneKind::of::<AnimationPane>("RedguardAnimation", "Animation");

/// In a narrower pane the script goes below the commands.
const TWO_COLUMNS: f32 = 520.0;

const GROUPS: &[Reading] = &[
    ("playing", "The group that is playing", |actor| {
        actor.group().to_string()
    }),
    ("pending", "The one group that waits to play", |actor| {
        actor.animation.pending.to_string()
    }),
    (
        "default",
        "The group that plays when no other is asked for",
        |actor| actor.default_group.to_string(),
    ),
];

const PLAYBACK: &[Reading] = &[
    (
        "real frame",
        "Frames shown or skipped since the group began",
        |actor| actor.animation.real_frame.to_string(),
    ),
    (
        "countdown",
        "Ticking updates left before the cursor moves on, of the group's speed",
        |actor| format!("{}/{}", actor.animation.countdown, actor.animation.speed),
    ),
    (
        "loops",
        "Rounds left of a finite loop, during which exits are ignored",
        |actor| actor.animation.loops.to_string(),
    ),
    (
        "delay",
        "Ticks that it pauses for; 255 is until it is released",
        |actor| actor.animation.delay.to_string(),
    ),
    ("exiting", "Whether the group has taken its exit", |actor| {
        yes_or_no(actor.animation.exiting)
    }),
    (
        "BreakPoint",
        "Whether this frame holds the actor still: no step, rise or fall moves it",
        |actor| yes_or_no(actor.animation.halted),
    ),
];

#[derive(Default)]
struct AnimationPane {
    strip: Strip,
    /// The group that the buttons ask for.
    chosen: Group,
}

impl Pane for AnimationPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let moment = bench.moment.clone();
        let Some(sitter) = Sitter::find(ui, &moment, bench.actor()) else {
            return;
        };
        let template = sitter.state.level.template(*sitter.actor.source);
        let bottom = ui.max_rect().bottom();
        list_scroll(ui, 2.0, |ui| {
            if !matches!(template.look, Look::Animated(_)) {
                ui.weak(format!("{} has no animation.", sitter.name()));
                return script::show(ui, sitter);
            }
            let top = ui.cursor().top() - ui.clip_rect().top();
            self.toolbar(ui, bench, sitter, &template.definition.groups);
            self.strip.show(ui, bench, sitter.id);
            readings(ui, sitter, GROUPS);
            readings(ui, sitter, PLAYBACK);
            // Measured as if the pane were not scrolled, or the list would grow as it is.
            let room = |ui: &Ui| bottom - ui.cursor().top() + top.min(0.0) - 28.0;
            if ui.available_width() < TWO_COLUMNS {
                requests(ui, sitter);
                let room = room(ui);
                block(ui, "commands", |ui| commands::show(ui, sitter, room));
                return block(ui, "script", |ui| script::show(ui, sitter));
            }
            let room = room(ui);
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| commands::show(ui, sitter, room));
                right.vertical(|ui| {
                    requests(ui, sitter);
                    script::show(ui, sitter);
                });
            });
        });
    }
}

impl AnimationPane {
    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Desk, sitter: Sitter, groups: &Groups) {
        if groups.get(self.chosen).is_none() {
            self.chosen = sitter.actor.default_group;
        }
        ui.horizontal_wrapped(|ui| {
            ui.strong(sitter.name());
            let picker = ComboBox::from_id_salt("group").selected_text(self.chosen.to_string());
            let picker = picker.width(130.0).height(360.0).show_ui(ui, |ui| {
                for (group, _) in groups.iter() {
                    ui.selectable_value(&mut self.chosen, group, group.to_string());
                }
            });
            picker.response.accessible_name("Group to play");
            for (name, tip) in [
                (
                    "Request",
                    "Asks for it as the rules do, so it may have to wait, or lose",
                ),
                ("Force", "Starts it whatever is playing"),
            ] {
                if ui.button(name).on_hover_text(tip).clicked() {
                    let arguments = vec![self.chosen.0.to_string(), sitter.id.0.to_string()];
                    bench.send(Command::Edit(Edit::Command(name.to_lowercase(), arguments)));
                }
            }
        });
    }
}

fn requests(ui: &mut Ui, sitter: Sitter) {
    let own = sitter.moment.stages_of(sitter.id);
    let mut events = own
        .flat_map(|(_, stage)| &stage.events)
        .filter(|event| {
            matches!(
                event.rule,
                rules::ANIMATION_REQUESTED | rules::STEP_UNDER_BREAK_POINT
            )
        })
        .peekable();
    caption(ui, "Requests in this update");
    ui.scope(|ui| {
        // Room for the usual number keeps what is below from jumping in play.
        ui.set_min_height(60.0);
        ui.spacing_mut().interact_size.y = 16.0;
        if events.peek().is_none() {
            ui.weak("There were none.");
        }
        events.for_each(|event| event_row(ui, event));
    });
}
