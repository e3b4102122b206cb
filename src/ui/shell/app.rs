//! One pass of the window: read the keys, advance, draw, then do what was asked.

use std::path::PathBuf;

use eframe::egui::{CentralPanel, Context, Frame, Ui, Vec2, ViewportCommand};

use super::chrome;
use super::dock::Dock;
use super::files::{Files, Intent, Purpose};
use super::keyboard::{Keyboard, Owner};
use super::reload::Reloader;
use super::settings::Settings;
use crate::system::fault::Fault;
use crate::timeline::Session;
use crate::timeline::sweep::Plan;
use crate::ui::games;
use crate::ui::kit::action::Action;
use crate::ui::kit::theme;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::why;

/// A window with less room, in points, is left blank. Not every window manager heeds a least size.
const LEAST_ROOM: Vec2 = Vec2::new(120.0, 72.0);

/// The whole window, for [`run`](crate::ui::run) and for tests that drive it without a display.
pub struct App {
    bench: Workbench,
    dock: Dock,
    files: Files,
    reloader: Reloader,
    settings: Settings,
    key_sheet: chrome::KeySheet,
    keyboard: Keyboard,
    /// Escape takes a field's focus before we see the key, so this is from the pass before.
    was_typing: bool,
    title: String,
}

impl App {
    /// Has it play the sweep that its session was opened from, if there is one.
    pub fn with_sweep(mut self, plan: Option<Plan>) -> Self {
        self.bench.sweeper.brought = plan;
        self
    }

    /// A window on a session. Layouts, preferences and autosaves are kept in `settings_folder`, or not at all.
    pub fn new(
        context: &eframe::CreationContext<'_>,
        session: Session,
        settings_folder: Option<PathBuf>,
    ) -> Self {
        let mut bench = Workbench::new(session, games::extras);
        let settings = Settings::new(settings_folder);
        theme::install(&context.egui_ctx);
        if let Err(error) = settings.restore_preferences(&context.egui_ctx) {
            bench.complain(format!("{error}. The default preferences are in use."));
        }
        let mut dock = Dock::new(context);
        if let Err(error) = dock.restore(&settings) {
            bench.complain(format!("{error}. The default layout is in use."));
        }
        Self {
            bench,
            dock,
            files: Files::new(&settings),
            reloader: Reloader::default(),
            settings,
            key_sheet: chrome::KeySheet::default(),
            keyboard: Keyboard::default(),
            was_typing: false,
            title: String::new(),
        }
    }

    /// The session on show.
    #[cfg(feature = "unstable")]
    pub fn session(&self) -> &Session {
        &self.bench.session
    }

    /// Whether a question is being worked on.
    #[cfg(feature = "unstable")]
    pub fn is_asking(&self) -> bool {
        self.bench.asking.is_some() || self.bench.explainer.is_working()
    }

    /// What the first panic that the window survived said.
    #[cfg(feature = "unstable")]
    pub fn first_fault(&self) -> Option<String> {
        self.bench.first_fault.as_ref().map(Fault::to_string)
    }

    /// Runs a part of a pass. If it panics the other parts still run, so the work can be saved.
    fn guarded(&mut self, part: impl FnOnce(&mut Self)) {
        if let Err(fault) = Fault::catch(|| part(self)) {
            self.bench.survive(&fault);
        }
    }

    fn read_input(&mut self, ctx: &Context) {
        let owner = if self.files.is_asking() || self.key_sheet.is_open {
            Owner::Dialog
        } else if self.was_typing || ctx.text_edit_focused() {
            Owner::TextField
        } else {
            Owner::Game
        };
        self.keyboard.begin_pass(ctx);
        while let Some(action) = self
            .keyboard
            .next_action(ctx, owner, &mut self.bench.controls)
        {
            self.bench.toggle_tapped_keys();
            self.perform(ctx, action);
        }
        self.bench.toggle_tapped_keys();
        // The viewport claims the keys again in each pass that it flies.
        self.bench.controls.flying = false;
        self.files.watch_window(ctx, &mut self.bench);
    }

    fn advance(&mut self, ctx: &Context) {
        self.reloader.poll(ctx, &mut self.bench);
        self.bench.tend_sweep(ctx);
        self.bench.tend_explorer(ctx);
        self.bench.advance(ctx.input(|input| input.time));
        self.bench.follow_answer();
        self.bench.refresh_gist();
        self.dock.tend(ctx, &mut self.bench);
    }

    fn show_main_area(&mut self, ui: &mut Ui) {
        chrome::top_bar(ui, &mut self.bench, &mut self.dock, &self.settings);
        chrome::input_bar(ui, &mut self.bench);
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            self.dock.show(ui, &mut self.bench, &self.settings);
        });
        why::card(ui.ctx(), &self.bench);
    }

    fn show_dialogs(&mut self, ctx: &Context) {
        self.files.show(ctx, &mut self.bench);
        self.key_sheet.show(ctx, self.bench.session.game());
    }

    fn perform(&mut self, ctx: &Context, action: Action) {
        let bench = &mut self.bench;
        match action {
            _ if !bench.can(action) => {}
            Action::Open => self.files.ask_for_path(bench, Purpose::Open, String::new()),
            Action::OpenGameFolder => {
                self.files
                    .ask_for_path(bench, Purpose::GameFolder, String::new())
            }
            Action::Reload => self.reloader.start(bench),
            Action::Save => self.files.save(ctx, bench, None),
            Action::SaveAs => self.files.ask_where_to_save(bench, None),
            Action::Quit => self.files.leave(ctx, bench, Intent::Quit),
            Action::SavePicture => self.files.ask_where_to_show(bench, "png"),
            Action::SaveFilm => self.files.ask_where_to_show(bench, "gif"),
            Action::Maximise => self.dock.toggle_maximised(),
            Action::Shortcuts => self.key_sheet.is_open = true,
            Action::Deselect if bench.sweeper.aim.take().is_some() => {}
            Action::Deselect if self.dock.put_tool_away() => {}
            _ if self.dock.serve(ctx, &Request::Action(action), bench) => {}
            _ => bench.perform(action),
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        while let Some(request) = self.bench.serve() {
            let bench = &mut self.bench;
            match request {
                Request::Action(action) => self.perform(ctx, action),
                Request::Open(path) => self.files.leave(ctx, bench, Intent::Open(path)),
                Request::Demonstrate(path) => {
                    self.files.leave(ctx, bench, Intent::Demonstrate(path))
                }
                Request::Adjust(adjustment) => self.reloader.adjust(adjustment, bench),
                Request::Reveal(name) => self.dock.reveal_named(name),
                for_a_pane => drop(self.dock.serve(ctx, &for_a_pane, bench)),
            }
            ctx.request_repaint();
        }
    }

    fn end_pass(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.pointer.any_down()) {
            // Done here so that a drag ends even if its widget has scrolled out of sight.
            self.bench.end_drag();
            let layout = self.dock.remember(&self.settings);
            if let Err(error) = layout.and(self.settings.remember_preferences(ctx)) {
                self.bench.complain(error);
            }
        }
        self.files.note_recent(&mut self.bench, &self.settings);
        self.files.recovery.autosave(ctx, &mut self.bench);
        self.was_typing = ctx.text_edit_focused();
        let session = &self.bench.session;
        let star = if session.is_modified() { "*" } else { "" };
        let is_approximate = session.state().contents().approximate.is_some();
        let caveat = if is_approximate { " (approximate)" } else { "" };
        let title = format!("{}{star}{caveat} - Stridescope", session.name());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if self.bench.focus.end_pass() | self.bench.is_busy() {
            ctx.request_repaint();
        } else if self.bench.asking.is_some() || self.bench.explainer.is_working() {
            // Drawing without a pause would take the processor from the search.
            ctx.request_repaint_after_secs(0.05);
        }
    }
}

impl eframe::App for App {
    /// The panes' background. Painting it instead would take most of a software renderer's time.
    fn clear_color(&self, visuals: &eframe::egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    /// This runs even while the window is hidden, when an autosave may still be due.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.files.recovery.autosave(ctx, &mut self.bench);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.guarded(|app| app.read_input(ctx));
        self.guarded(|app| app.advance(ctx));
        let room = ctx.content_rect().size();
        let has_room = room.x >= LEAST_ROOM.x && room.y >= LEAST_ROOM.y;
        if has_room {
            self.guarded(|app| app.show_main_area(ui));
            self.guarded(|app| app.show_dialogs(ctx));
        }
        self.guarded(|app| app.serve_requests(ctx));
        self.guarded(|app| app.end_pass(ctx));
        if has_room {
            self.guarded(|app| chrome::notice(ctx, &mut app.bench.notice));
        }
    }
}

/// A panic in the graphics driver is beyond [`App::guarded`], and ends the program through here.
impl Drop for App {
    fn drop(&mut self) {
        self.files.recovery.autosave_now(&mut self.bench);
    }
}
