//! The sweep of the open session, which the Sweep pane and the viewport both show.

mod map;

use glam::Vec3;

use super::exhibit::Exhibit;
use crate::engine::{Control, Game};
use crate::timeline::Session;
use crate::timeline::sweep::{Area, Goal, Plan};
pub use map::Map;

const USUAL_UPDATES: usize = 36;

/// What the next press in the viewport is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Area,
    Spot,
}

/// What the user did in the viewport or the Sweep pane.
pub enum Gesture {
    Area(Area),
    /// The place to reach, and a radius that suits the player's size.
    Spot(Vec3, f32),
    Run(usize),
    SetUp(Box<Plan>, Option<Aim>),
    ShowResults(bool),
    /// Sets one part of [`Map::slice`].
    Slice(usize, Option<usize>),
    Start,
    Cancel,
    Clear,
}

/// The sweep of the open session.
#[derive(Default)]
pub struct Sweeper {
    pub plan: Plan,
    /// The plan of a sweep file, until the session that was opened with it is taken up.
    pub brought: Option<Plan>,
    pub aim: Option<Aim>,
    pub map: Option<Map>,
    /// Whether the plan came from a file, whose area may be anywhere in the level.
    pub is_from_file: bool,
    /// The `Workbench::opened` that it belongs to.
    pub(super) opened: Option<usize>,
    /// The [`Session::reloads`] that the map is of.
    pub(super) reloads: usize,
    /// The last run opened.
    pub(super) exhibit: Exhibit,
    pub shows_results: bool,
    pub error: Option<String>,
}

/// Runs straight ahead and looks for clips.
pub fn first_plan(game: &Game) -> Plan {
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
    /// The map, if it is of the level as this branch has it.
    pub fn fitting_map(&self, session: &Session) -> Option<&Map> {
        let current = &session.recording().current;
        self.map
            .as_ref()
            .filter(|it| it.sweep().is_of_level(current))
    }

    /// Whether it has results that no file would bring back.
    pub fn has_own_results(&self) -> bool {
        self.map
            .as_ref()
            .is_some_and(|it| !self.is_from_file && (it.is_running() || it.results.done() > 0))
    }

    /// A sweep starts from the frame on show, unless that is in a run that the user only looks at.
    pub fn plan_from_cursor(&self, session: &Session) -> Plan {
        let current = &session.recording().current;
        let is_looked_at = self.exhibit.is_on_show(session.recording());
        let mut plan = self.plan.clone();
        (plan.branch, plan.frame) = match self.map.as_ref().map(|map| map.sweep().plan()) {
            Some(plan) if is_looked_at => (plan.branch.clone(), plan.frame),
            _ => (Some(current.name.clone()), session.frame()),
        };
        plan
    }
}
