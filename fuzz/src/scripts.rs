//! The text of an actor's script, animation groups and hook, with a form feed between them.

use stridescope::engine::SourceFile;
use stridescope::{registry, timeline};

use crate::{Target, play, seeds};

pub const TARGET: Target = Target {
    name: "scripts",
    seeds,
    vocabulary: &[
        MANUAL,
        include_str!("../../src/games/redguard/script/properties.rs"),
    ],
    run,
};

const MANUAL: &str = include_str!("../../docs/redguard-scripts.md");
const FORM_FEED: char = '\x0c';
const GROUPS: &str = "group idle; again: show 0; exit out; repeat again; out: end
    group run type 1 speed 2; count 2; top: hold 0..2 each sound 1 2; loop top; delay 3; switch idle 0";
const STATEMENTS: &str = r#"local n = 3; local who
    n = n + Rnd(4) * Me.pos.vx >> 2; end_entry
    main: if n > 2 and ++rides != 0 { "other".angle.vy++ } else { gosub sub }
    job: multitask Player.Wait(n); pause job; resume job; stop job
    who = "other".address; who.RotateByAxis(1, 512, 4); while n { n = n - 1; yield }
    on_return_state 1 goto job; anchor 2; SetGlobalFlag(&rides); end main
    sub: return"#;

fn seeds() -> Vec<Vec<u8>> {
    let course = registry::built_in("course").expect("it is built in").text;
    let raw_strings = |text: &'static str| {
        let starts = text.split("r#\"").skip(1);
        starts.filter_map(|rest| Some(rest.split_once("\"#")?.0))
    };
    let texts = raw_strings(MANUAL).chain(raw_strings(course));
    let mut seeds = vec![format!("{STATEMENTS}{FORM_FEED}{GROUPS}{FORM_FEED}MyId()")];
    seeds.extend(texts.flat_map(|text| [text.to_owned(), format!("{FORM_FEED}{text}")]));
    for call in seeds::between(MANUAL, "`").filter(|span| span.ends_with(')')) {
        let Some((name, parameters)) = call.split_once('(') else {
            continue;
        };
        let count = parameters.split(',').filter(|word| *word != ")").count();
        let arguments = vec!["2"; count].join(", ");
        seeds.push(format!("{name}({arguments}){FORM_FEED}{GROUPS}"));
    }
    seeds.into_iter().map(String::into_bytes).collect()
}

fn run(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    // The texts must not end their own strings.
    if text.contains("\"##") {
        return;
    }
    let fields = ["script", "animation", "hook"]
        .iter()
        .zip(text.split(FORM_FEED));
    let fields: String = fields
        .map(|(name, text)| format!("{name}: r##\"{text}\n\"##,"))
        .collect();
    let scene = format!(
        r#"(format: "scene", version: 1, engine: "redguard", flags: [(name: "rides")],
        models: {{"limp": [Block(size: (8, 200, 8))], "flying": [Block(size: (80, 50, 2))]}},
        worlds: [(
            statics: [(at: (0, 16, 0), model: [Block(size: (2000, 16, 2000))])],
            markers: [(name: "start", at: (0, -64, 0))],
            actors: [
                (name: "it", at: (0, -64, 90), frames: ["limp", "flying", "limp"], {fields}
                    attributes: {{"collide": 15}}, locations: [(100, 0, 0)]),
                (name: "other", at: (90, 0, 0), model: [Use("limp")], attributes: {{"master": 1}}),
            ],
        )])"#
    );
    play::outcome(timeline::open_source(&SourceFile::new("scene", &scene)), 10);
}
