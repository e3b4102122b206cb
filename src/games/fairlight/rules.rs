//! Every probe, margin and event of this engine. Saved files name the ids, so they never change.

crate::engine::rules! {
    probes {
        AXIS_TESTS = "axis.tests", "axis tests", "axis tests";
        CLIMB_TEST = "climb.test", "climb", "climb";
        DOOR_TEST = "door.test", "door", "door";
        DROP_TEST = "drop.test", "drop", "carrying";
        PICK_UP_TEST = "pick-up.test", "pick up", "carrying";
        PUSH_TEST = "push.test", "push", "push";
        RIDE_TEST = "ride.test", "ride", "ride";
        STRIKE_TEST = "strike.test", "strike", "strike";
        TRY_STEP = "try.step", "try", "try";
    }
    margins {
        BEHAVIOUR_KNIGHT_IS_NEAR = "behaviour.knight-is-near", "the knight's distance", Below,
            "start a chase";
        DOOR_FITS_FOOT = "door.fits-foot", "his foot", AtLeast,
            "clear the door's sill";
        DOOR_FITS_HIGH_X_EDGE = "door.fits-high-x-edge", "his high x edge", Below,
            "clear that side of the door";
        DOOR_FITS_HIGH_Z_EDGE = "door.fits-high-z-edge", "his high z edge", Below,
            "clear that side of the door";
        DOOR_FITS_LOW_X_EDGE = "door.fits-low-x-edge", "his low x edge", AtLeast,
            "clear that side of the door";
        DOOR_FITS_LOW_Z_EDGE = "door.fits-low-z-edge", "his low z edge", AtLeast,
            "clear that side of the door";
        DOOR_FITS_TOP = "door.fits-top", "his top", Below,
            "clear the door's top";
        PICK_UP_LIGHT_ENOUGH = "pick-up.light-enough", "his load with it", Below,
            "pick it up";
        PUSH_LIGHT_ENOUGH = "push.light-enough", "its weight", AtMost,
            "start a push, which moves it only if its own way is free";
        TRY_OVERLAPS_X = "try.overlaps-x", "overlap along x", Above,
            "make the boxes meet";
        TRY_OVERLAPS_Y = "try.overlaps-y", "overlap along y", Above,
            "make the boxes meet";
        TRY_OVERLAPS_Z = "try.overlaps-z", "overlap along z", Above,
            "make the boxes meet";
    }
    events {
        AXIS_STOPPED = "axis.stopped", Hit;
        BEHAVIOUR_ASKS = "behaviour.asks", Note;
        BEHAVIOUR_MISTAKES_BOOK = "behaviour.mistakes-book", Hazard;
        BEHAVIOUR_NOTES = "behaviour.notes", Note;
        BEHAVIOUR_PATROLS = "behaviour.patrols", Note;
        BEHAVIOUR_REST_IS_RANDOM = "behaviour.rest-is-random", Hazard;
        CLIMB_STARTS = "climb.starts", Motion;
        DOOR_LEADS_ON = "door.leads-on", Motion;
        DOOR_NOT_MODELLED = "door.not-modelled", Hazard;
        DOOR_REFUSES = "door.refuses", NearMiss;
        DROP_BLOCKED = "drop.blocked", NearMiss;
        DROP_CROWDED = "drop.crowded", NearMiss;
        DROP_HAS_NOTHING = "drop.has-nothing", Note;
        DROP_LETS_GO = "drop.lets-go", Motion;
        FALL_LANDS = "fall.lands", Landing;
        FALL_STARTS = "fall.starts", Motion;
        FLIGHT_RETRIES = "flight.retries", Note;
        JUMP_STARTS = "jump.starts", Motion;
        LIFE_LOST = "life.lost", Damage;
        MEETING_MAKES_VANISH = "meeting.makes-vanish", Hit;
        MEETING_STRIKES = "meeting.strikes", Hit;
        MEETING_VANISHES = "meeting.vanishes", Hit;
        PICK_UP_FINDS_NOTHING = "pick-up.finds-nothing", NearMiss;
        PICK_UP_PLACE_TAKEN = "pick-up.place-taken", Note;
        PICK_UP_TAKES = "pick-up.takes", Motion;
        PICK_UP_TOO_HEAVY = "pick-up.too-heavy", NearMiss;
        REDRAW_LEAVES_CARRY = "redraw.leaves-carry", Note;
        RIDE_TAKES_LEFTOVER = "ride.takes-leftover", Note;
        ROOM_ARRIVES_INSIDE = "room.arrives-inside", Hit;
        ROOM_OVERFLOWS = "room.overflows", Hazard;
        TABLE_SPOILS_DOOR = "table.spoils-door", Hazard;
        USE_DOES_NOTHING = "use.does-nothing", Note;
        USE_GOES_UNREAD = "use.goes-unread", Note;
        USE_WORKS = "use.works", Motion;
    }
}
