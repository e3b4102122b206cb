//! Opening, saving and quitting, without ever dropping unsaved work unasked.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::{Button, Context, Key, TextEdit, Ui, ViewportCommand};

use super::widgets::dialog;
use super::workbench::Workbench;
use crate::engine::LoadError;
use crate::timeline::Session;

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
    /// The answer of the system's dialog, while that is open.
    browsing: Option<Receiver<Option<PathBuf>>>,
}

#[derive(Default)]
pub struct Files {
    question: Option<Question>,
    may_close: bool,
}

impl Files {
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Answers the window's close button and dropped files.
    pub fn watch_window(&mut self, ctx: &Context, bench: &mut Workbench) {
        let closing = ctx.input(|input| input.viewport().close_requested());
        if closing && !self.may_close && bench.session.is_modified() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(ctx, bench, Intent::Quit);
        }
        let dropped = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped {
            self.leave(ctx, bench, Intent::Open(path));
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
            return;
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
            browsing: None,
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
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let browsed = prompt.take_browsed();
        let path = PathBuf::from(prompt.text.trim().trim_matches('"'));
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
            if ui
                .add_enabled(prompt.browsing.is_none(), Button::new("Browse…"))
                .clicked()
            {
                prompt.browse(ui.ctx().clone());
            }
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

impl PathPrompt {
    /// Opens the system's dialog on a thread of its own, so that the window goes on drawing.
    fn browse(&mut self, ctx: Context) {
        let (sender, receiver) = channel();
        let saving = matches!(self.purpose, Purpose::Save(_));
        let name = Path::new(&self.text)
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string();
        std::thread::spawn(move || {
            let dialog = rfd::FileDialog::new();
            let chosen = match saving {
                true => dialog.set_file_name(name).save_file(),
                false => dialog.pick_file(),
            };
            // Nobody listens if the question was cancelled meanwhile.
            let _ = sender.send(chosen);
            ctx.request_repaint();
        });
        self.browsing = Some(receiver);
    }

    /// Says whether the system's dialog has just filled in the path.
    fn take_browsed(&mut self) -> bool {
        match self.browsing.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Ok(Some(path))) => (self.text, self.error) = (path.display().to_string(), None),
            Some(_) => self.error = Some("No file was chosen. You can type its path.".into()),
        }
        self.browsing = None;
        self.error.is_none()
    }
}
