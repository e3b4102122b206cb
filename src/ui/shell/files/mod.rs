//! Opening, saving and quitting, without ever dropping unsaved work unasked.

mod loading;
mod prompt;
mod recent;
mod recovery;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Ui, ViewportCommand};

use super::settings::Settings;
use crate::engine::MeshOptions;
use crate::system::files::{Obstacle, Replace, WriteError};
use crate::timeline::{Document, Kind, SceneRef, Session};
use crate::ui::kit::widgets::{dialog, dialog_width};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::viewport::showing::{Medium, frames_to_film};
use loading::Loading;
use prompt::PathPrompt;
pub use prompt::Purpose;
pub use recent::recent_files;
use recovery::Recovery;

/// Something that would put the open recording away.
#[derive(Clone)]
pub enum Intent {
    Open(PathBuf),
    Demonstrate(PathBuf),
    Quit,
}

impl Intent {
    fn loses_film(&self, bench: &Workbench) -> bool {
        bench.is_filming && matches!(self, Self::Quit)
    }

    fn loses_work(&self, bench: &Workbench) -> bool {
        bench.session.is_modified() || bench.sweeper.has_own_results() || self.loses_film(bench)
    }
}

enum Question {
    /// Whether to save before this is done.
    Unsaved(Intent),
    Path(PathPrompt),
    /// The file for this is being read. If it will not open, the prompt that named it comes back.
    Loading(Loading, Intent, Option<PathPrompt>),
}

pub struct Files {
    question: Option<Question>,
    /// What has been read for an intent, while the user is asked about unsaved work.
    loaded: Option<Document>,
    /// How to read the next file, if it is a mesh.
    mesh_options: MeshOptions,
    may_close: bool,
    pub recovery: Recovery,
    /// The file that was last put among the recent ones.
    noted: Option<PathBuf>,
}

impl Files {
    pub fn new(settings: &Settings) -> Self {
        Self {
            question: None,
            loaded: None,
            mesh_options: MeshOptions::default(),
            may_close: false,
            recovery: Recovery::new(settings),
            noted: None,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.recovery.is_asking()
    }

    /// Puts the open file among the recent ones, however it came to be opened or saved.
    pub fn note_recent(&mut self, bench: &mut Workbench, settings: &Settings) {
        let file = match (bench.session.file(), &bench.session.recording().scene) {
            (Some(recording), _) => recording,
            (None, SceneRef::File(scene) | SceneRef::Mesh(scene, _) | SceneRef::Install(scene)) => {
                scene
            }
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
        if closing && !self.may_close && Intent::Quit.loses_work(bench) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(ctx, bench, Intent::Quit);
        }
        let dropped = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        match dropped {
            Some(path) if matches!(Kind::by_extension(&path), Kind::Table(_)) => {
                bench.send(Request::Compare(path.display().to_string()))
            }
            Some(path) => self.leave(ctx, bench, Intent::Open(path)),
            None => {}
        }
    }

    /// Carries out an intent, asking first if that would lose work.
    pub fn leave(&mut self, ctx: &Context, bench: &mut Workbench, intent: Intent) {
        // Nobody is asked to give up their work for a file that will not open, so that comes first.
        match &intent {
            Intent::Open(path) | Intent::Demonstrate(path) => {
                bench.playback.pause();
                let loading = Loading::start(path, self.mesh_options);
                self.question = Some(Question::Loading(loading, intent, None));
            }
            Intent::Quit => self.ask_or_carry_out(ctx, bench, intent),
        }
    }

    fn ask_or_carry_out(&mut self, ctx: &Context, bench: &mut Workbench, intent: Intent) {
        if !intent.loses_work(bench) {
            return self.carry_out(ctx, bench, &intent);
        }
        bench.playback.pause();
        self.question = Some(Question::Unsaved(intent));
    }

    fn finish_loading(&mut self, ctx: &Context, bench: &mut Workbench) {
        let Some(Question::Loading(loading, intent, prompt)) = &mut self.question else {
            return;
        };
        let Some(outcome) = loading.outcome() else {
            return;
        };
        let (intent, prompt) = (intent.clone(), prompt.take());
        self.question = None;
        ctx.request_repaint();
        match (outcome, prompt) {
            (Ok(document), _) => {
                self.loaded = Some(document);
                self.ask_or_carry_out(ctx, bench, intent);
            }
            (Err(error), Some(mut prompt)) => {
                prompt.error = Some(error.to_string());
                self.question = Some(Question::Path(prompt));
            }
            (Err(error), None) => bench.complain(error),
        }
    }

    pub fn ask_where_to_save(&mut self, bench: &mut Workbench, then: Option<Intent>) {
        let session = &bench.session;
        let stem = Path::new(session.name()).file_stem().unwrap_or_default();
        let fresh = PathBuf::from(format!("{}-take.ron", stem.display()));
        let path = session.file().unwrap_or(&fresh);
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.ask_for_path(bench, Purpose::Save(then), path.display().to_string());
    }

    pub fn ask_where_to_show(&mut self, bench: &mut Workbench, extension: &str) {
        let stem = Path::new(bench.session.name())
            .file_stem()
            .unwrap_or_default();
        let name = PathBuf::from(format!(
            "{}-{}.{extension}",
            stem.display(),
            bench.session.frame()
        ));
        let path = std::path::absolute(&name).unwrap_or(name);
        self.ask_for_path(
            bench,
            Purpose::Show(frames_to_film(bench)),
            path.display().to_string(),
        );
    }

    /// Saves to the recording's own file, or asks for one.
    pub fn save(&mut self, ctx: &Context, bench: &mut Workbench, then: Option<Intent>) {
        let Some(path) = bench.session.file().map(Path::to_owned) else {
            return self.ask_where_to_save(bench, then);
        };
        match self.save_to(ctx, bench, &path, Replace::Nothing, then.clone()) {
            Ok(()) => {}
            Err(error) if matches!(error.obstacle, Obstacle::Occupied(_)) => {
                self.ask_where_to_save(bench, then);
                if let Some(Question::Path(prompt)) = &mut self.question {
                    prompt.refuse(&error);
                }
            }
            Err(error) => bench.complain(error),
        }
    }

    pub fn show(&mut self, ctx: &Context, bench: &mut Workbench) {
        self.finish_loading(ctx, bench);
        let Some(mut question) = self.question.take() else {
            (self.loaded, self.mesh_options) = Default::default();
            return self.recovery.show(ctx, bench);
        };
        let modal = dialog(ctx, "file question").show(ctx, |ui| {
            dialog_width(ui);
            match &mut question {
                Question::Unsaved(intent) => self.unsaved_ui(ui, bench, intent),
                Question::Path(prompt) => self.path_ui(ui, bench, prompt),
                Question::Loading(loading, ..) => loading.show(ui),
            }
        });
        if !modal.should_close() {
            self.question = Some(question);
        } else if let (Question::Path(asked), Some(Question::Loading(_, _, prompt))) =
            (question, &mut self.question)
        {
            *prompt = Some(asked).filter(|asked| !matches!(asked.purpose, Purpose::Save(_)));
        }
        if matches!(self.question, Some(Question::Loading(..))) {
            ctx.request_repaint();
        }
    }

    pub fn ask_for_path(&mut self, bench: &mut Workbench, purpose: Purpose, text: String) {
        bench.playback.pause();
        self.question = Some(Question::Path(PathPrompt::new(purpose, text)));
    }

    fn unsaved_ui(&mut self, ui: &mut Ui, bench: &mut Workbench, intent: &Intent) {
        let (name, frames, is_modified) = (
            bench.session.name(),
            bench.session.last_frame(),
            bench.session.is_modified(),
        );
        let (heading, verb) = match (is_modified, bench.sweeper.has_own_results()) {
            (true, _) => ("Save this recording first?", "Discard changes"),
            (false, true) => ("Discard the sweep?", "Discard the sweep"),
            (false, false) => ("Quit now?", "Quit"),
        };
        ui.heading(heading);
        if is_modified {
            ui.label(format!(
                "{name} has unsaved changes, and runs to frame {frames}."
            ));
        }
        if bench.sweeper.has_own_results() {
            ui.label("The sweep and its results go with this recording, and no file has them.");
        }
        if intent.loses_film(bench) {
            ui.label("A GIF is still being made, and would not be saved.");
        }
        ui.horizontal(|ui| {
            if is_modified && ui.button("Save").clicked() {
                self.save(ui.ctx(), bench, Some(intent.clone()));
                ui.close();
            }
            if ui.button(verb).clicked() {
                self.carry_out(ui.ctx(), bench, intent);
                ui.close();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    }

    fn path_ui(&mut self, ui: &mut Ui, bench: &mut Workbench, prompt: &mut PathPrompt) {
        let Some((path, replace)) = prompt.show(ui, &bench.session, &mut self.mesh_options) else {
            return;
        };
        if let Purpose::Show(_) = prompt.purpose {
            let target = bench.session.target(&path, replace);
            return match Medium::of(&path)
                .map_err(|it| target.failure(it))
                .and_then(|_| target.check())
            {
                Ok(()) => {
                    bench.send(Request::Shoot {
                        path,
                        replaces: matches!(replace, Replace::Anything),
                    });
                    ui.close()
                }
                Err(error) => prompt.refuse(&error),
            };
        }
        let Purpose::Save(then) = &prompt.purpose else {
            self.leave(ui.ctx(), bench, Intent::Open(path));
            return ui.close();
        };
        match self.save_to(ui.ctx(), bench, &path, replace, then.clone()) {
            Ok(()) => ui.close(),
            Err(error) => prompt.refuse(&error),
        }
    }

    fn save_to(
        &mut self,
        ctx: &Context,
        bench: &mut Workbench,
        path: &Path,
        replace: Replace,
        then: Option<Intent>,
    ) -> Result<(), WriteError> {
        bench.session.save_to(bench.session.target(path, replace))?;
        bench.inform(format!("Saved {}", path.display()));
        // What is opened next is read again, as it may be the very file that was saved.
        if let Some(intent) = then {
            self.leave(ctx, bench, intent);
        }
        Ok(())
    }

    fn carry_out(&mut self, ctx: &Context, bench: &mut Workbench, intent: &Intent) {
        if let Intent::Quit = intent {
            self.may_close = true;
            self.recovery.discard();
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if let Some(mut document) = self.loaded.take() {
            bench.sweeper.brought = document.sweep.take();
            bench.session = Session::new(document);
            bench.session_replaced();
            if let Intent::Demonstrate(_) = intent {
                bench.demonstrate();
            }
        }
    }
}
