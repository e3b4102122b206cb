//! What came of one run.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It met the goal.
    Met,
    /// It did not, or with a [`Flaw`] could not be judged.
    Missed,
    /// There is no goal, only a score.
    Scored,
    /// It was not run, as its place in the area has no floor, or else for a [`Flaw`].
    NoFloor,
}

impl Grade {
    pub(super) const ALL: [Self; 4] = [Self::Met, Self::Missed, Self::Scored, Self::NoFloor];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["met", "missed", "scored", "no floor"][self as usize]
    }
}

/// Why a run says nothing about its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It was not run, as the player would start in something solid.
    InSolid,
    /// It was not run, as one of its own edits was refused.
    NotSetUp,
    /// Its goal had no value in any update.
    NotJudged,
}

impl Flaw {
    pub(super) const ALL: [Self; 3] = [Self::InSolid, Self::NotSetUp, Self::NotJudged];

    /// Its name in tables, where it stands for the grade.
    pub fn name(self) -> &'static str {
        ["in a solid", "not set up", "not judged"][self as usize]
    }

    pub(super) fn grade(self) -> Grade {
        match self {
            Self::InSolid | Self::NotSetUp => Grade::NoFloor,
            Self::NotJudged => Grade::Missed,
        }
    }
}

/// What came of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub grade: Grade,
    /// Why it says nothing about its goal, if it had a floor and still does not.
    pub flaw: Option<Flaw>,
    /// How many updates it took.
    pub updates: u32,
    /// Its score, if there is one and it had a value.
    pub score: Option<f64>,
    /// A thin pointer, as there can be millions of outcomes.
    detail: Option<&'static String>,
}

impl Outcome {
    pub(super) fn new(grade: Grade) -> Self {
        Self {
            grade,
            flaw: None,
            updates: 0,
            score: None,
            detail: None,
        }
    }

    pub(super) fn flawed(flaw: Flaw) -> Self {
        Self {
            flaw: Some(flaw),
            ..Self::new(flaw.grade())
        }
    }

    /// Each distinct text is kept once and for good, so that outcomes can be copied.
    pub(super) fn with_detail(self, text: &str) -> Self {
        static TEXTS: Mutex<BTreeSet<&'static String>> = Mutex::new(BTreeSet::new());
        // As a table's cell gives it back.
        let text = text.replace(char::is_control, " ").trim().to_owned();
        let detail = (!text.is_empty()).then(|| {
            let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
            let known = texts.get(&text).copied();
            let kept = known.unwrap_or_else(|| Box::leak(Box::new(text)));
            texts.insert(kept);
            kept
        });
        Self { detail, ..self }
    }

    /// The face that he went through, the solid that he would start in, or the cause of another flaw.
    pub fn detail(self) -> Option<&'static str> {
        self.detail.map(String::as_str)
    }

    /// Its `result` in tables.
    pub fn name(self) -> &'static str {
        self.flaw.map_or(self.grade.name(), Flaw::name)
    }

    /// Whether it was played and judged.
    pub fn counts(self) -> bool {
        self.grade != Grade::NoFloor && self.flaw.is_none()
    }

    /// Its score, unless it missed the goal.
    pub(super) fn standing_score(self) -> Option<f64> {
        self.score.filter(|_| self.grade != Grade::Missed)
    }

    /// How it went, in a few words.
    pub fn describe(self) -> String {
        let score = self.score.map(|score| format!(", scoring {score}"));
        let (updates, score) = (self.updates, score.unwrap_or_default());
        let detail = self.detail().unwrap_or_default();
        match (self.flaw, self.grade) {
            (Some(Flaw::InSolid), _) => format!("would start in something solid ({detail})"),
            (Some(Flaw::NotSetUp), _) => format!("could not be set up ({detail})"),
            (Some(Flaw::NotJudged), _) => format!("could not be judged ({detail})"),
            (_, Grade::Met) if detail.is_empty() => {
                format!("met the goal in update {updates}{score}")
            }
            (_, Grade::Met) => format!("met the goal in update {updates} ({detail}){score}"),
            (_, Grade::Missed) => format!("missed the goal{score}"),
            (_, Grade::Scored) => format!("ran to update {updates}{score}"),
            (_, Grade::NoFloor) => "has no floor to start on".into(),
        }
    }
}
