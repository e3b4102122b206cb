//! The exploration and the route of the open session, which the Explore pane and the viewport show.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use glam::Vec3;

use super::exhibit::Exhibit;
use crate::console::Errand;
use crate::system::fault::Fault;
use crate::system::job::Job;
use crate::timeline::Session;
use crate::timeline::explore::{Chart, EXPLORE_SECONDS, Exploration, Report, Router, Routing};

/// How often a search shows how far it has come.
pub const REFRESH: Duration = Duration::from_millis(200);

/// What the user did in the viewport or the Explore pane.
pub enum Wish {
    Errand(Errand),
    /// From the frame on show.
    Explore,
    /// From where the last exploration started.
    ExploreAgain,
    RouteTo(String),
    /// A point of the floor that he has reached.
    Watch(Vec3),
    Seconds(f64),
    ShowMap(bool),
    Overview,
    Stop,
}

pub enum Work {
    Exploring(Job<(Exploration, Report)>, Receiver<Chart>),
    Routing(Job<Routing>, Receiver<Vec<Vec3>>),
}

impl Work {
    pub fn fraction(&self) -> f32 {
        match self {
            Self::Exploring(job, _) => job.fraction(),
            Self::Routing(job, _) => job.fraction(),
        }
    }

    /// Has it finish with what it has.
    pub fn stop(&self) {
        match self {
            Self::Exploring(job, _) => job.stop(),
            Self::Routing(job, _) => job.stop(),
        }
    }
}

pub struct Explorer {
    pub seconds: f64,
    pub shows_map: bool,
    pub work: Option<Work>,
    pub chart: Option<Chart>,
    /// Counts the charts, and the wishes to see the whole floor, so that the viewport can tell what is new.
    pub charts: usize,
    pub overviews: usize,
    pub report: Option<Report>,
    /// The finding that was opened last, by its index.
    pub chosen: Option<usize>,
    /// The best path so far, while a route is sought.
    pub path: Vec<Vec3>,
    pub routing: Option<Routing>,
    /// The last way or finding opened.
    pub(super) exhibit: Exhibit,
    /// The [`Session::reloads`] at which the chart's and the route's searches began.
    pub(super) reloads: [usize; 2],
    exploration: Option<Exploration>,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            seconds: EXPLORE_SECONDS,
            shows_map: true,
            work: None,
            chart: None,
            charts: 0,
            overviews: 0,
            report: None,
            chosen: None,
            path: Vec::new(),
            routing: None,
            exhibit: Exhibit::default(),
            reloads: [0; 2],
            exploration: None,
        }
    }
}

impl Explorer {
    /// Whether the level is no longer the one that was explored.
    pub fn is_stale(&self, session: &Session) -> bool {
        let is_adjusted = |it: &Chart| !it.base().has_level_of(&session.recording().current);
        self.chart
            .as_ref()
            .is_some_and(|it| self.reloads[0] != session.reloads() || is_adjusted(it))
    }

    /// The chart, if the viewport is to show it.
    pub fn map(&self, session: &Session) -> Option<&Chart> {
        self.chart
            .as_ref()
            .filter(|_| self.shows_map && !self.is_stale(session))
    }

    pub(super) fn explore(&mut self, mut exploration: Exploration, session: &Session) {
        let ((sender, charts), earlier) = (channel(), self.exploration.take());
        let job = Job::spawn(move |progress| {
            earlier.into_iter().for_each(|it| exploration.follow(it));
            let mut due = Instant::now();
            exploration.search(progress, |exploration| {
                if Instant::now() >= due {
                    // The receiver goes only with the job.
                    let _ = sender.send(exploration.chart());
                    due = Instant::now() + REFRESH;
                }
            });
            let report = exploration.report();
            (exploration, report)
        });
        (self.chart, self.report, self.chosen, self.shows_map) = (None, None, None, true);
        (self.work, self.reloads[0]) = (Some(Work::Exploring(job, charts)), session.reloads());
        self.overviews += 1;
    }

    pub(super) fn route(&mut self, router: Router, session: &Session) {
        let (sender, paths) = channel();
        let job = Job::spawn(move |progress| {
            router.run(progress, |path| drop(sender.send(path.to_vec())))
        });
        (self.work, self.routing, self.reloads[1]) =
            (Some(Work::Routing(job, paths)), None, session.reloads());
    }

    /// Takes in what the work has sent, and says whether a route's search has just ended.
    pub(super) fn poll(&mut self) -> Result<bool, Fault> {
        let mut work = self.work.take();
        match &mut work {
            Some(Work::Exploring(job, charts)) => {
                let done = job.poll().transpose()?;
                if let Some(chart) = done
                    .as_ref()
                    .map(|it| it.1.chart.clone())
                    .or(charts.try_iter().last())
                {
                    (self.chart, self.charts) = (Some(chart), self.charts + 1);
                }
                if done.is_some() {
                    (self.exploration, self.report) = done.unzip();
                    return Ok(false);
                }
            }
            Some(Work::Routing(job, paths)) => {
                let path = std::mem::take(&mut self.path);
                if let Some(routing) = job.poll() {
                    self.routing = Some(routing?);
                    return Ok(true);
                }
                self.path = paths.try_iter().last().unwrap_or(path);
            }
            None => {}
        }
        self.work = work;
        Ok(false)
    }
}
