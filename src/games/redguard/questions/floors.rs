//! Floors that did not hold him: those that his feet were too deep for, and those that look down.

use std::rc::Rc;

use glam::Vec3;

use super::build::{Build, path};
use super::contact::Scene;
use super::flight::{Flight, MOST_SECONDS, is_airborne};
use super::leads::{self, DOWN};
use super::site::{Site, nearest_on, tilt};
use super::target::getting_onto;
use crate::engine::{Diagnosis, Face, FaceClass, Failure, Past, Probe, Surprise, Update};
use crate::games::redguard::rules;

pub const SANK: &str = "sank-through-top";

/// He stands on a face that looks down.
pub fn on_back(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let scene = Scene::at(past, frame)?;
    let touched = *scene.touched_by(rules::SUPPORT_FALLBACK_SPHERE).first()?;
    let (name, point) = (touched.name(), touched.row.contact?.point);
    if !is_bare(&scene.site, &scene.build, nearest_on(touched.face, point)) {
        let text = format!(
            "His feet are inside {name}, and the test that holds him at edges has caught them on its underside."
        );
        return Some(touched.diagnosis("held-inside", text));
    }
    let is_part = |it: &Rc<Update>| {
        is_airborne(it)[1] || it.evidence().event(&[rules::SUPPORT_ON_BACK]).is_some()
    };
    let first = past
        .back_from(frame)
        .take(scene.update.updates_in(MOST_SECONDS))
        .take_while(is_part)
        .last()?;
    let text = format!(
        "He is on the back of {name}: its normal points down, so it is no ground and is not drawn from above. He began to fall through it, and only the test that holds him at edges has caught him."
    );
    let failure = standing_on(&scene.site, touched.face, point.y, &first, &scene.build);
    Some(
        touched
            .diagnosis("back-face", text)
            .rated(Surprise::Quirk)
            .failing(failure),
    )
}

/// Whether a point of an underside has no top near it. Feet overshoot into the bottom of any thin
/// floor, and into one side of a double sheet.
fn is_bare(site: &Site, build: &Build, at: Vec3) -> bool {
    let near = at.y - build.head..at.y + build.step;
    !site
        .column(at)
        .iter()
        .any(|(y, it)| it.normal.y < 0.0 && near.contains(y))
}

/// To stand properly on a floor that has been flipped, at this Y.
fn standing_on(site: &Site, face: &Face, y: f32, first: &Update, build: &Build) -> Option<Failure> {
    let (place, name, waist) = (path(first)[1], site.name(face), build.waist);
    let sheet: Vec<_> = site.sheet(face).cloned().collect();
    Some(Failure {
        aim: format!("stands on {name}"),
        made_it: Box::new(move |world| {
            let feet = leads::place_of_player(world).map(|it| it + Vec3::Y * waist);
            let is_on = |feet: Vec3| {
                sheet
                    .iter()
                    .any(|it| nearest_on(it, feet).distance(feet) < 1.5)
            };
            world.on_safe_ground() && feet.is_some_and(|it| is_on(it) && (it.y - y).abs() < waist)
        }),
        ..leads::passing(
            first,
            name,
            place,
            Vec3::Z,
            vec![leads::flipping(site, face)?],
        )
    })
}

impl Flight<'_> {
    pub fn quirk(&self) -> Option<Diagnosis> {
        self.sinking().or_else(|| self.through_back())
    }

    /// His origin went down through a top or a slope, and stayed under it.
    fn sinking(&self) -> Option<Diagnosis> {
        let (site, end) = (&self.site, self.end());
        let is_entry =
            |update: &Update, face: &Face| face.normal.dot(path(update)[1] - path(update)[0]) < 0.0;
        // A slope can push him out again, further down.
        let stays_in = |entry: &Update| {
            let mut later = self.crossings().filter(|it| it.0.frame > entry.frame);
            later.all(|(update, _, face)| face.class != FaceClass::Steep || is_entry(update, face))
        };
        let (update, point, top) = self.crossings().find(|(update, at, face)| {
            let holds = face.class == FaceClass::Ground
                || (face.class == FaceClass::Steep && is_entry(update, face) && stays_in(update));
            holds && path(update)[1].y > path(update)[0].y && end.y > at.y + self.build.step
        })?;
        // Coming down again through a ceiling that he has risen into is the ceiling's doing.
        let rose_through = |(update, _, face): (&Rc<Update>, _, &Face)| {
            path(update)[1].y < path(update)[0].y && site.name(face) == site.name(top)
        };
        if self.crossings().any(rose_through) {
            return None;
        }
        let (name, footing) = (site.name(top), site.ruler().size(self.build.footing));
        let clipped = self
            .event(rules::OBSTACLE_CLIPS_FEET)
            .filter(|it| it.frame <= update.frame && top.class == FaceClass::Ground);
        let is_slope = top.class == FaceClass::Steep;
        let entry = match clipped {
            _ if is_slope => format!(
                "He came down on a {:.0}° slope of {name} with his feet too deep for it to hold him (it must be within {footing} of them), so he fell through it.",
                tilt(top)
            ),
            Some(it) => format!(
                "His feet met the side of {name} at frame {}, which ends a jump without pushing him back. That left him over its top, with his feet too deep for it to hold him (it must be within {footing} of them), so he fell through the top.",
                it.frame
            ),
            None => format!(
                "He came over {name} with his feet too deep for its top to hold him (it must be within {footing} of them), so he fell through the top."
            ),
        };
        let text = format!("{entry} This follows from the game's rules: it is a real clip.");
        let is_deciding = |it: &Probe| {
            it.rule
                == if clipped.is_some() {
                    rules::OBSTACLE_FEET_PATH
                } else {
                    rules::SUPPORT_SEGMENT
                }
        };
        let found = self.decided_by(
            clipped.unwrap_or(update),
            is_deciding,
            rules::SUPPORT_SEGMENT,
            SANK,
            text,
        );
        let found = found.about(name).rated(Surprise::Quirk).admitting();
        if is_slope {
            return Some(found);
        }
        let mut tried = Vec::from_iter(leads::moving(
            site,
            top,
            self.floor(),
            DOWN,
            self.takeoff.y - point.y,
        ));
        tried.extend(self.jump_leads());
        let failure = getting_onto(self, found.frame, (top, point), tried);
        Some(found.failing(failure))
    }

    /// His feet went down through a face that would have been ground, had it looked up.
    fn through_back(&self) -> Option<Diagnosis> {
        let (site, legs) = (&self.site, Vec3::Y * (self.build.waist - 2.0));
        let (update, (point, face)) = self.updates.iter().find_map(|update| {
            let [from, to] = path(update).map(|it| it + legs);
            let mut crossed = site.crossings(from, to).into_iter();
            Some((
                update,
                crossed.find(|(at, it)| {
                    it.class == FaceClass::Underside
                        && to.y > from.y
                        && is_bare(site, &self.build, *at)
                })?,
            ))
        })?;
        let name = site.name(face);
        let text = format!(
            "He fell through {name} from behind: its normal points down, so it is no ground and is not drawn from above."
        );
        let found = self.decided_by(
            update,
            |it| it.rule == rules::SUPPORT_SEGMENT,
            rules::SUPPORT_SEGMENT,
            "back-face",
            text,
        );
        let failure = standing_on(
            site,
            face,
            point.y,
            &self.past.update(found.frame.saturating_sub(1)),
            &self.build,
        );
        Some(found.about(name).rated(Surprise::Quirk).failing(failure))
    }
}
