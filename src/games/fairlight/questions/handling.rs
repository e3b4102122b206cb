//! Why the knight did not pick something up, drop it or use it.

use super::passing::{holding, lighten};
use super::{subject, toward};
use crate::engine::{
    Diagnosis, Evidence, Failure, Lead, Past, Probe, Rule, Surprise, Update, World, actor_name,
    counted,
};
use crate::games::fairlight::bytes::Kind;
use crate::games::fairlight::carrying::{CROWDED, TOO_HEAVY};
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::{KEY_PLACES, rules};

const REFUSALS: [&Rule; 8] = [
    rules::USE_GOES_UNREAD,
    rules::PICK_UP_PLACE_TAKEN,
    rules::PICK_UP_FINDS_NOTHING,
    rules::PICK_UP_TOO_HEAVY,
    rules::DROP_HAS_NOTHING,
    rules::DROP_BLOCKED,
    rules::DROP_CROWDED,
    rules::USE_DOES_NOTHING,
];
const SUCCESSES: [&Rule; 3] = [rules::PICK_UP_TAKES, rules::DROP_LETS_GO, rules::USE_WORKS];

pub fn applies(evidence: &Evidence) -> bool {
    evidence.event(&REFUSALS).is_some() || spoilt_door(evidence).is_some()
}

fn spoilt_door<'a>(evidence: &Evidence<'a>) -> Option<(usize, &'a crate::engine::Event)> {
    let stages = evidence.report.stages.iter().enumerate();
    let mut events =
        stages.flat_map(|(stage, report)| report.events.iter().map(move |it| (stage, it)));
    events.find(|(_, it)| it.rule == rules::TABLE_SPOILS_DOOR)
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    if let Some(event) = spoilt_door(&update.evidence()) {
        let text = format!(
            "This is a bug of the game's: {}. That door stays spoilt.",
            event.1.text
        );
        return Some(Diagnosis::of_event(frame, event, "spoilt-door", text).rated(Surprise::Quirk));
    }
    let (before, after) = update.states::<Room>()?;
    let event = update.evidence().event(&REFUSALS)?;
    let is_test =
        |(_, it): &(_, &Probe)| [rules::PICK_UP_TEST, rules::DROP_TEST].contains(&it.rule);
    let test = update.evidence().probes().find(is_test);
    let met = test.and_then(|(_, it)| subject(it));
    let room = &Room {
        // The use key is read before the select keys, and those before the others.
        selected: if event.1.rule == rules::USE_DOES_NOTHING {
            before.selected
        } else {
            after.selected
        },
        ..before.clone()
    };
    let (name, place) = (|id| actor_name(room, id), u16::from(room.selected) + 1);
    let held = room.held().map_or(String::new(), |(id, _)| name(id));
    let (rule, mut leads) = (event.1.rule, Vec::new());
    let (cause, text) = if rule == rules::PICK_UP_PLACE_TAKEN {
        let empty = room.places.iter().position(Option::is_none);
        let select = |it: usize| Lead::Press {
            input: holding(KEY_PLACES[it]),
            starts: frame - 1..frame,
            updates: 1,
        };
        leads.extend(empty.map(select));
        let way_out = empty.map_or("all five are full".into(), |it| {
            format!("place {} is empty", it + 1)
        });
        (
            "place-taken",
            format!(
                "He picks up only into the selected place. Place {place} holds the {held}, and {way_out}."
            ),
        )
    } else if rule == rules::PICK_UP_TOO_HEAVY {
        let mass = room.actors.get(met?)?.weight.mass();
        leads.extend(lighten(room, met?, frame - 1));
        let most = TOO_HEAVY - 1;
        (
            "too-heavy",
            format!(
                "The {} is TOO HEAVY: its mass is {mass}, he carries {} already, and he can carry {most} in all.",
                name(met?),
                room.load
            ),
        )
    } else if rule == rules::PICK_UP_FINDS_NOTHING {
        match met {
            Some(id) => (
                "not-portable",
                format!(
                    "The {} is within his reach, but is not a thing that can be picked up.",
                    name(id)
                ),
            ),
            None => ("out-of-reach", out_of_reach(room)?),
        }
    } else if rule == rules::DROP_BLOCKED {
        let way = toward(room.actors.get(KNIGHT)?.state.facing());
        (
            "drop-blocked",
            format!(
                "Dropping the {held} is BLOCKED: it would go beside his head, {way}, where the {} is.",
                name(met?)
            ),
        )
    } else if rule == rules::DROP_CROWDED {
        (
            "crowded",
            format!("The game passes over the drop key in a room with {CROWDED} records or more."),
        )
    } else if rule == rules::USE_GOES_UNREAD {
        (
            "unread",
            "The game does not read the use key before a room's second pass. Hold it for one more."
                .into(),
        )
    } else if room.held().is_some() {
        (
            "no-use",
            format!(
                "Using the {held} does nothing. Only things of kind 4, 5, 6 and 9 have a use; a key has only to be selected."
            ),
        )
    } else {
        (
            "empty-place",
            format!("Place {place} is selected, and it is empty."),
        )
    };
    let mut answer = match test {
        Some(test) => Diagnosis::of_probe(frame, test, cause, text),
        None => Diagnosis::of_event(frame, event, cause, text),
    };
    answer.object = met.map(name);
    let surprise = if follows_success(past, &update) {
        Surprise::None
    } else {
        Surprise::Miss
    };
    let count = room.carried().count();
    let failure = (!leads.is_empty()).then(|| Failure {
        frame: frame - 1,
        persistence: update.input,
        aim: "picks it up".into(),
        made_it: Box::new(move |world: &dyn World| {
            world
                .downcast_ref::<Room>()
                .is_some_and(|it| it.carried().count() > count)
        }),
        leads,
    });
    Some(answer.rated(surprise).failing(failure))
}

/// Whether the keys are only still down from a pass in which they worked.
fn follows_success(past: &dyn Past, update: &Update) -> bool {
    let mut held = past
        .back_from(update.frame)
        .take_while(|it| it.input.keys == update.input.keys);
    held.any(|it| it.evidence().event(&SUCCESSES).is_some())
}

fn out_of_reach(room: &Room) -> Option<String> {
    let knight = room.actors.get(KNIGHT)?;
    let hand = room.within_reach(knight).0.bounds();
    let portable = room
        .obstacles()
        .filter(|(_, it)| it.kind.contains(Kind::PORTABLE));
    let gaps = portable.map(|(id, it)| (id, hand.overlap(it.bounds()).shortfall()));
    let nearest = gaps.min_by_key(|(_, gap)| gap.element_sum()).map_or(
        "Nothing in this room can be.".into(),
        |(id, gap)| {
            let axes = ["along x", "in height", "along z"]
                .into_iter()
                .zip(gap.to_array())
                .filter(|(_, it)| *it > 0);
            let axes = Vec::from_iter(
                axes.map(|(axis, units)| format!("{} {axis}", counted(units as usize, "unit"))),
            );
            format!(
                "The nearest is the {}, which is out of reach by {}.",
                actor_name(room, id),
                axes.join(" and ")
            )
        },
    );
    let way = toward(knight.state.facing());
    Some(format!(
        "He reaches 4 units the way that he faces, {way}, and nothing there can be picked up. {nearest}"
    ))
}
