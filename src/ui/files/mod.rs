//! Opening, saving and quitting, without ever dropping unsaved work unasked.

mod browser;
mod recent;
mod recovery;

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Context, TextEdit, Ui, ViewportCommand};

use super::settings::Settings;
use super::widgets::{dialog, was_entered};
use super::workbench::{Request, Workbench};
use crate::engine::LoadError;
use crate::timeline::{SceneRef, Session};
pub use browser::{Browser, typed_path};
pub use recent::recent_files;
use recovery::Recovery;

/// A dropped file with one of these extensions is compared with, and not opened.
const TRACE_EXTENSIONS: [&str; 4] = ["csv", "tsv", "jsonl", "ndjson"];

/// Something that would put the open recording away.
#[derive(Clone)]
pub enum Intent {
    Open(PathBuf),
    Demonstrate(PathBuf),
    Quit,
}

enum Question {
    /// Whether to save before this is done.
    Unsaved(Intent),
    Path(PathPrompt),
}

#[derive(Clone)]
enum Purpose {
    Open,
    /// To save, and then do this.
    Save(Option<Intent>),
}

/// Asks for a path. It can be typed, since the system's dialog is missing on some desktops.
struct PathPrompt {
    purpose: Purpose,
    text: String,
    error: Option<String>,
    browser: Browser,
}

pub struct Files {
    question: Option<Question>,
    may_close: bool,
    recovery: Recovery,
    /// The file that was last put among the recent ones.
    noted: Option<PathBuf>,
}

impl Files {
    pub fn new(settings: &Settings) -> Self {
        Self {
            question: None,
            may_close: false,
            recovery: Recovery::new(settings),
            noted: None,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.recovery.is_asking()
    }

    /// Copies unsaved work to a side file, if that is due.
    pub fn autosave(&mut self, ctx: &Context, bench: &mut Workbench) {
        self.recovery.autosave(ctx, bench);
    }

    /// Puts the open file among the recent ones, however it came to be opened or saved.
    pub fn note_recent(&mut self, bench: &mut Workbench, settings: &Settings) {
        let file = match (bench.session.file(), &bench.session.recording().scene) {
            (Some(recording), _) => recording,
            (None, SceneRef::File(scene)) => scene,
            (None, _) => return,
        };
        if self.noted.as_deref() != Some(file)
            && let Err(error) = recent::note(self.noted.insert(file.to_owned()), settings)
        {
            bench.complain(error);
        }
    }

    /// Answers the window's close button and dropped files.
    pub fn watch_window(&mut self, ctx: &Context, bench: &mut Workbench) {
        let closing = ctx.input(|input| input.viewport().close_requested());
        if closing && !self.may_close && bench.session.is_modified() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(ctx, bench, Intent::Quit);
        }
        let dropped = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        match dropped {
            Some(path) if is_trace(&path) => bench
                .requests
                .push(Request::Compare(path.display().to_string())),
            Some(path) => self.leave(ctx, bench, Intent::Open(path)),
            None => {}
        }
    }

    /// Carries out an intent, asking first if that would lose work.
    pub fn leave(&mut self, ctx: &Context, bench: &mut Workbench, intent: Intent) {
        if let Err(error) = self.try_to_leave(ctx, bench, intent) {
            bench.complain(error);
        }
    }

    fn try_to_leave(
        &mut self,
        ctx: &Context,
        bench: &mut Workbench,
        intent: Intent,
    ) -> Result<(), LoadError> {
        if !bench.session.is_modified() {
            return self.carry_out(ctx, bench, intent);
        }
        // Nobody is asked to give up their work for a file that will not open.
        if let Intent::Open(path) | Intent::Demonstrate(path) = &intent {
            Session::open(path)?;
        }
        bench.playback.pause();
        self.question = Some(Question::Unsaved(intent));
        Ok(())
    }

    pub fn ask_what_to_open(&mut self, bench: &mut Workbench) {
        self.ask_for_path(bench, Purpose::Open, String::new());
    }

    pub fn ask_where_to_save(&mut self, bench: &mut Workbench, then: Option<Intent>) {
        let session = &bench.session;
        let stem = Path::new(session.name()).file_stem().unwrap_or_default();
        let fresh = PathBuf::from(format!("{}-take.ron", stem.display()));
        let path = session.file().unwrap_or(&fresh);
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.ask_for_path(bench, Purpose::Save(then), path.display().to_string());
    }

    /// Saves to the recording's own file, or asks for one.
    pub fn save(&mut self, ctx: &Context, bench: &mut Workbench, then: Option<Intent>) {
        let Some(path) = bench.session.file().map(Path::to_owned) else {
            return self.ask_where_to_save(bench, then);
        };
        if let Err(error) = self.save_to(ctx, bench, &path, then) {
            bench.complain(error);
        }
    }

    pub fn show(&mut self, ctx: &Context, bench: &mut Workbench) {
        let Some(mut question) = self.question.take() else {
            return self.recovery.show(ctx, bench);
        };
        let modal = dialog(ctx, "file question").show(ctx, |ui| {
            ui.set_width(460.0_f32.min(ctx.content_rect().width() - 48.0));
            ui.spacing_mut().item_spacing.y = 10.0;
            match &mut question {
                Question::Unsaved(intent) => self.unsaved_ui(ui, bench, intent),
                Question::Path(prompt) => self.path_ui(ui, bench, prompt),
            }
        });
        if !modal.should_close() {
            self.question = Some(question);
        }
    }

    fn ask_for_path(&mut self, bench: &mut Workbench, purpose: Purpose, text: String) {
        bench.playback.pause();
        let prompt = PathPrompt {
            purpose,
            text,
            error: None,
            browser: Browser::default(),
        };
        self.question = Some(Question::Path(prompt));
    }

    fn unsaved_ui(&mut self, ui: &mut Ui, bench: &mut Workbench, intent: &Intent) {
        ui.heading("Save this recording first?");
        let (name, frames) = (bench.session.name(), bench.session.last_frame());
        ui.label(format!(
            "{name} has unsaved changes, and runs to frame {frames}."
        ));
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                self.save(ui.ctx(), bench, Some(intent.clone()));
                ui.close();
            }
            if ui.button("Discard changes").clicked() {
                if let Err(error) = self.carry_out(ui.ctx(), bench, intent.clone()) {
                    bench.complain(error);
                }
                ui.close();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    }

    fn path_ui(&mut self, ui: &mut Ui, bench: &mut Workbench, prompt: &mut PathPrompt) {
        let saving = matches!(prompt.purpose, Purpose::Save(_));
        ui.heading(if saving {
            "Save the recording"
        } else {
            "Open a scene, recording or trace"
        });
        let field = TextEdit::singleline(&mut prompt.text).hint_text("Path");
        let field = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name("Path");
        let entered = was_entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let browsed = prompt.browser.take(&mut prompt.text, &mut prompt.error);
        let path = typed_path(&prompt.text);
        let replaces = saving && path.exists() && bench.session.file() != Some(&path);
        if let Some(error) = &prompt.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        } else if replaces {
            ui.colored_label(ui.visuals().warn_fg_color, "That file exists.");
        }
        if field.changed() {
            prompt.error = None;
        }
        ui.horizontal(|ui| {
            let verb = match (saving, replaces) {
                (false, _) => "Open",
                (true, false) => "Save",
                (true, true) => "Replace",
            };
            let named = !path.as_os_str().is_empty();
            let clicked = ui.add_enabled(named, Button::new(verb)).clicked();
            // Enter alone never replaces a file; the system's dialog has asked already.
            if named && (clicked || browsed || (entered && !replaces)) {
                match self.answer(ui.ctx(), bench, &prompt.purpose, path) {
                    Ok(()) => ui.close(),
                    Err(error) => prompt.error = Some(error.to_string()),
                }
            }
            prompt.browser.button(ui, &prompt.text, saving);
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    }

    fn answer(
        &mut self,
        ctx: &Context,
        bench: &mut Workbench,
        purpose: &Purpose,
        path: PathBuf,
    ) -> Result<(), LoadError> {
        match purpose {
            Purpose::Save(then) => self.save_to(ctx, bench, &path, then.clone()),
            Purpose::Open => self.try_to_leave(ctx, bench, Intent::Open(path)),
        }
    }

    fn save_to(
        &mut self,
        ctx: &Context,
        bench: &mut Workbench,
        path: &Path,
        then: Option<Intent>,
    ) -> Result<(), LoadError> {
        bench.session.save(path)?;
        bench.inform(format!("Saved {}", path.display()));
        then.map_or(Ok(()), |intent| self.carry_out(ctx, bench, intent))
    }

    fn carry_out(
        &mut self,
        ctx: &Context,
        bench: &mut Workbench,
        intent: Intent,
    ) -> Result<(), LoadError> {
        let (Intent::Open(path) | Intent::Demonstrate(path)) = &intent else {
            self.may_close = true;
            self.recovery.discard();
            ctx.send_viewport_cmd(ViewportCommand::Close);
            return Ok(());
        };
        bench.session = Session::open(path)?;
        bench.session_replaced();
        if matches!(intent, Intent::Demonstrate(_)) {
            bench.demonstrate();
        }
        Ok(())
    }
}

fn is_trace(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    TRACE_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
