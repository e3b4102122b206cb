//! What the engine keeps about one actor.

mod attributes;
mod codes;
mod create;
mod parts;
mod shape;

pub use attributes::{Attr, Attributes};
pub use codes::{Actions, Collide, Lifecycle, LivingState, Marks, ModelFlags, Motion, Surface};
pub use parts::{Attachment, Equipment, Footing, History, Movement, Presence};
pub use shape::{Body, Bounds, Sphere};

use super::animation::{Group, Playback};
use super::math::{Angle, Angles, Matrix, Position, Q8, Units, translate};
use super::script::Script;
use super::weapons::Combat;
use crate::engine::field::{Hidden, fields};

/// The placement that an actor was made from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Source {
    pub world: u16,
    /// An index into that world's templates.
    pub template: usize,
}

fields! {
    /// An actor.
    #[derive(Clone, Debug, Default)]
    pub struct Actor {
        /// Where its origin is; for an attached actor, its offset from its master.
        pub position: Position => unit("1/256 map unit"),
        /// How it is turned.
        pub angles: Angles => inline(),
        /// The special action that it is in.
        pub living_state: LivingState,
        /// Whether it is fighting, finding its way or dead.
        pub lifecycle: Lifecycle,
        /// Steps, jumps, falls and slides.
        pub movement: Movement => inline(),
        /// What it stands on and has met.
        pub footing: Footing => inline(),
        /// The animation that is playing.
        pub animation: Playback,
        /// The group that plays when no other is asked for.
        pub default_group: Group,
        /// Its attribute table.
        pub attributes: Attributes => inline(),
        /// How far it reaches from its origin in the current animation.
        pub bounds: Bounds => unit("map units"),
        /// The spheres that it collides with, built once from its first bounds.
        pub body: Body => unit("map units"),
        /// Its orientation as of the last refresh, which lags this update's turn.
        pub matrix: Matrix,
        /// Where it has been.
        pub history: History => inline(),
        /// What it holds.
        pub equipment: Equipment => inline(),
        /// Its attacks and defences.
        pub combat: Combat,
        /// Its script.
        pub script: Script,
        /// Its pose as carried by a master or a link.
        pub attachment: Attachment,
        /// Its place in the actor lists, and the model that others collide with.
        pub presence: Presence,
        /// The placement that it was made from.
        pub source: Hidden<Source>,
    }
}

impl Actor {
    pub fn group(&self) -> Group {
        self.animation.group
    }

    pub fn collision_mask(&self) -> Collide {
        Collide::from_bits_retain(self.attributes[Attr::COLLIDE])
    }

    pub fn collides(&self, stage: Collide) -> bool {
        self.collision_mask().contains(stage)
    }

    pub fn is_attached(&self) -> bool {
        self.attributes.is_set(Attr::SLAVE)
    }

    pub fn is_gremlin(&self) -> bool {
        self.attributes[Attr::PLAYER_TYPE] == 1
    }

    pub fn has_torch(&self) -> bool {
        self.equipment.torch_timer != 0
    }

    /// The first group, or with a burning torch the second.
    pub fn by_torch(&self, plain: Group, torch: Group) -> Group {
        if self.has_torch() { torch } else { plain }
    }

    /// Jumping, falling, sliding or bouncing off an actor.
    pub fn is_in_air(&self) -> bool {
        !self.movement.is_steady() || self.living_state.is_rebounding()
    }

    /// Where it is in the world, whatever carries it.
    pub fn effective_position(&self) -> Position {
        if self.is_carried() {
            self.attachment.position
        } else {
            self.position
        }
    }

    /// Where it was in the world before this update.
    pub fn previous_effective_position(&self) -> Position {
        if self.is_carried() {
            self.attachment.previous_position
        } else {
            self.history.previous_position
        }
    }

    pub fn effective_angles(&self) -> Angles {
        if self.is_attached() {
            self.attachment.angles
        } else {
            self.angles
        }
    }

    pub fn is_carried(&self) -> bool {
        self.is_attached() || self.attachment.link_owner.is_some()
    }

    /// How far its feet are below its origin.
    pub fn leg_height(&self) -> Units {
        self.bounds.positive.y
    }

    pub fn jump_height(&self) -> Q8 {
        self.attributes.length(Attr::JUMP_HEIGHT).q8()
    }

    /// Sets the angles, forgets the change and builds the matrix anew.
    pub fn assign_angles(&mut self, angles: Angles) {
        self.angles = angles.wrapped();
        self.history.previous_angles = self.angles;
        self.matrix = Matrix::of(self.angles);
    }

    /// Puts it somewhere as if it had been there before the update too.
    pub fn teleport(&mut self, position: Position) {
        self.position = position;
        self.history.previous_position = position;
    }

    pub fn turn_by(&mut self, angle: Angle) {
        self.angles.heading = (self.angles.heading + angle).wrapped();
    }

    /// Moves along its heading turned by `offset`.
    pub fn advance(&mut self, offset: Angle, distance: Q8) {
        self.position = translate(self.position, self.angles.heading + offset, distance);
    }

    pub fn mark(&mut self, marks: Marks) {
        self.footing.last_collide |= marks;
    }
}
