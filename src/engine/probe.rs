//! A collision test's own account of what it tried and decided.

use glam::Vec3;
use serde::Serialize;

use super::{ActorId, FaceId, Margin, Rule, Shape};

/// One query, described from inside the real test. Points are in the engine's coordinates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// Which test it is.
    #[serde(rename = "id")]
    pub rule: &'static Rule,
    /// What was asked, such as "support segment".
    pub name: &'static str,
    /// The family of probes it belongs to, such as "support", for layers and panes.
    pub topic: &'static str,
    /// What was sent into the level.
    pub shapes: Vec<Shape>,
    /// What it was tested against, in order.
    pub candidates: Vec<Candidate>,
    /// The outcome.
    pub verdict: Verdict,
    /// The outcome as a sentence without a full stop.
    pub summary: String,
    /// The comparison that decided it.
    pub margin: Option<Margin>,
}

impl Probe {
    /// A probe that has met nothing yet.
    pub(crate) fn new(rule: &'static Rule, shapes: Vec<Shape>) -> Self {
        Self {
            rule,
            name: rule.name,
            topic: rule.topic,
            shapes,
            candidates: Vec::new(),
            verdict: Verdict::Miss,
            summary: String::new(),
            margin: None,
        }
    }

    /// Sets the outcome.
    pub(crate) fn conclude(mut self, verdict: Verdict, summary: impl Into<String>) -> Self {
        self.verdict = verdict;
        self.summary = summary.into();
        self
    }

    /// Sets the comparison that decided it.
    pub(crate) fn with_margin(mut self, margin: impl Into<Option<Margin>>) -> Self {
        self.margin = margin.into();
        self
    }
}

/// One thing a probe was tested against.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its name, such as "north wall, face 3".
    pub label: String,
    /// What it is, so that pointing at one lights up the other.
    pub target: Option<Target>,
    /// Its outline, for highlighting.
    pub shape: Option<Shape>,
    /// The outcome for this candidate.
    pub verdict: Verdict,
    /// Why, in a few words.
    pub reason: String,
    /// Where it was touched.
    pub contact: Option<Contact>,
    /// The comparison that decided it.
    pub margin: Option<Margin>,
    /// Other numbers of the test by name, such as a rank.
    pub facts: Vec<(&'static str, f64)>,
}

impl Candidate {
    /// A candidate with only a name and an outcome.
    pub(crate) fn new(
        label: impl Into<String>,
        verdict: Verdict,
        reason: impl Into<String>,
    ) -> Self {
        Self {
            label: label.into(),
            target: None,
            shape: None,
            verdict,
            reason: reason.into(),
            contact: None,
            margin: None,
            facts: Vec::new(),
        }
    }
}

/// Something in the level that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// A polygon.
    Face(FaceId),
    /// An actor.
    Actor(ActorId),
}

/// Where a probe touched something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contact {
    /// The point.
    pub point: Vec3,
    /// The unit normal there, or zero if the test has none.
    pub normal: Vec3,
}

/// The outcome of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It touched, and the touch counted.
    Hit,
    /// It touched nothing.
    Miss,
    /// It touched, but a rule threw the touch out.
    Rejected,
}

impl Verdict {
    /// That of a test in which every touch counts.
    pub(crate) fn of(is_hit: bool) -> Self {
        if is_hit { Self::Hit } else { Self::Miss }
    }
}
