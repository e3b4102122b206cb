//! The sixteen animation commands, and the groups made of them.

use std::fmt;
use std::sync::Arc;

use super::Group;

/// The conditions of a transition. They look like bits, but no other value is ever taken.
pub(super) mod trigger {
    pub const JUMP_RIGHT: u8 = 1;
    pub const JUMP_LEFT: u8 = 2;
    pub const FALLING: u8 = 4;
    pub const FORWARD_HELD: u8 = 8;
    /// The two jump triggers go to the command this far before their start operand.
    pub const START_BIAS: i16 = 2;
}

/// One step of a group. Targets are indices into the group's commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Shows an entry of the actor's frame table.
    Show(i32),
    End,
    /// Jumps back, unless a finite loop has just run out.
    Repeat(i16),
    /// Jumps to the way out when another group waits.
    Exit(i16),
    Sound {
        effect: i16,
        rate_step: i16,
    },
    /// Holds the actor still until the cursor moves on.
    Halt,
    Shift([i16; 3]),
    ShiftAxis(u8, i32),
    Turn([i16; 3]),
    TurnAxis(u8, i32),
    Switch(Group, i16),
    /// Raises effects that depend on the surface.
    Event(i32),
    Delay(u8),
    /// Sets the count that [`Self::Loop`] uses up.
    Count(u8),
    Loop(i16),
    /// Leaves the group on a condition that the trigger names.
    Transition {
        trigger: u8,
        start: i16,
        target: i16,
    },
}

impl Command {
    /// The index that it can jump to.
    pub fn target(self) -> Option<i16> {
        match self {
            Self::Repeat(target) | Self::Exit(target) | Self::Loop(target) => Some(target),
            Self::Transition {
                trigger: trigger::JUMP_RIGHT | trigger::JUMP_LEFT,
                start,
                ..
            } => Some(start.wrapping_sub(trigger::START_BIAS)),
            Self::Transition {
                trigger: trigger::FALLING,
                target,
                ..
            } => Some(target),
            _ => None,
        }
    }
}

/// As the text form writes it.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Show(frame) => write!(f, "show {frame}"),
            Self::End => write!(f, "end"),
            Self::Repeat(target) => write!(f, "repeat {target}"),
            Self::Exit(target) => write!(f, "exit {target}"),
            Self::Sound { effect, rate_step } => write!(f, "sound {effect} {rate_step}"),
            Self::Halt => write!(f, "halt"),
            Self::Shift([x, y, z]) => write!(f, "shift {x} {y} {z}"),
            Self::ShiftAxis(axis, value) => write!(f, "shift_axis {axis} {value}"),
            Self::Turn([x, y, z]) => write!(f, "turn {x} {y} {z}"),
            Self::TurnAxis(axis, value) => write!(f, "turn_axis {axis} {value}"),
            Self::Switch(group, target) => write!(f, "switch {} {target}", group.0),
            Self::Event(bits) => write!(f, "event {bits}"),
            Self::Delay(ticks) => write!(f, "delay {ticks}"),
            Self::Count(count) => write!(f, "count {count}"),
            Self::Loop(target) => write!(f, "loop {target}"),
            Self::Transition {
                trigger,
                start,
                target,
            } => match (trigger, self.target()) {
                (trigger::JUMP_RIGHT, Some(to)) => write!(f, "on jump_right {to}"),
                (trigger::JUMP_LEFT, Some(to)) => write!(f, "on jump_left {to}"),
                (trigger::FALLING, _) => write!(f, "on falling {target}"),
                (trigger::FORWARD_HELD, _) => write!(f, "on forward"),
                _ => write!(f, "transition {trigger} {start} {target}"),
            },
        }
    }
}

/// How a group gives way to a pending one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GroupType {
    /// Type 0: takes its exit and plays on to the end.
    #[default]
    PlaysOut,
    /// Type 1: once past its exit, any group but the default cuts it short.
    GivesWay,
    /// Type 2: as type 1, but the default group does not make it take its exit.
    IgnoresDefault,
}

impl GroupType {
    /// Types above 2 are unknown, and taken as type 0.
    pub fn from_number(number: u8) -> Self {
        match number {
            1 => Self::GivesWay,
            2 => Self::IgnoresDefault,
            _ => Self::PlaysOut,
        }
    }
}

/// The commands of one group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sequence {
    /// For how many ticking updates each frame shows.
    pub speed: u8,
    pub kind: GroupType,
    pub commands: Vec<Command>,
}

/// The groups of one kind of actor.
#[derive(Clone, Debug, Default)]
pub struct Groups(Vec<Option<Arc<Sequence>>>);

impl Groups {
    pub fn get(&self, group: Group) -> Option<&Sequence> {
        self.0.get(usize::try_from(group.0).ok()?)?.as_deref()
    }

    /// Adds or replaces a group; a number that the engine has no room for is ignored.
    pub fn insert(&mut self, group: Group, sequence: Arc<Sequence>) {
        self.0.resize(Group::COUNT, None);
        if let Some(slot) = self.0.get_mut(group.0 as usize) {
            *slot = Some(sequence);
        }
    }

    /// Every group there is, by rising number.
    pub fn iter(&self) -> impl Iterator<Item = (Group, &Sequence)> {
        let numbered = (0..).map(Group).zip(&self.0);
        numbered.filter_map(|(group, sequence)| Some((group, sequence.as_deref()?)))
    }
}

crate::engine::digested_as! {
    Groups: |it| &it.0;
}
