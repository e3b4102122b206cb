//! Explains a ledge that is too high for the scan to see. The original makes no such test, and it
//! runs only for an observer.

use crate::engine::{FaceClass, Probe, Shape, Verdict};
use crate::games::redguard::collision::{Log, Segment, SegmentQuery, Sides};
use crate::games::redguard::math::{Point, Units};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// How far above the scan a top is still worth a mention.
const RANGE: Units = Units(1024);

impl<'a> Turn<'a> {
    /// Each segment runs toward the player from the highest point that a pass tested.
    pub(super) fn report_top_overhead(&mut self, upper_ends: [Segment; 2]) {
        let lowest_top = upper_ends.into_iter().find_map(|end| self.top_over(end));
        let bands = self.ledge_reach().bands();
        let Some(((name, top), &(_, _, highest))) = lowest_top.zip(bands.last()) else {
            return;
        };
        if top.y >= highest {
            return;
        }
        let feet = self.actor.position.y.units() + self.actor.leg_height();
        let (height, reach) = (feet - top.y, feet - highest);
        let advice = self.height_advice(name, top.y).unwrap_or_default();
        let summary = format!(
            "the top of {name} is {height} above the feet, beyond the scan; \
             from here he reaches {reach}{advice}"
        );
        let margin = rules::LEDGE_TOP_IS_LOW_ENOUGH.margin(height, reach);
        let margin = margin.measured_by(self.mesh_ruler(name).unwrap_or_default());
        self.observer.probe(|| {
            Probe::new(rules::LEDGE_OVERHEAD, vec![Shape::Point(top.drawn())])
                .conclude(Verdict::Rejected, summary)
                .with_margin(Some(margin))
        });
    }

    /// The lowest top over a wall that rises past the scan.
    fn top_over(&self, upper_end: Segment) -> Option<(&'a str, Point)> {
        if self.crossings(upper_end, FaceClass::Wall).is_empty() {
            return None;
        }
        let (from, to) = (upper_end.from, upper_end.from.lowered(-RANGE));
        let tops = self.crossings(Segment { from, to }, FaceClass::Ground);
        tops.into_iter().max_by_key(|(_, point)| point.y)
    }

    fn crossings(&self, segment: Segment, class: FaceClass) -> Vec<(&'a str, Point)> {
        let (mut query, mut found) = (SegmentQuery::new(segment, Sides::Both), Vec::new());
        for solid in &self.near.solids {
            let touches = query.against(solid, &mut Log::default()).iter();
            let touches = touches.filter(|touch| touch.class() == class);
            found.extend(touches.map(|touch| (solid.name_at(touch.face), touch.point)));
        }
        found
    }
}
