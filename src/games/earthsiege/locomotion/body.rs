//! A walking body, and the root step that moves it.

use super::channel::Animator;
use super::{Channel, Profile};
use crate::engine::Observer;
use crate::engine::field::{codes, fields};
use crate::games::earthsiege::clock::animation_time;
use crate::games::earthsiege::math::{Angle, Matrix, Vector};
use crate::games::earthsiege::rules;

codes! {
    /// The condition of a HERC's legs. Any other value acts as healthy.
    pub struct Legs(u8) {
        HEALTHY = 0,
        LIGHT_DAMAGE = 1,
        HEAVY_DAMAGE = 2,
        DISABLED = 3,
    }
}

fields! {
    /// All that a HERC's movement reads and writes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Body {
        /// Where its origin is. Walking never changes Z.
        pub position: Vector,
        /// Which way it faces: 0 is +Y, and 16384 is -X.
        pub yaw: Angle,
        /// The player's lever, from -1024 to 1024. A collision clears it.
        pub throttle: i16,
        /// The speed that steering and impacts read. It is an animation rate, not a distance.
        pub speed: i16,
        /// The change of yaw in each frame.
        pub turn: i16,
        /// The animation rate of the next root step, with 256 for real time. This moves the body, and often lags behind the speed.
        pub rate: i16,
        /// While above 0, an AI's speed goal is overridden. It falls by the ratio in each frame.
        pub recovery: i16,
        /// Whether that recovery is at the reverse limit, and not at top speed.
        pub recovers_backwards: bool,
        /// What the last collision gave an AI's obstacle avoidance, which is not modelled.
        pub avoidance_bias: i16,
        /// Damaged legs cut the speed goal, and disabled ones make it fall.
        pub legs: Legs,
        /// Whether a disabled HERC has finished falling.
        pub collapsed: bool,
        /// The animation that moves it.
        pub animation: Channel,
        /// Its kind's figures. Changing them here affects this HERC alone.
        pub profile: Profile,
    }
}

impl Body {
    /// A healthy body standing at a position, to which its stand height is not added.
    pub fn new(profile: Profile, position: Vector, yaw: Angle) -> Self {
        Self {
            position,
            yaw,
            throttle: 0,
            speed: 0,
            turn: 0,
            rate: 0,
            recovery: 0,
            recovers_backwards: false,
            avoidance_bias: 0,
            legs: Legs::HEALTHY,
            collapsed: false,
            animation: Channel::standing(),
            profile,
        }
    }

    /// Plays a frame's worth of animation and makes the movement that it carries.
    pub fn root_step(&mut self, ratio: u16, observer: &mut Observer) {
        let (rate, before) = (self.rate, self.animation);
        let mut animator = self.animator(observer);
        animator.set_rate(rate);
        let moved = animator.play(animation_time(ratio));
        self.position = self.position + Matrix::from_yaw(self.yaw).rotate(moved.translation);
        self.yaw = self.yaw + moved.matrix.yaw();
        if rate != 0 {
            observer.event(rules::ANIMATION_PLAYS, || {
                let [from, to] =
                    [before, self.animation].map(|at| format!("{} +{}", at.here, at.elapsed));
                format!(
                    "plays {from} to {to} at rate {rate}, which moves it {}",
                    moved.translation.y
                )
            });
        }
    }

    pub(super) fn animator<'a>(&'a mut self, observer: &'a mut Observer) -> Animator<'a> {
        Animator {
            channel: &mut self.animation,
            set: self.profile.motion_set,
            observer,
        }
    }
}
