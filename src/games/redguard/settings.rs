//! The values of SYSTEM.INI and COMBAT.INI that movement reads, under their own keys.

use super::math::{Angle, Units};
use crate::engine::field::{Field, Path, Value, fields};
use crate::engine::place_of;

fields! {
    /// The engine's settings. Switches are numbers because some tests ask for exactly 1.
    #[derive(Clone, Debug)]
    pub struct Settings {
        /// Nominal ticks a second.
        pub normal_frame_rate: i32,
        /// Nonzero derives the frame scale from the smoothed frame rate.
        pub use_smooth_fps: i32,
        /// Nonzero lets the frame scale rise in steps.
        pub use_smooth_divisor: i32,
        /// A slower machine counts as this fast, so its game runs slow.
        pub min_frame_rate: i32,
        /// A faster machine counts as this fast.
        pub max_frame_rate: i32,
        /// The attr_jump_time of an actor that is loaded without one.
        pub jump_time: i32,
        /// The attr_jump_height of an actor that is loaded without one.
        pub jump_height: Units => unit("map units"),
        /// How far above and below the feet the ground is sought, which sets the step height.
        pub post_collide_height: Units => unit("map units"),
        /// Added to an actor's Y on the ground; negative lifts it.
        pub standing_height: Units => unit("map units"),
        /// A wall met more squarely than this stops an actor; -65536 is head on.
        pub slide_range: i32,
        /// Scales the width of bounds that are taken from a model's vertices.
        pub sphere_object_scale: i32 => unit("1/256"),
        /// Nonzero skips the obstacle probes while the measured frame rate is 6 or more.
        pub pre_validate: i32,
        /// Nonzero runs animation; at 1 a step waits for its group.
        pub animation_system: i32,
        /// 1 runs scripts and combat upkeep.
        pub task_system: i32,
        /// The shortest fall that bounces off a bouncy actor.
        pub fall_bounce_height: Units => unit("map units"),
        /// A longer fall hurts.
        pub fall_hurt_height: Units => unit("map units"),
        /// The health that such a fall takes.
        pub fall_hurt_zap: i32,
        /// A longer fall kills.
        pub fall_death_height: Units => unit("map units"),
        /// Twice the distance that a slide covers in a nominal tick.
        pub slide_speed: i32 => unit("map units"),
        /// A longer slide hurts.
        pub slide_hurt_height: Units => unit("map units"),
        /// The health that such a slide takes.
        pub slide_hurt_zap: i32,
        /// How much lower a swimmer's model is placed.
        pub swim_depth: Units => unit("map units"),
        /// Play ends after a fall of twelve times this many ticks.
        pub player_fall_dead_time: i32,
        /// What a held turn key adds to its turn rate in each update.
        pub turn_speed: Angle,
        /// The turn rate stops growing at or past this.
        pub turn_max_speed: Angle,
        /// Nonzero swaps walking and running. The original's Tab key toggles it.
        pub walk_mode: i32,
        /// How long a second tap of a key still counts as a double tap.
        pub tap_time: i32 => unit("ticks"),
        /// The least distance by which a wall pushes an actor out.
        pub poly_push_units: Units => unit("map units"),
        /// 1 tries a ledge grab whenever the player meets a wall.
        pub auto_grab: i32,
        /// Nonzero defends only against an attack that is coming.
        pub auto_defend: i32,
        /// How long look and action must be held to sheathe.
        pub sheath_sword_delay: i32 => unit("ticks"),
        /// The least time between two defences.
        pub cyrus_defend_interval: i32 => unit("ticks"),
        /// 1 loads every actor unattached.
        pub disable_family: i32,
        /// Nonzero stops attached actors that lead no family from updating.
        pub disable_slaves: i32,
        /// Nonzero stops attached actors that lead a family from updating.
        pub disable_master_slaves: i32,
    }
}

impl Default for Settings {
    /// The values of the GOG release.
    fn default() -> Self {
        Self {
            normal_frame_rate: 12,
            use_smooth_fps: 1,
            use_smooth_divisor: 1,
            min_frame_rate: 6,
            max_frame_rate: 300,
            jump_time: 6,
            jump_height: Units(80),
            post_collide_height: Units(50),
            standing_height: Units(-2),
            slide_range: -60000,
            sphere_object_scale: 256,
            pre_validate: 0,
            animation_system: 1,
            task_system: 1,
            fall_bounce_height: Units(100),
            fall_hurt_height: Units(300),
            fall_hurt_zap: 10,
            fall_death_height: Units(568),
            slide_speed: 36,
            slide_hurt_height: Units(1024),
            slide_hurt_zap: 10,
            swim_depth: Units(40),
            player_fall_dead_time: 12,
            turn_speed: Angle(12),
            turn_max_speed: Angle(48),
            walk_mode: 0,
            tap_time: 12,
            poly_push_units: Units(16),
            auto_grab: 0,
            auto_defend: 1,
            sheath_sword_delay: 6,
            cyrus_defend_interval: 2,
            disable_family: 0,
            disable_slaves: 0,
            disable_master_slaves: 0,
        }
    }
}

impl Settings {
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.node().members().iter().map(|member| member.name)
    }

    /// Sets the value with this key, in any letter case.
    pub fn set(&mut self, key: &str, value: i32) -> Result<(), String> {
        let place = place_of("setting", key, self.keys())?;
        Path::root()
            .child(place)
            .put(self, Value::Int(value.into()));
        Ok(())
    }

    /// Makes the corrections that the original makes once, as it reads its files.
    pub fn adjusted_on_load(mut self) -> Self {
        for (value, in_place_of_zero) in [
            (&mut self.normal_frame_rate, 12),
            (&mut self.max_frame_rate, 36),
            (&mut self.swim_depth.0, 40),
            (&mut self.tap_time, 3),
            (&mut self.sheath_sword_delay, 6),
        ] {
            if *value == 0 {
                *value = in_place_of_zero;
            }
        }
        for (value, in_place_of_less_than_one) in [
            (&mut self.jump_time, 6),
            (&mut self.jump_height.0, 80),
            (&mut self.sphere_object_scale, 256),
        ] {
            if *value < 1 {
                *value = in_place_of_less_than_one;
            }
        }
        self.slide_speed = self.slide_speed.max(8);
        self.player_fall_dead_time = self.player_fall_dead_time.max(3);
        self.poly_push_units = self.poly_push_units.max(Units(4));
        self
    }
}
