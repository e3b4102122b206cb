//! Changes to the player's health, and how he reacts to them.

use super::Cause;
use crate::engine::ActorId;
use crate::games::redguard::actor::Lifecycle;
use crate::games::redguard::animation::Group;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The most that the player has, and what a new game gives him.
pub const FULL_HEALTH: u8 = 100;

impl Turn<'_> {
    /// Adds to the player's health, which can kill him.
    pub fn change_player_health(&mut self, change: i32, cause: Cause, source: Option<ActorId>) {
        if self.state.controller.death.dying {
            return;
        }
        if change < 0 {
            self.let_go();
        }
        let is_immortal = self.state.outside.death_suppressed || self.state.cheats.drevil != 0;
        if self.add_player_health(change) > 0 || is_immortal {
            let death = &mut self.state.controller.death;
            (death.group, death.progress) = (Group::IDLE, 0);
            if change < 0 {
                self.flinch();
            }
            return;
        }
        let death = &mut self.state.controller.death;
        (death.dying, death.progress, death.cause) = (true, 0, cause);
        self.actor.lifecycle = Lifecycle::DEAD;
        let ground = cause
            .is_ground()
            .then(|| self.level.deadly_ground_under(&self.actor))
            .flatten();
        self.event(rules::DEATH_PLAYER_DIES, || match ground {
            Some(ground) => format!("the player dies: {ground}"),
            None => "the player dies".into(),
        });
        self.choose_death(source);
    }

    /// Adds to the player's health, which never kills him.
    pub fn adjust_player_health(&mut self, change: i32) {
        if !self.state.controller.death.dying {
            self.add_player_health(change);
            if change < 0 {
                self.flinch();
            }
        }
    }

    fn add_player_health(&mut self, change: i32) -> u8 {
        let change = if self.state.cheats.drevil != 0 {
            change.max(0)
        } else {
            change
        };
        self.add_health(change, FULL_HEALTH)
    }

    fn let_go(&mut self) {
        self.release_ledge();
        self.leave_rope();
    }

    fn flinch(&mut self) {
        const HURT: [Group; 6] = [
            Group::LAND_HURT,
            Group::LAND_DEATH,
            Group::FIGHT_HURT_1,
            Group::FIGHT_HURT_2,
            Group::EXPLORE_HURT_1,
            Group::EXPLORE_HURT_2,
        ];
        if HURT.contains(&self.actor.group()) || HURT.contains(&self.actor.animation.pending) {
            return;
        }
        let is_even = self.state.random.draw() % 2 == 0;
        self.request(match (self.holds_weapon(), is_even) {
            (true, true) => Group::FIGHT_HURT_2,
            (true, false) => Group::FIGHT_HURT_1,
            (false, true) => Group::EXPLORE_HURT_2,
            (false, false) => Group::EXPLORE_HURT_1,
        });
        self.let_go();
    }
}
