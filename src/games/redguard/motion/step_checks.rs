//! What is looked at before a step is taken.

use super::Side;
use crate::engine::{FaceClass, Margin, Probe, Rule, Shape, Verdict};
use crate::games::redguard::actor::{Attr, Collide, Lifecycle, Marks, Motion, Surface};
use crate::games::redguard::animation::GroupClass;
use crate::games::redguard::collision::{GROUND_LIMIT, Log, PlacedSpheres, Sides, classify};
use crate::games::redguard::math::{Position, Q8, Units, rotate_offset, translate};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const TOO_STEEP: &str = "the ground there is too steep";
/// How far a swimmer looks for a shore.
const SHORE_LOOK: Q8 = Q8(64 * 256);
/// How far behind a fighter the point is that it tests.
const RETREAT_LOOK: Q8 = Q8(56 * 256);
/// How far that point is above the step height.
const RETREAT_RISE: Units = Units(30);

impl Turn<'_> {
    fn skips_step_checks(&self) -> bool {
        self.actor.lifecycle == Lifecycle::NAVIGATING && !self.actor.collides(Collide::BODY)
    }

    /// A run looks only for steep ground, and only while it starts. So it can meet walls and
    /// leave ledges.
    pub fn may_run(&mut self) -> bool {
        if self.actor.movement.is_at_full_speed(Side::Forward) || self.skips_step_checks() {
            return true;
        }
        let ahead = (self.actor.attributes.length(Attr::FORWARD_SPEED) >> 1)
            .q8()
            .scaled(self.scale());
        let proposed = translate(self.actor.position, self.actor.angles.heading, ahead);
        let refusal = self.is_too_steep(proposed).then_some(TOO_STEEP);
        if refusal.is_some() {
            self.report_step_check(Side::Forward, proposed, refusal, None);
        }
        refusal.is_none()
    }

    /// The place that a careful step tests: one step beyond the actor's bounds.
    pub fn step_probe_position(&self, side: Side) -> Position {
        let (bounds, attributes) = (&self.actor.bounds, &self.actor.attributes);
        let (x, z) = match side {
            Side::Forward => (
                Units::ZERO,
                bounds.positive.z + attributes.length(Attr::FORWARD_WALK),
            ),
            Side::Backward => (
                Units::ZERO,
                -(bounds.negative.z + attributes.length(Attr::BACKWARD_WALK)),
            ),
            Side::Left => (
                -(bounds.negative.x + attributes.length(Attr::SIDE_SPEED)),
                Units::ZERO,
            ),
            Side::Right => (
                bounds.positive.x + attributes.length(Attr::SIDE_SPEED),
                Units::ZERO,
            ),
        };
        let offset = Position::new(x.q8(), Q8::ZERO, z.q8());
        self.actor.position + self.actor.matrix.to_world(offset).level()
    }

    /// A walk or a sidestep needs room for the body, and firm ground that is not steep.
    pub fn may_step(&mut self, side: Side) -> bool {
        if self.skips_step_checks() {
            return true;
        }
        let proposed = self.step_probe_position(side);
        let refusal = self.step_refusal(proposed);
        self.report_step_check(side, proposed, refusal, None);
        if refusal.is_some() {
            self.actor.mark(match side {
                Side::Left => Marks::LEFT_BLOCKED,
                Side::Right => Marks::RIGHT_BLOCKED,
                Side::Forward => Marks::FORWARD_BLOCKED,
                Side::Backward => Marks::BACKWARD_BLOCKED,
            });
        }
        refusal.is_none()
    }

    fn step_refusal(&mut self, proposed: Position) -> Option<&'static str> {
        if self.is_blocked(
            &self.body_at(proposed.units()),
            rules::STEP_BODY_AHEAD,
            Sides::Front,
        ) {
            return Some("the body would touch a face there");
        }
        if self.is_too_steep(proposed) {
            return Some(TOO_STEEP);
        }
        // Only the position is put back; the query's surface and support history stay.
        let position = std::mem::replace(&mut self.actor.position, proposed);
        let support = self.query_support();
        self.actor.position = position;
        match support {
            None => Some("there is no ground there"),
            Some(support)
                if support.class == FaceClass::Steep && self.actor.collides(Collide::SLOPES) =>
            {
                Some(TOO_STEEP)
            }
            Some(_) => self
                .state
                .scratch
                .surface_veto
                .then_some("the ground there is deadly"),
        }
    }

    /// Whether these spheres touch any obstacle.
    pub fn is_blocked(&mut self, body: &PlacedSpheres, rule: &'static Rule, sides: Sides) -> bool {
        let mut log = Log::open(self.observer, rule, || body.shapes());
        let blocked = body
            .first_touch(self.obstacles(), sides, &mut log)
            .is_some();
        log.close_as(self.observer, blocked, "touches", "touches nothing");
        blocked
    }

    /// A swimmer cannot leave the water up a steep, dry rock face.
    pub fn may_swim_on(&mut self) -> bool {
        let (side, right, forward) = match self.actor.movement.direction {
            Motion::BACKWARD | Motion::WALK_BACKWARD => (Side::Backward, Q8::ZERO, -SHORE_LOOK),
            Motion::LEFT => (Side::Left, -SHORE_LOOK, Q8::ZERO),
            Motion::RIGHT => (Side::Right, SHORE_LOOK, Q8::ZERO),
            _ => (Side::Forward, Q8::ZERO, SHORE_LOOK),
        };
        let spot = self.actor.position + rotate_offset(right, forward, self.actor.angles.heading);
        let terrain = self.level.terrain.as_ref();
        let is_dry_rock =
            terrain.is_some_and(|terrain| terrain.surface_at(spot.units()) == (Surface::ROCK, 0));
        let rock = is_dry_rock.then(|| self.ground_at(spot.units())).flatten();
        let normal = rock.map(|rock| rock.normal);
        let is_cliff = normal.is_some_and(|normal| classify(normal) == FaceClass::Steep);
        let refusal = is_cliff.then_some("the shore there is steep rock");
        let margin = normal.map(|normal| rules::FACE_IS_GROUND.margin(normal.y, GROUND_LIMIT));
        self.report_step_check(side, spot, refusal, margin);
        !is_cliff
    }

    /// A fighter tests one point behind its back before it retreats.
    pub fn may_retreat(&mut self) -> bool {
        if !self.actor.combat.capable || self.actor.group().class() != GroupClass::Fighting {
            return true;
        }
        let y = self.actor.leg_height() - self.settings().post_collide_height - RETREAT_RISE;
        let offset = self
            .actor
            .matrix
            .to_world(Position::new(Q8::ZERO, y.q8(), -RETREAT_LOOK));
        let point = (self.actor.effective_position() + offset).units();
        !self.is_blocked(
            &PlacedSpheres::ball(point, Units::ZERO),
            rules::STEP_POINT_BEHIND,
            Sides::Front,
        )
    }

    fn report_step_check(
        &mut self,
        side: Side,
        proposed: Position,
        refusal: Option<&'static str>,
        margin: Option<Margin>,
    ) {
        let from = self.actor.position;
        let describe = || {
            let (side, distance) = (side.name(), (proposed - from).length());
            match refusal {
                Some(reason) => {
                    format!("no step {side}: it tests the spot {distance} units away, and {reason}")
                }
                None => format!("the way {side} is clear {distance} units away"),
            }
        };
        if refusal.is_some() {
            self.event(rules::STEP_REFUSED, describe);
        }
        self.observer.probe(|| {
            let verdict = if refusal.is_some() {
                Verdict::Rejected
            } else {
                Verdict::Miss
            };
            let shapes = vec![Shape::Segment(from.drawn(), proposed.drawn())];
            Probe::new(rules::STEP_CHECK, shapes)
                .conclude(verdict, describe())
                .with_margin(margin)
        });
    }
}
