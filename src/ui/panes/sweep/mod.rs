//! The Sweep pane: a plan to fill in, and its results as they come.
//!
//! The viewport shows the same map on the level's floor, and answers with a [`Gesture`].

mod form;
mod map;
mod report;
mod variables;

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Align, Button, Context, Layout, ProgressBar, ScrollArea, Ui};
use glam::Vec3;

use crate::engine::grouped;
use crate::engine::{Control, Game};
use crate::timeline::sweep::{Area, Goal, Plan, Sweep};
use crate::timeline::{Branch, Command};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::error_note;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::shell::dock::Pane;
pub use map::{Map, tile_color};

const USUAL_UPDATES: usize = 36;

/// What the next press in the viewport is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Area,
    Spot,
}

/// What the user did in the viewport.
pub enum Gesture {
    Area(Area),
    /// The place to reach, and a radius that suits the player's size.
    Spot(Vec3, f32),
    Run(usize),
}

/// The sweep of the open session.
#[derive(Default)]
pub struct Sweeper {
    pub plan: Plan,
    pub aim: Option<Aim>,
    pub map: Option<Map>,
    /// Whether the plan came from a file, whose area may be anywhere in the level.
    pub is_from_file: bool,
    /// The [`Workbench::opened`] that it belongs to.
    opened: Option<usize>,
    /// The [`Session::reloads`](crate::timeline::Session::reloads) that the map is of.
    reloads: usize,
    /// The branch that was made for the last run opened, as it was made.
    opened_run: Option<Branch>,
    shows_results: bool,
    error: Option<String>,
}

/// Lends out the sweeper, so that it can be used alongside the rest of the workbench.
fn with_sweeper(bench: &mut Workbench, work: impl FnOnce(&mut Sweeper, &mut Workbench)) {
    let mut sweeper = std::mem::take(&mut bench.sweeper);
    work(&mut sweeper, bench);
    bench.sweeper = sweeper;
}

/// Takes in finished runs, and starts afresh for a new session. The pane need not be on show.
pub fn tend(ctx: &Context, bench: &mut Workbench) {
    with_sweeper(bench, |sweeper, bench| {
        if sweeper.opened != Some(bench.opened) {
            sweeper.begin_session(bench);
        }
        let reloads = bench.session.reloads();
        if std::mem::replace(&mut sweeper.reloads, reloads) != reloads && sweeper.map.is_some() {
            (sweeper.map, sweeper.shows_results) = (None, false);
            bench.inform("The scene was reloaded, so the sweep's map is gone. Its set-up is kept.");
        }
        if let Some(fault) = sweeper.map.as_mut().and_then(|map| map.tend(ctx)) {
            bench.complain(format!("The sweep was stopped by {fault}"));
        }
    });
}

pub fn answer(bench: &mut Workbench, gesture: Gesture) {
    with_sweeper(bench, |sweeper, bench| {
        sweeper.aim = None;
        match gesture {
            Gesture::Area(area) => {
                sweeper.plan.area = Some(area);
                sweeper.start(bench);
            }
            Gesture::Spot(at, radius) => sweeper.plan.goal = Some(Goal::Spot { at, radius }),
            Gesture::Run(run) => sweeper.open_run(bench, run),
        }
    });
    bench.requests.push(Request::Reveal(Pane::Sweep));
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    with_sweeper(bench, |sweeper, bench| {
        sweeper.follow_cursor(bench);
        sweeper.top_row(ui, bench);
        if let Some(error) = &sweeper.error {
            error_note(ui, error);
        }
        ui.separator();
        // A bar that came with the first run opened would move the map under the pointer.
        let scroll = ScrollArea::vertical()
            .id_salt(sweeper.shows_results)
            .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible);
        scroll.auto_shrink(false).show(ui, |ui| {
            let Some(map) = sweeper.map.as_mut().filter(|_| sweeper.shows_results) else {
                return form::show(ui, &mut sweeper.plan, &mut sweeper.aim, bench);
            };
            if let Some(run) = report::show(ui, map, bench) {
                sweeper.open_run(bench, run);
            }
        });
    });
}

/// Runs straight ahead and looks for clips.
fn first_plan(game: &Game) -> Plan {
    let forward = game.keys.iter().find(|key| key.control == Control::Up);
    let throttles = game.axes.iter().filter_map(|axis| {
        let end = axis.controls.iter().position(|it| *it == Control::Up)?;
        Some((axis.name.to_owned(), [-axis.limit, axis.limit][end]))
    });
    Plan {
        updates: USUAL_UPDATES,
        replay: false,
        hold: forward.map_or("", |key| key.name).to_owned(),
        axes: throttles.collect(),
        goal: Some(Goal::ThroughWall),
        ..Plan::default()
    }
}

impl Sweeper {
    fn begin_session(&mut self, bench: &mut Workbench) {
        let plan = bench.session.extras.get_mut::<Option<Plan>>().take();
        *self = Self {
            opened: Some(bench.opened),
            is_from_file: plan.is_some(),
            plan: plan.unwrap_or_else(|| first_plan(bench.session.game())),
            ..Self::default()
        };
        if self.is_from_file {
            if let Some(name) = self.plan.branch.clone() {
                bench.run(Command::SwitchBranch(name));
            }
            bench.seek(self.plan.frame);
            self.launch(bench);
            bench.requests.push(Request::Reveal(Pane::Sweep));
        }
    }

    /// A sweep starts from the frame on show, unless that is in a run that the user only looks at.
    fn follow_cursor(&mut self, bench: &Workbench) {
        let current = &bench.session.recording().current;
        let is_own = |run: &Branch| run.name == current.name && run == current;
        let looked_at = self
            .map
            .as_ref()
            .filter(|_| self.opened_run.as_ref().is_some_and(is_own));
        (self.plan.branch, self.plan.frame) = match looked_at.map(|map| map.sweep().plan()) {
            Some(plan) => (plan.branch.clone(), plan.frame),
            None => (Some(current.name.clone()), bench.session.frame()),
        };
    }

    fn start(&mut self, bench: &mut Workbench) {
        self.follow_cursor(bench);
        self.launch(bench);
    }

    fn launch(&mut self, bench: &mut Workbench) {
        if bench.session.is_catching_up() && !self.is_from_file {
            self.error = Some("This frame is still being computed.".into());
            return;
        }
        let current = &bench.session.recording().current.name;
        self.plan.branch.get_or_insert_with(|| current.clone());
        match Sweep::new(self.plan.clone(), bench.session.timeline()) {
            Ok(sweep) => (self.map, self.error) = (Some(Map::start(sweep)), None),
            Err(error) => self.error = Some(format!("Cannot sweep: {error}")),
        }
        self.shows_results = self.error.is_none();
    }

    /// The branch takes the place of the last run's, unless the user has changed that one.
    fn open_run(&mut self, bench: &mut Workbench, run: usize) {
        let Some(map) = &mut self.map else { return };
        let Some(mut branch) = map.sweep().branch(run) else {
            return;
        };
        map.choose(run);
        self.shows_results = true;
        let recording = bench.session.recording();
        let is_untouched = |old: &Branch| recording.branch(&old.name).is_ok_and(|now| now == old);
        let old = self.opened_run.take().filter(is_untouched);
        if old.as_ref() == Some(&branch) {
            bench.run(Command::SwitchBranch(branch.name.clone()));
        } else {
            branch.name = recording.free_branch_name(&branch.name);
            if !bench.run(Command::AddBranch(Box::new(branch.clone()))) {
                return;
            }
            if let Some(old) = old {
                bench.run(Command::DeleteBranch(old.name));
            }
        }
        bench.seek(map.sweep().plan().frame);
        self.opened_run = Some(branch);
    }

    fn top_row(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_results, false, "Set-up");
            ui.add_enabled_ui(self.map.is_some(), |ui| {
                ui.selectable_value(&mut self.shows_results, true, "Results");
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(map) = self.map.as_mut().filter(|map| map.is_running()) {
                    if ui.button("Cancel").clicked() {
                        map.cancel();
                    }
                    let (done, all) = (map.results.done(), map.sweep().run_count());
                    let bar = ProgressBar::new(done as f32 / all as f32);
                    ui.add(bar.text(format!("{} of {}", grouped(done), grouped(all))));
                    return;
                }
                // A late click on Cancel must not land on a button that throws the map away.
                if let Some(map) = &self.map {
                    let is_whole = map.results.done() == map.sweep().run_count();
                    ui.weak(if is_whole { "Finished" } else { "Stopped" });
                }
                let colors = palette(ui);
                let start = Button::new("Start sweep").fill(colors.tint(colors.accent, 0.35));
                if ui.add(start).clicked() {
                    self.start(bench);
                }
                let tip = "Takes the map away";
                if self.map.is_some() && ui.button("Clear").on_hover_text(tip).clicked() {
                    (self.map, self.shows_results) = (None, false);
                }
            });
        });
    }
}
