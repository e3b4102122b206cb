//! The rows that give groups and a list of calls on the animation system.

use stridescope::engine::Report;
use stridescope::unstable::redguard::isolated::Rule;

use super::bench::Bench;
use super::row::{Row, joined, numbers};

/// Stands in the frame field, to show whether a call selects a frame.
const NO_FRAME: i32 = -7;

pub fn run(row: &Row) -> Option<String> {
    let clauses: Vec<_> = row.inputs.split(';').map(str::trim).collect();
    let [groups @ .., default, steps] = &clauses[..] else {
        return None;
    };
    let groups: Option<String> = groups.iter().map(|group| text_form(group)).collect();
    let mut bench = Bench::animated(&groups?);
    for (field, value) in [
        ("group", -1),
        ("pending", -1),
        ("halted", 0),
        ("has_sound", 0),
    ] {
        bench.set(&format!("player.animation.{field}"), value);
    }
    bench.set(
        "player.default_group",
        default.strip_prefix("default ")?.parse().ok()?,
    );

    let (mut frames, mut halts, mut sounds) = (Vec::new(), Vec::new(), Vec::new());
    for step in steps.split_whitespace() {
        let report = call(bench.set("player.animation.frame", NO_FRAME), step)?;
        frames.push(named(bench.get("player.animation.frame"), NO_FRAME, "-"));
        halts.push(bench.get("player.animation.halted"));
        sounds.extend(report.events().filter_map(|event| sound(&event.text)));
    }
    let field = |name: &str| bench.get(&format!("player.animation.{name}"));
    let [current, pending] = ["group", "pending"].map(|name| named(field(name), -1, "none"));
    let [shift, turn] =
        ["shift", "turn"].map(|name| joined(bench.xyz(&format!("player.animation.{name}"))));
    Some(format!(
        "frames={} halts={} sounds={} cur={current} pend={pending} halt={} exit={} pos={shift} angle={turn}",
        joined(frames),
        joined(halts),
        joined(sounds),
        field("halted"),
        field("exiting"),
    ))
}

fn named(value: i32, special: i32, name: &str) -> String {
    if value == special {
        name.to_owned()
    } else {
        value.to_string()
    }
}

fn call(bench: &mut Bench, step: &str) -> Option<Report> {
    let (name, arguments) = step.strip_suffix(')')?.split_once('(')?;
    let (rule, ticks) = match (name, &numbers(arguments)[..]) {
        ("req", &[group, modifier, ticks]) => (Rule::Request(group as i16, modifier as u8), ticks),
        ("force", &[group, modifier, ticks]) => (Rule::Force(group as i16, modifier as u8), ticks),
        ("default", &[group, ticks]) => (Rule::Default(group as i16), ticks),
        ("select", &[group]) => (Rule::Select(group as i16), 0),
        ("adv", &[ticks]) => (Rule::Advance, ticks),
        ("loop" | "rep", &[count]) => {
            let field = if name == "loop" { "loops" } else { "count" };
            bench.set(&format!("player.animation.{field}"), count);
            return Some(Report::default());
        }
        _ => return None,
    };
    Some(bench.set("clock.ticks", ticks).apply(rule))
}

/// Rewrites `g7 t1 s1 [F0 GF3 END]` in the text form of scenes.
fn text_form(group: &str) -> Option<String> {
    const COMMANDS: [(&str, &str); 14] = [
        ("F", "show"),
        ("END", "end"),
        ("GP", "repeat"),
        ("GF", "exit"),
        ("BP", "halt"),
        ("SND", "sound"),
        ("DLY", "delay"),
        ("REP", "count"),
        ("LOOP", "loop"),
        ("CHG", "switch"),
        ("OP6", "shift"),
        ("OP7", "shift_axis"),
        ("OP8", "turn"),
        ("OP9", "turn_axis"),
    ];
    let (head, commands) = group
        .strip_prefix('g')?
        .strip_suffix(']')?
        .split_once('[')?;
    let mut text = format!(
        "group {}\n",
        head.replace(" t", " type ").replace(" s", " speed ")
    );
    for command in commands.split_whitespace() {
        let (word, operands) = COMMANDS
            .iter()
            .find_map(|(code, word)| Some((word, command.strip_prefix(code)?)))?;
        text += &format!("{word} {}\n", operands.replace(['(', ',', ')'], " "));
    }
    Some(text)
}

fn sound(event: &str) -> Option<String> {
    match event.split(' ').collect::<Vec<_>>()[..] {
        ["sound", effect, "plays,", hertz, "Hz"] => {
            Some(format!("play({effect},{})", hertz.trim_start_matches('+')))
        }
        [.., "sound", "stops"] => Some("stop".into()),
        [.., "forgotten"] => Some("forget".into()),
        _ => None,
    }
}
