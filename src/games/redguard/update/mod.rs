//! One pass of the original's world loop, stage by stage.

mod actor_turn;
mod cheats;
mod entry;
mod family;
mod lists;
mod presentation;
mod roles;
pub mod stages;
#[cfg(test)]
pub mod test_rig;
mod turn;

use std::sync::Arc;

pub use lists::Lists;
pub use roles::{TO_CYRUS, TO_GREMLIN};
pub use turn::Turn;

use super::state::State;
use crate::engine::{ActorId, Input, Keys, Observer, Timing};

impl State {
    /// Runs one update.
    pub fn run_update(&mut self, input: &Input, observer: &mut Observer) {
        self.act(input.keys, observer, |turn| {
            turn.with_player_at_hand(|turn| turn.run_world_loop(input.timing));
        });
        if self.travel.requested {
            observer.begin_stage(&stages::WORLD_CHANGE, None);
            self.enter_requested_world(observer);
            observer.end_stage(|| Box::new(self.clone()));
        }
    }

    /// Gives `rules` the engine as the rules see it, with no actor's turn begun.
    pub fn act<R>(
        &mut self,
        keys: Keys,
        observer: &mut Observer,
        rules: impl FnOnce(&mut Turn) -> R,
    ) -> R {
        let level = Arc::clone(&self.level);
        rules(&mut Turn::new(self, &level, keys, observer))
    }

    /// Runs rules as an actor, if it exists, with no key held and nobody observing.
    pub fn act_as<R>(&mut self, id: ActorId, rules: impl FnOnce(&mut Turn) -> R) -> Option<R> {
        let observer = &mut Observer::off();
        self.act(Keys::NONE, observer, |turn| turn.with_actor(id, rules))
    }
}

impl Turn<'_> {
    fn run_world_loop(&mut self, timing: Timing) {
        self.world_stage(&stages::CLOCK, |turn| turn.run_clock(timing));
        self.world_stage(&stages::KEYS, |turn| {
            turn.with_actor(turn.player(), Turn::sample_keys);
        });
        self.world_stage(&stages::LISTS, Turn::refresh_lists);
        self.world_stage(&stages::PRESENTATION, |turn| {
            turn.refresh_families();
            turn.release_channels();
            turn.for_each_active_if(|_, _, actor| !actor.presence.stays_unseen(), Turn::present);
        });
        self.for_each_active_if(Turn::takes_turn, Turn::take_turn);
        self.world_stage(&stages::END, |turn| {
            if !turn.state.travel.requested {
                turn.swap_roles();
                turn.with_actor(turn.player(), Turn::test_end_of_play);
            }
        });
    }

    fn run_clock(&mut self, timing: Timing) {
        let state = &mut *self.state;
        let seconds = state.clock.advance(timing, &state.settings, self.observer);
        state.controller.idle_time = state.controller.idle_time.wrapping_add(seconds);
    }
}
