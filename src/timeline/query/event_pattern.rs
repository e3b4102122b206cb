//! The events that a condition waits for.

use crate::engine::{Event, EventKind, Report, World};

/// The kinds of event, by name.
const EVENT_KINDS: [(&str, EventKind); 9] = [
    ("note", EventKind::Note),
    ("request", EventKind::Request),
    ("effect", EventKind::Effect),
    ("hit", EventKind::Hit),
    ("near miss", EventKind::NearMiss),
    ("motion", EventKind::Motion),
    ("landing", EventKind::Landing),
    ("damage", EventKind::Damage),
    ("hazard", EventKind::Hazard),
];

pub(in crate::timeline) enum EventPattern {
    Kind(EventKind),
    /// Lower-case words of its text.
    Words(String),
    /// Any but a note, a request or an effect.
    Notable,
}

impl EventPattern {
    /// Reads the name of a kind, or else some words.
    pub fn parse(text: &str) -> Self {
        let words = text.trim().to_lowercase();
        let name = words.replace(['_', '-'], " ");
        match EVENT_KINDS.iter().find(|(known, _)| *known == name) {
            Some((_, kind)) => Self::Kind(*kind),
            None if words.is_empty() => Self::Notable,
            None => Self::Words(words),
        }
    }

    /// The end of the sentence "A run succeeds if", given how it was written.
    pub fn describe(&self, text: &str) -> String {
        match self {
            Self::Kind(_) => format!("there was an event of the kind {text}"),
            Self::Words(_) => format!("an event said \"{text}\""),
            Self::Notable => "there was an event other than a note, a request or an effect".into(),
        }
    }

    /// The first such event of the player or the world. A hazard can be anybody's.
    pub fn find<'a>(&self, report: &'a Report, world: &dyn World) -> Option<&'a Event> {
        let is_anybodys = matches!(self, Self::Kind(EventKind::Hazard));
        let mut events = report.stages.iter().flat_map(|stage| {
            let events = stage.events.iter();
            events.filter(move |event| is_anybodys || stage.concerns(event, world.player()))
        });
        events.find(|event| self.matches(event))
    }

    fn matches(&self, event: &Event) -> bool {
        use EventKind::{Effect, Note, Request};
        match self {
            Self::Kind(kind) => event.kind == *kind,
            Self::Words(words) => event.text.to_lowercase().contains(words),
            Self::Notable => !matches!(event.kind, Note | Request | Effect),
        }
    }
}
