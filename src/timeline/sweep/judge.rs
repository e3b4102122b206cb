//! Tests a run against its goal, one update at a time.

use glam::Vec3;

use super::ground::Ground;
use super::plan::Goal;
use crate::engine::{Detail, GoalSpec, Observer, World, did_you_mean};
use crate::timeline::Expression;
use crate::timeline::event_pattern::EventPattern;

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
            Self::ThroughWall => "the player passed through a wall".into(),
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
    position: Option<Vec3>,
}

impl<'a> Judge<'a> {
    pub fn new(test: &'a Test, ground: &'a Ground, world: &dyn World) -> Self {
        let mut judge = Self {
            test,
            ground,
            start: matches!(test, Test::Game(_)).then(|| world.snapshot()),
            position: None,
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

    /// Whether the update that led to a frame met the goal.
    pub fn is_met(&mut self, frame: usize, world: &dyn World, observer: Observer) -> bool {
        let (moved, ground) = (self.follow(world), self.ground);
        // An expression with no value, such as one about a removed actor, does not hold.
        let holds = |that: &Expression| that.holds(frame, world).unwrap_or(false);
        match self.test {
            Test::ThroughWall => moved.is_some_and(|(a, b)| ground.crosses_wall(a, b, world)),
            Test::LeftWorld => moved.is_some_and(|(_, to)| ground.is_outside(to, world)),
            Test::Spot(at, radius) => moved.is_some_and(|(from, to)| {
                let along = (*at - from).dot(to - from) / from.distance_squared(to).max(1e-6);
                from.lerp(to, along.clamp(0.0, 1.0)).distance(*at) <= *radius
            }),
            Test::Game(goal) => {
                let start = self.start.as_deref();
                start.is_some_and(|start| (goal.is_met)(start, world))
            }
            Test::Event(pattern, _) => pattern.find(&observer.into_report(), world).is_some(),
            Test::Ever(that) => holds(that),
            Test::AtEnd(that, last) => frame == *last && holds(that),
        }
    }

    /// The ends of the player's move since the last call.
    fn follow(&mut self, world: &dyn World) -> Option<(Vec3, Vec3)> {
        if !self.test.follows_player() {
            return None;
        }
        let now = world.player().and_then(|id| world.actor_position(id));
        std::mem::replace(&mut self.position, now).zip(now)
    }
}
