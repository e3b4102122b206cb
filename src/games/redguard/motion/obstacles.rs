//! Segments from where an actor was to where it is, which keep it from passing through a face.

use super::faces_movement;
use crate::engine::{Margin, Rule, Ruler, Verdict};
use crate::games::redguard::actor::{LivingState, Marks};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::{
    Log, STEEP_LIMIT, Segment, SegmentQuery, Sides, Touch, WALL_LIMIT, spheres_of,
};
use crate::games::redguard::math::{
    Angle, Normal, Point, Position, Q8, Units, facing_heading, heading_of,
};
use crate::games::redguard::rules::{self, facts};
use crate::games::redguard::update::Turn;

/// The original masks ranks with this, so a crossing at the very end counts as the nearest.
const RANK_MASK: i32 = 0x7fff;
/// How far the bounds segments start below the feet, and end above them.
const BOUNDS_TILT: Units = Units(2);

/// Where the path crossed the nearest face, and the blend of all crossed faces' normals.
struct Crossing<'a> {
    point: Point,
    normal: Normal,
    /// The object of the nearest face and its ruler, if anybody listens.
    object: Option<(&'a str, Ruler)>,
}

impl<'a> Turn<'a> {
    /// Tests the path at the origin, near the feet while airborne, and at step height.
    pub fn respond_to_obstacles(&mut self) {
        let (legs, step_height) = (self.actor.leg_height(), self.settings().post_collide_height);
        self.stop_at_obstacle(Units::ZERO, rules::OBSTACLE_ORIGIN_PATH);
        if self.actor.movement.is_airborne()
            && let Some(crossing) =
                self.cross_path(legs - (step_height >> 2), rules::OBSTACLE_FEET_PATH)
        {
            self.event(rules::OBSTACLE_CLIPS_FEET, || {
                let (name, _) = crossing.object.unwrap_or_default();
                format!(
                    "the feet clip a face of {name}, which ends any jump but does not push back"
                )
            });
            self.cut_jump_short(Group::FIGHT_FALL);
        }
        self.stop_at_obstacle(legs - step_height, rules::OBSTACLE_STEP_HEIGHT_PATH);
    }

    fn stop_at_obstacle(&mut self, below_origin: Units, rule: &'static Rule) {
        let Some(Crossing {
            point,
            normal,
            object,
        }) = self.cross_path(below_origin, rule)
        else {
            return;
        };
        let radius = spheres_of(&self.actor, self.level)
            .first()
            .map_or(Units::ZERO, |sphere| sphere.radius);
        let outside = point.q8() + normal.map(|part| Q8(part) * radius.0);
        self.actor.position = outside.with_y(self.actor.position.y);
        self.actor.mark(Marks::CROSSED_FACE);
        self.event(rules::OBSTACLE_CROSSED, || {
            let (name, ruler) = object.unwrap_or_default();
            let (path, metres) = (rule.name, ruler.aside(radius));
            format!(
                "the {path} crosses a face of {name}: put {radius} units{metres} in front of it"
            )
        });
        if !self.auto_grab() {
            self.cut_jump_short(Group::FIGHT_FALL);
        }
    }

    fn cross_path(&mut self, below_origin: Units, rule: &'static Rule) -> Option<Crossing<'a>> {
        if self.actor.living_state == LivingState::HANGING {
            self.push_bounds_out();
            return None;
        }
        let (previous, position) = (
            self.actor.previous_effective_position(),
            self.actor.effective_position(),
        );
        let (from, to) = (previous.units(), position.units());
        if from == to || self.can_skip_faces() {
            return None;
        }
        let segment = Segment { from, to }.lowered(below_origin);
        let mut log = Log::open(self.observer, rule, || segment.shapes());
        let (mut nearest, mut blend) = (None::<(i32, Point)>, Normal::default());
        let mut object = None;
        let mut query = SegmentQuery::new(segment, Sides::Front);
        for solid in self.obstacles() {
            for &touch in query.against(solid, &mut log) {
                let off_course =
                    (facing_heading(touch.normal) - heading_of(position - previous)).folded_short();
                if !faces_movement(off_course) {
                    log.reject(
                        solid,
                        &touch,
                        "not facing the move",
                        facing_margin(off_course),
                    );
                    continue;
                }
                log.touch(solid, &touch, Verdict::Hit, "crossed")
                    .fact(facts::RANK, touch.rank);
                blend = match blend == Normal::default() {
                    true => touch.normal,
                    false => blend
                        .zip(touch.normal, i32::wrapping_add)
                        .normalized()
                        .map(|part| part >> 8),
                };
                let rank = touch.rank & RANK_MASK;
                if nearest.is_none_or(|(best, _)| rank < best) {
                    nearest = Some((rank, touch.point));
                    object = (self.observer.wants_events())
                        .then(|| (solid.name_at(touch.face), solid.ruler()));
                }
            }
        }
        log.close_as(
            self.observer,
            nearest.is_some(),
            "crosses",
            "crosses nothing",
        );
        nearest.map(|(_, point)| Crossing {
            point,
            normal: blend,
            object,
        })
    }

    /// Nudges an actor away from walls that cross its bounds, by about a unit for each.
    pub(super) fn push_bounds_out(&mut self) {
        let (origin, bounds) = (self.actor.effective_position().units(), self.actor.bounds);
        // The original does not negate the negative extents, so both segments lie ahead and right.
        let corner = |x: Units, drop: Units, z: Units| {
            origin
                + self
                    .actor
                    .matrix
                    .to_world(Point::new(x, bounds.positive.y + drop, z))
        };
        let (near, far) = (bounds.positive, bounds.negative);
        let segments = [(near.x, far.x), (far.x, near.x)].map(|(from_x, to_x)| Segment {
            from: corner(from_x, BOUNDS_TILT, near.z),
            to: corner(to_x, -BOUNDS_TILT, far.z),
        });
        let shapes = || segments.into_iter().flat_map(Segment::shapes).collect();
        let mut log = Log::open(self.observer, rules::OBSTACLE_BOUNDS_SEGMENTS, shapes);
        // Ranks are never negative, so the original's second bound, for negative ones, never moves.
        let (mut least_ranks, mut push) = ([i32::MAX; 2], Position::default());
        let mut queries = segments.map(|segment| SegmentQuery::new(segment, Sides::Both));
        for solid in self.obstacles() {
            for (query, least) in queries.iter_mut().zip(&mut least_ranks) {
                for &touch in query.against(solid, &mut log) {
                    if let Some((reason, margin)) = reason_not_to_nudge(&touch, *least) {
                        log.reject(solid, &touch, reason, margin);
                        continue;
                    }
                    log.touch(solid, &touch, Verdict::Hit, "the nearest wall so far");
                    *least = touch.rank;
                    push += touch.normal.map(Q8);
                }
            }
        }
        let pushed = push != Position::default();
        log.close_as(self.observer, pushed, "nudged by", "crosses no wall");
        if pushed {
            self.actor.position += push;
            self.actor.mark(Marks::PUSHED_WHILE_HANGING);
        }
    }
}

fn reason_not_to_nudge(touch: &Touch, least_rank: i32) -> Option<(&'static str, Margin)> {
    let (y, rank) = (touch.normal.y, touch.rank);
    Some(if y <= STEEP_LIMIT {
        ("no wall", rules::FACE_CANNOT_SUPPORT.margin(y, STEEP_LIMIT))
    } else if y > WALL_LIMIT {
        (
            "no wall",
            rules::FACE_IS_NOT_UNDERSIDE.margin(y, WALL_LIMIT),
        )
    } else if rank == 0 {
        (
            "right at the start",
            rules::OBSTACLE_PAST_START.margin(rank, 0),
        )
    } else if rank >= least_rank {
        (
            "outranked",
            rules::OBSTACLE_RANKS_BEST.margin(rank, least_rank),
        )
    } else {
        return None;
    })
}

pub(super) fn facing_margin(off_course: Angle) -> Margin {
    rules::FACE_OPPOSES_MOVE.margin(off_course.abs(), Angle::QUARTER)
}
