//! One libFuzzer executable for all of the project's parsers. `fuzz/run` builds and starts it.

#![no_main]

mod bytecode;
mod console;
mod explorations;
mod expressions;
mod install;
mod meshes;
#[path = "../../tests/headless/redguard/install/miniature/mod.rs"]
mod miniature;
mod play;
mod scenes;
mod scratch;
mod scripts;
mod seeds;
mod snapshots;
#[path = "../../tests/headless/fairlight/miniature.rs"]
mod spectrum;
mod traces;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::fuzz_target;

/// One parser under test.
struct Target {
    name: &'static str,
    /// Inputs to start from.
    seeds: fn() -> Vec<Vec<u8>>,
    /// Text whose words are worth trying, besides those of the seeds.
    vocabulary: &'static [&'static str],
    /// Tries an input. It may be refused, but nothing may panic.
    run: fn(&[u8]),
}

static TARGETS: [Target; 10] = [
    console::TARGET,
    expressions::TARGET,
    scripts::TARGET,
    bytecode::TARGET,
    traces::TARGET,
    install::TARGET,
    meshes::TARGET,
    scenes::TARGET,
    snapshots::TARGET,
    explorations::TARGET,
];

static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.iter().find(|target| target.name == name);
    found.unwrap_or_else(|| {
        let names = TARGETS.each_ref().map(|target| target.name).join(", ");
        eprintln!("there is no target `{name}`; the targets are {names}");
        std::process::exit(2)
    })
});

/// Writes the seeds and the dictionary where `fuzz/run` tells libFuzzer to look for them.
fn prepare() {
    let folder = PathBuf::from(env::var_os("FUZZ_TARGET_FOLDER").expect("`fuzz/run` sets it"));
    scratch::enter(&folder);
    let seeds = (CHOSEN.seeds)();
    let words = seeds::dictionary(&seeds, CHOSEN.vocabulary);
    fs::write(folder.join("words"), words).expect("the folder is writable");
    for (index, seed) in seeds.iter().enumerate() {
        let path = folder.join(format!("corpus/seed-{index}"));
        fs::write(path, seed).expect("the corpus is writable");
    }
}

fuzz_target!(init: prepare(), |input: &[u8]| (CHOSEN.run)(input));
