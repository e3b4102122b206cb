//! What was in the way of a step or a jump.

use glam::IVec3;

use super::chain::{Block, Chain, End};
use super::{door, life_lost, passing, toward};
use crate::engine::{Diagnosis, Past, ProbeId, Surprise, actor_name};
use crate::games::fairlight::bytes::{Behaviour, Class, Kind};
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::KNIGHT;
use crate::games::fairlight::room::Room;
use crate::games::fairlight::rules;

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let (room, after) = update.states::<Room>()?;
    let stops = update.evidence().events();
    let (stage, _) = stops
        .filter(|(_, it)| it.rule == rules::AXIS_STOPPED)
        .last()?;
    let report = &update.report.stages[stage];
    let block = Block::of(report)?;
    let (mover, other) = (
        room.actors.get(update.actor)?,
        room.actors.get(block.other)?,
    );
    let (who, what) = (
        actor_name(room, update.actor),
        actor_name(room, block.other),
    );
    let answer = |index: usize, cause, text: String| {
        let probe = (ProbeId { stage, index }, &report.probes[index]);
        let text = match other.kind.contains(Kind::FIGHTER) && update.actor == KNIGHT {
            true => text + " Touching it hurts." + &life_lost(room, after),
            false => text,
        };
        Diagnosis::of_probe(frame, probe, cause, text).about(&what)
    };
    let stopped = format!("The {what} stops the {who} going {}", toward(block.way));
    let failure = || passing::failure(&update, frame - 1, block.other, block.way);

    if other.is_door() {
        let only_him = || {
            answer(
                block.probe,
                "door",
                format!("{stopped}: only the knight uses doors."),
            )
        };
        return if update.actor == KNIGHT {
            door::at_stage(&update, stage)
        } else {
            Some(only_him())
        };
    }
    if block.way.y > 0 {
        let text = format!(
            "{stopped}: it is overhead, from height {}.",
            other.bounds().min.y
        );
        return Some(answer(block.probe, "ceiling", text));
    }
    if block.other < KNIGHT {
        let text = format!("{stopped}: it is a side of the room, and never moves.");
        return Some(answer(block.probe, "wall", text));
    }
    let rise = other.bounds().max.y - mover.bounds().min.y;
    if let Some((axis, along)) = stair_axis(other) {
        let (cause, text, surprise) = match block.way.abs() == along {
            true => (
                "stair",
                "for a moment: it is a stair step, which lifts whatever walks into it".into(),
                Surprise::None,
            ),
            false => (
                "stair-side",
                format!(
                    "from this side: it is a stair step, but is climbed only by walking along {axis}. Its top is {rise} units above the {who}'s foot"
                ),
                Surprise::Ordinary,
            ),
        };
        let failure = (surprise != Surprise::None).then(failure).flatten();
        let answer = answer(block.probe, cause, format!("{stopped} {text}."));
        return Some(answer.rated(surprise).failing(failure));
    }

    let chain = Chain::behind(past, &update, stage)?;
    let last = actor_name(room, *chain.links.last()?);
    let is_alone = chain.links.len() == 1;
    let (cause, end) = match chain.end {
        End::Fixed if is_alone => (
            "fixed",
            format!("It is fixed, and its top is {rise} units above the {who}'s foot."),
        ),
        End::Fixed => (
            "jammed",
            format!("The {last} never moves, so pushing does nothing."),
        ),
        End::TooHeavy(it) => {
            let pusher = chain.links.iter().rev().nth(1).unwrap_or(&update.actor);
            let own = room.actors.get(*pusher)?.weight.load();
            (
                "too-heavy",
                format!(
                    "The {last} is too heavy: its weight is {}, and the {}, whose weight is {own}, pushes at most {}.",
                    it.measured,
                    actor_name(room, *pusher),
                    it.limit
                ),
            )
        }
        End::Inert => (
            "inert",
            format!(
                "The {last} is light enough to push, but has no sprite, so it never takes a turn to move in."
            ),
        ),
        End::Contrary => (
            "contrary",
            format!("The {last} is pushed, but something else keeps it from going that way."),
        ),
        End::Moves => (
            "pushing",
            format!(
                "The {last} is pushed and gives way, but each push costs the {who} a step, so the going is slow."
            ),
        ),
    };
    let is_creature = other.state.behaviour() != Behaviour::LYING && !other.is_still();
    let (cause, own_will) = match is_creature && !room.frozen && block.other != KNIGHT {
        true if cause == "pushing" => ("creature", format!(" The {what} also moves by itself.")),
        _ => (cause, String::new()),
    };
    let links = chain
        .words(room)
        .map_or(String::new(), |it| format!(": {it}"));
    let deciding = match (chain.end, block.push(report)) {
        (End::TooHeavy(_) | End::Moves, Some((index, _))) if is_alone => index,
        _ => block.probe,
    };
    let mut failure = failure().filter(|_| !matches!(chain.end, End::Moves));
    if let (Some(failure), End::TooHeavy(_)) = (&mut failure, chain.end) {
        failure
            .leads
            .extend(passing::lighten(room, *chain.links.last()?, frame - 1));
    }
    Some(
        answer(
            deciding,
            cause,
            format!("{stopped}{links}. {end}{own_will}"),
        )
        .failing(failure),
    )
}

fn stair_axis(record: &Record) -> Option<(&'static str, IVec3)> {
    match record.kind.class() {
        Class::STEP_X => Some(("x", IVec3::X)),
        Class::STEP_Z => Some(("z", IVec3::Z)),
        _ => None,
    }
}
