//! Why a door did not let the knight through.

use glam::IVec3;

use super::passing::holding;
use super::{subject, toward};
use crate::engine::{
    ActorId, Diagnosis, Evidence, Failure, Lead, Past, ProbeId, Rule, Surprise, Update, World,
    actor_name, counted,
};
use crate::games::fairlight::bytes::Direction;
use crate::games::fairlight::door::Refusal;
use crate::games::fairlight::geometry::step_of;
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::{KEY_PLACES, rules, view};

/// For each edge that can be out: how, his field, and the way that mends it.
const EDGES: [(&Rule, &str, &str, i32); 6] = [
    (rules::DOOR_FITS_LOW_X_EDGE, "far toward -x", "x", 1),
    (rules::DOOR_FITS_HIGH_X_EDGE, "far toward +x", "x", -1),
    (rules::DOOR_FITS_LOW_Z_EDGE, "far toward -z", "z", 1),
    (rules::DOOR_FITS_HIGH_Z_EDGE, "far toward +z", "z", -1),
    (rules::DOOR_FITS_FOOT, "low", "", 0),
    (rules::DOOR_FITS_TOP, "high", "", 0),
];

pub fn applies(evidence: &Evidence) -> bool {
    evidence
        .event(&[rules::DOOR_REFUSES, rules::DOOR_NOT_MODELLED])
        .is_some()
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let (stage, _) = update
        .evidence()
        .event(&[rules::DOOR_REFUSES, rules::DOOR_NOT_MODELLED])?;
    at_stage(&update, stage)
}

/// What the last door test of a stage came to.
pub fn at_stage(update: &Update, stage: usize) -> Option<Diagnosis> {
    let (before, after) = update.states::<Room>()?;
    let report = &update.report.stages[stage];
    let (index, test) = report
        .probes
        .iter()
        .enumerate()
        .rfind(|(_, it)| it.rule == rules::DOOR_TEST)?;
    let id = subject(test).filter(|_| before.visits == after.visits)?;
    // The keys that select a place are read before his turn.
    let room = &Room {
        selected: after.selected,
        ..before.clone()
    };
    let (knight, door) = (room.actors.get(KNIGHT)?, room.actors.get(id)?);
    let asked = Direction::toward(report.wanted_move?.as_ivec3());
    let refusal = room.refusal(knight, asked, door);
    let why = match refusal {
        None => format!("The game would take him to room {}, but this scene is one room.", door.behind()),
        Some(Refusal::Locked) => lock(room, door),
        Some(Refusal::WrongWay) => format!("It opens only to someone going {}.", toward(step_of(door.door_way))),
        Some(Refusal::Guarded) => "This room's doors open only once the book, a thing of kind 11, has lain in it since he came in or last picked something up.".into(),
        Some(Refusal::Misfit(rule, units)) => {
            let (_, side, ..) = EDGES.iter().find(|it| it.0 == rule)?;
            format!("He does not fit its frame: he is {} too {side}.", counted(units as usize, "unit"))
        }
        Some(Refusal::Blocked(number)) => format!(
            "It is BLOCKED: the {} (`things[{number}]`) lies where he would arrive in room {}.",
            view::entry_name(room, number),
            door.behind()
        ),
    };
    let what = actor_name(room, id);
    let text = format!(
        "The {what} does not let the {} through. {why}",
        actor_name(room, KNIGHT)
    );
    let answer = Diagnosis::of_probe(update.frame, (ProbeId { stage, index }, test), "door", text);
    // In the pass in which he dies, that matters more.
    let is_meant = after.life > 0 && refusal.is_some() && door.door_way.intersects(asked);
    let answer = answer.about(what).rated(if is_meant {
        Surprise::Miss
    } else {
        Surprise::Ordinary
    });
    Some(answer.failing(refusal.and_then(|it| failure(update, room, id, it))))
}

fn lock(room: &Room, door: &Record) -> String {
    let (key, name) = (door.key(), view::entry_name(room, door.key().into()));
    let carried = room.carried().find(|(.., it)| it.number == key);
    let whereabouts = match (carried, room.things.at(key.into()), room.castle.as_deref()) {
        (Some((place, ..)), ..) => {
            format!(
                "he has in place {}, while place {} is selected",
                place + 1,
                u16::from(room.selected) + 1
            )
        }
        (_, Some(thing), Some(castle)) if castle.plan(thing.room).is_some() => {
            format!("lies in {}", castle.room_name(thing.room))
        }
        (_, Some(_), _) => "is gone".into(),
        _ => "he does not carry".into(),
    };
    format!("It is locked, and needs {name}, which {whereabouts}.")
}

fn failure(update: &Update, room: &Room, id: ActorId, refusal: Refusal) -> Option<Failure> {
    let (castle, frame) = (room.castle.as_deref()?, update.frame - 1);
    let (knight, door) = (room.actors.get(KNIGHT)?, room.actors.get(id)?);
    let lead = match refusal {
        Refusal::Locked => {
            let (place, ..) = room.carried().find(|(.., it)| it.number == door.key())?;
            Lead::Press {
                input: holding(KEY_PLACES[place]),
                starts: frame..frame + 2,
                updates: 1,
            }
        }
        Refusal::Misfit(rule, units) => {
            let (.., field, sign) = EDGES.into_iter().find(|it| it.0 == rule && it.3 != 0)?;
            let from = knight
                .place()
                .dot(if field == "x" { IVec3::X } else { IVec3::Z });
            let to = (from + sign * (units + 2)).clamp(0, 255);
            Lead::Set {
                path: format!("player.{field}"),
                frame,
                from: from.into(),
                to: to.into(),
            }
        }
        _ => return None,
    };
    let behind = door.behind();
    Some(Failure {
        frame,
        persistence: update.input,
        aim: format!("gets to {}", castle.room_name(behind)),
        made_it: Box::new(move |world: &dyn World| {
            world
                .downcast_ref::<Room>()
                .is_some_and(|it| it.room == behind)
        }),
        leads: vec![lead],
    })
}
