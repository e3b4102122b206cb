//! Jumps, falls, slides, ledges, surfaces and death.
//!
//! Most tests are short scripts of console lines, with four further verbs:
//!
//! | Line | Does |
//! |---|---|
//! | `put y -100, falling 1` | sets fields |
//! | `is y -64, 2.group 65` | asserts fields |
//! | `says TEXT`, `omits TEXT` | asserts what the last update's probes and events hold |
//!
//! Words that are omitted must be said elsewhere in the same script or table, or new wording would
//! satisfy the check for ever.
//!
//! A field is the player's unless an actor's number or a root field comes first. `x`, `y`, `z` and
//! `origin` are in map units from the scene's origin, or in 256ths with a `q`.
//!
//! The stand-in player stands at Y -64. His feet are 62 below his origin, his head is 66 above it
//! and his gripping hand 80 above. He jumps 80 high, and an update is 1 tick or 8 fine ticks.

mod death;
mod falls;
mod jumps;
mod ledge_scan;
mod ledges;
mod recovery;
mod slopes;
mod surfaces;

use super::{ORIGIN, field};
use crate::rig::Rig;

const FLAT: &str = "";
/// Actor 2 has the player's figure and attributes, and nobody at the keys.
const PERSON: &str = r#"actors: [(name: "person", like: "Cyrus", hook: "", at: (300, -64, 0))],"#;
/// A mat of the surface `$1`, 4 high and 400 wide, around X 600.
const MAT: &str = r#"statics: [(name: "mat", at: (600, 0, 0), model: [Surface("$1"), Block(size: (400, 4, 400))])],"#;
/// A wall `$1` high and 400 wide, whose face is at Z 30.
const WALL: &str =
    r#"statics: [(name: "wall", at: (0, 0, 130), model: [Block(size: (400, $1, 200))])],"#;

/// Runs a script after one update at rest in a world.
#[track_caller]
fn play(world: &str, script: &str) {
    table(world, script, &[""]);
}

#[track_caller]
fn run(world: &str, script: &str) {
    let mut rig = field("", world);
    rig.run("step");
    for line in script.split(';').map(str::trim) {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        match verb {
            "" => {}
            "put" => {
                for (path, value) in fields(rest) {
                    rig.run(&format!("set {path} {value}"));
                }
            }
            "is" => {
                for (path, value) in fields(rest) {
                    assert_eq!(
                        number(&mut rig, &path),
                        value,
                        "{path} at `{line}` of `{script}`"
                    );
                }
            }
            "says" | "omits" => {
                let report = rig.ask("probes");
                assert_eq!(
                    report.contains(rest),
                    verb == "says",
                    "`{line}` of `{script}`:\n{report}"
                );
            }
            _ => _ = rig.run(line),
        }
    }
}

/// Plays a script for each row, whose cells take the place of `$1`, `$2` and so on.
#[track_caller]
fn table(world: &str, script: &str, rows: &[&str]) {
    let mut lines = Vec::new();
    for row in rows {
        let fill = |text: &str| {
            let cells = (1..).zip(row.split('|'));
            cells.fold(text.to_owned(), |text, (column, cell)| {
                text.replace(&format!("${column}"), cell.trim())
            })
        };
        let script = fill(script);
        run(&fill(world), &script);
        lines.extend(script.split(';').map(|line| line.trim().to_owned()));
    }
    let texts = |verb| lines.iter().filter_map(move |line| line.strip_prefix(verb));
    for omitted in texts("omits ") {
        let is_said = texts("says ").any(|said| said.contains(omitted));
        assert!(is_said, "nothing shows that `{omitted}` can be said");
    }
}

fn number(rig: &mut Rig, path: &str) -> f64 {
    rig.ask(&format!("get {path}")).parse().unwrap()
}

/// The full path and raw value of each `name value` in a list.
fn fields(list: &str) -> impl Iterator<Item = (String, f64)> {
    let pairs = list
        .split(',')
        .map(str::trim)
        .filter(|pair| !pair.is_empty());
    pairs.map(|pair| {
        let (name, value) = pair.split_once(' ').unwrap();
        let (owner, name) = match name.split_once('.') {
            Some((id @ ("2" | "3"), name)) => (format!("actors[{id}]."), name),
            Some(("death" | "ledge", _)) => ("controller.".into(), name),
            Some(("controller" | "settings" | "outside" | "scratch" | "random", _)) => {
                (String::new(), name)
            }
            _ => ("player.".into(), name),
        };
        let length = || match value.strip_suffix('q') {
            Some(raw) => raw.parse::<f64>().unwrap(),
            None => value.parse::<f64>().unwrap() * 256.0,
        };
        let plain = || value.parse().unwrap();
        let (name, value) = match name {
            "x" | "z" => (format!("position.{name}"), ORIGIN as f64 + length()),
            "y" => ("position.y".into(), length()),
            "origin" => ("fall_origin".into(), length()),
            "group" | "pending" => (format!("animation.{name}"), plain()),
            "state" => ("living_state".into(), plain()),
            "health" => ("attr_health".into(), plain()),
            "armed" => ("attr_holding_weapon".into(), plain()),
            "torch" => ("torch_timer".into(), plain()),
            _ => (name.into(), plain()),
        };
        (owner + &name, value)
    })
}
