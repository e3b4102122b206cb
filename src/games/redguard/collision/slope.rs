//! Whether the ground at a place is steep, and what that means for a move onto it.

use super::support::{MIDDLE_RANK, supports};
use super::{GROUND_LIMIT, Log, Segment, SegmentQuery, Sides, classify};
use crate::engine::{FaceClass, Rule, Verdict};
use crate::games::redguard::actor::{Attr, Collide};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{
    Angle, Normal, Position, Units, facing_heading, heading_of, truncate,
};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// What the ground makes of this update's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlopeCheck {
    Clear,
    Slide,
    RollBack,
}

fn is_steep(normal: Normal) -> bool {
    classify(normal) == FaceClass::Steep
}

impl Turn<'_> {
    fn checks_slopes(&self) -> bool {
        let on_narrow_support = self.is_player() && self.state.controller.support_history != 0;
        self.actor.collides(Collide::SLOPES) && !on_narrow_support
    }

    /// The normal of the ground nearest the feet at a position.
    fn slope_at(&mut self, position: Position, rule: &'static Rule) -> Option<Normal> {
        const NO_MODEL: Units = Units(9_999_999);
        let (feet, reach) = (
            self.feet(position.units()),
            self.settings().post_collide_height,
        );
        let segment = Segment::vertical(feet, reach);
        let mut log = Log::open(self.observer, rule, || segment.shapes());
        let steepness = |normal: Normal| rules::FACE_IS_GROUND.margin(normal.y, GROUND_LIMIT);
        let (mut best_rank, mut height, mut normal) = (i32::MAX, NO_MODEL, None);
        let mut query = SegmentQuery::new(segment, Sides::Front);
        for solid in &self.near.solids {
            for &touch in query.against(solid, &mut log) {
                if !supports(solid, &touch, &mut log) {
                    continue;
                }
                let rank = (MIDDLE_RANK - touch.rank).abs();
                let (verdict, reason) = log.compete(rank < best_rank);
                log.touch(solid, &touch, verdict, reason)
                    .margin(steepness(touch.normal));
                if rank < best_rank {
                    (best_rank, height, normal) = (rank, touch.point.y, Some(touch.normal));
                }
            }
        }
        if let Some(ground) = self
            .ground_at(feet)
            .filter(|ground| ground.height <= segment.to.y.0 as f32)
        {
            let gap = Units(truncate(ground.height - feet.y.0 as f32)).abs();
            let wins = gap < (height - feet.y).abs();
            let (verdict, reason) = log.compete(wins);
            log.ground(&ground, feet, verdict, reason)
                .margin(steepness(ground.normal));
            normal = if wins { Some(ground.normal) } else { normal };
        }
        match normal.map(is_steep) {
            Some(true) => log.close(self.observer, Verdict::Rejected, |names| {
                format!("{names} is too steep")
            }),
            Some(false) => log.close(self.observer, Verdict::Hit, |names| {
                format!("{names} is not steep")
            }),
            None => log.close(self.observer, Verdict::Miss, |_| {
                "no ground within reach".into()
            }),
        }
        normal
    }

    /// Whether a step to `proposed` is refused for being onto steep ground.
    pub fn is_too_steep(&mut self, proposed: Position) -> bool {
        if !self.checks_slopes() {
            return false;
        }
        if let Some(normal) = self.slope_at(proposed, rules::SLOPE_AHEAD) {
            return is_steep(normal);
        }
        let position = self.actor.effective_position();
        if !position.same_spot(proposed) && self.slope_at(position, rules::SLOPE_HERE).is_some() {
            self.unset_slope_hazard();
        }
        false
    }

    /// Judges this update's move against the ground. Only the first call in an update looks.
    pub fn prevalidate(&mut self) -> SlopeCheck {
        let check = self.slope_check.unwrap_or_else(|| self.judge_slope());
        *self.slope_check.insert(check)
    }

    fn judge_slope(&mut self) -> SlopeCheck {
        if !self.checks_slopes() {
            return SlopeCheck::Clear;
        }
        let (position, previous) = (
            self.actor.effective_position(),
            self.actor.previous_effective_position(),
        );
        let here = self.slope_at(position, rules::SLOPE_HERE);
        let before = match self
            .actor
            .position
            .same_spot(self.actor.history.previous_position)
        {
            true => here,
            false => self.slope_at(previous, rules::SLOPE_BEFORE),
        };
        // With gentle ground here, whatever the original reads for the other side changes nothing.
        if here.is_some() != before.is_some() && here.is_none_or(is_steep) {
            self.unset_slope_hazard();
        }
        let Some(normal) = here.filter(|&normal| is_steep(normal)) else {
            return SlopeCheck::Clear;
        };
        if before.is_some_and(is_steep) {
            return SlopeCheck::Slide;
        }
        let off_uphill = (facing_heading(normal) - heading_of(position - previous)).wrapped();
        let group = self.actor.group();
        let refusal = if off_uphill < Angle::QUARTER || off_uphill >= Angle::QUARTER * 3 {
            "it leads uphill"
        } else if self.actor.attributes.is_set(Attr::STICK_TO_SURFACE) {
            "attr_stick_to_surface is set"
        } else if group == self.actor.default_group
            || group.is_between(Group::WALK, Group::STEP_RIGHT_TORCH)
        {
            "only a run or a jump starts a slide"
        } else {
            return SlopeCheck::Slide;
        };
        self.event(rules::SLOPE_UNDOES_MOVE, || {
            format!("the move onto steep ground is undone, as {refusal}")
        });
        SlopeCheck::RollBack
    }

    fn unset_slope_hazard(&mut self) {
        self.event(rules::SLOPE_NORMAL_UNSET, || "usual at an edge: one of the two slope probes finds no ground. The original then reads an unset normal, which is taken here as not steep".into());
    }
}
