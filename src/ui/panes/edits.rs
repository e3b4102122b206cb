//! The Edits pane: the branch's edits and freezes, to visit, move or remove.

use eframe::egui::{Id, Label, RichText, Ui};

use crate::engine::Edit;
use crate::timeline::{Command, EditId};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    Icon, NumberBox, NumberInput, empty_note, icon_button, label_by_its_end, pane_scroll,
};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::Sends;

pub const PANE: PaneKind = PaneKind::of::<EditsPane>("Edits", "Edits");

const ROW_HEIGHT: f32 = 20.0;
const FRAME_WIDTH: f32 = 56.0;

#[derive(Default)]
struct EditsPane {
    all: Vec<(usize, EditId)>,
    /// The recording that `all` was listed from.
    serial: Option<u64>,
}

impl Pane for EditsPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let serial = bench.session.serial();
        if self.serial.replace(serial) != Some(serial) {
            self.all = bench.branch().edit_ids();
        }
        if self.all.is_empty() {
            return empty_note(
                ui,
                "No edits. Change or freeze a value in the Inspector, or drag an actor or an object.",
            );
        }
        pane_scroll().show_rows(ui, ROW_HEIGHT, self.all.len(), |ui, visible| {
            for &(frame, id) in &self.all[visible] {
                ui.horizontal(|ui| line(ui, bench, frame, id));
            }
        });
    }
}

fn line(ui: &mut Ui, bench: &Workbench, frame: usize, id: EditId) {
    if let EditId::Edit { frame: 0, index } = id
        && let Some(edit @ Edit::Level(level)) = bench.branch().edits_at(0).get(index)
    {
        return adjustment(ui, bench, id, &level.object, bench.edit_in_words(edit));
    }
    let Some(text) = bench.branch().describe_edit(id) else {
        return;
    };
    icon_button(ui, Icon::Close, &format!("Remove {text}")).sends(bench, Command::RemoveEdit(id));
    // The list is in order of frame, so an edit moves only when the drag ends.
    let (box_id, last) = (Id::unique(("edit", id)), bench.session.last_frame());
    let target = ui.data(|data| data.get_temp::<usize>(box_id.with("target")));
    let name = format!("Frame of {text}");
    let mut number = NumberBox::new(&name, frame as f64, 0.25, FRAME_WIDTH);
    if let Some(target) = target {
        (number.text, number.tint) = (target.to_string(), Some(palette(ui).edit));
    }
    let (response, input) = number.show(ui, box_id);
    match input {
        Some(NumberInput::Dragged(reached)) => {
            let target = (reached.round() as usize).min(last);
            ui.data_mut(|data| data.insert_temp(box_id.with("target"), target));
        }
        Some(NumberInput::Typed(text)) => match text.parse() {
            Ok(frame) => bench.send(Command::MoveEdit(id, frame)),
            Err(_) => bench.send(Request::error(format!("`{text}` is not a frame number"))),
        },
        None => {}
    }
    if let Some(target) = target.filter(|_| !response.dragged()) {
        ui.data_mut(|data| data.remove::<usize>(box_id.with("target")));
        bench.send(Command::MoveEdit(id, target));
    }
    response.on_hover_text("Its frame. Drag or type to move it.");
    let color = match frame <= bench.session.frame() {
        true => palette(ui).edit,
        false => palette(ui).weak,
    };
    label_by_its_end(ui, &text, color).sends(bench, Request::Seek(frame));
}

/// An adjustment of the level holds from the start, so it has no frame to change.
fn adjustment(ui: &mut Ui, bench: &Workbench, id: EditId, object: &str, text: String) {
    icon_button(ui, Icon::Close, &format!("Remove {text}")).sends(bench, Command::RemoveEdit(id));
    ui.add_sized(
        [FRAME_WIDTH, 18.0],
        Label::new(RichText::new("level").weak()),
    );
    label_by_its_end(ui, &text, palette(ui).edit)
        .sends(bench, Request::SelectObject(object.to_owned()));
}
