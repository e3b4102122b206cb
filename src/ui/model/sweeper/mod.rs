//! The sweep of the open session, which the Sweep pane and the viewport both show.

mod map;

use eframe::egui::Context;
use glam::Vec3;

use crate::engine::{Control, Game};
use crate::timeline::sweep::{Area, Goal, Plan, Sweep};
use crate::timeline::{Branch, Command};
use crate::ui::model::workbench::{Desk, Request, Workbench};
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
    pub shows_results: bool,
    pub error: Option<String>,
}

/// Takes in finished runs, and starts afresh for a new session. The pane need not be on show.
pub fn tend(ctx: &Context, bench: &mut Workbench) {
    let is_new = bench.sweeper.opened != Some(bench.opened);
    let brought = is_new.then(|| bench.session.extras.get_mut::<Option<Plan>>().take());
    bench.desk().with_sweeper(|sweeper, bench| {
        if let Some(plan) = brought {
            sweeper.begin_session(plan, bench);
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

pub fn answer(bench: &mut Desk, gesture: Gesture) {
    bench.with_sweeper(|sweeper, bench| {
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
    bench.request(Request::ShowSweep);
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
    fn begin_session(&mut self, plan: Option<Plan>, bench: &mut Desk) {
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
            bench.request(Request::ShowSweep);
        }
    }

    /// A sweep starts from the frame on show, unless that is in a run that the user only looks at.
    pub fn follow_cursor(&mut self, bench: &Workbench) {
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

    pub fn start(&mut self, bench: &mut Desk) {
        self.follow_cursor(bench);
        self.launch(bench);
    }

    fn launch(&mut self, bench: &mut Desk) {
        if bench.session.is_catching_up() && !self.is_from_file {
            self.error = Some("This frame is still being computed.".into());
            return;
        }
        let current = &bench.session.recording().current.name;
        self.plan.branch.get_or_insert_with(|| current.clone());
        match Sweep::new(self.plan.clone(), bench.timeline()) {
            Ok(sweep) => (self.map, self.error) = (Some(Map::start(sweep)), None),
            Err(error) => self.error = Some(format!("Cannot sweep: {error}")),
        }
        self.shows_results = self.error.is_none();
    }

    /// The branch takes the place of the last run's, unless the user has changed that one.
    pub fn open_run(&mut self, bench: &mut Desk, run: usize) {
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
}
