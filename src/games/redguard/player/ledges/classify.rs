//! What a ledge is good for: a low climb, a high climb, a hang or nothing.

use super::reach::Reach;
use super::record::{FACING_TOLERANCE, facing_margin};
use super::{LedgeClass, LedgeRecord};
use crate::engine::{FaceClass, Margin, Probe, Shape, Verdict};
use crate::games::redguard::actor::LivingState;
use crate::games::redguard::collision::{Log, PlacedSpheres, Sides, SphereQuery};
use crate::games::redguard::math::{Q8, Units, offset_along};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// A top this close to an underside is a seam between two models.
const LEAST_THICKNESS: Units = Units(8);
/// How far past the edge the body must fit.
const FIT_DEPTH: Q8 = Q8(16 * 256);

/// Why a ledge has the class it has.
struct Ruling {
    class: LedgeClass,
    reason: String,
    margin: Option<Margin>,
}

impl Turn<'_> {
    /// Gives a new record its class and adds it to the table, which must have room.
    pub(super) fn record_ledge(
        &mut self,
        name: &str,
        mut record: LedgeRecord,
        undersides: &[Units],
    ) {
        let mut ruling = self.classify_ledge(&mut record, undersides);
        if self.observer.wants_events() {
            ruling
                .reason
                .extend(self.height_advice(name, record.point.y.units()));
            let ruler = self.mesh_ruler(name).unwrap_or_default();
            ruling.margin = ruling.margin.map(|margin| margin.measured_by(ruler));
        }
        record.class = ruling.class;
        self.report_ledge(name, &record, ruling);
        self.state.scratch.ledges.push(record);
    }

    fn classify_ledge(&mut self, record: &mut LedgeRecord, undersides: &[Units]) -> Ruling {
        let top = record.point.y.units();
        let ruling = self.class_by_height(top);
        if ruling.class == LedgeClass::NONE {
            return ruling;
        }
        let thickness = undersides.iter().map(|&y| (top - y).abs()).min();
        if let Some(thickness) = thickness.filter(|&thickness| thickness < LEAST_THICKNESS) {
            let margin = rules::LEDGE_THICK_ENOUGH.margin(thickness, LEAST_THICKNESS);
            return self.ruling(LedgeClass::NONE, margin, || {
                format!("an underside is {thickness} from the top")
            });
        }
        let askew = self.angle_from(record.heading);
        if self.actor.living_state != LivingState::HANGING && askew > FACING_TOLERANCE {
            return self.ruling(LedgeClass::NONE, facing_margin(askew), || {
                "it is not faced squarely".into()
            });
        }
        record.has_room = self.has_room_on(record, ruling.class == LedgeClass::HANG);
        if !record.has_room && ruling.class != LedgeClass::HANG {
            return self.ruling(LedgeClass::NONE, None, || {
                "there is no room to stand on it".into()
            });
        }
        ruling
    }

    fn class_by_height(&mut self, top: Units) -> Ruling {
        let (height, step_height, chest, highest) = match self.ledge_reach() {
            Reach::Held => return self.ruling(LedgeClass::HANG, None, || "it is held".into()),
            Reach::Hand { hand, reach } => return self.class_by_hand(top, hand, reach),
            Reach::Standing {
                feet,
                step_height,
                chest,
                highest,
            } => (feet - top, step_height, chest, highest),
        };
        let (class, rule, limit) = if chest < height && height <= highest {
            (LedgeClass::HIGH, rules::LEDGE_TOP_IS_LOW_ENOUGH, highest)
        } else if step_height < height && height <= chest {
            (LedgeClass::LOW, rules::LEDGE_TOP_IS_LOW_ENOUGH, chest)
        } else if height > chest {
            (LedgeClass::NONE, rules::LEDGE_TOP_IS_LOW_ENOUGH, highest)
        } else {
            (
                LedgeClass::NONE,
                rules::LEDGE_TOP_IS_HIGH_ENOUGH,
                step_height,
            )
        };
        let margin = rule.margin(height, limit);
        self.ruling(class, margin, || {
            format!(
                "the top is {height} above the feet; from the ground he climbs {} to {highest}",
                step_height + Units(1)
            )
        })
    }

    fn class_by_hand(&self, top: Units, hand: Units, reach: Units) -> Ruling {
        let gap = (hand - top).abs();
        let (side, rule) = match hand > top {
            true => ("below", rules::LEDGE_HAND_REACHES_TOP),
            false => ("above", rules::LEDGE_HAND_IS_NOT_PAST_TOP),
        };
        let class = if gap < reach {
            LedgeClass::HANG
        } else {
            LedgeClass::NONE
        };
        let margin = rule.margin(gap, reach);
        self.ruling(class, margin, || {
            format!("hand is {gap} {side} the top, reach is {reach}")
        })
    }

    /// Tries the body, and for a hang the headroom too, just past the edge.
    fn has_room_on(&mut self, record: &LedgeRecord, needs_headroom: bool) -> bool {
        let (legs, settings) = (self.actor.leg_height(), self.settings());
        let beyond = record.point + offset_along(record.heading, FIT_DEPTH);
        let origin = beyond.units().lowered(-legs - settings.standing_height);
        let radius = settings.post_collide_height >> 1;
        let (body, head) = (
            self.body_at(origin),
            PlacedSpheres::ball(origin.lowered(legs - radius), radius),
        );
        let mut body_log = Log::open(self.observer, rules::LEDGE_FIT, || body.shapes());
        let mut head_log = Log::open(self.observer, rules::LEDGE_HEADROOM, || head.shapes());
        let (mut fits, mut is_covered) = (true, false);
        for solid in &self.near.solids {
            fits = body
                .first_touch([solid].into_iter(), Sides::Both, &mut body_log)
                .is_none();
            if !fits {
                break;
            }
            let mut query = SphereQuery::new(&head, Sides::Both);
            let touches = query.against(solid, &mut Log::default());
            for touch in touches
                .iter()
                .filter(|touch| touch.class() == FaceClass::Underside)
            {
                head_log.touch(solid, touch, Verdict::Hit, "overhangs");
                is_covered = true;
            }
        }
        body_log.close_as(
            self.observer,
            !fits,
            "the body would touch",
            "the body fits on top",
        );
        head_log.close_as(
            self.observer,
            is_covered,
            "the way up is under",
            "nothing overhangs",
        );
        fits && !(needs_headroom && is_covered)
    }

    fn ruling(
        &self,
        class: LedgeClass,
        margin: impl Into<Option<Margin>>,
        reason: impl FnOnce() -> String,
    ) -> Ruling {
        Ruling {
            class,
            reason: if self.observer.wants_events() {
                reason()
            } else {
                String::new()
            },
            margin: margin.into(),
        }
    }

    fn report_ledge(&mut self, name: &str, record: &LedgeRecord, ruling: Ruling) {
        let (number, hand) = (self.state.scratch.ledges.len(), self.grip());
        let outcome = match ruling.class {
            LedgeClass::LOW => "is a low climb",
            LedgeClass::HIGH => "is a high climb",
            LedgeClass::HANG if record.has_room => "can be hung from",
            LedgeClass::HANG => "can be hung from but not climbed",
            _ => "rejected",
        };
        let describe = || format!("ledge {number} ({name}) {outcome}: {}", ruling.reason);
        let is_rejected = ruling.class == LedgeClass::NONE;
        if is_rejected {
            self.event(rules::LEDGE_REJECTED, describe);
        }
        let hand = hand.map(|grip| self.actor.position.with_y(self.actor.position.y + grip.y));
        self.observer.probe(|| {
            let mut shapes = vec![Shape::Point(record.point.drawn())];
            shapes.extend(hand.map(|hand| Shape::Segment(hand.drawn(), record.point.drawn())));
            let verdict = if is_rejected {
                Verdict::Rejected
            } else {
                Verdict::Hit
            };
            Probe::new(rules::LEDGE_RULING, shapes)
                .conclude(verdict, describe())
                .with_margin(ruling.margin)
        });
    }
}
