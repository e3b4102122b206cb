//! What exploring and routing reach in a few seconds, against their targets.
//!
//! `STRIDESCOPE_LEVELS=FOLDER cargo bench --no-default-features --bench explore [-- PART...]`, where
//! a part is `course`, `threads`, `routes` or `levels`. The last takes half an hour.

use std::path::PathBuf;

use anyhow::{Context, Result};
use stridescope::engine::MeshOptions;
use stridescope::timeline::explore::{Budget, Exploration, FindingKind, Options, Router};
use stridescope::timeline::{self, Progress, Session};

/// Each with the metres in its unit.
const LEVELS: [(&str, f64); 6] = [
    ("nav_test.obj", 1.0),
    ("dungeon.obj", 1.0),
    ("undulating.obj", 1.0),
    ("zdm2.glb", 1.0),
    ("trenchbroom.obj", 0.03125),
    ("draco.glb", 1.0),
];

type Part = fn() -> Result<()>;

fn main() -> Result<()> {
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let parts: [(&str, Part); 4] = [
        ("course", course),
        ("threads", threads),
        ("routes", routes),
        ("levels", levels),
    ];
    let mut wanted = parts
        .iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|it| it == name));
    wanted.try_for_each(|(_, part)| part())
}

fn explored(session: &mut Session, options: Options) -> Result<Exploration> {
    let mut exploration = Exploration::new(session.timeline(), 0, options)?;
    exploration.search(&Progress::default(), |_| {});
    Ok(exploration)
}

fn go_on(exploration: &mut Exploration, seconds: f64) {
    exploration.set_budget(Budget::Seconds(seconds));
    exploration.search(&Progress::default(), |_| {});
}

fn course() -> Result<()> {
    for seed in 1..=3 {
        let mut options = Options::new(Budget::Seconds(5.0));
        options.seed = seed;
        let mut exploration = explored(&mut Session::open("course")?, options)?;
        let early = exploration.report();
        let missed = Vec::from_iter(
            early
                .markers
                .iter()
                .filter(|it| it.reach.is_none())
                .map(|it| &it.name),
        );
        println!(
            "seed {seed}, 5 s: {} updates; markers not reached: {missed:?}",
            early.updates
        );
        go_on(&mut exploration, 25.0);
        let findings = exploration.report().findings;
        let has = |kind, object: &str| {
            findings
                .iter()
                .any(|it| it.kind == kind && it.object.as_deref() == Some(object))
        };
        let (clip, edge) = (
            has(FindingKind::Clip, "high ledge"),
            has(FindingKind::OutOfWorld, "terrain"),
        );
        println!("  30 s: the clip into the high ledge {clip}, the edge of the world {edge}");
    }
    Ok(())
}

fn threads() -> Result<()> {
    let updates = |threads| {
        let mut options = Options::new(Budget::Seconds(3.0));
        options.threads = threads;
        anyhow::Ok(explored(&mut Session::open("course")?, options)?.updates() as f64)
    };
    let mut ratios = (0..5)
        .map(|_| Ok(updates(2)? / updates(1)?))
        .collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    println!("two threads against one: {ratios:.2?} times the updates (target 1.8)");
    Ok(())
}

fn routes() -> Result<()> {
    let (mut session, mut total, mut found) = (Session::open("course")?, 0, 0);
    for marker in session.state().markers().into_iter().skip(1) {
        let router = Router::new(
            session.timeline(),
            0,
            &marker.name,
            Options::new(Budget::Seconds(5.0)),
        )?;
        let route = router.run(&Progress::default(), |_| {}).route;
        println!(
            "{}: {:?} updates and key changes",
            marker.name,
            route.as_ref().map(|it| (it.updates, it.changes))
        );
        found += usize::from(route.is_some());
        total += route.map_or(0, |it| it.updates);
    }
    println!("{found} routes, {total} updates in all (target 2750 for 26)");
    Ok(())
}

fn levels() -> Result<()> {
    let folder = PathBuf::from(
        std::env::var_os("STRIDESCOPE_LEVELS").context("STRIDESCOPE_LEVELS is not set")?,
    );
    for (name, scale) in LEVELS {
        let options = MeshOptions {
            scale,
            ..MeshOptions::default()
        };
        let mut session = Session::new(timeline::open_with(&folder.join(name), options)?);
        let mut exploration = explored(&mut session, Options::new(Budget::Seconds(10.0)))?;
        let early = exploration.report();
        go_on(&mut exploration, 290.0);
        let late = exploration.report();
        let percent = 100.0 * early.tiles as f64 / late.tiles as f64;
        println!(
            "{name}: {} tiles in 10 s ({} updates), {percent:.1}% of the {} in 5 minutes (target 95)",
            early.tiles, early.updates, late.tiles
        );
    }
    Ok(())
}
