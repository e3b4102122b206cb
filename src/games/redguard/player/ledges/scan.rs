//! The search for tops ahead of the player, and for the walls that make them ledges.

use arrayvec::ArrayVec;

use super::record::{FACING_TOLERANCE, facing_margin};
use super::{LedgeClass, LedgeRecord};
use crate::engine::{FaceClass, Probe, Rule, Verdict};
use crate::games::redguard::collision::{
    GROUND_LIMIT, Log, Owner, Segment, SegmentQuery, Sides, Solid, Touch,
};
use crate::games::redguard::math::{Point, Position, Q8, Units, facing_heading};
use crate::games::redguard::rules::{self, facts};
use crate::games::redguard::update::Turn;

/// How far ahead of the origin the first pass looks for a top.
const TOP_AHEAD: Q8 = Q8(38 * 256);
/// How much further the second pass looks.
const SECOND_PASS: Q8 = Q8(24 * 256);
/// How far ahead of the origin a top can be found at all.
pub const SCAN_REACH: Units = Units((TOP_AHEAD.0 + SECOND_PASS.0) / 256);
/// How far above and below the origin a top is sought.
const TOP_RANGE: Q8 = Q8(160 * 256);
const WALL_BELOW_TOP: Units = Units(16);
const FOOTHOLD_BELOW_WALL: Units = Units(24);

/// The Y of each underside that one pass crossed: at most 32 contacts with each of 64 models.
type Undersides = ArrayVec<Units, 2048>;
/// The tops that one pass found, at most one for each model.
type Tops<'a> = ArrayVec<(&'a str, Owner, Point), 64>;

impl<'a> Turn<'a> {
    /// Fills the ledge table, and returns the lowest class in it.
    pub fn scan_for_ledges(&mut self) -> LedgeClass {
        self.state.scratch.ledges.clear();
        let hindrance = match self.actor.movement.arms_timer {
            0 => self.holds_weapon().then_some("a weapon is in the hand"),
            _ => Some("the arms are still down after a drop"),
        };
        if let Some(reason) = hindrance {
            self.report_no_scan(reason);
            return LedgeClass::NONE;
        }
        self.report_reach(self.ahead(Q8::ZERO, TOP_AHEAD));
        let found = [Q8::ZERO, SECOND_PASS].into_iter().find_map(|further| {
            self.scan_pass(further);
            let classes = self.state.scratch.ledges.iter().map(|record| record.class);
            classes.filter(|&class| class != LedgeClass::NONE).min()
        });
        if found.is_none() && self.observer.wants_probes() {
            self.report_top_overhead([Q8::ZERO, SECOND_PASS].map(|further| Segment {
                from: self.ahead(-TOP_RANGE, TOP_AHEAD + further),
                to: self.ahead(-TOP_RANGE, Q8::ZERO),
            }));
        }
        found.unwrap_or_default()
    }

    pub(super) fn report_no_scan(&mut self, reason: &'static str) {
        let probe = Probe::new(rules::LEDGE_NO_SCAN, Vec::new());
        self.observer
            .probe(|| probe.conclude(Verdict::Rejected, format!("no ledge is sought: {reason}")));
    }

    fn ahead(&self, down: Q8, forward: Q8) -> Point {
        let offset = self
            .actor
            .matrix
            .to_world(Position::new(Q8::ZERO, down, forward));
        (self.actor.position + offset).units()
    }

    fn scan_pass(&mut self, further: Q8) {
        let (mut tops, mut undersides) = (Tops::new(), Undersides::new());
        self.find_tops(further, &mut tops, &mut undersides);
        let mut found = ArrayVec::<_, 4>::new();
        for &(name, owner, top) in &tops {
            if self.state.scratch.ledges.len() + found.len() == found.capacity() {
                self.event(rules::LEDGE_TABLE_FULL, || {
                    format!("the ledge table is full, so the top of {name} is not tried")
                });
                break;
            }
            found.extend(
                self.find_edge(further, owner, top)
                    .map(|record| (name, record)),
            );
        }
        for (name, record) in found {
            self.record_ledge(name, record, &undersides);
        }
    }

    /// The highest ground of each model on a vertical line ahead.
    fn find_tops(&mut self, further: Q8, tops: &mut Tops<'a>, undersides: &mut Undersides) {
        let [from, to] = [TOP_RANGE, -TOP_RANGE].map(|down| self.ahead(down, TOP_AHEAD + further));
        let segment = Segment { from, to };
        let rule = if further == Q8::ZERO {
            rules::LEDGE_FIRST_TOPS
        } else {
            rules::LEDGE_SECOND_TOPS
        };
        let mut log = Log::open(self.observer, rule, || segment.shapes());
        let mut query = SegmentQuery::new(segment, Sides::Both);
        for solid in &self.near.solids {
            let touches = query.against(solid, &mut log);
            let is_top = |touch: &&Touch| touch.class() == FaceClass::Ground && touch.rank > 0;
            let top = touches
                .iter()
                .filter(is_top)
                .min_by_key(|touch| -touch.rank);
            for touch in touches {
                let margin = rules::FACE_IS_GROUND.margin(touch.normal.y, GROUND_LIMIT);
                match touch.class() {
                    _ if top.is_some_and(|top| std::ptr::eq(top, touch)) => {
                        log.touch(solid, touch, Verdict::Hit, "its top")
                    }
                    FaceClass::Ground => log.touch(
                        solid,
                        touch,
                        Verdict::Rejected,
                        "below its model's top, and only the highest counts",
                    ),
                    FaceClass::Underside => log.touch(solid, touch, Verdict::Miss, "an underside"),
                    _ => log
                        .touch(solid, touch, Verdict::Rejected, "too steep to be a top")
                        .margin(margin),
                };
            }
            if solid.candidate_type & Solid::NO_UNDERSIDE == 0 {
                let below = touches
                    .iter()
                    .filter(|touch| touch.class() == FaceClass::Underside);
                undersides.extend(below.map(|touch| touch.point.y));
            }
            tops.extend(top.map(|top| (solid.name_at(top.face), solid.owner, top.point)));
        }
        log.close_as(self.observer, !tops.is_empty(), "finds", "finds no top");
    }

    /// The wall under a top, which makes it a ledge.
    fn find_edge(&mut self, further: Q8, top_owner: Owner, top: Point) -> Option<LedgeRecord> {
        let [from, to] = [TOP_AHEAD + further, further]
            .map(|forward| self.ahead(Q8::ZERO, forward).with_y(top.y));
        let segment = Segment { from, to }.lowered(WALL_BELOW_TOP);
        let (wall_owner, wall) = self.find_wall(segment, rules::LEDGE_WALL)?;
        Some(LedgeRecord {
            point: wall.point.with_y(top.y).q8(),
            heading: facing_heading(wall.normal),
            has_foothold: self
                .find_wall(segment.lowered(FOOTHOLD_BELOW_WALL), rules::LEDGE_FOOTHOLD)
                .is_some(),
            wall_owner: wall_owner.actor(),
            top_owner: top_owner.actor(),
            ..LedgeRecord::default()
        })
    }

    /// The nearest wall that the player faces, on a segment that comes toward him.
    fn find_wall(&mut self, segment: Segment, rule: &'static Rule) -> Option<(Owner, Touch)> {
        let mut log = Log::open(self.observer, rule, || segment.shapes());
        let mut best: Option<(Owner, Touch)> = None;
        let mut query = SegmentQuery::new(segment, Sides::Both);
        for solid in &self.near.solids {
            for &touch in query.against(solid, &mut log) {
                let askew = self.angle_from(facing_heading(touch.normal));
                if touch.class() != FaceClass::Wall {
                    log.touch(solid, &touch, Verdict::Rejected, "not a wall");
                } else if askew > FACING_TOLERANCE {
                    log.reject(solid, &touch, "not faced squarely", facing_margin(askew));
                } else {
                    let wins = best.is_none_or(|(_, best)| touch.rank > best.rank);
                    let (verdict, reason) = log.compete(wins);
                    log.touch(solid, &touch, verdict, reason)
                        .fact(facts::RANK, touch.rank);
                    best = if wins {
                        Some((solid.owner, touch))
                    } else {
                        best
                    };
                }
            }
        }
        log.close_as(
            self.observer,
            best.is_some(),
            "finds",
            "finds no wall that is faced",
        );
        best
    }
}
