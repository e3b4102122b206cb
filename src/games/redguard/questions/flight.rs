//! A jump or a fall as a whole: where it began, and where it ended.

use std::rc::Rc;

use glam::Vec3;

use super::build::{Build, ends, path};
use super::contact::{self, Scene};
use super::overshoot::OVERSHOOT;
use super::site::Site;
use super::{actor, floors, leads, ledge, slope, state};
use crate::engine::{Detail, Diagnosis, Evidence, Face, Past, Probe, Rule, Surprise, Update};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::rules::{self, topic};
use crate::games::redguard::state::State;

/// The longest flight that is followed back, and how far one is followed on past the question.
pub const MOST_SECONDS: f64 = 20.0;
const SECONDS_AHEAD: f64 = 3.0;
const SITE_RADIUS: f32 = 1024.0;

pub struct Flight<'a> {
    pub past: &'a dyn Past,
    /// From the one in which he left the ground to the one in which he came down, if he does.
    pub updates: Vec<Rc<Update>>,
    pub site: Site,
    pub build: Build,
    /// Where his feet last stood.
    pub takeoff: Vec3,
}

pub fn is_airborne(update: &Update) -> [bool; 2] {
    ends(update).map_or([false; 2], |both| both.map(|it| it.movement.is_airborne()))
}

pub fn may_be_falling(evidence: &Evidence) -> bool {
    let Some((state, actor)) = state(evidence).zip(actor(evidence)) else {
        return false;
    };
    let drop = (actor.position.y - actor.history.stable_position.y).units();
    let signs = [
        rules::SUPPORT_ON_BACK,
        rules::OBSTACLE_CLIPS_FEET,
        rules::FALL_STARTS,
        rules::BODY_PUSHED_OUT,
    ];
    slope::is_sliding(evidence)
        || is_harmful_landing(evidence)
        || (actor.movement.falling.is_some() && drop > state.settings.post_collide_height)
        || evidence.event(&signs).is_some_and(|(_, it)| {
            it.rule == rules::SUPPORT_ON_BACK || actor.movement.is_airborne()
        })
}

fn is_harmful_landing(evidence: &Evidence) -> bool {
    evidence.event(&[rules::FALL_LANDS]).is_some()
        && evidence
            .event(&[rules::HEALTH_FALLS, rules::DEATH_PLAYER_DIES])
            .is_some()
}

pub fn fall(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    if slope::is_sliding(&update.evidence()) {
        return contact::hindrance(past, frame, true);
    }
    if update.evidence().event(&[rules::SUPPORT_ON_BACK]).is_some() {
        return floors::on_back(past, frame);
    }
    let flight = Flight::around(past, frame)?;
    // With nothing at all under him, a top that was out of reach is beside the point.
    let has_fallen =
        flight.drop() > flight.build.step && flight.site.floor_under(flight.end()).is_some();
    let missed = ledge::missed(&flight);
    let was_trying = missed
        .as_ref()
        .is_some_and(|it| it.surprise == Surprise::Miss);
    let missed = missed
        .filter(|it| [ledge::GAP, OVERSHOOT].contains(&it.cause) || (has_fallen && was_trying));
    let mut found = flight.quirk().or(missed).or_else(|| flight.plain_fall())?;
    if !was_trying && (flight.is_endless() || flight.limits_passed().is_some()) {
        // No stumble before this flight matters more.
        found.surprise = found.surprise.max(Surprise::Miss);
    }
    Some(found)
}

pub fn grab(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let evidence = update.evidence();
    if let Some(event) = evidence.event(&[rules::LEDGE_CAUGHT, rules::LEDGE_CLIMB_STARTS]) {
        let scan: Vec<_> = evidence
            .probes()
            .filter(|(_, it)| it.topic == topic::LEDGE)
            .collect();
        let wall = scan.iter().rfind(|(_, it)| {
            it.rule == rules::LEDGE_WALL && it.verdict == crate::engine::Verdict::Hit
        });
        let scene = Scene::at(past, frame)?;
        let name = scene
            .touched(|it| wall.is_some_and(|wall| std::ptr::eq(it, wall.1)))
            .first()
            .map(|it| it.name().to_owned());
        let text = format!(
            "He did take hold of {}.",
            name.as_deref().unwrap_or("a ledge")
        );
        let probes = Vec::from_iter(super::decisive(&scan).map(|it| it.0));
        return Some(Diagnosis {
            object: name,
            probes,
            ..Diagnosis::of_event(frame, event, "caught", text).rated(Surprise::None)
        });
    }
    let flight = Flight::around(past, frame)?;
    flight.quirk().or_else(|| ledge::missed(&flight)).or_else(|| {
        let text = "There was no ledge to catch: no edge of ground faced him within reach, higher than where he came down.";
        let peak = flight.updates.iter().min_by(|a, b| path(a)[1].y.total_cmp(&path(b)[1].y))?;
        Some(flight.decided_by(peak, |it| it.rule == rules::LEDGE_FIRST_TOPS, rules::LEDGE_FIRST_TOPS, "no-ledge", text.into()).rated(Surprise::None))
    })
}

impl<'a> Flight<'a> {
    fn around(past: &'a dyn Past, frame: usize) -> Option<Self> {
        let most = past.update(frame).updates_in(MOST_SECONDS);
        let earlier = past
            .back_from(frame)
            .take(most)
            .take_while(|it| it.frame == frame || is_airborne(it)[1]);
        let mut updates: Vec<_> = earlier.collect();
        updates.reverse();
        while let Some(last) = updates
            .last()
            .filter(|it| is_airborne(it)[1] && it.frame < past.now().min(frame + most))
        {
            let Some(next) = Some(past.update(last.frame + 1)).filter(|it| it.follows(last)) else {
                break;
            };
            updates.push(next);
        }
        let last = updates.last()?.clone();
        if is_airborne(&last)[1] {
            let idle = past.idle_after(last.frame, last.updates_in(SECONDS_AHEAD), Detail::Events);
            updates.extend(idle.into_iter().take_while(|it| is_airborne(it)[0]));
        }
        let (first, build) = (&updates[0], Build::of(&updates[updates.len() / 2])?);
        // A jump can wait for its animation while he runs on.
        let is_waiting = |it: &&Rc<Update>| {
            path(it)[0].y == path(it)[1].y
                && ends(it).is_some_and(|[_, it]| it.movement.queued.is_some())
        };
        let left = updates
            .iter()
            .take_while(is_waiting)
            .last()
            .map(|it| path(it)[1]);
        let takeoff = left.unwrap_or(path(first)[0]) + Vec3::Y * build.waist;
        let site = Site::around(first.after.as_ref(), first.actor, takeoff, SITE_RADIUS);
        Some(Self {
            past,
            updates,
            site,
            build,
            takeoff,
        })
    }

    pub fn event(&self, rule: &Rule) -> Option<&Update> {
        self.updates
            .iter()
            .map(|it| &**it)
            .find(|it| it.evidence().event(&[rule]).is_some())
    }

    pub fn floor(&self) -> Option<&Face> {
        self.site.ground_at(self.takeoff, self.build.radius)
    }

    /// Where his feet ended.
    pub fn end(&self) -> Vec3 {
        path(&self.updates[self.updates.len() - 1])[1] + Vec3::Y * self.build.waist
    }

    pub fn drop(&self) -> f32 {
        self.end().y - self.takeoff.y
    }

    /// A diagnosis at an update, or at the last that has been played, by the probes that are wanted.
    pub fn decided_by(
        &self,
        update: &Update,
        is_wanted: impl Fn(&Probe) -> bool,
        otherwise: &'static Rule,
        cause: &'static str,
        text: String,
    ) -> Diagnosis {
        let update = self.past.probed(update.frame.min(self.past.now()));
        let probe = update.evidence().probes().find(|(_, it)| is_wanted(it));
        match probe {
            Some(probe) => Diagnosis::of_probe(update.frame, probe, cause, text),
            None => Diagnosis::new(update.frame, otherwise, cause, text),
        }
    }

    /// The faces that his origin went through, in order, each with its update and the point.
    pub fn crossings(&self) -> impl Iterator<Item = (&Rc<Update>, Vec3, &Face)> {
        self.updates.iter().flat_map(|update| {
            let [from, to] = path(update);
            let crossed = self.site.crossings(from, to).into_iter();
            crossed.map(move |(at, face)| (update, at, face))
        })
    }

    /// Another moment for the jump, and a higher one; or a jump, if there was none.
    pub fn jump_leads(&self) -> Vec<crate::engine::Lead> {
        use crate::engine::Lead;
        use crate::games::redguard::keys::JUMP;
        let Some(takeoff) = self.event(rules::JUMP_STARTS) else {
            return vec![leads::jumping(&self.updates[0])];
        };
        // A running jump waits for a foot, for up to three seconds.
        let pressed = self
            .past
            .back_from(takeoff.frame)
            .take(takeoff.updates_in(3.5))
            .find(|it| it.input.keys.contains(JUMP));
        let retimed = pressed.map(|it| Lead::Retime {
            key: JUMP,
            frame: it.frame - 1,
        });
        let higher = ends(takeoff).map(|[it, _]| Lead::Set {
            path: "player.attr_jump_height".into(),
            frame: takeoff.frame - 1,
            from: it.attributes[Attr::JUMP_HEIGHT].into(),
            to: u8::MAX.into(),
        });
        retimed.into_iter().chain(higher).collect()
    }

    pub fn began_on_ledge(&self) -> bool {
        ends(&self.updates[0]).is_some_and(|[was, now]| {
            was.living_state.is_on_ledge() || now.movement.arms_timer != 0
        })
    }

    /// How the flight began, as the start of a sentence.
    pub fn departure(&self) -> String {
        let floor = self.floor().map(|it| self.site.name(it));
        let was_sliding = ends(&self.updates[0]).is_some_and(|[it, _]| it.movement.sliding != 0);
        match floor {
            _ if self.began_on_ledge() => "He let go of a ledge".into(),
            Some(floor) if self.event(rules::JUMP_STARTS).is_some() => {
                format!("He jumped from {floor}")
            }
            Some(floor) if was_sliding => format!("He slid off {floor}"),
            Some(floor) => format!("He went over the edge of {floor}"),
            None if self.event(rules::JUMP_STARTS).is_some() => "He jumped".into(),
            None => "He had no ground under his feet".into(),
        }
    }

    fn is_endless(&self) -> bool {
        self.updates.last().is_some_and(|it| is_airborne(it)[1])
            && self.site.floor_under(self.end()).is_none()
    }

    /// If the landing hurt him, how far he came down and the drops that do, as sentences to be added.
    pub fn harm(&self) -> Option<String> {
        let (limits, drop) = (self.limits_passed()?, self.site.ruler().size(self.drop()));
        Some(format!(
            " He came down {drop} below where he took off.{limits}"
        ))
    }

    /// If the landing hurt him, the drops that do, as a sentence to be added.
    fn limits_passed(&self) -> Option<String> {
        let last = self
            .updates
            .last()
            .filter(|it| is_harmful_landing(&it.evidence()))?;
        let settings = &last.after.downcast_ref::<State>()?.settings;
        // A fall that no jump began is measured from a jump's height further down.
        let free = ends(last)?[0].movement.fall_origin.units().0 as f32 + self.build.waist
            - self.takeoff.y;
        let [hurts, kills] = [settings.fall_hurt_height, settings.fall_death_height]
            .map(|it| self.site.ruler().size(it.0 as f32 + free));
        Some(format!(
            " From there a drop of over {hurts} hurts, and one of over {kills} kills."
        ))
    }

    fn plain_fall(&self) -> Option<Diagnosis> {
        let (first, last) = (&self.updates[0], &self.updates[self.updates.len() - 1]);
        if self.event(rules::JUMP_STARTS).is_some() && self.drop() <= self.build.step {
            return None;
        }
        let (ruler, end) = (self.site.ruler(), self.end());
        let verb = if last.frame > self.past.now() {
            "falls"
        } else {
            "fell"
        };
        let is_hanging = ends(last)?[1].living_state.is_on_ledge();
        let landing = self
            .site
            .ground_at(end, self.build.radius)
            .filter(|_| !is_airborne(last)[1]);
        let outcome = match landing {
            _ if is_hanging => ", and caught a ledge on the way down".into(),
            Some(floor) if self.drop() < 1.0 => {
                format!(", and came down on {}", self.site.name(floor))
            }
            Some(floor) => format!(
                " and {verb} {} onto {}",
                ruler.size(self.drop()),
                self.site.name(floor)
            ),
            None if self.is_endless() => match self.crossings().next() {
                Some((update, _, face)) => format!(
                    ", and goes through {} at frame {}. Beyond that there is no ground under him: he falls out of the world",
                    self.site.name(face),
                    update.frame
                ),
                None => {
                    ", and there is no ground under him at all: he falls out of the world".into()
                }
            },
            None if is_airborne(last)[1] => {
                format!(" and {verb} more than {}", ruler.size(self.drop()))
            }
            None => format!(" and {verb} {}", ruler.size(self.drop())),
        };
        let text = format!(
            "{}{outcome}.{}",
            self.departure(),
            self.limits_passed().unwrap_or_default()
        );
        let found = self.decided_by(
            first,
            |it| it.rule == rules::SUPPORT_SEGMENT,
            rules::FALL_STARTS,
            "drop",
            text,
        );
        let surprise = if self.drop() > self.build.step {
            Surprise::Ordinary
        } else {
            Surprise::None
        };
        Some(Diagnosis {
            object: self.floor().map(|it| self.site.name(it).into()),
            ..found.rated(surprise)
        })
    }
}
