//! The packed bytes of a record.

use std::fmt;

use glam::IVec3;

use crate::engine::field::{Format, Value, bits, codes};

const LOW_NIBBLE: u8 = 0x0F;
const LOW_FIVE_BITS: u8 = 0x1F;

bits! {
    /// A way to go. With both bits of an axis set, -x, up and +z win.
    pub struct Direction(u8) {
        /// Turn back when stopped.
        BOUNCE = 0x01,
        /// Gravity does not apply.
        RISING = 0x02,
        X_MINUS = 0x04,
        X_PLUS = 0x08,
        UP = 0x10,
        DOWN = 0x20,
        Z_PLUS = 0x40,
        Z_MINUS = 0x80,
    }
}

impl Direction {
    pub const ALONG_X: Self = Self::X_MINUS.union(Self::X_PLUS);
    pub const ALONG_Y: Self = Self::UP.union(Self::DOWN);
    pub const ALONG_Z: Self = Self::Z_PLUS.union(Self::Z_MINUS);
    pub const LEVEL: Self = Self::ALONG_X.union(Self::ALONG_Z);
    /// The bits that say how to move and not where.
    pub const MANNER: Self = Self::BOUNCE.union(Self::RISING);
    pub const LIFT: Self = Self::UP.union(Self::RISING);

    /// The bits of a step.
    pub fn toward(step: IVec3) -> Self {
        let ways = [
            [Self::X_MINUS, Self::X_PLUS],
            [Self::DOWN, Self::UP],
            [Self::Z_MINUS, Self::Z_PLUS],
        ];
        let moving = ways
            .into_iter()
            .zip(step.to_array())
            .filter(|(_, part)| *part != 0);
        moving
            .map(|(ways, part)| ways[usize::from(part > 0)])
            .collect()
    }

    /// The way that it leads, such as "+x and down".
    pub fn in_words(self) -> String {
        // The way that wins comes first in each pair.
        let axes = [
            [(Self::X_MINUS, "-x"), (Self::X_PLUS, "+x")],
            [(Self::Z_PLUS, "+z"), (Self::Z_MINUS, "-z")],
            [(Self::UP, "up"), (Self::DOWN, "down")],
        ];
        let taken = |axis: [(Self, _); 2]| axis.into_iter().find(|(way, _)| self.contains(*way));
        let ways: Vec<_> = axes.into_iter().filter_map(taken).map(|it| it.1).collect();
        let mut words = match ways.is_empty() {
            true => "nowhere".into(),
            false => ways.join(" and "),
        };
        for (manner, word) in [
            (Self::BOUNCE, ", bouncing"),
            (Self::RISING, ", free of gravity"),
        ] {
            if self.contains(manner) {
                words += word;
            }
        }
        words
    }

    /// This way, in the manner of `other`.
    pub fn in_manner_of(self, other: Self) -> Self {
        (self - Self::MANNER) | (other & Self::MANNER)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Format::Bits(Self::NAMES).describe(Value::Int(self.bits().into())))
    }
}

codes! {
    /// What a record does by itself.
    pub struct Behaviour(u8) {
        LYING = 0,
        DRIFTING = 1,
        DRIFTING_TOO = 2,
        BALL = 3,
        STRIKER = 4,
        JUMPING = 5,
        GUARD_X = 6,
        TROLL = 7,
        WALKING = 8,
        RISER = 9,
        GUARD_Z = 10,
        WRAITH = 11,
        HOVERING = 12,
        GHOST = 13,
        HOVERING_TOO = 14,
        SLEEPER = 15,
    }
}

bits! {
    /// A [`Behaviour`] in the low nibble, under flags.
    pub struct State(u8) {
        /// Carried along by what it stands on, or knocked.
        RIDING = 0x10,
        /// Facing +z or -x.
        FACES_LEFT = 0x20,
        /// Facing -z or -x.
        FACES_VIEWER = 0x40,
        /// Falling, climbing or coasting.
        IN_AIR = 0x80,
    }
}

impl State {
    pub const WALKING: Self = Self::from_bits_retain(Behaviour::WALKING.0);

    /// The unit step that it faces along.
    pub fn facing(self) -> IVec3 {
        match (
            self.contains(Self::FACES_LEFT),
            self.contains(Self::FACES_VIEWER),
        ) {
            (false, false) => IVec3::X,
            (true, false) => IVec3::Z,
            (false, true) => IVec3::NEG_Z,
            (true, true) => IVec3::NEG_X,
        }
    }

    pub fn behaviour(self) -> Behaviour {
        Behaviour(self.bits() & LOW_NIBBLE)
    }

    pub fn with_behaviour(self, behaviour: Behaviour) -> Self {
        Self::from_bits_retain(self.bits() & !LOW_NIBBLE | behaviour.0)
    }
}

codes! {
    /// What sort of thing a record is. The other codes move like plain things.
    pub struct Class(u8) {
        PLAIN = 0,
        DOOR = 1,
        STEP_Z = 2,
        STEP_X = 3,
        FOOD = 4,
        CHARM = 5,
        POTION = 6,
        PIT = 7,
        DECOY = 8,
        SCROLL = 9,
        BANE = 10,
        BOOK = 11,
    }
}

bits! {
    /// A [`Class`] in the low nibble, under flags.
    pub struct Kind(u8) {
        HURTS = 0x10,
        PORTABLE = 0x20,
        MORTAL = 0x40,
        FIGHTER = 0x80,
    }
}

impl Kind {
    pub const DOOR: Self = Self::from_bits_retain(Class::DOOR.0);

    pub fn class(self) -> Class {
        Class(self.bits() & LOW_NIBBLE)
    }
}

bits! {
    /// A load in the low five bits, under a flag.
    pub struct Weight(u8) {
        /// Carried or gone.
        HIDDEN = 0x20,
    }
}

impl Weight {
    /// What it adds to the knight's load.
    pub fn mass(self) -> u8 {
        self.load().saturating_sub(16)
    }

    /// 16 more than the weight, or 0 for something that never moves.
    pub fn load(self) -> u8 {
        self.bits() & LOW_FIVE_BITS
    }
}

bits! {
    /// What has lain in the room since he came in or last picked something up.
    pub struct Noted(u8) {
        DECOY = 0x01,
        BOOK = 0x02,
    }
}
