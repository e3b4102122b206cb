//! How the time and the memory of long scripts and long files grow with their length.
//!
//! `cargo bench --no-default-features --bench growth [-- COUNT]`

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use peak_alloc::PeakAlloc;
use stridescope::console;
use stridescope::timeline::Session;
use stridescope::unstable::Autosave;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const COUNT: usize = 10_000;
/// Ten times the work may cost this many times as much.
const MOST_GROWTH: f64 = 20.0;

/// Each row's name and its passes. A pass runs its lines COUNT times, with `#` as the number.
const SCRIPTS: [(&str, &[&str]); 11] = [
    ("expectations", &["step; expect life >= 0"]),
    ("bookmarks", &["step; bookmark m#", "seek m#"]),
    ("bookmarks at one frame", &["bookmark m#"]),
    ("edits", &["step; set life 50"]),
    (CROWDED, &["set player.heading 5; marker start"]),
    ("freezes", &["freeze life 50; step; unfreeze life; step"]),
    ("freezes that take over", &["freeze life 50; step"]),
    ("breakpoints", &["break life == 1000#"]),
    (
        "undo and redo",
        &["step; bookmark m#", "undo; undo", "redo; redo"],
    ),
    (SPARSE, &["step; set life 50; expect life == 50"]),
    (AUTOSAVED, &["step; expect life >= 0"]),
];
const CROWDED: &str = "edits at one frame";
const SPARSE: &str = "with one keyframe";
const AUTOSAVED: &str = "with autosave";
/// Leaves a note of each kind for each count.
const NOTES: &str =
    "set life 50; freeze life 60; step; unfreeze life; bookmark m#; expect life > 0; step";

fn main() -> Result<()> {
    let count = std::env::args().find_map(|word| word.parse().ok());
    let counts = [1, 10].map(|times| times * count.unwrap_or(COUNT));
    let folder = tempfile::tempdir()?;
    println!("{:24} at {} and at {}", "", counts[0], counts[1]);
    let mut worst: f64 = 0.0;
    for (name, passes) in SCRIPTS {
        worst = worst.max(row(name, counts, |count| {
            // Fairlight has the quickest updates, but no edit that a later `set` leaves standing.
            let mut session = Session::open(if name == CROWDED {
                "course"
            } else {
                "fairlight"
            })?;
            if name == SPARSE {
                session.timeline().set_cache_budget(0);
            }
            let mut autosave = (name == AUTOSAVED).then(|| Autosave::new(folder.path().into()));
            let mut passes = passes.iter();
            passes.try_for_each(|lines| repeat(&mut session, lines, count, autosave.as_mut()))
        })?);
    }
    let file = |count| folder.path().join(format!("{count}.ron"));
    for count in counts {
        let mut session = Session::open("fairlight")?;
        repeat(&mut session, NOTES, count, None)?;
        session.save(&file(count))?;
    }
    let opened = row("open, check and fork", counts, |count| check(&file(count)))?;
    let extended = row("add to it, with autosave", counts, |count| {
        let mut session = Session::open(file(count))?;
        repeat(&mut session, &format!("seek {}", 2 * count), 1, None)?;
        let mut autosave = Autosave::new(folder.path().into());
        repeat(&mut session, "step", count, Some(&mut autosave))
    })?;
    worst = worst.max(opened).max(extended);
    ensure!(worst <= MOST_GROWTH, "a cost grew {worst:.1} times");
    Ok(())
}

fn repeat(
    session: &mut Session,
    lines: &str,
    count: usize,
    mut autosave: Option<&mut Autosave>,
) -> Result<()> {
    for number in 0..count {
        for line in lines.replace('#', &number.to_string()).split(';') {
            console::execute(session, line)?;
            if let Some(autosave) = &mut autosave {
                autosave.offer(session);
            }
        }
    }
    Ok(())
}

fn check(file: &Path) -> Result<()> {
    let mut session = Session::open(file)?;
    ensure!(session.timeline().check().is_empty(), "a check failed");
    repeat(
        &mut session,
        "branch fork; seek 0; freeze life 1; branch switch main",
        1,
        None,
    )
}

/// Prints the cost at both sizes, and returns the larger of the two ratios.
fn row(name: &str, counts: [usize; 2], work: impl Fn(usize) -> Result<()>) -> Result<f64> {
    let measure = |count| -> Result<(Duration, f64)> {
        HEAP.reset_peak_usage();
        let (before, start) = (HEAP.current_usage(), ThreadTime::now());
        work(count)?;
        let bytes = HEAP.peak_usage().saturating_sub(before);
        Ok((start.elapsed(), bytes as f64 / f64::from(1 << 20)))
    };
    let (small, large) = (measure(counts[0])?, measure(counts[1])?);
    let (time, memory) = (large.0.div_duration_f64(small.0), large.1 / small.1);
    println!(
        "{name:24} {:>8.1?} {:>8.1?} x{time:<5.1} {:>7.1} MiB {:>7.1} MiB x{memory:.1}",
        small.0, large.0, small.1, large.1
    );
    Ok(time.max(memory))
}
