//! Seeking, memory and catching up in a very long recording of the course.
//!
//! `cargo bench --no-default-features --bench time_travel [-- FRAMES]`

use std::time::{Duration, Instant};

use anyhow::Result;
use stridescope::engine::field::{Path, Value};
use stridescope::engine::{Edit, Input, Keys};
use stridescope::timeline::Progress;
use stridescope::timeline::{self, Command, DEFAULT_BUDGET_BYTES, Session};
use stridescope::unstable::Survey;

const FRAMES: usize = 1_000_000;
const SEARCHED: usize = 200_000;
const SEEKS: usize = 2000;
/// The player is taken to the next marker this often, so that he meets all of the course.
const VISIT_FRAMES: usize = 150;
/// The time that the paused window gives to background work in one pass.
const SLICE: Duration = Duration::from_millis(25);

const WATCHES: [&str; 4] = [
    "player.position.x",
    "player.position.y",
    "player.heading",
    "player.living_state == 15",
];

/// A linear congruential generator, so that every run plays the same recording.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }
}

fn main() -> Result<()> {
    let frames = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(FRAMES);
    let mut dice = Dice(1998);
    let mut session = wander(frames, &mut dice)?;
    let mut survey = Survey::default();
    println!(
        "{frames} frames; memory before any replay: {}",
        peak_memory()
    );

    session.timeline().want_series(WATCHES);
    let start = Instant::now();
    survey.extend(session.timeline(), &Progress::default());
    session.timeline().gather(&Progress::default());
    println!(
        "played through with the tracks and 4 plots in {:.1?}",
        start.elapsed()
    );

    seek(&mut session, &mut dice)?;
    search(&mut session)?;
    let start = Instant::now();
    let points = WATCHES.map(|text| session.timeline().points(text, 0..frames, 1600).len());
    println!(
        "4 plots thinned to {points:?} points in {:.2?}",
        start.elapsed()
    );

    let timeline = session.timeline();
    let mut ghost = timeline.detach(&timeline.recording().current);
    ghost.want_series(WATCHES);
    ghost.gather(&Progress::default());
    catch_up(&mut session, &mut survey)?;
    println!(
        "caches, with a ghost's: {} of {} MiB; peak memory: {}",
        (session.timeline().cache_bytes() + ghost.cache_bytes()) >> 20,
        DEFAULT_BUDGET_BYTES >> 20,
        peak_memory()
    );
    Ok(())
}

/// Runs, turns and jumps at random, from one marker after another.
fn wander(frames: usize, dice: &mut Dice) -> Result<Session> {
    let mut document = timeline::open("course".as_ref())?;
    let (game, markers) = (document.scene.game(), document.scene.markers());
    let key = |name| game.key(name).map_err(anyhow::Error::msg);
    let odds = [
        (key("forward")?, 8),
        (key("left")?, 2),
        (key("right")?, 2),
        (key("jump")?, 2),
    ];
    let branch = &mut document.recording.current;
    while branch.inputs.len() < frames {
        let held = odds.iter().filter(|(_, tenths)| dice.below(10) < *tenths);
        let keys = held.fold(Keys::NONE, |keys, (key, _)| keys | *key);
        let length = frames.min(branch.inputs.len() + 1 + dice.below(12));
        branch.inputs.resize(
            length,
            Input {
                keys,
                ..Input::default()
            },
        );
    }
    for (frame, marker) in (0..frames)
        .step_by(VISIT_FRAMES)
        .zip(markers.iter().cycle())
    {
        let visit = Edit::Command("marker".into(), vec![marker.name.clone()]);
        branch.edits.insert(frame, vec![visit]);
    }
    Ok(Session::new(document))
}

/// Goes through the same random frames three times. A frame's best time leaves out the moments when
/// the system ran something else.
fn seek(session: &mut Session, dice: &mut Dice) -> Result<()> {
    let targets: Vec<_> = (0..SEEKS)
        .map(|_| dice.below(session.last_frame() + 1))
        .collect();
    let (mut best, mut alive) = (vec![Duration::MAX; SEEKS], 0);
    for round in 0..3 {
        for (frame, best) in targets.iter().zip(&mut best) {
            let start = Instant::now();
            session.run(Command::Seek(*frame))?;
            *best = start.elapsed().min(*best);
            alive += usize::from(round == 0 && session.state().ending().is_none());
        }
        if round == 0 {
            println!("seek, first round: {}", spread(best.clone()));
        }
    }
    println!("seek, best of three: {}", spread(best));
    println!("the player is alive at {alive} of the {SEEKS} frames sought");
    Ok(())
}

/// Asks why a field that never changed is as it is, and exports, on one core and on all.
fn search(session: &mut Session) -> Result<()> {
    session.run(Command::Seek(session.last_frame().min(SEARCHED)))?;
    let folder = tempfile::tempdir()?;
    let field = Path::parse("settings.min_frame_rate", session.state())?;
    let mut export = timeline::Export::default();
    (export.frames, export.replace) = (0..=session.frame() / 4, true);
    for what in ["why", "export"] {
        let mut on = |threads| -> Result<f64> {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()?;
            let start = Instant::now();
            pool.install(|| match what {
                "why" => anyhow::Ok(session.run(Command::Why(field.clone()))?),
                _ => Ok(session
                    .export(folder.path().join("trace.csv"), export.clone())
                    .map(drop)?),
            })?;
            Ok(start.elapsed().as_secs_f64())
        };
        let (one, all) = (on(1)?, on(0)?);
        println!(
            "{what}: {one:.2} s on one core, and {:.2} times as quick on all",
            one / all
        );
    }
    Ok(())
}

/// Edits frame 0 with the cursor at the end, and works in slices as the window does.
fn catch_up(session: &mut Session, survey: &mut Survey) -> Result<()> {
    session.run(Command::Seek(session.last_frame()))?;
    let heading = Path::parse("player.heading", session.state())?;
    let start = Instant::now();
    session.start(Command::SetFromStart(heading, Value::Int(100)))?;
    survey.forget_outdated(session.timeline());
    println!("an edit at frame 0 is taken in {:.2?}", start.elapsed());
    let mut slices = Vec::new();
    while session.is_catching_up() {
        let slice = Instant::now();
        session.catch_up(&Progress::for_time(SLICE));
        session.explanation();
        slices.push(slice.elapsed());
    }
    println!(
        "caught up in {:.1?}; slices: {}",
        start.elapsed(),
        spread(slices)
    );
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!(
        "median {:.2?}, 99th percentile {:.2?}, longest {:.2?}",
        at(50),
        at(99),
        at(100)
    )
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<u64>().ok());
    kibibytes.map_or("measured only on Linux".into(), |size| {
        format!("{} MiB", size >> 10)
    })
}
