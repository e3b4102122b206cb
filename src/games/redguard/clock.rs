//! From the time an update takes to its frame scale and ticks.

use super::rules;
use super::settings::Settings;
use crate::engine::field::fields;
use crate::engine::{Observer, Timing};

/// The PC's timer counts this fast, and the BIOS ticks once in 65536 counts.
const TIMER_COUNTS_PER_SECOND: u32 = 1_193_182;
const TIMER_COUNTS_PER_BIOS_TICK: u32 = 65_536;
const BIOS_TICKS_PER_WINDOW: i32 = 18;
const STARTUP_UPDATES: u8 = 12;
/// Long enough for several measuring windows, and for the smoothing to catch up with them.
const WARM_UP_SECONDS: u32 = 8;
const NOMINAL_SCALE: i32 = 256;
/// The frame rate that the clock assumes until it has measured one.
const NOMINAL_FPS: i32 = 12;

fields! {
    /// The shared timing of all actors.
    #[derive(Clone, Debug)]
    pub struct Clock {
        /// How much time this update covers; 256 is one nominal tick. Speeds are multiplied by it.
        pub frame_scale: i32 => unit("1/256 tick"),
        /// The whole nominal ticks that animation and timers advance by; it can be 0.
        pub ticks: i32 => unit("ticks"),
        /// The eighths of a tick that jumps and falls advance by.
        pub fine_ticks: i32 => unit("1/8 tick"),
        /// The frame rate that the scale was derived from.
        pub fps: i32 => unit("updates/s"),
        /// Updates counted in the last whole measuring window of 18 BIOS ticks.
        pub measured_fps: i32 => unit("updates/s"),
        /// Follows the measured rate in steps.
        pub smoothed_fps: i32 => unit("updates/s"),
        /// The scale that the frame rate asks for, which is used once start-up is over.
        pub next_scale: i32 => unit("1/256 tick"),
        /// Updates left in which the scale is held at 256.
        pub startup: u8 => unit("updates"),
        /// The part of a tick that is carried to the next update.
        pub tick_fraction: u8 => unit("1/256 tick"),
        /// Updates counted in the open measuring window.
        pub window_updates: i32 => unit("updates"),
        /// BIOS ticks counted in the open measuring window.
        pub window_ticks: i32 => unit("BIOS ticks"),
        /// How far the machine's timer is toward the next BIOS tick.
        pub timer_phase: u16 => unit("1/65536 BIOS tick"),
        /// Passes of the world loop.
        pub passes: u32,
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            frame_scale: NOMINAL_SCALE,
            ticks: 1,
            fine_ticks: 8,
            fps: NOMINAL_FPS,
            measured_fps: NOMINAL_FPS,
            smoothed_fps: NOMINAL_FPS,
            next_scale: NOMINAL_SCALE,
            startup: STARTUP_UPDATES,
            tick_fraction: 0,
            window_updates: 0,
            window_ticks: 0,
            timer_phase: 0,
            passes: 0,
        }
    }
}

/// The real time that an update with this timing stands for.
pub fn seconds_per_update(timing: Timing) -> f64 {
    f64::from(timer_counts(timing)) / f64::from(TIMER_COUNTS_PER_SECOND)
}

fn timer_counts(timing: Timing) -> u32 {
    match timing {
        Timing::Fps(fps) => TIMER_COUNTS_PER_SECOND / u32::from(fps.max(1)),
        Timing::Fixed { scale, .. } => {
            let scale_per_second = (NOMINAL_SCALE * NOMINAL_FPS) as u64;
            (u64::from(TIMER_COUNTS_PER_SECOND) * u64::from(scale.max(1)) / scale_per_second) as u32
        }
    }
}

impl Clock {
    /// Starts an update, and returns how many measuring windows ended.
    pub fn advance(&mut self, timing: Timing, settings: &Settings, observer: &mut Observer) -> i32 {
        self.passes = self.passes.wrapping_add(1);
        let counts = u32::from(self.timer_phase) + timer_counts(timing);
        self.timer_phase = (counts % TIMER_COUNTS_PER_BIOS_TICK) as u16;
        let windows = self.measure((counts / TIMER_COUNTS_PER_BIOS_TICK) as i32);
        self.derive_scale(settings, observer);
        match timing {
            Timing::Fixed { scale, ticks } => {
                self.accumulate(scale.into());
                self.ticks = ticks.into();
                self.fps = NOMINAL_SCALE * NOMINAL_FPS / i32::from(scale.max(1));
            }
            Timing::Fps(_) => {
                self.accumulate(self.next_scale);
                if self.startup > 0 {
                    (self.frame_scale, self.ticks, self.fine_ticks) = (NOMINAL_SCALE, 1, 8);
                    self.fps = NOMINAL_FPS;
                }
            }
        }
        self.startup = self.startup.saturating_sub(1);
        windows
    }

    /// Becomes the clock of a game that was started some seconds ago, at the rate given as text.
    pub fn warm_up(&mut self, fps: &str, settings: &Settings) -> Result<(), String> {
        let not_a_rate = |_| format!("`{fps}` is not a frame rate");
        let fps: u16 = fps.parse().map_err(not_a_rate)?;
        let (timing, passes) = (Timing::Fps(fps).checked()?, self.passes);
        *self = Self::default();
        for _ in 0..u32::from(STARTUP_UPDATES) + WARM_UP_SECONDS * u32::from(fps) {
            self.advance(timing, settings, &mut Observer::off());
        }
        self.passes = passes;
        Ok(())
    }

    /// Entering a world holds the scale again, but keeps the measurement.
    pub fn restart_countdown(&mut self) {
        self.startup = STARTUP_UPDATES;
    }

    /// Counts one update and the BIOS ticks it took, and returns how many windows ended.
    pub fn measure(&mut self, bios_ticks: i32) -> i32 {
        self.window_updates = self.window_updates.wrapping_add(1);
        self.window_ticks = self.window_ticks.wrapping_add(bios_ticks).max(0);
        let windows = self.window_ticks / BIOS_TICKS_PER_WINDOW;
        if windows > 0 {
            self.measured_fps = self.window_updates / windows;
            self.window_updates = 0;
            self.window_ticks %= BIOS_TICKS_PER_WINDOW;
        }
        windows
    }

    /// Smooths the frame rate and moves the next scale toward what that rate asks for.
    pub fn derive_scale(&mut self, settings: &Settings, observer: &mut Observer) {
        let gap = self.measured_fps.wrapping_sub(self.smoothed_fps);
        let half = if gap.unsigned_abs() >= 5 { gap / 2 } else { 0 };
        self.smoothed_fps = self.smoothed_fps.wrapping_add(half + gap.signum());

        let settled = self.startup == 0;
        let smooth = settled && settings.use_smooth_fps != 0;
        let fps = if smooth {
            self.smoothed_fps
        } else {
            self.measured_fps
        };
        self.fps = fps
            .max(settings.min_frame_rate)
            .min(settings.max_frame_rate);
        let per_second = settings.normal_frame_rate.wrapping_mul(NOMINAL_SCALE);
        let Some(target) = per_second.checked_div(self.fps) else {
            let text = || "the frame rate limits make the clock divide by zero".to_owned();
            return observer.event(rules::CLOCK_DIVIDES_BY_ZERO, text);
        };
        if !settled || settings.use_smooth_divisor == 0 || target <= self.next_scale {
            self.next_scale = target;
            return;
        }
        self.next_scale += 1;
        self.next_scale += match target.abs_diff(self.next_scale) {
            0 => 0,
            1..=5 => 1,
            6..=10 => 5,
            11..=20 => 10,
            _ => 20,
        };
    }

    /// The fine counter carries five fractional bits, which are the low bits of the tick's eight.
    fn accumulate(&mut self, scale: i32) {
        let before = i32::from(self.tick_fraction);
        let after = before.wrapping_add(scale);
        self.frame_scale = scale;
        self.ticks = after >> 8;
        self.fine_ticks = (after >> 5) - (before >> 5);
        self.tick_fraction = after as u8;
    }
}
