//! Expressions and field paths. The first byte chooses the engine.

use std::hint::black_box;
use std::sync::LazyLock;

use stridescope::engine::World;
use stridescope::engine::field::Path;
use stridescope::timeline::{self, Expression};

use crate::Target;
use crate::seeds::{self, FIELDS, SCENES};

pub const TARGET: Target = Target {
    name: "expressions",
    seeds,
    vocabulary: &FIELDS,
    run,
};

static WORLDS: LazyLock<[Box<dyn World>; 4]> = LazyLock::new(|| {
    SCENES.map(|name| timeline::open(name.as_ref()).expect("it is built in").scene)
});

/// The paths in a page of the field reference.
pub fn paths(page: &str) -> impl Iterator<Item = String> {
    let names = page
        .lines()
        .filter_map(|line| seeds::between(line, "`").next());
    names.map(|name| name.replace("[N]", "[0]"))
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (engine, fields) in FIELDS.into_iter().enumerate() {
        let formulas = paths(fields).map(|path| format!("abs({path} - 0x10) % 3 >= 1.5 || !frame"));
        seeds.extend(formulas.map(|text| seeds::choosing(engine, text)));
    }
    let manual = seeds::between(include_str!("../../docs/console.md"), "`");
    seeds.extend(manual.map(|text| seeds::choosing(0, text)));
    seeds
}

fn run(input: &[u8]) {
    let Some((&engine, text)) = input.split_first() else {
        return;
    };
    let world = WORLDS[usize::from(engine) % WORLDS.len()].as_ref();
    let text = String::from_utf8_lossy(text);
    let value = Expression::compile(&text, world).and_then(|found| found.evaluate(7, world));
    black_box(value.map_err(|error| error.to_string())).ok();
    black_box(Path::parse(&text, world).map_err(|error| error.to_string())).ok();
}
