//! The next update's input: key latches, axes and timing.

use std::ops::RangeInclusive;

use eframe::egui::{Button, Id, RichText, Stroke, Ui};

use crate::engine::field::{Format, Scalar};
use crate::engine::{Input, Keys, Timing};
use crate::timeline::{Command, Mode};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{NumberBox, NumberInput, quoted};
use crate::ui::model::controls::key_cap;
use crate::ui::model::workbench::Workbench;

/// The machine that the clock starts on when it is first chosen.
const FIRST_FRAME_RATE: u16 = 30;
const TIMING_WIDTH: f32 = 330.0;

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (game, next) = (bench.session.game(), bench.next_input());
    let mut held = bench.session.held();
    let mut touched = false;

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
        let verb = if latched {
            "let it go"
        } else {
            "latch it down"
        };
        let tip = format!("{}\nClick to {verb}.", quoted(spec.description));
        if ui
            .add(button)
            .accessible_name(format!("Latch {}", spec.name))
            .on_hover_text(tip)
            .clicked()
        {
            held.keys = if latched {
                held.keys.without(key)
            } else {
                held.keys | key
            };
            touched = true;
        }
    }
    for (index, axis) in game.axes.iter().enumerate() {
        let limit = i64::from(axis.limit);
        let field = (axis.name, axis.description);
        if let Some(value) = number(ui, bench, field, next.axes[index].into(), -limit..=limit) {
            held.axes[index] = value as i16;
            touched = true;
        }
        let caps = axis.controls.map(|control| key_cap(ui.ctx(), control));
        ui.label(RichText::new(caps.join(" ")).small().weak());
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
            bench.run(Command::Hold(Input { timing, ..held }));
        }
    }
    if touched {
        bench.run(Command::HoldControls(held));
    }
}

/// The new timing, if the user changes it.
pub fn timing(ui: &mut Ui, bench: &mut Workbench, timing: Timing) -> Option<Timing> {
    let pinned = matches!(timing, Timing::Fixed { .. });
    let mut chosen = None;
    let tip = "Every update gets this frame scale and these ticks";
    if ui
        .selectable_label(pinned, "Pinned")
        .on_hover_text(tip)
        .clicked()
        && !pinned
    {
        chosen = Some(Timing::default());
    }
    let tip = "The game's own clock derives scale and ticks from a machine's frame rate";
    if ui
        .selectable_label(!pinned, "Clock")
        .on_hover_text(tip)
        .clicked()
        && pinned
    {
        chosen = Some(Timing::Fps(FIRST_FRAME_RATE));
    }
    let wide = |range: RangeInclusive<u16>| i64::from(*range.start())..=i64::from(*range.end());
    let edited = match timing {
        Timing::Fixed { scale, ticks } => {
            let field = ("scale", "The frame scale; 256 is one nominal update");
            let new_scale = number(ui, bench, field, scale.into(), wide(Timing::SCALES));
            let field = ("ticks", "Whole nominal ticks in each update");
            let new_ticks = number(ui, bench, field, ticks.into(), 0..=u8::MAX.into());
            new_scale.or(new_ticks).map(|_| Timing::Fixed {
                scale: new_scale.map_or(scale, |scale| scale as u16),
                ticks: new_ticks.map_or(ticks, |ticks| ticks as u8),
            })
        }
        Timing::Fps(fps) => {
            let field = ("fps", "Updates a second on the machine being imitated");
            let fps = number(ui, bench, field, fps.into(), wide(Timing::FRAME_RATES));
            fps.map(|fps| Timing::Fps(fps as u16))
        }
    };
    chosen.or(edited)
}

/// A named whole number. Returns the new value, if the user changes it.
pub fn number(
    ui: &mut Ui,
    bench: &mut Workbench,
    (name, description): (&str, &str),
    value: i64,
    range: RangeInclusive<i64>,
) -> Option<i64> {
    let (min, max) = range.into_inner();
    ui.weak(name);
    let number = NumberBox {
        name,
        text: value.to_string(),
        value: value as f64,
        speed: ((max - min) as f64 / 2000.0).clamp(0.1, 1.0),
        width: 44.0,
        tint: None,
    };
    let (response, input) = number.show(ui, Id::unique(("input", ui.layer_id(), name)));
    response.on_hover_text(quoted(description));
    match input? {
        NumberInput::Dragged(reached) => Some((reached.round() as i64).clamp(min, max)),
        NumberInput::Typed(text) => {
            let parsed = Scalar::new(min, max, Format::Plain).parse(&text);
            let parsed = parsed.map_err(|cause| bench.complain(format!("{name}: {cause}")));
            parsed.ok().map(|value| value.as_int())
        }
    }
}
