//! Breakpoints, and the test of each frame against them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::field::{Path, digest};
use crate::engine::{Detail, EventKind, Report, StageReport, World};
use crate::timeline::query::event_pattern::EventPattern;
use crate::timeline::query::expression::{Expression, Formula};

/// A reason to stop, which can be switched off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Breakpoint {
    /// What sets it off.
    pub on: Trigger,
    /// Whether it is in use.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub enabled: bool,
}

fn yes() -> bool {
    true
}

/// What sets off a breakpoint.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trigger {
    /// An expression that holds, and did not at the frame before.
    When(String),
    /// A field, or any field of a group, that differs from the frame before.
    Change(String),
    /// An event of the player or the world: of the kind with this name, or else with these words
    /// in its text. With no words it is any event but a note, a request or an effect.
    Event(String),
    /// Anybody's hazard.
    Hazard,
    /// A stage with this name, run for the player or the world.
    Stage(String),
}

impl Trigger {
    /// Reads `change PATH`, `event [WORDS]`, `hazard` or `stage NAME`; the rest are expressions.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim().trim_matches('"').to_owned();
        match word.to_ascii_lowercase().as_str() {
            "change" => Self::Change(rest),
            "event" => Self::Event(rest),
            "hazard" if rest.is_empty() => Self::Hazard,
            "stage" => Self::Stage(rest),
            _ => Self::When(text.to_owned()),
        }
    }

    /// Refuses what could never fire. An actor that is missing now may exist at another frame.
    pub(in crate::timeline) fn check(&self, world: &dyn World) -> Result<(), String> {
        let fault = match self {
            Self::When(text) => Expression::compile(text, world)
                .err()
                .filter(|error| !error.depends_on_state)
                .map(|error| error.to_string()),
            Self::Change(path) if path.is_empty() => Some("`change` needs a path".into()),
            Self::Change(path) => Path::parse(path, world)
                .err()
                .filter(|error| !error.is_absence())
                .map(|error| error.to_string()),
            Self::Stage(name) if name.is_empty() => {
                Some("`stage` needs a name; `stages` lists this update's".into())
            }
            Self::Stage(_) | Self::Event(_) | Self::Hazard => None,
        };
        fault.map_or(Ok(()), Err)
    }
}

impl fmt::Display for Trigger {
    /// Writes what [`Self::parse`] reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::When(text) => f.write_str(text),
            Self::Change(path) => write!(f, "change {path}"),
            Self::Event(words) => f.write_str(format!("event {words}").trim_end()),
            Self::Hazard => f.write_str("hazard"),
            Self::Stage(name) => write!(f, "stage {name}"),
        }
    }
}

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
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped at frame {}: {}", self.frame, self.reason)
    }
}

/// A trigger with what it remembers of the frame before.
enum Test {
    Holds(Formula),
    Becomes(Formula, bool),
    Changes(String, Option<Path>, Option<u64>),
    Event(EventPattern),
    Stage(String),
}

/// Is shown consecutive frames, and says at which to stop.
pub(in crate::timeline) struct Detector(Vec<Test>);

impl Detector {
    pub fn of_breakpoints(breakpoints: &[Breakpoint]) -> Self {
        let enabled = breakpoints.iter().filter(|breakpoint| breakpoint.enabled);
        Self(
            enabled
                .map(|breakpoint| Test::new(&breakpoint.on))
                .collect(),
        )
    }

    pub fn of_condition(text: &str) -> Self {
        Self(vec![Test::Holds(Formula::new(text))])
    }

    pub fn of_change(path: Path) -> Self {
        Self(vec![Test::Changes(String::new(), Some(path), None)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How much of each update it has to be told.
    pub fn detail(&self) -> Detail {
        let listens = |test: &Test| matches!(test, Test::Event(..) | Test::Stage(_));
        match self.0.iter().any(listens) {
            true => Detail::Events,
            false => Detail::Off,
        }
    }

    /// Shows it the frame before the first that is to be judged.
    pub fn prime(&mut self, frame: usize, world: &dyn World) {
        self.judge(frame, world, &Report::default());
    }

    pub fn judge(&mut self, frame: usize, world: &dyn World, report: &Report) -> Option<Stop> {
        let mut first = None;
        // Every test sees every frame, or it would remember the wrong one.
        for test in &mut self.0 {
            first = first.or(test.judge(frame, world, report));
        }
        first.map(|(reason, stage)| Stop {
            frame,
            stage,
            reason,
        })
    }
}

impl Test {
    fn new(trigger: &Trigger) -> Self {
        match trigger {
            Trigger::When(text) => Self::Becomes(Formula::new(text), false),
            Trigger::Change(path) => Self::Changes(path.clone(), None, None),
            Trigger::Hazard => Self::Event(EventPattern::Kind(EventKind::Hazard)),
            Trigger::Event(text) => Self::Event(EventPattern::parse(text)),
            Trigger::Stage(name) => Self::Stage(name.clone()),
        }
    }

    /// Why to stop here, and at which stage.
    fn judge(
        &mut self,
        frame: usize,
        world: &dyn World,
        report: &Report,
    ) -> Option<(String, Option<usize>)> {
        let is_ours = |stage: &StageReport| stage.actor.is_none() || stage.actor == world.player();
        let reason = match self {
            Self::Holds(formula) => formula.holds(frame, world).then(|| formula.text().into()),
            Self::Becomes(formula, held) => {
                let before = std::mem::replace(held, formula.holds(frame, world));
                (*held && !before).then(|| formula.text().into())
            }
            Self::Changes(text, path, last) => {
                if path.is_none() {
                    *path = Path::parse(text, world).ok();
                }
                let now = path.as_ref().and_then(|path| path.field(world)).map(digest);
                (std::mem::replace(last, now) != now).then(|| format!("{text} changed"))
            }
            Self::Event(pattern) => pattern.find(report, world).map(|event| event.text.clone()),
            Self::Stage(name) => {
                let is_it = |s: &StageReport| is_ours(s) && s.stage.name.eq_ignore_ascii_case(name);
                let index = report.stages.iter().position(is_it)?;
                return Some((format!("stage {name}"), Some(index)));
            }
        };
        reason.map(|reason| (reason, None))
    }
}
