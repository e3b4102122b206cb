//! The questions that people ask of a Redguard update.
//!
//! The engine's probes say which face decided a matter. What that face is to the level's author (a
//! lintel, a step, the far side of a gap) is measured here, on the faces around it.

mod build;
mod contact;
mod flight;
mod floors;
mod leads;
mod ledge;
mod overshoot;
mod scan;
mod site;
mod slope;
mod stillness;
mod target;
mod through;
mod untested;
mod wall;

pub use self::scan::{decisive, pass_begun_by};
pub use self::untested::untested_move;
use super::actor::Actor;
use super::rules;
use super::state::State;
use crate::engine::{EventKind, Evidence, Question, Rule};

pub const NO_GRAB: Question = Question {
    name: "grab",
    text: "Why no grab?",
    otherwise: "He has not jumped, fallen or climbed",
    player_only: true,
    applies: |it| {
        actor(it).is_some_and(|actor| actor.movement.is_airborne())
            || it
                .event(&[rules::LEDGE_CAUGHT, rules::LEDGE_CLIMB_STARTS])
                .is_some()
    },
    explain: flight::grab,
};

/// Something solid was in his way.
const OBSTRUCTIONS: &[&Rule] = &[
    rules::BODY_MEETS_FACE,
    rules::OBSTACLE_CROSSED,
    rules::OBSTACLE_CLIPS_FEET,
    rules::OVERLAP_FOUND,
    rules::BODY_PUSHED_OUT,
];

pub const ALL: &[Question] = &[
    Question {
        name: "stop",
        text: "Why did he stop short?",
        otherwise: "Nothing has stopped him",
        player_only: false,
        applies: |it| {
            is_hindered(it)
                || stillness::is_out_of_control(it)
                || it
                    .event(&[rules::SUPPORT_ON_BACK, rules::JUMP_TRAVEL_SPENT])
                    .is_some()
        },
        explain: contact::stop,
    },
    Question {
        name: "fall",
        text: "Why did he fall?",
        otherwise: "He has not fallen or slid",
        player_only: false,
        applies: flight::may_be_falling,
        explain: flight::fall,
    },
    NO_GRAB,
    Question {
        name: "way",
        text: "What was in the way?",
        otherwise: "Nothing has been in the way",
        player_only: false,
        applies: is_hindered,
        explain: contact::way,
    },
    Question {
        name: "push",
        text: "What pushed him?",
        otherwise: "Nothing has pushed him",
        player_only: false,
        applies: |it| it.event(OBSTRUCTIONS).is_some(),
        explain: contact::push,
    },
    Question {
        name: "still",
        text: "Why did he not move?",
        otherwise: "No obstacle or animation has held him still",
        player_only: false,
        applies: stillness::may_be_held,
        explain: stillness::still,
    },
    Question {
        name: "pending",
        text: "Why is that group pending?",
        otherwise: "No group has had to wait",
        player_only: false,
        applies: |it| stillness::waiting_request(it).is_some(),
        explain: stillness::pending,
    },
];

fn state<'a>(evidence: &Evidence<'a>) -> Option<&'a State> {
    evidence.world.downcast_ref()
}

fn actor<'a>(evidence: &Evidence<'a>) -> Option<&'a Actor> {
    state(evidence)?.actors.get(evidence.actor)
}

fn is_hindered(evidence: &Evidence) -> bool {
    slope::is_sliding(evidence) || evidence.events().any(|(_, it)| it.kind == EventKind::Hit)
}
