//! What tells probes, margins and events apart, whatever their wording.

use serde::{Serialize, Serializer};

use super::{EventKind, Margin};

/// One test, comparison or happening of an engine. Its [`Game`](super::Game) lists them all.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    /// A name that releases keep, such as `ledge.hand-reaches-top`. It is unique in its game.
    pub id: &'static str,
    /// The kind of its events, if it is a rule of events.
    pub kind: Option<EventKind>,
    /// How its two numbers must relate, if it is a rule of margins.
    pub relation: Option<Relation>,
    /// What its probes are called, or what its margins measure.
    pub(crate) name: &'static str,
    /// The family of its probes.
    pub(crate) topic: &'static str,
    /// What meeting its margins brings about, as it follows "to".
    pub(crate) effect: &'static str,
    /// What the numbers of its margins stand for.
    pub(crate) scale: Scale,
}

impl Rule {
    /// What [`rules!`] fills in.
    pub(crate) const BLANK: Self = Self {
        id: "",
        kind: None,
        relation: None,
        name: "",
        topic: "",
        effect: "",
        scale: Scale::Plain,
    };

    /// What meeting it brings about, such as "start a push", if it is a rule of margins.
    pub fn effect(&self) -> Option<&'static str> {
        self.relation.map(|_| self.effect)
    }

    /// This rule with the two numbers that it compared.
    #[inline]
    pub(crate) fn margin(&'static self, measured: impl Into<f64>, limit: impl Into<f64>) -> Margin {
        let words = self.relation.map_or("", Relation::words);
        Margin {
            test: Some(self),
            ..Margin::new(self.name, measured, words, limit)
        }
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}

/// How a measured value must stand to its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// Less than it.
    Below,
    /// Less than it, or equal.
    AtMost,
    /// Greater than it, or equal.
    AtLeast,
    /// Greater than it.
    Above,
    /// Anything but it.
    OtherThan,
}

impl Relation {
    pub(super) fn holds(self, measured: f64, limit: f64) -> bool {
        match self {
            Self::Below => measured < limit,
            Self::AtMost => measured <= limit,
            Self::AtLeast => measured >= limit,
            Self::Above => measured > limit,
            Self::OtherThan => measured != limit,
        }
    }

    #[inline]
    fn words(self) -> &'static str {
        match self {
            Self::Below => "below",
            Self::AtMost => "at most",
            Self::AtLeast => "at least",
            Self::Above => "above",
            Self::OtherThan => "other than",
        }
    }
}

/// What a margin's numbers stand for, so that they can be shown in a unit that people know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// They are shown as they are.
    Plain,
    /// Lengths, which a mesh also has in metres.
    Length,
    /// Angles, with this many to a turn.
    Turn(u32),
    /// An angle's cosine times `-one`. The minus makes it grow with the angle, so a relation holds
    /// for the degrees just as it does for the numbers.
    MinusCosine {
        one: u32,
        /// What the angle is called.
        angle: &'static str,
        /// What the number is called beside it.
        raw: &'static str,
    },
}

impl Scale {
    /// The angle that a number stands for, if it stands for one.
    pub(super) fn degrees(self, value: f64) -> Option<f64> {
        match self {
            Self::Plain | Self::Length => None,
            Self::Turn(turn) => Some(value * 360.0 / f64::from(turn)),
            Self::MinusCosine { one, .. } => {
                let cosine = (-value / f64::from(one)).clamp(-1.0, 1.0);
                Some(libm::acos(cosine).to_degrees())
            }
        }
    }
}

/// A number that tests note about a candidate or an event.
#[derive(Clone, Copy)]
pub(crate) struct Fact(pub &'static str);

impl Fact {
    /// An entry for a list of facts.
    pub fn is(self, value: impl Into<f64>) -> (&'static str, f64) {
        (self.0, value.into())
    }

    /// Its value in a list of facts.
    pub fn among(self, facts: &[(&'static str, f64)]) -> Option<f64> {
        let found = facts.iter().find(|(name, _)| *name == self.0);
        found.map(|(_, value)| *value)
    }
}

/// Declares a game's rules as constants, and `ALL` to list them.
macro_rules! rules {
    (
        probes { $($probe:ident = $probe_id:literal, $name:literal, $topic:expr;)* }
        margins { $(
            $margin:ident = $margin_id:literal, $quantity:literal $(in $scale:expr)?,
            $relation:ident, $effect:literal;
        )* }
        events { $($event:ident = $event_id:literal, $kind:ident;)* }
    ) => {
        use $crate::engine::{EventKind, Relation, Rule};

        $(pub const $probe: &Rule = &Rule {
            id: $probe_id,
            name: $name,
            topic: $topic,
            ..Rule::BLANK
        };)*
        $(pub const $margin: &Rule = &Rule {
            id: $margin_id,
            name: $quantity,
            relation: Some(Relation::$relation),
            effect: $effect,
            $(scale: $scale,)?
            ..Rule::BLANK
        };)*
        $(pub const $event: &Rule = &Rule {
            id: $event_id,
            kind: Some(EventKind::$kind),
            ..Rule::BLANK
        };)*

        pub const ALL: &[&Rule] = &[$($probe,)* $($margin,)* $($event,)*];
    };
}
pub(crate) use rules;
