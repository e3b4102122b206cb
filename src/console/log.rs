//! The lines that follow an actor from update to update.

use super::{Attention, Dialect, Log};
use crate::engine::World;
use crate::timeline::Session;

/// A longer run is logged only at its end.
const MOST_UPDATES: usize = 512;

/// The lines for the updates that have run since the last call, if an actor is being logged.
pub fn take_log(session: &mut Session) -> Vec<String> {
    let frame = session.computed_frame();
    let attention = Attention::read(session);
    let since = std::mem::replace(&mut Attention::of(session).logged, frame);
    if frame <= since || !(attention.player_log.to_console || attention.monitor_log.to_console) {
        return Vec::new();
    }
    let frames = since.max(frame.saturating_sub(MOST_UPDATES)) + 1..=frame;
    let numbered = frames.flat_map(|frame| {
        let lines = lines(&*session.timeline().state_at(frame), attention, |log| {
            log.to_console
        });
        lines
            .into_iter()
            .map(move |line| format!("{frame}: {line}"))
    });
    numbered.collect()
}

/// The lines to show over the viewport.
pub(crate) fn overlay(session: &Session) -> Vec<String> {
    lines(session.state(), Attention::read(session), |log| {
        log.to_screen
    })
}

fn lines(world: &dyn World, attention: Attention, is_wanted: fn(Log) -> bool) -> Vec<String> {
    let followed = [
        (attention.player_log, world.player()),
        (attention.monitor_log, attention.monitored),
    ];
    let ids = followed
        .into_iter()
        .filter_map(|(log, id)| id.filter(|_| is_wanted(log)));
    ids.map(|id| (Dialect::of(world.game()).status)(world, id))
        .collect()
}
