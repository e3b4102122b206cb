//! The next update's input: key latches, axes and timing.

use eframe::egui::{Button, RichText, Stroke, Ui};

use crate::engine::{Input, Keys};
use crate::timeline::{Command, Mode};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{quoted, small_print};
use crate::ui::model::controls::key_cap;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::{self, Sends, timing};

const TIMING_WIDTH: f32 = 330.0;

pub fn show(ui: &mut Ui, bench: &Workbench) {
    let (game, next) = (bench.session.game(), bench.next_input());
    let held = bench.session.held();

    ui.weak(match bench.session.mode() {
        Mode::Record => "Keys",
        Mode::Replay => "Recorded keys",
    });
    for (index, spec) in game.keys.iter().enumerate() {
        let (key, colors) = (Keys::single(index), palette(ui));
        let latched = held.keys.contains(key);
        let cap = RichText::new(key_cap(ui.ctx(), spec.control))
            .small()
            .weak();
        let mut button = Button::new((spec.name, cap)).selected(next.keys.contains(key));
        if latched {
            button = button.stroke(Stroke::new(1.0, colors.accent));
        }
        let (verb, keys) = match latched {
            true => ("let it go", held.keys.without(key)),
            false => ("latch it down", held.keys | key),
        };
        let tip = format!("{}\nClick to {verb}.", quoted(spec.description));
        let name = format!("Latch {}", spec.name);
        let button = ui.add(button).accessible_name(name).on_hover_text(tip);
        button.sends(bench, Command::HoldControls(Input { keys, ..held }));
    }
    for (index, axis) in game.axes.iter().enumerate() {
        if let Some(value) = parts::axis(ui, bench, index, &next) {
            let mut input = held;
            input.axes[index] = value;
            bench.send(Command::HoldControls(input));
        }
        let caps = axis.controls.map(|control| key_cap(ui.ctx(), control));
        small_print(ui, caps.join(" "));
        ui.add_space(6.0);
    }
    if game.has_clock {
        // The timing controls wrap as one.
        if ui.available_size_before_wrap().x < TIMING_WIDTH {
            ui.end_row();
        } else {
            ui.separator();
        }
        if let Some(timing) = timing(ui, bench, next.timing) {
            bench.send(Command::Hold(Input { timing, ..held }));
        }
    }
}
