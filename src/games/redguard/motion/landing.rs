//! The end of a fall, and the harm that it does.

use crate::engine::FaceClass;
use crate::games::redguard::actor::{Motion, Surface};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Support;
use crate::games::redguard::math::{Q8, Units};
use crate::games::redguard::player::Cause;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// More than any health byte holds.
const FATAL: i32 = -256;

impl Turn<'_> {
    pub(super) fn land(&mut self, support: &Support) {
        self.actor.movement.rope_timer = 0;
        let surface = self.surface_of(Some(*support));
        self.actor.footing.surface = surface;
        let distance = if surface.is_water() {
            Q8::ZERO
        } else {
            self.fall_distance()
        };
        let settings = self.settings();
        let (hurts, kills, zap) = (
            settings.fall_hurt_height,
            settings.fall_death_height,
            settings.fall_hurt_zap,
        );
        self.report_landing(surface, distance, hurts, kills);
        if distance > kills.q8() {
            if self.is_player() && support.class == FaceClass::Steep {
                self.state.controller.death.after_slide = true;
                return self.event(rules::FALL_DEATH_DEFERRED, || {
                    "the ground is steep, so the fall kills only once he is not sliding".into()
                });
            }
            self.crumple(Group::LAND_DEATH);
            self.change_health(FATAL, Cause::FALL);
        } else if distance <= hurts.q8() {
            self.request_landing();
        } else if !surface.is_water() && !surface.is_lethal() {
            self.request(Group::LAND_HURT);
            self.change_health(zap.wrapping_neg(), Cause::FALL);
        }
        self.actor.movement.falling = Motion::NONE;
    }

    /// Others play this group. The player is only marked to die in the fatal landing's.
    pub(super) fn crumple(&mut self, group: Group) {
        if self.is_player() {
            self.state.controller.death.group = Group::LAND_DEATH;
        } else {
            self.request(group);
        }
    }

    fn report_landing(&mut self, surface: Surface, distance: Q8, hurts: Units, kills: Units) {
        self.event(rules::FALL_LANDS, || match surface.is_water() {
            true => "lands in water, which breaks any fall".into(),
            false => format!("lands {distance} units from the fall's origin; over {hurts} hurts and over {kills} kills"),
        });
    }

    fn request_landing(&mut self) {
        // The original asks about the player's weapon here, whoever is landing.
        let player_is_armed = self.is_armed(self.player());
        let group = match self.actor.movement.falling.kind() {
            Motion::RUNNING_JUMP if player_is_armed => Group::FIGHT_LAND_RIGHT,
            Motion::RUNNING_JUMP => self
                .actor
                .by_torch(Group::LAND_RIGHT, Group::LAND_RIGHT_TORCH),
            Motion::RUNNING_JUMP_LEFT if player_is_armed => Group::FIGHT_LAND_LEFT,
            Motion::RUNNING_JUMP_LEFT => self
                .actor
                .by_torch(Group::LAND_LEFT, Group::LAND_LEFT_TORCH),
            _ if self.holds_weapon()
                && self
                    .actor
                    .group()
                    .is_between(Group::FIGHT_FALL_ATTACK, Group::FIGHT_LAND_ATTACK) =>
            {
                return;
            }
            _ => self.plain_landing_group(),
        };
        self.request(group);
    }

    pub(super) fn plain_landing_group(&self) -> Group {
        match self.holds_weapon() {
            true => Group::FIGHT_LAND,
            false => self.actor.by_torch(Group::LAND, Group::LAND_TORCH),
        }
    }
}
