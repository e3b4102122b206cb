//! Whole frames, run through a scene file and read back through fields and probes.

use serde::Deserialize;
use stridescope::engine::field::{Path, Value};
use stridescope::engine::{
    Candidate, Detail, Edit, Input, Observer, StageReport, Target, Timing, Verdict, World,
};
use stridescope::unstable::earthsiege::locomotion::Profile;

use super::{check_lines, first_difference, fit, json, scene};

const BODY: [&str; 18] = [
    "position.x",
    "position.y",
    "yaw",
    "throttle",
    "speed",
    "turn",
    "rate",
    "animation.here.sequence",
    "animation.here.frame",
    "animation.ahead.sequence",
    "animation.ahead.frame",
    "animation.elapsed",
    "animation.wanted",
    "animation.exit",
    "animation.blending",
    "recovery",
    "avoidance_bias",
    "touched",
];

/// The bodies and the events.
type Frame = (Vec<[i64; 18]>, Vec<[i64; 7]>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WorldCase {
    seed: i16,
    ratio: u16,
    player: usize,
    hercs: Vec<HercEntry>,
    posts: Vec<[i64; 4]>,
    ground: Vec<[i64; 8]>,
    scenery: Vec<[i64; 8]>,
    inputs: Vec<Vec<[i64; 2]>>,
    expect: Vec<Frame>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HercEntry {
    herc: String,
    position: [i64; 3],
    yaw: u16,
    radius: i64,
    weight: i64,
    pivot: i64,
    waiting: u8,
}

fn fields_text() -> String {
    let fields = super::scenery::fields().into_iter().enumerate().map(|(index, field)| {
        let cells: Vec<_> = field.cells.chunks(field.columns.max(1).into()).collect();
        let ([x, y], shift, heights) = (field.origin, field.shift, field.heights);
        format!(r#"(name: "{index}", origin: ({x}, {y}), shift: {shift}, heights: {heights:?}, cells: {cells:?}),"#)
    });
    fields.collect()
}

fn objects_text(objects: &[[i64; 8]]) -> String {
    let objects = objects.iter().map(|[field, radius, x, y, z, pitch, roll, yaw]| {
        format!(r#"(field: "{field}", radius: {radius}, position: ({x}, {y}, {z}), pitch: {pitch}, roll: {roll}, yaw: {yaw}),"#)
    });
    objects.collect()
}

impl WorldCase {
    fn scene(&self, fields: &str) -> Box<dyn World> {
        let (mut profiles, mut hercs, mut posts) = (String::new(), String::new(), String::new());
        for (index, entry) in self.hercs.iter().enumerate() {
            let HercEntry {
                herc,
                position: [x, y, z],
                yaw,
                radius,
                weight,
                pivot,
                ..
            } = entry;
            // The vectors give the body's position, and a scene its spawn point.
            let z = z - i64::from(Profile::named(herc).unwrap().stand_height);
            let (player, waiting) = (index == self.player, entry.waiting == 1);
            // With no sections, an impact causes no draws.
            profiles += &format!(
                r#"(name: "{index}", base: "{herc}", radius: {radius}, weight: {weight}, pivot_height: {pivot}, sections: []),"#
            );
            hercs += &format!(
                r#"(profile: "{index}", position: ({x}, {y}, {z}), yaw: {yaw}, player: {player}, waiting: {waiting}),"#
            );
        }
        for [x, y, z, radius] in &self.posts {
            posts += &format!("(position: ({x}, {y}, {z}), radius: {radius}),");
        }
        let (seed, ground, scenery) = (
            self.seed,
            objects_text(&self.ground),
            objects_text(&self.scenery),
        );
        scene(&format!(
            "seed: {seed}, fields: [{fields}], profiles: [{profiles}], hercs: [{hercs}], \
             posts: [{posts}], ground: [{ground}], scenery: [{scenery}]"
        ))
    }

    fn frame(&self, world: &mut dyn World, orders: &[[i64; 2]]) -> Frame {
        let timing = Timing::Fixed {
            scale: self.ratio,
            ticks: 1,
        };
        let mut input = Input {
            timing,
            ..Input::default()
        };
        for (index, pair) in orders.iter().enumerate() {
            if index == self.player {
                input.axes[..2].copy_from_slice(&pair.map(fit));
                continue;
            }
            for (name, value) in ["goal", "steer"].into_iter().zip(pair) {
                Edit::Set(format!("actors[{index}].{name}"), Value::Int(*value))
                    .apply(world)
                    .unwrap();
            }
        }
        let mut observer = Observer::new(Detail::Probes);
        world.update(&input, &mut observer);
        let get = |path: String| {
            Path::parse(&path, world)
                .unwrap()
                .get(world)
                .unwrap()
                .as_int()
        };
        let bodies = (0..self.hercs.len())
            .map(|index| BODY.map(|name| get(format!("actors[{index}].{name}"))));
        (
            bodies.collect(),
            observer
                .into_report()
                .stages
                .iter()
                .filter_map(event)
                .collect(),
        )
    }
}

/// What a stage's contact test reported, if it made one that did.
fn event(stage: &StageReport) -> Option<[i64; 7]> {
    let hit = |name: &str| {
        let probe = stage.probes.iter().find(|probe| probe.name == name);
        probe
            .filter(|probe| probe.verdict == Verdict::Hit)?
            .candidates
            .last()
    };
    let mover = stage.actor?.0.into();
    if let Some(other) = hit("actor contact") {
        let facts = ["strength", "centre x", "centre y", "centre z"];
        let [strength, x, y, z] =
            hit("impact").map_or([0; 4], |impact| facts.map(|name| fact(impact, name)));
        return Some([mover, 0, actor_of(other), strength, x, y, z]);
    }
    [(1, "ground objects"), (2, "scenery")]
        .into_iter()
        .find_map(|(kind, name)| {
            Some([
                mover,
                kind,
                hit(name)?.margin.unwrap().measured as i64,
                0,
                0,
                0,
                0,
            ])
        })
}

pub fn actor_of(candidate: &Candidate) -> i64 {
    match candidate.target {
        Some(Target::Actor(id)) => id.0.into(),
        other => panic!("{other:?} is not an actor"),
    }
}

pub fn fact(candidate: &Candidate, name: &str) -> i64 {
    candidate
        .facts
        .iter()
        .find(|(known, _)| *known == name)
        .unwrap()
        .1 as i64
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn worlds_match() {
    let fields = fields_text();
    check_lines("world.jsonl", 0, |line| {
        let case: WorldCase = json(line);
        let mut world = case.scene(&fields);
        let ours = case
            .inputs
            .iter()
            .map(|orders| case.frame(world.as_mut(), orders))
            .collect();
        first_difference(ours, case.expect)
    });
}
