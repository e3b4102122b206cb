//! A trace tied to a scene: its columns are paths, and its cells values.

use csv::StringRecord;

use super::cells::{self, is_blank};
use super::choice::{Choice, is_within};
use super::columns::{self, Column, Columns};
use super::gauge::{self, Reading};
use super::hints::NEARBY;
use super::inputs::{InputColumns, Stated};
use super::table::{FRAME, NO_FRAME_COLUMN, Table};
use super::units::Units;
use super::{CompareError, Task};
use crate::engine::field::{Format, Path};
use crate::engine::{ActorId, FileError, Game, Trace};

#[derive(Default)]
pub(super) struct Log {
    pub name: String,
    pub columns: Vec<Column>,
    pub inputs: InputColumns,
    /// By rising frame. The last few before frame 0 are kept, for trying other offsets.
    rows: Vec<Row>,
    row_count: usize,
    /// The names of the columns that are not compared.
    pub left_out: Vec<String>,
    /// The groups that were asked for by name.
    only: Vec<(String, Path)>,
    /// The fault of a column whose actor or element the recording never has.
    pub absent: Option<FileError>,
    /// The first cell with a mark such as `nan` for a number. It rules out a match.
    pub unread: Option<FileError>,
    /// Its own word for an update, if it has one.
    pub update_noun: Option<&'static str>,
}

pub(super) struct Row {
    /// With the offset added.
    number: i64,
    /// The stage that it follows, and that stage's actor if it says. Without one it is a frame's.
    pub stage: Option<(String, Option<ActorId>)>,
    /// A value for each column, where there is one.
    pub values: Vec<Option<Reading>>,
    pub input: Stated,
}

impl Row {
    pub fn frame(&self) -> usize {
        self.number.try_into().unwrap_or(usize::MAX)
    }
}

impl Log {
    pub fn of_trace(name: &str, trace: &Trace, task: &mut Task) -> Result<Self, CompareError> {
        let choice = Choice::new(task, &(0..=usize::MAX))?;
        let (start, mut log) = (task.timeline.state_at(0), Self::default());
        for (index, name) in trace.columns.iter().enumerate() {
            let path = Path::parse(name, start.as_ref())?;
            let scalar = path.scalar(start.as_ref())?;
            if !choice.includes(&path) {
                log.left_out.push(name.clone());
                continue;
            }
            log.columns.push(Column {
                index,
                label: name.clone(),
                name: path.text(start.as_ref()),
                gauge: choice.gauge(&path, scalar, Units::RAW),
                path,
                is_mapped: false,
            });
        }
        let rows = trace.rows.iter().map(|row| Row {
            number: (row.frame as i64).saturating_add(task.options.offset),
            stage: None,
            values: (log.columns.iter())
                .map(|column| row.values[column.index].map(Reading::from))
                .collect(),
            input: Stated::default(),
        });
        Ok(Self {
            name: name.to_owned(),
            rows: rows.collect(),
            row_count: trace.rows.len(),
            only: choice.only,
            update_noun: Some(trace.update_noun),
            ..log
        })
    }

    pub fn of_table(table: &Table, task: &mut Task) -> Result<Self, CompareError> {
        let formulas = columns::formulas(table, &task.options.map)?;
        let frame_column = formulas.iter().position(|formula| formula.name == FRAME);
        let frame_column =
            frame_column.ok_or_else(|| FileError::new(&table.name, NO_FRAME_COLUMN))?;
        let mut numbered = Vec::new();
        for (line, cells) in &table.rows {
            let cell = cells.get(frame_column).unwrap_or_default();
            let number = gauge::whole(cell, formulas[frame_column].units)
                .map_err(|cause| table.error(*line, format!("{FRAME}: {cause}")))?;
            numbered.push((number.saturating_add(task.options.offset), *line, cells));
        }
        numbered.retain(|(number, ..)| *number >= -NEARBY);
        numbered.sort_by_key(|(number, ..)| *number);

        let first = numbered.first().map(|(number, ..)| (*number).try_into());
        let frames = first.and_then(Result::ok).unwrap_or(0)..=usize::MAX;
        let choice = Choice::new(task, &frames)?;
        let mut columns = Columns::new(
            table,
            &formulas,
            &task.options.map,
            &choice,
            task.timeline,
            &frames,
        )?;
        if columns.fields.is_empty() && choice.only.is_empty() && columns.absent.is_none() {
            return Err(CompareError::Nothing(format!(
                "no column of {} is a field to compare; `--map THEIRS=OURS` names them",
                table.name
            )));
        }
        let (mut rows, mut unread) = (Vec::new(), None);
        for (number, line, cells) in numbered {
            let mut mark = None;
            let row = columns
                .row(number, cells, task.timeline.game(), &mut mark)
                .and_then(|mut row| {
                    if row.stage.is_none() {
                        row.input =
                            columns
                                .inputs
                                .read(cells, task.timeline.game(), task.options.drive)?;
                    }
                    Ok(row)
                });
            if number < 0 {
                rows.extend(row.ok().filter(|_| mark.is_none()));
                continue;
            }
            rows.push(row.map_err(|cause| table.error(line, cause))?);
            unread = unread.or_else(|| Some(table.error(line, mark?)));
        }
        Ok(Self {
            name: table.name.clone(),
            columns: columns.fields,
            inputs: columns.inputs,
            rows,
            row_count: table.rows.len(),
            left_out: columns.left_out,
            only: choice.only,
            absent: columns.absent,
            unread,
            update_noun: None,
        })
    }

    /// The error for a trace that gives nothing to compare.
    pub fn nothing(&self, cause: &str) -> CompareError {
        CompareError::Nothing(format!("{} {cause}", self.name))
    }

    /// The rows from frame 0 on.
    pub fn rows(&self) -> &[Row] {
        &self.rows[self.rows.partition_point(|row| row.number < 0)..]
    }

    /// Those that are of a whole frame, and not of a stage.
    pub fn frame_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows().iter().filter(|row| row.stage.is_none())
    }

    /// How many rows come before frame 0.
    pub fn early_rows(&self) -> usize {
        self.row_count - self.rows().len()
    }

    /// Adds to the offset.
    pub fn shift(&mut self, frames: i64) {
        for row in &mut self.rows {
            row.number = row.number.wrapping_add(frames);
        }
    }

    /// What was asked for by name and has no value, given how many each column has.
    pub fn shortfall(&self, counts: &[usize]) -> Option<String> {
        let columns = || self.columns.iter().zip(counts);
        let has_values = |group| columns().any(|(it, n)| *n > 0 && is_within(&it.path, group));
        if let Some((text, _)) = self.only.iter().find(|(_, group)| !has_values(group)) {
            return Some(format!(
                "`--only` names `{text}`, but there is no value of it to compare"
            ));
        }
        let (column, _) = columns().find(|(column, count)| column.is_mapped && **count == 0)?;
        let Column { label, name, .. } = column;
        Some(format!(
            "column `{label}` is mapped to `{name}`, but has no value to compare"
        ))
    }
}

impl Columns {
    fn row(
        &self,
        number: i64,
        cells: &StringRecord,
        game: &Game,
        mark: &mut Option<String>,
    ) -> Result<Row, String> {
        let filled = |column: Option<usize>| cells.get(column?).filter(|cell| !is_blank(cell));
        let mut values = Vec::with_capacity(self.fields.len());
        for column in &self.fields {
            let (label, cell) = (&column.label, cells.get(column.index).unwrap_or_default());
            let is_nan = column.gauge.scalar.format != Format::Float && cells::is_nan(cell);
            if !is_blank(cell) && !is_nan {
                let reading = column.gauge.read(cell);
                values.push(Some(
                    reading.map_err(|cause| refusal(column, cell, &cause))?,
                ));
                continue;
            }
            values.push(None);
            if !cell.is_empty() && mark.is_none() {
                *mark = Some(format!(
                    "{label}: `{cell}` is not a number; a cell with no value must be empty"
                ));
            }
        }
        let actor = |cell: &str| {
            let id = cells::whole(cell).ok().and_then(|id| id.try_into().ok());
            id.map(ActorId)
                .ok_or(format!("actor: `{cell}` is not an actor's number"))
        };
        let named = self.stage.as_ref();
        let stage = match named.and_then(|(index, label)| Some((label, filled(Some(*index))?))) {
            Some((label, name)) => {
                let remedy =
                    |cause| format!("{label}: {cause}\n  `--map {label}=` leaves the column out");
                game.check_stage(name).map_err(remedy)?;
                Some((name.to_owned(), filled(self.actor).map(actor).transpose()?))
            }
            None => None,
        };
        Ok(Row {
            number,
            stage,
            values,
            input: Stated::default(),
        })
    }
}

/// A fraction in a field that counts small steps is most likely in whole units, or in degrees.
fn refusal(column: &Column, cell: &str, cause: &str) -> String {
    let Column { label, name, .. } = column;
    let is_number = matches!(cells::written(cell), Ok(Some(_)));
    let (units, scale) = match column.gauge.scalar.format {
        Format::Fixed(bits) if is_number => ("whole units", format!("/{}", 1u32 << bits)),
        Format::Angle(turn) if is_number => ("degrees", format!("*360/{turn}")),
        _ => return format!("{label}: {cause}"),
    };
    format!("{label}: {cause}\n  if the column is in {units}, use `--map {label}={name}{scale}`")
}
