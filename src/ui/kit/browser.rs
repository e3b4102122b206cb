//! The system's file dialog, beside a field in which a path can be typed.

use std::path::PathBuf;

use eframe::egui::{Button, Ui};
use rfd::FileDialog;

use crate::system::job::Job;
use crate::timeline::expand_home;

/// The path in a text field. File managers copy paths with quotes around them.
pub fn typed_path(text: &str) -> PathBuf {
    expand_home(text.trim().trim_matches('"'))
}

/// Holds the dialog's answer to come, while it is open.
#[derive(Default)]
pub struct Browser(Option<Job<Option<PathBuf>>>);

impl Browser {
    pub fn button(&mut self, ui: &mut Ui, text: &str, saving: bool) {
        let name = typed_path(text)
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string();
        self.button_for(ui, move |dialog| match saving {
            true => dialog.set_file_name(name).save_file(),
            false => dialog.pick_file(),
        });
    }

    pub fn folder_button(&mut self, ui: &mut Ui) {
        self.button_for(ui, FileDialog::pick_folder);
    }

    /// Opens the dialog on a thread of its own, so that the window goes on drawing.
    fn button_for(
        &mut self,
        ui: &mut Ui,
        ask: impl FnOnce(FileDialog) -> Option<PathBuf> + Send + 'static,
    ) {
        let button = ui.add_enabled(self.0.is_none(), Button::new("Browse…"));
        if button.clicked() {
            self.0 = Some(Job::spawn(|_| ask(FileDialog::new())));
        }
        if self.0.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
    }

    /// Says whether the dialog has just filled in the path.
    pub fn take(&mut self, text: &mut String, error: &mut Option<String>) -> bool {
        match self.0.as_mut().and_then(Job::poll) {
            None => return false,
            Some(Ok(Some(path))) => (*text, *error) = (path.display().to_string(), None),
            Some(_) => *error = Some("No file was chosen. You can type its path.".into()),
        }
        self.0 = None;
        error.is_none()
    }
}
