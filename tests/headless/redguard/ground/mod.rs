//! World entry, the clock, the controller, steps and the start of attacks and defences.

mod attacks;
mod clock;
mod controller;
mod defences;
mod entry;
mod step_checks;
mod steps;
mod turning;

use super::{ORIGIN, field, field_text, probe};
use crate::rig::Rig;

/// Gives the player his sword, and waits until a press no longer counts as a second tap.
const ARMED: &str = "set player.weapon_drawn 1; step 12";

/// A [`field`] on which every update is one nominal tick.
fn pinned(scene: &str, world: &str) -> Rig {
    let mut rig = field(scene, world);
    rig.run("timing fixed 256 1");
    rig
}

/// An empty pinned field after some console lines.
#[track_caller]
fn after(lines: &str) -> Rig {
    let mut rig = pinned("", "");
    rig.run(lines);
    rig
}

/// The player's Q8 X and Z from the origin.
fn offset(rig: &mut Rig) -> (i64, i64) {
    let [x, z] = ["x", "z"].map(|axis| rig.get(&format!("player.position.{axis}")) - ORIGIN);
    (x, z)
}

/// How far the player moves along Z in each of the next updates.
fn strides(rig: &mut Rig, updates: usize) -> Vec<i64> {
    let stride = |_| {
        let before = offset(rig).1;
        offset(rig.run("step")).1 - before
    };
    (0..updates).map(stride).collect()
}

fn group(rig: &mut Rig) -> i64 {
    rig.get("player.animation.group")
}

/// The reason and the margin of that probe's first candidate.
#[track_caller]
fn near_miss(rig: &mut Rig, name: &str) -> String {
    let row = probe(rig, name).candidates.remove(0);
    format!("{}: {}", row.reason, row.margin.unwrap())
}

#[track_caller]
fn assert_says(rig: &mut Rig, words: &str) {
    let account = rig.ask("probes");
    assert!(account.contains(words), "no `{words}` in\n{account}");
}
