//! The figures that tell one kind of HERC from another.

use super::MotionSet;
use crate::engine::field::fields;

fields! {
    /// A kind of HERC.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Profile {
        /// The greatest speed forwards.
        pub top_speed: i16,
        /// The greatest speed backwards, as a negative number.
        pub reverse_limit: i16,
        /// The speed above which it runs.
        pub run_threshold: i16,
        /// The speed at which it leaves a backward run, and the fastest that it rebounds backwards.
        pub run_exit_speed: i16,
        /// How much the speed can change in a frame.
        pub acceleration: i16,
        /// The greatest turn in a frame, reached near half the top speed.
        pub turn_limit: i16,
        /// How much the turn can change in a frame.
        pub turn_acceleration: i16,
        /// How far above its spawn point it is placed. Nothing reads it afterwards.
        pub stand_height: i16,
        /// The animations that move it.
        pub motion_set: MotionSet,
        /// How near other actors can come. Scenery is tested at its centre alone.
        pub radius: i32,
        /// What its speed counts for in an impact, with 1024 for 1.
        pub weight: i32,
        /// The height of its upper body. An impact is centred at the lower of the two.
        pub pivot_height: i32,
        /// Whether it sinks to Z -100000 when it dies, and does not stay as an obstacle.
        pub remove_on_death: bool,
        /// Stands in for component damage: a dispatch of at least this amount kills it. At 0 none does.
        pub lethal_amount: u16,
    }
}

impl Profile {
    /// The eight playable HERCs, under the names of the game's files.
    ///
    /// Radii, weights and pivot heights are stand-ins. The weights make each one damage a standing
    /// HERC at its top speed, and not at its run threshold.
    pub const PLAYABLE: [(&'static str, Self); 8] = [
        (
            "ROADRUNN",
            herc(MotionSet::A, [256, -155, 160, -160], [700, 3000, 1400]),
        ),
        (
            "GUNSLING",
            herc(MotionSet::B, [270, -155, 160, -160], [720, 3200, 1450]),
        ),
        (
            "RAPTOR",
            herc(MotionSet::C, [190, -110, 135, -120], [780, 4000, 1600]),
        ),
        (
            "TOMAHAWK",
            herc(MotionSet::C, [180, -120, 135, -125], [800, 4400, 1650]),
        ),
        (
            "PATRIOT",
            herc(MotionSet::C, [170, -110, 130, -120], [820, 4600, 1700]),
        ),
        (
            "PANTHER",
            herc(MotionSet::D, [160, -100, 130, -110], [860, 4900, 1800]),
        ),
        (
            "HERCULES",
            herc(MotionSet::D, [150, -100, 125, -125], [900, 5200, 1860]),
        ),
        (
            "COLOSSUS",
            Self {
                stand_height: 400,
                ..herc(MotionSet::E, [140, -100, 120, -120], [1000, 5600, 1900])
            },
        ),
    ];

    /// The playable HERC with this name, in any letter case.
    #[cfg(feature = "unstable")]
    pub fn named(name: &str) -> Option<Self> {
        let mut all = Self::PLAYABLE.into_iter();
        all.find_map(|(known, profile)| known.eq_ignore_ascii_case(name).then_some(profile))
    }
}

const fn herc(
    motion_set: MotionSet,
    [top_speed, reverse_limit, run_threshold, run_exit_speed]: [i16; 4],
    [radius, weight, pivot_height]: [i32; 3],
) -> Profile {
    Profile {
        top_speed,
        reverse_limit,
        run_threshold,
        run_exit_speed,
        acceleration: 30,
        turn_limit: 600,
        turn_acceleration: 150,
        stand_height: 0,
        motion_set,
        radius,
        weight,
        pivot_height,
        remove_on_death: false,
        lethal_amount: 0,
    }
}
