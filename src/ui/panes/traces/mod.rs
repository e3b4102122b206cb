//! The Traces pane: comparing the branch with something else, and exporting it.

mod comparing;
mod exporting;
mod findings;

use eframe::egui::{Align, Context, Layout, TextEdit, Ui};

use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::{pane_scroll, was_entered};
use crate::ui::model::workbench::Workbench;
use crate::ui::shell::files::Browser;
use comparing::CompareForm;
use exporting::ExportForm;

#[derive(Default)]
pub struct TracesPane {
    is_exporting: bool,
    compare: CompareForm,
    export: ExportForm,
}

impl TracesPane {
    /// Shows the form for [`Action::Export`] or [`Action::Compare`].
    pub fn turn_to(&mut self, action: Action) {
        self.is_exporting = action == Action::Export;
        self.compare.rival.wants_keyboard = !self.is_exporting;
        self.export.file.wants_keyboard = self.is_exporting;
    }

    pub fn compare_with(&mut self, rival: String, bench: &mut Workbench) {
        self.is_exporting = false;
        self.compare.rival.text = rival;
        self.compare.start(bench);
    }

    /// Takes the results of work that has ended, whether or not the pane is on show.
    pub fn poll(&mut self, ctx: &Context, bench: &mut Workbench) {
        if self.compare.poll(bench) | self.export.poll(bench) {
            ctx.request_repaint_after_secs(0.05);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_exporting, false, "Compare with");
            ui.selectable_value(&mut self.is_exporting, true, "Export to");
        });
        pane_scroll().show(ui, |ui| match self.is_exporting {
            true => self.export.show(ui, bench),
            false => self.compare.show(ui, bench),
        });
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
        let contents = |ui: &mut Ui| {
            self.browser.button(ui, &self.text, saving);
            let field = TextEdit::singleline(&mut self.text).hint_text(name.to_owned());
            ui.add(field.desired_width(f32::INFINITY))
                .accessible_name(name)
        };
        let row =
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents));
        let field = row.inner.inner;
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

/// Paths separated by spaces or commas.
fn paths(text: &str) -> Vec<String> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}
