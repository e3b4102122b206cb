//! The line of one value: its name, tooltip, menu and editor.

use std::collections::HashMap;

use eframe::egui::{Button, Label, Popup, Rect, RichText, Sense, SetOpenCommand, Ui};

use super::editor::{Change, Editor};
use super::lines::{gutter, halves};
use super::rows::Line;
use crate::engine::Edit;
use crate::engine::field::{FieldInfo, Path, Value};
use crate::timeline::Command;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::quoted;
use crate::ui::model::moment::Moment;
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::Sends;
use crate::ui::panes::why::value_menu;

/// For each path that the user has set up to this frame, the last frame and value.
pub struct LatestEdits(HashMap<String, (usize, Value)>);

impl LatestEdits {
    pub fn of(bench: &Workbench) -> Self {
        let mut latest = HashMap::new();
        for (frame, edits) in bench.branch().edits.range(..=bench.session.edit_frame()) {
            for edit in edits {
                if let Edit::Set(path, value) = edit {
                    latest.insert(path.clone(), (*frame, *value));
                }
            }
        }
        Self(latest)
    }

    pub fn get(&self, path: &str) -> Option<(usize, Value)> {
        self.0.get(path).copied()
    }
}

pub struct Entry<'a> {
    line: &'a Line,
    /// The whole path.
    text: String,
    value: Value,
    info: FieldInfo,
    is_stand_in: bool,
    has_changed: bool,
    edited_at: Option<usize>,
}

impl<'a> Entry<'a> {
    pub fn new(moment: &Moment, line: &'a Line, edits: &LatestEdits) -> Option<Self> {
        let (world, path) = (moment.world(), &line.path);
        let text = path.text(world);
        Some(Self {
            line,
            value: path.get(world)?,
            info: path.info(world)?,
            is_stand_in: world.is_stand_in(path),
            has_changed: moment.has_changed(path),
            edited_at: edits.get(&text).map(|(frame, _)| frame),
            text,
        })
    }

    /// Says whether the user changed the value.
    pub fn show(&self, ui: &mut Ui, rect: Rect, bench: &mut Desk, pins: &mut Vec<Path>) -> bool {
        let (Some(scalar), colors) = (self.info.scalar, palette(ui)) else {
            return false;
        };
        let (mut name, mut rest) = halves(ui, rect, self.line);
        let mut label = RichText::new(&self.line.label);
        if self.is_stand_in {
            label = label.italics();
        }
        if bench.session.is_frozen(&self.line.path) {
            label = label.color(colors.edit);
            let sign = Rect::from_center_size(gutter(&name), [7.0; 2].into());
            ui.painter().rect_filled(sign, 0.0, colors.edit);
        } else if self.edited_at.is_some() {
            label = label.color(colors.edit);
            ui.painter().circle_filled(gutter(&name), 3.0, colors.edit);
        }
        let label = Label::new(label).truncate().show_tooltip_when_elided(false);
        let label = name
            .add(label.sense(Sense::CLICK))
            .on_hover_ui(|ui| self.tooltip(ui));
        let right_clicked =
            ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.secondary_clicked());
        let toggled = (label.clicked() || right_clicked).then_some(SetOpenCommand::Toggle);
        Popup::menu(&label)
            .open_memory(toggled)
            .show(|ui| self.menu(ui, bench, pins));

        let editor = Editor {
            id: self.line.id(),
            name: self
                .line
                .slider
                .as_ref()
                .map_or(&self.text, |_| &self.line.label),
            slider: self.line.slider.clone(),
            scalar,
            value: self.value,
            unit: self.info.unit,
            tint: self.has_changed.then_some(colors.changed),
        };
        let command = match editor.show(&mut rest) {
            Some(Change::Set(value) | Change::Typed(Ok(value))) => Command::Edit(self.set(value)),
            Some(Change::Drag(value)) if value != self.value => Command::Drag(self.set(value)),
            Some(Change::Typed(Err(cause))) => {
                bench.send(Request::error(format!("{}: {cause}", self.text)));
                return false;
            }
            _ => return false,
        };
        bench.send(command);
        true
    }

    fn set(&self, value: Value) -> Edit {
        Edit::Set(self.text.clone(), value)
    }

    fn menu(&self, ui: &mut Ui, bench: &mut Desk, pins: &mut Vec<Path>) {
        let path = &self.line.path;
        value_menu(ui, bench, path);
        ui.separator();
        let pinned = pins.contains(path);
        if ui
            .button(if pinned { "Unpin" } else { "Pin to the top" })
            .clicked()
        {
            pins.retain(|pin| pin != path);
            pins.extend((!pinned).then(|| path.clone()));
        }
        let original = path.get(bench.timeline().scene());
        let different = original.filter(|original| *original != self.value);
        let reset = ui.add_enabled(
            different.is_some(),
            Button::new("Reset to the scene's value"),
        );
        if let Some(original) = different.filter(|_| reset.clicked()) {
            bench.send(Command::Edit(self.set(original)));
        }
        let from_start = Button::new("Use this value from frame 0");
        ui.add_enabled(original.is_some(), from_start)
            .sends(bench, Command::SetFromStart(path.clone(), self.value));
    }

    fn tooltip(&self, ui: &mut Ui) {
        let colors = palette(ui);
        ui.label(RichText::new(&self.text).monospace().strong());
        ui.label(quoted(self.info.description));
        if !self.info.unit.is_empty() {
            ui.weak(format!("Unit: {}", self.info.unit));
        }
        if self.is_stand_in {
            ui.colored_label(
                colors.changed,
                "A stand-in: this is not the game's own data.",
            );
        }
        if let Some(frame) = self.edited_at {
            ui.colored_label(colors.edit, format!("Edited at frame {frame}."));
        }
        ui.weak("Click to ask why, or to plot, freeze, pin or reset it.");
    }
}
