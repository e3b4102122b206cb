//! JSON traces of the original: a starting state, then each pass's keys and changes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::GAME;
use super::room::{KNIGHT, Room};
use super::scene::{Globals, RecordFile, SceneFile};
use crate::engine::field::{self, Path, Value};
use crate::engine::{FileError, Input, SourceFile, Trace, TraceImport, TraceRow};

/// Every field is kept for every pass, at up to 15 KB a pass.
const MAX_PASSES: usize = 20_000;

/// Fields whose changes traces leave out. They are compared only in a pass that lists them.
const UNTRACKED: [&str; 14] = [
    "screen_x",
    "screen_y",
    "carry",
    "random",
    "room",
    "frame",
    "places",
    "selected",
    "load",
    "sword",
    "strikes",
    "noted",
    "decoy",
    "skips_use",
];

#[derive(Deserialize)]
#[serde(expecting = "a Fairlight trace")]
struct TraceFile {
    #[serde(default)]
    about: String,
    room: Option<u8>,
    knight: Option<u8>,
    globals: Globals,
    records: Vec<RecordFile>,
    passes: Vec<Pass>,
}

/// A pass can also give `leftover`, which is not read: the engine works that byte out.
#[derive(Deserialize)]
struct Pass {
    keys: Vec<String>,
    changed: BTreeMap<String, BTreeMap<String, u8>>,
    #[serde(default)]
    globals: BTreeMap<String, u8>,
}

pub(super) fn import(source: &SourceFile) -> Result<TraceImport, FileError> {
    let file: TraceFile = source.parse_json()?;
    if file
        .knight
        .is_some_and(|index| u16::from(index) != KNIGHT.0)
    {
        let cause = format!("the knight must be record {}", KNIGHT.0);
        return Err(source.error_near("\"knight\"", cause));
    }
    if file.passes.len() > MAX_PASSES {
        let cause = format!("more than the limit of {MAX_PASSES} passes");
        return Err(source.error_near("\"passes\"", cause));
    }
    let scene = SceneFile::new(file.room.unwrap_or(0), file.globals, file.records);
    let start = scene.room(source)?;
    let mut expected = Expected::new(&start);
    let (mut inputs, mut rows) = (Vec::new(), vec![expected.row(0)]);
    for (frame, pass) in (1..).zip(&file.passes) {
        let fault = |cause| source.error(format!("pass {frame}: {cause}"));
        inputs.push(pass.input().map_err(fault)?);
        expected.apply(pass).map_err(fault)?;
        rows.push(expected.row(frame));
    }
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    let scene = ron::ser::to_string_pretty(&scene, style);
    let columns = expected.paths.iter().map(|path| path.text(&start));
    let columns = columns.collect();
    Ok(TraceImport {
        about: file.about,
        scene: scene.map_err(|error| source.error(error.to_string()))?,
        inputs,
        trace: Trace {
            columns,
            update_noun: "pass",
            rows,
        },
    })
}

impl Pass {
    fn input(&self) -> Result<Input, String> {
        let mut input = Input::default();
        for name in &self.keys {
            input.keys = input.keys | GAME.key(name)?;
        }
        Ok(input)
    }
}

/// What the original held, brought forward a pass at a time.
struct Expected<'a> {
    start: &'a Room,
    /// Every field, in tree order, which is sorted order.
    paths: Vec<Path>,
    values: Vec<Option<Value>>,
    untracked: Vec<usize>,
}

impl<'a> Expected<'a> {
    fn new(start: &'a Room) -> Self {
        let (mut paths, mut values, mut untracked) = (Vec::new(), Vec::new(), Vec::new());
        field::walk(start, &Path::root(), &mut |indices, value| {
            let path = Path::from(indices);
            let text = path.text(start);
            let is_tracked = !text.split(['.', '[']).any(|name| UNTRACKED.contains(&name));
            if !is_tracked {
                untracked.push(paths.len());
            }
            paths.push(path);
            values.push(is_tracked.then_some(value));
        });
        Self {
            start,
            paths,
            values,
            untracked,
        }
    }

    fn apply(&mut self, pass: &Pass) -> Result<(), String> {
        for &column in &self.untracked {
            self.values[column] = None;
        }
        for (index, fields) in &pass.changed {
            for (name, &value) in fields {
                self.set(&format!("actors[{index}].{name}"), value)?;
            }
        }
        let mut globals = pass.globals.iter();
        globals.try_for_each(|(name, &value)| self.set(name, value))
    }

    fn set(&mut self, text: &str, value: u8) -> Result<(), String> {
        let path = Path::parse(text, self.start).map_err(|error| error.to_string())?;
        let column = self.paths.binary_search(&path);
        let column = column.map_err(|_| format!("`{text}` is not one value"))?;
        self.values[column] = Some(Value::Int(value.into()));
        Ok(())
    }

    fn row(&self, frame: usize) -> TraceRow {
        let values = self.values.clone();
        TraceRow { frame, values }
    }
}
