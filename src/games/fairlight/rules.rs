//! Every probe, margin and event of this engine. Saved files name the ids, so they never change.

crate::engine::rules! {
    probes {
        AXIS_TESTS = "axis.tests", "axis tests", "axis tests";
        CLIMB_TEST = "climb.test", "climb", "climb";
        DOOR_TEST = "door.test", "door", "door";
        PUSH_TEST = "push.test", "push", "push";
        RIDE_TEST = "ride.test", "ride", "ride";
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
        BEHAVIOUR_NOT_MODELLED = "behaviour.not-modelled", Hazard;
        BEHAVIOUR_PATROLS = "behaviour.patrols", Note;
        BEHAVIOUR_REST_IS_RANDOM = "behaviour.rest-is-random", Hazard;
        CLIMB_STARTS = "climb.starts", Motion;
        DOOR_NOT_MODELLED = "door.not-modelled", Hazard;
        FALL_LANDS = "fall.lands", Landing;
        FALL_STARTS = "fall.starts", Motion;
        FLIGHT_RETRIES = "flight.retries", Note;
        JUMP_STARTS = "jump.starts", Motion;
        LIFE_LOST = "life.lost", Damage;
        MEETING_MAKES_VANISH = "meeting.makes-vanish", Hit;
        MEETING_VANISHES = "meeting.vanishes", Hit;
        REDRAW_LEAVES_CARRY = "redraw.leaves-carry", Note;
        RIDE_TAKES_LEFTOVER = "ride.takes-leftover", Note;
    }
}
