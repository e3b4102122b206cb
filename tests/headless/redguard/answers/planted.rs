//! One obstacle of random size and heading: it is named, and its remedy gets him past.

use fastrand::Rng;

use super::{apply, ask, assert_says};
use crate::redguard::yard::{Played, Yard};

const ROUNDS: u64 = 2;
const WIDE: [f64; 2] = [-6.0, 6.0];
const RUN: &str = "hold forward; step 36";

struct Plant {
    yard: Yard,
    random: Rng,
    /// How far ahead the obstacle begins.
    at: f64,
}

impl Plant {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + self.random.f64() * (most - least)
    }

    fn on_floor(&mut self) -> &mut Yard {
        self.yard.floor("Floor", 0.0, [-4.0, 30.0])
    }

    /// A box, or only its front.
    fn slab(&mut self, name: &str, across: [f64; 2], [low, high]: [f64; 2]) {
        let (at, depth) = (self.at, self.between(0.2, 1.5));
        match self.random.bool() {
            true => self.yard.block(name, across, [low, high], [at, at + depth]),
            false => self
                .yard
                .object(name)
                .strip(across, [low, at], [high, at], [0.0, -1.0]),
        };
    }
}

/// `plant` gives the lines to play, and how far he must get.
fn check(
    question: &str,
    cause: &str,
    objects: &[&str],
    plant: fn(&mut Plant) -> (String, f64),
    is_mended: fn(&mut Played, f64) -> bool,
) {
    let rounds = std::env::var("STRIDESCOPE_ROUNDS").map_or(ROUNDS, |it| it.parse().unwrap());
    for seed in 0..rounds {
        let mut random = Rng::with_seed(seed * 100 + cause.len() as u64 + objects[0].len() as u64);
        let (yard, at) = (
            Yard::turned(random.u32(..2048), seed % 2 == 1),
            3.0 + random.f64() * 2.0,
        );
        let mut it = Plant { yard, random, at };
        let (lines, goal) = plant(&mut it);
        let mut played = it.yard.play(&lines);
        let answer = ask(&mut played.rig, question);
        println!("seed {seed}: {answer:#}");
        // On some headings the engine slides him through after all, and flipping a face is no cure for that.
        if ["lintel", "narrow-door"].contains(&cause) && played.progress().0 > goal + 0.4 {
            assert!(
                (answer["object"].is_null() || objects.iter().any(|it| answer["object"] == *it))
                    && answer["cause"] != "back-face",
                "{answer:#}"
            );
            continue;
        }
        let object = objects
            .iter()
            .find(|it| answer["object"] == **it)
            .unwrap_or(&objects[0]);
        assert_says(&answer, cause, object, objects);
        if seed % 4 == 0 {
            assert_says(&ask(&mut played.rig, ""), cause, object, objects);
        }
        let end = played.rig.0.frame();
        let others = answer["other_remedies"].as_array().unwrap();
        for (index, remedy) in [&answer["remedy"]].into_iter().chain(others).enumerate() {
            played.rig.run(&format!(
                "branch switch main; seek {end}; branch fork try {index}"
            ));
            apply(&mut played.rig, remedy);
            assert!(
                is_mended(&mut played, goal),
                "{remedy:#} leaves him at {:?}",
                played.progress()
            );
        }
    }
}

/// At some frame he stands this far along, and has not fallen into anything.
fn gets_past(played: &mut Played, goal: f64) -> bool {
    if played.rig.ask("get player.living_state") != "0" {
        played.rig.run("hold forward; step 45");
    }
    (0..=played.rig.0.frame()).rev().any(|frame| {
        played.rig.run(&format!("seek {frame}"));
        let (far, high) = played.progress();
        far > goal && high > -0.1 && played.rig.0.state().on_safe_ground()
    })
}

#[test]
fn a_ledge() {
    let plant = |it: &mut Plant| {
        let (at, high) = (it.at, it.between(3.55, 4.6));
        it.on_floor()
            .block("Ledge", WIDE, [0.0, high], [at, at + 12.0]);
        (
            format!("{RUN}; release; step 10; hold jump; step 2; release; step 14"),
            at,
        )
    };
    check("grab", "ledge", &["Ledge"], plant, gets_past);
}

#[test]
fn a_gap() {
    let plant = |it: &mut Plant| {
        let (edge, wide) = (it.at + 2.5, it.between(6.6, 8.0));
        it.yard
            .block("Near", WIDE, [-3.5, 0.0], [-4.0, edge])
            .floor("Pit", -3.5, [-4.0, 40.0]);
        it.yard.block("Far", WIDE, [-3.5, 0.0], [edge + wide, 40.0]);
        let run = ((edge - 1.6) * crate::redguard::yard::METRE / 20.0) as u32 + 1;
        (
            format!("hold forward; step {run}; hold forward jump; step; release jump; step 24"),
            edge + 3.0,
        )
    };
    check("fall", "gap", &["Far"], plant, gets_past);
}

#[test]
fn a_lintel() {
    let plant = |it: &mut Plant| {
        let low = it.between(0.9, 1.8);
        it.on_floor();
        it.slab("Lintel", WIDE, [low, 5.0]);
        (RUN.into(), it.at)
    };
    check("stop", "lintel", &["Lintel"], plant, gets_past);
}

#[test]
fn a_narrow_door() {
    let plant = |it: &mut Plant| {
        let (wide, middle) = (it.between(0.3, 0.62), it.between(-0.08, 0.08));
        it.on_floor();
        it.slab("Left", [-6.0, middle - wide / 2.0], [0.0, 5.0]);
        it.slab("Right", [middle + wide / 2.0, 6.0], [0.0, 5.0]);
        (RUN.into(), it.at)
    };
    check("stop", "narrow-door", &["Left", "Right"], plant, gets_past);
}

#[test]
fn a_step() {
    let plant = |it: &mut Plant| {
        let (at, high) = (it.at, it.between(0.76, 2.0));
        it.on_floor()
            .block("Step", WIDE, [0.0, high], [at, at + 12.0]);
        (RUN.into(), at)
    };
    check("way", "step", &["Step"], plant, gets_past);
}

#[test]
fn a_slope() {
    let plant = |it: &mut Plant| {
        let (at, high) = (it.at, it.between(2.0, 4.0));
        let top = at + high / it.between(54.0, 74.0).to_radians().tan();
        it.on_floor()
            .object("Ramp")
            .strip(WIDE, [0.0, at], [high, top], [1.0, 0.0]);
        (RUN.into(), top)
    };
    check("stop", "slope", &["Ramp"], plant, gets_past);
}

#[test]
fn a_flipped_wall() {
    let plant = |it: &mut Plant| {
        let (at, high) = (it.at, it.between(2.0, 5.0));
        it.on_floor()
            .object("Wall")
            .strip(WIDE, [0.0, at], [high, at], [0.0, 1.0]);
        ("hold forward; step 30".into(), at)
    };
    // What he should not have gone through is mended when it stops him.
    check("push", "back-face", &["Wall"], plant, |played, wall| {
        (wall - 0.7..wall).contains(&played.progress().0)
    });
}

#[test]
fn a_flipped_floor() {
    let plant = |it: &mut Plant| {
        let (at, long) = (it.at, it.between(3.0, 6.0));
        it.yard
            .floor("Near", 0.0, [-4.0, at])
            .floor("Far", 0.0, [at + long, 30.0])
            .floor("Pit", -3.0, [-4.0, 30.0]);
        it.yard
            .object("Flipped")
            .strip(WIDE, [0.0, at], [0.0, at + long], [-1.0, 0.0]);
        ("hold forward; step 30".into(), at + 0.5)
    };
    let is_level = |played: &mut Played, goal| matches!(played.progress(), (far, high) if far > goal && high.abs() < 0.02);
    check("fall", "back-face", &["Flipped"], plant, is_level);
}

#[test]
fn a_wedge() {
    let plant = |it: &mut Plant| {
        let (at, half) = (it.at + 1.0, it.between(1.0, 2.0));
        let (deep, far) = (
            half * it.between(58.0, 72.0).to_radians().tan(),
            at + 2.0 * half,
        );
        it.yard
            .floor("Near", 0.0, [-4.0, at])
            .floor("Far", 0.0, [far, 30.0]);
        it.yard
            .object("A")
            .strip(WIDE, [0.0, at], [-deep, at + half], [1.0, 0.0]);
        it.yard
            .object("B")
            .strip(WIDE, [-deep, at + half], [0.0, far], [1.0, 0.0]);
        (format!("{RUN}; release; step 40"), far)
    };
    check("still", "wedge", &["A", "B"], plant, gets_past);
}
