//! Plays a level by itself, with legal inputs alone: where he can get, what goes wrong for him, and
//! the fastest way somewhere.
//!
//! The method is Go-Explore's: keep real states by place and heading,
//! play short bursts from those at the frontier, and keep the earliest arrival at each.
//!
//! ```no_run
//! use stridescope::timeline::explore::{Budget, Exploration, Options, Router};
//! use stridescope::timeline::{Progress, Session};
//!
//! let mut session = Session::open("course")?;
//! let options = Options::new(Budget::Seconds(5.0));
//! let mut exploration = Exploration::new(session.timeline(), 0, options)?;
//! exploration.search(&Progress::default(), |_| {});
//! println!("{}", exploration.report());
//! let router = Router::new(session.timeline(), 0, "slide", options)?;
//! println!("{}", router.run(&Progress::default(), |_| {}));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod atlas;
mod burst;
mod change;
mod chart;
mod file;
mod finding;
mod folder;
mod guide;
mod lead;
mod pad;
mod picture;
mod quarry;
mod report;
mod rounds;
mod route;
mod scout;
mod setting;
mod shorten;
mod sighting;
mod tidy;
mod trail;
mod traps;
mod tree;
mod walker;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::change::{Change, Surplus};
pub use self::chart::Reach;
pub use self::finding::{Finding, FindingKind};
pub use self::report::{Landmark, Patch, Report};
pub use self::route::{Route, Router, Routing};
pub use self::setting::{Budget, ExploreError, Options};

#[cfg(feature = "gui")]
pub(crate) use self::atlas::Tile;
#[cfg(feature = "gui")]
pub(crate) use self::chart::{CLIPPED_COLOR, Chart, UNREACHED_COLOR, reach_color, time_color};
pub(crate) use self::folder::Folder;
pub(crate) use self::setting::{EXPLORE_SECONDS, ROUTE_SECONDS};

use self::archive::{Archive, Cell};
use self::atlas::Atlas;
use self::chart::Pin;
use self::setting::{Meter, Setting};
use self::sighting::Sightings;
use self::tree::Twig;
use super::replay::Timeline;
use crate::system::job::Progress;

/// A search of all that he can do from one frame. It can be carried to any thread, and gone on with.
pub struct Exploration {
    setting: Arc<Setting>,
    options: Options,
    atlas: Atlas,
    archive: Archive,
    sightings: Sightings,

    random: fastrand::Rng,
    /// The updates that each seed has played.
    efforts: BTreeMap<u64, u64>,
    /// The states that are waiting to be freed.
    spent: Vec<Cell>,
    /// The trails of other searches that are waiting to be played.
    inherited: Vec<Vec<Twig>>,
    /// That of the level as it was before a change.
    earlier: Option<Box<Self>>,
}

impl Exploration {
    /// One that starts from a frame of the current branch, and has played nothing yet.
    pub fn new(
        timeline: &mut Timeline,
        frame: usize,
        options: Options,
    ) -> Result<Self, ExploreError> {
        Ok(Self::of(
            Setting::new(timeline, frame, options.fps)?,
            options,
        ))
    }

    fn of(setting: Setting, options: Options) -> Self {
        Self {
            archive: Archive::new(options.memory_bytes, setting.start.state.snapshot_bytes()),
            setting: Arc::new(setting),
            atlas: Atlas::default(),
            sightings: Sightings::default(),

            random: fastrand::Rng::with_seed(options.seed),
            efforts: BTreeMap::new(),
            spent: Vec::new(),
            inherited: Vec::new(),
            earlier: None,
            options,
        }
    }

    /// Sets what the next search may spend.
    pub fn set_budget(&mut self, budget: Budget) {
        self.options.budget = budget;
    }

    /// Plays until the budget is spent, or it is told to stop. `watch` is called many times a second.
    pub fn search(&mut self, progress: &Progress, mut watch: impl FnMut(&Self) + Send) {
        let Options { budget, seed, .. } = self.options;
        self.options.pool().install(|| {
            self.begin();
            // A search that is gone on with must not repeat itself.
            self.random
                .seed(fastrand::Rng::with_seed(seed).u64(..) ^ self.updates());
            let mut meter = Meter::new(budget, progress);
            while meter.is_under(1.0) {
                let (updates, _) = self.round(None);
                meter.updates += updates;
                *self.efforts.entry(seed).or_default() += updates;
                watch(self);
            }
        });
    }

    /// The updates that have been played, with all seeds.
    pub fn updates(&self) -> u64 {
        self.efforts
            .values()
            .fold(0, |sum, it| sum.saturating_add(*it))
    }

    /// Whether a marker, an object or a level has this name, in any letter case, or else the complaint.
    /// Where doors lead on, any name may yet turn up.
    pub(crate) fn check_landmark(&mut self, name: &str) -> Result<(), String> {
        self.begin();
        let chart = self.chart_without_pins();
        let all = [chart.markers(), chart.objects(), chart.levels()].concat();
        let has_exits = self.setting.start.state.contents().has_exits();
        if has_exits || all.iter().any(|it| it.is_called(name)) {
            return Ok(());
        }
        let hint = crate::engine::did_you_mean(name, all.iter().map(|it| &it.name));
        Err(format!(
            "`{name}` is no marker, nor an object with a floor{hint}"
        ))
    }

    /// Does the slow part of setting up, unless that is done.
    fn begin(&mut self) {
        if self.atlas.areas.is_empty() {
            self.atlas.discover(self.setting.start.state.as_ref());
            self.plant();
        }
        for tree in std::mem::take(&mut self.inherited) {
            self.retrace(&tree);
        }
    }

    /// Its pins are what has been seen, and is not confirmed yet.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub(crate) fn chart(&self) -> chart::Chart {
        let pins = self.ranked_leads(Vec::new()).0.into_iter().map(|it| Pin {
            kind: it.kind,
            level: it.level,
            at: it.at,
        });
        chart::Chart {
            pins: pins.collect(),
            ..self.chart_without_pins()
        }
    }

    fn chart_without_pins(&self) -> chart::Chart {
        chart::Chart {
            setting: self.setting.clone(),
            atlas: self.atlas.clone(),
            updates: self.updates(),
            pins: Vec::new(),
        }
    }
}
