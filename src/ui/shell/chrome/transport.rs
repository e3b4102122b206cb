//! Play, step, speed, the frame counter and the mode.

use eframe::egui::{Button, ComboBox, Id, RichText, Ui};

use crate::timeline::{Command, Mode};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{Icon, NumberBox, NumberInput};
use crate::ui::model::playback::SPEEDS;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::{action_button, action_icon};

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let play = if bench.playback.is_playing() {
        Icon::Pause
    } else {
        Icon::Play
    };
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for (action, icon) in [
        (Action::FirstFrame, Icon::First),
        (Action::PreviousEvent, Icon::PreviousEvent),
        (Action::StepBack, Icon::Back),
        (Action::PlayPause, play),
        (Action::StepForward, Icon::Forward),
        (Action::NextEvent, Icon::NextEvent),
        (Action::LastFrame, Icon::Last),
    ] {
        action_icon(ui, bench, action, icon);
    }
    ui.add_space(spacing);
    for (action, name) in [(Action::Tick, "Tick"), (Action::StageForward, "Stage")] {
        action_button(
            ui,
            bench,
            action,
            Button::new(name).frame_when_inactive(false),
        );
    }
    ui.spacing_mut().item_spacing.x = spacing;
    speed(ui, bench);
    ui.separator();
    mode(ui, bench);
    ui.separator();
    counter(ui, bench);
}

fn speed(ui: &mut Ui, bench: &mut Workbench) {
    let current = &mut bench.playback.speed;
    let menu = ComboBox::from_id_salt("speed")
        .width(58.0)
        .selected_text(format!("{current}×"));
    let menu = menu.show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(current, speed, format!("{speed}×"));
        }
    });
    menu.response
        .accessible_name("Speed")
        .on_hover_text("Speed of play; it changes no result");
}

fn mode(ui: &mut Ui, bench: &mut Workbench) {
    let colors = palette(ui);
    let can_replay = bench.session.frame() < bench.session.last_frame();
    let record_tip = format!(
        "Updates use your keys, and write over the recorded ones   [ {} ]",
        Action::TakeOver.mention(ui.ctx())
    );
    for (mode, name, color, enabled, tip) in [
        (Mode::Record, "Record", colors.record, true, &*record_tip),
        (
            Mode::Replay,
            "Replay",
            colors.accent,
            can_replay,
            "Updates use the recorded keys, and ignore yours",
        ),
    ] {
        let button = match bench.session.mode() == mode {
            true => Button::selectable(true, RichText::new(name).color(color))
                .fill(colors.tint(color, 0.2)),
            false => Button::selectable(false, name),
        };
        let response = ui.add_enabled(enabled, button).on_hover_text(tip);
        if response
            .on_disabled_hover_text("Nothing is recorded after this frame")
            .clicked()
        {
            match mode {
                Mode::Record => bench.perform(Action::TakeOver),
                Mode::Replay => _ = bench.run(Command::SetMode(mode)),
            }
        }
    }
}

fn counter(ui: &mut Ui, bench: &mut Workbench) {
    let (frame, last) = (bench.session.frame(), bench.session.last_frame());
    ui.weak("Frame");
    let number = NumberBox::new("Frame number", frame as f64, 0.25, 66.0);
    match number.show(ui, Id::unique("frame number")).1 {
        Some(NumberInput::Dragged(frame)) => bench.seek(frame.round() as usize),
        Some(NumberInput::Typed(text)) => match text.parse() {
            Ok(frame) => {
                bench.playback.pause();
                bench.run(Command::Seek(frame));
            }
            Err(_) => bench.complain(format!("`{text}` is not a frame number")),
        },
        None => {}
    }
    ui.weak(format!("of {last}"));

    if let Some(part) = bench.session.search_progress() {
        ui.label(format!("searching, {:.0}%", part * 100.0));
        if ui.button("Give up").clicked() {
            bench.run(Command::Cancel);
        }
    } else if bench.session.is_catching_up() {
        let computed = bench.session.computed_frame();
        ui.label(format!("computing, {}%", computed * 100 / frame.max(1)));
        if ui.button("Stop here").clicked() {
            bench.seek(computed);
        }
    } else if let Some(stage) = bench.moment.stamp.stage {
        let text = format!("stage {} of {}", stage + 1, bench.moment.stages().len());
        ui.colored_label(palette(ui).accent, text);
    }
}
