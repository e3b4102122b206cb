//! Every probe, margin and event of this engine. Saved files name the ids, so they never change.

/// The numbers that tests note beside their margins.
pub mod facts {
    use crate::engine::Fact;

    pub const OBJECT: Fact = Fact("object");
    pub const COLUMN: Fact = Fact("column");
    pub const ROW: Fact = Fact("row");
    pub const MODEL_X: Fact = Fact("model x");
    pub const MODEL_Y: Fact = Fact("model y");
    pub const CENTRE_X: Fact = Fact("centre x");
    pub const CENTRE_Y: Fact = Fact("centre y");
    pub const CENTRE_Z: Fact = Fact("centre z");
    pub const STRENGTH: Fact = Fact("strength");
    pub const ROLL: Fact = Fact("roll");
}

crate::engine::rules! {
    probes {
        CONTACT_ACTORS = "contact.actors", "actor contact", "contact";
        DAMAGE_BLAST = "damage.blast", "blast", "damage";
        DAMAGE_FALLOFF = "damage.falloff", "falloff", "damage";
        DAMAGE_IMPACT = "damage.impact", "impact", "damage";
        PLACEMENT_FIRST = "placement.first", "first placement", "placement";
        PLACEMENT_SECOND = "placement.second", "second placement", "placement";
        RAY_SEGMENT = "ray.segment", "segment", "ray";
        RAY_WHOLE = "ray.whole", "ray", "ray";
        SCENERY_GROUND_OBJECTS = "scenery.ground-objects", "ground objects", "scenery";
        SCENERY_OBJECTS = "scenery.objects", "scenery", "scenery";
    }
    margins {
        BLAST_REACHES_ACTOR = "blast.reaches-actor", "distance", Below,
            "lie within the blast";
        BLAST_REACHES_SECTION = "blast.reaches-section", "distance", Below,
            "damage the section";
        BLAST_ROLL_STRIKES = "blast.roll-strikes", "roll", Below,
            "expose the section to damage";
        CONTACT_WITHIN_RADII = "contact.within-radii", "distance", Below,
            "block the step, if the other is solid";
        IMPACT_HARMS = "impact.harms", "impact", Above,
            "damage both";
        RAY_ABOVE_BASE = "ray.above-base", "the higher end's Z", AtLeast,
            "keep the ray from passing under it";
        RAY_BELOW_TOP = "ray.below-top", "the lower end's Z", Below,
            "keep the ray from passing over it";
        RAY_NOT_BEHIND = "ray.not-behind", "distance ahead", Above,
            "count as not behind the ray";
        RAY_NOT_BEYOND = "ray.not-beyond", "distance ahead", Below,
            "count as short of the ray's end";
        RAY_SAMPLE_IN_FIELD = "ray.sample-in-field", "Z", Below,
            "lie inside the object";
        RAY_TAKES_SAMPLES = "ray.takes-samples", "the count of samples", AtLeast,
            "test the object at all";
        RAY_WITHIN_RANGE = "ray.within-range", "distance", AtMost,
            "lie within the ray's range";
        RAY_WITHIN_WIDTH = "ray.within-width", "distance to the side", Below,
            "lie in the ray's path";
        SCENERY_HAS_HEIGHT = "scenery.has-height", "height", OtherThan,
            "block the step";
        SCENERY_WITHIN_RADIUS = "scenery.within-radius", "level distance", Below,
            "have its cells tested";
    }
    events {
        ANIMATION_EXIT_SEARCH_LOST = "animation.exit-search-lost", Hazard;
        ANIMATION_FRAME_MISSING = "animation.frame-missing", Hazard;
        ANIMATION_PLAYS = "animation.plays", Note;
        ANIMATION_REQUESTED = "animation.requested", Request;
        BLAST_DEALS = "blast.deals", Damage;
        BLAST_RAMMER_DESTRUCTS = "blast.rammer-destructs", Damage;
        BLAST_SPARES = "blast.spares", NearMiss;
        CONTROLS_LIMITS_CROSS = "controls.limits-cross", Hazard;
        CONTROLS_NO_TOP_SPEED = "controls.no-top-speed", Hazard;
        CONTROLS_SPEED_HELD = "controls.speed-held", Note;
        DAMAGE_DESTROYS = "damage.destroys", Damage;
        GAIT_COLLAPSES = "gait.collapses", Landing;
        PLACEMENT_BLOCKED = "placement.blocked", Hit;
        RAY_FAILS = "ray.fails", Hazard;
        RESPONSE_AI_RECOVERS = "response.ai-recovers", Note;
        RESPONSE_CUTS_TRANSITION = "response.cuts-transition", Note;
        RESPONSE_REVERSES = "response.reverses", Note;
        RESPONSE_SOUND = "response.sound", Effect;
    }
}
