//! The update of one actor, in the original's order.

use super::{Turn, stages};
use crate::games::redguard::actor::{Attr, Collide};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::{SlopeCheck, spheres_of};
use crate::games::redguard::level::Cell;

/// With pre_validate set, machines at least this fast skip the obstacle probes.
const PRE_VALIDATE_FPS: i32 = 6;

impl Turn<'_> {
    pub(super) fn take_turn(&mut self) {
        if self.is_inert() {
            // A prop still forgets its last pose, or its riders would go on following an edit.
            return self.stage(&stages::PREPARE, |turn| {
                turn.save_pose();
                turn.select_default_group();
                turn.run_scripts();
                turn.age_collision_marks();
                turn.run_jump_window();
                turn.finish();
            });
        }
        self.stage(&stages::PREPARE, Self::prepare);
        if self.has_animation() {
            self.stage(&stages::ANIMATION, Self::animate);
        }
        if self.actor.movement.is_airborne() || self.actor.movement.arms_timer != 0 {
            self.stage(&stages::AIR, |turn| {
                turn.count_down_arms();
                turn.carry_through_air();
            });
        }
        let stage = if self.is_player() {
            &stages::CONTROLLER
        } else {
            &stages::SCRIPT
        };
        self.stage(stage, |turn| {
            turn.run_scripts();
            turn.age_collision_marks();
            turn.run_jump_window();
            turn.count_down_rope();
            turn.actor.footing.support_owner = None;
        });
        if self.has_step_to_continue() {
            self.stage(&stages::CONTINUATION, Self::continue_step);
        }
        let actor = &self.actor;
        self.observer
            .wanted_move(|| (actor.position - actor.history.previous_position).drawn());
        if self.has_ground_stage() && !self.actor.movement.on_rope {
            self.collide();
        }
        if let Some(ride) = self.ride() {
            self.stage(&stages::RIDING, |turn| turn.follow(ride));
        }
        self.stage(&stages::FINISH, Self::finish);
    }

    /// Whether the other stages would all do nothing, as for most of a map's furniture.
    fn is_inert(&self) -> bool {
        let (actor, script) = (&self.actor, &self.template.definition.script);
        let is_still = actor.movement.is_steady()
            && actor.movement.arms_timer == 0
            && actor.footing.support_owner.is_none()
            && actor.equipment.hand_item == 0
            && !actor.has_torch();
        let has_no_rules = !self.has_animation() && !self.is_player() && !self.has_ground_stage();
        is_still && has_no_rules && script.is_empty() && !actor.script.has_running_task()
    }

    fn has_ground_stage(&self) -> bool {
        let attributes = &self.actor.attributes;
        match self.has_static_model() {
            true => attributes.is_set(Attr::FALL_DAMAGE) && !attributes.is_set(Attr::FALL_HOLD),
            false => !self.actor.collision_mask().is_empty(),
        }
    }

    fn save_pose(&mut self) {
        let actor = &mut self.actor;
        (
            actor.history.previous_position,
            actor.history.previous_angles,
        ) = (actor.position, actor.angles);
        (self.called, self.slope_check, self.footfall) = Default::default();
    }

    pub fn prepare(&mut self) {
        self.save_pose();
        if self.is_player() {
            let ticks = self.ticks().clamp(0, 255) as u8;
            let controller = &mut self.state.controller;
            controller.contacts.clear();
            controller.support_history = controller.support_history.saturating_sub(ticks);
            self.apply_cheats();
        }
        self.tend_torch();
        // An actor with a playback record selects its default in the animation stage.
        if !self.has_animation() {
            self.select_default_group();
        }
        self.gather_candidates();
        self.working_shape = (
            spheres_of(&self.actor, self.level),
            self.actor.effective_angles(),
        );
        self.take_snapshot();
    }

    fn animate(&mut self) {
        self.refresh_bounds();
        self.select_default_group();
        if !self.actor.presence.animation_excluded {
            self.advance_animation();
            self.request(self.actor.default_group);
        }
        self.finish_climb();
        self.take_snapshot();
    }

    fn age_collision_marks(&mut self) {
        let ticks = self.ticks() as u8;
        let footing = &mut self.actor.footing;
        footing.last_collide_age = match footing.last_collide_age {
            _ if footing.last_collide.is_empty() => 0,
            age @ ..200 => age.wrapping_add(ticks),
            age => age,
        };
        (footing.last_collide, footing.overlapped) = Default::default();
    }

    /// The rope timer runs only while the player could catch another rope.
    fn count_down_rope(&mut self) {
        let (ticks, could_catch) = (self.ticks() as u8, self.is_player() && !self.holds_weapon());
        let movement = &mut self.actor.movement;
        if could_catch && movement.is_airborne() && !movement.on_rope {
            movement.rope_timer = movement.rope_timer.saturating_sub(ticks);
        }
    }

    fn collide(&mut self) {
        if self.has_static_model() {
            self.stage(&stages::SUPPORT, Self::find_footing);
            self.stage(&stages::GROUND, Self::meet_ground);
        } else {
            self.collide_as_figure();
        }
    }

    fn collide_as_figure(&mut self) {
        if self.probes_obstacles() {
            self.stage(&stages::OBSTACLES, Self::respond_to_obstacles);
        }
        let overlaps = self.actor.collides(Collide::OVERLAP) && !self.near.rounds.is_empty();
        if overlaps {
            self.stage(&stages::OVERLAP, Self::respond_to_overlaps);
        }
        self.stage(&stages::SLOPE, Self::check_slope);
        self.stage(&stages::SUPPORT, Self::find_footing);
        if self.actor.collides(Collide::GROUND) {
            let stage = if self.actor.living_state.is_on_ledge() {
                &stages::LEDGE
            } else {
                &stages::GROUND
            };
            self.stage(stage, Self::meet_ground);
        }
        if self.has_body_response()
            && self
                .stage(&stages::WALLS, Self::respond_to_walls)
                .is_continue()
        {
            if overlaps {
                self.stage(&stages::OVERLAP, Self::respond_to_overlaps);
            }
            self.stage(&stages::SEPARATION, Self::separate_from_faces);
        }
        self.stage(&stages::RECOVERY, Self::settle_collisions);
    }

    fn probes_obstacles(&self) -> bool {
        let state = self.actor.living_state;
        let is_fast =
            self.settings().pre_validate != 0 && self.state.clock.measured_fps >= PRE_VALIDATE_FPS;
        let is_exempt = if self.is_player() {
            self.state.outside.alternate_collision
        } else {
            state.is_on_ledge()
        };
        !is_exempt && (!is_fast || state.is_bouncing())
    }

    fn check_slope(&mut self) {
        if self.prevalidate() == SlopeCheck::RollBack {
            self.actor.position = self.actor.history.previous_position;
            self.actor.movement.step_counters = 0;
            self.cut_jump_short(Group::FIGHT_FALL);
        }
    }

    fn meet_ground(&mut self) {
        match self.actor.living_state {
            _ if self.has_static_model() => _ = self.respond_to_ground(),
            state if state.is_on_ledge() => _ = self.run_ledge_transition(),
            state if state.is_handling_sword() => self.handle_sword_in_place_of_ground(),
            _ => _ = self.respond_to_ground(),
        }
        self.keep_stable_position();
    }

    fn settle_collisions(&mut self) {
        // The count is the last body query's, even if that was another actor's.
        if self.state.scratch.body_contacts != 0 {
            self.actor.movement.sliding = 0;
        }
        self.actor.attributes[Attr::WEIGHT] = self.actor.attributes[Attr::RESERVED_WEIGHT];
        if self.needs_recovery() {
            self.recover();
        }
        if self.is_stranded_in_water() {
            self.leave_water();
        }
    }

    fn finish(&mut self) {
        self.apply_axis_locks();
        self.reset_unused_step_counters();
        self.keep_dry_position();
        let actor = &self.actor;
        // An edit moves an actor between updates, which only its cell shows.
        let has_moved = actor.position != actor.history.previous_position
            || Cell::of(actor.position.units()).0 != actor.presence.cell;
        if has_moved && !actor.is_attached() {
            self.register_move();
        }
    }
}
