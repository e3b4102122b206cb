//! The player's death, and the end of play.

use crate::engine::ActorId;
use crate::engine::field::{codes, fields};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::animation::Group;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const TICKS_IN_A_SECOND: i32 = 12;
const TICKS_TO_SINK: i32 = 12;
/// The widths, in map units, of the squares in which the effects of a death appear.
const WIDE_SCATTER: i32 = 32;
const NARROW_SCATTER: i32 = 8;

codes! {
    /// What ended play. The original does not keep this.
    pub struct Cause(u8) {
        NONE = 0, FALL = 1, SLIDE = 2, DEADLY_GROUND = 3, DEEP_WATER = 4, SCRIPT = 5, ENDLESS_FALL = 6,
    }
}

impl Cause {
    /// Whether it was what he stood on.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::DEADLY_GROUND | Self::DEEP_WATER)
    }
}

codes! {
    /// What the player dies in, which picks the effects around him.
    pub struct DeathMode(u8) {
        PLAIN = 0, BURNING = 1, DROWNING = 2,
    }
}

fields! {
    /// The player's death.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Death {
        /// Whether he is dying, which stops the controller and all further harm.
        pub dying: bool,
        /// The group that he dies in; 0 is none.
        pub group: Group,
        /// How long he has been dying.
        pub progress: i32 => unit("ticks"),
        /// What he dies in.
        pub mode: DeathMode,
        /// Whether a fatal fall onto steep ground kills him once the slide ends.
        pub after_slide: bool,
        /// How long he has been falling.
        pub falling_time: i32 => unit("ticks"),
        /// Whether the original would leave the world loop now.
        pub play_over: bool,
        /// What killed him.
        pub cause: Cause,
    }
}

impl Death {
    /// Why play is over or about to be.
    pub fn ending(&self) -> Option<&'static str> {
        (self.dying || self.play_over).then_some(match self.cause {
            Cause::FALL => "Killed by a fall",
            Cause::SLIDE => "Killed by a long slide",
            Cause::DEADLY_GROUND => "Killed by deadly ground",
            Cause::DEEP_WATER => "Drowned",
            Cause::SCRIPT => "Killed by a script",
            Cause::ENDLESS_FALL => "Fell out of the world",
            _ => "Dead",
        })
    }
}

impl Turn<'_> {
    pub(super) fn choose_death(&mut self, source: Option<ActorId>) {
        let inflicted = source
            .and_then(|id| self.other(id))
            .map_or(0, |source| source.attributes[Attr::ZAP_ANIM]);
        let death = &mut self.state.controller.death;
        if death.group != Group::IDLE {
            return;
        }
        if inflicted != 0 {
            death.group = Group(inflicted.into());
            return;
        }
        if self.actor.footing.surface.is_deep() {
            death.mode = DeathMode::DROWNING;
        }
        if self.actor.is_gremlin() {
            return;
        }
        if self.is_coming_down() {
            self.state.controller.death.group = Group::LAND_DEATH;
        } else if self.holds_weapon() {
            self.die_fighting();
        } else {
            self.force(Group::DEATH_EXPLORE);
        }
    }

    pub(super) fn go_on_dying(&mut self) {
        let usual = if self.holds_weapon() {
            Group::DEATH_FIGHT_HARD
        } else {
            Group::DEATH_EXPLORE
        };
        let ticks = self.ticks();
        let death = &mut self.state.controller.death;
        if death.group == Group::IDLE {
            death.group = usual;
        }
        death.progress = death.progress.wrapping_add(ticks);
        let group = death.group;
        self.force(group);
        self.show_death();
    }

    /// The flames and bubbles are not drawn, but they use up random numbers.
    fn show_death(&mut self) {
        let Death { mode, progress, .. } = self.state.controller.death;
        if mode == DeathMode::BURNING {
            self.scatter("lava flares", WIDE_SCATTER);
            for effect in ["lava flickers", "lava spatters"] {
                if self.random_below(progress / 6 + 1) == 0 {
                    self.scatter(effect, NARROW_SCATTER);
                }
            }
            if progress > TICKS_TO_SINK {
                self.scatter("lava closes over him", NARROW_SCATTER);
            }
        } else if mode == DeathMode::DROWNING
            && self.state.random.draw() & progress.wrapping_add(1) == 0
        {
            self.scatter("water splashes", NARROW_SCATTER);
            self.splash_rate();
        }
    }

    fn scatter(&mut self, effect: &'static str, width: i32) {
        let [x, z] = [(); 2].map(|()| self.random_below(width) - width / 2);
        self.event(rules::DEATH_EFFECT, || {
            format!("{effect}, {x:+} along X and {z:+} along Z")
        });
    }

    /// Runs as the player, late in each update.
    pub fn test_end_of_play(&mut self) {
        let (ticks, longest_fall) = (
            self.ticks(),
            self.settings()
                .player_fall_dead_time
                .wrapping_mul(TICKS_IN_A_SECOND),
        );
        let (death, playback) = (&mut self.state.controller.death, &self.actor.animation);
        let is_falling = self.actor.movement.falling.is_some();
        death.falling_time = if is_falling {
            death.falling_time.wrapping_add(ticks)
        } else {
            0
        };
        let real_frame = i16::from(playback.real_frame);
        let has_died = match death.group {
            _ if !death.dying => false,
            _ if self.actor.is_gremlin() && death.mode == DeathMode::DROWNING => {
                death.progress > TICKS_TO_SINK
            }
            group if group != playback.group => false,
            Group::MISC4 | Group::LAND_DEATH => playback.cursor <= real_frame,
            _ => playback.cursor != real_frame,
        };
        if death.play_over || !(has_died || death.falling_time > longest_fall) {
            return;
        }
        death.play_over = true;
        if !death.dying {
            death.cause = Cause::ENDLESS_FALL;
        }
        self.event(rules::DEATH_ENDS_PLAY, || "play ends".into());
    }
}
