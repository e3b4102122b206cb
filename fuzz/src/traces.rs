//! Traces for `compare`. The first byte chooses the recording, and the second the options.

use std::fs;
use std::hint::black_box;
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use stridescope::console;
use stridescope::timeline::{self, CompareOptions, Document, Rival, Session, Timeline};
use stridescope::unstable::Job;

use crate::{Target, scratch, seeds};

pub const TARGET: Target = Target {
    name: "traces",
    seeds,
    vocabulary: &[MANUAL],
    run,
};

const MANUAL: &str = include_str!("../../docs/formats.md");
const RECORDINGS: [&str; 4] = [
    "fairlight/stool",
    "course/walk",
    "earthsiege/ram",
    "fairlight",
];
/// A trace of a late frame is long work, and no fault. It is cancelled after this.
const PATIENCE: Duration = Duration::from_millis(100);

static OPENED: LazyLock<[Document; 4]> =
    LazyLock::new(|| RECORDINGS.map(|name| timeline::open(name.as_ref()).expect("it is built in")));

fn seeds() -> Vec<Vec<u8>> {
    let mut traces = vec![(3, fairlight_trace().into_bytes())];
    for (index, field) in ["player.z", "player.position", "player.yaw"]
        .into_iter()
        .enumerate()
    {
        let mut session = Session::open(RECORDINGS[index]).expect("it is built in");
        for file in ["a.csv", "a.tsv", "a.jsonl"] {
            for options in ["0..4 --inputs", "1 --stages"] {
                let line = format!("export! {file} {field} --frames {options}");
                console::execute(&mut session, &line).expect("the field exists");
                traces.push((index, fs::read(file).expect("it has just been written")));
            }
        }
    }
    let examples = seeds::blocks(MANUAL, "csv").chain(seeds::blocks(MANUAL, "json"));
    traces.extend(examples.map(|text| (1, text.replace("512", "").into_bytes())));
    let with_options = |(index, trace): &(usize, Vec<u8>)| {
        [0, 0b101].map(|options| seeds::choosing(*index, seeds::choosing(options, trace)))
    };
    traces.iter().flat_map(with_options).collect()
}

fn fairlight_trace() -> String {
    let record = r#"{"x": 50, "top": 50, "z": 50, "size_x": 8, "height": 10, "size_z": 8}"#;
    format!(
        r#"{{"about": "", "room": null, "knight": 6, "globals": {{"life": 99}}, "records": [{}],
        "passes": [{{"keys": ["x_plus"], "changed": {{"6": {{"x": 102}}}}, "globals": {{"life": 9}}}}]}}"#,
        [record; 7].join(",")
    )
}

fn run(input: &[u8]) {
    let Some((&[recording, flags], trace)) = input.split_first_chunk::<2>() else {
        return;
    };
    // A recording can stand in for a trace, and can name other files.
    if scratch::could_lead_out(trace) {
        return;
    }
    let mut options = CompareOptions::default();
    [options.drive, options.late_inputs, options.resync] = [1, 2, 4].map(|bit| flags & bit != 0);
    options.offset = [0, 0, 0, 1, -1, -5120, i64::MIN, i64::MAX][usize::from(flags >> 5)];
    let file = scratch::put("trace", trace);
    let rival = match Rival::File(file.into()).open(&options.map) {
        Ok(rival) => rival,
        Err(error) => return drop(black_box(error.to_string())),
    };
    let ours: &Document = match &rival {
        Rival::Document(document) => document,
        _ => &OPENED[usize::from(recording) % OPENED.len()],
    };
    let work = Timeline::new(ours.scene.clone(), ours.recording.clone()).comparison(file, options);
    let (alive, ended) = mpsc::channel::<()>();
    let job = Job::spawn(move |progress| {
        black_box(match work(progress) {
            Ok(comparison) => comparison.to_string(),
            Err(error) => error.to_string(),
        });
        drop(alive);
    });
    ended.recv_timeout(PATIENCE).ok();
    // Dropping the job cancels it. One that does not heed that is a hang.
    drop(job);
    ended.recv().ok();
}
