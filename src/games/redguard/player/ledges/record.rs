//! A ledge as a scan records it, and how the player is placed toward it.

use crate::engine::field::{codes, fields};
use crate::engine::{ActorId, Margin};
use crate::games::redguard::animation::{Command, Group};
use crate::games::redguard::math::{Angle, Position};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// How far the player may be turned from facing a ledge.
pub(super) const FACING_TOLERANCE: Angle = Angle(256);

codes! {
    /// What the player can do with a ledge.
    pub struct LedgeClass(u8) {
        NONE = 0, LOW = 1, HIGH = 2, HANG = 3,
    }
}

fields! {
    /// A ledge that the last scan found.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct LedgeRecord {
        /// What the player can do with it.
        pub class: LedgeClass,
        /// The point on its edge.
        pub point: Position => unit("1/256 map unit"),
        /// The heading that faces its wall.
        pub heading: Angle,
        /// Whether the wall goes on below, for the feet to brace against.
        pub has_foothold: bool,
        /// Whether there is room to climb onto it from a hang.
        pub has_room: bool,
        /// The actor that its wall belongs to.
        pub wall_owner: Option<ActorId>,
        /// The actor that its top belongs to.
        pub top_owner: Option<ActorId>,
    }
}

impl Turn<'_> {
    /// The gripping hand's place in the first frame of the hanging animation.
    pub fn grip(&self) -> Option<Position> {
        let commands = &self.sequence(Group::IDLE_LEDGE)?.commands;
        let frame = commands.iter().find_map(|command| match command {
            Command::Show(frame) => Some(*frame),
            _ => None,
        });
        let pose = self.template.pose(frame?)?;
        Some(self.level.models[pose.model].vertex(pose.frame, self.template.definition.grip_vertex))
    }

    /// The hang that is closest to the hand's height, and the earliest of equals.
    pub(super) fn nearest_to_hand(&self) -> Option<LedgeRecord> {
        let hand = self.actor.position.y + self.grip()?.y;
        let hangs = self
            .state
            .scratch
            .ledges
            .iter()
            .filter(|record| record.class == LedgeClass::HANG);
        hangs
            .min_by_key(|record| (record.point.y - hand).abs())
            .copied()
    }

    /// How far the player is turned from a heading.
    pub(super) fn angle_from(&self, heading: Angle) -> Angle {
        (heading - self.actor.angles.heading).folded_short().abs()
    }
}

pub(super) fn facing_margin(askew: Angle) -> Margin {
    rules::LEDGE_IS_FACED.margin(askew, FACING_TOLERANCE)
}
