//! The search for ledges in front of the player, and what each is good for.

use arrayvec::ArrayVec;

use super::ledge_reach::Reach;
use crate::engine::field::{codes, fields};
use crate::engine::{ActorId, EventKind, FaceClass, Margin, Probe, Shape, Verdict};
use crate::redguard::actor::LivingState;
use crate::redguard::animation::{Command, Group};
use crate::redguard::collision::{
    GROUND_LIMIT, Log, Owner, PlacedSpheres, Segment, Sides, Solid, Touch, topic,
};
use crate::redguard::math::{Angle, Point, Position, Q8, Units, facing_heading, rotate_offset};
use crate::redguard::update::Turn;

/// How far ahead of the origin the first pass looks for a top.
const TOP_AHEAD: Q8 = Q8(9728);
/// How much further the second pass looks.
const SECOND_PASS: Q8 = Q8(6144);
/// How far above and below the origin a top is sought.
const TOP_RANGE: Q8 = Q8(40960);
const WALL_BELOW_TOP: Units = Units(16);
const FOOTHOLD_BELOW_WALL: Units = Units(24);
/// How far the player may be turned from facing a ledge.
pub(super) const FACING_TOLERANCE: Angle = Angle(256);
/// A top this close to an underside is a seam between two models.
const LEAST_THICKNESS: Units = Units(8);

codes! {
    /// What the player can do with a ledge.
    pub struct LedgeClass(u8) {
        NONE = 0, LOW = 1, HIGH = 2, HANG = 3,
    }
}

fields! {
    /// A ledge that the last scan found.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct LedgeRecord {
        /// What the player can do with it.
        pub class: LedgeClass,
        /// The point on its edge.
        pub point: Position => unit("1/256 map unit"),
        /// The heading that faces its wall.
        pub heading: Angle,
        /// Whether the wall goes on below, for the feet to brace against.
        pub has_foothold: bool,
        /// Whether there is room to climb onto it from a hang.
        pub has_room: bool,
        /// The actor that its wall belongs to.
        pub wall_owner: Option<ActorId>,
        /// The actor that its top belongs to.
        pub top_owner: Option<ActorId>,
    }
}

/// Why a ledge has the class it has.
struct Ruling {
    class: LedgeClass,
    reason: String,
    margin: Option<Margin>,
}

/// A top that one pass found.
type Top<'a> = (&'a str, Owner, Point);

impl<'a> Turn<'a> {
    /// The gripping hand's place in the first frame of the hanging animation.
    pub fn grip(&self) -> Option<Position> {
        let commands = &self.sequence(Group::IDLE_LEDGE)?.commands;
        let frame = commands.iter().find_map(|command| match command {
            Command::Show(frame) => Some(*frame),
            _ => None,
        });
        let pose = self.template.pose(frame?)?;
        Some(self.level.models[pose.model].vertex(pose.frame, self.template.definition.grip_vertex))
    }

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
        found.unwrap_or_default()
    }

    pub(super) fn report_no_scan(&mut self, reason: &'static str) {
        let probe = Probe::new("ledge scan", topic::LEDGE, Vec::new());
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
        let mut undersides = ArrayVec::new();
        let tops = self.find_tops(further, &mut undersides);
        let mut found = ArrayVec::<_, 4>::new();
        for (name, owner, top) in tops {
            if self.state.scratch.ledges.len() + found.len() == found.capacity() {
                self.hazard(|| {
                    format!("the ledge table is full, so the top of {name} is not tried")
                });
                break;
            }
            found.extend(
                self.find_edge(further, owner, top)
                    .map(|record| (name, record)),
            );
        }
        for (name, mut record) in found {
            let ruling = self.classify_ledge(&mut record, &undersides);
            record.class = ruling.class;
            self.report_ledge(name, &record, ruling);
            self.state.scratch.ledges.push(record);
        }
    }

    /// The highest ground of each model on a vertical line ahead.
    fn find_tops(
        &mut self,
        further: Q8,
        undersides: &mut ArrayVec<Units, 128>,
    ) -> ArrayVec<Top<'a>, 64> {
        let [from, to] = [TOP_RANGE, -TOP_RANGE].map(|down| self.ahead(down, TOP_AHEAD + further));
        let segment = Segment { from, to };
        let name = if further == Q8::ZERO {
            "ledge tops, first pass"
        } else {
            "ledge tops, second pass"
        };
        let mut log = Log::open(self.observer, name, topic::LEDGE, || segment.shapes());
        let mut tops = ArrayVec::new();
        for solid in &self.near.solids {
            let touches = solid.cross(segment, Sides::Both, &mut log);
            let is_top = |touch: &&Touch| touch.class() == FaceClass::Ground && touch.rank > 0;
            let top = touches
                .iter()
                .filter(is_top)
                .min_by_key(|touch| -touch.rank);
            for touch in &touches {
                let margin = Margin::new("normal y", touch.normal.y, "at most", GROUND_LIMIT);
                match touch.class() {
                    _ if top.is_some_and(|top| std::ptr::eq(top, touch)) => {
                        log.touch(solid, touch, Verdict::Hit, "its top")
                    }
                    FaceClass::Ground => {
                        log.touch(solid, touch, Verdict::Rejected, "below its model's top")
                    }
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
                undersides.extend(
                    below
                        .map(|touch| touch.point.y)
                        .take(undersides.remaining_capacity()),
                );
            }
            tops.extend(top.map(|top| (solid.name, solid.owner, top.point)));
        }
        log.close_as(self.observer, !tops.is_empty(), "finds", "finds no top");
        tops
    }

    /// The wall under a top, which makes it a ledge.
    fn find_edge(&mut self, further: Q8, top_owner: Owner, top: Point) -> Option<LedgeRecord> {
        let [from, to] = [TOP_AHEAD + further, further]
            .map(|forward| self.ahead(Q8::ZERO, forward).with_y(top.y));
        let segment = Segment { from, to }.lowered(WALL_BELOW_TOP);
        let (wall_owner, wall) = self.find_wall(segment, "ledge wall")?;
        Some(LedgeRecord {
            point: wall.point.with_y(top.y).q8(),
            heading: facing_heading(wall.normal),
            has_foothold: self
                .find_wall(segment.lowered(FOOTHOLD_BELOW_WALL), "ledge foothold")
                .is_some(),
            wall_owner: wall_owner.actor(),
            top_owner: top_owner.actor(),
            ..LedgeRecord::default()
        })
    }

    /// The nearest wall that the player faces, on a segment that comes toward him.
    fn find_wall(&mut self, segment: Segment, name: &'static str) -> Option<(Owner, Touch)> {
        let mut log = Log::open(self.observer, name, topic::LEDGE, || segment.shapes());
        let mut best: Option<(Owner, Touch)> = None;
        for solid in &self.near.solids {
            for touch in solid.cross(segment, Sides::Both, &mut log) {
                let askew = self.angle_from(facing_heading(touch.normal));
                if touch.class() != FaceClass::Wall {
                    log.touch(solid, &touch, Verdict::Rejected, "not a wall");
                } else if askew > FACING_TOLERANCE {
                    log.touch(solid, &touch, Verdict::Rejected, "not faced squarely")
                        .margin(facing_margin(askew));
                } else {
                    let wins = best.is_none_or(|(_, best)| touch.rank > best.rank);
                    let (verdict, reason) = log.compete(wins);
                    log.touch(solid, &touch, verdict, reason)
                        .fact("rank", touch.rank);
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

    /// How far the player is turned from a heading.
    pub(super) fn angle_from(&self, heading: Angle) -> Angle {
        (heading - self.actor.angles.heading).folded_short().abs()
    }

    fn classify_ledge(&mut self, record: &mut LedgeRecord, undersides: &[Units]) -> Ruling {
        let top = record.point.y.units();
        let ruling = self.class_by_height(top);
        if ruling.class == LedgeClass::NONE {
            return ruling;
        }
        let thickness = undersides.iter().map(|&y| (top - y).abs()).min();
        if let Some(thickness) = thickness.filter(|&thickness| thickness < LEAST_THICKNESS) {
            let margin = Margin::new(
                "distance to an underside",
                thickness,
                "at least",
                LEAST_THICKNESS,
            );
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
            (LedgeClass::HIGH, "at most", highest)
        } else if step_height < height && height <= chest {
            (LedgeClass::LOW, "at most", chest)
        } else if height > chest {
            (LedgeClass::NONE, "at most", highest)
        } else {
            (LedgeClass::NONE, "above", step_height)
        };
        let margin = Margin::new("height of the top above the feet", height, rule, limit);
        self.ruling(class, margin, || {
            format!(
                "the top is {height} above the feet; from the ground he climbs {} to {highest}",
                step_height + Units(1)
            )
        })
    }

    fn class_by_hand(&self, top: Units, hand: Units, reach: Units) -> Ruling {
        let gap = (hand - top).abs();
        let side = if hand > top { "below" } else { "above" };
        let class = if gap < reach {
            LedgeClass::HANG
        } else {
            LedgeClass::NONE
        };
        let margin = Margin::new("distance from hand to top", gap, "below", reach);
        self.ruling(class, margin, || {
            format!("hand is {gap} {side} the top, reach is {reach}")
        })
    }

    /// Tries the body, and for a hang the headroom too, just past the edge.
    fn has_room_on(&mut self, record: &LedgeRecord, needs_headroom: bool) -> bool {
        let (legs, settings) = (self.actor.leg_height(), self.settings());
        let beyond = record.point + rotate_offset(Q8::ZERO, Q8(4096), record.heading);
        let origin = beyond.units().lowered(-legs - settings.standing_height);
        let radius = settings.post_collide_height >> 1;
        let (body, head) = (
            self.body_at(origin),
            PlacedSpheres::ball(origin.lowered(legs - radius), radius),
        );
        let mut body_log = Log::open(self.observer, "ledge fit", topic::LEDGE, || body.shapes());
        let mut head_log = Log::open(self.observer, "ledge headroom", topic::LEDGE, || {
            head.shapes()
        });
        let (mut fits, mut is_covered) = (true, false);
        for solid in &self.near.solids {
            fits = body
                .first_touch([solid].into_iter(), Sides::Both, &mut body_log)
                .is_none();
            if !fits {
                break;
            }
            let touches = solid.touch_spheres(&head, Sides::Both, &mut Log::default());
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
            self.event(EventKind::NearMiss, describe);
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
            Probe::new("ledge", topic::LEDGE, shapes)
                .conclude(verdict, describe())
                .with_margin(ruling.margin)
        });
    }
}

fn facing_margin(askew: Angle) -> Margin {
    Margin::new("angle from facing it", askew, "at most", FACING_TOLERANCE)
}
