//! What he ran into, or was pushed by.

use glam::Vec3;

use super::build::{Build, ends, path};
use super::site::Site;
use super::{flight, slope, stillness, through, wall};
use crate::engine::{
    Candidate, Diagnosis, EventKind, Face, FaceClass, Past, Probe, ProbeId, Rule, Shape, Surprise,
    Target, Update, Verdict,
};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::keys;
use crate::games::redguard::rules::{self, facts, topic};
use crate::games::redguard::state::State;

const SITE_RADIUS: f32 = 768.0;

/// A face that a probe of the actor's touched.
#[derive(Clone, Copy)]
pub struct Touched<'a> {
    pub update: &'a Update,
    pub probe: (ProbeId, &'a Probe),
    pub row: &'a Candidate,
    pub face: &'a Face,
    pub site: &'a Site,
    pub build: &'a Build,
}

impl Touched<'_> {
    /// The centre of the sphere that touched, or else where the probe met the face.
    pub fn center(&self) -> Vec3 {
        let sphere = facts::SPHERE.among(&self.row.facts).unwrap_or_default();
        match (self.probe.1.shapes.get(sphere as usize), self.row.contact) {
            (Some(Shape::Sphere { center, .. }), _) => *center,
            (_, Some(contact)) => contact.point,
            _ => path(self.update)[1],
        }
    }

    /// For a top or an underside, the side that he faces: a search that ends at its first contact
    /// can name any face at an edge.
    fn or_side(&self) -> Self {
        let (center, site) = (self.center(), self.site);
        let is_side = |it: &Face| {
            it.normal.y.abs() < 0.7
                && it.normal.dot(center - it.vertices[0]) > 0.0
                && site.name(it) == self.name()
        };
        let is_level = self.face.class == FaceClass::Ground || self.face.normal.y > 0.95;
        let side = site.nearest(center, self.build.radius + 1.0, is_side);
        Self {
            face: side.filter(|_| is_level).unwrap_or(self.face),
            ..*self
        }
    }

    pub fn name(&self) -> &str {
        self.site.name(self.face)
    }

    /// Its name, or "it" if that is the name of his floor too, and so says nothing.
    pub fn obstacle(&self) -> &str {
        match self
            .floor()
            .is_some_and(|it| self.site.name(it) == self.name())
        {
            true => "it",
            false => self.name(),
        }
    }

    /// Where his feet last stood firm or, in the air, the floor under him if that is not far below.
    pub fn footing(&self) -> Vec3 {
        let [from, to] = path(self.update);
        let stood = ends(self.update).map(|[_, it]| it.history.stable_position.drawn());
        let stood = stood.unwrap_or(to) + Vec3::Y * self.build.waist;
        // The engine counts some places in the air as firm.
        let floor = flight::is_airborne(self.update)
            .contains(&true)
            .then(|| self.site.floor_under(from));
        let floor = floor
            .flatten()
            .filter(|(y, _)| (0.0..self.build.catch).contains(&(y - stood.y)));
        floor.map_or(stood, |(y, _)| from.with_y(y))
    }

    pub fn floor(&self) -> Option<&Face> {
        // A run carries him some way up a slope before he slides.
        let ground = |it: &Face| it.class == FaceClass::Ground;
        self.site
            .nearest(self.footing(), 2.0 * self.build.head, ground)
    }

    pub fn diagnosis(&self, cause: &'static str, text: String) -> Diagnosis {
        Diagnosis::of_probe(self.update.frame, self.probe, cause, text).about(self.name())
    }
}

/// An update with its probes, and the faces around the actor.
pub struct Scene {
    pub update: std::rc::Rc<Update>,
    pub site: Site,
    pub build: Build,
}

impl Scene {
    pub fn at(past: &dyn Past, frame: usize) -> Option<Self> {
        let update = past.probed(frame);
        let site = Site::around(
            update.after.as_ref(),
            update.actor,
            path(&update)[1],
            SITE_RADIUS,
        );
        Some(Self {
            build: Build::of(&update)?,
            update,
            site,
        })
    }

    /// The faces that counted for the wanted probes, in order.
    pub fn touched(&self, is_wanted: impl Fn(&Probe) -> bool) -> Vec<Touched<'_>> {
        let Self {
            update,
            site,
            build,
        } = self;
        let probes = update
            .evidence()
            .probes()
            .filter(|(_, probe)| is_wanted(probe));
        let rows = probes.flat_map(|probe| probe.1.candidates.iter().map(move |row| (probe, row)));
        let touched = rows.filter_map(|(probe, row)| match row.target? {
            Target::Face(id) if row.verdict == Verdict::Hit => Some(Touched {
                face: site.face(id)?,
                update,
                probe,
                row,
                site,
                build,
            }),
            _ => None,
        });
        touched.collect()
    }

    pub fn touched_by(&self, rule: &Rule) -> Vec<Touched<'_>> {
        self.touched(|probe| probe.rule == rule)
    }
}

pub fn stop(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let evidence = update.evidence();
    if stillness::is_out_of_control(&evidence) {
        return stillness::loss_of_control(&update);
    }
    if super::is_hindered(&evidence) {
        return hindrance(past, frame, true);
    }
    let spent = evidence.event(&[rules::JUMP_TRAVEL_SPENT]).map(|event| {
        let text = "A jump carries him only so far, and this one had gone all the way: from there he drops straight down.";
        Diagnosis::of_event(frame, event, "jump-spent", text.into()).rated(Surprise::None)
    });
    flight::fall(past, frame).or(spent)
}

pub fn way(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    hindrance(past, frame, false)
}

pub fn push(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    obstruction(past, &Scene::at(past, frame)?)
}

/// With `counts_edges`, the lack of ground is a hindrance too.
pub fn hindrance(past: &dyn Past, frame: usize, counts_edges: bool) -> Option<Diagnosis> {
    let scene = Scene::at(past, frame)?;
    let evidence = scene.update.evidence();
    if slope::is_sliding(&evidence) {
        return slope::slide(past, &scene);
    }
    if let Some(found) = obstruction(past, &scene) {
        return Some(found).filter(|it| it.cause != wall::NUDGE);
    }
    if evidence
        .event(&[rules::STEP_REFUSED, rules::SLOPE_UNDOES_MOVE])
        .is_some()
    {
        if let Some(touched) = scene.touched_by(rules::STEP_BODY_AHEAD).first() {
            let mut found = wall::blockage(past, &touched.or_side());
            found.text += " A walk or a sidestep looks ahead, and stops before he touches.";
            return Some(found);
        }
        let grounds = scene.touched(|it| it.topic == topic::SLOPE || it.topic == topic::SUPPORT);
        if let Some(touched) = grounds.iter().find(|it| it.face.class == FaceClass::Steep) {
            return Some(slope::too_steep(past, touched));
        }
    }
    let event = evidence
        .events()
        .find(|(_, it)| it.kind == EventKind::Hit)?;
    let feet = path(&scene.update)[1] + Vec3::Y * scene.build.waist;
    let floor = scene
        .site
        .ground_at(feet, scene.build.radius)
        .map(|it| scene.site.name(it));
    let (here, step) = (
        floor.unwrap_or("the ground"),
        scene.site.ruler().size(scene.build.step),
    );
    let supports = evidence
        .probes()
        .filter(|(id, it)| id.stage == event.0 && it.topic == topic::SUPPORT);
    let supports: Vec<_> = supports.collect();
    let (cause, text) = match event.1.rule {
        rules::STEP_REFUSED
            if !supports.is_empty() && supports.iter().all(|it| it.1.verdict != Verdict::Hit) =>
        {
            (
                "edge",
                format!(
                    "He stops at the edge of {here}: a walk or a sidestep needs ground within {step} of his feet one step ahead, and there is none. A run goes over."
                ),
            )
        }
        rules::FALL_STOPS_AT_EDGE if scene.update.input.keys.contains(keys::FORWARD) => (
            "edge",
            format!("He is held at the edge of {here} for this update, as his run was ending."),
        ),
        rules::FALL_STOPS_AT_EDGE => (
            "edge",
            format!(
                "He stops at the edge of {here}, as the key had been let go and his run was ending. With it held he goes over."
            ),
        ),
        rules::RECOVERY_TO_FIRM_SPOT => (
            "edge",
            format!(
                "He was about to slip off {here}, and was put back where he last stood firm: he cannot fall or slide while he runs out a landing, or with attr_stick_to_surface set."
            ),
        ),
        rules::JUMP_UNDONE => (
            "rising-ground",
            "His jump was undone, as the ground under him rose above his feet.".into(),
        ),
        _ => ("rule", super::stillness::sentence(&event.1.text)),
    };
    if cause == "edge" && !counts_edges {
        return None;
    }
    let mut found = Diagnosis::of_event(frame, event, cause, text);
    let checks = evidence
        .probes()
        .filter(|(id, it)| id.stage == event.0 && it.rule == rules::STEP_CHECK);
    found.probes = supports
        .into_iter()
        .take(1)
        .chain(checks)
        .map(|it| it.0)
        .collect();
    found.object = floor.filter(|_| cause == "edge").map(String::from);
    Some(found)
}

/// The face or the body that changed his move in this update.
fn obstruction(past: &dyn Past, scene: &Scene) -> Option<Diagnosis> {
    let evidence = scene.update.evidence();
    let pushers = scene.touched_by(rules::BODY_SEPARATION_SPHERES);
    if let Some(found) = through::from_behind(past, &pushers) {
        return Some(found);
    }
    let mut walls = scene.touched(|it| {
        it.rule == rules::BODY_SPHERES
            || (it.topic == topic::OBSTACLE
                && it.rule != rules::OBSTACLE_FEET_PATH
                && it.rule != rules::OBSTACLE_CARRIED_PATH)
    });
    // The one that he meets most squarely is the one that stops him.
    let squareness = |it: &Touched| {
        it.row
            .margin
            .map_or(f64::NEG_INFINITY, |margin| margin.measured)
    };
    walls.sort_by(|a, b| squareness(a).total_cmp(&squareness(b)));
    let is_level = |it: &Touched| it.face.normal.y.abs() > 0.95;
    if let Some(touched) = walls.iter().find(|it| !is_level(it)) {
        return Some(wall::blockage(past, touched));
    }
    if let Some(found) = through::ceiling(past, scene) {
        return Some(found);
    }
    if let Some(touched) = pushers
        .iter()
        .chain(&walls)
        .find(|it| it.face.class != FaceClass::Ground && !is_level(it))
    {
        return Some(wall::blockage(past, touched));
    }
    if evidence.event(&[rules::OVERLAP_FOUND]).is_some() {
        return overlap(scene);
    }
    let feet = scene.touched_by(rules::OBSTACLE_FEET_PATH);
    let touched = feet.first().or(pushers.first()).or(walls.first())?;
    let name = touched.name();
    let plain = match touched.probe.1.rule {
rules::OBSTACLE_FEET_PATH if touched.face.class == FaceClass::Ground => touched.diagnosis("landing", format!("His feet came down on {name}, which ends a jump's travel.")).rated(Surprise::None),
        rules::OBSTACLE_FEET_PATH => touched.diagnosis("feet-clip", format!("His feet met {name} in the air. That ends a jump's travel, but does not push him back.")),
        _ => touched.diagnosis("in-a-top", format!("His body was in the top of {name}, which was more than a step above his feet. Such a face pushes him only as far as it slopes.")),
    };
    let is_airborne = ends(&scene.update).is_some_and(|[it, _]| it.movement.is_airborne());
    let sunk = is_airborne
        .then(|| flight::fall(past, scene.update.frame))
        .flatten();
    Some(
        sunk.filter(|it| it.surprise == Surprise::Quirk)
            .unwrap_or(plain),
    )
}

fn overlap(scene: &Scene) -> Option<Diagnosis> {
    let (update, evidence) = (&scene.update, scene.update.evidence());
    let probe = evidence
        .probes()
        .find(|(_, it)| it.rule == rules::OVERLAP_SPHERES && it.verdict == Verdict::Hit)?;
    let row = probe
        .1
        .candidates
        .iter()
        .find(|it| it.verdict == Verdict::Hit)?;
    let (state, name) = (update.before.downcast_ref::<State>()?, &row.label);
    let weight = |id| Some(state.actors.get(id)?.attributes[Attr::WEIGHT]);
    let how = match (row.target, weight(update.actor)?) {
        _ if evidence.event(&[rules::BOUNCE_LANDS]).is_some() => {
            "It is bouncy, and throws him up again.".into()
        }
        _ if evidence.event(&[rules::OVERLAP_UNDOES_MOVE]).is_some() => {
            "Neither can give way, so his move is undone.".into()
        }
        _ if evidence.event(&[rules::OVERLAP_TOO_SLIGHT]).is_some() => {
            "They overlap too little to move either.".into()
        }
        (Some(Target::Actor(id)), own) => match weight(id)? {
            0 => "Its weight of 0 means that nothing moves it, so he gives way.".into(),
            _ if own == 0 => {
                "His weight of 0 means that nothing moves him, so it gives way.".into()
            }
            other => {
                format!("Both give way, the lighter one more: it weighs {other}, and he {own}.")
            }
        },
        _ => "It is fixed and collides as a ball, so he gives way.".into(),
    };
    Some(
        Diagnosis::of_probe(
            update.frame,
            probe,
            "body",
            format!("He bumped into {name}. {how}"),
        )
        .about(name),
    )
}
