//! What is made of the keys once per update, before any actor moves.

use crate::engine::field::fields;
use crate::games::redguard::actor::Attr;
use crate::games::redguard::animation::Group;
use crate::games::redguard::keys;
use crate::games::redguard::math::{Angle, Q8};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The item that is aimed with the turn keys.
pub(super) const CROSSBOW: u8 = 51;
const SHORTEST_TAP_WINDOW: i32 = 6;

fields! {
    /// Counts quick presses of a key.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Latch {
        /// 0 for a first press, and one more for each that follows in time.
        pub count: i32,
        /// How long ago the key was released.
        pub released: i32 => unit("updates"),
        /// Whether it was held in the last update.
        pub held: bool,
    }
}

impl Latch {
    fn sample(&mut self, held: bool, window: i32) {
        if !held {
            self.released = self.released.saturating_add(1);
            self.count = if self.released > window {
                0
            } else {
                self.count
            };
        } else if !self.held {
            let in_time = (1..window).contains(&self.released);
            self.count = if in_time {
                self.count.wrapping_add(1)
            } else {
                0
            };
            self.released = 0;
        }
        self.held = held;
    }

    /// Whether this many presses have been counted, in which case they are used up.
    pub fn take(&mut self, count: i32) -> bool {
        let matches = self.count == count;
        if matches {
            *self = Self::default();
        }
        matches
    }
}

/// The turn rate after one more update with the key held. It can overshoot the limit.
fn accumulate_turn(rate: Angle, increment: Angle, limit: Angle) -> Angle {
    if rate < limit { rate + increment } else { rate }
}

impl Turn<'_> {
    /// Runs as the player.
    pub fn sample_keys(&mut self) {
        let (increment, limit) = self.turn_settings();
        let window = self.tap_window();
        let (held, ticks) = (self.keys, self.ticks());
        let controller = &mut self.state.controller;
        for (key, rate) in [
            (keys::LEFT, &mut controller.turn_left),
            (keys::RIGHT, &mut controller.turn_right),
        ] {
            *rate = if held.contains(key) {
                accumulate_turn(*rate, increment, limit)
            } else {
                Angle::ZERO
            };
        }
        controller
            .forward_taps
            .sample(held.contains(keys::FORWARD), window);
        controller
            .action_taps
            .sample(held.contains(keys::ACTION), window);
        controller.ledge.hold_time = controller.ledge.hold_time.saturating_sub(ticks).max(0);
        controller.defend_time = controller.defend_time.saturating_add(ticks);
        let was_held =
            std::mem::replace(&mut controller.sword_key_held, held.contains(keys::SWORD));
        if controller.sword_key_held && !was_held {
            self.press_sword_key();
        }
    }

    fn turn_settings(&self) -> (Angle, Angle) {
        let fights =
            self.holds_weapon() && !matches!(self.actor.group(), Group::RUN | Group::FIGHT_RUN);
        let attribute = |attr| Angle(self.actor.attributes.number(attr));
        if fights || self.actor.equipment.hand_item == CROSSBOW {
            (
                attribute(Attr::FIGHT_TURN_ACCEL),
                attribute(Attr::FIGHT_TURN_SPEED),
            )
        } else {
            (self.settings().turn_speed, self.settings().turn_max_speed)
        }
    }

    fn tap_window(&mut self) -> i32 {
        let window = (Q8(self.settings().tap_time) * 256)
            .0
            .checked_div(self.scale());
        if window.is_none() {
            self.event(rules::KEYS_TAP_DIVIDES_BY_ZERO, || {
                "a frame scale of 0 makes the tap window divide by zero".into()
            });
        }
        window.unwrap_or_default().max(SHORTEST_TAP_WINDOW)
    }

    fn press_sword_key(&mut self) {
        if self.state.controller.death.dying || self.state.outside.takes_the_keys() {
            return;
        }
        if self.holds_weapon() {
            self.sheathe()
        } else {
            self.draw_weapon()
        }
    }

    /// What the turn keys add to a heading in this update.
    pub fn keyed_turn(&self) -> Angle {
        let controller = &self.state.controller;
        controller.turn_left.scaled(self.scale()) - controller.turn_right.scaled(self.scale())
    }
}
