//! Tests a run against its goal, one update at a time.

use glam::Vec3;

use super::clip::{Clip, ClipTest};
use super::ground::Ground;
use super::outcome::{Flaw, Grade, Outcome};
use super::plan::Goal;
use super::surface::distance_to_line;
use crate::engine::{Detail, GoalSpec, Observer, World, did_you_mean};
use crate::timeline::Expression;
use crate::timeline::query::event_pattern::EventPattern;

/// A goal with its names resolved.
pub(super) enum Test {
    ThroughWall,
    LeftWorld,
    Spot(Vec3, f32),
    Game(&'static GoalSpec),
    /// A pattern, and how it was written.
    Event(EventPattern, String),
    Ever(Expression),
    /// A condition, and the frame to test it at.
    AtEnd(Expression, usize),
}

impl Test {
    pub fn new(goal: &Goal, world: &dyn World, last_frame: usize) -> Result<Self, String> {
        let compile = |text| Expression::compile(text, world).map_err(|error| error.to_string());
        let test = match goal {
            Goal::ThroughWall => Self::ThroughWall,
            Goal::LeftWorld => Self::LeftWorld,
            Goal::Spot { at, radius } if at.is_finite() && *radius >= 0.0 => {
                Self::Spot(*at, *radius)
            }
            Goal::Spot { .. } => {
                return Err("a spot needs a point and a radius of 0 or more".into());
            }
            Goal::Game(name) => Self::Game(named(name, world)?),
            Goal::Event(words) if words.trim().is_empty() => {
                return Err("an event goal needs a kind of event, or some words of one".into());
            }
            Goal::Event(words) => Self::Event(EventPattern::parse(words), words.trim().into()),
            Goal::Ever(text) => Self::Ever(compile(text.as_str())?),
            Goal::AtEnd(text) => Self::AtEnd(compile(text.as_str())?, last_frame),
        };
        match test.follows_player() && world.player().is_none() {
            true => Err("this goal needs a player, and there is none".into()),
            false => Ok(test),
        }
    }

    /// The goal as the end of the sentence "A run succeeds if".
    pub fn describe(&self) -> String {
        match self {
            Self::ThroughWall => "the player got into or through something solid".into(),
            Self::LeftWorld => "the player left the world".into(),
            Self::Spot(at, radius) => format!("the player came within {radius} of {at}"),
            Self::Game(goal) => format!("the player {}", goal.description),
            Self::Event(EventPattern::Kind(_), kind) => {
                format!("there was an event of the kind {kind}")
            }
            Self::Event(_, words) => format!("an event said \"{words}\""),
            Self::Ever(that) => format!("{} ever held", that.text()),
            Self::AtEnd(that, _) => format!("{} held at the end", that.text()),
        }
    }

    fn follows_player(&self) -> bool {
        matches!(self, Self::ThroughWall | Self::LeftWorld | Self::Spot(..))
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

/// What has to be remembered of one run in order to judge it.
pub(super) struct Judge<'a> {
    test: &'a Test,
    ground: &'a Ground,
    start: Option<Box<dyn World>>,
    /// Where the player's present move began, and his count of relocations then.
    place: Option<(Vec3, u32)>,
    clips: ClipTest<'a>,
    clip: Option<Clip>,
    is_met: bool,
    has_had_value: bool,
    /// Why the goal first had no value.
    fault: Option<String>,
}

impl<'a> Judge<'a> {
    pub fn new(test: &'a Test, ground: &'a Ground, world: &dyn World) -> Self {
        let mut judge = Self {
            test,
            ground,
            start: matches!(test, Test::Game(_)).then(|| world.snapshot()),
            place: None,
            clips: ClipTest::new(ground),
            clip: None,
            is_met: false,
            has_had_value: false,
            fault: None,
        };
        judge.follow(world);
        judge
    }

    /// The observer that the next update needs.
    pub fn observer(&self) -> Observer {
        match self.test {
            Test::Event(..) => Observer::new(Detail::Events),
            _ => Observer::off(),
        }
    }

    /// Judges the move that an update made, before any edit or freeze can move him again.
    pub fn see_move(&mut self, world: &dyn World) {
        match self.test {
            Test::ThroughWall => {
                self.clip = self.clips.check(world);
                self.is_met = self.clip.is_some();
            }
            Test::Spot(at, radius) => {
                let ends = self.place.zip(place_of_player(world));
                self.is_met = ends.is_some_and(|((from, before), (to, now))| {
                    before == now && distance_to_line(*at, from, to) <= *radius
                });
            }
            _ => {}
        }
    }

    /// Whether the update that led to a frame met the goal.
    pub fn is_met(&mut self, frame: usize, world: &dyn World, observer: Observer) -> bool {
        self.follow(world);
        let holds = |that: &Expression| that.holds(frame, world).map_err(|it| it.to_string());
        let position = || match self.place {
            Some((position, _)) => Ok(position),
            None => Err("there is no player".to_owned()),
        };
        let verdict = match self.test {
            _ if self.is_met => Ok(true),
            Test::ThroughWall => position().map(|_| false),
            Test::LeftWorld => position().map(|it| self.ground.is_outside(it, world)),
            Test::Spot(at, radius) => position().map(|it| it.distance(*at) <= *radius),
            Test::Game(goal) => {
                let start = self.start.as_deref();
                Ok(start.is_some_and(|start| (goal.is_met)(start, world)))
            }
            Test::Event(pattern, _) => Ok(pattern.find(&observer.into_report(), world).is_some()),
            Test::Ever(that) => holds(that),
            Test::AtEnd(that, last) if frame == *last => holds(that),
            Test::AtEnd(..) => return false,
        };
        match verdict {
            Ok(is_met) => (self.is_met, self.has_had_value) = (is_met, true),
            // A condition about an actor that is removed later in the run just stops holding.
            Err(cause) => drop(self.fault.get_or_insert(cause)),
        }
        self.is_met
    }

    /// How the run ended, without its length and score.
    pub fn outcome(self) -> Outcome {
        match (self.clip, self.fault.filter(|_| !self.has_had_value)) {
            (Some(clip), _) => Outcome::new(Grade::Met).with_detail(&clip.to_string()),
            _ if self.is_met => Outcome::new(Grade::Met),
            (_, Some(cause)) => Outcome::flawed(Flaw::NotJudged).with_detail(&cause),
            _ => Outcome::new(Grade::Missed),
        }
    }

    /// Notes where the next move begins.
    fn follow(&mut self, world: &dyn World) {
        if self.test.follows_player() {
            self.place = place_of_player(world);
        }
        if matches!(self.test, Test::ThroughWall) {
            self.clips.start(world);
        }
    }
}

fn place_of_player(world: &dyn World) -> Option<(Vec3, u32)> {
    Some((world.actor_position(world.player()?)?, world.relocations()))
}
