//! The animations that a HERC walks by, as far as they move it.

use std::fmt;

use super::motion_sets::{self, Table};
use crate::engine::field::{Format, Value, codes, fields};
use crate::games::earthsiege::math::{Angle, Matrix, Transform, Vector};

/// How long every frame and every transition of every HERC lasts.
pub const FRAME_TIME: i16 = 100;

const PIVOT_YAW_PER_FRAME: i16 = 1820;

codes! {
    /// An animation.
    pub struct Sequence(i16) {
        NONE = -1,
        WALK = 1,
        RUN = 2,
        STAND = 3,
        STAND_BACK = 4,
        PIVOT = 6,
        FALL = 7,
    }
}

impl Sequence {
    /// Whether its last frame is followed by its first.
    pub fn loops(self) -> bool {
        self != Self::FALL
    }

    pub(super) fn is_standing(self) -> bool {
        matches!(self, Self::STAND | Self::STAND_BACK)
    }

    pub(crate) fn name(self) -> String {
        match Format::Code(Self::NAMES).meaning(Value::Int(self.0.into())) {
            name if name.is_empty() => format!("sequence {}", self.0),
            name => name,
        }
    }
}

fields! {
    /// A frame of a sequence.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Cursor {
        /// The sequence.
        pub sequence: Sequence,
        /// The frame, from 0.
        pub frame: i16,
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.sequence.name(), self.frame)
    }
}

fields! {
    /// The movement made while one frame plays through.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Motion {
        /// The distance along the body's own +Y.
        pub distance: i16,
        /// The turn.
        pub yaw: i16 => format(Format::Angle(1 << 16)),
    }
}

impl Motion {
    /// What has been made of it after this much time.
    pub(super) fn after(self, elapsed: i16) -> Transform {
        let scaled = |whole: i16| i32::from(whole) * i32::from(elapsed) / i32::from(FRAME_TIME);
        Transform {
            matrix: match scaled(self.yaw) as u16 {
                0 => Matrix::IDENTITY,
                yaw => Matrix::from_yaw(Angle(yaw)),
            },
            translation: Vector::forward(scaled(self.distance)),
        }
    }
}

fields! {
    /// A transition into another sequence.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Route {
        /// The frame that it blends into.
        pub to: Cursor => inline(),
        /// How far forwards it moves the body.
        pub distance: i16,
    }
}

codes! {
    /// One of the five sets of animations that the eight HERCs share.
    pub struct MotionSet(u8) {
        A = 0,
        B = 1,
        C = 2,
        D = 3,
        E = 4,
    }
}

impl MotionSet {
    /// How many frames a sequence has; 0 if the set has no such sequence.
    pub fn frames(self, sequence: Sequence) -> i16 {
        match (self.table(), sequence) {
            (Some(table), Sequence::WALK) => table.walk.len() as i16,
            (Some(table), Sequence::RUN) => table.run.len() as i16,
            (Some(_), Sequence::STAND | Sequence::STAND_BACK) => 2,
            (Some(_), Sequence::PIVOT | Sequence::FALL) => 7,
            _ => 0,
        }
    }

    /// A frame's motion, if the set has that frame.
    pub fn motion(self, at: Cursor) -> Option<Motion> {
        let table = self.table().filter(|_| self.has(at))?;
        let (distance, yaw) = match at.sequence {
            Sequence::WALK => (table.walk[at.frame as usize], 0),
            Sequence::RUN => (table.run[at.frame as usize], 0),
            Sequence::PIVOT => (0, PIVOT_YAW_PER_FRAME),
            _ => (0, 0),
        };
        Some(Motion { distance, yaw })
    }

    /// The transition from a frame to a sequence, if there is one.
    pub fn route(self, from: Cursor, to: Sequence) -> Option<Route> {
        let table = self.table().filter(|_| self.has(from))?;
        let mut links = table.links.iter().copied().flatten();
        let link = links.find(|link| {
            (link.from, link.to) == (from.sequence, to)
                && link.exit.is_none_or(|exit| exit == from.frame)
        })?;
        Some(Route {
            to: Cursor {
                sequence: to,
                frame: link.entry,
            },
            distance: link.distance,
        })
    }

    pub(super) fn has(self, at: Cursor) -> bool {
        (0..self.frames(at.sequence)).contains(&at.frame)
    }

    /// The frame this many after another, wrapping or stopping at the ends.
    pub(super) fn beside(self, at: Cursor, offset: i16) -> Cursor {
        let frames = self.frames(at.sequence).max(1);
        let frame = match (at.frame.saturating_add(offset), at.sequence.loops()) {
            (frame, true) => frame.rem_euclid(frames),
            (frame, false) => frame.clamp(0, frames - 1),
        };
        Cursor { frame, ..at }
    }

    fn table(self) -> Option<&'static Table> {
        motion_sets::TABLES.get(usize::from(self.0))
    }
}
