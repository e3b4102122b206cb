//! The questions that people ask of a Redguard update, and how each finds its evidence.

use super::actor::Actor;
use super::animation::Group;
use super::rules::{self, facts, topic};
use super::state::State;
use crate::engine::{Clue, EventKind, Evidence, Probe, ProbeId, Question, Verdict};

/// Sorts an attempt after all that got further, whatever their margins.
const STEP_BEHIND: f64 = 1e6;

pub const NO_GRAB: Question = Question {
    name: "grab",
    text: "Why no grab?",
    otherwise: "He has not jumped or fallen",
    player_only: true,
    find: grab,
};

pub const ALL: &[Question] = &[
    NO_GRAB,
    Question {
        name: "stop",
        text: "Why did he stop short?",
        otherwise: "Nothing has stopped him",
        player_only: false,
        find: stop,
    },
    Question {
        name: "push",
        text: "Which face pushed him?",
        otherwise: "Nothing has pushed him",
        player_only: false,
        find: push,
    },
    Question {
        name: "still",
        text: "Why did he not move?",
        otherwise: "No animation has held him still and nothing has stopped him",
        player_only: false,
        find: stillness,
    },
    Question {
        name: "pending",
        text: "Why is that group pending?",
        otherwise: "No group has had to wait",
        player_only: false,
        find: pending,
    },
];

fn actor<'a>(evidence: &Evidence<'a>) -> Option<&'a Actor> {
    let state = evidence.world.downcast_ref::<State>()?;
    state.actors.get(evidence.actor)
}

/// Every update of a jump or fall is an attempt, whether or not it got as far as a scan.
fn grab(evidence: &Evidence) -> Option<Clue> {
    let scan = evidence
        .probes()
        .filter(|(_, probe)| probe.topic == topic::LEDGE);
    let scan: Vec<_> = scan.collect();
    let Some((id, probe)) = decisive(&scan) else {
        return actor(evidence)?.movement.is_airborne().then(|| Clue {
            text: "no ledge was sought in this jump".into(),
            shortfall: Some(f64::INFINITY),
            ..Clue::default()
        });
    };
    let has_ledge = probe.rule == rules::LEDGE_RULING && probe.verdict == Verdict::Hit;
    let mut probes = vec![id];
    if probe.rule == rules::LEDGE_RULING && probe.margin.is_none() {
        let is_cramped = |probe: &Probe| tests_room(probe) && probe.verdict == Verdict::Hit;
        probes.extend(
            scan.iter()
                .find(|(_, probe)| is_cramped(probe))
                .map(|(id, _)| *id),
        );
    }
    let reach = scan
        .iter()
        .find(|(_, probe)| probe.rule == rules::LEDGE_REACH);
    probes.extend(
        reach
            .filter(|_| probe.rule == rules::LEDGE_RULING && probe.margin.is_some())
            .map(|(id, _)| *id),
    );
    let (behind, margin) = distance_from_success(probe);
    Some(Clue {
        text: probe.summary.clone(),
        quoted: Some(id),
        probes,
        shortfall: (!has_ledge).then_some(f64::from(behind) * STEP_BEHIND + margin),
        remedy: excess_height(probe).map(|excess| {
            format!("Lower the ledge by {excess} map units to bring it within reach.")
        }),
    })
}

/// By how many map units a ledge that was rejected as too high is so.
fn excess_height(probe: &Probe) -> Option<f64> {
    let margin = probe.margin?;
    let highest = match margin.test? {
        rules::LEDGE_TOP_IS_LOW_ENOUGH => margin.limit,
        rules::LEDGE_HAND_REACHES_TOP => margin.limit - 1.0,
        _ => return None,
    };
    (margin.measured > highest).then_some(margin.measured - highest)
}

/// A refused step, with the test that refused it; or else any collision.
fn stop(evidence: &Evidence) -> Option<Clue> {
    let is_refusal =
        |probe: &Probe| probe.topic == topic::STEP && probe.verdict == Verdict::Rejected;
    let Some((id, check)) = evidence.probes().find(|(_, probe)| is_refusal(probe)) else {
        return (Question::WAY.find)(evidence);
    };
    let tests = evidence.probes().take_while(|(other, _)| *other != id);
    let tests: Vec<_> = tests.filter(|(other, _)| other.stage == id.stage).collect();
    // The tests stop at the first that fails, and the ground is sought last.
    let support = tests
        .iter()
        .find(|(_, probe)| probe.topic == topic::SUPPORT);
    let cause = support.or(tests.last()).map(|(cause, _)| *cause);
    Some(Clue {
        text: check.summary.clone(),
        quoted: Some(id),
        probes: cause.into_iter().chain([id]).collect(),
        ..Clue::default()
    })
}

fn push(evidence: &Evidence) -> Option<Clue> {
    let pushes = evidence.probes().filter(|(_, probe)| {
        [topic::BODY, topic::OBSTACLE, topic::OVERLAP].contains(&probe.topic)
            && probe.verdict == Verdict::Hit
    });
    let pushes: Vec<_> = pushes.take(3).collect();
    let &(first, probe) = pushes.first()?;
    let said = evidence
        .events(EventKind::Hit)
        .find(|(stage, _)| *stage == first.stage);
    Some(Clue {
        text: said
            .map_or(probe.summary.as_str(), |(_, event)| &event.text)
            .into(),
        quoted: said.is_none().then_some(first),
        probes: pushes.iter().map(|(id, _)| *id).collect(),
        ..Clue::default()
    })
}

fn stillness(evidence: &Evidence) -> Option<Clue> {
    let mut notes = evidence.events(EventKind::Note);
    let Some((_, event)) = notes.find(|(_, event)| event.rule == rules::STEP_UNDER_BREAK_POINT)
    else {
        let actor = actor(evidence)?;
        return stop(evidence).filter(|_| actor.position == actor.history.previous_position);
    };
    Some(Clue {
        text: event.text.clone(),
        ..Clue::default()
    })
}

fn pending(evidence: &Evidence) -> Option<Clue> {
    let playback = actor(evidence)?.animation;
    if [Group::NONE, playback.group].contains(&playback.pending) {
        return None;
    }
    let group = Some(playback.pending.0.into());
    let requests = evidence.events(EventKind::Request);
    let (_, event) = requests
        .filter(|(_, event)| facts::GROUP.among(&event.facts) == group)
        .last()?;
    Some(Clue {
        text: event.text.clone(),
        ..Clue::default()
    })
}

/// A pass begins with its search for tops.
pub fn pass_begun_by(probe: &Probe) -> Option<&'static str> {
    match probe.rule {
        rules::LEDGE_FIRST_TOPS => Some("first pass"),
        rules::LEDGE_SECOND_TOPS => Some("second pass"),
        _ => None,
    }
}

fn tests_room(probe: &Probe) -> bool {
    matches!(probe.rule, rules::LEDGE_FIT | rules::LEDGE_HEADROOM)
}

/// How many of the scan's steps a probe is short of a ledge, and by what margin it failed.
fn distance_from_success(probe: &Probe) -> (u8, f64) {
    let margin = probe
        .margin
        .map(|margin| (margin.measured - margin.limit).abs());
    let behind = match (probe.rule, probe.verdict) {
        (rules::LEDGE_RULING, Verdict::Hit) => 0,
        (rules::LEDGE_RULING, _) => 1,
        (rules::LEDGE_WALL, Verdict::Rejected) => 2,
        // The floor counts as a top too, and never has a wall.
        (rules::LEDGE_OVERHEAD, _) => 3,
        (rules::LEDGE_WALL, Verdict::Miss) => 4,
        (_, Verdict::Miss | Verdict::Rejected) if pass_begun_by(probe).is_some() => 5,
        (_, Verdict::Rejected) => 6,
        _ => u8::MAX,
    };
    (behind, margin.unwrap_or_default())
}

/// The probe at which a scan came nearest to a ledge.
pub fn decisive<'a>(scan: &[(ProbeId, &'a Probe)]) -> Option<(ProbeId, &'a Probe)> {
    let ranked = scan
        .iter()
        .map(|found| (distance_from_success(found.1), *found));
    let ranked = ranked.filter(|((behind, _), _)| *behind != u8::MAX);
    let best = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|(_, found)| found)
}
