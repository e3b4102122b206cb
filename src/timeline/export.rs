//! Writes fields frame by frame, as CSV or JSON Lines.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use fnv::FnvHashSet;
use serde_json::Value as Json;

use super::recording::kind::Kind;
use super::replay::Timeline;
use super::replay::locate::{Located, pinned};
use crate::engine::field::{self, FieldError, Path, Value};
use crate::engine::{Detail, Game, Input, Report, StageReport, Timing, World};
use crate::system::files::{Obstacle, Target, WriteError};
use crate::system::job::{Cancelled, Progress};

/// A row of more columns takes longer to write than its update takes to play.
const MANY_COLUMNS: usize = 64;

/// What to export.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// Fields and groups of fields.
    pub fields: Vec<String>,
    /// The frames, as far as the recording has them.
    pub frames: RangeInclusive<usize>,
    /// Whether each frame's row follows a row for each stage of its update.
    pub stages: bool,
    /// Whether rows also give the input of the next update, so that the file can drive a replay.
    pub inputs: bool,
    /// Whether it may take the place of a file. It never does of the scene or the recording.
    pub replace: bool,
}

impl Default for Export {
    fn default() -> Self {
        Self {
            fields: vec!["player".into()],
            frames: 0..=usize::MAX,
            stages: false,
            inputs: false,
            replace: false,
        }
    }
}

/// What an export wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The names of the columns.
    pub columns: Vec<String>,
    /// The frames.
    pub frames: RangeInclusive<usize>,
    /// How many rows there are, not counting a header.
    pub rows: usize,
}

/// A trace that was not written. Any file of its name is as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: not exported: {cause}", file.display())]
#[non_exhaustive]
pub struct ExportError {
    /// The file.
    pub file: PathBuf,
    /// What stopped it.
    pub cause: ExportCause,
}

/// Why a trace was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportCause {
    /// The extension names no format.
    #[error("the name must end in .csv, .tsv or .jsonl")]
    Format,
    /// The recording has none of the frames.
    #[error("the recording has frames 0 to {last}")]
    Frames {
        /// Its last frame.
        last: usize,
    },
    /// A path names no field.
    #[error(transparent)]
    Field(#[from] FieldError),
    /// The field with this path exists only at other frames.
    #[error("`{0}` is in none of these frames")]
    Absent(String),
    /// The groups are empty throughout.
    #[error("there is no field to write in these frames")]
    Empty,
    /// The file exists, and [`Export::replace`] is not set.
    #[error("the file exists")]
    Exists,
    /// The file cannot be written, or must not be.
    #[error(transparent)]
    Unwritable(io::Error),
    /// It was given up.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<WriteError> for ExportCause {
    fn from(error: WriteError) -> Self {
        match error.obstacle {
            Obstacle::Occupied(_) => Self::Exists,
            _ => Self::Unwritable(error.into()),
        }
    }
}

impl Timeline {
    /// Writes a file in the format of its extension, whole or not at all.
    pub(in crate::timeline) fn export(
        &mut self,
        export: &Export,
        target: &Target,
        progress: &Progress,
    ) -> Result<Exported, ExportCause> {
        let Kind::Table(delimiter) = Kind::by_extension(target.path()) else {
            return Err(ExportCause::Format);
        };
        let last = self.recording().current.last_frame();
        let frames = *export.frames.start()..=last.min(*export.frames.end());
        if frames.is_empty() {
            return Err(ExportCause::Frames { last });
        }
        let (names, paths) = self.columns(&export.fields, &frames, progress)?;
        target.check()?;
        let (game, mut count) = (self.game(), 0);
        let columns = header(export, game, names);
        let inputs = match export.inputs {
            true => self.recording().current.inputs.clone(),
            false => Vec::new(),
        };
        let detail = if export.stages {
            Detail::States
        } else {
            Detail::Off
        };
        let begin = |before: Option<&dyn World>| {
            let mut rows = Rows {
                export,
                paths: &paths,
                game,
                previous: Vec::new(),
                sink: Sink::new(delimiter, &columns),
            };
            rows.previous = before.map(|it| rows.values(it)).unwrap_or_default();
            rows
        };
        let visit = |rows: &mut Rows, frame, world: &dyn World, report: &Report| {
            rows.write(frame, world, report, inputs.get(frame));
        };
        target.write(|out| {
            out.write_all(&Sink::new(delimiter, &columns).header()?)?;
            let costly = export.stages || paths.len() > MANY_COLUMNS;
            self.scan_in_parts(
                frames.clone(),
                detail,
                costly,
                begin,
                visit,
                |rows, frame| {
                    progress
                        .report(frame, *frames.end())
                        .map_err(io::Error::other)?;
                    count += rows.sink.rows;
                    out.write_all(&rows.sink.finish()?)
                },
            )
        })?;
        self.verify_through(*frames.end());

        Ok(Exported {
            columns,
            frames,
            rows: count,
        })
    }

    /// Every field of the groups that exists at any of the frames, as it first appears.
    fn columns(
        &mut self,
        fields: &[String],
        frames: &RangeInclusive<usize>,
        progress: &Progress,
    ) -> Result<(Vec<String>, Vec<Path>), ExportCause> {
        let texts = fields.iter().map(String::as_str);
        let texts: Vec<_> = texts
            .filter(|it| !it.eq_ignore_ascii_case("frame"))
            .collect();
        let groups = self.locate_all(&texts, frames);
        let groups = groups.into_iter().collect::<Result<Vec<_>, _>>()?;
        let player = self.state_at(*frames.start()).player();
        let (mut names, mut paths, mut seen) = (Vec::new(), Vec::new(), FnvHashSet::default());
        let can_grow = groups.iter().any(|group| group.scalar.is_err());
        let begin = |_: Option<&dyn World>| (Vec::new(), FnvHashSet::default());
        let visit =
            |(found, seen): &mut (Vec<_>, FnvHashSet<_>), _, world: &dyn World, _: &Report| {
                for group in &groups {
                    field::walk(world, &group.path, &mut |indices, _| {
                        if !seen.contains(indices) {
                            seen.insert(indices.to_vec());
                            let path = Path::from(indices);
                            // A reader takes `player` for whoever is controlled in the first row.
                            let usurper = world.player().filter(|id| Some(*id) != player);
                            found.push((pinned(&path.text(world), usurper), path));
                        }
                    });
                }
            };
        _ = self.scan_in_parts(
            frames.clone(),
            Detail::Off,
            can_grow,
            begin,
            visit,
            |(found, _), frame| {
                for (name, path) in found {
                    if seen.insert(path.indices().to_vec()) {
                        names.push(name);
                        paths.push(path);
                    }
                }
                let is_done = !can_grow && paths.len() == groups.len();
                match is_done || progress.report(frame, *frames.end()).is_err() {
                    true => Err(()),
                    false => Ok(()),
                }
            },
        );
        progress.report(0, *frames.end())?;
        let is_missing = |group: &Located| {
            let start = group.path.indices();
            !paths.iter().any(|path| path.indices().starts_with(start))
        };
        let mut named = texts.iter().zip(&groups);
        if let Some((text, _)) = named.find(|(_, it)| it.scalar.is_ok() && is_missing(it)) {
            return Err(ExportCause::Absent(text.to_string()));
        } else if paths.is_empty() {
            return Err(ExportCause::Empty);
        }
        Ok((names, paths))
    }
}

/// Turns frames into rows of cells. A null is an empty cell.
struct Rows<'a> {
    sink: Sink<'a>,
    export: &'a Export,
    paths: &'a [Path],
    game: &'static Game,
    /// The fields' cells in the last row.
    previous: Vec<Json>,
}

fn header(export: &Export, game: &Game, fields: Vec<String>) -> Vec<String> {
    let mut names = vec!["frame".to_owned()];
    if export.stages {
        names.extend(["stage", "actor"].map(String::from));
    }
    names.extend(fields);
    if export.inputs {
        names.push("keys".into());
        names.extend(game.axes.iter().map(|axis| format!("axis.{}", axis.name)));
        if game.has_clock {
            names.extend(["timing.scale", "timing.ticks", "timing.fps"].map(String::from));
        }
    }
    names
}

impl Rows<'_> {
    fn write(&mut self, frame: usize, world: &dyn World, report: &Report, input: Option<&Input>) {
        let after =
            |stage: &StageReport| self.values(stage.state_after.as_deref().unwrap_or(world));
        let rows: Vec<_> = report.stages.iter().map(after).collect();
        // Other actors' stages are left out unless they wrote one of the fields. Of a stage that
        // runs twice, both runs are written, or a reader could not tell which is meant.
        let (mut previous, mut wanted) = (&self.previous, FnvHashSet::default());
        for (stage, values) in report.stages.iter().zip(&rows) {
            let is_owner = |path: &Path| path.owner(world) == stage.actor;
            let wrote = !previous.is_empty() && values != previous;
            if wrote || stage.actor.is_none() || self.paths.iter().any(is_owner) {
                wanted.insert((stage.stage.name, stage.actor));
            }
            previous = values;
        }
        for (stage, values) in report.stages.iter().zip(rows) {
            if wanted.contains(&(stage.stage.name, stage.actor)) {
                let actor = stage.actor.map(|id| id.0);
                let start = vec![frame.into(), stage.stage.name.into(), actor.into()];
                self.put(start, values, None);
            }
        }
        let mut start = vec![frame.into()];
        start.resize(if self.export.stages { 3 } else { 1 }, Json::Null);
        self.put(start, self.values(world), input);
    }

    fn put(&mut self, mut row: Vec<Json>, values: Vec<Json>, input: Option<&Input>) {
        row.extend_from_slice(&values);
        if let Some(input) = input {
            let keys = self.game.key_names(input.keys).join(" ");
            row.push(keys.into());
            row.extend(
                input
                    .axes
                    .map(Json::from)
                    .into_iter()
                    .take(self.game.axes.len()),
            );
            match input.timing {
                _ if !self.game.has_clock => {}
                Timing::Fixed { scale, ticks } => row.extend([scale.into(), Json::from(ticks)]),
                Timing::Fps(fps) => row.extend([Json::Null, Json::Null, fps.into()]),
            }
        }
        self.previous = values;
        self.sink.row(row);
    }

    fn values(&self, world: &dyn World) -> Vec<Json> {
        let cell = |path: &Path| match path.get(world) {
            None => Json::Null,
            Some(Value::Int(number)) => number.into(),
            // By way of text, so that 0.1 is not written with the digits of a double.
            Some(Value::Float(number)) => match number.to_string().parse::<f64>() {
                Ok(number) if number.is_finite() => number.into(),
                _ => number.to_string().into(),
            },
        };
        self.paths.iter().map(cell).collect()
    }
}

/// Some rows as text, in memory.
struct Sink<'a> {
    columns: &'a [String],
    text: Text,
    rows: usize,
    /// The first failure, after which nothing is added.
    outcome: io::Result<()>,
}

enum Text {
    Csv(Box<csv::Writer<Vec<u8>>>),
    JsonLines(Vec<u8>),
}

impl<'a> Sink<'a> {
    fn new(delimiter: Option<u8>, columns: &'a [String]) -> Self {
        let csv = |delimiter| {
            csv::WriterBuilder::new()
                .delimiter(delimiter)
                .from_writer(Vec::new())
        };
        let text = delimiter.map_or(Text::JsonLines(Vec::new()), |it| {
            Text::Csv(Box::new(csv(it)))
        });
        Self {
            columns,
            text,
            rows: 0,
            outcome: Ok(()),
        }
    }

    /// What comes before all rows.
    fn header(mut self) -> io::Result<Vec<u8>> {
        if let Text::Csv(writer) = &mut self.text {
            writer.write_record(self.columns)?;
        }
        self.finish()
    }

    fn row(&mut self, cells: Vec<Json>) {
        if self.outcome.is_ok() {
            (self.outcome, self.rows) = (self.try_row(cells), self.rows + 1);
        }
    }

    fn try_row(&mut self, mut cells: Vec<Json>) -> io::Result<()> {
        match &mut self.text {
            Text::Csv(writer) => {
                cells.resize(self.columns.len(), Json::Null);
                let texts = cells.into_iter().map(|cell| match cell {
                    Json::Null => String::new(),
                    Json::String(text) => text,
                    number => number.to_string(),
                });
                Ok(writer.write_record(texts)?)
            }
            Text::JsonLines(out) => {
                let pairs = self.columns.iter().cloned().zip(cells);
                let object: serde_json::Map<_, _> = pairs.filter(|(_, c)| !c.is_null()).collect();
                writeln!(out, "{}", Json::Object(object))
            }
        }
    }

    fn finish(self) -> io::Result<Vec<u8>> {
        self.outcome?;
        match self.text {
            Text::Csv(writer) => writer.into_inner().map_err(|it| it.into_error()),
            Text::JsonLines(text) => Ok(text),
        }
    }
}
