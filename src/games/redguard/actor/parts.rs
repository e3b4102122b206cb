//! The groups of fields in an actor.

use arrayvec::ArrayVec;

use super::{Actions, Marks, ModelFlags, Motion, Surface};
use crate::engine::ActorId;
use crate::engine::field::fields;
use crate::games::redguard::math::{Angles, Matrix, Position, Q8, Real};

fields! {
    /// Steps, jumps, falls and slides.
    #[derive(Clone, Debug, Default)]
    pub struct Movement {
        /// The jump that is rising. It becomes the fall at its peak.
        pub queued: Motion,
        /// The fall that is under way.
        pub falling: Motion,
        /// Nonzero while sliding down a steep slope.
        pub sliding: u8,
        /// The Y that a jump or fall is measured from; while bouncing, the lift that is left.
        pub fall_origin: Q8 => unit("1/256 map unit"),
        /// The place on the jump's curve. It counts up while rising and down while falling.
        pub fall_timer: u8 => unit("1/8 tick"),
        /// How far this jump or slide has carried the actor.
        pub carried: Q8 => unit("1/256 map unit"),
        /// The direction of the last step.
        pub direction: Motion,
        /// Steps taken, up to 3, in two bits each for left, right, forward and backward.
        pub step_counters: u8,
        /// Running jumps that have been asked for.
        pub pending_actions: Actions,
        /// Running jumps that the animation or the timer has let through.
        pub accepted_actions: Actions,
        /// Pending actions are accepted when this passes 36.
        pub action_timer: u8 => unit("ticks"),
        /// While nonzero, the arms stay down and no ledge is found.
        pub arms_timer: u8 => unit("ticks"),
        /// Whether the actor hangs on a rope. Ropes themselves are not simulated.
        pub on_rope: bool,
        /// Counts down from 24 after leaving a rope; meanwhile every jump is a rope jump.
        pub rope_timer: u8 => unit("ticks"),
        /// Goes with the living state; the rules only clear it.
        pub state_timer: u8,
        /// A motion vector that the rules only clear.
        pub drift: Position,
        /// A backward jump keeps its heading in Y here.
        pub launch: Position,
    }
}

impl Movement {
    /// Neither jumping, falling nor sliding.
    pub fn is_steady(&self) -> bool {
        self.sliding == 0 && !self.is_airborne()
    }

    /// Jumping or falling.
    pub fn is_airborne(&self) -> bool {
        self.queued.is_some() || self.falling.is_some()
    }

    /// Ends any jump, fall or slide.
    pub fn steady(&mut self) {
        (self.queued, self.falling, self.sliding) = (Motion::NONE, Motion::NONE, 0);
    }

    pub fn lower_arms(&mut self) {
        (self.queued, self.falling) = (self.queued.kind(), self.falling.kind());
    }

    /// Whether a running jump waits in either action word.
    pub fn wants_jump(&self) -> bool {
        (self.pending_actions | self.accepted_actions).intersects(Actions::JUMP)
    }

    pub fn forget(&mut self, actions: Actions) {
        self.pending_actions -= actions;
        self.accepted_actions -= actions;
    }
}

fields! {
    /// What an actor stands on and has met.
    #[derive(Clone, Debug, Default)]
    pub struct Footing {
        /// What it last stood on.
        pub surface: Surface,
        /// What it has met since its last script stage.
        pub last_collide: Marks,
        /// For how long it has kept meeting something.
        pub last_collide_age: u8 => unit("ticks"),
        /// The actor that it overlapped.
        pub overlapped: Option<ActorId>,
        /// The actor that it stands on.
        pub support_owner: Option<ActorId>,
        /// The actor whose ledge it holds.
        pub ledge_owner: Option<ActorId>,
        /// The actor that it bounces off.
        pub bounce_owner: Option<ActorId>,
    }
}

fields! {
    /// Where an actor has been.
    #[derive(Clone, Debug, Default)]
    pub struct History {
        /// Where its last update began.
        pub previous_position: Position => unit("1/256 map unit"),
        /// How it was turned when its last update began.
        pub previous_angles: Angles,
        /// Where it last stood firm.
        pub stable_position: Position => unit("1/256 map unit"),
        /// Whether it may be put back there. A jump clears this.
        pub stable_valid: bool,
        /// Where it last was out of water.
        pub dry_position: Position => unit("1/256 map unit"),
        /// Where it was created.
        pub start_position: Position => unit("1/256 map unit"),
        /// How it was turned when it was created.
        pub start_angles: Angles,
    }
}

fields! {
    /// What an actor holds.
    #[derive(Clone, Debug, Default)]
    pub struct Equipment {
        /// Whether its weapon is out.
        pub weapon_drawn: bool,
        /// Nonzero while it carries a burning torch, which rules out ledges. Every eighth update burns it down.
        pub torch_timer: u8,
        /// The item in its hand. Item 51 keeps the player from stepping, and a torch is 45.
        pub hand_item: u8,
        /// What was left of the torch that it last put out, if anything.
        pub saved_torch: ArrayVec<u8, 1>,
    }
}

fields! {
    /// The pose of an actor that a master or a link carries.
    #[derive(Clone, Debug, Default)]
    pub struct Attachment {
        /// Where it is in the world.
        pub position: Position => unit("1/256 map unit"),
        /// Where it was before the last refresh.
        pub previous_position: Position => unit("1/256 map unit"),
        /// How it is turned in the world.
        pub angles: Angles,
        /// How it was turned before the last refresh.
        pub previous_angles: Angles,
        /// The leader of the family that attr_slave names.
        pub master: Option<ActorId>,
        /// The actor that a script has linked it to.
        pub link_owner: Option<ActorId>,
        /// Its place in that actor's own axes.
        pub link_offset: Position => unit("1/256 map unit"),
    }
}

fields! {
    /// An actor's place in the lists, and the model that others collide with.
    #[derive(Clone, Debug, Default)]
    pub struct Presence {
        /// Whether it updates wherever the view is.
        pub persistent: bool,
        /// The column and row of the 512-unit cell that lists it.
        pub cell: [u8; 2],
        /// When it joined its list. Later arrivals update first.
        pub arrival: u32,
        /// Whether it has no model to be seen or met.
        pub hidden: bool,
        /// Whether it takes no turn.
        pub excluded: bool,
        /// Whether its animation stands still and nobody collides with it.
        pub animation_excluded: bool,
        /// How its static model collides.
        pub model_flags: ModelFlags,
        /// The model that was placed for it before this update, or -1.
        pub model: i32,
        /// Where that model was placed.
        pub model_position: Real => unit("map units"),
        /// How that model was turned.
        pub model_matrix: Matrix,
    }
}

impl Presence {
    /// Whether it has no model placed, and gets none.
    pub fn stays_unseen(&self) -> bool {
        self.model == -1 && (self.hidden || self.excluded)
    }
}
