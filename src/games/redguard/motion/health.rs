//! Health as every actor has it. The player's own is in `player::health`.

use crate::games::redguard::actor::{Attr, Lifecycle};
use crate::games::redguard::animation::Group;
use crate::games::redguard::player::Cause;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;
use crate::games::redguard::weapons::Move;

impl Turn<'_> {
    /// Whether the actor's attributes let its health change.
    pub fn is_vulnerable(&self) -> bool {
        let attributes = &self.actor.attributes;
        !attributes.is_set(Attr::INVULNERABLE)
            && (!attributes.is_set(Attr::NPC) || self.is_in_stance())
    }

    /// Adds to the actor's health, which can kill it.
    pub fn change_health(&mut self, change: i32, cause: Cause) {
        if !self.is_vulnerable() {
            return;
        }
        if self.is_player() {
            return self.change_player_health(change, cause, None);
        }
        if self.add_health(change, u8::MAX) > 0 {
            return;
        }
        self.actor.lifecycle = Lifecycle::DEAD;
        if self.holds_weapon() {
            self.die_fighting();
        } else {
            self.force(if self.is_coming_down() {
                Group::LAND_DEATH
            } else {
                Group::DEATH_EXPLORE
            });
        }
    }

    /// Returns the health that is left.
    pub fn add_health(&mut self, change: i32, most: u8) -> u8 {
        let before = self.actor.attributes[Attr::HEALTH];
        let after = i32::from(before).wrapping_add(change).clamp(0, most.into()) as u8;
        self.actor.attributes[Attr::HEALTH] = after;
        if after < before {
            self.event(rules::HEALTH_FALLS, || {
                format!("health falls from {before} to {after}")
            });
        }
        after
    }

    pub fn is_coming_down(&self) -> bool {
        self.actor.movement.falling.is_some() || self.actor.group().is_armed_landing()
    }

    pub fn die_fighting(&mut self) {
        let (dying, dead) = match self.has_group(Group::DEATH_FIGHT_HARD) {
            true => (Group::DEATH_FIGHT_HARD, Group::DEATH_FIGHT_HARD_END),
            false => (Group::DEATH_FIGHT_STAB, Group::DEATH_FIGHT_STAB_END),
        };
        self.force(dying);
        self.actor.combat.death_group = dead;
        self.actor.combat.action = Move::NONE;
    }
}
