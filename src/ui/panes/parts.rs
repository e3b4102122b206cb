//! Widgets that act on what the panes share.

use std::ops::RangeInclusive;

use eframe::egui::{Button, Id, Response, Ui, Widget};

use crate::engine::field::{Format, Scalar, Value};
use crate::engine::{Input, Timing};
use crate::timeline::Command;
use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::{
    Icon, NumberBox, NumberInput, fault_note, icon_button, quoted, row, search_field, was_entered,
};
use crate::ui::model::focus::Subject;
use crate::ui::model::workbench::{Receipt, Request, Workbench};

/// The machine that the clock starts on when it is first chosen.
const FIRST_FRAME_RATE: u16 = 30;

/// A widget that asks for something when it is clicked.
pub trait Sends {
    fn sends(&self, bench: &Workbench, request: impl Into<Request>);
}

impl Sends for Response {
    fn sends(&self, bench: &Workbench, request: impl Into<Request>) {
        if self.clicked() {
            bench.send(request);
        }
    }
}

/// A menu entry for an action, with its shortcut.
pub fn action_item(ui: &mut Ui, bench: &Workbench, action: Action) {
    let button = Button::new(action.label()).shortcut_text(action.shortcut_text(ui.ctx()));
    ui.add_enabled(bench.can(action), button)
        .sends(bench, action);
}

pub fn action_icon(ui: &mut Ui, bench: &Workbench, action: Action, icon: Icon) {
    let button = |ui: &mut Ui| icon_button(ui, icon, action.label());
    action_button(ui, bench, action, button);
}

/// A button for an action, under a shorter name than the action's own.
pub fn action_button(ui: &mut Ui, bench: &Workbench, action: Action, button: impl Widget) {
    let response = ui.add_enabled(bench.can(action), button);
    response
        .on_hover_ui(|ui| action_tip(ui, action))
        .sends(bench, action);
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
    bench: &Workbench,
    subject: Subject,
    lit: bool,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let is_selected = bench.focus.selected == Some(subject);
    let is_lit = lit || bench.focus.hovered == Some(subject);
    let response = row(ui, is_selected, is_lit, contents);
    if response.clicked() && is_selected {
        bench.send(Request::Deselect);
    } else {
        point_at(bench, &response, subject);
    }
    response
}

/// Lights a subject up while the pointer is on a widget, and selects it on a click.
pub fn point_at(bench: &Workbench, widget: &Response, subject: Subject) {
    if widget.hovered() {
        bench.send(Request::Hover(subject));
    }
    widget.sends(bench, Request::Select(subject));
}

/// A line to type in, which is emptied once its command is taken, or else shows the refusal.
#[derive(Default)]
pub struct Prompt {
    pub text: String,
    pub fault: Option<String>,
    receipt: Receipt,
}

impl Prompt {
    /// Says whether Enter was pressed on some text.
    pub fn show(&mut self, ui: &mut Ui, hint: &str) -> bool {
        match self.receipt.take() {
            Some(Ok(())) => self.text.clear(),
            Some(Err(refusal)) => self.fault = Some(refusal),
            None => {}
        }
        let field = search_field(ui, &mut self.text, hint);
        self.fault.take_if(|_| field.changed());
        fault_note(ui, self.fault.as_deref());
        was_entered(&field) && !self.text.trim().is_empty()
    }

    pub fn submit(&self, bench: &Workbench, command: Command) {
        bench.send(Request::Try(command, self.receipt.clone()));
    }
}

/// The new timing, if the user changes it.
pub fn timing(ui: &mut Ui, bench: &Workbench, timing: Timing) -> Option<Timing> {
    let pinned = matches!(timing, Timing::Fixed { .. });
    let mut offer = |is_chosen: bool, name, timing, tip| {
        let label = ui.selectable_label(is_chosen, name).on_hover_text(tip);
        (label.clicked() && !is_chosen).then_some(timing)
    };
    let tip = "Every update gets this frame scale and these ticks";
    let pin = offer(pinned, "Pinned", Timing::default(), tip);
    let tip = "The game's own clock derives scale and ticks from a machine's frame rate";
    let clock = offer(!pinned, "Clock", Timing::Fps(FIRST_FRAME_RATE), tip);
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
    pin.or(clock).or(edited)
}

/// The new value of one of an input's axes, if the user changes it.
pub fn axis(ui: &mut Ui, bench: &Workbench, index: usize, input: &Input) -> Option<i16> {
    let axis = &bench.session.game().axes[index];
    let (field, limit) = ((axis.name, axis.description), i64::from(axis.limit));
    Some(number(ui, bench, field, input.axes[index].into(), -limit..=limit)? as i16)
}

/// A named whole number. Returns the new value, if the user changes it.
pub fn number(
    ui: &mut Ui,
    bench: &Workbench,
    (name, description): (&str, &str),
    value: i64,
    range: RangeInclusive<i64>,
) -> Option<i64> {
    let (min, max) = range.into_inner();
    ui.weak(name);
    let speed = ((max - min) as f64 / 2000.0).clamp(0.1, 1.0);
    let number = NumberBox::new(name, value as f64, speed, 44.0);
    let (response, input) = number.show(ui, Id::unique(("input", ui.layer_id(), name)));
    response.on_hover_text(quoted(description));
    match input? {
        NumberInput::Dragged(reached) => Some((reached.round() as i64).clamp(min, max)),
        NumberInput::Typed(text) => {
            let parsed = Scalar::new(min, max, Format::Plain).parse(&text);
            let parsed =
                parsed.map_err(|cause| bench.send(Request::error(format!("{name}: {cause}"))));
            parsed.ok().map(|value| value.as_int())
        }
    }
}

/// The storable value that is nearest to where a drag has reached.
pub fn nearest(scalar: Scalar, raw: f64) -> Value {
    let whole = raw.round() as i64;
    match scalar.format {
        Format::Float => Value::Float(raw as f32),
        Format::Angle(turn) => Value::Int(
            whole
                .rem_euclid(turn.max(1).into())
                .clamp(scalar.min, scalar.max),
        ),
        _ => Value::Int(whole.clamp(scalar.min, scalar.max)),
    }
}
