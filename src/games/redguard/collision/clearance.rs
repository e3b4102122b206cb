//! How much room there is under an actor that jumps or hangs.

use super::support::supports;
use super::{Log, Segment, SegmentQuery, Sides};
use crate::engine::Verdict;
use crate::games::redguard::math::{Q8, Units};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The clearance over nothing.
const BOTTOMLESS: Q8 = Q8(256_000);

/// Which way the segment between the origin and the feet is sent. Only the front of a face
/// counts, so upward it finds a model's ground no more than 4 units above the feet.
#[derive(Clone, Copy)]
pub enum Sweep {
    Down,
    Up,
}

impl Turn<'_> {
    /// Whether the highest ground is at least this far below the origin. Models count only down
    /// to the feet, and terrain at any depth.
    pub fn has_clearance(&mut self, sweep: Sweep, least: Units) -> bool {
        let position = self.actor.effective_position();
        let (origin, feet) = (position.units(), self.feet(position.units()));
        let (from, to) = match sweep {
            Sweep::Down => (origin, feet),
            Sweep::Up => (feet, origin),
        };
        let segment = Segment { from, to };
        let mut log = Log::open(self.observer, rules::SUPPORT_CLEARANCE, || segment.shapes());
        let over = |height: Units| height.q8() - position.y;
        let margin = |height| rules::CLEARANCE_DEEP_ENOUGH.margin(over(height), least);
        let mut highest: Option<Units> = None;
        let mut query = SegmentQuery::new(segment, Sides::Front);
        for solid in &self.near.solids {
            for &touch in query.against(solid, &mut log) {
                if supports(solid, &touch, &mut log) {
                    let wins = highest.is_none_or(|y| touch.point.y < y);
                    let (verdict, reason) = log.compete(wins);
                    log.touch(solid, &touch, verdict, reason)
                        .margin(margin(touch.point.y));
                    highest = if wins { Some(touch.point.y) } else { highest };
                }
            }
        }
        if let Some(ground) = self.ground_at(origin) {
            let height = ground.whole_height();
            if height > origin.y {
                let wins = highest.is_none_or(|y| height < y);
                let (verdict, reason) = log.compete(wins);
                log.ground(&ground, origin, verdict, reason)
                    .margin(margin(height));
                highest = if wins { Some(height) } else { highest };
            } else {
                log.ground(&ground, origin, Verdict::Rejected, "not below the origin");
            }
        }
        let is_clear = highest.map_or(BOTTOMLESS, over) >= least.q8();
        let found = if is_clear {
            "is clear of"
        } else {
            "is too close to"
        };
        log.close_as(
            self.observer,
            highest.is_some(),
            found,
            "no ground below the origin",
        );
        is_clear
    }
}
