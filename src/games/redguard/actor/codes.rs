//! The coded bytes of an actor. A script can store any value in each.

use crate::engine::field::{bits, codes};
use crate::engine::no_such;

codes! {
    /// The special action that an actor is in.
    pub struct LivingState(u8) {
        ORDINARY = 0,
        TURNING_TO_HIGH_LEDGE = 10, HIGH_CLIMB = 11, TURNING_TO_LOW_LEDGE = 12, LOW_CLIMB = 13,
        CATCHING = 14, HANGING = 15, LEAVING_HANG = 16, DROPPING = 17, CLIMBED = 18,
        ENTERING_LEDGE = 19,
        DRAWING = 20, SHEATHING = 21,
        BOUNCE_LANDED = 27, BOUNCE_RISING = 28, BOUNCE_FALLING = 29,
        LAUNCH_WAITING = 30, LAUNCH_RISING = 31, LAUNCH_FALLING = 32,
        LIGHTING_TORCH = 33, DOUSING_TORCH = 34,
    }
}

impl LivingState {
    pub fn is_on_ledge(self) -> bool {
        (Self::TURNING_TO_HIGH_LEDGE..=Self::ENTERING_LEDGE).contains(&self)
    }

    /// Bouncing off another actor.
    pub fn is_rebounding(self) -> bool {
        (Self::BOUNCE_LANDED..=Self::BOUNCE_FALLING).contains(&self)
    }

    /// Bouncing off another actor, or launched by a script.
    pub fn is_bouncing(self) -> bool {
        (Self::BOUNCE_LANDED..=Self::LAUNCH_FALLING).contains(&self)
    }

    pub fn is_handling_sword(self) -> bool {
        matches!(self, Self::DRAWING | Self::SHEATHING)
    }

    pub fn is_handling_torch(self) -> bool {
        matches!(self, Self::LIGHTING_TORCH | Self::DOUSING_TORCH)
    }
}

codes! {
    /// A direction of travel, or the kind of a jump or fall: the original has one set of codes
    /// for both. In a jump or fall, 128 is added for raised arms.
    pub struct Motion(u8) {
        NONE = 0, VERTICAL = 1, FORWARD = 2, BACKWARD = 3, LEFT = 4, RIGHT = 5,
        WALK_FORWARD = 6, WALK_BACKWARD = 7, RUNNING_JUMP = 8, RUNNING_JUMP_LEFT = 9,
        ROPE_JUMP = 24, CIRCLE_LEFT = 25,
    }
}

impl Motion {
    const RAISED_ARMS: u8 = 0x80;

    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    pub fn has_raised_arms(self) -> bool {
        self.0 & Self::RAISED_ARMS != 0
    }

    /// The code without raised arms.
    pub fn kind(self) -> Self {
        Self(self.0 & !Self::RAISED_ARMS)
    }

    /// A plain fall that keeps the arms as they are.
    pub fn stopped(self) -> Self {
        Self(self.0 & Self::RAISED_ARMS | Self::VERTICAL.0)
    }
}

codes! {
    /// What the ground is made of.
    pub struct Surface(u8) {
        UNKNOWN = 0, WATER = 1, DEEPWATER = 2, SCAPEWATER = 3, SCAPEDEEPWATER = 4, LAVA = 5,
        SAND = 6, WOOD = 7, TILE = 8, SCAPE = 9, ROCK = 10, GLOOP = 11,
    }
}

impl Surface {
    /// As [`Self::of_word`], with a complaint that suggests a name.
    pub fn named(text: &str) -> Result<Self, String> {
        Self::of_word(text).ok_or_else(|| no_such("surface", text, Self::words()))
    }

    /// Its name, as users write it.
    pub fn word(self) -> String {
        let known = Self::NAMES.iter().find(|(code, _)| *code as u8 == self.0);
        known.map_or_else(|| self.0.to_string(), |(_, name)| name.to_ascii_lowercase())
    }

    pub fn is_water(self) -> bool {
        (Self::WATER..=Self::SCAPEDEEPWATER).contains(&self)
    }

    pub fn is_deep(self) -> bool {
        matches!(self, Self::DEEPWATER | Self::SCAPEDEEPWATER)
    }

    pub fn is_lethal(self) -> bool {
        matches!(self, Self::LAVA | Self::GLOOP)
    }
}

codes! {
    /// What an actor is about, apart from its living state.
    pub struct Lifecycle(u8) {
        NONE = 0, AT_EASE = 1, COMBAT = 6, NAVIGATING = 7, DEAD = 8,
    }
}

bits! {
    /// The collision stages that run for an actor.
    pub struct Collide(u8) {
        BODY = 1, SLOPES = 2, GROUND = 4, OVERLAP = 8,
    }
}

bits! {
    /// What an actor has met since its last script stage.
    pub struct Marks(u32) {
        SLID_ALONG_WALL = 0x1, HIT_WALL = 0x2, PUSHED_OUT = 0x4,
        LEFT_BLOCKED = 0x20, RIGHT_BLOCKED = 0x40, FORWARD_BLOCKED = 0x80, BACKWARD_BLOCKED = 0x100,
        OVERLAPPED = 0x400, CROSSED_FACE = 0x800, JUMP_CUT_SHORT = 0x1000, HIT_WHILE_FALLING = 0x2000,
        PUSHED_WHILE_HANGING = 0x4000, LANDED_ON_ACTOR = 0x8000, ROLLED_BACK = 0x10000,
    }
}

bits! {
    /// A running jump that waits for a foot to come down.
    pub struct Actions(u32) {
        JUMP_RIGHT = 1, JUMP_LEFT = 2,
    }
}

impl Actions {
    pub const JUMP: Self = Self::JUMP_RIGHT.union(Self::JUMP_LEFT);
}

bits! {
    /// How a model collides.
    pub struct ModelFlags(u8) {
        /// As one sphere, like an actor.
        ROUND = 1,
        /// Not at all.
        INTANGIBLE = 2,
        /// Standing on it suspends the player's slope checks and widens his fallback support.
        NARROW = 4,
    }
}
