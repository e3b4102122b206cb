//! The game's keys.

use crate::engine::{Control, KeySpec, Keys};

pub const FORWARD: Keys = Keys::single(0);
pub const BACKWARD: Keys = Keys::single(1);
pub const LEFT: Keys = Keys::single(2);
pub const RIGHT: Keys = Keys::single(3);
pub const WALK: Keys = Keys::single(4);
pub const JUMP: Keys = Keys::single(5);
pub const LOOK: Keys = Keys::single(6);
pub const ACTION: Keys = Keys::single(7);
pub const SWORD: Keys = Keys::single(8);

/// In the order of the constants above.
pub const SPECS: &[KeySpec] = &[
    KeySpec::new("forward", Control::Up, "Run forward, or climb from a hang"),
    KeySpec::new(
        "backward",
        Control::Down,
        "Run backward, or let go of a ledge",
    ),
    KeySpec::new("left", Control::Left, "Turn left; with walk, step left"),
    KeySpec::new("right", Control::Right, "Turn right; with walk, step right"),
    KeySpec::new(
        "walk",
        Control::Walk,
        "Walk, which stops short of walls and edges",
    ),
    KeySpec::new("jump", Control::Jump, "Jump, or climb a ledge in reach"),
    KeySpec::new("look", Control::Look, "Stand still; armed, defend"),
    KeySpec::new("action", Control::Action, "Attack; with look, sheathe"),
    KeySpec::new("sword", Control::Weapon, "Draw or sheathe the sword"),
];
