//! Why he did not move when nothing was in the way.

use super::build::path;
use super::{actor, contact, is_hindered, slope, state};
use crate::engine::{Diagnosis, Event, EventKind, Evidence, Past, Rule, Surprise, Update};
use crate::games::redguard::animation::Group;
use crate::games::redguard::rules::{self, facts};

const PAUSES: &[&Rule] = &[
    rules::STEP_UNDER_BREAK_POINT,
    rules::STEP_WAITS_FOR_GROUP,
    rules::STEP_GROUP_MISSING,
    rules::KEYS_BUSY_WITH_SWORD,
    rules::LEDGE_NO_ROOM_TO_CLIMB,
    rules::STEP_BARRED,
];

/// An engine's words as a sentence.
pub fn sentence(words: &str) -> String {
    format!("{}.", crate::engine::capitalised(words))
}

/// Whether he is dead, or his keys are ignored.
pub fn is_out_of_control(evidence: &Evidence) -> bool {
    let is_dead = |it: &crate::games::redguard::state::State| {
        it.controller.player() == evidence.actor && it.controller.death.ending().is_some()
    };
    state(evidence).is_some_and(is_dead) || evidence.event(&[rules::KEYS_LOCKED_OUT]).is_some()
}

pub fn loss_of_control(update: &Update) -> Option<Diagnosis> {
    if let Some(event) = update.evidence().event(&[rules::KEYS_LOCKED_OUT]) {
        return Some(Diagnosis::of_event(
            update.frame,
            event,
            "keys-ignored",
            sentence(&event.1.text),
        ));
    }
    let text = format!(
        "{}, so he no longer answers to the keys.",
        update.after.ending()?
    );
    // What led to it is the surprise.
    Some(
        Diagnosis::new(update.frame, rules::DEATH_PLAYER_DIES, "death", text).rated(Surprise::None),
    )
}

pub fn may_be_held(evidence: &Evidence) -> bool {
    let has_stayed = actor(evidence).is_some_and(|it| {
        (it.position - it.history.previous_position)
            .drawn()
            .length()
            < 1.0
    });
    let has_reason =
        || is_hindered(evidence) || is_out_of_control(evidence) || evidence.event(PAUSES).is_some();
    slope::is_sliding(evidence) || (has_stayed && has_reason())
}

pub fn still(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let evidence = update.evidence();
    if is_out_of_control(&evidence) {
        return loss_of_control(&update);
    }
    if slope::is_sliding(&evidence) {
        // Most slides get somewhere, and only a wedge is worth its probes.
        let earlier = past.back_from(frame).take(update.updates_in(0.5)).last()?;
        let has_stayed = path(&earlier)[0].distance(path(&update)[1]) < 64.0;
        return contact::hindrance(past, has_stayed.then_some(frame)?, true)
            .filter(|it| it.cause != "slide");
    }
    if is_hindered(&evidence) {
        return contact::hindrance(past, frame, true);
    }
    let event = evidence.event(PAUSES)?;
    Some(
        Diagnosis::of_event(frame, event, "animation", sentence(&event.1.text))
            .rated(Surprise::None),
    )
}

/// The request of the group that is pending, with its stage.
pub fn waiting_request<'a>(evidence: &Evidence<'a>) -> Option<(usize, &'a Event)> {
    let playback = actor(evidence)?.animation;
    if [Group::NONE, playback.group].contains(&playback.pending) {
        return None;
    }
    let group = Some(playback.pending.0.into());
    let requests = evidence
        .events()
        .filter(|(_, it)| it.kind == EventKind::Request);
    requests
        .filter(|(_, it)| facts::GROUP.among(&it.facts) == group)
        .last()
}

pub fn pending(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let event = waiting_request(&update.evidence())?;
    let text = format!("The animation {}.", event.1.text);
    Some(Diagnosis::of_event(frame, event, "animation", text).rated(Surprise::None))
}
