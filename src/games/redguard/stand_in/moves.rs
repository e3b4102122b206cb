//! Attacks and defences in place of those of COMBAT.INI.

use crate::games::redguard::actor::Attr;
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Angle, Q8, Units};
use crate::games::redguard::weapons::{AttackMotion, Defence, Moves};

/// The section of [`moves`] that each slot is bound to.
pub(super) const SLOTS: &[(Attr, u8)] = &[
    (Attr::ATTACK_SINGLE, 1),
    (Attr::ATTACK_DOUBLE, 2),
    (Attr::ATTACK_TRIPLE, 3),
    (Attr::ATTACK_THRUST, 4),
    (Attr::ATTACK_LUNGE, 5),
    (Attr::ATTACK_JUMP_UP, 6),
    (Attr::DEFEND_LOW, 1),
    (Attr::DEFEND_RIGHT, 2),
    (Attr::DEFEND_LEFT, 3),
    (Attr::DEFEND_HIGH, 4),
];

/// Section 0 of each kind is empty, as an attribute of 0 binds nothing.
pub fn moves() -> Moves {
    let swing = |group, reach, arc, counter| AttackMotion {
        group,
        arc: Angle(arc),
        arc_center: Angle::ZERO,
        min_range: Q8::ZERO,
        max_range: Units(reach).q8(),
        first_collide_frame: 4,
        first_defend_frame: 3,
        counter,
    };
    let parry = |group| Defence {
        group,
        first_collide_frame: 0,
        collide_duration: 5,
    };
    let parries = [
        Group::NONE,
        Group::DEFEND_LOW,
        Group::DEFEND_RIGHT,
        Group::DEFEND_LEFT,
        Group::DEFEND_HIGH,
    ];
    Moves {
        attacks: vec![
            vec![],
            vec![swing(Group::ATTACK_1, 110, 256, 2)],
            vec![swing(Group::ATTACK_2, 110, 256, 1)],
            vec![swing(Group::ATTACK_3, 110, 128, 3)],
            vec![swing(Group::ATTACK_THRUST, 130, 64, 0)],
            vec![swing(Group::ATTACK_LUNGE, 200, 64, 0)],
            vec![swing(Group::FIGHT_FALL_ATTACK, 130, 128, 3)],
        ],
        defences: parries.map(parry).to_vec(),
    }
}
