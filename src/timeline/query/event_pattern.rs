//! The events that a condition waits for.

use crate::engine::{Detail, Event, EventKind, Game, Probe, Report, Rule, World};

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

#[derive(Clone)]
pub(in crate::timeline) enum EventPattern {
    Kind(EventKind),
    /// One that follows this rule. For a rule of probes or margins, a probe that applies it.
    Rule(&'static Rule),
    /// Lower-case words of its text.
    Words(String),
    /// Any but a note, a request or an effect.
    Notable,
}

impl EventPattern {
    /// Reads the id of a rule or the name of a kind, or else some words.
    pub fn parse(text: &str, game: &Game) -> Self {
        let words = text.trim().to_lowercase();
        if let Some(rule) = game.rules.iter().find(|rule| rule.id == words) {
            return Self::Rule(rule);
        }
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
            Self::Rule(rule) => format!("the rule {} was applied", rule.id),
            Self::Words(_) => format!("an event said \"{text}\""),
            Self::Notable => "there was an event other than a note, a request or an effect".into(),
        }
    }

    /// How much of each update it has to be told.
    pub fn detail(&self) -> Detail {
        match self {
            Self::Rule(Rule { kind: None, .. }) => Detail::Probes,
            _ => Detail::Events,
        }
    }

    /// What the first such event of the player or the world says. A hazard can be anybody's.
    pub fn find<'a>(&self, report: &'a Report, world: &dyn World) -> Option<&'a String> {
        let kind = match *self {
            Self::Kind(kind)
            | Self::Rule(&Rule {
                kind: Some(kind), ..
            }) => Some(kind),
            Self::Rule(rule) => {
                let stages = report.stages.iter();
                let ours = stages.filter(|it| it.actor.is_none() || it.actor == world.player());
                let probe = ours.flat_map(|it| &it.probes).find(|it| applies(it, rule));
                return probe.map(|probe| &probe.summary);
            }
            _ => None,
        };
        let is_anybodys = kind == Some(EventKind::Hazard);
        let mut events = report.stages.iter().flat_map(|stage| {
            let events = stage.events.iter();
            events.filter(move |event| is_anybodys || stage.concerns(event, world.player()))
        });
        events.find(|it| self.matches(it)).map(|it| &it.text)
    }

    fn matches(&self, event: &Event) -> bool {
        use EventKind::{Effect, Note, Request};
        match self {
            Self::Kind(kind) => event.kind == *kind,
            Self::Rule(rule) => event.rule.id == rule.id,
            Self::Words(words) => event.text.to_lowercase().contains(words),
            Self::Notable => !matches!(event.kind, Note | Request | Effect),
        }
    }
}

fn applies(probe: &Probe, rule: &Rule) -> bool {
    let margins = probe.candidates.iter().map(|it| it.margin);
    let mut tests = margins.chain([probe.margin]).filter_map(|it| it?.test);
    probe.rule.id == rule.id || tests.any(|test| test.id == rule.id)
}
