//! Taking back a move that ended somewhere an actor may not be.

use crate::engine::{FaceClass, Verdict};
use crate::games::redguard::actor::{Attr, Marks, Motion};
use crate::games::redguard::animation::Playback;
use crate::games::redguard::collision::{GROUND_LIMIT, Log, Segment, SegmentQuery, Sides};
use crate::games::redguard::math::{Angle, Q8, translate};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// An actor that has been colliding for longer than this many ticks is also nudged off walls.
const STUCK_AGE: u8 = 16;
/// How far ahead ground spares an actor from being put back.
const LOOK_AHEAD: Q8 = Q8(6144);

/// What a rollback restores, as it was after this update's animation stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snapshot {
    animation: Playback,
    step_counters: u8,
}

impl Turn<'_> {
    pub fn take_snapshot(&mut self) {
        self.snapshot = Snapshot {
            animation: self.actor.animation,
            step_counters: self.actor.movement.step_counters,
        };
    }

    fn roll_back(&mut self) {
        self.actor.animation = self.snapshot.animation;
        self.actor.movement.step_counters = self.snapshot.step_counters;
        self.actor.attributes[Attr::WEIGHT] = 0;
        self.actor.mark(Marks::ROLLED_BACK);
    }

    /// Whether the actor has slid or fallen where it should keep its footing.
    pub fn needs_recovery(&self) -> bool {
        let movement = &self.actor.movement;
        let slips = movement.sliding != 0 || movement.falling.is_some();
        let runs_out_landing = self.snapshot.animation.group.is_running_landing();
        (slips && self.actor.attributes.is_set(Attr::STICK_TO_SURFACE))
            || (runs_out_landing && (slips || self.state.scratch.surface_veto))
    }

    /// Puts the actor back on its last firm spot, unless there is ground just ahead.
    pub fn recover(&mut self) {
        if !self.actor.history.stable_valid || self.finds_ground_ahead() {
            return;
        }
        self.event(rules::RECOVERY_TO_FIRM_SPOT, || {
            "put back on the last firm spot, to keep it from slipping off".into()
        });
        let (attempted, falling) = (self.actor.position, self.actor.movement.falling);
        self.relocate(self.actor.history.stable_position);
        (self.actor.movement.falling, self.actor.movement.sliding) = (Motion::NONE, 0);
        self.roll_back();
        if self.is_player() {
            if !self.respond_to_ground() {
                self.actor.position = attempted;
                self.actor.history.stable_valid = false;
                self.actor.movement.falling = falling;
            }
            return;
        }
        let rate = self.actor.attributes.number(Attr::TURN_SPEED);
        let turn = self.random_below(rate * 4) - rate * 2;
        self.actor.turn_by(Angle(turn));
        if self.actor.footing.last_collide_age > STUCK_AGE {
            self.push_bounds_out();
        }
    }

    /// The probe has candidate lists of its own.
    fn finds_ground_ahead(&mut self) -> bool {
        let ordinary = std::mem::take(&mut self.near);
        self.gather_candidates();
        let found = !self.has_animation() || self.probe_ground_ahead();
        self.near = ordinary;
        found
    }

    fn probe_ground_ahead(&mut self) -> bool {
        let ahead = translate(
            self.actor.effective_position(),
            self.actor.angles.heading,
            LOOK_AHEAD,
        )
        .units();
        let (feet, reach) = (self.feet(ahead), self.settings().post_collide_height);
        let segment = Segment::vertical(feet, reach);
        let mut log = Log::open(self.observer, rules::SUPPORT_RECOVERY_SEGMENT, || {
            segment.shapes()
        });
        let mut query = SegmentQuery::new(segment, Sides::Both);
        let on_model = self.near.solids.iter().find_map(|solid| {
            for &touch in query.against(solid, &mut log) {
                if touch.class() == FaceClass::Ground {
                    log.touch(solid, &touch, Verdict::Hit, "the first ground");
                    return Some(touch.point.y);
                }
                log.reject(
                    solid,
                    &touch,
                    "too steep",
                    rules::FACE_IS_GROUND.margin(touch.normal.y, GROUND_LIMIT),
                );
            }
            None
        });
        let mut found = on_model.is_some();
        if let Some(height) = on_model {
            self.actor.position = ahead.with_y(height - self.actor.leg_height()).q8();
        } else if let Some(ground) = self.ground_at(ahead) {
            found = (segment.from.y..=segment.to.y).contains(&ground.whole_height());
            let (verdict, reason) = if found {
                (Verdict::Hit, "within reach")
            } else {
                (Verdict::Miss, "out of reach")
            };
            let gap = (ground.whole_height() - feet.y).abs();
            log.ground(&ground, ahead, verdict, reason)
                .margin(rules::RECOVERY_WITHIN_REACH.margin(gap, reach));
        }
        log.close_as(self.observer, found, "may go on to", "no ground ahead");
        found
    }

    /// Only the player enters water.
    pub fn is_stranded_in_water(&self) -> bool {
        !self.is_player()
            && !self.actor.movement.is_airborne()
            && self.actor.footing.surface.is_water()
    }

    pub fn leave_water(&mut self) {
        self.event(rules::RECOVERY_OUT_OF_WATER, || {
            "put back out of the water".into()
        });
        self.actor.position = self.actor.history.dry_position;
        self.roll_back();
    }

    pub fn keep_dry_position(&mut self) {
        if !self.actor.footing.surface.is_water() || self.actor.movement.falling.is_some() {
            self.actor.history.dry_position = self.actor.position;
        }
    }
}
