//! Checks a plan against a recording, and works out what all its runs share.

use std::hash::Hasher;
use std::sync::Arc;

use fnv::FnvHasher;
use glam::{Vec2, Vec3};

use super::dimension::{Dimension, Effect};
use super::plan::Plan;
use crate::engine::field::{self, digest};
use crate::engine::{ActorView, Edit, Input, Observer, Timing, World, grouped};
use crate::timeline::query::ground::{Floor, Ground};
use crate::timeline::query::plane::Plane;
use crate::timeline::replay::Playhead;
use crate::timeline::{Branch, Brush, Expression, MAX_FRAMES, Timeline};

/// The most runs in a sweep.
const MAX_RUNS: usize = 10_000_000;
const MAX_UPDATES_IN_A_RUN: usize = 100_000;
const MAX_UPDATES_IN_ALL: f64 = 1e10;
/// The most values along a side of a map.
pub(super) const MAX_MAP_SIDE: usize = 1024;

/// Why a plan was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct SweepError {
    /// The field of the plan that is at fault.
    pub field: &'static str,
    /// What is wrong.
    pub cause: String,
}

fn fault<E: ToString>(field: &'static str) -> impl Fn(E) -> SweepError {
    move |cause| SweepError {
        field,
        cause: cause.to_string(),
    }
}

/// A plan that is ready to run, on any number of threads.
pub struct Sweep {
    pub(super) plan: Plan,
    pub(super) dimensions: Vec<Dimension>,
    /// What every run does, before its variables change it.
    pub(super) base: Branch,
    /// The edits that `base` has at the start frame and the recording has not.
    pub(super) setup: Vec<Edit>,
    /// The state at the start frame, before a run's own edits and the freezes that follow them.
    pub(super) start: Box<dyn World>,
    /// Where the update before the start frame left the player.
    pub(super) reached: Option<Vec3>,
    pub(super) ground: Arc<Ground>,
    /// With an area: the player, and how far above the floor he starts.
    pub(super) player: Option<(ActorView, f32)>,
    floors: Vec<Option<Floor>>,
    pub(super) score: Option<Expression>,
}

impl Sweep {
    /// Checks a plan against a recording. [`Plan::start`] is not looked at.
    pub fn new(plan: Plan, timeline: &mut Timeline) -> Result<Self, SweepError> {
        if !(1..=MAX_UPDATES_IN_A_RUN).contains(&plan.updates) {
            let most = grouped(MAX_UPDATES_IN_A_RUN);
            return Err(fault("updates")(format!("`updates` must be 1 to {most}")));
        }
        if plan.goal.is_none() && plan.score.is_none() {
            return Err(fault("goal")("a sweep needs a `goal`, a `score` or both"));
        }
        let (mut base, mut start, reached) = starting_point(&plan, timeline)?;
        let setup = set_up(&plan, start.as_mut())?;
        let world = start.as_ref();
        let dimensions = dimensions(&plan, &base, world)?;
        check_size(&dimensions, plan.updates)?;
        write_inputs(&plan, &mut base, world)?;
        if !setup.is_empty() {
            let edits = base.edits.entry(plan.frame).or_default();
            edits.extend_from_slice(&setup);
        }
        if let Some(goal) = &plan.goal {
            goal.check_goal(world).map_err(fault("goal"))?;
        }
        let score = plan.score.as_ref().map(|it| Expression::compile(it, world));
        let mut sweep = Self {
            score: score.transpose().map_err(fault("score"))?,
            ground: Arc::new(Ground::new(world)),
            player: None,
            floors: Vec::new(),
            plan,
            dimensions,
            base,
            setup,
            start,
            reached,
        };
        sweep.find_floors().map_err(fault("area"))?;
        Ok(sweep)
    }

    fn find_floors(&mut self) -> Result<(), String> {
        let (Some(area), [across, along, ..]) = (self.plan.area, &self.dimensions[..]) else {
            return Ok(());
        };
        if !self.has_map() {
            return Err(format!("an area has at most {MAX_MAP_SIDE} places a side"));
        }
        let player = self.start.player().and_then(|id| self.start.actor_view(id));
        let player = player.ok_or("an area needs a player, and there is none")?;
        let placed = self
            .start
            .placement(player.id, player.position, player.facing);
        placed.map_err(|error| error.to_string())?;
        let lift = self.ground.clearance(player.position);
        let lift = lift.ok_or("an area needs the player to start above some floor")?;
        let place = |cell: usize| {
            let (a, b) = (cell % across.count, cell / across.count);
            Vec2::new(across.value(a) as f32, along.value(b) as f32)
        };
        let places = (0..across.count * along.count).map(place);
        self.floors = places
            .map(|it| self.ground.floor_at(it, area.height))
            .collect();
        if self.floors.iter().all(Option::is_none) {
            return Err("there is no floor anywhere in the area".into());
        }
        self.player = Some((player, lift));
        Ok(())
    }

    /// What it was made from.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The sides of the area, if there is one, and then the variables.
    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    /// Whether a branch adjusts the level as its runs do.
    #[cfg(feature = "gui")]
    pub(crate) fn is_of_level(&self, branch: &Branch) -> bool {
        self.base.has_level_of(branch)
    }

    /// How many runs there are.
    pub fn run_count(&self) -> usize {
        self.dimensions.iter().map(|it| it.count).product()
    }

    /// The index of a run's value in each dimension.
    pub fn indices(&self, mut run: usize) -> impl Iterator<Item = (&Dimension, usize)> {
        self.dimensions.iter().map(move |dimension| {
            let index = run % dimension.count;
            run /= dimension.count;
            (dimension, index)
        })
    }

    /// A run's value in each dimension, in words.
    pub(crate) fn describe_values(&self, run: usize) -> String {
        let value = |(it, index): (&Dimension, _)| format!("{} {}", it.name, it.describe(index));
        Vec::from_iter(self.indices(run).map(value)).join(", ")
    }

    /// The columns and rows of its map, which are its first two dimensions.
    pub fn map_size(&self) -> [usize; 2] {
        [0, 1].map(|side| self.dimensions.get(side).map_or(1, |it| it.count))
    }

    /// Whether the map is small enough to draw.
    pub(crate) fn has_map(&self) -> bool {
        self.map_size().iter().all(|side| *side <= MAX_MAP_SIDE)
    }

    /// The floor of each cell of the map, row by row. It is empty if there is no area.
    pub(crate) fn floors(&self) -> &[Option<Floor>] {
        &self.floors
    }

    /// What runs are judged by, in words.
    pub fn describe(&self) -> String {
        let goal = self.plan.goal.iter();
        let goal = goal.map(|it| format!("Goal: {}.", it.describe(self.start.as_ref())));
        let score = self.score.iter().map(|it| format!("Score: {}.", it.text()));
        goal.chain(score).collect::<Vec<_>>().join(" ")
    }

    /// A digest of all that the results depend on, short of the level's data and the engine.
    pub(super) fn fingerprint(&self) -> u64 {
        let Self { plan, base, .. } = self;
        let unnamed = Plan {
            about: String::new(),
            start: String::new(),
            ..plan.clone()
        };
        let inputs = base.inputs[plan.frame..].iter();
        let inputs: Vec<_> = inputs
            .map(|it| (it.keys.bits(), it.axes, it.timing))
            .collect();
        let later: Vec<_> = base.edits.range(plan.frame + 1..).collect();
        // As compact JSON, which unlike debug or pretty text is the same in every build.
        let all = serde_json::to_vec(&(unnamed, inputs, later, &base.freezes));
        let mut hasher = FnvHasher::with_key(digest(self.start.as_ref()));
        hasher.write(&all.unwrap_or_default());
        self.ground.scenery.hash_corners(&mut hasher);
        hasher.finish()
    }
}

/// The branch up to the end of a run, the start frame's state before its freezes, and where play
/// brought the player before that frame's edits.
type StartingPoint = (Branch, Box<dyn World>, Option<Vec3>);

fn starting_point(plan: &Plan, timeline: &mut Timeline) -> Result<StartingPoint, SweepError> {
    let (recording, frame) = (timeline.recording(), plan.frame);
    let name = plan.branch.as_ref().unwrap_or(&recording.current.name);
    let mut base = recording.branch(name).map_err(fault("branch"))?.clone();
    let last = base.last_frame().min(MAX_FRAMES - plan.updates);
    if frame > last {
        let cause = format!("frame {frame} is out of range (0 to {last})");
        return Err(fault("frame")(cause));
    }
    let mut playhead = Playhead::new(0, timeline.scene().snapshot());
    if let Some(before) = frame.checked_sub(1) {
        playhead = match base.name == timeline.recording().current.name {
            true => timeline.playhead_at(before),
            false => timeline.detach(&base).playhead_at(before),
        };
        playhead.update(&base.inputs[before], &mut Observer::off());
    }
    let player = playhead.state.player().filter(|_| frame > 0);
    let reached = player.and_then(|id| playhead.state.actor_position(id));
    playhead.apply_edits(&base, 0, |_, _| {});
    let state = playhead.state;
    let end = frame + plan.updates;
    base.edits.retain(|at, _| *at <= end);
    base.freezes.retain(|freeze| freeze.frame <= end);
    base.expectations.retain(|one| one.frame < frame);
    base.bookmarks.retain(|one| one.frame <= frame);
    Ok((base, state, reached))
}

/// Makes the edits that all runs share, and returns them.
fn set_up(plan: &Plan, world: &mut dyn World) -> Result<Vec<Edit>, SweepError> {
    let mut edits = plan.setup.clone();
    if let Some(fps) = plan.fps {
        let checked = world.game().check_frame_rate(fps.into());
        checked.map_err(fault("fps"))?;
        if !plan.cold_clock {
            edits.extend(world.game().warm_clock.map(|edit| edit(fps)));
        }
    }
    for edit in &mut edits {
        if let Edit::Command(name, _) = edit {
            name.make_ascii_lowercase();
        }
        let applied = edit.apply(world);
        applied.map_err(|error| fault("setup")(format!("`{edit}`: {error}")))?;
    }
    Ok(edits)
}

fn dimensions(plan: &Plan, base: &Branch, world: &dyn World) -> Result<Vec<Dimension>, SweepError> {
    let mut all = Vec::new();
    if let Some(area) = &plan.area {
        all.extend(Dimension::sides_of(area, Plane::of(world.game())).map_err(fault("area"))?);
    }
    for variable in &plan.vary {
        let new = Dimension::of(variable, world, plan.updates).map_err(fault("vary"))?;
        let mut frozen = base.freezes_at(plan.frame);
        let complaint = if all.iter().any(|old| old.name == new.name) {
            "is varied twice"
        } else if frozen.any(|it| {
            field::Path::parse(&it.path, world).is_ok_and(|it| new.effect == Effect::Field(it))
        }) {
            "is frozen at this frame; unfreeze it first"
        } else {
            all.push(new);
            continue;
        };
        return Err(fault("vary")(format!("{} {complaint}", new.name)));
    }
    match all.is_empty() {
        true => Err(fault("vary")("a sweep needs an area or something to vary")),
        false => Ok(all),
    }
}

fn check_size(dimensions: &[Dimension], updates: usize) -> Result<(), SweepError> {
    let number = |count: f64| match count < 1e15 {
        true => grouped(count as usize),
        false => format!("about {count:.1e}"),
    };
    let counts = dimensions.iter().map(|it| it.count as f64);
    let runs: f64 = counts.clone().product();
    let cause = if runs > MAX_RUNS as f64 {
        let (factors, most) = (counts.map(number).collect::<Vec<_>>(), grouped(MAX_RUNS));
        let (runs, factors) = (number(runs), factors.join(" x "));
        format!("that is {runs} runs ({factors}), and the limit is {most}")
    } else if runs * updates as f64 > MAX_UPDATES_IN_ALL {
        let [all, most] = [runs * updates as f64, MAX_UPDATES_IN_ALL].map(number);
        format!("that is {all} updates in all, and the limit is {most}")
    } else {
        return Ok(());
    };
    Err(fault("vary")(cause))
}

/// Makes the branch as long as a run, and holds what the plan holds.
fn write_inputs(plan: &Plan, base: &mut Branch, world: &dyn World) -> Result<(), SweepError> {
    let (game, mut brushes) = (world.game(), Vec::new());
    brushes.extend((!plan.replay).then_some(Brush::Clear));
    brushes.extend(plan.fps.map(|fps| Brush::Timing(Timing::Fps(fps))));
    brushes.push(Brush::Press(
        game.keys_named(&plan.hold).map_err(fault("hold"))?,
    ));
    let idle = Input {
        timing: base.inputs.last().copied().unwrap_or_default().timing,
        ..Input::default()
    };
    base.inputs.resize(plan.frame + plan.updates, idle);
    for input in &mut base.inputs[plan.frame..] {
        brushes.iter().for_each(|brush| brush.paint(input));
        for (name, value) in &plan.axes {
            let set = game.set_axis(input, name, (*value).into());
            set.map_err(fault("axes"))?;
        }
    }
    Ok(())
}
