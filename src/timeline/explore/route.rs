//! Finds a way to a target, and keeps shortening it.

use std::fmt;

use glam::Vec3;

use super::Exploration;
use super::pad::changes;
use super::quarry::Quarry;
use super::setting::{ExploreError, Meter, Options};
use super::shorten::Hunt;
use super::tree::Twig;
use super::walker::Walker;
use crate::engine::{Input, Posture, Ruler, counted, grouped};
use crate::system::job::Progress;
use crate::timeline::query::expression::Expression;
use crate::timeline::recording::branch::{Branch, Expectation};
use crate::timeline::replay::Timeline;

/// The shares of the budget up to which other ways are sought once there is one, and it is shortened.
const SEEKING: f64 = 0.15;
const SHORTENING: f64 = 0.94;
/// The seconds that one change of keys less is worth.
const CHANGE_SECONDS: f64 = 0.015;
const LONGEST_NAME: usize = 40;
/// How the name of a route's branch begins.
const TO: &str = "to ";

/// A search for a route that is ready to run, on any thread.
pub struct Router {
    exploration: Exploration,
    quarry: Quarry,
    target: String,
    /// The recording's own way.
    take: Vec<Input>,
}

/// What came of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Routing {
    /// What the way was sought to.
    pub target: String,
    /// The best way, if one was found.
    pub route: Option<Route>,
    /// The updates that were played in the search.
    pub effort: u64,
}

/// A way that met its target when it was replayed from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// The recording up to the start, and then the way, with its goal as an expectation.
    pub branch: Branch,
    /// The frame at which it starts.
    pub start: usize,
    /// Its length.
    pub updates: usize,
    /// Its length in play.
    pub seconds: f64,
    /// The length of the take that it improves on, if that met the target.
    pub updates_before: Option<usize>,
    /// How many runs of like inputs it has.
    pub changes: usize,
    /// The frames at which it takes him into something solid, with what that is.
    pub clips: Vec<(usize, String)>,
    /// Where he is at each frame. It is not finite while he is out of the level that he starts in.
    pub path: Vec<Vec3>,
}

impl Branch {
    /// Whether it is a way that a [`Router`] found, and still expects its goal.
    #[cfg(feature = "gui")]
    pub(crate) fn is_route(&self) -> bool {
        let is_at_end = |it: &Expectation| it.frame == self.last_frame();
        self.name.starts_with(TO) && self.expectations.iter().any(is_at_end)
    }
}

impl Router {
    /// From a frame of the current branch to a marker, an object, a point `X Y Z` or a condition.
    /// Where a marker and an object have one name, `object NAME` is the object.
    pub fn new(
        timeline: &mut Timeline,
        frame: usize,
        target: &str,
        options: Options,
    ) -> Result<Self, ExploreError> {
        let mut exploration = Exploration::new(timeline, frame, options)?;
        exploration.begin();
        let (quarry, target) =
            Quarry::parse(target, &exploration.setting, &exploration.atlas.areas[0])?;
        Ok(Self {
            exploration,
            quarry,
            target,
            take: Vec::new(),
        })
    }

    /// Shortens the current branch from its last edit on. With no target, that is what it expects
    /// at its end, or else the place where it ends.
    pub fn improving(
        timeline: &mut Timeline,
        target: Option<&str>,
        options: Options,
    ) -> Result<Self, ExploreError> {
        let branch = timeline.recording().current.clone();
        let thaws = branch.freezes.iter().filter_map(|it| it.until);
        let edits = branch.edit_ids().into_iter().map(|it| it.0).chain(thaws);
        let (first, last) = (
            edits
                .filter(|it| *it < branch.last_frame())
                .max()
                .unwrap_or(0),
            branch.last_frame(),
        );
        if first == last {
            return Err(ExploreError(
                "there is no take to improve: the recording has no updates".into(),
            ));
        }
        let mut router = match target {
            Some(target) => Self::new(timeline, first, target, options)?,
            None => Self::to_own_goal(timeline, first, options)?,
        };
        let timing = options
            .fps
            .map(|_| router.exploration.setting.pad.idle.timing);
        let retimed = |it: &Input| Input {
            timing: timing.unwrap_or(it.timing),
            ..*it
        };
        router.take = branch.inputs[first..].iter().map(retimed).collect();
        // He can be played only in levels that the search knows.
        let inputs = router.take.clone();
        router.exploration.retrace(&[Twig {
            parent: None,
            from: 0,
            inputs,
        }]);
        Ok(router)
    }

    /// To what the current branch expects at its end, or if that is so at the start, to where it ends.
    fn to_own_goal(
        timeline: &mut Timeline,
        first: usize,
        options: Options,
    ) -> Result<Self, ExploreError> {
        let refusal =
            |cause: String| ExploreError(format!("the take {cause}; say what its target is"));
        let branch = &timeline.recording().current;
        let (last, expectations) = (branch.last_frame(), branch.expectations.iter());
        let later = expectations.filter(|it| it.frame > first && it.forbidden().is_none());
        if let Some(midway) = later.clone().find(|it| it.frame < last) {
            return Err(refusal(format!(
                "expects something on its way, at frame {}, which a shorter one might not do",
                midway.frame
            )));
        }
        let expected = match Vec::from_iter(later.map(|it| it.that.as_str()))[..] {
            [only] => only.to_owned(),
            ref all => Vec::from_iter(all.iter().map(|it| format!("({it})"))).join(" && "),
        };
        let name = timeline.recording().stem_of(&branch.name).strip_prefix(TO);
        let name = name.unwrap_or("the take's goal").to_owned();
        let (start, end) = (timeline.state_at(first), timeline.state_at(last));
        let holds = Expression::compile(&expected, start.as_ref())
            .and_then(|it| it.holds(first, start.as_ref()));
        let router = match (holds, end.player().and_then(|it| end.actor_position(it))) {
            (Ok(false), _) | (_, None) => Self {
                target: name,
                ..Self::new(timeline, first, &expected, options)?
            },
            (_, Some(place)) => {
                let away = end
                    .level()
                    .filter(|_| end.level_index() != start.level_index());
                let stance = (end.game().roaming.stance)(end.as_ref());
                let stance = stance.filter(|it| away.is_some() || it.posture == Posture::Standing);
                let point = Ruler::default().place(stance.map_or(place, |it| it.feet));
                let target = match away {
                    Some(level) => format!("{point} in {}", level.name),
                    None => point,
                };
                Self::new(timeline, first, &target, options)?
            }
        };
        match router.meeting(&[]) {
            Some(_) => Err(refusal("ends where it starts".into())),
            None => Ok(router),
        }
    }

    /// Searches until the budget is spent or it is told to stop. `watch` is shown each better path.
    pub fn run(mut self, progress: &Progress, mut watch: impl FnMut(&[Vec3]) + Send) -> Routing {
        let options = self.exploration.options;
        let mut meter = Meter::new(options.budget, progress);
        let route = options.pool().install(|| {
            let own = self.meeting(&self.take);
            let mut best = own.clone().or_else(|| self.seek(&mut meter))?;
            let (hunt, mut random) = (self.hunt(), fastrand::Rng::with_seed(options.seed));
            let mut is_new = true;
            while !best.is_empty() && meter.is_under(SHORTENING) {
                if is_new {
                    watch(&self.prove(&best)?.path);
                }
                is_new = hunt.shorten(&mut best, &mut random, &mut meter, SHORTENING);
            }
            hunt.tidy(&mut best, &mut meter);
            Some(Route {
                updates_before: own.map(|it| it.len()),
                ..self.prove(&best)?
            })
        });
        Routing {
            target: self.target,
            route,
            effort: meter.updates,
        }
    }

    fn hunt(&self) -> Hunt<'_> {
        let Exploration { setting, atlas, .. } = &self.exploration;
        Hunt {
            setting,
            atlas,
            quarry: &self.quarry,
            change_cost: (CHANGE_SECONDS / setting.period) as f32,
        }
    }

    /// As many of some inputs as it takes to meet the target, if they do.
    fn meeting(&self, inputs: &[Input]) -> Option<Vec<Input>> {
        let hunt = self.hunt();
        let mut walker = hunt.walker(hunt.setting.start.clone());
        let is_met = self.quarry.is_met(&walker)
            || hunt.play(&mut walker, &mut inputs.iter().copied(), |_| {});
        is_met.then_some(walker.inputs)
    }

    fn seek(&mut self, meter: &mut Meter) -> Option<Vec<Input>> {
        let mut best = None::<Vec<Input>>;
        while meter.is_under(if best.is_some() { SEEKING } else { 1.0 }) {
            let (updates, catch) = self.exploration.round(Some(&self.quarry));
            meter.updates += updates;
            let catch = catch.filter(|it| best.as_ref().is_none_or(|best| it.updates < best.len()));
            best = catch.and_then(|it| self.meeting(&it.inputs())).or(best);
        }
        best
    }

    /// Replays a way from the scene.
    fn prove(&self, inputs: &[Input]) -> Option<Route> {
        let Exploration { setting, atlas, .. } = &self.exploration;
        let name = self
            .target
            .chars()
            .filter(|it| !it.is_control())
            .take(LONGEST_NAME);
        let mut branch = setting.branch(
            format!("{TO}{}", String::from_iter(name)).trim_end(),
            inputs,
        );
        let start = setting
            .replay(branch.clone())
            .playhead_at(setting.start.frame);
        let mut walker = self
            .quarry
            .equip(Walker::new(setting, atlas, start).watching_clips());
        let (mut path, mut clips) = (vec![walker.stance.position], Vec::new());
        for input in inputs {
            walker.step(*input);
            path.push(if walker.area.level == atlas.areas[0].level {
                walker.stance.position
            } else {
                Vec3::NAN
            });
            let clip = walker
                .clip
                .take()
                .filter(|it| clips.last().is_none_or(|(_, last)| *last != it.object));
            clips.extend(clip.map(|it| (walker.playhead.frame, it.object)));
        }
        let goal = Expectation {
            frame: branch.last_frame(),
            that: self.quarry.expectation(&walker),
        };
        let past = |count| {
            setting
                .replay(branch.clone())
                .states_before(goal.frame, count)
        };
        (self.quarry.is_met(&walker) && goal.test(walker.playhead.state.as_ref(), past).is_ok())
            .then_some(())?;
        branch.expectations.push(goal);
        Some(Route {
            start: setting.start.frame,
            updates: inputs.len(),
            seconds: inputs
                .iter()
                .map(|it| walker.playhead.state.seconds_per_update(it))
                .sum::<f64>()
                + 0.0,
            updates_before: None,
            changes: changes(inputs),
            branch,
            clips,
            path,
        })
    }
}

impl fmt::Display for Routing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (target, effort) = (&self.target, grouped(self.effort as usize));
        let Some(route) = &self.route else {
            return write!(
                f,
                "No way to {target} was found in {effort} updates of search."
            );
        };
        if route.updates == 0 {
            return write!(f, "He is at {target} already.");
        }
        write!(
            f,
            "To {target} in {} ({:.2} s)",
            counted(route.updates, "update"),
            route.seconds
        )?;
        route
            .updates_before
            .iter()
            .try_for_each(|before| write!(f, ", against the take's {before}"))?;
        write!(
            f,
            ", with {}: the best of {effort} updates of search.",
            counted(route.changes, "key change")
        )?;
        route.clips.iter().try_for_each(|(frame, object)| {
            write!(f, "\nAt frame {frame} it goes into or through {object}.")
        })
    }
}
