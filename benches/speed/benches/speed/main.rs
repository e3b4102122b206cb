//! Measures the engines, and Redguard's against rapier's character controller.
//!
//! `cargo bench --manifest-path benches/speed/Cargo.toml --bench speed`

mod levels;
#[path = "../../../levels/mod.rs"]
mod meshes;
mod peer;
mod route;
#[path = "../../../town/mod.rs"]
mod town;

use std::hint::black_box;

use anyhow::Context;
use cpu_time::ThreadTime;
use route::Route;
use stridescope::engine::{Input, Keys, Observer, World};

const ROUNDS: usize = 25;
/// Ten times the area, to within the terrain's grid.
const LARGE_SIDE: i32 = 64_768;

fn main() -> anyhow::Result<()> {
    let mut scenes = vec![
        ("course".to_owned(), levels::built_in("course")),
        (
            "course, player only".to_owned(),
            levels::course_without_actors(),
        ),
    ];
    if std::env::var_os("STRIDESCOPE_LEVELS").is_some() {
        let meshes = meshes::open_all()?.into_iter();
        scenes.extend(meshes.map(|(name, it)| (name, it.scene)));
    }
    if let Some(wanted) = std::env::args().skip_while(|it| it != "profile").nth(1) {
        let scene = scenes.into_iter().find(|(name, _)| *name == wanted);
        let (_, scene) = scene.with_context(|| format!("no row is called {wanted}"))?;
        let route = Route::over(scene);
        (0..1000).for_each(|_| route.play());
        return Ok(());
    }
    for (name, scene) in scenes {
        against_rapier(&name, &Route::over(scene));
    }
    let town = Route::over(town::open(town::SIDE, 0).scene);
    against_rapier("100,000 faces", &town);
    larger_level(&town);
    larger_crowd();
    allocations(&Route::over(levels::course_without_actors()));
    snapshots();
    other_engines();
    Ok(())
}

/// The least processor time, in microseconds, that each piece of work takes. They take turns, so
/// that a busy spell of the machine falls on all alike.
fn race<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (work, least) in works.iter_mut().zip(&mut least) {
            let start = ThreadTime::now();
            work();
            *least = least.min(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    least
}

fn against_rapier(name: &str, route: &Route) {
    let (peer, mut covered) = (peer::Peer::new(route), 0.0);
    let times = race([
        &mut || route.play(),
        &mut || route.play_on_snapshots(),
        &mut || covered = peer.follow(route),
    ]);
    let [ours, forked, theirs] = times.map(|time| time / route.updates() as f64);
    println!("{name}: {}", route.summary());
    println!(
        "  update {ours:.2} µs, move_shape {theirs:.2} µs: {:.1} times faster; with a snapshot {:.2} times the cost; covered {:.0} m, and rapier {covered:.0} m",
        theirs / ours,
        forked / ours,
        route.metres()
    );
}

fn larger_level(small: &Route) {
    let large = Route::over(town::open(LARGE_SIDE, 0).scene);
    let [small_time, large_time] = race([&mut || small.play(), &mut || large.play()]);
    let ratio = (large_time / large.updates() as f64) / (small_time / small.updates() as f64);
    println!("ten times the area: {ratio:.2} times as slow");
}

fn larger_crowd() {
    const UPDATES: usize = 100;
    let narrow = (f64::from(town::CROWD_REACH) / 10_f64.sqrt()) as i32;
    let mut crowds = [(20, narrow), (200, town::CROWD_REACH)].map(|(count, reach)| {
        let mut world = town::with_crowd(town::SIDE, count + 2, count, reach).scene;
        move || (0..UPDATES).for_each(|_| world.update(&Input::default(), &mut Observer::off()))
    });
    let [few, many] = &mut crowds;
    let [few, many] = race([few, many]).map(|time| time / UPDATES as f64);
    println!(
        "20 active actors {few:.1} µs, 200 as dense {many:.1} µs: {:.1} times the cost",
        many / few
    );
}

/// Plays the course's route with all its actors, on a world that no snapshot shares.
fn allocations(route: &Route) {
    let mut world = levels::built_in("course");
    // In the first lap, lists grow to their size and models get their boxes.
    let [first, second] = [(); 2].map(|()| {
        let mut count = 0;
        for (leg, marker) in route.legs.iter().zip(world.markers()) {
            world
                .command("marker", &[marker.name])
                .expect("its own marker");
            let play = || {
                leg.inputs
                    .iter()
                    .for_each(|input| world.update(input, &mut Observer::off()))
            };
            count += allocation_counter::measure(play).count_total;
        }
        count
    });
    println!(
        "heap allocations in {} updates: {first} in the first lap, {second} in the second",
        route.updates()
    );
}

fn snapshots() {
    const COPIES: usize = 10_000;
    let mut world = town::open(town::SIDE, 970).scene;
    let update = |world: &mut Box<dyn World>| world.update(&Input::default(), &mut Observer::off());
    update(&mut world);
    let views = world
        .actor_ids()
        .into_iter()
        .filter_map(|id| world.actor_view(id));
    let active = views.filter(|view| view.skipped.is_none()).count();
    let [time] = race([&mut || (0..COPIES).for_each(|_| drop(black_box(world.snapshot())))]);
    println!(
        "snapshot of {} actors, {active} of them active: {:.2} µs",
        world.actor_ids().len(),
        time / COPIES as f64
    );

    let mut kept = None;
    let own = allocation_counter::measure(|| kept = Some(world.snapshot())).bytes_current;
    let changed = allocation_counter::measure(|| update(&mut world)).bytes_current;
    println!("  it holds {own} bytes, and the next update copies {changed} bytes");
    drop(kept);
    let [time] = race([&mut || (0..100).for_each(|_| update(&mut world))]);
    println!("  an update of that world takes {:.0} µs", time / 100.0);
}

fn other_engines() {
    const UPDATES: usize = 2_000;
    for name in ["earthsiege", "fairlight"] {
        let (scene, mut random) = (levels::built_in(name), fastrand::Rng::with_seed(1));
        let game = scene.game();
        let mut input = || {
            let mut input = Input::default();
            if !game.keys.is_empty() {
                input.keys = Keys::single(random.usize(..game.keys.len()));
            }
            for (value, axis) in input.axes.iter_mut().zip(game.axes) {
                *value = random.i16(-axis.limit..=axis.limit);
            }
            [input; 10]
        };
        let inputs: Vec<_> = (0..UPDATES / 10).flat_map(|_| input()).collect();
        // Short stretches, so that nobody is dead or out of the level for most of the time.
        let mut play = || {
            for stretch in inputs.chunks(100) {
                let mut world = scene.snapshot();
                stretch
                    .iter()
                    .for_each(|input| world.update(input, &mut Observer::off()));
                black_box(world);
            }
        };
        let [time] = race([&mut play]);
        println!(
            "{name}: {:.0} updates a second",
            UPDATES as f64 / time * 1e6
        );
    }
}
