//! What holds an actor up.

use super::{
    Log, Owner, PlacedSpheres, STEEP_LIMIT, Segment, SegmentQuery, Sides, Solid, SphereQuery, Touch,
};
use super::{can_support, classify};
use crate::engine::{FaceClass, Verdict};
use crate::games::redguard::actor::{Collide, ModelFlags, Surface};
use crate::games::redguard::level::{Ground, Window};
use crate::games::redguard::math::{Normal, Point, Q8, Units};
use crate::games::redguard::rules::{self, facts};
use crate::games::redguard::settings::Settings;
use crate::games::redguard::update::Turn;

const NO_RANK: i32 = 65536;
/// The rank of terrain that is above the support segment, which any model beats.
const LAST_RANK: i32 = NO_RANK - 1;
/// Ranks terrain from 0 to 65536 along the segment, in 256ths.
const TERRAIN_RANKS: i32 = 1 << 24;
/// The rank of a model contact at the middle of its segment.
pub(super) const MIDDLE_RANK: i32 = 16384;
const NARROW_FOOTING_TICKS: u8 = 12;
/// From this frame rate on, a falling actor's support segment is shorter.
const FAST_FPS: i32 = 10;
const FALLBACK_RADIUS: Units = Units(10);
const FALLBACK_RADIUS_AFTER_NARROW: Units = Units(14);
/// How far above the feet the fallback sphere's centre is.
const FALLBACK_LIFT: Units = Units(3);
/// How far from the feet of a newly placed actor the ground is sought, and from its origin models.
pub const SETTLING_REACH: Units = Units(500);
pub const SETTLING_SEARCH: f32 = 1000.0;

/// The ground that a support query found.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    /// The Y that the actor's origin has when it stands there.
    pub actor_y: Q8,
    pub normal: Normal,
    pub class: FaceClass,
    /// Whose face it is and what it is made of; none for terrain.
    pub face: Option<(Owner, Surface)>,
    pub flags: ModelFlags,
}

/// The Y of the origin of an actor with legs this long who stands on ground at `height`.
pub fn standing_y(height: Units, leg_height: Units, settings: &Settings) -> Q8 {
    (height - leg_height + settings.standing_height).q8()
}

impl Turn<'_> {
    /// The point under the actor's origin at the level of its feet.
    pub fn feet(&self, origin: Point) -> Point {
        origin.lowered(self.actor.leg_height())
    }

    /// How far above and below the feet the ground is sought. A fall on a fast machine looks
    /// less far, since it covers less in one update.
    pub fn support_reach(&self) -> Units {
        let reach = self.settings().post_collide_height;
        let shortened = self.actor.movement.falling.is_some() && !self.has_static_model();
        if shortened && self.state.clock.fps >= FAST_FPS {
            (reach >> 2) * 3
        } else {
            reach
        }
    }

    /// The whole support query, which also keeps the support owner, history and surface.
    pub fn query_support(&mut self) -> Option<Support> {
        let support = self
            .primary_support(self.support_reach())
            .or_else(|| self.fallback_support());
        // The flags outlive a miss, so a fall from a narrow support keeps renewing the counter.
        if self
            .state
            .scratch
            .support_flags
            .contains(ModelFlags::NARROW)
            && self.is_player()
        {
            self.state.controller.support_history = NARROW_FOOTING_TICKS;
        }
        self.actor.footing.support_owner = support.and_then(|support| support.face?.0.actor());
        if self.actor.collides(Collide::GROUND) {
            self.update_surface(support);
        }
        support
    }

    /// The highest ground within `reach` of the feet. Terrain is ranked on twice the scale of
    /// models, so a model wins against terrain that is somewhat above it.
    pub fn primary_support(&mut self, reach: Units) -> Option<Support> {
        let feet = self.feet(self.actor.effective_position().units());
        let segment = Segment::vertical(feet, reach);
        let mut log = Log::open(self.observer, rules::SUPPORT_SEGMENT, || segment.shapes());
        let mut best = self.terrain_support(feet, reach, &mut log);
        let mut leaders = arrayvec::ArrayVec::<_, 64>::new();
        let mut query = SegmentQuery::new(segment, Sides::Front);
        for solid in self.obstacles() {
            let mut leads = false;
            for &touch in query.against(solid, &mut log) {
                if !supports(solid, &touch, &mut log) {
                    continue;
                }
                let to_beat = best.map_or(NO_RANK, |(rank, _)| rank);
                let wins = touch.rank <= to_beat;
                let (verdict, reason) = log.compete(wins);
                let row = log.touch(solid, &touch, verdict, reason);
                let row = row.fact(facts::RANK, touch.rank);
                if wins {
                    let y = standing_y(touch.point.y, self.actor.leg_height(), self.settings());
                    best = Some((touch.rank, self.model_support(solid, &touch, y)));
                    leads = true;
                } else {
                    row.margin(rules::SUPPORT_RANKS_BEST.margin(touch.rank, to_beat));
                }
            }
            leaders.extend(solid.owner.actor().filter(|_| leads));
        }
        if self.is_player() {
            leaders
                .into_iter()
                .for_each(|id| self.state.controller.contacts.stood_on(id));
        }
        log.close_as(
            self.observer,
            best.is_some(),
            "stands on",
            "no ground within reach of the feet",
        );
        best.map(|(_, support)| self.retain_support(support))
    }

    /// A query that misses leaves these as the last one found them.
    fn retain_support(&mut self, support: Support) -> Support {
        let scratch = &mut self.state.scratch;
        (scratch.support_normal, scratch.support_flags) = (support.normal, support.flags);
        support
    }

    fn terrain_support(
        &mut self,
        feet: Point,
        reach: Units,
        log: &mut Log,
    ) -> Option<(i32, Support)> {
        let ground = self.ground_at(feet)?;
        // The segment's ends are compared with the exact height; only the rank truncates it.
        let depth = f64::from(ground.height) - f64::from(feet.y);
        if depth > f64::from(reach) {
            let margin = rules::SUPPORT_WITHIN_REACH.margin(depth, reach);
            log.ground(&ground, feet, Verdict::Miss, "too far below")
                .margin(margin);
            return None;
        }
        let is_above = depth < -f64::from(reach);
        let rank = match TERRAIN_RANKS.checked_div((reach * 2).0) {
            _ if is_above => LAST_RANK,
            Some(per_unit) => (((ground.whole_height() - feet.y + reach) * per_unit) >> 8).0,
            None => {
                self.event(rules::SUPPORT_NO_LENGTH, || {
                    "a support probe of no length divides by zero".into()
                });
                0
            }
        };
        let reason = match is_above {
            true => "above the segment, where terrain still counts",
            false => "ranks best",
        };
        log.ground(&ground, feet, Verdict::Hit, reason)
            .fact(facts::RANK, rank);
        let support = Support {
            actor_y: standing_y(
                ground.whole_height(),
                self.actor.leg_height(),
                self.settings(),
            ),
            normal: ground.normal,
            class: classify(ground.normal),
            face: None,
            flags: ModelFlags::empty(),
        };
        Some((rank, support))
    }

    /// A small sphere at the player's feet keeps him up just past an edge, at the height he has.
    fn fallback_support(&mut self) -> Option<Support> {
        if !self.is_player() {
            return None;
        }
        let center = self.feet(self.actor.effective_position().units() + self.actor.bounds.center);
        let radius = match self.state.controller.support_history {
            0 => FALLBACK_RADIUS,
            _ => FALLBACK_RADIUS_AFTER_NARROW,
        };
        let ball = PlacedSpheres::ball(center.lowered(-FALLBACK_LIFT), radius);
        let mut log = Log::open(self.observer, rules::SUPPORT_FALLBACK_SPHERE, || {
            ball.shapes()
        });
        let mut query = SphereQuery::new(&ball, Sides::Front);
        let support = self.obstacles().find_map(|solid| {
            for &touch in query.against(solid, &mut log) {
                if touch.class() != FaceClass::Wall {
                    log.touch(solid, &touch, Verdict::Hit, "the first that is no wall");
                    return Some(self.model_support(solid, &touch, self.actor.position.y));
                }
                let margin = rules::FACE_CAN_SUPPORT.margin(touch.normal.y, STEEP_LIMIT);
                log.reject(solid, &touch, "a wall", margin);
            }
            None
        });
        let is_on_back = support.is_some_and(|it| it.class == FaceClass::Underside);
        if is_on_back {
            self.event(rules::SUPPORT_ON_BACK, || {
                "is held up by the back of a face that points down".into()
            });
        }
        log.close_as(
            self.observer,
            support.is_some(),
            if is_on_back {
                "held on the back of"
            } else {
                "held at the edge of"
            },
            "touches no ground",
        );
        support.map(|support| self.retain_support(support))
    }

    fn model_support(&self, solid: &Solid, touch: &Touch, actor_y: Q8) -> Support {
        Support {
            actor_y,
            normal: touch.normal,
            class: match touch.class() {
                FaceClass::Steep if !self.actor.collides(Collide::SLOPES) => FaceClass::Ground,
                class => class,
            },
            face: Some((solid.owner, solid.surface(touch.face))),
            flags: solid.flags,
        }
    }

    /// Puts a newly placed actor on the ground nearest its feet.
    pub fn settle(&mut self) {
        let origin = self.actor.effective_position().units();
        self.gather_within(origin, SETTLING_SEARCH, Window::around(origin));
        let segment = Segment::vertical(self.feet(origin), SETTLING_REACH);
        let within = |ground: &Ground| {
            (segment.from.y < ground.whole_height()) && (ground.whole_height() < segment.to.y)
        };
        let mut best = self.ground_at(origin).filter(within).map(|ground| {
            let rank = ((ground.whole_height() - segment.from.y).abs() * 8388) >> 8;
            ((MIDDLE_RANK - rank.0).abs(), ground.whole_height())
        });
        let mut query = SegmentQuery::new(segment, Sides::Both);
        for solid in &self.near.solids {
            for &touch in query.against(solid, &mut Log::default()) {
                let rank = (MIDDLE_RANK - touch.rank).abs();
                if can_support(touch.class()) && rank < best.map_or(NO_RANK, |(rank, _)| rank) {
                    best = Some((rank, touch.point.y));
                }
            }
        }
        if let Some((_, height)) = best {
            self.actor.position.y = standing_y(height, self.actor.leg_height(), self.settings());
        }
    }
}

/// Whether a contact is ground of either kind; the log is told if it is not.
pub(super) fn supports(solid: &Solid, touch: &Touch, log: &mut Log) -> bool {
    let supports = can_support(touch.class());
    if !supports {
        let margin = rules::FACE_CAN_SUPPORT.margin(touch.normal.y, STEEP_LIMIT);
        log.reject(solid, touch, "not ground", margin);
    }
    supports
}
