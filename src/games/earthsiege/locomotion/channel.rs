//! The animation channel: which frame plays, where it leaves for another sequence, and the
//! movement that playing it makes.

use super::{Cursor, FRAME_TIME, Motion, MotionSet, Route, Sequence};
use crate::engine::Observer;
use crate::engine::field::fields;
use crate::games::earthsiege::math::Transform;
use crate::games::earthsiege::rules;

const NO_EXIT: i16 = -1;

fields! {
    /// The state of a HERC's legs.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Channel {
        /// The frame that is playing.
        pub here: Cursor,
        /// The frame that is being blended toward.
        pub ahead: Cursor,
        /// The time since `here`. `ahead` is reached at 100.
        pub elapsed: i16,
        /// The movement from `here` to `ahead`.
        pub motion: Motion,
        /// Whether that is a transition between sequences.
        pub blending: bool,
        /// The sequence requested last. Arriving in it does not clear this.
        pub wanted: Sequence,
        /// The frame from which `route` leaves, or -1.
        pub exit: i16,
        /// The transition to take at `exit`.
        pub route: Route,
        /// The rate of the last root step, with 256 for real time. Its sign steers the search for an exit.
        pub rate: i16,
    }
}

impl Channel {
    pub(super) fn standing() -> Self {
        let sequence = Sequence::STAND;
        Self {
            here: Cursor { sequence, frame: 0 },
            ahead: Cursor { sequence, frame: 1 },
            elapsed: 0,
            motion: Motion::default(),
            blending: false,
            wanted: Sequence::NONE,
            exit: NO_EXIT,
            route: Route::default(),
            rate: 0,
        }
    }
}

/// A channel with what it needs to play.
pub(super) struct Animator<'a> {
    pub channel: &'a mut Channel,
    pub set: MotionSet,
    pub observer: &'a mut Observer,
}

impl Animator<'_> {
    /// Jumps to the start of a sequence, with no transition.
    pub fn reset(&mut self, sequence: Sequence) {
        let here = Cursor { sequence, frame: 0 };
        (self.channel.here, self.channel.ahead) = (here, self.set.beside(here, 1));
        self.channel.elapsed = 0;
        self.load();
        self.cancel();
    }

    pub fn cancel(&mut self) {
        self.channel.wanted = Sequence::NONE;
        self.channel.exit = NO_EXIT;
        self.channel.blending = false;
    }

    /// Looks for the next frame, in the direction of play, with a transition to a sequence.
    pub fn request(&mut self, wanted: Sequence) {
        (self.channel.wanted, self.channel.exit) = (wanted, NO_EXIT);
        if wanted == Sequence::NONE {
            return;
        }
        let (set, Channel { here, ahead, .. }) = (self.set, *self.channel);
        let (frame, direction) = match self.channel.rate < 0 {
            true => (here.frame, -1),
            false => (ahead.frame, 1),
        };
        let first = Cursor { frame, ..here };
        if !set.has(first) {
            self.observer.event(rules::ANIMATION_EXIT_SEARCH_LOST, || {
                format!("the search for an exit begins at {first}, which does not exist; the original can hang")
            });
        }
        let found = (0..set.frames(here.sequence))
            .map(|count| set.beside(first, count * direction))
            .find_map(|exit| Some((exit, set.route(exit, wanted)?)));
        if let Some((exit, route)) = found {
            (self.channel.exit, self.channel.route) = (exit.frame, route);
        }
        self.observer
            .event(rules::ANIMATION_REQUESTED, || match found {
                Some((exit, route)) => {
                    format!("asks for {}: leaves {exit} for {}", wanted.name(), route.to)
                }
                None => format!(
                    "asks for {}: no route from {}",
                    wanted.name(),
                    here.sequence.name()
                ),
            });
    }

    /// The controls ask while the old rate holds, so a change of direction searches again.
    pub fn set_rate(&mut self, rate: i16) {
        let old = std::mem::replace(&mut self.channel.rate, rate);
        if (old < 0) != (rate < 0) {
            self.request(self.channel.wanted);
        }
    }

    /// Plays some time at the channel's rate, and gives the movement in the body's own frame.
    pub fn play(&mut self, time: i64) -> Transform {
        let mut moved = self.partial().inverse();
        // The shift floors, so reverse play is slightly faster.
        let step = ((time * i64::from(self.channel.rate)) >> 8) as i16;
        if step != 0 {
            let Channel { here, exit, .. } = *self.channel;
            let is_at_start = here.frame == 0 && !here.sequence.loops() && exit != 0;
            match self.channel.elapsed.wrapping_add(step) {
                0 => self.rest_on_frame(),
                ..0 if is_at_start => self.rest_on_frame(),
                elapsed @ ..0 => self.play_backwards(elapsed, &mut moved),
                elapsed => self.play_forwards(elapsed, &mut moved),
            }
        }
        self.partial().then(&moved)
    }

    fn rest_on_frame(&mut self) {
        self.channel.elapsed = 0;
        if self.channel.blending {
            self.channel.ahead = self.set.beside(self.channel.here, 1);
            self.load();
        }
    }

    fn play_backwards(&mut self, mut elapsed: i16, moved: &mut Transform) {
        while elapsed < 0 {
            self.channel.ahead = self.channel.here;
            match self.take_route() {
                Some(entry) => self.channel.here = entry,
                None => {
                    self.channel.here = self.set.beside(self.channel.here, -1);
                    self.load();
                }
            }
            *moved = self.whole().inverse().then(moved);
            elapsed += FRAME_TIME;
        }
        self.channel.elapsed = elapsed;
    }

    fn play_forwards(&mut self, mut elapsed: i16, moved: &mut Transform) {
        while elapsed >= FRAME_TIME {
            *moved = self.whole().then(moved);
            elapsed -= FRAME_TIME;
            self.channel.here = self.channel.ahead;
            match self.take_route() {
                Some(entry) => self.channel.ahead = entry,
                None => {
                    self.channel.ahead = self.set.beside(self.channel.here, 1);
                    self.load();
                }
            }
        }
        self.channel.elapsed = elapsed;
    }

    /// Begins the transition if this is its frame, and gives the frame that it leads to.
    fn take_route(&mut self) -> Option<Cursor> {
        let channel = &mut *self.channel;
        (channel.here.frame == channel.exit).then(|| {
            let Route { to, distance } = channel.route;
            channel.motion = Motion { distance, yaw: 0 };
            (channel.blending, channel.exit) = (true, NO_EXIT);
            to
        })
    }

    fn load(&mut self) {
        let (set, here) = (self.set, self.channel.here);
        self.channel.blending = false;
        self.channel.motion = set.motion(here).unwrap_or_else(|| {
            self.observer.event(rules::ANIMATION_FRAME_MISSING, || {
                format!("motion set {set} has no frame {here}; it moves nothing")
            });
            Motion::default()
        });
    }

    fn whole(&self) -> Transform {
        self.channel.motion.after(FRAME_TIME)
    }

    fn partial(&self) -> Transform {
        self.channel.motion.after(self.channel.elapsed)
    }
}
