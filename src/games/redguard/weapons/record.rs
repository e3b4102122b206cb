//! An actor's combat record, and the moves of COMBAT.INI.

use crate::engine::ActorId;
use crate::engine::field::{bits, codes, fields};
use crate::games::redguard::actor::{Actor, Attr, Bounds};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Angle, Q8};

/// Stands for the defence slot while none is in use.
pub(super) const NO_SLOT: i8 = -1;
const FIRST_AGGRESSION: i32 = 50;
const AGGRESSION_OF_A_MOVE: i32 = 10;

codes! {
    /// An attack slot, or the defence.
    pub struct Move(i8) {
        NONE = -1, SINGLE = 0, DOUBLE = 1, TRIPLE = 2, THRUST = 3, LUNGE = 4, LOW = 5, JUMP = 6,
        JUMP_FORWARD = 7, DISARM = 8, DEFENCE = 9,
    }
}

codes! {
    /// What a fighter is doing.
    pub struct Phase(u8) {
        IDLE = 0, ATTACKING = 1, DEFENDING = 2,
    }
}

bits! {
    /// A fighter's intentions.
    pub struct CombatFlags(u8) {
        ATTACKING = 1, DEFENDING = 2,
        /// It moves as if armed, whether or not its weapon is out yet.
        STANCE = 4,
    }
}

fields! {
    /// The combat record.
    #[derive(Clone, Debug)]
    pub struct Combat {
        /// Whether the actor has a combat record at all.
        pub capable: bool,
        /// Its intentions.
        pub flags: CombatFlags,
        /// The move that was chosen.
        pub action: Move,
        /// The attack that is under way.
        pub attack: Move,
        /// Which of that attack's motions is playing.
        pub motion: u8,
        /// The defence slot that is in use, or -1.
        pub defense: i8,
        /// Whether it is attacking or defending.
        pub phase: Phase,
        /// No lunge or sheathing starts until this has run out.
        pub cooldown: i32 => unit("ticks"),
        /// Falls by ten with each move.
        pub aggression: i32,
        /// Whom it fights. Enemies make no decisions here, so set this to test a defence.
        pub target: Option<ActorId>,
        /// Whether it is its turn to attack that target.
        pub is_attacker: bool,
        /// Its default group once it is dead.
        pub death_group: Group,
        /// Its bounds outside fighting and falling, which its own are reset to in each update.
        pub ordinary_bounds: Bounds => unit("map units"),
    }
}

impl Default for Combat {
    fn default() -> Self {
        Self::new(false, Bounds::default())
    }
}

impl Combat {
    pub fn new(capable: bool, ordinary_bounds: Bounds) -> Self {
        Self {
            capable,
            flags: CombatFlags::empty(),
            action: Move::NONE,
            attack: Move::NONE,
            motion: 0,
            defense: NO_SLOT,
            phase: Phase::IDLE,
            cooldown: 0,
            aggression: FIRST_AGGRESSION,
            target: None,
            is_attacker: false,
            death_group: Group::IDLE,
            ordinary_bounds,
        }
    }

    pub fn has_move(&self) -> bool {
        self.capable && self.action != Move::NONE
    }

    pub fn has(&self, flags: CombatFlags) -> bool {
        self.capable && self.flags.contains(flags)
    }

    pub(super) fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.aggression = self.aggression.wrapping_sub(AGGRESSION_OF_A_MOVE);
    }
}

/// One swing of an attack. Its frames are values of the animation cursor.
#[derive(Clone, Copy, Debug, Default)]
pub struct AttackMotion {
    pub group: Group,
    /// How far to either side of its centre it reaches.
    pub arc: Angle,
    /// From straight ahead, toward lower headings.
    pub arc_center: Angle,
    pub min_range: Q8,
    pub max_range: Q8,
    pub first_collide_frame: i32,
    pub first_defend_frame: i32,
    /// The defence slot that counters it, or -1.
    pub counter: i8,
}

/// A parry, which works for some values of the animation cursor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defence {
    pub group: Group,
    pub first_collide_frame: i32,
    pub collide_duration: i32,
}

/// Attacks and defences by their section numbers, which attributes bind to slots.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// Each has up to three motions.
    pub attacks: Vec<Vec<AttackMotion>>,
    pub defences: Vec<Defence>,
}

impl Moves {
    /// The motions in one of an actor's attack slots; none if it is empty.
    pub fn attack(&self, actor: &Actor, slot: Move) -> &[AttackMotion] {
        let section = match slot.0 {
            slot if (Move::SINGLE.0..=Move::DISARM.0).contains(&slot) => {
                actor.attributes[Attr(Attr::ATTACK_SINGLE.0 + slot as u8)]
            }
            _ => 0,
        };
        let motions = self.attacks.get(usize::from(section));
        motions.filter(|_| section != 0).map_or(&[], Vec::as_slice)
    }

    /// The motion that an actor's attack is in.
    pub fn current_motion(&self, actor: &Actor) -> Option<&AttackMotion> {
        self.attack(actor, actor.combat.attack)
            .get(usize::from(actor.combat.motion))
    }

    /// The defence in one of an actor's slots, which are bound up to the first empty one.
    pub fn defence(&self, actor: &Actor, slot: i8) -> Option<&Defence> {
        let sections =
            (Attr::DEFEND_LOW.0..=Attr::DEFEND_HIGH.0).map(|attr| actor.attributes[Attr(attr)]);
        let section = sections
            .take_while(|&section| section != 0)
            .nth(usize::try_from(slot).ok()?)?;
        self.defences.get(usize::from(section))
    }
}
