//! Script and animation bytecode, run as a map of an install holds it.
//!
//! An input is a count of animation commands, the length of a hook, those two, and then a script.

use std::path::Path;
use std::sync::Once;

use stridescope::timeline;

use crate::miniature::maps::{Definition, Map};
use crate::miniature::{self, END, Edition, Install, UPRIGHT};
use crate::{Target, play, scratch};

#[path = "../../src/games/redguard/script/function_names.rs"]
mod function_names;

pub const TARGET: Target = Target {
    name: "bytecode",
    seeds,
    vocabulary: &[],
    run,
};

const COMMAND_BYTES: usize = 3;
const MOST_COMMANDS: u8 = 24;
const MOST_HOOK_BYTES: u8 = 24;
const PROPERTIES: &str = "pos.vx pos.vy angle.vy address id extra_flag jump_flag fall_flag hide dead \
    slide_flag sflags panic_group ai_type disable_script script_rv anim.current anim.next anim.frame \
    anim.speed anim.real_frame anim.rewind_flag size.psize.vx size.msize.vy move.vz left_out";

/// Each function with its parameter count, in the order of the ids.
fn functions() -> impl Iterator<Item = (&'static str, u8)> {
    function_names::FUNCTIONS.split_whitespace().map(|entry| {
        let (name, count) = entry.split_once('/').unwrap_or((entry, "0"));
        (name, count.parse().expect("it is a digit"))
    })
}

fn seeds() -> Vec<Vec<u8>> {
    let groups = miniature::player().groups;
    let commands = groups[0]
        .3
        .iter()
        .flat_map(|word| word.to_le_bytes().into_iter().take(COMMAND_BYTES));
    let head: Vec<_> = [groups[0].3.len() as u8, 0]
        .into_iter()
        .chain(commands)
        .collect();
    let calls = (1u16..).zip(functions()).map(|(id, (_, count))| {
        let [low, high] = id.to_le_bytes();
        [
            vec![0, low, high, count],
            [7, 2, 0, 0, 0].repeat(count.into()),
            END.into(),
        ]
        .concat()
    });
    let others = miniature::hall()
        .definitions
        .into_iter()
        .map(|definition| definition.script);
    calls
        .chain(others)
        .map(|script| [&head[..], &script].concat())
        .collect()
}

fn write_install() {
    let declare = |(name, count)| format!("task {name} parms {count}\n");
    let functions: String = functions().map(declare).collect();
    let properties = PROPERTIES.replace(' ', "\n");
    let flags = "BOOL a 1\nFLIPFLOP b 0\nCOUNTER c 2\nNUMBER d 12";
    let symbols = format!("[functions]\n{functions}[refs]\n{properties}\n[flags]\n{flags}");
    Install::new(Edition::Gog)
        .with("WORLD.INI", "[world]\nworld_map[0]=maps\\hall.rgm")
        .with("soup386/SOUP386.DEF", symbols)
        .write_to(Path::new("."));
}

fn run(input: &[u8]) {
    static WRITTEN: Once = Once::new();
    WRITTEN.call_once(write_install);
    if let Some(map) = map(input) {
        scratch::put("maps/HALL.RGM", map.bytes());
        play::outcome(timeline::open(Path::new(".")), 12);
    }
}

fn map(input: &[u8]) -> Option<Map> {
    let (&[commands, hook], rest) = input.split_first_chunk::<2>()?;
    let (commands, rest) =
        rest.split_at_checked(usize::from(commands % MOST_COMMANDS) * COMMAND_BYTES)?;
    let (hook, script) = rest.split_at_checked(usize::from(hook % MOST_HOOK_BYTES))?;
    let word =
        |&[low, middle, high]: &[u8; COMMAND_BYTES]| i32::from_le_bytes([low, middle, high, 0]);
    let commands: Vec<_> = commands.as_chunks().0.iter().map(word).collect();
    let groups = [(0, 1, 1), (2, 2, 0), (18, 1, 2)];
    let groups = groups.map(|(number, speed, kind)| (number, speed, kind, commands.clone()));
    let player_main = functions().position(|(name, _)| name == "PlayerMain")? as u8 + 1;
    let player = Definition {
        script: END.into(),
        hook: vec![player_main, 0, 0],
        groups: groups.to_vec(),
        ..miniature::player()
    };
    let scripted = Definition {
        name: "IT".into(),
        script: script.into(),
        hook: hook.into(),
        strings: vec!["IT", "CYRUS", "nobody"],
        variables: vec![vec![1, -256, i32::MAX], vec![0, 2, i32::MIN]],
        locations: vec![[256, -512, 768]],
        ..player.clone()
    };
    let actor = |x| miniature::actor("IT", "", [x, -64, 20_080]);
    Some(Map {
        definitions: vec![player, scripted],
        actors: vec![actor(20_000), actor(20_200)],
        statics: vec![("FLOOR".into(), [20_000, 0, 20_000], UPRIGHT)],
        markers: vec![Some([20_000, -100, 20_000])],
        ropes: 0,
    })
}
