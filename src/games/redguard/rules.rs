//! Every probe, margin and event of this engine. Saved files name the ids, so they never change.

use crate::engine::Scale;

/// The families that probes are filed under.
pub mod topic {
    pub const CANDIDATES: &str = "candidates";
    pub const STEP: &str = "step";
    pub const SUPPORT: &str = "support";
    pub const SLOPE: &str = "slope";
    pub const OBSTACLE: &str = "obstacle";
    pub const BODY: &str = "body";
    pub const OVERLAP: &str = "overlap";
    pub const LEDGE: &str = "ledge";
    pub const COMBAT: &str = "combat";
}

/// The numbers that tests note beside their margins.
pub mod facts {
    use crate::engine::Fact;

    pub const NORMAL_Y: Fact = Fact("normal y");
    pub const RANK: Fact = Fact("rank");
    pub const SPHERE: Fact = Fact("sphere");
    pub const GROUP: Fact = Fact("group");
}

const ANGLE: Scale = Scale::Turn(2048);
/// Up is -Y, so level ground has -256 and a level ceiling slopes at 180°.
const SLOPE: Scale = Scale::MinusCosine {
    one: 256,
    angle: "slope",
    raw: "normal y",
};
const HEAD_ON: Scale = Scale::MinusCosine {
    one: 65536,
    angle: "angle from head-on",
    raw: "dot product",
};

crate::engine::rules! {
    probes {
        BODY_SEPARATION_SPHERES = "body.separation-spheres", "separation spheres", topic::BODY;
        BODY_SPHERES = "body.spheres", "body spheres", topic::BODY;
        CANDIDATES_LISTS = "candidates.lists", "candidate lists", topic::CANDIDATES;
        COMBAT_ATTACK_REACH = "combat.attack-reach", "attack reach", topic::COMBAT;
        COMBAT_AUTOMATIC_DEFENCE = "combat.automatic-defence", "automatic defence", topic::COMBAT;
        LEDGE_FIRST_TOPS = "ledge.first-tops", "ledge tops, first pass", topic::LEDGE;
        LEDGE_FIT = "ledge.fit", "ledge fit", topic::LEDGE;
        LEDGE_FOOTHOLD = "ledge.foothold", "ledge foothold", topic::LEDGE;
        LEDGE_HEADROOM = "ledge.headroom", "ledge headroom", topic::LEDGE;
        LEDGE_NO_SCAN = "ledge.no-scan", "ledge scan", topic::LEDGE;
        LEDGE_OVERHEAD = "ledge.overhead", "ledge overhead", topic::LEDGE;
        LEDGE_REACH = "ledge.reach", "reach", topic::LEDGE;
        LEDGE_RULING = "ledge.ruling", "ledge", topic::LEDGE;
        LEDGE_SECOND_TOPS = "ledge.second-tops", "ledge tops, second pass", topic::LEDGE;
        LEDGE_WALL = "ledge.wall", "ledge wall", topic::LEDGE;
        OBSTACLE_BOUNDS_SEGMENTS = "obstacle.bounds-segments", "bounds segments", topic::OBSTACLE;
        OBSTACLE_CARRIED_PATH = "obstacle.carried-path", "path as carried", topic::OBSTACLE;
        OBSTACLE_FEET_PATH = "obstacle.feet-path", "path of the feet", topic::OBSTACLE;
        OBSTACLE_ORIGIN_PATH = "obstacle.origin-path", "path of the origin", topic::OBSTACLE;
        OBSTACLE_STEP_HEIGHT_PATH = "obstacle.step-height-path", "path at step height", topic::OBSTACLE;
        OVERLAP_SPHERES = "overlap.spheres", "overlap spheres", topic::OVERLAP;
        SLOPE_AHEAD = "slope.ahead", "slope ahead", topic::SLOPE;
        SLOPE_BEFORE = "slope.before", "slope before", topic::SLOPE;
        SLOPE_HERE = "slope.here", "slope here", topic::SLOPE;
        STEP_BODY_AHEAD = "step.body-ahead", "body ahead", topic::STEP;
        STEP_BODY_AS_CARRIED = "step.body-as-carried", "body as carried", topic::STEP;
        STEP_CHECK = "step.check", "step check", topic::STEP;
        STEP_POINT_BEHIND = "step.point-behind", "point behind", topic::STEP;
        SUPPORT_CLEARANCE = "support.clearance", "clearance", topic::SUPPORT;
        SUPPORT_FALLBACK_SPHERE = "support.fallback-sphere", "fallback sphere", topic::SUPPORT;
        SUPPORT_RECOVERY_SEGMENT = "support.recovery-segment", "recovery segment", topic::SUPPORT;
        SUPPORT_SEGMENT = "support.segment", "support segment", topic::SUPPORT;
    }
    margins {
        ATTACK_PAST_LEAST_RANGE = "attack.past-least-range", "distance" in Scale::Length, Above,
            "leave room for the blow";
        ATTACK_WITHIN_ARC = "attack.within-arc", "angle from the arc's centre" in ANGLE, Below,
            "lie in the blow's arc";
        ATTACK_WITHIN_RANGE = "attack.within-range", "distance" in Scale::Length, Below,
            "lie in the blow's range";
        BODY_FEW_ENOUGH_SPHERES = "body.few-enough-spheres", "number of spheres", AtMost,
            "have the body tested";
        BODY_LIST_HAS_ROOM = "body.list-has-room", "its place in the list", AtMost,
            "have the contact count";
        BODY_MEETS_SQUARELY = "body.meets-squarely", "the move's dot product with it" in HEAD_ON, Above,
            "slide along it";
        CANDIDATES_LIST_HAS_ROOM = "candidates.list-has-room", "its place in the list", AtMost,
            "have it tested for collision";
        CANDIDATES_WITHIN_REACH = "candidates.within-reach", "distance to its origin" in Scale::Length, AtMost,
            "have it tested for collision";
        CLEARANCE_DEEP_ENOUGH = "clearance.deep-enough", "depth below the origin" in Scale::Length, AtLeast,
            "leave room above the ground";
        DEFENCE_BLOW_IS_AHEAD = "defence.blow-is-ahead", "angle from straight ahead" in ANGLE, Below,
            "face the attacker";
        DEFENCE_BLOW_IS_NEAR = "defence.blow-is-near", "frames until the blow lands", Below,
            "make the parry last until then";
        DEFENCE_BLOW_NOT_PAST = "defence.blow-not-past", "frames until the blow lands", Above,
            "get the parry up in time";
        DEFENCE_OPENING_IS_NEAR = "defence.opening-is-near", "frames until the blow can be parried", Below,
            "make the parry last until then";
        DEFENCE_OPENING_NOT_PAST = "defence.opening-not-past", "frames until the blow can be parried", Above,
            "get the parry up in time";
        FACE_CAN_SUPPORT = "face.can-support", "normal y" in SLOPE, AtMost,
            "hold the feet up";
        FACE_CANNOT_SUPPORT = "face.cannot-support", "normal y" in SLOPE, Above,
            "count as a wall";
        FACE_IS_GROUND = "face.is-ground", "normal y" in SLOPE, AtMost,
            "count as ground";
        FACE_IS_NOT_GROUND = "face.is-not-ground", "normal y" in SLOPE, Above,
            "stand in the body's way";
        FACE_IS_NOT_UNDERSIDE = "face.is-not-underside", "normal y" in SLOPE, AtMost,
            "count as a wall";
        FACE_OPPOSES_MOVE = "face.opposes-move", "angle from head-on" in ANGLE, Below,
            "stand in the move's way";
        FACE_WITHIN_EDGES = "face.within-edges", "distance outside its edge" in Scale::Length, AtMost,
            "cross the face";
        FACE_WITHIN_SEGMENT = "face.within-segment", "distance past the segment's end" in Scale::Length, AtMost,
            "reach the face";
        FACE_WITHIN_SKIN = "face.within-skin", "depth behind the face" in Scale::Length, AtMost,
            "collide with it";
        FACE_WITHIN_SPHERE = "face.within-sphere", "distance from the sphere's centre" in Scale::Length, AtMost,
            "touch the face";
        LEDGE_HAND_IS_NOT_PAST_TOP = "ledge.hand-is-not-past-top", "distance from hand to top" in Scale::Length, Below,
            "put the top in the hand's reach";
        LEDGE_HAND_REACHES_TOP = "ledge.hand-reaches-top", "distance from hand to top" in Scale::Length, Below,
            "put the top in the hand's reach";
        LEDGE_IS_FACED = "ledge.is-faced", "angle from facing it" in ANGLE, AtMost,
            "count as facing the ledge";
        LEDGE_THICK_ENOUGH = "ledge.thick-enough", "distance to an underside" in Scale::Length, AtLeast,
            "count as a ledge";
        LEDGE_TOP_IS_HIGH_ENOUGH = "ledge.top-is-high-enough", "height of the top above the feet" in Scale::Length, Above,
            "need a climb";
        LEDGE_TOP_IS_LOW_ENOUGH = "ledge.top-is-low-enough", "height of the top above the feet" in Scale::Length, AtMost,
            "put it in this move's reach";
        OBSTACLE_PAST_START = "obstacle.past-start", "rank", Above,
            "nudge the body";
        OBSTACLE_RANKS_BEST = "obstacle.ranks-best", "rank", Below,
            "be the nearest wall so far";
        OVERLAP_ADMITTED = "overlap.admitted", "distance from their centre" in Scale::Length, AtMost,
            "have the faces tested";
        OVERLAP_WITHIN_RADII = "overlap.within-radii", "distance between centres" in Scale::Length, Below,
            "make them overlap";
        RECOVERY_WITHIN_REACH = "recovery.within-reach", "distance from the feet" in Scale::Length, AtMost,
            "step onto it";
        SUPPORT_RANKS_BEST = "support.ranks-best", "rank", AtMost,
            "be the ground that is stood on";
        SUPPORT_WITHIN_REACH = "support.within-reach", "depth below the feet" in Scale::Length, AtMost,
            "put it in the feet's reach";
    }
    events {
        ANIMATION_AXIS_UNKNOWN = "animation.axis-unknown", Hazard;
        ANIMATION_COMMAND_MISSING = "animation.command-missing", Hazard;
        ANIMATION_GROUPS_LOOP = "animation.groups-loop", Hazard;
        ANIMATION_REQUESTED = "animation.requested", Request;
        ANIMATION_SHOWS_NO_FRAME = "animation.shows-no-frame", Hazard;
        ATTACK_LUNGE_COOLS = "attack.lunge-cools", Note;
        ATTACK_OUT_OF_ORDER = "attack.out-of-order", Note;
        ATTACK_SLOT_EMPTY = "attack.slot-empty", Note;
        ATTACK_SPARES_BYSTANDER = "attack.spares-bystander", Effect;
        ATTACK_STARTS = "attack.starts", Motion;
        BODY_MEETS_FACE = "body.meets-face", Hit;
        BODY_PUSHED_OUT = "body.pushed-out", Hit;
        BOUNCE_LANDS = "bounce.lands", Landing;
        BOUNCE_REFUSED = "bounce.refused", Note;
        BOUNCE_TOO_SHORT = "bounce.too-short", NearMiss;
        CLOCK_DIVIDES_BY_ZERO = "clock.divides-by-zero", Hazard;
        COMBAT_OPENING_TAUNT = "combat.opening-taunt", Effect;
        COMBAT_RECORD_MISSING = "combat.record-missing", Hazard;
        DEATH_EFFECT = "death.effect", Effect;
        DEATH_ENDS_PLAY = "death.ends-play", Damage;
        DEATH_PLAYER_DIES = "death.player-dies", Damage;
        DEFENCE_STARTS = "defence.starts", Motion;
        FALL_DEATH_DEFERRED = "fall.death-deferred", Note;
        FALL_LANDS = "fall.lands", Landing;
        FALL_STARTS = "fall.starts", Motion;
        FALL_STOPS_AT_EDGE = "fall.stops-at-edge", Hit;
        HEALTH_FALLS = "health.falls", Damage;
        JUMP_BUSY = "jump.busy", Note;
        JUMP_NO_TIME = "jump.no-time", Hazard;
        JUMP_REFUSED = "jump.refused", Note;
        JUMP_STARTS = "jump.starts", Motion;
        JUMP_STARTS_FROM_FIRM_SPOT = "jump.starts-from-firm-spot", Note;
        JUMP_TABLE_OVERRUN = "jump.table-overrun", Hazard;
        JUMP_TRAVEL_SPENT = "jump.travel-spent", Note;
        JUMP_UNDONE = "jump.undone", Hit;
        JUMP_WAITS_FOR_FOOT = "jump.waits-for-foot", Note;
        JUMP_WAITS_FOR_GROUP = "jump.waits-for-group", Note;
        KEYS_BUSY_WITH_SWORD = "keys.busy-with-sword", Note;
        KEYS_LOCKED_OUT = "keys.locked-out", Note;
        KEYS_TAP_DIVIDES_BY_ZERO = "keys.tap-divides-by-zero", Hazard;
        LAVA_SPATTERS = "lava.spatters", Effect;
        LEDGE_CAUGHT = "ledge.caught", Motion;
        LEDGE_CLIMB_STARTS = "ledge.climb-starts", Motion;
        LEDGE_CLIMB_TABLE_OVERRUN = "ledge.climb-table-overrun", Hazard;
        LEDGE_NO_ROOM_TO_CLIMB = "ledge.no-room-to-climb", Note;
        LEDGE_REJECTED = "ledge.rejected", NearMiss;
        LEDGE_RELEASED = "ledge.released", Motion;
        LEDGE_TABLE_FULL = "ledge.table-full", Hazard;
        LEDGE_TOO_LOW_TO_HANG = "ledge.too-low-to-hang", Note;
        LEDGE_TOO_SOON_TO_DROP = "ledge.too-soon-to-drop", Note;
        OBSTACLE_CLIPS_FEET = "obstacle.clips-feet", Hit;
        OBSTACLE_CROSSED = "obstacle.crossed", Hit;
        OVERLAP_FOUND = "overlap.found", Hit;
        OVERLAP_TOO_SLIGHT = "overlap.too-slight", Note;
        OVERLAP_UNDOES_MOVE = "overlap.undoes-move", Note;
        RANDOM_BOUND_UNDEFINED = "random.bound-undefined", Hazard;
        RECOVERY_OUT_OF_WATER = "recovery.out-of-water", Hit;
        RECOVERY_TO_FIRM_SPOT = "recovery.to-firm-spot", Hit;
        RIDING_BLOCKED = "riding.blocked", Hit;
        SCREEN_SHAKES = "screen.shakes", Effect;
        SCRIPT_ATTRIBUTE_OUTSIDE_TABLE = "script.attribute-outside-table", Hazard;
        SCRIPT_LINKS_ATTACHED_ACTOR = "script.links-attached-actor", Hazard;
        SCRIPT_LOAD_WORLD_IGNORED = "script.load-world-ignored", Hazard;
        SCRIPT_LOCATION_OUTSIDE_TABLE = "script.location-outside-table", Hazard;
        SCRIPT_PARKED = "script.parked", Hazard;
        SCRIPT_PARKED_IN_INSTALL = "script.parked-in-install", Note;
        SCRIPT_TASKS_FULL = "script.tasks-full", Note;
        SLIDE_ENDS = "slide.ends", Landing;
        SLIDE_STARTS = "slide.starts", Motion;
        SLOPE_NORMAL_UNSET = "slope.normal-unset", Hazard;
        SLOPE_UNDOES_MOVE = "slope.undoes-move", Hit;
        SOUND_FORGOTTEN = "sound.forgotten", Note;
        SOUND_PLAYS = "sound.plays", Effect;
        SOUND_STOPS = "sound.stops", Effect;
        STEP_BARRED = "step.barred", Note;
        STEP_CONTINUES = "step.continues", Note;
        STEP_GROUP_MISSING = "step.group-missing", Note;
        STEP_REFUSED = "step.refused", Hit;
        STEP_TAKEN = "step.taken", Note;
        STEP_UNDER_BREAK_POINT = "step.under-break-point", Note;
        STEP_WAITS_FOR_GROUP = "step.waits-for-group", Note;
        SUPPORT_ON_BACK = "support.on-back", Note;
        SUPPORT_NO_LENGTH = "support.no-length", Hazard;
        SURFACE_EFFECT = "surface.effect", Effect;
        SWORD_DRAWS = "sword.draws", Motion;
        SWORD_NOT_DRAWN = "sword.not-drawn", Note;
        SWORD_SHEATHES = "sword.sheathes", Motion;
        SWORD_SKIPS_COLLISION = "sword.skips-collision", Note;
        TERRAIN_READ_OUTSIDE = "terrain.read-outside", Hazard;
        TERRAIN_TOO_DEEP = "terrain.too-deep", Hit;
        TORCH_ITEM_PUT_AWAY = "torch.item-put-away", Motion;
        TORCH_LIT = "torch.lit", Motion;
        TORCH_NEVER_ENDS = "torch.never-ends", Hazard;
        WATER_BOBS = "water.bobs", Effect;
        WATER_SPLASHES = "water.splashes", Effect;
    }
}
