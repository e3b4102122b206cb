//! The system's file dialog, beside a field in which a path can be typed.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::{Button, Ui};
use rfd::FileDialog;

use crate::timeline::expand_home;

/// The path in a text field. File managers copy paths with quotes around them.
pub fn typed_path(text: &str) -> PathBuf {
    expand_home(text.trim().trim_matches('"'))
}

/// Holds the dialog's answer to come, while it is open.
#[derive(Default)]
pub struct Browser(Option<Receiver<Option<PathBuf>>>);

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
        if !ui
            .add_enabled(self.0.is_none(), Button::new("Browse…"))
            .clicked()
        {
            return;
        }
        let ((sender, receiver), ctx) = (channel(), ui.ctx().clone());
        std::thread::spawn(move || {
            let chosen = ask(FileDialog::new());
            // Nobody listens if the question was cancelled meanwhile.
            let _ = sender.send(chosen);
            ctx.request_repaint();
        });
        self.0 = Some(receiver);
    }

    /// Says whether the dialog has just filled in the path.
    pub fn take(&mut self, text: &mut String, error: &mut Option<String>) -> bool {
        match self.0.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Ok(Some(path))) => (*text, *error) = (path.display().to_string(), None),
            Some(_) => *error = Some("No file was chosen. You can type its path.".into()),
        }
        self.0 = None;
        error.is_none()
    }
}
