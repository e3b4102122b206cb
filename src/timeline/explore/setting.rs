//! Where a search starts, and how long it may take.

use std::hash::Hasher;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::pad::Pad;
use crate::engine::{Input, Observer, Roaming, Stance, Timing};
use crate::system::job::{Progress, cores};
use crate::timeline::query::plane::Plane;
use crate::timeline::recording::branch::Branch;
use crate::timeline::replay::{Playhead, Timeline};

/// How much a search may spend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    /// Time on the wall clock.
    Seconds(f64),
    /// Updates. The result then depends on neither the machine nor the number of threads.
    Updates(u64),
}

impl Budget {
    /// Reads a number of seconds, up to a month's.
    pub(crate) fn of_seconds(text: &str) -> Result<Self, String> {
        let seconds = text
            .trim()
            .parse()
            .ok()
            .filter(|it| *it > 0.0 && *it <= 3e6);
        seconds
            .map(Self::Seconds)
            .ok_or_else(|| format!("`{text}` is not a number of seconds above 0 and up to 3000000"))
    }
}

/// How long an exploration and a route's search take unless the user says otherwise.
pub(crate) const EXPLORE_SECONDS: f64 = 10.0;
pub(crate) const ROUTE_SECONDS: f64 = 5.0;

/// How to search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// When to stop.
    pub budget: Budget,
    /// Searches with different seeds try different things.
    pub seed: u64,
    /// How many threads to use.
    pub threads: usize,
    /// The frame rate of the machine that he plays on, in place of the recording's timing.
    pub fps: Option<u16>,
    /// The memory for kept states. Those that do not fit are played again when they are needed.
    pub memory_bytes: usize,
}

impl Options {
    /// Seed 1, every core, the recording's timing and 512 MiB.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            seed: 1,
            threads: cores(),
            fps: None,
            memory_bytes: 512 << 20,
        }
    }

    pub(super) fn pool(&self) -> ThreadPool {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.max(1));
        pool.build().expect("the system starts threads")
    }
}

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExploreError(pub(super) String);

/// Holds a search to its budget.
pub(super) struct Meter<'a> {
    budget: Budget,
    started: Instant,
    progress: &'a Progress,
    pub updates: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, progress: &'a Progress) -> Self {
        Self {
            budget,
            started: Instant::now(),
            progress,
            updates: 0,
        }
    }

    /// Whether less than this share of the budget is spent, and nobody has said to stop.
    pub fn is_under(&self, share: f64) -> bool {
        let spent = match self.budget {
            Budget::Seconds(seconds) => self.started.elapsed().as_secs_f64() / seconds,
            Budget::Updates(updates) => self.updates as f64 / updates as f64,
        };
        let thousandths = (spent.min(1.0) * 1000.0) as usize;
        self.progress.report(thousandths, 1000).is_ok() && spent < share
    }
}

/// What all the play of one search shares.
pub(super) struct Setting {
    /// Of the recording up to the start.
    timeline: Timeline,
    pub start: Playhead,
    pub stance: Stance,
    pub roaming: &'static Roaming,
    pub plane: Plane,
    pub pad: Pad,
    /// The seconds that an update stands for.
    pub period: f64,
}

impl Setting {
    pub fn new(
        timeline: &mut Timeline,
        frame: usize,
        fps: Option<u16>,
    ) -> Result<Self, ExploreError> {
        let (game, branch) = (timeline.game(), &timeline.recording().current);
        let frame = frame.min(branch.last_frame());
        let near = branch.inputs.get(frame).or(branch.inputs.last());
        let timing = fps.map_or(near.copied().unwrap_or_default().timing, Timing::Fps);
        if let Some(fps) = fps {
            game.check_frame_rate(fps.into()).map_err(ExploreError)?;
        }
        let mut base = branch.up_to(frame);
        let start = match fps.zip(game.warm_clock) {
            Some((fps, warm)) => {
                base.edits.entry(frame).or_default().push(warm(fps));
                timeline.detach(&base).playhead_at(frame)
            }
            None => timeline.playhead_at(frame),
        };
        let (world, pad) = (start.state.as_ref(), Pad::new(game, timing));
        if let Some(ending) = world.ending() {
            return Err(ExploreError(format!(
                "play is over at frame {frame} ({ending}); start from an earlier one"
            )));
        }
        let stance = (game.roaming.stance)(world);
        Ok(Self {
            timeline: timeline.fresh(base),
            stance: stance.ok_or(ExploreError("there is no player to steer".into()))?,
            roaming: &game.roaming,
            plane: Plane::of(game),
            period: world.seconds_per_update(&pad.idle).max(0.001),
            pad,
            start,
        })
    }

    /// The state after some inputs. It shares the start's level, which a replay from the scene would
    /// adjust, and a clip test then index, all over again.
    pub fn play(&self, inputs: &[Input]) -> Playhead {
        let mut playhead = self.start.clone();
        inputs
            .iter()
            .for_each(|it| playhead.step(self.base(), it, &mut Observer::off()));
        playhead
    }

    /// One that starts after some inputs, if there is a player then.
    pub fn after(&self, inputs: &[Input]) -> Option<Self> {
        let start = self.play(inputs);
        Some(Self {
            timeline: self.replay(self.branch("", inputs)),
            stance: (self.roaming.stance)(start.state.as_ref())?,
            start,
            ..*self
        })
    }

    /// Differs whenever the same inputs could play differently.
    pub fn fingerprint(&self) -> u64 {
        let (world, mut hasher) = (self.start.state.as_ref(), fnv::FnvHasher::default());
        world.scenery().hash_corners(&mut hasher);
        let rest = (
            world.game().rules_version(),
            world.data_digest(),
            self.start.frame,
            self.pad.idle.timing,
            &self.base().freezes,
        );
        hasher.write(format!("{} {rest:?}", crate::engine::field::digest(world)).as_bytes());
        hasher.finish()
    }

    /// Whether what no update reads is alike too: names, and the places of what is not solid.
    pub fn looks_like(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|it| it.start.state.scenery());
        own.object_names().eq(theirs.object_names()) && self.base().has_level_of(other.base())
    }

    pub fn base(&self) -> &Branch {
        &self.timeline.recording().current
    }

    /// The recording up to the start, and then these inputs.
    pub fn branch(&self, name: &str, inputs: &[Input]) -> Branch {
        let mut branch = self.base().clone();
        branch.name = name.to_owned();
        branch.inputs.extend(inputs);
        branch
    }

    /// A timeline that has played nothing yet, so that it has to start from the scene.
    pub fn replay(&self, branch: Branch) -> Timeline {
        self.timeline.fresh(branch)
    }

    pub fn updates_in(&self, seconds: f32) -> usize {
        (f64::from(seconds) / self.period).ceil() as usize
    }

    /// The updates in some multiple of the time in which he can do one thing.
    pub fn beats(&self, count: f32) -> usize {
        self.updates_in(count * self.roaming.beat_seconds)
    }
}
