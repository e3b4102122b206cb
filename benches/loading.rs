//! Loads generated levels of the size of the game's largest map, and ten times that.
//!
//! `cargo bench --no-default-features --bench loading`

#![allow(clippy::unwrap_used, reason = "a benchmark may panic as a test does")]

#[path = "../tests/headless/redguard/install/miniature/mod.rs"]
mod miniature;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use cpu_time::ProcessTime;
use miniature::maps::{Definition, Map};
use miniature::models::{self, Shape};
use miniature::{END, Edition, Function, Install, UPRIGHT, actor, call};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const STATICS: i32 = 1700;
const ACTORS: i32 = 970;
const MODELS: i32 = 356;
const DEFINITIONS: i32 = 244;
/// Ten blocks have 60 faces, so the statics have 102,000.
const BLOCKS: i32 = 10;
const RUNS: usize = 5;
/// Ten times the level may cost this many times as much.
const MOST_GROWTH: f64 = 15.0;

/// Scattered evenly over the map, so that a larger level is a denser one.
fn place(number: i32) -> [i32; 3] {
    let along = |step: f64| 2000 + ((f64::from(number) * step).fract() * 60_000.0) as i32;
    [along(0.754_877_666), 0, along(0.569_840_291)]
}

fn tower() -> Shape {
    let mut tower = Shape::block([-90, -20, -90], [90, 0, 90]);
    for floor in 1..BLOCKS {
        let block = Shape::block([-80, -20 * floor - 20, -80], [80, -20 * floor, 80]);
        let shifted = |face: &Vec<u32>| {
            face.iter()
                .map(|corner| corner + 8 * floor as u32)
                .collect()
        };
        tower.faces.extend(block.faces.iter().map(shifted));
        tower.frames[0].extend(&block.frames[0]);
    }
    tower
}

fn write_install(root: &Path, times: i32) {
    let (model, kind) = (
        |n: i32| format!("M{}", n % (MODELS * times)),
        |n: i32| format!("D{}", n % (DEFINITIONS * times)),
    );
    let definition = |number| Definition {
        name: kind(number),
        script: [call(0x00, Function::Wait, &[9]).repeat(100), END.into()].concat(),
        ..Definition::default()
    };
    let map = Map {
        definitions: (0..DEFINITIONS * times)
            .map(definition)
            .chain([miniature::player()])
            .collect(),
        actors: (0..ACTORS * times)
            .map(|n| actor(&kind(n), &model(n), place(n + 50_000)))
            .collect(),
        statics: (0..STATICS * times)
            .map(|n| (model(n), place(n), UPRIGHT))
            .collect(),
        markers: vec![Some(place(0))],
        ropes: 0,
    };
    let file = Edition::Gog.model(&tower());
    let segments: Vec<_> = (0..MODELS * times)
        .map(|n| (model(n), 0, file.clone()))
        .collect();
    Install::new(Edition::Gog)
        .with(
            "WORLD.INI",
            "[world]\nworld_map[0]=maps\\isle.rgm\nworld_world[0]=maps\\isle.wld",
        )
        .with("maps/ISLE.RGM", map.bytes())
        .with("fxart/ISLE.ROB", models::archive(&segments))
        .write_to(root);
}

fn write_mesh(path: &Path, times: i32) {
    let tower = tower();
    let count = tower.frames[0].len() as i64;
    let faces = tower.faces.iter().map(|face| {
        let corners: String = face
            .iter()
            .map(|&corner| format!(" {}", i64::from(corner) - count))
            .collect();
        format!("f{corners}\n")
    });
    let faces: String = faces.collect();
    let object = |number| {
        let vertex = |q8: &[i32; 3]| {
            let [x, y, z] =
                [0, 1, 2].map(|axis| f64::from(q8[axis] / 256 + place(number)[axis]) * 1.8 / 128.0);
            format!("v {:.6} {:.6} {:.6}\n", x - 450.0, -y, 450.0 - z)
        };
        format!(
            "o Tower.{number}\n{}{faces}",
            tower.frames[0].iter().map(vertex).collect::<String>()
        )
    };
    fs::write(path, (0..STATICS * times).map(object).collect::<String>()).unwrap();
}

fn write_scene(path: &Path, times: i32) {
    let at = |number| <(i32, i32, i32)>::from(place(number));
    let blocks: String = (0..BLOCKS)
        .map(|floor| format!("Block(size: (160, 20, 160), at: (0, {}, 0)),", -20 * floor))
        .collect();
    let statics: String = (0..STATICS * times)
        .map(|n| format!("(name: \"s{n}\", at: {:?}, model: [{blocks}]),\n", at(n)))
        .collect();
    let actors: String = (0..ACTORS * times)
        .map(|n| {
            format!(
                "(at: {:?}, model: [Block(size: (40, 40, 40))], script: \"Wait(9)\"),\n",
                at(n)
            )
        })
        .collect();
    let world = format!(
        "origin: (0, 0, 0), markers: [(at: {:?})], statics: [{statics}], actors: [{actors}]",
        at(0)
    );
    fs::write(
        path,
        format!("(format: \"scene\", version: 1, engine: \"redguard\", worlds: [({world})])"),
    )
    .unwrap();
}

/// The least CPU time in seconds and the peak heap in bytes, up to the faces that are drawn.
fn measure(path: &Path, times: i32) -> [f64; 2] {
    let run = |_| {
        HEAP.reset_peak_usage();
        let (before, start) = (HEAP.current_usage(), ProcessTime::now());
        let scene = stridescope::timeline::open(path).unwrap().scene;
        let faces = scene
            .scenery()
            .faces
            .iter()
            .filter(|face| !face.terrain)
            .count();
        let cost = [
            start.elapsed().as_secs_f64(),
            (HEAP.peak_usage() - before) as f64,
        ];
        assert_eq!(faces as i32, STATICS * times * BLOCKS * 6);
        cost
    };
    (0..RUNS)
        .map(run)
        .min_by(|a, b| a[0].total_cmp(&b[0]))
        .unwrap()
}

fn main() -> ExitCode {
    let sources = [
        ("install", write_install as fn(&Path, i32)),
        ("mesh.obj", write_mesh),
        ("scene.ron", write_scene),
    ];
    let mut is_met = true;
    println!(
        "| Source | CPU time | Peak heap | Ten times the size | Growth in time | Growth in heap |"
    );
    for (name, write) in sources {
        let [[time, heap], [long_time, large_heap]] = [1, 10].map(|times| {
            let folder = tempfile::tempdir().unwrap();
            write(&folder.path().join(name), times);
            measure(&folder.path().join(name), times)
        });
        let growth = [long_time / time, large_heap / heap];
        println!(
            "| {name} | {:.0} ms | {:.0} MB | {:.0} ms, {:.0} MB | {:.1} | {:.1} |",
            time * 1e3,
            heap / 1e6,
            long_time * 1e3,
            large_heap / 1e6,
            growth[0],
            growth[1]
        );
        is_met &= time < 1.0 && growth.iter().all(|&growth| growth < MOST_GROWTH);
    }
    if is_met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
