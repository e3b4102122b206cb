//! The one structure behind the knight, creatures, things, doors, floor and walls.

use glam::IVec3;

use super::bytes::{Behaviour, Class, Direction, Kind, State, Weight};
use crate::engine::digested_as;
use crate::engine::field::{digest, fields};

/// How thick the floor, the ceiling and the walls are.
pub const SIDE_THICKNESS: u8 = 10;
/// The game's coordinates start here, and a template's sprite is placed as for this corner.
pub const ORIGIN: u8 = 50;
const FIRST_FRAME: u8 = 0x10;

fields! {
    /// A box with a behaviour. Arithmetic on any field wraps at 256.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Record {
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
        /// along x, 4 food, 5 charm, 6 potion, 7 pit floor, 8 decoy, 9 scroll, 10 bane, 11 book.
        pub kind: Kind,
        /// The direction on the ground. In a door, the room behind it.
        pub dir: Direction,
        /// Flags over a behaviour in the low nibble: 0 lying, 3 ball, 4 striker, 5 jumping, 6 and
        /// 10 guard, 7 troll, 8 walking, 9 riser, 11 wraith, 12 and 14 hovering, 13 ghost, 15 sleeper.
        /// In a door, its key's number.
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
        /// The animation's byte, of which only a riser's count up to 0x40 is kept.
        pub frame: u8 => added(0),
        /// Its entry in `things`, by which doors know their keys, or 0.
        pub number: u8 => added(0),
    }
}

digested_as! {
    Record: |it| digest(it);
}

impl Record {
    /// A template whose sprite is the outline of its box.
    pub fn of_size([size_x, height, size_z]: [u8; 3]) -> Self {
        let sprite_h = height.saturating_add(size_x / 2 + size_z / 2);
        Self {
            size_x,
            height,
            size_z,
            screen_x: 124_u8.wrapping_sub(size_z),
            screen_y: sprite_h,
            sprite_w: size_x.saturating_add(size_z),
            sprite_h,
            ..Self::default()
        }
    }

    /// The knight's template.
    pub fn knight() -> Self {
        Self {
            kind: Kind::FIGHTER | Kind::MORTAL,
            dir: Direction::BOUNCE,
            state: State::WALKING,
            timer: 1,
            weight: Weight::from_bits_retain(18),
            heading: Direction::BOUNCE,
            drawn: true,
            frame: FIRST_FRAME,
            ..Self::of_size([8, 28, 8])
        }
    }

    /// The floor, the ceiling and the walls, before a room patches them. They start at a corner.
    pub fn sides(corner: u8) -> [Self; 6] {
        let side = |[size_x, height, size_z]: [u8; 3]| Self {
            x: corner,
            top: u8::MAX,
            z: corner,
            size_x,
            height,
            size_z,
            ..Self::default()
        };
        let (long, thick) = (u8::MAX, SIDE_THICKNESS);
        [0, 0, 1, 1, 2, 2].map(|it| {
            side(
                [
                    [long, thick, long],
                    [thick, long, long],
                    [long, long, thick],
                ][it],
            )
        })
    }

    /// A template at a place, with its sprite brought along.
    pub fn put_at(self, [x, top, z]: [u8; 3]) -> Self {
        let from = [ORIGIN, ORIGIN.wrapping_add(self.height), ORIGIN].map(i32::from);
        Self { x, top, z, ..self }.with_sprite_moved(IVec3::from(from))
    }

    /// A new thing or creature of this template.
    pub fn as_thing(self, kind: Kind, place: [u8; 3]) -> Self {
        let (behaviour, westward) = (
            self.state.behaviour(),
            Direction::X_MINUS | Direction::BOUNCE,
        );
        let is_animated = (Behaviour::STRIKER..=Behaviour::GUARD_Z).contains(&behaviour);
        Self {
            kind,
            timer: 1,
            dir: match behaviour {
                Behaviour::BALL => westward | Direction::Z_PLUS,
                _ if is_animated || behaviour == Behaviour::DRIFTING_TOO => westward,
                _ => Direction::empty(),
            },
            frame: if is_animated { FIRST_FRAME } else { 0 },
            ..self.put_at(place)
        }
    }

    /// The room that a door leads to.
    pub fn behind(&self) -> u8 {
        self.dir.bits()
    }

    /// The number of the thing that opens a door, or 0.
    pub fn key(&self) -> u8 {
        self.state.bits()
    }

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
