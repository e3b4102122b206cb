//! Conditions and breakpoints, as files and console lines spell them.

use std::fmt;
use std::hash::{Hash, Hasher};

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A reason to stop, which can be switched off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Breakpoint {
    /// What sets it off.
    pub on: Condition,
    /// Whether it is in use.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub enabled: bool,
}

fn yes() -> bool {
    true
}

/// Something that an update can bring about.
///
/// A sweep's run and `until` end at the first update that meets it. A breakpoint stops at each
/// update that meets it, unless it was so at the frame before already.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Condition {
    /// An expression holds, and did not at the frame before.
    When(String),
    /// A field, or any field of a group, differs from the frame before.
    Change(String),
    /// An event of the player or the world follows the [rule](crate::engine::Rule) with this id, is
    /// of the kind with this name, or else has these words in its text. With no words it is any
    /// event but a note, a request or an effect. The id of a probe's or a margin's rule is met
    /// when that test is made.
    Event(String),
    /// Anybody has a hazard.
    Hazard,
    /// A stage with this name is run for the player or the world.
    Stage(String),
    /// The player gets into or through something solid, by any face and from either side.
    ThroughWall,
    /// As [`Self::ThroughWall`], or the middle of his head goes into a wall: what exploring calls a clip.
    Clip,
    /// The player's origin is beyond or below all of the level.
    LeftWorld,
    /// The player's origin passes near a point.
    Spot {
        /// The point, in the engine's drawing units.
        at: Vec3,
        /// How near.
        radius: f32,
    },
    /// One of the game's own goals is met, by name.
    Game(String),
    /// An expression holds.
    Ever(String),
    /// An expression holds after the last update: of the run, of `until`, or of the recording.
    AtEnd(String),
    /// The update is one that the game's question with this name looks into, for the player.
    Answers(String),
}

// A spot that is not made of numbers is refused wherever a condition is taken in.
impl Eq for Condition {}

impl Hash for Condition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match *self {
            // Adding zero turns a negative zero into the plain one that it equals.
            Self::Spot { at, radius } => {
                let numbers = (at.extend(radius) + 0.0).to_array();
                numbers.map(f32::to_bits).hash(state);
            }
            _ => self.to_string().hash(state),
        }
    }
}

impl Condition {
    /// Reads `change PATH`, `event [WORDS]`, `hazard`, `stage NAME`, `through-wall`, `clip`, `left-world`,
    /// `spot X Y Z RADIUS`, `goal NAME`, `answers QUESTION`, `when EXPR`, `ever EXPR` or `at-end EXPR`. The rest are
    /// expressions, as after `when`.
    pub fn parse(text: &str) -> Self {
        Self::parse_keyword(text).unwrap_or_else(|| Self::When(text.trim().into()))
    }

    /// As [`Self::parse`], but a bare expression is as after `ever`.
    pub(crate) fn parse_goal(text: &str) -> Self {
        Self::parse_keyword(text).unwrap_or_else(|| Self::Ever(text.trim().into()))
    }

    fn parse_keyword(text: &str) -> Option<Self> {
        let text = text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim().trim_matches('"').to_owned();
        Some(match word.to_ascii_lowercase().as_str() {
            "change" => Self::Change(rest),
            "event" => Self::Event(rest),
            "hazard" if rest.is_empty() => Self::Hazard,
            "stage" => Self::Stage(rest),
            "through-wall" if rest.is_empty() => Self::ThroughWall,
            "clip" if rest.is_empty() => Self::Clip,
            "left-world" if rest.is_empty() => Self::LeftWorld,
            "spot" => {
                let words = rest.split([' ', ',']).filter(|word| !word.is_empty());
                let numbers: Result<Vec<f32>, _> = words.map(str::parse).collect();
                let (at, radius) = match numbers.as_deref() {
                    Ok(&[x, y, z, radius]) => (Vec3::new(x, y, z), radius),
                    // The check of a negative radius says how a spot is written.
                    _ => (Vec3::ZERO, -1.0),
                };
                Self::Spot { at, radius }
            }
            // A field can be called `goal` too, and then an operator follows.
            "goal" if rest.starts_with(char::is_alphabetic) && !rest.contains(' ') => {
                Self::Game(rest)
            }
            "answers" => Self::Answers(rest),
            "when" => Self::When(rest),
            "ever" => Self::Ever(rest),
            "at-end" => Self::AtEnd(rest),
            _ => return None,
        })
    }

    /// The expression that it tests, if it does.
    pub(crate) fn expression(&self) -> Option<&str> {
        match self {
            Self::When(text) | Self::Ever(text) | Self::AtEnd(text) => Some(text),
            _ => None,
        }
    }

    /// Whether a recording of version 1 can have it as a breakpoint.
    pub(in crate::timeline) fn is_version_1_breakpoint(&self) -> bool {
        use Condition::{Change, Event, Hazard, Stage, When};
        matches!(self, When(_) | Change(_) | Event(_) | Hazard | Stage(_))
    }

    /// Whether a sweep of version 1 can have it as its goal.
    pub(in crate::timeline) fn is_version_1_goal(&self) -> bool {
        match self {
            Self::Event(words) => !words.trim().is_empty(),
            Self::Answers(_) | Self::Clip => false,
            other => !other.is_version_1_breakpoint(),
        }
    }
}

impl fmt::Display for Condition {
    /// Writes what [`Self::parse`] reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::When(text) => f.write_str(text),
            Self::Change(path) => write!(f, "change {path}"),
            Self::Event(words) => f.write_str(format!("event {words}").trim_end()),
            Self::Hazard => f.write_str("hazard"),
            Self::Stage(name) => write!(f, "stage {name}"),
            Self::ThroughWall => f.write_str("through-wall"),
            Self::Clip => f.write_str("clip"),
            Self::LeftWorld => f.write_str("left-world"),
            Self::Spot { at, radius } => write!(f, "spot {} {} {} {radius}", at.x, at.y, at.z),
            Self::Game(name) => write!(f, "goal {name}"),
            Self::Answers(name) => write!(f, "answers {name}"),
            Self::Ever(text) => write!(f, "ever {text}"),
            Self::AtEnd(text) => write!(f, "at-end {text}"),
        }
    }
}
