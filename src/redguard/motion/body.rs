//! What walls do to the body: sliding along them, stopping at them, and being pushed out.

use arrayvec::ArrayVec;

use super::obstacles::facing_margin;
use crate::engine::{EventKind, FaceClass, Margin, Verdict};
use crate::redguard::actor::{Collide, LivingState, Marks, Motion};
use crate::redguard::animation::Group;
use crate::redguard::collision::{Log, PlacedSpheres, Sides, Solid, Touch, topic};
use crate::redguard::math::{Angle, Normal, Position, Q8, Units, facing_heading, heading_of};
use crate::redguard::update::Turn;

const MOST_CONTACTS: usize = 16;
/// How far a slide along a wall turns an actor in one update, whatever the frame scale.
const WALL_TURN: Angle = Angle(32);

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

/// How the primary response ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Met {
    Nothing,
    Faces,
    /// A ledge was grabbed, which ends the whole response.
    Ledge,
}

impl<'a> Turn<'a> {
    pub fn has_body_response(&self) -> bool {
        let state = self.actor.living_state;
        let is_exposed =
            matches!(state, LivingState::ORDINARY | LivingState::HANGING) || state.is_bouncing();
        self.actor.collides(Collide::BODY) && is_exposed
    }

    /// Slides along or stops at each wall that the spheres touch.
    pub fn respond_to_walls(&mut self) -> Met {
        let body = self.body_at(self.actor.position.units());
        let mut log = Log::open(self.observer, "body spheres", topic::BODY, || body.shapes());
        let mut contacts = self.collect_contacts(&body, &mut log);
        if self.actor.movement.sliding != 0 {
            contacts.retain(|(solid, _)| solid.candidate_type != Solid::IGNORED_WHILE_SLIDING);
        }
        self.state.scratch.body_contacts = contacts.len() as u8;
        let (attempted, heading) = (self.actor.position, self.actor.angles.heading);
        let previous = self.actor.history.previous_position;
        let course = if attempted.same_spot(previous) {
            heading
        } else {
            heading_of(attempted - previous)
        };
        let (mut met, mut opposed) = (
            if contacts.is_empty() {
                Met::Nothing
            } else {
                Met::Faces
            },
            false,
        );
        for (solid, touch) in &contacts {
            let off_course = (facing_heading(touch.normal) - course).folded_short();
            if touch.class() == FaceClass::Ground {
                log.touch(solid, touch, Verdict::Rejected, "ground is no wall");
                continue;
            }
            if !faces_movement(off_course) {
                log.touch(solid, touch, Verdict::Rejected, "not facing the move")
                    .margin(facing_margin(off_course));
                continue;
            }
            opposed = true;
            if self.auto_grab() {
                log.touch(solid, touch, Verdict::Hit, "grabbed");
                met = Met::Ledge;
                break;
            }
            self.cut_jump_short(Group::FIGHT_FALL);
            let outcome = self.meet_wall(touch.normal, attempted, heading, course);
            let dot = squareness((attempted - previous).normalized(), touch.normal);
            let margin = Margin::new(
                "the move's dot product with it",
                dot,
                "above",
                self.settings().slide_range,
            );
            log.touch(solid, touch, Verdict::Hit, outcome)
                .margin(margin);
            self.event(EventKind::Hit, || {
                format!("{outcome} {}, face {}", solid.name, touch.face)
            });
        }
        log.close_as(self.observer, opposed, "meets", "no wall opposes the move");
        met
    }

    fn collect_contacts(&mut self, body: &PlacedSpheres, log: &mut Log) -> Contacts<'a> {
        let mut contacts = Contacts::new();
        for solid in &self.near.solids {
            let touches = solid.touch_spheres(body, Sides::Front, log);
            contacts.extend(
                touches
                    .iter()
                    .map(|touch| (*solid, *touch))
                    .take(contacts.remaining_capacity()),
            );
            if contacts.is_full() {
                break;
            }
        }
        if self.is_player() {
            let owners = contacts.iter().filter_map(|(solid, _)| solid.owner.actor());
            owners.for_each(|id| self.state.controller.contacts.touched(id));
        }
        contacts
    }

    fn meet_wall(
        &mut self,
        wall: Normal,
        attempted: Position,
        heading: Angle,
        course: Angle,
    ) -> &'static str {
        let previous = self.actor.history.previous_position;
        let Some(slid) = slide_along(previous, attempted, wall, self.settings().slide_range) else {
            if self.actor.movement.sliding != 0 {
                return "slides into";
            }
            self.actor.position = previous.with_y(self.actor.position.y);
            self.actor.mark(Marks::HIT_WALL);
            return "stops at";
        };
        self.actor.position = slid;
        if self.actor.movement.is_steady()
            && self.actor.living_state == LivingState::ORDINARY
            && slid != previous
        {
            self.actor.angles.heading = adjusted_heading(heading, course, wall);
            self.actor.mark(Marks::SLID_ALONG_WALL);
        } else {
            self.actor.mark(Marks::HIT_WALL);
        }
        "slides along"
    }

    /// The spheres of the residual query: this update's first copy, all of one radius, which is
    /// smaller in the air and on a ledge.
    pub fn working_body(&self) -> PlacedSpheres {
        let (mut spheres, angles) = self.working_shape.clone();
        let movement = &self.actor.movement;
        let falls_backward = movement.falling.is_some() && movement.direction == Motion::BACKWARD;
        let first = spheres.first().map_or(Units::ZERO, |sphere| sphere.radius);
        let radius = if self.actor.living_state == LivingState::HANGING {
            first >> 1
        } else if movement.queued.is_some() || movement.falling.kind().is_some() || falls_backward {
            (first * 200) >> 8
        } else {
            first
        };
        spheres.iter_mut().for_each(|sphere| sphere.radius = radius);
        PlacedSpheres::new(spheres, self.actor.effective_position().units(), angles)
    }

    /// Pushes the actor away from whatever faces it still touches, ground included.
    pub fn separate_from_faces(&mut self) {
        let body = self.working_body();
        let mut log = Log::open(self.observer, "separation spheres", topic::BODY, || {
            body.shapes()
        });
        let (mut sum, mut count) = (Normal::default(), 0);
        for solid in self.obstacles() {
            for touch in solid.touch_spheres(&body, Sides::Front, &mut log) {
                log.touch(solid, &touch, Verdict::Hit, "still touched");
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
        log.close(self.observer, Verdict::Hit, |names| {
            format!("pushed {} units out by {names}", push.length())
        });
        self.event(EventKind::Hit, || {
            format!("pushed {} units out of a face", push.length())
        });
    }
}
