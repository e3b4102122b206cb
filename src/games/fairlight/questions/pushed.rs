//! What pushed, carried or struck the knight.

use super::{life_lost, subject, toward};
use crate::engine::{Diagnosis, Evidence, Keys, Past, ProbeId, Surprise, Verdict, actor_name};
use crate::games::fairlight::bytes::{Direction, Kind, State};
use crate::games::fairlight::geometry::step_of;
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::rules;

const AWAY: Direction = Direction::LEVEL.union(Direction::UP);

pub fn applies(evidence: &Evidence) -> bool {
    let room = evidence.world.downcast_ref::<Room>();
    let is_moved = room.and_then(|it| it.actors.get(KNIGHT)).is_some_and(|it| {
        (it.state.contains(State::IN_AIR) && it.heading.intersects(AWAY))
            || (it.state.contains(State::RIDING) && it.dir.intersects(AWAY))
    });
    let mut events = evidence.report.stages.iter().flat_map(|it| &it.events);
    is_moved || events.any(|it| it.rule == rules::LIFE_LOST)
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let (before, after) = update
        .states::<Room>()
        .filter(|(a, b)| a.visits == b.visits)?;
    let (knight, cost) = (after.actors.get(KNIGHT)?, life_lost(before, after));
    let stages = update.report.stages.iter().enumerate();
    // Each probe of a meeting with the knight, with the other record and whether he made the move.
    let meetings = stages.flat_map(|(stage, report)| {
        (report.probes.iter().enumerate()).filter_map(move |(index, probe)| {
            let found = (ProbeId { stage, index }, probe);
            match (
                report.actor?,
                subject(probe).filter(|_| probe.verdict == Verdict::Hit)?,
            ) {
                (KNIGHT, other) => Some((found, other, true)),
                (other, KNIGHT) => Some((found, other, false)),
                _ => None,
            }
        })
    });
    let meetings = Vec::from_iter(meetings);
    let last = |rule, is_his| {
        meetings
            .iter()
            .rfind(|it| it.0.1.rule == rule && it.2 == is_his)
    };
    let surprise = if after.life == 0 {
        Surprise::Miss
    } else {
        Surprise::Ordinary
    };
    let answer = |probe, other, cause, text: String| {
        let answer = Diagnosis::of_probe(frame, probe, cause, text + &cost);
        Some(answer.about(actor_name(before, other)).rated(surprise))
    };

    if let Some(&(probe, other, _)) = last(rules::PUSH_TEST, false) {
        let text = format!(
            "The {} ran into him and pushed him {}. His next pass tries that way, whatever is held.",
            actor_name(before, other),
            toward(step_of(knight.heading))
        );
        return answer(probe, other, "pushed", text);
    }
    let harmful = meetings.iter().find(|((id, _), other, _)| {
        let mut events = update.report.stages[id.stage].events.iter();
        let kind = before.actors.get(*other).map(|it| it.kind);
        events.any(|it| it.rule == rules::LIFE_LOST)
            && kind.is_some_and(|it| it.intersects(Kind::HURTS | Kind::FIGHTER))
    });
    if let Some(&(probe, other, is_his)) = harmful {
        let what = actor_name(before, other);
        let text = match (is_his, after.actors.get(other)?.is_hidden()) {
            (true, true) => format!("He touched the {what}, which hurt him and vanished."),
            (true, false) => format!("He touched the {what}, which hurts at every touch."),
            (false, true) => format!("The {what} struck him, knocked him upward and vanished."),
            (false, false) => format!("The {what} ran into him, and hurts at every touch."),
        };
        return answer(probe, other, "hurt", text);
    }
    let strike = update
        .report
        .stages
        .iter()
        .enumerate()
        .find_map(|(stage, report)| {
            let index = report
                .probes
                .iter()
                .position(|it| it.rule == rules::STRIKE_TEST && it.verdict == Verdict::Hit)?;
            Some((
                (ProbeId { stage, index }, &report.probes[index]),
                report.actor?,
            ))
        });
    if let Some((probe, other)) = strike {
        let text = format!(
            "The {} struck him. It hits whatever is within 12 units of it toward -x, in every pass.",
            actor_name(before, other)
        );
        return answer(probe, other, "hurt", text);
    }
    if !knight.state.contains(State::RIDING) || !knight.dir.intersects(AWAY) {
        return None;
    }
    let way = toward(step_of(knight.dir));
    if let Some(&(probe, other, _)) = last(rules::RIDE_TEST, true) {
        let what = actor_name(before, other);
        let text = format!(
            "He stands on the {what}, and takes its direction, {way}, while no key is held."
        );
        let is_carried = update.input.keys == Keys::NONE;
        let surprise = if is_carried { surprise } else { Surprise::None };
        return Some(answer(probe, other, "carried", text)?.rated(surprise));
    }
    let event = update.evidence().event(&[rules::RIDE_TAKES_LEFTOVER])?;
    let text = format!(
        "He still counts as riding, with no carrier under him, so the game takes a leftover byte for his direction: {way}."
    );
    Some(Diagnosis::of_event(frame, event, "leftover", text))
}
