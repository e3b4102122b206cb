//! The one structure behind the knight, creatures, things, doors, floor and walls.

use super::bytes::{Class, Direction, Kind, State, Weight};
use crate::engine::field::fields;

fields! {
    /// A box with a behaviour. Arithmetic on any field wraps at 256.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Record {
        /// The box's low corner along x.
        pub x: u8,
        /// The height of the box's top. Its foot is `top - height`.
        pub top: u8,
        /// The box's low corner along z.
        pub z: u8,
        /// The box's length along x.
        pub size_x: u8,
        /// The box's length from its top down.
        pub height: u8,
        /// The box's length along z.
        pub size_z: u8,
        /// Flags over a class in the low nibble: 1 door, 2 stair step along z, 3 stair step
        /// along x, 7 pit floor.
        pub kind: Kind,
        /// The direction on the ground. In a door, the room behind it.
        pub dir: Direction,
        /// Flags over a behaviour in the low nibble: 0 lying, 3 ball, 5 jumping, 6 and 10 guard,
        /// 7 troll, 8 walking, 11 wraith, 12 and 14 hovering, 13 ghost. In a door, its key's number.
        pub state: State,
        /// Counts down a jump, a coast, a climb or the time to the next aim. In a door, the
        /// arrival x.
        pub timer: u8,
        /// The low five bits are 16 plus the weight, or 0 for something that never moves. In a
        /// door, the arrival top.
        pub weight: Weight,
        /// The direction in the air, a chaser's course, or the idle knight's fidget clock. In a
        /// door, the arrival z.
        pub heading: Direction,
        /// In a door, the directions that lead through it.
        pub door_way: Direction,
        /// Whether it has a sprite. A record without one takes no turn.
        pub drawn: bool,
        /// The sprite's left edge, which affects only what a redraw leaves in `carry`.
        pub screen_x: u8 => unit("pixels"),
        /// The sprite's top row, counted upward.
        pub screen_y: u8 => unit("pixels"),
        /// The sprite's width.
        pub sprite_w: u8 => unit("pixels"),
        /// The sprite's height.
        pub sprite_h: u8 => unit("pixels"),
    }
}

impl Record {
    pub fn is_door(&self) -> bool {
        self.kind.class() == Class::DOOR
    }

    /// A door is never hidden: its `weight` holds a coordinate.
    pub fn is_hidden(&self) -> bool {
        self.weight.contains(Weight::HIDDEN) && !self.is_door()
    }

    pub fn is_still(&self) -> bool {
        self.weight.load() == 0
    }

    pub fn hide(&mut self) {
        self.weight |= Weight::HIDDEN;
    }

    /// Takes one from the timer, and says whether that ran it out.
    pub fn count_down(&mut self) -> bool {
        self.timer = self.timer.wrapping_sub(1);
        self.timer == 0
    }

    /// Why it takes no turn, if it takes none.
    pub fn reason_to_skip(&self) -> Option<&'static str> {
        if self.is_door() {
            Some("a door")
        } else if self.is_hidden() {
            Some("hidden")
        } else if self.is_still() {
            Some("still")
        } else if !self.drawn {
            Some("not drawn")
        } else {
            None
        }
    }
}
