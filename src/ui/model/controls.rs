//! The game keys that are down, and the taps that no update has seen yet.

use eframe::egui::{Context, Key};

use crate::engine::{Control, Game, Input, Keys};
use crate::ui::kit::keymap::Target;

/// What is written on a control's key.
pub fn key_cap(ctx: &Context, control: Control) -> String {
    Target::Game(control).key_text(ctx)
}

/// The live state of the game keys.
#[derive(Default)]
pub struct Controls {
    down: Vec<(Key, Control)>,
    tapped: Vec<Control>,
    /// Whether Shift is down, which is [`Control::Walk`].
    pub shift: bool,
    /// Whether the camera has borrowed the keys to fly with.
    pub flying: bool,
}

impl Controls {
    pub fn press(&mut self, place: Key, control: Control) {
        if !self.down.contains(&(place, control)) {
            self.down.push((place, control));
        }
        if !self.flying && !self.tapped.contains(&control) {
            self.tapped.push(control);
        }
    }

    pub fn release(&mut self, place: Key) {
        self.down.retain(|(key, _)| *key != place);
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.tapped.clear();
        self.shift = false;
    }

    /// Forgets the taps, once an update has had them or they no longer apply.
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// Takes the taps for something other than the game, which then has no key down.
    pub fn take_taps(&mut self) -> Vec<Control> {
        self.down
            .retain(|(_, control)| !self.tapped.contains(control));
        std::mem::take(&mut self.tapped)
    }

    pub fn is_down(&self, control: Control) -> bool {
        (control == Control::Walk && self.shift)
            || self.down.iter().any(|(_, down)| *down == control)
    }

    /// Whether a key other than Shift is asking for an update.
    pub fn is_urging(&self) -> bool {
        !self.flying && !self.down.is_empty()
    }

    /// Whether a key is down that no update has seen.
    pub fn is_unheard(&self) -> bool {
        self.is_urging() && !self.tapped.is_empty()
    }

    /// The latched input with the live keys added.
    pub fn add_to(&self, mut input: Input, game: &Game) -> Input {
        let active =
            |control| self.tapped.contains(&control) || (!self.flying && self.is_down(control));
        for (index, key) in game.keys.iter().enumerate() {
            if active(key.control) {
                input.keys = input.keys | Keys::single(index);
            }
        }
        for (value, axis) in input.axes.iter_mut().zip(game.axes) {
            match axis.controls.map(active) {
                [true, false] => *value = -axis.limit,
                [false, true] => *value = axis.limit,
                _ => {}
            }
        }
        input
    }
}
