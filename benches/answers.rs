//! How long an answer takes with its remedies, where random play stops, falls or sticks.
//!
//! `STRIDESCOPE_LEVELS=FOLDER cargo bench --no-default-features --bench answers`, and `-- --print`
//! to read the answers.

mod levels;

use std::time::Instant;

use anyhow::{Result, anyhow};
use stridescope::console::execute;
use stridescope::engine::{Detail, EventKind};
use stridescope::timeline::{Progress, Session};

const PLACES: usize = 20;
/// A place counts only if it is this many map units from the last.
const APART: f32 = 200.0;

/// Plays one stretch of random keys. Says whether he was hindered or came down in it.
fn play(session: &mut Session, random: &mut fastrand::Rng) -> Result<bool> {
    let markers = session.state().markers();
    if session.state().ending().is_some() || random.u32(..30) == 0 {
        let marker = &markers[random.usize(..markers.len())].name;
        execute(session, &format!("marker {marker}"))?;
    }
    let stretches = [
        ("forward", 20),
        ("forward", 30),
        ("left", 14),
        ("right", 14),
        ("forward left", 6),
        ("forward right", 6),
        ("forward jump", 3),
        ("jump", 2),
        ("forward walk", 12),
    ];
    let (keys, most) = stretches[random.usize(..stretches.len())];
    let first = session.frame() + 1;
    for line in [
        "release".into(),
        format!("hold {keys}"),
        format!("step {}", random.usize(most / 2..=most)),
    ] {
        execute(session, &line)?;
    }
    let mut frames = first..=session.frame();
    Ok(frames.any(|frame| {
        let report = session.timeline().explain(frame, Detail::Events).report;
        report.events().any(|it| {
            matches!(it.kind, EventKind::Hit | EventKind::Landing) || it.rule.id == "slide.starts"
        })
    }))
}

fn main() -> Result<()> {
    let prints = std::env::args().any(|it| it == "--print");
    println!(
        "| Level | Frames played | Median | Slowest | With a proven remedy |\n|---|---|---|---|---|"
    );
    for (name, document) in levels::open_all()? {
        let (mut session, mut random) = (Session::new(document), fastrand::Rng::with_seed(5));
        let (mut times, mut proven, mut last) = (Vec::new(), 0, None);
        while times.len() < PLACES {
            let is_eventful = play(&mut session, &mut random)?;
            let (frame, state) = (session.frame(), session.state());
            let place = state.player().and_then(|it| state.actor_position(it));
            if !is_eventful || place.zip(last).is_some_and(|(a, b)| a.distance(b) < APART) {
                continue;
            }
            let start = Instant::now();
            let inquiry = session
                .timeline()
                .inquiry(None, frame)
                .map_err(|it| anyhow!(it))?;
            let answer = inquiry.run(&Progress::default())?;
            let took = start.elapsed().as_secs_f64() * 1e3;
            // A jump that lands well is no surprise, and the answer is then an old one.
            if answer.frame.is_none_or(|it| it + 40 < frame) {
                continue;
            }
            last = place;
            times.push(took);
            proven += usize::from(answer.remedies.iter().any(|it| it.is_proven()));
            if prints {
                let state = session.timeline().state_at(answer.frame.unwrap_or(frame));
                let at = state
                    .player()
                    .and_then(|it| state.actor_position(it))
                    .unwrap_or_default();
                println!(
                    "{name} at {frame}, {at:.0}, {took:.0} ms, {}: {answer}",
                    answer.cause.unwrap_or_default()
                );
            }
        }
        if prints {
            session.save_over(&std::env::temp_dir().join(format!("{name}.ron")))?;
        }
        times.sort_by(f64::total_cmp);
        println!(
            "| {name} | {} | {:.0} ms | {:.0} ms | {proven} of {PLACES} |",
            session.frame(),
            times[PLACES / 2],
            times[PLACES - 1]
        );
    }
    Ok(())
}
