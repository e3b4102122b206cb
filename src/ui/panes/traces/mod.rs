//! The Traces pane: comparing the branch with something else, and exporting it.

mod comparing;
mod exporting;
mod findings;

use eframe::egui::{Context, TextEdit, Ui};

use crate::ui::kit::action::Action;
use crate::ui::kit::browser::Browser;
use crate::ui::kit::widgets::{from_the_right, pane_scroll, search_field, was_entered};
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request};
use comparing::CompareForm;
use exporting::ExportForm;

pub const PANE: PaneKind = PaneKind::of::<TracesPane>("Traces", "Traces");

#[derive(Default)]
struct TracesPane {
    is_exporting: bool,
    compare: CompareForm,
    export: ExportForm,
}

impl Pane for TracesPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_exporting, false, "Compare with");
            ui.selectable_value(&mut self.is_exporting, true, "Export to");
        });
        pane_scroll().show(ui, |ui| match self.is_exporting {
            true => self.export.show(ui, bench),
            false => self.compare.show(ui, bench),
        });
    }

    /// Takes the results of work that has ended.
    fn tend(&mut self, ctx: &Context, bench: &mut Desk) {
        if self.compare.poll(bench) | self.export.poll(bench) {
            ctx.request_repaint_after_secs(0.05);
        }
    }

    fn serve(&mut self, _: &Context, request: &Request, bench: &mut Desk) -> bool {
        match request {
            Request::Action(action @ (Action::Export | Action::Compare)) => {
                self.is_exporting = *action == Action::Export;
                self.compare.rival.wants_keyboard = !self.is_exporting;
                self.export.file.wants_keyboard = self.is_exporting;
            }
            Request::Compare(rival) => {
                self.is_exporting = false;
                self.compare.rival.text.clone_from(rival);
                self.compare.start(bench);
            }
            _ => return false,
        }
        true
    }
}

/// A path that is typed or browsed for, with what went wrong with it.
#[derive(Default)]
struct FileField {
    text: String,
    fault: Option<String>,
    browser: Browser,
    wants_keyboard: bool,
}

impl FileField {
    /// Says whether Enter was pressed in it.
    fn show(&mut self, ui: &mut Ui, name: &str, saving: bool) -> bool {
        self.browser.take(&mut self.text, &mut self.fault);
        let field = from_the_right(ui, |ui| {
            self.browser.button(ui, &self.text, saving);
            search_field(ui, &mut self.text, name)
        });
        if std::mem::take(&mut self.wants_keyboard) {
            field.request_focus();
        }
        self.fault.take_if(|_| field.changed());
        was_entered(&field)
    }
}

/// A labelled text field that fills its row.
fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        let end = ui.cursor().left() + 84.0;
        ui.weak(label);
        ui.add_space(end - ui.cursor().left());
        let field = TextEdit::singleline(text).hint_text(hint.to_owned());
        ui.add(field.desired_width(f32::INFINITY))
            .accessible_name(format!("{label}: {hint}"));
    });
}
