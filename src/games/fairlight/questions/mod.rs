//! The questions that people ask of a pass, and the words that their answers share.

mod blocked;
mod chain;
mod door;
mod fall;
mod handling;
mod passing;
mod pushed;
mod still;

use glam::IVec3;

use super::room::Room;
use super::rules;
use crate::engine::{ActorId, Candidate, Evidence, Probe, Question, Target, Verdict};

const WAY: Question = Question {
    name: "way",
    text: "What was in the way?",
    otherwise: "Nothing has been in the way",
    player_only: false,
    applies: was_stopped,
    explain: blocked::explain,
};

pub const ALL: &[Question] = &[
    WAY,
    Question {
        name: "stop",
        text: "What stopped him?",
        otherwise: "Nothing has stopped a step or a jump",
        ..WAY
    },
    Question {
        name: "door",
        text: "Why will the door not let him through?",
        otherwise: "No door has refused him",
        player_only: true,
        applies: door::applies,
        explain: door::explain,
    },
    Question {
        name: "carry",
        text: "Why could he not pick it up, drop it or use it?",
        otherwise: "Nothing has kept him from picking up, dropping or using a thing",
        player_only: true,
        applies: handling::applies,
        explain: handling::explain,
    },
    Question {
        name: "fall",
        text: "Why did he fall?",
        otherwise: "He has not fallen",
        player_only: true,
        applies: fall::applies,
        explain: fall::explain,
    },
    Question {
        name: "push",
        text: "What pushed, carried or hurt him?",
        otherwise: "Nothing has pushed, carried or struck him",
        player_only: true,
        applies: pushed::applies,
        explain: pushed::explain,
    },
    Question {
        name: "still",
        text: "Why is he not moving?",
        otherwise: "He has moved in every pass",
        player_only: true,
        applies: still::applies,
        explain: still::explain,
    },
];

fn was_stopped(evidence: &Evidence) -> bool {
    evidence.event(&[rules::AXIS_STOPPED]).is_some()
}

fn actor_of(candidate: &Candidate) -> Option<ActorId> {
    match candidate.target? {
        Target::Actor(id) => Some(id),
        _ => None,
    }
}

/// The record that a probe is about, or that a try has met.
fn subject(probe: &Probe) -> Option<ActorId> {
    let is_free = probe.rule == rules::TRY_STEP && probe.verdict != Verdict::Hit;
    actor_of(probe.candidates.last().filter(|_| !is_free)?)
}

/// A way such as "toward +x", or "upward" if it has no level part.
fn toward(way: IVec3) -> String {
    let level = [(way.x, "x"), (way.z, "z")].into_iter();
    let named = level.filter(|(part, _)| *part != 0);
    let named = named.map(|(part, axis)| format!("{}{axis}", if part > 0 { '+' } else { '-' }));
    match Vec::from_iter(named).join(" and ") {
        level if !level.is_empty() => format!("toward {level}"),
        _ if way.y > 0 => "upward".into(),
        _ => "downward".into(),
    }
}

/// What a pass did to LIFE, as sentences that follow another.
fn life_lost(before: &Room, after: &Room) -> String {
    match (before.life, after.life) {
        (old, new) if old == new => String::new(),
        (old, 0) => format!(" LIFE went from {old} to 0 in this pass, which ends the game."),
        (old, new) => format!(" LIFE went from {old} to {new} in this pass."),
    }
}
