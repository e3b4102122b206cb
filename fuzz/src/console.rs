//! Console lines. The first byte chooses the engine.

use std::hint::black_box;

use stridescope::console::Reply;
use stridescope::engine::field::Value;
use stridescope::timeline::{MAX_FRAMES, Progress, Session};
use stridescope::unstable::{complete, start_line};

use crate::seeds::{self, FIELDS, SCENES};
use crate::{Target, scratch};

pub const TARGET: Target = Target {
    name: "console",
    seeds,
    vocabulary: &[
        include_str!("../../docs/reference/redguard-commands.md"),
        include_str!("../../docs/reference/earthsiege-commands.md"),
        include_str!("../../src/console/redguard/object.rs"),
        include_str!("../../src/console/redguard/show.rs"),
    ],
    run,
};

const MOST_LINES: usize = 24;
/// More updates than this are long work, and no fault.
const MOST_UPDATES: usize = 60;
const LENGTHENING_VERBS: [&str; 3] = ["step", "insert", "paint"];
const FILE_VERBS: [&str; 4] = ["save", "open", "export", "compare"];

const SESSIONS: &str = "\
    hold jump;step 3;back 2;stage 2;peek player;stages;probes --json;release;tick;hash;undo;redo
    step 4;paint 1..2 jump fps=30;copy 0..2;paste 1 --insert;insert 2 2;delete 1;inputs;restart
    step 2;branch fork b;step;branches;compare main --only player;branch switch main;branch delete b
    spawn player;remove 2;step;edits;edit move 1 1;edit remove 1;bookmark a;seek a;unbookmark a
    watch frame*2;watches;break frame>2;break event hazard;break off 1;until --max 5 frame>3;continue back
    step 2;export a.csv player --frames 0..1 --stages --inputs;compare a.csv --drive --map a=b --offset 1
    expect frame==0;step;save a.ron;open a.ron;reload;worlds;warnings;help step;why player
    timing fixed 170 1;step;timing fps 30;axis throttle 5;step 2;eval abs(frame-10)
    o select 2;object;show;pd;gf *;sf *,1;load 1,0,512;sm 1;gm 1;gmm 1;goto 2;kill 2;pl console;step
    marker lift;request run;force 5 2;warmclock 30;typed drno;magiccarpet = 1;script disable;step 2";

thread_local! {
    static OPENED: [Session; 4] = SCENES.map(|name| Session::open(name).expect("it is built in"));
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (engine, fields) in FIELDS.into_iter().enumerate() {
        let sessions = SESSIONS.lines().map(|lines| lines.replace(';', "\n"));
        seeds.extend(sessions.map(|lines| seeds::choosing(engine, lines)));
        for path in crate::expressions::paths(fields) {
            let lines = format!("set {path} 2147483647\nstep\nfreeze {path} 1\nstep\nwhy {path}");
            seeds.push(seeds::choosing(engine, lines));
        }
    }
    seeds
}

fn run(input: &[u8]) {
    let Some((&engine, text)) = input.split_first() else {
        return;
    };
    let mut session = OPENED.with(|all| fresh(&all[usize::from(engine) % all.len()]));
    let text = String::from_utf8_lossy(text);
    for line in text.lines().take(MOST_LINES) {
        black_box(complete(&session, line));
        if !could_lead_out(line) && !asks_for_long_work(line) && !finish(&mut session, line) {
            break;
        }
    }
    scratch::clear();
}

/// Reading the scene again for each input would take most of the time.
fn fresh(opened: &Session) -> Session {
    let (scene, recording) = (opened.state().snapshot(), opened.recording().clone());
    Session::of_timeline(stridescope::timeline::Timeline::new(scene, recording))
}

/// Runs a line, and says whether it ended soon enough for another to follow.
fn finish(session: &mut Session, line: &str) -> bool {
    let reply = start_line(session, line);
    session.catch_up(&Progress::for_steps(MOST_UPDATES));
    if session.is_catching_up() || session.last_frame() > MOST_UPDATES {
        return false;
    }
    let reply = match reply {
        Ok(Reply::Pending(pending)) => pending.wait(session),
        other => other,
    };
    black_box(reply.map_err(|error| error.to_string())).ok();
    true
}

fn begins_with(line: &str, verbs: &[&str]) -> bool {
    let line = line.trim().to_ascii_lowercase();
    verbs.iter().any(|verb| line.starts_with(verb))
}

fn could_lead_out(line: &str) -> bool {
    begins_with(line, &FILE_VERBS) && line.contains(['/', '\\', '~'])
}

/// Numbers past the limit on frames are let through, since they must be refused at once.
fn asks_for_long_work(line: &str) -> bool {
    let long = 1000.0..=MAX_FRAMES as f64;
    let words = line.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut numbers = words.filter_map(Value::parse);
    begins_with(line, &["explore", "route"])
        || begins_with(line, &LENGTHENING_VERBS)
            && numbers.any(|number| long.contains(&number.as_f64()))
}
