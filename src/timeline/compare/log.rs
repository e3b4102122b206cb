//! A trace tied to a scene: its columns are paths, and its cells values.

use super::cells::{self, is_blank};
use super::inputs::InputColumns;
use super::table::{FRAME, Table};
use super::{CompareError, CompareOptions};
use crate::engine::field::{FieldError, Path, Scalar, Value};
use crate::engine::{ActorId, FileError, Trace};
use crate::timeline::{Brush, Timeline};

/// Notes name at most this many columns that were left out.
const MAX_NOTED: usize = 10;

pub(super) struct Log {
    pub name: String,
    pub paths: Vec<Path>,
    /// By rising frame.
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    /// Its own word for an update, if it has one.
    pub update_noun: Option<&'static str>,
}

pub(super) struct Row {
    pub frame: usize,
    /// The stage that it follows, and that stage's actor if it says. Without one it is a frame's.
    pub stage: Option<(String, Option<ActorId>)>,
    /// A value for each path, where there is one.
    pub values: Vec<Option<Value>>,
    pub input: Vec<Brush>,
}

/// The groups that a comparison is limited to.
pub(super) struct Choice(Vec<Path>);

impl Choice {
    pub fn new(timeline: &mut Timeline, options: &CompareOptions) -> Result<Self, FieldError> {
        let paths = options
            .only
            .iter()
            .map(|text| Ok(timeline.locate(text, &ALL)?.0));
        paths.collect::<Result<_, _>>().map(Self)
    }

    pub fn includes(&self, path: &Path) -> bool {
        let mut groups = self.0.iter();
        self.0.is_empty() || groups.any(|group| path.indices().starts_with(group.indices()))
    }
}

const ALL: std::ops::RangeInclusive<usize> = 0..=usize::MAX;

/// What each column of a table is.
#[derive(Default)]
struct Columns {
    frame: usize,
    stage: Option<usize>,
    actor: Option<usize>,
    fields: Vec<(usize, Path, Scalar)>,
    inputs: InputColumns,
    left_out: Vec<String>,
}

impl Log {
    pub fn of_trace(
        name: &str,
        trace: &Trace,
        timeline: &mut Timeline,
        options: &CompareOptions,
    ) -> Result<Self, CompareError> {
        let (start, choice) = (timeline.state_at(0), Choice::new(timeline, options)?);
        let paths = trace.columns.iter();
        let paths = paths.map(|column| Path::parse(column, start.as_ref()));
        let paths = paths.collect::<Result<Vec<_>, _>>()?;
        let rows = trace.rows.iter().filter_map(|row| {
            let values = paths.iter().zip(&row.values);
            Some(Row {
                frame: shifted(row.frame as i64, options)?,
                stage: None,
                values: (values.map(|(path, value)| value.filter(|_| choice.includes(path))))
                    .collect(),
                input: Vec::new(),
            })
        });
        Ok(Self {
            name: name.to_owned(),
            rows: rows.collect(),
            paths,
            notes: Vec::new(),
            update_noun: Some(trace.update_noun),
        })
    }

    pub fn of_table(
        table: &Table,
        timeline: &mut Timeline,
        options: &CompareOptions,
    ) -> Result<Self, CompareError> {
        let mut columns = Columns::new(table, timeline, options)?;
        let mut numbered = Vec::new();
        for (line, cells) in &table.rows {
            let frame = cells::whole(cells.get(columns.frame).unwrap_or_default());
            let frame = frame.map_err(|cause| table.error(*line, format!("{FRAME}: {cause}")))?;
            numbered.extend(shifted(frame, options).map(|frame| (frame, *line, cells)));
        }
        numbered.sort_by_key(|(frame, ..)| *frame);

        let mut notes = std::mem::take(&mut columns.left_out);
        if let Some(more @ 1..) = notes.len().checked_sub(MAX_NOTED) {
            notes.truncate(MAX_NOTED);
            notes.push(format!("{more} more columns are left out"));
        }
        if columns.fields.is_empty() {
            notes.insert(
                0,
                format!("no column of {} is a field to compare", table.name),
            );
            return Err(CompareError::Nothing(notes.join("\n  ")));
        }
        if let early @ 1.. = table.rows.len() - numbered.len() {
            notes.push(format!("rows before frame 0 are left out: {early}"));
        }
        if options.drive {
            notes.extend(
                columns
                    .inputs
                    .notes(timeline.recording().current.last_frame() > 0),
            );
        }
        let mut rows = Vec::new();
        for (frame, line, cells) in numbered {
            let fault = |cause| table.error(line, cause);
            let mut row = columns.row(frame, cells, &table.header).map_err(fault)?;
            if options.drive && row.stage.is_none() {
                row.input = columns.inputs.read(cells, timeline.game()).map_err(fault)?;
            }
            rows.push(row);
        }
        Ok(Self {
            name: table.name.clone(),
            paths: columns
                .fields
                .into_iter()
                .map(|(_, path, _)| path)
                .collect(),
            rows,
            notes,
            update_noun: None,
        })
    }
}

fn shifted(frame: i64, options: &CompareOptions) -> Option<usize> {
    frame.saturating_add(options.offset).try_into().ok()
}

impl Columns {
    fn new(
        table: &Table,
        timeline: &mut Timeline,
        options: &CompareOptions,
    ) -> Result<Self, CompareError> {
        let (mut columns, choice) = (Self::default(), Choice::new(timeline, options)?);
        let mut seen = std::collections::HashSet::new();
        for (index, name) in table.header.iter().enumerate() {
            if !name.is_empty() && !seen.insert(name) {
                let cause = format!("two columns are named `{name}`");
                return Err(FileError::new(&table.name, cause).into());
            }
            match name.as_str() {
                "" => {}
                FRAME => columns.frame = index,
                "stage" => columns.stage = Some(index),
                "actor" => columns.actor = Some(index),
                _ => columns.add(index, name, timeline),
            }
        }
        columns.fields.retain(|(_, path, _)| choice.includes(path));
        Ok(columns)
    }

    fn add(&mut self, index: usize, name: &str, timeline: &mut Timeline) {
        let field = timeline.locate(name, &ALL).and_then(|(path, state)| {
            let scalar = path.scalar(state.as_ref())?;
            Ok((index, path, scalar))
        });
        if self
            .inputs
            .claim(index, name, field.is_ok(), timeline.game())
        {
            return;
        }
        match field {
            Ok(field) => self.fields.push(field),
            Err(error) => self
                .left_out
                .push(format!("column `{name}` is left out: {error}")),
        }
    }

    fn row(
        &self,
        frame: usize,
        cells: &csv::StringRecord,
        header: &[String],
    ) -> Result<Row, String> {
        let filled = |column: Option<usize>| cells.get(column?).filter(|cell| !is_blank(cell));
        let values = self.fields.iter().map(|(column, _, scalar)| {
            let value = cells::value(cells.get(*column).unwrap_or_default(), *scalar);
            value.map_err(|cause| format!("{}: {cause}", header[*column]))
        });
        let actor = |cell: &str| {
            let id = cells::whole(cell).ok().and_then(|id| id.try_into().ok());
            id.map(ActorId)
                .ok_or(format!("actor: `{cell}` is not an actor's number"))
        };
        let stage = match filled(self.stage) {
            Some(name) => Some((name.to_owned(), filled(self.actor).map(actor).transpose()?)),
            None => None,
        };
        Ok(Row {
            frame,
            stage,
            values: values.collect::<Result<_, _>>()?,
            input: Vec::new(),
        })
    }
}
