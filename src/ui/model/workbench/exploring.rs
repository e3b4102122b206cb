//! Starting an exploration or a route's search, and watching what they find.

use std::ops::Range;

use eframe::egui::Context;

use super::{EXPLORE_PANE, Request, Workbench};
use crate::console::{Errand, STALE_FINDING};
use crate::engine::capitalised;
use crate::timeline::explore::{Budget, Exploration, Options, ROUTE_SECONDS};
use crate::timeline::{Branch, Command};
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::model::explorer::{REFRESH, Wish};

/// How long before a finding its replay starts.
const RUN_UP_SECONDS: f64 = 3.0;

impl Workbench {
    /// Takes in what has been found. The pane need not be on show.
    pub fn tend_explorer(&mut self, ctx: &Context) {
        match self.explorer.poll() {
            Ok(true) => self.watch_route(),
            Ok(false) => {}
            Err(fault) => self.complain(format!("The search was stopped by {fault}.")),
        }
        if self.explorer.work.is_some() {
            ctx.request_repaint_after(REFRESH);
        }
    }

    /// The frame on show, unless that is in a way that the user only looks at.
    pub fn search_frame(&self) -> usize {
        let is_looked_at = self.explorer.exhibit.is_on_show(self.session.recording());
        let chart = self.explorer.chart.as_ref().filter(|_| is_looked_at);
        chart.map_or(self.session.frame(), |it| it.base().last_frame())
    }

    pub(super) fn grant(&mut self, wish: Wish) {
        let (explorer, frame) = (&self.explorer, self.search_frame());
        let options = Options::new(Budget::Seconds(explorer.seconds));
        let outcome = match wish {
            Wish::Errand(errand) => self.run_errand(errand, frame),
            Wish::Explore => self.run_errand(Errand::Explore(options), frame),
            Wish::ExploreAgain => {
                let frame = explorer
                    .chart
                    .as_ref()
                    .map_or(frame, |it| it.base().last_frame());
                self.run_errand(Errand::Explore(options), frame)
            }
            Wish::RouteTo(target) => self.run_errand(
                Errand::Route(target, Options::new(Budget::Seconds(ROUTE_SECONDS))),
                frame,
            ),
            Wish::Watch(point) => {
                if let Some(chart) = &explorer.chart
                    && let Some(way) = chart.way_to(self.moment.world(), point)
                {
                    self.explorer.chosen = None;
                    self.watch(way, 0..usize::MAX);
                }
                return;
            }
            Wish::Seconds(seconds) => return self.explorer.seconds = seconds,
            Wish::ShowMap(is_shown) => return self.explorer.shows_map = is_shown,
            Wish::Overview => {
                return (self.explorer.overviews, self.explorer.shows_map) =
                    (explorer.overviews + 1, true);
            }
            Wish::Stop => return explorer.work.iter().for_each(|it| it.stop()),
        };
        match outcome {
            Ok(()) => self.send(Request::Reveal(EXPLORE_PANE)),
            Err(cause) => self.complain(format!("{}.", capitalised(&cause))),
        }
    }

    fn run_errand(&mut self, errand: Errand, frame: usize) -> Result<(), String> {
        if let Errand::Open(number) = errand {
            return self.open_finding(number - 1);
        }
        if self.explorer.work.is_some() {
            return Err("a search is going on; stop it first".into());
        } else if self.session.is_catching_up() {
            return Err("this frame is still being computed".into());
        }
        self.playback.pause();
        if let Some(router) = errand.router(&mut self.session, frame) {
            self.explorer.route(router?, &self.session);
        } else if let Errand::Explore(options) = errand {
            let exploration = Exploration::new(self.session.timeline(), frame, options);
            self.explorer
                .explore(exploration.map_err(|it| it.to_string())?, &self.session);
        }
        Ok(())
    }

    fn open_finding(&mut self, index: usize) -> Result<(), String> {
        let findings = self.explorer.report.as_ref().map(|it| &it.findings);
        let finding = findings
            .and_then(|it| it.get(index))
            .ok_or("there is no such finding")?;
        if self.explorer.is_stale(&self.session) {
            return Err(STALE_FINDING.into());
        }
        let period = self.session.state().seconds_per_update(&self.next_input());
        let from = finding
            .frame
            .saturating_sub((RUN_UP_SECONDS / period) as usize);
        self.watch(finding.branch.clone(), from..finding.frame);
        self.explorer.chosen = Some(index);
        Ok(())
    }

    /// Plays some frames of one of the exploration's branches, but none from before that started.
    fn watch(&mut self, branch: Branch, frames: Range<usize>) {
        let start = self
            .explorer
            .chart
            .as_ref()
            .map_or(0, |it| it.base().last_frame());
        if self.look_at(branch, |it| &mut it.explorer.exhibit) {
            self.play_through(frames.start.max(start)..frames.end);
            self.send(Action::Look(Viewpoint::Game));
        }
    }

    fn watch_route(&mut self) {
        let Some(route) = self
            .explorer
            .routing
            .as_ref()
            .and_then(|it| it.route.clone())
            .filter(|it| it.updates > 0)
        else {
            return;
        };
        if self.explorer.reloads[1] != self.session.reloads() {
            self.explorer.routing = None;
            return self
                .complain("The scene was reloaded during the search, so its route is gone.");
        }
        let mut branch = route.branch;
        branch.name = self.session.recording().free_branch_name(&branch.name);
        if !branch.has_level_of(self.branch()) {
            let name = &self.branch().name;
            self.complain(format!("This route is of the level as it was when the search began. “{name}” has it adjusted otherwise."));
        }
        if self.run(Command::AddBranch(Box::new(branch))) {
            self.play_through(route.start..usize::MAX);
        }
    }

    fn play_through(&mut self, frames: Range<usize>) {
        let end = frames.end.min(self.session.last_frame());
        self.looping = false;
        self.seek(frames.start);
        if frames.start < end {
            self.playback.play_to(end);
        }
    }
}
