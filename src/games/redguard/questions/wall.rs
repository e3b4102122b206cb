//! What a face that blocks him is part of: a lintel, a doorway, a step, a ledge or a wall.

use glam::Vec3;

use super::build::{ends, level, path};
use super::contact::Touched;
use super::flight::is_airborne;
use super::leads::{self, DOWN, right_of};
use super::site::{nearest_on, slice, tilt};
use super::slope;
use crate::engine::polygon::nearest_on_line;
use crate::engine::{Diagnosis, Face, FaceClass, Lead, Past, Surprise, Update};
use crate::games::redguard::{keys, rules};

/// The cause for a push that helped him on his way.
pub const NUDGE: &str = "nudge";
/// A face that is nearer to upright than this is no slope and no ceiling to its author.
const LEAN_DEGREES: f32 = 12.0;
/// Faces this close are joined.
const SEAM: f32 = 3.0;

/// Where he meets an upright face.
struct Meeting<'a> {
    touched: &'a Touched<'a>,
    /// The point of its sheet that is nearest to him, and the level direction into it.
    point: Vec3,
    inward: Vec3,
    /// How far he is to the right of that point, which is not 0 if it lies on an edge.
    aside: f32,
}

pub fn blockage(past: &dyn Past, touched: &Touched) -> Diagnosis {
    let (site, face, center) = (touched.site, touched.face, touched.center());
    if tilt(face) < 90.0 - LEAN_DEGREES && face.class != FaceClass::Ground {
        return slope::too_steep(past, touched);
    }
    let points = site.sheet(face).map(|it| nearest_on(it, center));
    let point = points
        .min_by(|a, b| a.distance(center).total_cmp(&b.distance(center)))
        .unwrap_or(center);
    let inward = -level(face.normal).normalize_or(Vec3::Z);
    let meeting = Meeting {
        aside: (center - point).dot(right_of(inward)),
        touched,
        point,
        inward,
    };
    if let Some(found) = meeting.no_obstacle(past) {
        return found.rated(Surprise::None);
    }
    let (floor, first) = (
        touched.floor(),
        leads::first_of_bump(past, touched.update.frame),
    );
    let mut tried = leads::moving_aside(site, face, floor, inward);
    let mut onward = inward;
    let overhang = meeting.overhang(&mut tried);
    let admits = overhang.is_some();
    let (cause, text) = overhang
        .or_else(|| meeting.doorway(&mut tried, &mut onward))
        .unwrap_or_else(|| meeting.by_height(&mut tried));
    tried.extend(leads::steering(&first).chain([leads::jumping(&first)]));
    let beyond = point + onward * (touched.build.radius + 2.0);
    // Nobody means to get through a wall that he only brushes.
    let is_brushed = cause == "wall" && meeting.is_deflected();
    let failure =
        (!is_brushed).then(|| leads::passing(&first, touched.obstacle(), beyond, onward, tried));
    Diagnosis {
        admits,
        ..touched.diagnosis(cause, text).failing(failure)
    }
}

impl Meeting<'_> {
    fn height_of(&self, y: f32) -> f32 {
        self.touched.footing().y - y
    }

    fn size(&self, units: f32) -> String {
        self.touched.site.ruler().size(units)
    }

    fn moving(&self, face: &Face, way: (Vec3, &'static str), most: f32) -> Option<Lead> {
        leads::moving(self.touched.site, face, self.touched.floor(), way, most)
    }

    fn making_room(
        &self,
        faces: &[(&Face, Vec3)],
        words: &'static str,
        least: f32,
    ) -> Option<Lead> {
        let Touched { site, .. } = *self.touched;
        let objects = faces
            .iter()
            .map(|(face, way)| Some((leads::movable(site, face, self.touched.floor())?, *way)));
        let least = least.max(1.0) as u32;
        Some(Lead::MakeRoom {
            objects: objects.collect::<Option<_>>()?,
            distances: least..least + 128,
            words,
        })
    }

    /// A face that he was leaving behind, or whose top he caught in the same flight.
    fn no_obstacle(&self, past: &dyn Past) -> Option<Diagnosis> {
        let (touched, name) = (self.touched, self.touched.name());
        let (update, [was, _]) = (touched.update, ends(touched.update)?);
        let came = (was.position - was.history.previous_position).drawn();
        let is_leaving =
            !update.input.keys.contains(keys::BACKWARD) && came.dot(self.inward) <= 0.0;
        if is_leaving && was.facing().dot(self.inward) < -0.5 {
            let text = format!(
                "The side of {name}, which was behind him, touched his body and pushed him on."
            );
            return Some(touched.diagnosis(NUDGE, text));
        }
        let later = (update.frame..=past.now())
            .take(update.updates_in(3.0))
            .map(|it| past.update(it));
        let is_on_ledge =
            |it: &Update| ends(it).is_some_and(|[_, it]| it.living_state.is_on_ledge());
        let mut flight = later.take_while(|it| is_airborne(it).contains(&true) || is_on_ledge(it));
        let frame = flight.find(|it| is_on_ledge(it))?.frame;
        let text =
            format!("He touched the side of {name}, and had hold of a ledge at frame {frame}.");
        Some(touched.diagnosis("caught", text))
    }

    fn is_deflected(&self) -> bool {
        let margin = self
            .touched
            .row
            .margin
            .filter(|it| it.test == Some(rules::BODY_MEETS_SQUARELY));
        margin.is_some_and(|it| it.measured > it.limit)
    }

    /// The heights of the bottom and the top of the unbroken wall through the point.
    fn span(&self) -> [f32; 2] {
        let (site, across) = (self.touched.site, right_of(self.inward));
        let at = self.point.dot(across)
            - if self.aside.abs() > 0.25 {
                self.aside.signum() * 0.5
            } else {
                0.0
            };
        let far = Vec3::Y * 4096.0;
        let walls = site
            .near(self.point - far, self.point + far, 12.0)
            .filter(|it| it.normal.dot(self.inward) < -0.5);
        let cuts = walls.filter_map(|it| slice(it, across, at));
        let cuts = cuts.filter(|cut| {
            cut.iter()
                .any(|it| (*it - self.point).dot(self.inward).abs() < 12.0)
        });
        let mut spans: Vec<_> = cuts
            .map(|[a, b]| [a.y.max(b.y), a.y.min(b.y)].map(|y| self.height_of(y)))
            .collect();
        let mut whole = [self.height_of(self.point.y); 2];
        while let Some(next) = spans
            .iter()
            .position(|it| it[0] <= whole[1] + SEAM && whole[0] - SEAM <= it[1])
        {
            let [bottom, top] = spans.swap_remove(next);
            whole = [whole[0].min(bottom), whole[1].max(top)];
        }
        whole
    }

    /// Something with room under it, but not enough.
    fn overhang(&self, tried: &mut Vec<Lead>) -> Option<(&'static str, String)> {
        let Touched {
            site, build, face, ..
        } = *self.touched;
        let leans_over = tilt(face) > 90.0 + LEAN_DEGREES;
        let bottom = if leans_over {
            self.height_of(self.point.y)
        } else {
            self.span()[0]
        };
        let under = self
            .point
            .with_y(self.touched.footing().y - (bottom + build.step) / 2.0);
        let is_open = site
            .crossings(
                under - self.inward * build.radius,
                under + self.inward * (build.radius + SEAM),
            )
            .is_empty();
        if bottom <= build.step + SEAM || !(is_open || leans_over) {
            return None;
        }
        let (name, clearance, tall) = (
            self.touched.name(),
            self.size(bottom),
            self.size(build.head),
        );
        let lacking = (build.head - bottom).floor() + 1.0;
        tried.extend(self.making_room(&[(face, Vec3::NEG_Y)], "up", lacking));
        Some(match (leans_over, bottom <= build.head) {
            (true, _) => (
                "overhang",
                format!(
                    "{name} leans over him, {:.0}° past upright, and he met it {clearance} above the floor; he is {tall} tall.",
                    tilt(face) - 90.0
                ),
            ),
            (_, true) => (
                "lintel",
                format!(
                    "{name} is {} too low: its underside is {clearance} above the floor, and he is {tall} tall.",
                    site.ruler().change(lacking)
                ),
            ),
            (_, false) => (
                "lintel",
                format!(
                    "He met {name} in the air. Its underside is {clearance} above the floor that he left, and he is {tall} tall."
                ),
            ),
        })
    }

    /// A gap beside the point that he does not fit through. `onward` becomes the way through it.
    fn doorway(&self, tried: &mut Vec<Lead>, onward: &mut Vec3) -> Option<(&'static str, String)> {
        let Touched {
            site, build, face, ..
        } = *self.touched;
        let (width, center) = (2.0 * build.radius, self.touched.center());
        let toward_him = match self.aside.abs() > 0.25 {
            true => right_of(self.inward) * self.aside.signum(),
            false => -self.inward,
        };
        let y = self.point.y - (center.y - self.point.y).clamp(-0.25, 0.25);
        let point = self.point.with_y(y);
        let walls = site
            .near(point, point, width + 1.0)
            .filter(|it| it.class != FaceClass::Ground);
        let cuts: Vec<_> = walls
            .filter_map(|it| Some((it, slice(it, Vec3::Y, y)?)))
            .collect();
        let nearest = |to: Vec3| {
            cuts.iter()
                .map(move |(it, [a, b])| (*it, nearest_on_line(to, *a, *b)))
        };
        let across = nearest(point).filter(|(_, other)| {
            let (gap, middle) = (other.distance(point), other.midpoint(point));
            let is_open = || nearest(middle).all(|(_, it)| it.distance(middle) > gap * 0.4);
            // Nobody means to get through a crack.
            (width / 4.0..=width).contains(&gap)
                && [toward_him, -self.inward]
                    .iter()
                    .any(|it| (*other - point).dot(*it) > gap * 0.7)
                && is_open()
        });
        let (other, far) =
            across.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))?;
        let (gap, way) = (far.distance(point), (far - point).normalize());
        let from_him = point - path(self.touched.update)[0];
        *onward = right_of(way) * right_of(way).dot(from_him).signum();
        let names = [self.touched.name(), site.name(other)];
        let between = match names {
            [one, other] if one == other => format!("in {one}"),
            [one, other] => format!("between {one} and {other}"),
        };
        let lacking = (width - gap).floor() + 1.0;
        tried.extend(match names[0] == names[1] {
            true => self.moving(face, DOWN, self.span()[1] + SEAM),
            false => self.making_room(
                &[(face, -way), (other, way)],
                "apart",
                (lacking / 2.0).ceil(),
            ),
        });
        let short = site.ruler().change(lacking);
        Some((
            "narrow-door",
            format!(
                "The gap {between} is {short} too narrow: it is {} wide, and he is {}.",
                self.size(gap),
                self.size(width)
            ),
        ))
    }

    fn by_height(&self, tried: &mut Vec<Lead>) -> (&'static str, String) {
        let Touched {
            site, build, face, ..
        } = *self.touched;
        let (name, [_, top]) = (self.touched.name(), self.span());
        let has_top = [2.0, 8.0, 16.0].into_iter().any(|depth| {
            let spot = self.point + self.inward * depth
                - right_of(self.inward) * self.aside.clamp(-1.0, 1.0);
            let mut column = site.column(spot).into_iter();
            column.any(|(y, it)| {
                it.class == FaceClass::Ground && (self.height_of(y) - top).abs() <= 8.0
            })
        });
        tried.extend(self.moving(face, DOWN, top + SEAM));
        let (high, over) = (self.size(top), |limit: f32| {
            site.ruler().change((top - limit).round().max(1.0))
        });
        let how = self.manner();
        match top {
            _ if top <= build.step => (
                "wall",
                format!(
                    "He met the side of {name} on his way down, with its top {} above his feet.{how}",
                    self.size(top - self.height_of(path(self.touched.update)[1].y + build.waist))
                ),
            ),
            _ if self.aside.abs() > 4.0 => (
                "corner",
                format!(
                    "He caught the corner of {name}, by about {}.",
                    self.size((build.radius - self.aside.abs()).max(1.0))
                ),
            ),
            _ if has_top && top <= build.climb => (
                "step",
                format!(
                    "{name} is {} too high for a step: its top is {high} above the floor, and he steps up {}. With the jump key he climbs up to {}.",
                    over(build.step),
                    self.size(build.step),
                    self.size(build.climb)
                ),
            ),
            _ if has_top && top <= build.catch => (
                "ledge",
                format!(
                    "{name} is in the way. Its top is {high} above the floor, which takes a jump and a grab: he climbs up to {}, and catches up to {}.",
                    self.size(build.climb),
                    self.size(build.catch)
                ),
            ),
            _ if has_top && top <= 2.0 * build.catch => (
                "ledge",
                format!(
                    "{name} is in the way, and {} too high to get onto: its top is {high} above the floor, and with a jump he reaches {}. Lowered by that, it still takes a well-timed jump.",
                    over(build.catch),
                    self.size(build.catch)
                ),
            ),
            _ => (
                "wall",
                format!(
                    "{name} is in the way: a wall that rises {high} above the floor there.{how}"
                ),
            ),
        }
    }

    /// A sentence on what the angle at which he met it did, after a space.
    fn manner(&self) -> String {
        let Touched {
            update, row, probe, ..
        } = *self.touched;
        let [from, to] = path(update);
        let squareness = row
            .margin
            .filter(|it| it.test == Some(rules::BODY_MEETS_SQUARELY) && it.measured < 0.0);
        match squareness.and_then(|it| it.degrees()) {
            Some((angle, limit)) if self.is_deflected() => format!(
                " He met it {angle:.0}° from head-on, so it turned him aside; within {limit:.0}° he would stop."
            ),
            Some((angle, limit)) => format!(
                " He met it {angle:.0}° from head-on; within {limit:.0}° he stops, and beyond that he slides along."
            ),
            None if probe.1.rule == rules::BODY_SEPARATION_SPHERES && from != to => {
                " His body was touching it, so it pushed him out.".into()
            }
            None => String::new(),
        }
    }
}
