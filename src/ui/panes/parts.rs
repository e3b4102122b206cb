//! Widgets that act on what the panes share.

use std::ops::RangeInclusive;

use eframe::egui::{Button, Id, Response, Ui};

use crate::engine::Timing;
use crate::engine::field::{Format, Scalar};
use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::{Icon, NumberBox, NumberInput, icon_button, quoted, row};
use crate::ui::model::focus::{Focus, Subject};
use crate::ui::model::workbench::Desk;

/// The machine that the clock starts on when it is first chosen.
const FIRST_FRAME_RATE: u16 = 30;

/// A menu entry for an action, with its shortcut.
pub fn action_item(ui: &mut Ui, bench: &mut Desk, action: Action) {
    let button = Button::new(action.label()).shortcut_text(action.shortcut_text(ui.ctx()));
    if ui.add_enabled(bench.can(action), button).clicked() {
        bench.ask(action);
    }
}

pub fn action_icon(ui: &mut Ui, bench: &mut Desk, action: Action, icon: Icon) {
    let button = |ui: &mut Ui| icon_button(ui, icon, action.label());
    let response = ui.add_enabled(bench.can(action), button);
    if response.on_hover_ui(|ui| action_tip(ui, action)).clicked() {
        bench.ask(action);
    }
}

/// A button for an action, under a shorter name than the action's own.
pub fn action_button(ui: &mut Ui, bench: &mut Desk, action: Action, button: Button) {
    let response = ui.add_enabled(bench.can(action), button);
    if response.on_hover_ui(|ui| action_tip(ui, action)).clicked() {
        bench.ask(action);
    }
}

fn action_tip(ui: &mut Ui, action: Action) {
    ui.label(match action.shortcut_text(ui.ctx()) {
        keys if keys.is_empty() => action.label().to_owned(),
        keys => format!("{}   [ {keys} ]", action.label()),
    });
}

/// A row that stands for a subject, tied to the shared selection and hover.
pub fn subject_row(
    ui: &mut Ui,
    focus: &mut Focus,
    subject: Subject,
    lit: bool,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let selected = focus.selected() == Some(subject);
    let response = row(
        ui,
        selected,
        lit || focus.hovered() == Some(subject),
        contents,
    );
    if response.hovered() {
        focus.hover(subject);
    }
    if response.clicked() && selected {
        focus.deselect();
    } else if response.clicked() {
        focus.select(subject);
    }
    response
}

/// The new timing, if the user changes it.
pub fn timing(ui: &mut Ui, bench: &mut Desk, timing: Timing) -> Option<Timing> {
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
    bench: &mut Desk,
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
