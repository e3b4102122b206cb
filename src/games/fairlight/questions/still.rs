//! Why a pass left the knight where he was.

use super::{blocked, was_stopped};
use crate::engine::{Diagnosis, Evidence, Keys, Past, Surprise};
use crate::games::fairlight::bytes::{Direction, State};
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::{KEY_DROP, KEY_PICK_UP, rules};

pub fn applies(evidence: &Evidence) -> bool {
    let room = evidence.world.downcast_ref::<Room>();
    // Nothing is asked for in the first pass, or without a turn.
    evidence.event(&[rules::BEHAVIOUR_ASKS]).is_none()
        || room.is_some_and(|it| it.life == 0)
        || was_stopped(evidence)
        || room.and_then(|it| it.actors.get(KNIGHT)).is_some_and(|it| {
            !it.dir.intersects(Direction::LEVEL) || it.state.contains(State::RIDING)
        })
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let (before, after) = update.states::<Room>()?;
    let knight = before.actors.get(KNIGHT)?;
    if let Some(ending) = update.after.ending() {
        let text = format!("{ending}. The game is over, and nothing moves.");
        return Some(Diagnosis::new(frame, rules::LIFE_LOST, "game-over", text));
    }
    if before.visits != after.visits || knight.place() != after.actors.get(KNIGHT)?.place() {
        return None;
    }
    if was_stopped(&update.evidence()) {
        return blocked::explain(past, frame);
    }
    let is_idle = update.input.keys == Keys::NONE;
    let (cause, text) = match knight.reason_to_skip() {
        Some(reason) => (
            "skipped",
            format!("He takes no turn, because his record is {reason}."),
        ),
        None if before.first_pass => (
            "first-pass",
            "This is the first pass in the room, in which boxes meet but nothing moves.".into(),
        ),
        None if [KEY_PICK_UP, KEY_DROP]
            .iter()
            .any(|it| update.input.keys.contains(*it)) =>
        {
            (
                "busy",
                "Picking up or dropping takes his whole turn, whether or not it works.".into(),
            )
        }
        None if is_idle => (
            "idle",
            "No key is held, and nothing is carrying him along.".into(),
        ),
        None => (
            "busy",
            "A jump, a climb or a push has the use of this pass, so the keys are not read.".into(),
        ),
    };
    let surprise = if is_idle || cause == "busy" {
        Surprise::None
    } else {
        Surprise::Ordinary
    };
    Some(Diagnosis::new(frame, rules::BEHAVIOUR_ASKS, cause, text).rated(surprise))
}
