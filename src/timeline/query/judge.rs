//! Tests a [`Condition`], one update at a time, for breakpoints, `until`, `why`, questions and sweeps.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use super::clip::{Clip, ClipTest};
use super::event_pattern::EventPattern;
use super::expression::{Expression, Formula};
use super::ground::Ground;
use crate::engine::field::Path;
use crate::engine::polygon::nearest_on_line;
use crate::engine::{
    ActorId, Detail, EventKind, Evidence, GoalSpec, Question, Report, StageReport, World,
    did_you_mean,
};
use crate::timeline::recording::condition::Condition;

/// A frame at which a breakpoint or a condition was met.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The frame.
    pub frame: usize,
    /// The stage to show, for a breakpoint on a stage.
    pub stage: Option<usize>,
    /// What was met.
    pub reason: String,
    pub(in crate::timeline) clip: Option<Clip>,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped at frame {}: {}", self.frame, self.reason)
    }
}

impl Condition {
    /// Refuses what could never be met. An actor that is missing now may exist at another frame.
    pub(in crate::timeline) fn check(&self, world: &dyn World) -> Result<(), String> {
        let fault = match self {
            Self::When(text) | Self::Ever(text) | Self::AtEnd(text) => {
                let error = Expression::compile(text, world).err();
                (error.filter(|error| !error.depends_on_state)).map(|error| error.to_string())
            }
            Self::Change(path) if path.is_empty() => Some("`change` needs a path".into()),
            Self::Change(path) => Path::parse(path, world)
                .err()
                .filter(|error| !error.is_absence())
                .map(|error| error.to_string()),
            Self::Stage(name) if name.is_empty() => {
                Some("`stage` needs a name; `stages` lists this update's".into())
            }
            Self::Spot { at, radius } if !(at.is_finite() && *radius >= 0.0) => {
                Some("a spot needs a point and a radius of 0 or more: X Y Z RADIUS".into())
            }
            Self::Game(name) => named(name, world).err(),
            Self::Answers(name) => world.game().question(name).err(),
            _ => None,
        };
        fault.map_or(Ok(()), Err)
    }

    /// As [`Self::check`], for one that is typed now. A recording must open with any stage's name.
    pub(in crate::timeline) fn check_new(&self, world: &dyn World) -> Result<(), String> {
        self.check(world)?;
        match self {
            Self::Stage(name) => world.game().check_stage(name),
            _ => Ok(()),
        }
    }

    /// As [`Self::check_new`], for a search from this very state, which must have all that it names.
    pub(crate) fn check_goal(&self, world: &dyn World) -> Result<(), String> {
        self.check_new(world)?;
        if let Some(text) = self.expression() {
            Expression::compile(text, world).map_err(|error| error.to_string())?;
        }
        match self {
            Self::ThroughWall | Self::Clip | Self::LeftWorld | Self::Spot { .. }
                if world.player().is_none() =>
            {
                Err("this goal needs a player, and there is none".into())
            }
            _ => Ok(()),
        }
    }

    /// The end of the sentence "A run succeeds if".
    pub(crate) fn describe(&self, world: &dyn World) -> String {
        match self {
            Self::When(text) => format!("{text} became true"),
            Self::Change(path) => format!("{path} changed"),
            Self::Event(words) => EventPattern::parse(words, world.game()).describe(words.trim()),
            Self::Hazard => "there was a hazard".into(),
            Self::Stage(name) => format!("the stage {name} was run"),
            Self::ThroughWall | Self::Clip => {
                "the player got into or through something solid".into()
            }
            Self::LeftWorld => "the player left the world".into(),
            Self::Spot { at, radius } => format!("the player came within {radius} of {at}"),
            Self::Game(name) => {
                let deed = named(name, world).map_or(name.as_str(), |goal| goal.description);
                format!("the player {deed}")
            }
            Self::Answers(name) => format!("there was something for `ask {name}` to look into"),
            Self::Ever(text) => format!("{text} ever held"),
            Self::AtEnd(text) => format!("{text} held at the end"),
        }
    }
}

fn named(name: &str, world: &dyn World) -> Result<&'static GoalSpec, String> {
    let mut goals = world.goals().iter();
    let names: Vec<_> = goals.clone().map(|goal| goal.name).collect();
    let found = goals.find(|goal| goal.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let (title, hint) = (world.game().title, did_you_mean(name, &names));
        format!("no goal `{name}` ({title} has: {}){hint}", names.join(" "))
    })
}

/// A condition with its names resolved, and what it remembers of the frame before.
#[derive(Clone)]
enum Test {
    Holds(Formula),
    AtEnd(Formula),
    /// With who the player was when the text was last read.
    Changes(
        String,
        Option<(Option<ActorId>, Path)>,
        Option<(u64, Option<u32>)>,
    ),
    Event(EventPattern),
    Stage(String),
    /// With whom it is about, unless that is the player.
    Answers(Option<&'static Question>, Option<ActorId>),
    ThroughWall(Box<ClipTest>),
    LeftWorld(Arc<Ground>),
    /// With where the player's present move began, and his count of relocations then.
    Spot(Vec3, f32, Option<(Vec3, u32)>),
    /// With the state that it measures from.
    Game(Option<&'static GoalSpec>, Box<dyn World>),
}

/// Is given a frame to [`Self::start`] from and then each update in turn: its state to
/// [`Self::see_move`], and the frame that edits and freezes make of that to [`Self::judge`].
#[derive(Clone)]
pub(in crate::timeline) struct Judge {
    condition: Condition,
    test: Test,
    last_frame: usize,
    /// Whether what was so at the frame before does not count, and whether it was.
    wants_news: bool,
    was_so: bool,
    /// What the last update's move did.
    passed_spot: bool,
    clip: Option<Clip>,
    has_had_value: bool,
    /// Why the condition first had no value.
    fault: Option<String>,
}

impl Judge {
    /// `ground` is called only if the condition needs the level's faces.
    pub fn new(
        condition: &Condition,
        world: &dyn World,
        ground: impl FnOnce() -> Arc<Ground>,
    ) -> Self {
        let test = match condition {
            Condition::When(text) | Condition::Ever(text) => Test::Holds(Formula::new(text)),
            Condition::AtEnd(text) => Test::AtEnd(Formula::new(text)),
            Condition::Change(path) => Test::Changes(path.clone(), None, None),
            Condition::Event(text) => Test::Event(EventPattern::parse(text, world.game())),
            Condition::Hazard => Test::Event(EventPattern::Kind(EventKind::Hazard)),
            Condition::Stage(name) => Test::Stage(name.clone()),
            Condition::Answers(name) => Test::Answers(world.game().question(name).ok(), None),
            Condition::ThroughWall => Test::ThroughWall(Box::new(ClipTest::new(ground()))),
            Condition::Clip => Test::ThroughWall(Box::new(ClipTest::with_head(ground()))),
            Condition::LeftWorld => Test::LeftWorld(ground()),
            Condition::Spot { at, radius } => Test::Spot(*at, *radius, None),
            Condition::Game(name) => Test::Game(named(name, world).ok(), world.snapshot()),
        };
        Self::of_test(condition.clone(), test)
    }

    /// For [`Condition::Change`] of a path that is resolved already.
    pub fn of_change(path: Path) -> Self {
        let test = Test::Changes(String::new(), Some((None, path)), None);
        Self::of_test(Condition::Change(String::new()), test)
    }

    /// For [`Condition::Answers`] about any actor.
    pub fn of_question(question: &'static Question, actor: ActorId) -> Self {
        let test = Test::Answers(Some(question), Some(actor));
        Self::of_test(Condition::Answers(question.name.into()), test)
    }

    fn of_test(condition: Condition, test: Test) -> Self {
        Self {
            wants_news: matches!(condition, Condition::When(_)),
            condition,
            test,
            last_frame: 0,
            was_so: false,
            passed_spot: false,
            clip: None,
            has_had_value: false,
            fault: None,
        }
    }

    /// Makes it pass over what was so at the frame before already.
    pub fn for_breakpoint(mut self) -> Self {
        self.wants_news = true;
        self
    }

    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// How much of each update it has to be told.
    pub fn detail(&self) -> Detail {
        match &self.test {
            Test::Event(pattern) => pattern.detail(),
            Test::Stage(_) | Test::Answers(..) => Detail::Events,
            _ => Detail::Off,
        }
    }

    /// Shows it the frame before the first that is to be judged, and names the last there is.
    pub fn start(&mut self, frame: usize, last_frame: usize, world: &dyn World) {
        self.last_frame = last_frame;
        self.judge(frame, world, &Report::default());
        (self.has_had_value, self.fault) = (false, None);
    }

    /// Whether it would have to have seen earlier frames to go on from the one it started at.
    pub fn needs_past(&mut self, world: &dyn World) -> bool {
        match &mut self.test {
            Test::ThroughWall(clips) => clips.is_in_skin(world),
            _ => false,
        }
    }

    /// Whether it can go on although this is now the last frame.
    pub fn suits_end(&self, last_frame: usize) -> bool {
        self.last_frame == last_frame || !matches!(self.test, Test::AtEnd(_))
    }

    /// How many frames it looks back, once it has started.
    pub fn depth(&self) -> usize {
        match &self.test {
            Test::Holds(formula) | Test::AtEnd(formula) => formula.depth(),
            _ => 0,
        }
    }

    /// Judges the move that an update made, before any edit or freeze can move the player again.
    pub fn see_move(&mut self, world: &dyn World) {
        match &mut self.test {
            Test::ThroughWall(clips) => self.clip = clips.check(world),
            Test::Spot(at, radius, place) => {
                let ends = place.zip(place_of_player(world));
                self.passed_spot = ends.is_some_and(|((from, before), (to, now))| {
                    before == now && nearest_on_line(*at, from, to).distance(*at) <= *radius
                });
            }
            _ => {}
        }
    }

    /// Whether the update that led to a frame met the condition.
    pub fn judge(&mut self, frame: usize, world: &dyn World, report: &Report) -> Option<Stop> {
        let (mut said, mut stage, was_so) = (None, None, self.was_so);
        let moved = std::mem::take(&mut self.passed_spot) || self.clip.is_some();
        let position = || match place_of_player(world) {
            Some((position, _)) => Ok(position),
            None => Err("there is no player".to_owned()),
        };
        let mut is_lasting = false;
        let verdict = match &mut self.test {
            Test::AtEnd(formula) if frame != self.last_frame => {
                // It may look back from the end.
                if self.last_frame.saturating_sub(frame) <= super::expression::MAX_DEPTH {
                    formula.value(frame, world);
                }
                self.was_so = false;
                return None;
            }
            Test::Holds(formula) | Test::AtEnd(formula) => {
                is_lasting = true;
                formula.holds(frame, world).map_err(|it| it.to_string())
            }
            Test::Changes(text, path, last) => {
                let player = world.player();
                if !text.is_empty() && path.as_ref().is_none_or(|(was, _)| *was != player) {
                    *path = Path::parse(text, world).ok().map(|it| (player, it));
                }
                let now = path.as_ref().and_then(|(_, path)| path.fingerprint(world));
                Ok(std::mem::replace(last, now) != now)
            }
            Test::Event(pattern) => {
                said = pattern.find(report, world).cloned();
                Ok(said.is_some())
            }
            Test::Stage(name) => {
                let is_ours = |it: &StageReport| it.actor.is_none() || it.actor == world.player();
                let is_it = |it| is_ours(it) && it.stage.name.eq_ignore_ascii_case(name);
                stage = report.stages.iter().position(is_it);
                Ok(stage.is_some())
            }
            Test::Answers(question, actor) => {
                let asked = question.zip(actor.or(world.player()));
                Ok(asked.is_some_and(|(it, actor)| {
                    (it.applies)(&Evidence {
                        world,
                        report,
                        actor,
                    })
                }))
            }
            Test::ThroughWall(clips) => {
                clips.start(world);
                position().map(|_| false)
            }
            Test::LeftWorld(ground) => {
                is_lasting = true;
                if self.wants_news && !ground.is_level_of(world) {
                    *ground = Arc::new(Ground::new(world));
                }
                position().map(|it| ground.is_outside(it, world))
            }
            Test::Spot(at, radius, place) => {
                (is_lasting, *place) = (true, place_of_player(world));
                position().map(|it| it.distance(*at) <= *radius)
            }
            Test::Game(goal, start) => {
                let is_met = |start| goal.is_some_and(|goal| (goal.is_met)(start, world));
                let verdict = is_met(start.as_ref());
                if self.wants_news {
                    self.was_so = is_met(world);
                    *start = world.snapshot();
                }
                Ok(verdict)
            }
        };
        let is_so = verdict == Ok(true);
        if is_lasting {
            self.was_so = self.wants_news && is_so;
        }
        match verdict {
            Ok(_) => self.has_had_value = true,
            // A condition about an actor that is removed later just stops holding.
            Err(cause) => drop(self.fault.get_or_insert(cause)),
        }
        ((moved || is_so) && !was_so).then(|| Stop {
            frame,
            stage,
            reason: said.unwrap_or_else(|| self.reason(world)),
            clip: self.clip.clone(),
        })
    }

    fn reason(&self, world: &dyn World) -> String {
        match (&self.clip, &self.condition) {
            (Some(clip), _) => format!("{}: {clip}", self.condition.describe(world)),
            (_, Condition::When(text) | Condition::Ever(text)) => text.clone(),
            (_, stage @ Condition::Stage(_)) => stage.to_string(),
            (_, other) => other.describe(world),
        }
    }

    /// The face that the last update took the player through, if that is what it looks for.
    pub fn clip(&self) -> Option<&Clip> {
        self.clip.as_ref()
    }

    /// Why the condition has had no value at any frame since the start.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref().filter(|_| !self.has_had_value)
    }
}

fn place_of_player(world: &dyn World) -> Option<(Vec3, u32)> {
    Some((world.actor_position(world.player()?)?, world.relocations()))
}
