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
}

impl Rule {
    /// What [`rules!`] fills in.
    pub(crate) const BLANK: Self = Self {
        id: "",
        kind: None,
        relation: None,
        name: "",
        topic: "",
    };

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
        margins { $($margin:ident = $margin_id:literal, $quantity:literal, $relation:ident;)* }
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
