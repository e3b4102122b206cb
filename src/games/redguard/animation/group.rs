//! The numbers of animation groups.

use crate::engine::field::codes;
use crate::engine::no_such;

codes! {
    /// An animation group. Its number is also its priority as a pending request.
    pub struct Group(i16) {
        NONE = -1, IDLE = 0, IDLE1 = 1, IDLE2 = 2, IDLE3 = 3, IDLE_HURT = 4, IDLE_TORCH = 5,
        IDLE_ROPE = 6, IDLE_LEDGE = 7, FIGHT_IDLE = 8, MISC0 = 9, MISC1 = 10, MISC2 = 11,
        MISC3 = 12, MISC4 = 13, TURN_LEFT = 14, TURN_RIGHT = 15, TURN_LEFT_TORCH = 16,
        TURN_RIGHT_TORCH = 17, RUN = 18, RUN_BACKWARD = 19, WALK = 20, WALK_TORCH = 21,
        WALK_BACKWARD = 22, WALK_BACKWARD_TORCH = 23, STEP_LEFT = 24, STEP_LEFT_TORCH = 25,
        STEP_RIGHT = 26, STEP_RIGHT_TORCH = 27, SHIMMY_LEFT_LEDGE = 28, SHIMMY_RIGHT_LEDGE = 29,
        RUN_TORCH = 30, FIGHT_RUN = 31, JUMP_START = 32, JUMP_START_TORCH = 33,
        JUMP_RIGHT_START = 34, JUMP_RIGHT_START_TORCH = 35, JUMP_LEFT_START = 36,
        JUMP_LEFT_START_TORCH = 37, JUMP_TORCH = 38, JUMP_UP = 39, JUMP_UP_ARMS = 40,
        JUMP_FORWARD_TORCH = 41, JUMP_FORWARD = 42, JUMP_FORWARD_ARMS = 43, JUMP_RIGHT = 44,
        JUMP_RIGHT_TORCH = 45, JUMP_LEFT = 46, JUMP_LEFT_TORCH = 47, JUMP_RUN_ARMS = 48,
        JUMP_BACKWARD = 49, JUMP_BACKWARD_TORCH = 50, JUMP_OFF_ROPE = 51,
        JUMP_OFF_ROPE_SWORD = 52, JUMP_DRAW_SWORD = 53, ATTACK_JUMP_UP = 54,
        ATTACK_JUMP_FORWARD = 55, FALL = 56, FALL_TORCH = 57, FALL_UP_ARMS = 58,
        FALL_RIGHT = 59, FALL_RIGHT_TORCH = 60, FALL_LEFT = 61, FALL_LEFT_TORCH = 62,
        FALL_BACKWARD = 63, FALL_BACKWARD_TORCH = 64, LAND = 65, LAND_TORCH = 66,
        LAND_RIGHT = 67, LAND_RIGHT_TORCH = 68, LAND_LEFT = 69, LAND_LEFT_TORCH = 70,
        LAND_BACKWARD = 71, LAND_BACKWARD_TORCH = 72, LAND_HURT = 73, LAND_DEATH = 74,
        SLIDE_FORWARD = 75, SLIDE_BACKWARD = 76, SLIDE_FORWARD_TORCH = 77,
        SLIDE_BACKWARD_TORCH = 78, ROPE_HANG = 79, ROPE_SWING_FORWARD = 80,
        ROPE_SWING_BACK = 81, ROPE_UP = 82, ROPE_DOWN = 83, ROPE_GRAB = 84, ROPE_JUMP = 85,
        PULL_UP_LEDGE = 86, DROP_OFF_LEDGE = 87, SWING_LEDGE = 88, GRAB_LEDGE = 89,
        HAND_PLANT_LEDGE = 90, DRAW_SWORD = 91, FIGHT_FORWARD = 92, FIGHT_BACKWARD = 93,
        FIGHT_CIRCLE_LEFT = 94, FIGHT_CIRCLE_RIGHT = 95, FIGHT_TURN_LEFT = 96,
        FIGHT_TURN_RIGHT = 97, DEFEND_LOW = 98, DEFEND_RIGHT = 99, DEFEND_LEFT = 100,
        DEFEND_HIGH = 101, ATTACK_1 = 102, ATTACK_2 = 103, ATTACK_3 = 104, ATTACK_THRUST = 105,
        ATTACK_LUNGE = 106, ATTACK_1_END = 107, ATTACK_2_END = 108, FIGHT_DISARM = 109,
        ATTACK_LOW = 110, FIGHT_JUMP_START = 111, FIGHT_JUMP = 112, FIGHT_FALL = 113,
        FIGHT_LAND = 114, FIGHT_FALL_ATTACK = 115, FIGHT_LAND_ATTACK = 116, FIGHT_HURT_1 = 117,
        FIGHT_HURT_2 = 118, FIGHT_HURT_FRONT = 119, FIGHT_HURT_BACK = 120,
        DEATH_FIGHT_STAB = 121, DEATH_FIGHT_HARD = 122, DEATH_FIGHT_STAB_END = 123,
        DEATH_FIGHT_HARD_END = 124, DEATH_FIGHT_FRONT = 125, DEATH_FIGHT_BACK = 126,
        DEATH_FIGHT_FRONT_END = 127, DEATH_FIGHT_BACK_END = 128, SHEATH_SWORD = 129,
        FIGHT_LAND_RIGHT = 130, FIGHT_LAND_LEFT = 131, EXPLORE_HURT_1 = 132,
        EXPLORE_HURT_2 = 133, DEATH_EXPLORE = 134, FLASK_IDLE = 135, DRAW_FLASK = 136,
        SHEATH_FLASK = 137, CATCH_SPELL = 138, CHARGE_FLASK = 139, SHOOT_FLASK = 140,
        SWIM_IDLE = 141, SWIM_FORWARD = 142, SWIM_BACKWARD = 143, PICKUP = 144,
        PULL_LEVER_DOWN = 145, PULL_LEVER_UP = 146, TURN_LEVER_LEFT = 147,
        TURN_LEVER_RIGHT = 148, LIGHT_TORCH = 149, UNLIGHT_TORCH = 150, LIGHT_WITH_TORCH = 151,
        STILL = 152, TALK1 = 153, TALK2 = 154, TALK3 = 155, MISC5 = 156, MISC6 = 157,
        MISC7 = 158, MISC8 = 159, MISC9 = 160, MISC10 = 161, MISC11 = 162, MISC12 = 163,
        MISC13 = 164, MISC14 = 165, MISC15 = 166, MISC16 = 167, MISC17 = 168,
    }
}

/// What a group is to combat, which picks an actor's bounds and spheres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupClass {
    Ordinary,
    Fighting,
    Fallen,
}

/// The first and last of each run of groups in a class.
const FIGHTING: &[(Group, Group)] = &[
    (Group::FIGHT_IDLE, Group::FIGHT_IDLE),
    (Group::FIGHT_RUN, Group::FIGHT_RUN),
    (Group::DRAW_SWORD, Group::FIGHT_HURT_BACK),
    (Group::SHEATH_SWORD, Group::EXPLORE_HURT_2),
    (Group::FLASK_IDLE, Group::SHOOT_FLASK),
    // The last three have no names.
    (Group(175), Group(177)),
];
const FALLEN: &[(Group, Group)] = &[
    (Group::LAND_DEATH, Group::LAND_DEATH),
    (Group::DEATH_FIGHT_STAB, Group::DEATH_FIGHT_BACK_END),
    (Group::DEATH_EXPLORE, Group::DEATH_EXPLORE),
];

impl Group {
    /// How many group numbers the engine has room for.
    pub const COUNT: usize = 178;

    /// The group with this name or number, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let group = Self::of_word(text).or_else(|| text.parse().ok().map(Self));
        group.filter(|group| (0..Self::COUNT as i16).contains(&group.0))
    }

    /// As [`Self::parse`], with a complaint that suggests a name.
    pub fn named(text: &str) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| no_such("group", text, Self::words()))
    }

    pub fn class(self) -> GroupClass {
        let is_among = |runs: &[(Self, Self)]| {
            runs.iter()
                .any(|&(first, last)| self.is_between(first, last))
        };
        if is_among(FIGHTING) {
            GroupClass::Fighting
        } else if is_among(FALLEN) {
            GroupClass::Fallen
        } else {
            GroupClass::Ordinary
        }
    }

    pub fn is_between(self, first: Self, last: Self) -> bool {
        (first..=last).contains(&self)
    }

    pub fn is_run(self) -> bool {
        matches!(self, Self::RUN | Self::RUN_TORCH)
    }

    /// The landing of a running jump, which runs on.
    pub fn is_running_landing(self) -> bool {
        self.is_between(Self::LAND_RIGHT, Self::LAND_LEFT_TORCH)
            || matches!(self, Self::FIGHT_LAND_RIGHT | Self::FIGHT_LAND_LEFT)
    }

    pub fn is_armed_landing(self) -> bool {
        matches!(
            self,
            Self::FIGHT_LAND
                | Self::FIGHT_LAND_ATTACK
                | Self::FIGHT_LAND_RIGHT
                | Self::FIGHT_LAND_LEFT
        )
    }
}
