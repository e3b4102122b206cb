//! The questions that people ask of a frame.

mod blocked;
mod legs;
mod passing;
mod struck;

use super::rules;
use crate::engine::{Evidence, Question};

const WAY: Question = Question {
    name: "way",
    text: "What was in the way?",
    otherwise: "Nothing has been in the way",
    player_only: false,
    applies: was_blocked,
    explain: blocked::explain,
};

pub const ALL: &[Question] = &[
    WAY,
    Question {
        name: "stop",
        text: "What stopped him?",
        otherwise: "Nothing has blocked a step",
        ..WAY
    },
    Question {
        name: "push",
        text: "What ran into him?",
        otherwise: "No machine has run into him, and no rammer's blast has struck him",
        player_only: false,
        applies: struck::applies,
        explain: struck::explain,
    },
    Question {
        name: "fall",
        text: "Why did he fall?",
        otherwise: "He has not fallen",
        player_only: false,
        applies: legs::is_falling,
        explain: legs::explain_fall,
    },
    Question {
        name: "still",
        text: "Why is he not moving?",
        otherwise: "He has moved in every frame",
        player_only: false,
        applies: legs::may_be_still,
        explain: legs::explain_still,
    },
    Question {
        name: "pending",
        text: "Why has the animation not changed?",
        otherwise: "No animation has had to wait",
        player_only: false,
        applies: legs::is_pending,
        explain: legs::explain_pending,
    },
];

fn was_blocked(evidence: &Evidence) -> bool {
    evidence.event(&[rules::PLACEMENT_BLOCKED]).is_some()
}
