//! Paces updates against the wall clock.

/// The speeds on offer, as multiples of the game's own.
pub const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// A displayed frame counts for no more than this, one update or twice one of the last few, so
/// steady slowness is made up for and a stall is not.
const LONGEST_FRAME_SECONDS: f64 = 0.05;
/// Frames that are steadily longer than this are stalls all the same.
const LONGEST_STEADY_SECONDS: f64 = 0.5;

/// Pinned timing can make an update take no time at all.
const SHORTEST_UPDATE_SECONDS: f64 = 0.001;

pub struct Playback {
    pub speed: f64,
    playing: bool,
    /// Updates owed. The fraction is how far the drawing has come from the frame before.
    owed: f64,
    last_time: Option<f64>,
    /// How long the last frames took.
    recent: [f64; 3],
    /// The frame at which this play pauses by itself.
    end: Option<usize>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: 1.0,
            playing: false,
            owed: 0.0,
            last_time: None,
            recent: [0.0; 3],
            end: None,
        }
    }
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Starts with an update at once, so that the drawing goes on from where it stands.
    pub fn play(&mut self) {
        (self.playing, self.owed, self.last_time) = (true, 1.0, None);
        self.end = None;
    }

    pub fn play_to(&mut self, frame: usize) {
        self.play();
        self.end = Some(frame);
    }

    pub fn ends_at(&self, frame: usize) -> bool {
        self.end.is_some_and(|end| frame >= end)
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    /// Moves along [`SPEEDS`].
    pub fn shift_speed(&mut self, steps: isize) {
        let index = SPEEDS.partition_point(|speed| *speed < self.speed);
        self.speed = SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    /// How many updates to run, now that the clock shows `now` seconds.
    pub fn updates_due(&mut self, now: f64, seconds_per_update: f64) -> usize {
        if !self.playing {
            return 0;
        }
        let period = seconds_per_update.max(SHORTEST_UPDATE_SECONDS);
        let elapsed = self.last_time.replace(now).map_or(0.0, |last| now - last);
        let steady = 2.0 * self.recent.into_iter().fold(0.0, f64::max);
        self.recent = [elapsed, self.recent[0], self.recent[1]];
        let most = steady
            .min(LONGEST_STEADY_SECONDS)
            .max(period)
            .max(LONGEST_FRAME_SECONDS);
        self.owed += elapsed.clamp(0.0, most) * self.speed / period;
        let due = self.owed.floor();
        self.owed -= due;
        due as usize
    }

    /// Where to draw between the frame before (0) and the current one (1).
    pub fn blend(&self) -> f32 {
        if self.playing { self.owed as f32 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn updates(speed: f64, period: f64, times: impl Iterator<Item = f64>) -> Vec<usize> {
        let mut playback = Playback {
            speed,
            ..Playback::default()
        };
        playback.play();
        times.map(|now| playback.updates_due(now, period)).collect()
    }

    #[test]
    fn the_pace_follows_the_game_and_the_speed() {
        let second = || (0..=64).map(|frame| f64::from(frame) / 64.0);
        assert_eq!(updates(1.0, 0.125, second()).iter().sum::<usize>(), 1 + 8);
        assert_eq!(updates(4.0, 0.125, second()).iter().sum::<usize>(), 1 + 32);
    }

    #[test]
    fn a_stall_is_not_followed_by_a_burst() {
        let times = [0.0, 0.0625, 5.0, 5.01];
        assert_eq!(updates(1.0, 0.125, times.into_iter()), [1, 0, 1, 0]);
    }

    #[test]
    fn steadily_slow_drawing_keeps_real_time() {
        let due = updates(1.0, 0.125, (0..=8).map(|frame| f64::from(frame) * 0.375));
        assert_eq!(due[2..], [3; 7]);
    }

    #[test]
    fn so_do_slow_pictures_among_quick_ones() {
        let times = (0..=8).flat_map(|pair| [0.0, 0.015625].map(|it| it + f64::from(pair) * 0.375));
        assert_eq!(
            updates(1.0, 0.125, times)[3..17].iter().sum::<usize>(),
            7 * 3
        );
    }

    #[test]
    fn an_update_that_takes_no_time_does_not_run_away() {
        assert!(updates(1.0, 0.0, [0.0, 1.0].into_iter())[1] <= 50);
    }

    #[test]
    fn the_drawing_is_between_frames_only_while_playing() {
        let mut playback = Playback::default();
        playback.play();
        playback.updates_due(0.0, 0.125);
        playback.updates_due(0.03125, 0.125);
        assert_eq!(playback.blend(), 0.25);
        playback.pause();
        assert_eq!(playback.blend(), 1.0);
    }
}
