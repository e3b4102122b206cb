//! The 256 attribute bytes of an actor, under the game's own names.

use std::ops::{Index, IndexMut};

use super::Collide;
use crate::engine::did_you_mean;
use crate::engine::field::{Field, Format, Member, Node};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::Units;

/// The index of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attr(pub u8);

const NAMED: usize = 127;

macro_rules! attributes {
    (@about) => { "Movement does not read it." };
    (@about $about:literal) => { $about };
    ($($index:literal $constant:ident $name:literal $($about:literal)? $(=> format($format:expr))?,)*) => {
        #[allow(dead_code, reason = "the table names attributes that no rule reads")]
        impl Attr {
            $(pub const $constant: Self = Self($index);)*
        }

        static MEMBERS: [Member; NAMED + 1] = [
            $(Member::new($name, attributes!(@about $($about)?))$(.format($format))?,)*
            Member::new("attr_unnamed", "Attributes 127 to 255, which only scripts use."),
        ];
    };
}

attributes! {
    0 ACTIVE "attr_active",
    1 COLLIDE "attr_collide" "Which collision stages run for the actor." => format(Format::Bits(Collide::NAMES)),
    2 STRENGTH "attr_strength" "Strength in combat.",
    3 HEALTH "attr_health" "Health; the player's is at most 100.",
    4 ARMOR "attr_armor" "Armour in combat.",
    5 MOVEMENT "attr_movement",
    6 WEIGHT "attr_weight" "Heavier actors give way less in an overlap, and 0 not at all. The collision stages reset it to attr_reserved_weight, so edit that.",
    7 YMOVE "attr_ymove",
    8 FORWARD_SPEED "attr_forward_speed" "Map units that a run covers in a tick; a swim covers half.",
    9 BACKWARD_SPEED "attr_backward_speed" "Map units that a backward run covers in a tick.",
    10 SIDE_SPEED "attr_side_speed" "Map units that a sidestep or a shimmy covers in a tick.",
    11 STEP_TYPE "attr_step_type" "How the first three steps build up to full speed: 1, 2 or 3, or at once.",
    12 FORWARD_WALK "attr_forward_walk" "Map units that a walk covers in a tick.",
    13 BACKWARD_WALK "attr_backward_walk" "Map units that a backward walk covers in a tick.",
    14 COMBAT "attr_combat" "Nonzero gives the actor a combat record when it is loaded.",
    15 TURN_SPEED "attr_turn_speed" "How fast the actor turns toward a slope or a ledge. The turn keys do not read it.",
    16 FIGHT_LUNGE_SPEED "attr_fight_lunge_speed" "Map units that a lunge covers.",
    17 FIGHT_FORWARD_SPEED "attr_fight_forward_speed" "The running speed when armed.",
    18 FIGHT_BACKWARD_SPEED "attr_fight_backward_speed" "The backward speed when armed.",
    19 FIGHT_FORWARD_WALK "attr_fight_forward_walk" "The walking speed when armed.",
    20 FIGHT_BACKWARD_WALK "attr_fight_backward_walk" "The backward walking speed when armed.",
    21 FIGHT_TURN_SPEED "attr_fight_turn_speed" "The turn rate's limit when armed.",
    22 FIGHT_TURN_ACCEL "attr_fight_turn_accel" "What a held turn key adds to the turn rate when armed.",
    23 WEAPON "attr_weapon" "The item number of the actor's weapon; 0 is none.",
    24 PLAYER_ALIGN "attr_player_align" "Nonzero carries whoever stands on the actor or hangs from it.",
    25 MASTER "attr_master" "The number of the family that the actor leads.",
    26 SLAVE "attr_slave" "The number of the family that the actor is attached to.",
    27 SLAVE_TYPE "attr_slave_type",
    28 ROTATION "attr_rotation" "0 turns the stored matrix by each change of angle; otherwise it is rebuilt.",
    29 GROUP "attr_group" "The channel that SyncWithGroup waits on.",
    30 USER "attr_user" "The channel that SyncWithUser waits on.",
    31 JUMP_TIME "attr_jump_time" "Divides the forward speed of a jump, so a larger value is slower.",
    32 JUMP_HEIGHT "attr_jump_height" "Map units that a jump rises. Falls speed up with it.",
    33 NO_SLAVE_ROT "attr_no_slave_rot" "Nonzero keeps an attached actor from turning with its master.",
    34 SHEATH_FRAME "attr_sheath_frame" "The frame at which the sword is back in its sheath.",
    35 DRAW_FRAME "attr_draw_frame" "The frame at which the sword is in the hand.",
    36 IGNORE_OWN_MATRIX "attr_ignore_own_matrix" "Nonzero makes scripted moves use the angles and not the stored matrix.",
    37 STOP_Y_ROTATE "attr_stop_y_rotate" "Nonzero locks the heading.",
    38 STOP_X_ROTATE "attr_stop_x_rotate" "Nonzero locks the pitch.",
    39 STOP_Z_ROTATE "attr_stop_z_rotate" "Nonzero locks the roll.",
    40 STOP_X_MOVE "attr_stop_x_move" "Nonzero locks X.",
    41 STOP_Y_MOVE "attr_stop_y_move" "Nonzero locks Y.",
    42 STOP_Z_MOVE "attr_stop_z_move" "Nonzero locks Z.",
    43 ALWAYS_SYNC "attr_always_sync" "Nonzero keeps its channel from waiting for the actor.",
    44 PANIC_GROUP "attr_panic_group" "The group that plays when nothing else does." => format(Format::Code(Group::NAMES)),
    45 CAMERA_MOVE "attr_camera_move",
    46 CAMERA_PAN_TYPE "attr_camera_pan_type",
    47 CAMERA_TARGET_OFFSET_X "attr_camera_target_offset_x",
    48 CAMERA_TARGET_OFFSET_Y "attr_camera_target_offset_y",
    49 CAMERA_TARGET_OFFSET_Z "attr_camera_target_offset_z",
    50 CAMERA_OFFSET_X "attr_camera_offset_x",
    51 CAMERA_OFFSET_Y "attr_camera_offset_y",
    52 CAMERA_OFFSET_Z "attr_camera_offset_z",
    53 CAMERA_DISTANCE "attr_camera_distance",
    54 DIALOG_Y "attr_dialog_y",
    55 NO_COLLIDE "attr_no_collide" "Nonzero keeps others from colliding with the actor.",
    56 NO_SPHERE_OBJECT "attr_no_sphere_object",
    57 MASS "attr_mass",
    58 AGGRESSION "attr_aggression",
    59 COMBAT_DEFENSE "attr_combat_defense",
    60 ATTACK "attr_attack",
    61 DEFEND "attr_defend",
    62 ATTACK_SKILL "attr_attack_skill",
    63 DEFENSE_SKILL "attr_defense_skill",
    64 COMBAT_ALLIES "attr_combat_allies",
    65 COMBAT_ALIGNMENT "attr_combat_alignment",
    66 COMBAT_GROUP "attr_combat_group",
    67 WEAPON_TYPE "attr_weapon_type",
    68 ARMOR_TYPE "attr_armor_type",
    69 DEATH_TYPE "attr_death_type",
    70 ATTACK_SINGLE "attr_attack_single" "The attack of a single tap.",
    71 ATTACK_DOUBLE "attr_attack_double" "The attack of a second tap.",
    72 ATTACK_TRIPLE "attr_attack_triple" "The attack of a third tap.",
    73 ATTACK_THRUST "attr_attack_thrust" "The attack made while moving forward.",
    74 ATTACK_LUNGE "attr_attack_lunge" "The attack of a lunge.",
    75 ATTACK_LOW "attr_attack_low",
    76 ATTACK_JUMP_UP "attr_attack_jump_up" "The attack made in a jump.",
    77 ATTACK_JUMP_FORWARD "attr_attack_jump_forward",
    78 ATTACK_DISARM "attr_attack_disarm",
    79 DEFEND_LOW "attr_defend_low" "The first defence.",
    80 DEFEND_RIGHT "attr_defend_right" "The second defence.",
    81 DEFEND_LEFT "attr_defend_left" "The third defence.",
    82 DEFEND_HIGH "attr_defend_high" "The fourth defence.",
    83 FIGHT_CIRCLE_SPEED "attr_fight_circle_speed" "The sidestep speed when armed.",
    84 FIGHT_CIRCLE_DELTA_ANGLE "attr_fight_circle_delta_angle" "How far an armed sidestep turns the actor in a tick.",
    85 NUM_TAUNTS "attr_num_taunts",
    86 HIT_SOUND "attr_hit_sound",
    87 CHATTY "attr_chatty",
    88 TWITCH "attr_twitch",
    89 STICK_TO_SURFACE "attr_stick_to_surface" "Nonzero puts the actor back on its last firm spot in place of a slide or a fall.",
    90 NODE_IDLE "attr_node_idle",
    91 NODE_CLIMBS "attr_node_climbs",
    92 NODE_JUMPS "attr_node_jumps",
    93 NODE_RUN "attr_node_run",
    94 NODE_IN_USE "attr_node_in_use",
    95 NODE_IGNORE_IN_SIGHT "attr_node_ignore_in_sight",
    96 DAMAGE "attr_damage",
    97 NPC "attr_npc" "Nonzero protects the actor from harm unless it is armed.",
    98 BOUNCE_POWER "attr_bounce_power" "Nonzero makes falling actors bounce off it, higher for a larger value.",
    99 BOUNCE_MOVE "attr_bounce_move" "A bounce off it carries forward, faster the further this is below 128.",
    100 BOUNCE_TURN "attr_bounce_turn" "Nonzero lets the player steer while bouncing off it.",
    101 BOAT_ROCK_ALIGN "attr_boat_rock_align",
    102 V_WEAPON "attr_v_weapon",
    103 LIGHT_FRAME "attr_light_frame" "The frame at which the torch lights.",
    104 UNLIGHT_FRAME "attr_unlight_frame" "The frame at which the torch goes out.",
    105 PLAYER_TYPE "attr_player_type" "0 is Cyrus. 1 is the gremlin, who cannot use ledges or swim.",
    106 SPECIAL_ACTIVATE "attr_special_activate",
    107 FALL_HOLD "attr_fall_hold" "Nonzero keeps the actor from falling.",
    108 FALL_DAMAGE "attr_fall_damage" "Nonzero makes an actor with a static model follow the ground.",
    109 ZAP_ANIM "attr_zap_anim" "The death group that the actor inflicts on the player." => format(Format::Code(Group::NAMES)),
    110 HOLDING_WEAPON "attr_holding_weapon" "Nonzero always counts as holding a weapon.",
    111 RELOAD_TYPE "attr_reload_type",
    112 NO_CONTINUE "attr_no_continue",
    113 SHORT_MAPPING "attr_short_mapping" "Nonzero leaves the actor asleep on the border of the cell window.",
    114 NO_VIEW_MANAGE "attr_no_view_manage",
    115 RESERVED_WEIGHT "attr_reserved_weight" "The weight that attr_weight is reset to.",
    116 NO_NODE_COMBAT "attr_no_node_combat" "Set on the player while a script locks him out.",
    117 LOCK_POS "attr_lock_pos",
    118 WOMAN "attr_woman" "Picks the taunt with which the player refuses to strike this actor.",
    119 RESERVED_COLLIDE "attr_reserved_collide" "A copy of attr_collide.",
    120 INVULNERABLE "attr_invulnerable" "Nonzero keeps health from changing.",
    121 COMBAT_IGNORE_IN_SIGHT "attr_combat_ignore_in_sight",
    122 NON_MOVING "attr_non_moving",
    123 COMBAT_LONG_SIGHT "attr_combat_long_sight",
    124 COMBAT_RADIUS_WEAPON "attr_combat_radius_weapon",
    125 MESS_GROUP "attr_mess_group" "The actor's combat message queue.",
    126 COMBAT_RADIUS_VHIT "attr_combat_radius_vhit",
}

impl Attr {
    /// The name of each attribute that has one, by index.
    pub fn names() -> impl Iterator<Item = &'static str> {
        MEMBERS[..NAMED].iter().map(|member| member.name)
    }

    /// The attribute with this name, in any letter case and with or without `attr_`.
    pub fn parse(text: &str) -> Option<Self> {
        let matches = |name: &str| {
            let bare = name.trim_start_matches("attr_");
            name.eq_ignore_ascii_case(text) || bare.eq_ignore_ascii_case(text)
        };
        Self::names()
            .position(matches)
            .map(|index| Self(index as u8))
    }

    /// The complaint about a name that [`Self::parse`] does not know.
    pub fn unknown(text: &str) -> String {
        let bare = text.to_ascii_lowercase();
        let hint = did_you_mean(
            &format!("attr_{}", bare.trim_start_matches("attr_")),
            Self::names(),
        );
        format!("there is no attribute `{text}`{hint}")
    }
}

/// An actor's own copy of its definition's attributes.
#[derive(Clone, Debug)]
pub struct Attributes(pub [u8; 256]);

impl Default for Attributes {
    fn default() -> Self {
        Self([0; 256])
    }
}

impl Attributes {
    pub fn is_set(&self, attr: Attr) -> bool {
        self[attr] != 0
    }

    pub fn number(&self, attr: Attr) -> i32 {
        self[attr].into()
    }

    pub fn length(&self, attr: Attr) -> Units {
        Units(self.number(attr))
    }

    /// Stores a value, and its reserved copy if it has one.
    pub fn set_mirrored(&mut self, attr: Attr, value: u8) {
        self[attr] = value;
        match attr {
            Attr::WEIGHT => self[Attr::RESERVED_WEIGHT] = value,
            Attr::COLLIDE => self[Attr::RESERVED_COLLIDE] = value,
            _ => {}
        }
    }
}

impl Index<Attr> for Attributes {
    type Output = u8;

    fn index(&self, attr: Attr) -> &u8 {
        &self.0[usize::from(attr.0)]
    }
}

impl IndexMut<Attr> for Attributes {
    fn index_mut(&mut self, attr: Attr) -> &mut u8 {
        &mut self.0[usize::from(attr.0)]
    }
}

impl Field for Attributes {
    fn node(&self) -> Node {
        Node::Record(&MEMBERS)
    }

    fn child(&self, index: usize) -> Option<&dyn Field> {
        match index {
            NAMED => Some(self.0.last_chunk::<{ 256 - NAMED }>()?),
            _ => Some(self.0[..NAMED].get(index)?),
        }
    }

    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        match index {
            NAMED => Some(self.0.last_chunk_mut::<{ 256 - NAMED }>()?),
            _ => Some(self.0[..NAMED].get_mut(index)?),
        }
    }
}
