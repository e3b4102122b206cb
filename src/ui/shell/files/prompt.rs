//! The dialog that asks for a path.

use std::path::PathBuf;

use eframe::egui::{Button, Ui};

use super::Intent;
use crate::engine::MeshOptions;
use crate::system::files::{Obstacle, Replace, WriteError};
use crate::timeline::{Session, is_mesh};
use crate::ui::kit::browser::{Browser, typed_path};
use crate::ui::kit::widgets::{error_note, search_field, was_entered};
use crate::ui::panes::level::MeshControls;
use crate::ui::panes::viewport::showing::Medium;

#[derive(Clone, Default)]
pub enum Purpose {
    #[default]
    Open,
    GameFolder,
    /// To save the viewport. For a GIF, these are its frames.
    Show(std::ops::RangeInclusive<usize>),
    /// To save, and then do this.
    Save(Option<Intent>),
}

/// Asks for a path. It can be typed, since the system's dialog is missing on some desktops.
#[derive(Default)]
pub struct PathPrompt {
    pub purpose: Purpose,
    text: String,
    pub error: Option<String>,
    /// Whether the error is one that the user can overrule.
    is_occupied: bool,
    browser: Browser,
    mesh_controls: MeshControls,
}

impl PathPrompt {
    pub fn new(purpose: Purpose, text: String) -> Self {
        Self {
            purpose,
            text,
            ..Self::default()
        }
    }

    /// Shows why a save failed, and offers to replace the file if that would help.
    pub fn refuse(&mut self, error: &WriteError) {
        self.is_occupied = matches!(error.obstacle, Obstacle::Occupied(_));
        self.error = Some(error.to_string());
    }

    /// The path, once the user has given one, and what a save may replace. For a mesh it also asks how that is to be read.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        mesh: &mut MeshOptions,
    ) -> Option<(PathBuf, Replace<'static>)> {
        let saving = matches!(self.purpose, Purpose::Save(_) | Purpose::Show(_));
        ui.heading(match self.purpose {
            Purpose::Open => "Open a scene, mesh, snapshot, recording or trace",
            Purpose::GameFolder => "Open the folder that a game is installed in",
            Purpose::Save(_) => "Save the recording",
            Purpose::Show(_) => "Save a picture or a GIF",
        });
        let field = search_field(ui, &mut self.text, "Path");
        let entered = was_entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let browsed = self.browser.take(&mut self.text, &mut self.error);
        let path = typed_path(&self.text);
        if !saving && is_mesh(&path) {
            *mesh = self.mesh_controls.show(ui, *mesh).unwrap_or(*mesh);
        }

        if let Purpose::Show(frames) = &self.purpose {
            ui.weak(match Medium::of(&path) {
Ok(Medium::Gif) => format!("Frames {} to {}, stopping at this one if it has a caption. To choose others, select them in the timeline first.", frames.start(), frames.end()),
_ => "A .png shows this frame, and a .gif a stretch of frames.".into(),
});
        }
        self.is_occupied &= !field.changed() && !browsed;
        let replaces = saving && path.exists() && (self.is_occupied || !session.is_own_file(&path));
        if let Some(error) = &self.error {
            error_note(ui, error);
        } else if replaces {
            ui.colored_label(ui.visuals().warn_fg_color, "That file exists.");
        }
        if field.changed() {
            self.error = None;
        }
        let buttons = ui.horizontal(|ui| {
            let verb = match (saving, replaces) {
                (false, _) => "Open",
                (true, false) => "Save",
                (true, true) => "Replace",
            };
            let named = !path.as_os_str().is_empty();
            let clicked = ui.add_enabled(named, Button::new(verb)).clicked();
            match self.purpose {
                Purpose::GameFolder => self.browser.folder_button(ui),
                _ => self.browser.button(ui, &self.text, saving),
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            // Enter alone never replaces a file; the system's dialog has asked already.
            named && (clicked || browsed || (entered && !replaces))
        });
        buttons.inner.then_some((path, Replace::when(replaces)))
    }
}
