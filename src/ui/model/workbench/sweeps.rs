//! Starting a sweep, and opening its runs.

use eframe::egui::Context;

use super::{Request, SWEEP_PANE, Workbench};
use crate::timeline::Command;
use crate::timeline::sweep::{Goal, Sweep};
use crate::ui::model::sweeper::{Gesture, Map, Sweeper, first_plan};

impl Workbench {
    /// Takes in finished runs, and starts afresh for a new session. The pane need not be on show.
    pub fn tend_sweep(&mut self, ctx: &Context) {
        if self.sweeper.opened != Some(self.opened) {
            self.begin_sweeper();
        }
        let reloads = self.session.reloads();
        if self.sweeper.reloads != reloads && self.sweeper.map.is_some() {
            self.steer_sweep(Gesture::Clear);
            self.inform("The scene was reloaded, so the sweep's map is gone. Its set-up is kept.");
        }
        self.sweeper.reloads = reloads;
        if let Some(fault) = self.sweeper.map.as_mut().and_then(|map| map.tend(ctx)) {
            self.complain(format!("The sweep was stopped by {fault}"));
        }
    }

    pub(super) fn steer_sweep(&mut self, gesture: Gesture) {
        let sweeper = &mut self.sweeper;
        match gesture {
            Gesture::Area(area) => {
                (sweeper.plan.area, sweeper.aim) = (Some(area), None);
                self.steer_sweep(Gesture::Start);
            }
            Gesture::Spot(at, radius) => {
                (sweeper.plan.goal, sweeper.aim) = (Some(Goal::Spot { at, radius }), None)
            }
            Gesture::Run(run) => self.open_run(run),
            Gesture::SetUp(plan, aim) => (sweeper.plan, sweeper.aim) = (*plan, aim),
            Gesture::ShowResults(shown) => sweeper.shows_results = shown,
            Gesture::Slice(place, index) => {
                if let Some(shown) = sweeper.map.as_mut().and_then(|it| it.slice.get_mut(place)) {
                    *shown = index;
                }
            }
            Gesture::Start => {
                sweeper.plan = sweeper.plan_from_cursor(&self.session);
                self.launch_sweep();
            }
            Gesture::Cancel => sweeper.map.iter_mut().for_each(Map::cancel),
            Gesture::Clear => (sweeper.map, sweeper.shows_results) = (None, false),
        }
    }

    fn begin_sweeper(&mut self) {
        let plan = self.sweeper.brought.take();
        self.sweeper = Sweeper {
            opened: Some(self.opened),
            reloads: self.session.reloads(),
            is_from_file: plan.is_some(),
            plan: plan.unwrap_or_else(|| first_plan(self.session.game())),
            ..Sweeper::default()
        };
        if self.sweeper.is_from_file {
            if let Some(name) = self.sweeper.plan.branch.clone() {
                self.run(Command::SwitchBranch(name));
            }
            self.seek(self.sweeper.plan.frame);
            self.launch_sweep();
            self.send(Request::Reveal(SWEEP_PANE));
        }
    }

    fn launch_sweep(&mut self) {
        let sweeper = &mut self.sweeper;
        if self.session.is_catching_up() && !sweeper.is_from_file {
            sweeper.error = Some("This frame is still being computed.".into());
            return;
        }
        let current = &self.session.recording().current.name;
        sweeper.plan.branch.get_or_insert_with(|| current.clone());
        match Sweep::new(sweeper.plan.clone(), self.session.timeline()) {
            Ok(sweep) => (sweeper.map, sweeper.error) = (Some(Map::start(sweep)), None),
            Err(error) => sweeper.error = Some(format!("Cannot sweep: {error}")),
        }
        sweeper.shows_results = sweeper.error.is_none();
    }

    fn open_run(&mut self, run: usize) {
        let Some(map) = &mut self.sweeper.map else {
            return;
        };
        let Some(branch) = map.sweep().branch(run) else {
            return;
        };
        map.choose(run);
        let frame = map.sweep().plan().frame;
        self.sweeper.shows_results = true;
        if self.look_at(branch, |it| &mut it.sweeper.exhibit) {
            self.seek(frame);
        }
    }
}
