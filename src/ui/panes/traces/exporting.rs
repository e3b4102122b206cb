//! The form that writes a trace.

use std::path::PathBuf;

use eframe::egui::{Button, Checkbox, Ui};

use super::{FileField, text_row};
use crate::console::comma_list;
use crate::engine::FileError;
use crate::system::job::Job;
use crate::timeline::{Export, ExportError, Exported};
use crate::ui::kit::browser::typed_path;
use crate::ui::kit::widgets::{counted, fault_note, progress};
use crate::ui::model::workbench::{Request, Workbench};

#[derive(Default)]
pub struct ExportForm {
    pub(super) file: FileField,
    fields: String,
    stages: bool,
    inputs: bool,
    only_selection: bool,
    job: Option<(PathBuf, Job<Result<Exported, ExportError>>)>,
}

impl ExportForm {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        let entered = self
            .file
            .show(ui, "File to write: .csv, .tsv or .jsonl", true);
        text_row(ui, "Fields", &mut self.fields, "all of the player's");
        ui.checkbox(&mut self.stages, "A row for each stage");
        ui.checkbox(
            &mut self.inputs,
            "With the inputs, so that it can drive a replay",
        );
        let only = Checkbox::new(&mut self.only_selection, "Only the selected frames");
        ui.add_enabled(bench.selection.is_some(), only);
        if let Some((_, job)) = &self.job {
            let stopped = progress(ui, job.fraction());
            self.job.take_if(|_| stopped);
            return;
        }
        let file = typed_path(&self.file.text);
        let (is_named, exists) = (!file.as_os_str().is_empty(), file.exists());
        let button = Button::new(if exists { "Replace the file" } else { "Export" });
        // Enter alone never replaces a file.
        if ui.add_enabled(is_named, button).clicked() || (entered && is_named && !exists) {
            self.start(bench, file, exists);
        }
        fault_note(ui, self.file.fault.as_deref());
    }

    /// Says whether the work is still going on.
    pub fn poll(&mut self, bench: &Workbench) -> bool {
        let Some((file, job)) = &mut self.job else {
            return false;
        };
        match job.poll() {
            None => return true,
            Some(Ok(Ok(written))) => bench.send(Request::Inform(format!(
                "Wrote {} to {}",
                counted(written.rows, "row"),
                file.display()
            ))),
            Some(Ok(Err(error))) => bench.send(Request::error(error)),
            Some(Err(fault)) => bench.send(Request::error(FileError::stopped(
                file.display().to_string(),
                fault,
            ))),
        }
        self.job = None;
        false
    }

    fn start(&mut self, bench: &Workbench, file: PathBuf, replace: bool) {
        let mut export = Export {
            stages: self.stages,
            inputs: self.inputs,
            replace,
            ..Export::default()
        };
        if let Some(fields) =
            Some(Vec::from_iter(comma_list(&self.fields))).filter(|fields| !fields.is_empty())
        {
            export.fields = fields;
        }
        if let Some(frames) = bench.selection.as_ref().filter(|_| self.only_selection) {
            export.frames = frames.start..=frames.end - 1;
        }
        let work = bench.session.exporting(file.clone(), export, None);
        self.job = Some((file, Job::spawn(work)));
    }
}
