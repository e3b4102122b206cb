//! What drawing a frame does to the simulation: it turns matrices, places the models that others
//! collide with, applies deadly surfaces and finishes drawing a sword.

use super::Turn;
use crate::games::redguard::actor::{Actions, Attr, Collide, Surface};
use crate::games::redguard::animation::Group;
use crate::games::redguard::level::Look;
use crate::games::redguard::math::{Angle, Matrix, Units, truncate};
use crate::games::redguard::player::{Cause, DeathMode};
use crate::games::redguard::rules;

/// How far a model sinks in water or lava.
const SUNK: Units = Units(64);
/// A model that moves up or down in water by more than this makes a splash.
const QUIET_BOB: Units = Units(16);
/// The coverage of water that is deep.
const FULL_COVERAGE: i32 = 256;
const LETHAL: i32 = -255;

impl Turn<'_> {
    pub fn present(&mut self) {
        self.roster.outdate();
        let presence = &mut self.actor.presence;
        presence.model = -1;
        if presence.hidden || presence.excluded {
            return;
        }
        if !self.actor.is_attached() {
            self.refresh_matrix();
        }
        if let Some(pose) = self.template.pose(self.actor.animation.frame) {
            self.place_model(pose.model);
            self.actor.animation.previous_turn = self.actor.animation.turn;
        }
        self.present_weapon();
    }

    pub fn hide(&mut self) {
        self.roster.outdate();
        (self.actor.presence.hidden, self.actor.presence.model) = (true, -1);
    }

    /// A static model is back at once, and an animated one at the next presentation.
    pub fn show(&mut self) {
        self.actor.presence.hidden = false;
        if let Look::Static(model) = self.template.look {
            self.place_model(model);
        }
    }

    fn refresh_matrix(&mut self) {
        let (angles, previous) = (self.actor.angles, self.actor.history.previous_angles);
        let is_banking = self.is_player() && angles.roll != Angle::ZERO;
        let has_turned = angles != previous;
        if is_banking || (has_turned && self.actor.attributes.is_set(Attr::ROTATION)) {
            self.actor.matrix = Matrix::of(angles);
        } else if has_turned {
            self.actor.matrix = self.actor.matrix.refreshed(angles.minus(previous));
        }
    }

    fn place_model(&mut self, model: usize) {
        self.roster.outdate();
        let is_attached = self.actor.is_attached();
        // A link is worked out anew, as its owner's matrix may have turned since it was cached.
        let linked = self.linked_position().filter(|_| !is_attached);
        let mut place = linked.unwrap_or(self.actor.effective_position()).units();
        if !is_attached && linked.is_none() && self.actor.collides(Collide::GROUND) {
            self.drown_gremlin();
            place.y += self.sink();
            self.suffer_surface();
        }
        let presence = &mut self.actor.presence;
        (presence.model, presence.model_position) = (model as i32, place.real());
        presence.model_matrix = self.actor.matrix;
    }

    /// How far below the actor its model is placed.
    fn sink(&mut self) -> Units {
        let death = Some(self.state.controller.death).filter(|_| self.is_player());
        let progress = Units(death.map_or(0, |death| death.progress));
        let place = self.actor.effective_position().units();
        let coverage = match (self.actor.footing.surface, &self.level.terrain) {
            (Surface::WATER, _) => return SUNK,
            (surface, _) if surface.is_lethal() => return SUNK + progress,
            (surface, _) if !surface.is_water() => return Units::ZERO,
            _ if death.is_some_and(|death| death.dying) => return SUNK + progress,
            (Surface::DEEPWATER, _) => FULL_COVERAGE,
            (_, terrain) => terrain.as_ref().map_or(0, |terrain| {
                (terrain.surface_at(place).1 * 2).min(FULL_COVERAGE)
            }),
        };
        let swims = self
            .actor
            .group()
            .is_between(Group::SWIM_IDLE, Group::SWIM_BACKWARD);
        let depth = Units(coverage >> 2)
            + if swims {
                self.settings().swim_depth
            } else {
                Units::ZERO
            };
        let bob = (Units(truncate(self.actor.presence.model_position.y)) - place.y - depth).abs();
        if bob > QUIET_BOB {
            self.event(rules::WATER_BOBS, || {
                format!("the model moves {bob} in the water, which splashes")
            });
        }
        depth
    }

    fn drown_gremlin(&mut self) {
        let surface = self.actor.footing.surface;
        if self.is_player() && self.actor.is_gremlin() && surface.is_water() {
            self.actor.movement.forget(Actions::all());
            if surface.is_deep() {
                self.change_player_health(LETHAL, Cause::DEEP_WATER, None);
            }
        }
    }

    fn suffer_surface(&mut self) {
        let (surface, is_player) = (self.actor.footing.surface, self.is_player());
        if is_player && surface == Surface::LAVA {
            self.state.controller.death.mode = DeathMode::BURNING;
        }
        let movement = &self.actor.movement;
        if surface.is_lethal() && !movement.queued.is_some() && !movement.wants_jump() {
            match is_player {
                true => self.change_player_health(LETHAL, Cause::DEADLY_GROUND, None),
                false => self.change_health(LETHAL, Cause::DEADLY_GROUND),
            }
        }
    }
}
