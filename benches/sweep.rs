//! A sweep on two threads against the same sweep on one.
//!
//! `cargo bench --no-default-features --bench sweep`

use std::convert::Infallible;
use std::time::Instant;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use stridescope::engine::SourceFile;
use stridescope::timeline::sweep::{Row, Sweep};
use stridescope::timeline::{self, Timeline};

const ROUNDS: usize = 5;

/// Runs and jumps at the course's ledges, from every side of a quarter turn.
const PLAN: &str = r#"(
    format: "sweep", version: 1, start: "course", hold: "forward", updates: 30,
    area: (from: (17100, 16950), to: (18700, 17150), step: 20),
    vary: [
        (what: Field("player.heading"), from: 0, to: 256, step: 128),
        (what: Press(key: "jump"), from: 2, to: 10, step: 4),
    ],
    goal: ThroughWall,
)"#;

struct Round {
    seconds: f64,
    processor_seconds: f64,
    rows: Vec<Row>,
}

fn play(sweep: &Sweep, threads: usize) -> Round {
    let runs: Vec<_> = (0..sweep.run_count()).collect();
    let (mut rows, start, processor) = (Vec::new(), Instant::now(), ProcessTime::now());
    let Ok(()) = sweep.play(&runs, threads, |batch| {
        rows.extend(batch);
        Ok::<(), Infallible>(())
    });
    Round {
        seconds: start.elapsed().as_secs_f64(),
        processor_seconds: processor.elapsed().as_secs_f64(),
        rows,
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<()> {
    let document = timeline::open_source(&SourceFile::new("plan", PLAN))?;
    let mut timeline = Timeline::new(document.scene, document.recording);
    let sweep = Sweep::new(document.sweep.unwrap_or_default(), &mut timeline)?;
    // In turns, so that a change in the machine's load falls on both alike.
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| [1, 2].map(|it| play(&sweep, it)))
        .collect();
    let rows = &rounds[0][0].rows;
    let mut all = rounds.iter().flatten();
    ensure!(all.all(|round| round.rows == *rows), "the results differ");

    let runs = rows.len() as f64;
    let updates: f64 = rows.iter().map(|(_, it)| f64::from(it.updates)).sum();
    println!("{runs} runs, {updates} updates; medians of {ROUNDS} rounds");
    for (index, name) in ["one thread", "two threads"].into_iter().enumerate() {
        let seconds = median(rounds.iter().map(|pair| pair[index].seconds));
        let processor = median(rounds.iter().map(|pair| pair[index].processor_seconds));
        println!(
            "{name}: {:.0} runs/s, {:.2} µs of processor time an update, {:.2} cores in use",
            runs / seconds,
            processor / updates * 1e6,
            processor / seconds
        );
    }
    let speed_up = median(rounds.iter().map(|[one, two]| one.seconds / two.seconds));
    println!("two threads against one: {speed_up:.2} times (target 1.8, on two idle cores)");
    Ok(())
}
