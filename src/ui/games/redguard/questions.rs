//! The questions that people ask of a Redguard update, and how each finds its evidence.

use super::ledges;
use crate::engine::{EventKind, Probe, Verdict};
use crate::games::redguard::actor::Actor;
use crate::games::redguard::animation::Group;
use crate::games::redguard::rules::{self, facts, topic};
use crate::games::redguard::state::State;
use crate::ui::model::question::{Evidence, Finding, Question, last_hit};

/// Sorts an attempt after all that got further, whatever their margins.
const STEP_BEHIND: f64 = 1e6;

pub const NO_GRAB: Question = Question {
    text: "Why no grab?",
    otherwise: "He has not jumped or fallen",
    pane: super::ledges::PANE,
    player_only: true,
    find: grab,
};

pub const QUESTIONS: &[Question] = &[
    NO_GRAB,
    Question {
        text: "Why did he stop short?",
        otherwise: "Nothing has stopped him",
        pane: super::support::PANE,
        player_only: false,
        find: stop,
    },
    Question {
        text: "Which face pushed him?",
        otherwise: "Nothing has pushed him",
        pane: super::spheres::PANE,
        player_only: false,
        find: push,
    },
    Question {
        text: "Why did he not move?",
        otherwise: "No animation has held him still and nothing has stopped him",
        pane: super::animation::PANE,
        player_only: false,
        find: stillness,
    },
    Question {
        text: "Why is that group pending?",
        otherwise: "No group has had to wait",
        pane: super::animation::PANE,
        player_only: false,
        find: pending,
    },
];

fn actor<'a>(evidence: &Evidence<'a>) -> Option<&'a Actor> {
    let state = evidence.world.downcast_ref::<State>()?;
    state.actors.get(evidence.actor)
}

/// Every update of a jump or fall is an attempt, whether or not it got as far as a scan.
fn grab(evidence: &Evidence) -> Option<Finding> {
    let scan = evidence
        .probes()
        .filter(|(_, probe)| probe.topic == topic::LEDGE);
    let scan: Vec<_> = scan.collect();
    let Some((id, probe)) = ledges::decisive(&scan) else {
        return actor(evidence)?.movement.is_airborne().then(|| Finding {
            text: "no ledge was sought in this jump".into(),
            shortfall: Some(f64::INFINITY),
            ..Finding::default()
        });
    };
    let has_ledge = probe.rule == rules::LEDGE_RULING && probe.verdict == Verdict::Hit;
    let mut probes = vec![id];
    if probe.rule == rules::LEDGE_RULING && probe.margin.is_none() {
        let is_cramped = |probe: &Probe| ledges::tests_room(probe) && probe.verdict == Verdict::Hit;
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
    let (behind, margin) = ledges::distance_from_success(probe);
    Some(Finding {
        text: probe.summary.clone(),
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
fn stop(evidence: &Evidence) -> Option<Finding> {
    let is_refusal =
        |probe: &Probe| probe.topic == topic::STEP && probe.verdict == Verdict::Rejected;
    let Some((id, check)) = evidence.probes().find(|(_, probe)| is_refusal(probe)) else {
        return last_hit(evidence);
    };
    let tests = evidence.probes().take_while(|(other, _)| *other != id);
    let tests: Vec<_> = tests.filter(|(other, _)| other.stage == id.stage).collect();
    // The tests stop at the first that fails, and the ground is sought last.
    let support = tests
        .iter()
        .find(|(_, probe)| probe.topic == topic::SUPPORT);
    let cause = support.or(tests.last()).map(|(cause, _)| *cause);
    Some(Finding {
        text: check.summary.clone(),
        probes: cause.into_iter().chain([id]).collect(),
        ..Finding::default()
    })
}

fn push(evidence: &Evidence) -> Option<Finding> {
    let pushes = evidence.probes().filter(|(_, probe)| {
        [topic::BODY, topic::OBSTACLE, topic::OVERLAP].contains(&probe.topic)
            && probe.verdict == Verdict::Hit
    });
    let pushes: Vec<_> = pushes.take(3).collect();
    let &(first, probe) = pushes.first()?;
    let said = evidence
        .events(EventKind::Hit)
        .find(|(stage, _)| *stage == first.stage);
    Some(Finding {
        text: said
            .map_or(probe.summary.as_str(), |(_, event)| &event.text)
            .into(),
        probes: pushes.iter().map(|(id, _)| *id).collect(),
        ..Finding::default()
    })
}

fn stillness(evidence: &Evidence) -> Option<Finding> {
    let mut notes = evidence.events(EventKind::Note);
    let Some((_, event)) = notes.find(|(_, event)| event.rule == rules::STEP_UNDER_BREAK_POINT)
    else {
        let actor = actor(evidence)?;
        return stop(evidence).filter(|_| actor.position == actor.history.previous_position);
    };
    Some(Finding {
        text: event.text.clone(),
        ..Finding::default()
    })
}

fn pending(evidence: &Evidence) -> Option<Finding> {
    let playback = actor(evidence)?.animation;
    if [Group::NONE, playback.group].contains(&playback.pending) {
        return None;
    }
    let group = Some(playback.pending.0.into());
    let requests = evidence.events(EventKind::Request);
    let (_, event) = requests
        .filter(|(_, event)| facts::GROUP.among(&event.facts) == group)
        .last()?;
    Some(Finding {
        text: event.text.clone(),
        ..Finding::default()
    })
}
