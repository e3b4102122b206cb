//! Contact, falloff and the ramming blast.

use serde::Deserialize;
use stridescope::engine::field::Value;
use stridescope::engine::{Detail, Edit, Input, Observer, Verdict};
use stridescope::unstable::earthsiege::contact::{Impact, Presence, first_contact};
use stridescope::unstable::earthsiege::damage::Dispatch;
use stridescope::unstable::earthsiege::locomotion::{Body, Profile};
use stridescope::unstable::earthsiege::math::Angle;
use stridescope::unstable::earthsiege::random::Random;

use super::world::{actor_of, fact};
use super::{check_lines, fit, json, scene, vector};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ContactCase {
    mover: usize,
    actors: Vec<[i64; 10]>,
    expect: [i64; 5],
}

impl ContactCase {
    fn body(&self, index: usize) -> Body {
        let [x, y, z, yaw, radius, speed, weight, pivot_height, ..] = self.actors[index];
        let profile = Profile {
            radius: fit(radius),
            weight: fit(weight),
            pivot_height: fit(pivot_height),
            ..Profile::PLAYABLE[0].1
        };
        Body {
            speed: fit(speed),
            ..Body::new(profile, vector(&[x, y, z]), Angle(fit(yaw)))
        }
    }

    fn answer(&self) -> [i64; 5] {
        let presence = |row: &[i64; 10]| Presence {
            position: vector(row),
            radius: fit(row[4]),
            waiting: row[9] == 1,
        };
        let others = self.actors.iter().map(presence).enumerate();
        let (mover, others) = (
            self.body(self.mover),
            others.filter(|(index, _)| *index != self.mover),
        );
        let Some(other) = first_contact(&mover, others, |_, _| ()) else {
            return [-1, 0, 0, 0, 0];
        };
        let (impact, is_herc) = (
            Impact::between(&mover, &self.body(other)),
            self.actors[other][8] == 1,
        );
        match impact
            .dispatch()
            .filter(|_| is_herc)
            .map(|dispatch| dispatch.centre.wide())
        {
            Some([x, y, z]) => [other as i64, impact.strength, x, y, z],
            None => [other as i64, 0, 0, 0, 0],
        }
    }
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn contacts_match() {
    check_lines("contact.jsonl", 0, |line| {
        let case: ContactCase = json(line);
        (case.answer(), case.expect)
    });
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FalloffCase {
    seed: i16,
    centre: [i32; 3],
    radius: i32,
    amount: i16,
    sections: Vec<[i64; 4]>,
    expect: Vec<(usize, i16)>,
    next_draw: u16,
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn falloff_matches() {
    check_lines("falloff.jsonl", 0, |line| {
        let case: FalloffCase = json(line);
        let dispatch = Dispatch {
            centre: case.centre.into(),
            radius: case.radius,
            amount: case.amount,
        };
        let (mut random, mut dealt) = (Random::new(case.seed), Vec::new());
        let sections = case
            .sections
            .iter()
            .map(|row| (row[0] == 1).then(|| vector(&row[1..])));
        dispatch.fall_off(sections, &mut random, |index, exposure| {
            dealt.extend(exposure.damage.map(|damage| (index, damage)));
        });
        ((dealt, random.draw()), (case.expect, case.next_draw))
    });
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlastCase {
    rammer: usize,
    pool: Vec<[i64; 5]>,
    expect: Vec<[i64; 4]>,
}

impl BlastCase {
    /// The rammer has been touched, and nobody has a radius, so its blast is all that happens.
    fn answer(&self) -> Vec<[i64; 4]> {
        let hercs = self.pool.iter().enumerate().map(|(index, [x, y, z, waiting, removed])| {
            let (waiting, ramming) = (*waiting == 1, index == self.rammer);
            format!(r#"(profile: "{removed}", position: ({x}, {y}, {z}), waiting: {waiting}, ramming: {ramming}),"#)
        });
        let mut world = scene(&format!(
            r#"profiles: [
                (name: "0", base: "HERCULES", radius: 0),
                (name: "1", base: "0", remove_on_death: true, lethal_amount: 1),
            ], hercs: [{}]"#,
            hercs.collect::<String>()
        ));
        let touch = Edit::Set(format!("actors[{}].touched", self.rammer), Value::Int(1));
        touch.apply(world.as_mut()).unwrap();
        let mut observer = Observer::new(Detail::Probes);
        world.update(&Input::default(), &mut observer);
        let report = observer.into_report();
        let blast = report.probes().find(|probe| probe.name == "blast").unwrap();
        let victims = blast
            .candidates
            .iter()
            .filter(|victim| victim.verdict == Verdict::Hit);
        victims
            .map(|v| {
                [
                    actor_of(v),
                    fact(v, "centre x"),
                    fact(v, "centre y"),
                    fact(v, "centre z"),
                ]
            })
            .collect()
    }
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn blasts_match() {
    check_lines("blast.jsonl", 0, |line| {
        let case: BlastCase = json(line);
        (case.answer(), case.expect)
    });
}
