//! What walls do to the body: sliding along them, stopping at them, and being pushed out.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::obstacles::facing_margin;
use super::pushers::Pushers;
use crate::engine::{FaceClass, Verdict};
use crate::games::redguard::actor::{Collide, LivingState, Marks, Motion, Sphere};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::{
    GROUND_LIMIT, Log, PlacedSpheres, Sides, Solid, SphereQuery, Touch, spheres_of,
};
use crate::games::redguard::math::{
    Angle, Normal, Position, Q8, Units, facing_heading, heading_of,
};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const MOST_CONTACTS: usize = 16;
/// How far a slide along a wall turns an actor in one update, whatever the frame scale.
const WALL_TURN: Angle = Angle(32);
/// The size of the separation spheres in a jump or a fall, in 256ths.
const AIRBORNE_SIZE: i32 = 200;

/// Whether a face that is this far from head-on opposes a move.
pub fn faces_movement(off_course: Angle) -> bool {
    off_course.abs() < Angle::QUARTER
}

/// How squarely a move meets a wall, from 0 for along it to -65536 for head-on.
fn squareness(direction: Normal, wall: Normal) -> i32 {
    let [x, _, z] = direction.zip(wall, i32::wrapping_mul).to_array();
    x.wrapping_add(z) >> 8
}

/// Where a move ends that slides along a wall, or none if it meets the wall too squarely.
///
/// The slide is up to 16 units long, however short or long the move was.
pub fn slide_along(
    previous: Position,
    attempted: Position,
    wall: Normal,
    slide_range: i32,
) -> Option<Position> {
    let direction = (attempted - previous).normalized();
    let dot = squareness(direction, wall);
    let along = direction.zip(wall, |part, normal| {
        (Q8(part) - ((Q8(dot) * normal) >> 8)) >> 4
    });
    (dot > slide_range).then(|| (previous + along).with_y(attempted.y))
}

/// The heading of an actor that slides along a wall: a little away from it.
pub fn adjusted_heading(heading: Angle, course: Angle, wall: Normal) -> Angle {
    let off_course = (facing_heading(wall) - course).folded_short();
    let moves_backward = heading.turn_from(course).abs() > Angle::QUARTER;
    let about = if moves_backward {
        Angle::HALF
    } else {
        Angle::ZERO
    };
    (course - off_course.clamp(-WALL_TURN, WALL_TURN) + about).wrapped()
}

/// How far faces whose normals sum to `sum` push out an actor that has `moved` in this update.
pub fn push_out(sum: Normal, count: i32, moved: Position, least: Units) -> Position {
    let distance = moved.level().length().units().max(least);
    let direction = sum.map(|part| part / count).normalized();
    direction.map(|part| Q8(part >> 8) * distance.0).level()
}

type Contacts<'a> = ArrayVec<(Solid<'a>, Touch), MOST_CONTACTS>;

/// The move that walls answer. What one wall does to the actor does not change it for the next.
#[derive(Clone, Copy)]
struct Attempt {
    from: Position,
    to: Position,
    /// The way that the actor looked.
    heading: Angle,
    /// The way that it moved, or else looked.
    course: Angle,
}

impl<'a> Turn<'a> {
    pub fn has_body_response(&self) -> bool {
        let state = self.actor.living_state;
        let is_exposed =
            matches!(state, LivingState::ORDINARY | LivingState::HANGING) || state.is_bouncing();
        self.actor.collides(Collide::BODY) && is_exposed
    }

    /// Slides along or stops at each wall that the spheres touch. Grabbing a ledge breaks off the
    /// whole body response.
    pub fn respond_to_walls(&mut self) -> ControlFlow<()> {
        let spheres = spheres_of(&self.actor, self.level);
        let origin = self.actor.effective_position().units();
        if self.can_skip_spheres(&spheres, origin) {
            self.state.scratch.body_contacts = 0;
            return ControlFlow::Continue(());
        }
        let body = PlacedSpheres::new(spheres, origin, self.actor.effective_angles());
        let mut log = Log::open(self.observer, rules::BODY_SPHERES, || body.shapes());
        let mut contacts = Contacts::new();
        self.collect_contacts(&body, &mut contacts, &mut log);
        self.state.scratch.body_contacts = contacts.len() as u8;
        let mut attempt = None;
        let (mut flow, mut opposed) = (ControlFlow::Continue(()), false);
        for (solid, touch) in &contacts {
            let attempt = *attempt.get_or_insert_with(|| self.attempt());
            if !opposes(solid, touch, attempt.course, &mut log) {
                continue;
            }
            opposed = true;
            if self.auto_grab() {
                log.touch(solid, touch, Verdict::Hit, "grabbed");
                flow = ControlFlow::Break(());
                break;
            }
            self.cut_jump_short(Group::FIGHT_FALL);
            let outcome = self.meet_wall(touch.normal, attempt);
            let dot = squareness((attempt.to - attempt.from).normalized(), touch.normal);
            let range = self.settings().slide_range;
            let margin = rules::BODY_MEETS_SQUARELY.margin(dot, range);
            log.touch(solid, touch, Verdict::Hit, outcome)
                .margin(margin);
            self.event(rules::BODY_MEETS_FACE, || {
                format!("{outcome} {}", solid.label_of(touch.face))
            });
        }
        log.close_as(self.observer, opposed, "meets", "no wall opposes the move");
        flow
    }

    fn attempt(&self) -> Attempt {
        let (from, to) = (self.actor.history.previous_position, self.actor.position);
        let heading = self.actor.angles.heading;
        let course = match to.same_spot(from) {
            true => heading,
            false => heading_of(to - from),
        };
        Attempt {
            from,
            to,
            heading,
            course,
        }
    }

    /// The first sixteen contacts, less those that a slide passes through.
    fn collect_contacts(
        &mut self,
        body: &PlacedSpheres,
        contacts: &mut Contacts<'a>,
        log: &mut Log,
    ) {
        let mut place = 0;
        let mut query = SphereQuery::new(body, Sides::Front);
        for solid in &self.near.solids {
            // Only the explanation needs the contacts that are left out.
            if contacts.is_full() && !log.is_open() {
                break;
            }
            for &touch in query.against(solid, log) {
                place += 1;
                if contacts.try_push((*solid, touch)).is_err() {
                    let most = MOST_CONTACTS as i32;
                    let margin = rules::BODY_LIST_HAS_ROOM.margin(place, most);
                    log.reject(solid, &touch, "one contact too many", margin);
                }
            }
        }
        if self.is_player() {
            let owners = contacts.iter().filter_map(|(solid, _)| solid.owner.actor());
            owners.for_each(|id| self.state.controller.contacts.touched(id));
        }
        if self.actor.movement.sliding != 0 {
            contacts.retain(|(solid, touch)| {
                let is_ignored = solid.candidate_type == Solid::IGNORED_WHILE_SLIDING;
                if is_ignored {
                    log.touch(solid, touch, Verdict::Rejected, "ignored while sliding");
                }
                !is_ignored
            });
        }
    }

    fn meet_wall(&mut self, wall: Normal, attempt: Attempt) -> &'static str {
        let Attempt { from, to, .. } = attempt;
        let Some(slid) = slide_along(from, to, wall, self.settings().slide_range) else {
            if self.actor.movement.sliding != 0 {
                return "slides into";
            }
            self.actor.position = from.with_y(self.actor.position.y);
            self.actor.mark(Marks::HIT_WALL);
            return "stops at";
        };
        self.actor.position = slid;
        if self.actor.movement.is_steady()
            && self.actor.living_state == LivingState::ORDINARY
            && slid != from
        {
            self.actor.angles.heading = adjusted_heading(attempt.heading, attempt.course, wall);
            self.actor.mark(Marks::SLID_ALONG_WALL);
        } else {
            self.actor.mark(Marks::HIT_WALL);
        }
        "slides along"
    }

    /// The spheres of the residual query: this update's first copy, all of one radius, which is
    /// smaller in the air and on a ledge.
    #[inline]
    fn working_body(&self) -> PlacedSpheres {
        let (spheres, angles) = &self.working_shape;
        let movement = &self.actor.movement;
        let falls_backward = movement.falling.is_some() && movement.direction == Motion::BACKWARD;
        let first = spheres.first().map_or(Units::ZERO, |sphere| sphere.radius);
        let radius = if self.actor.living_state == LivingState::HANGING {
            first >> 1
        } else if movement.queued.is_some() || movement.falling.kind().is_some() || falls_backward {
            (first * AIRBORNE_SIZE) >> 8
        } else {
            first
        };
        let resized = spheres.iter().map(|&sphere| Sphere { radius, ..sphere });
        PlacedSpheres::new(
            resized.collect(),
            self.actor.effective_position().units(),
            *angles,
        )
    }

    /// Pushes the actor away from whatever faces it still touches, ground included.
    pub fn separate_from_faces(&mut self) {
        if self.can_skip_spheres(
            &self.working_shape.0,
            self.actor.effective_position().units(),
        ) {
            return;
        }
        let body = self.working_body();
        let mut log = Log::open(self.observer, rules::BODY_SEPARATION_SPHERES, || {
            body.shapes()
        });
        let (mut sum, mut count) = (Normal::default(), 0);
        let mut query = SphereQuery::new(&body, Sides::Front);
        let mut pushers = Pushers::default();
        for solid in self.obstacles() {
            for &touch in query.against(solid, &mut log) {
                log.touch(solid, &touch, Verdict::Hit, "still touched");
                if self.observer.wants_events() {
                    pushers.add(solid, &touch, &self.actor);
                }
                (sum, count) = (sum.zip(touch.normal, i32::wrapping_add), count + 1);
            }
        }
        if count == 0 {
            return log.close(self.observer, Verdict::Miss, |_| "touches nothing".into());
        }
        let moved = self.actor.position - self.actor.history.previous_position;
        let push = push_out(sum, count, moved, self.settings().poly_push_units);
        self.actor.position += push;
        self.actor.mark(Marks::PUSHED_OUT);
        log.close(self.observer, Verdict::Hit, |_| pushers.describe(push));
        self.event(rules::BODY_PUSHED_OUT, || pushers.describe(push));
    }
}

/// Whether a contact is a wall to a move on this course; the log is told if it is not.
fn opposes(solid: &Solid, touch: &Touch, course: Angle, log: &mut Log) -> bool {
    let off_course = (facing_heading(touch.normal) - course).folded_short();
    let (reason, margin) = if touch.class() == FaceClass::Ground {
        let margin = rules::FACE_IS_NOT_GROUND.margin(touch.normal.y, GROUND_LIMIT);
        ("ground is no wall", margin)
    } else if !faces_movement(off_course) {
        ("not facing the move", facing_margin(off_course))
    } else {
        return true;
    };
    log.reject(solid, touch, reason, margin);
    false
}
