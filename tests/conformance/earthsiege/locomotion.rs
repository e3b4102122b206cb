//! One HERC's data, controls, animation and collision response.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use stridescope::engine::Observer;
use stridescope::unstable::earthsiege::locomotion::{
    Attempt, Body, Course, Cursor, FRAME_TIME, Legs, MotionSet, Profile, Sequence,
};
use stridescope::unstable::earthsiege::math::{Angle, Vector};

use super::{check_lines, check_table, first_difference, fit, json as parse, read};

#[derive(Deserialize)]
struct HercData {
    hercs: Vec<Json>,
    motion_sets: BTreeMap<String, BTreeMap<i16, Json>>,
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn the_games_data_matches() {
    let data: HercData = parse(&read("hercs.json"));
    let ours = Profile::PLAYABLE.map(|(name, profile)| {
        json!({
            "name": name, "top_speed": profile.top_speed, "reverse_limit": profile.reverse_limit,
            "run_threshold": profile.run_threshold, "run_exit_speed": profile.run_exit_speed,
            "stand_height": profile.stand_height, "turn_limit": profile.turn_limit,
            "acceleration": profile.acceleration, "turn_acceleration": profile.turn_acceleration,
            "motion_set": MotionSet::NAMES[usize::from(profile.motion_set.0)].1,
        })
    });
    assert_eq!(ours[..], data.hercs);
    for &(code, letter) in MotionSet::NAMES {
        for (&number, theirs) in &data.motion_sets[letter] {
            let (set, sequence) = (MotionSet(fit(code)), Sequence(number));
            let mut frames = theirs["frames"].as_array().unwrap().clone();
            for frame in &mut frames {
                let transitions = frame["transitions"].as_array_mut().unwrap();
                transitions.sort_by_key(|transition| transition["to"].as_i64());
                // Only a frame's first transition to a sequence can be taken.
                transitions.dedup_by_key(|transition| transition["to"].as_i64());
            }
            let ours =
                (0..set.frames(sequence)).map(|frame| describe(set, Cursor { sequence, frame }));
            assert_eq!(ours.collect::<Vec<_>>(), frames, "set {letter}, {sequence}");
            assert_eq!(theirs["loops"], sequence.loops());
        }
    }
}

fn describe(set: MotionSet, at: Cursor) -> Json {
    let routes = (0..8).filter_map(|to| set.route(at, Sequence(to))).map(|route| {
        json!({"to": route.to.sequence.0, "frame": route.to.frame, "duration": FRAME_TIME, "y": route.distance})
    });
    let (motion, routes) = (set.motion(at).unwrap(), routes.collect::<Vec<_>>());
    json!({"duration": FRAME_TIME, "y": motion.distance, "yaw": motion.yaw, "transitions": routes})
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn the_originals_walk_matches() {
    let spawned = Body::new(
        Profile::named("HERCULES").unwrap(),
        Vector::new(-38359, -9688, 0),
        Angle(0),
    );
    let (mut body, observer) = (spawned, &mut Observer::off());
    check_table("original_walk.tsv", |[legs, update]| {
        if update == 1 {
            body = spawned;
        }
        body.legs = Legs(fit(legs));
        body.drive(500, 0, 256, observer);
        body.root_step(256, observer);
        [
            &body.position.wide()[..],
            &[body.speed.into(), body.rate.into()],
        ]
        .concat()
    });
}

/// The state, whether it has collapsed, and the placements tested.
type Tick = ([i64; 15], i64, Vec<[i64; 3]>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DriveCase {
    herc: String,
    mode: Mode,
    position: [i32; 3],
    yaw: u16,
    inputs: Vec<[i64; 5]>,
    expect: Vec<Tick>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Player,
    Goal,
}

/// A world in which the first few contact tests are blocked.
struct Script<'a> {
    body: &'a mut Body,
    observer: Observer,
    blocked: usize,
    attempts: Vec<[i64; 3]>,
}

impl Course for Script<'_> {
    fn mover(&mut self) -> (&mut Body, &mut Observer) {
        (self.body, &mut self.observer)
    }

    fn is_blocked(&mut self, _: Attempt) -> bool {
        let [x, y, _] = self.body.position.wide();
        if self.blocked > 0 {
            self.attempts.push([x, y, self.body.yaw.0.into()]);
        }
        (1..=self.blocked).contains(&self.attempts.len())
    }

    fn ai_draw(&mut self) -> Option<u16> {
        None
    }
}

impl DriveCase {
    fn tick(&self, body: &mut Body, [first, steer, ratio, legs, blocked]: [i64; 5]) -> Tick {
        let (mut observer, ratio) = (Observer::off(), fit(ratio));
        body.legs = Legs(fit(legs));
        match self.mode {
            Mode::Player => body.pilot(fit(first), fit(steer), ratio, &mut observer),
            Mode::Goal => body.drive(first, fit(steer), ratio, &mut observer),
        }
        let mut script = Script {
            body,
            observer,
            blocked: fit(blocked),
            attempts: Vec::new(),
        };
        script.make_move(ratio);
        (
            state(script.body),
            script.body.collapsed.into(),
            script.attempts,
        )
    }
}

fn state(body: &Body) -> [i64; 15] {
    let ([x, y, _], channel) = (body.position.wide(), &body.animation);
    let words = [
        body.throttle,
        body.speed,
        body.turn,
        body.rate,
        channel.here.sequence.0,
        channel.here.frame,
        channel.ahead.sequence.0,
        channel.ahead.frame,
        channel.elapsed,
        channel.wanted.0,
        channel.exit,
        channel.blending.into(),
    ];
    [&[x, y, body.yaw.0.into()], &words.map(i64::from)[..]]
        .concat()
        .try_into()
        .unwrap()
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn drives_match() {
    check_lines("drive.jsonl", 0, |line| {
        let case: DriveCase = parse(line);
        let mut body = Body::new(
            Profile::named(&case.herc).unwrap(),
            case.position.into(),
            Angle(case.yaw),
        );
        let ours = case
            .inputs
            .iter()
            .map(|input| case.tick(&mut body, *input))
            .collect();
        first_difference(ours, case.expect)
    });
}
