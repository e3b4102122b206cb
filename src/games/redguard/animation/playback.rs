//! Where an actor is in its animation.

use super::Group;
use crate::engine::field::fields;
use crate::games::redguard::math::Triple;

fields! {
    /// The playback record.
    #[derive(Clone, Copy, Debug)]
    pub struct Playback {
        /// The group that is playing.
        pub group: Group,
        /// The one group that waits to play.
        pub pending: Group,
        /// The speed that the pending group will play at.
        pub pending_speed: u8,
        /// The index of the command that shows the current frame.
        pub cursor: i16,
        /// The entry of the frame table that is shown, or -1.
        pub frame: i32,
        /// Frames shown or skipped since the group began.
        pub real_frame: u8,
        /// For how many ticking updates each frame shows.
        pub speed: u8,
        /// Ticking updates left before the cursor moves on.
        pub countdown: u8,
        /// Whether a BreakPoint holds the actor still: no step, rise or fall moves it.
        pub halted: bool,
        /// Whether the group has taken its exit.
        pub exiting: bool,
        /// Whether it plays backward.
        pub reversed: bool,
        /// How long it pauses; 255 is until it is released.
        pub delay: u8 => unit("ticks"),
        /// Rounds left of a finite loop, during which exits are ignored.
        pub loops: u8,
        /// Jumps left for the loop command.
        pub count: u8,
        /// Whether a sound is remembered, to be stopped when the group ends.
        pub has_sound: bool,
        /// A translation that commands set. Nothing is known to read it.
        pub shift: Triple<i16>,
        /// A rotation that commands set. Nothing is known to read it.
        pub turn: Triple<i16>,
        /// That rotation as of the last model refresh.
        pub previous_turn: Triple<i16>,
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            group: Group::NONE,
            pending: Group::NONE,
            pending_speed: 0,
            cursor: 0,
            frame: -1,
            real_frame: 0,
            speed: 0,
            countdown: 0,
            halted: false,
            exiting: false,
            reversed: false,
            delay: 0,
            loops: 0,
            count: 0,
            has_sound: false,
            shift: Triple::default(),
            turn: Triple::default(),
            previous_turn: Triple::default(),
        }
    }
}

impl Playback {
    /// The delay that lasts until a script releases it.
    pub const ENDLESS_DELAY: u8 = 255;

    /// Stops the group and clears all that belongs to it. The last frame stays on show.
    pub fn reset(&mut self) {
        *self = Self {
            frame: self.frame,
            has_sound: self.has_sound,
            previous_turn: self.previous_turn,
            ..Self::default()
        };
    }

    /// Makes the pending group the current one.
    pub fn start_pending(&mut self) {
        let (group, speed) = (self.pending, self.pending_speed);
        self.reset();
        self.group = group;
        (self.pending_speed, self.speed, self.countdown) = (speed, speed, speed);
        self.has_sound = false;
    }

    /// Moves the cursor one command in the direction of play.
    pub fn step(&mut self) {
        self.cursor = self.cursor.wrapping_add(self.direction().into());
    }

    /// Leaves the frame under the cursor behind.
    pub fn pass_frame(&mut self) {
        self.step();
        self.real_frame = self.real_frame.wrapping_add_signed(self.direction());
        self.halted = false;
    }

    /// Jumps to the group's way out.
    pub fn take_exit(&mut self, target: i16) {
        self.cursor = target;
        self.exiting = true;
        self.halted = false;
        self.clear_deltas();
    }

    pub fn clear_deltas(&mut self) {
        (self.shift, self.turn) = Default::default();
    }

    fn direction(&self) -> i8 {
        if self.reversed { -1 } else { 1 }
    }
}
