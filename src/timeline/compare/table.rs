//! CSV and JSON Lines traces as rows of text, however they were saved.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::StringRecord;

use super::json::json_cells;
use super::map::{ColumnMap, tidy};
use crate::engine::{FileError, SourceFile};
use crate::timeline::recording::kind::table_in;

/// The name of the column that every trace has.
pub(super) const FRAME: &str = "frame";
pub(super) const STAGE: &str = "stage";

pub(super) const NO_FRAME_COLUMN: &str =
    "it has no `frame` column (`--map NAME=frame` names another)";

const DELIMITERS: [u8; 5] = *b",;\t| ";

/// A trace that has been split into cells, and not yet tied to a scene.
#[derive(Default)]
pub struct Table {
    pub(super) name: String,
    /// Its own names for the columns, in lower case.
    pub(super) header: Vec<String>,
    /// Each row with its line number. A row can be shorter than the header.
    pub(super) rows: Vec<(usize, StringRecord)>,
}

impl Table {
    /// Reads a trace. There is none in a scene, a recording or a trace that is one JSON value.
    pub(in crate::timeline) fn read(
        source: &SourceFile,
        map: &ColumnMap,
    ) -> Result<Option<Self>, FileError> {
        let source = &*with_its_spaces(source);
        let table = table_in(source, NO_FRAME_COLUMN, |start, index, line| {
            if line.trim_start().starts_with('{') {
                // A faulty first row is an error like any other, and not a title to be skipped.
                let is_row = line.contains(&format!("\"{FRAME}\":"))
                    || json_cells(line).is_ok_and(|cells| has_frame(&cells, map));
                return is_row.then(|| Self::of_json_lines(source, index));
            }
            // Some tools write the header as a comment.
            let mark = usize::from(line.starts_with('#'));
            let delimiter = DELIMITERS
                .into_iter()
                .find(|&it| is_header(&line[mark..], it, map));
            delimiter.map(|delimiter| Self::of_csv(source, start + mark, index, delimiter))
        });
        table?.transpose()
    }

    /// An error in a line of the file.
    pub(super) fn error(&self, line: usize, cause: String) -> FileError {
        FileError::new(format!("{}:{line}", self.name), cause)
    }

    fn new(source: &SourceFile) -> Self {
        let name = source.name.clone();
        Self {
            name,
            ..Self::default()
        }
    }

    fn of_csv(
        source: &SourceFile,
        start: usize,
        lines_before: usize,
        delimiter: u8,
    ) -> Result<Self, FileError> {
        let mut table = Self::new(source);
        let mut first = StringRecord::new();
        // Lines are split here, as the reader's own count leaves out blank ones.
        let lines = (lines_before + 1..).zip(source.text[start..].lines());
        for (number, line) in lines.filter(|(_, line)| !is_comment(line)) {
            let cells = split(line, delimiter);
            if first.is_empty() {
                table.header = cells.iter().map(tidy).collect();
                first = cells;
            } else if cells.iter().skip(first.len()).any(|cell| !cell.is_empty()) {
                let (cells, names) = (cells.len(), first.len());
                let cause = format!("this row has {cells} cells, but the header has {names}");
                return Err(table.error(number, cause));
            } else if cells != first && cells.iter().any(|cell| !cell.is_empty()) {
                table.rows.push((number, cells));
            }
        }
        Ok(table)
    }

    fn of_json_lines(source: &SourceFile, lines_before: usize) -> Result<Self, FileError> {
        let (mut table, mut columns) = (Self::new(source), HashMap::new());
        for (number, line) in (1..).zip(source.text.lines()).skip(lines_before) {
            let line = line.trim().trim_end_matches(',');
            if line.is_empty() || line == "]" || line.starts_with(['#', '/']) {
                continue;
            }
            let mut row = Vec::new();
            for (name, cell) in json_cells(line).map_err(|cause| table.error(number, cause))? {
                let column = *columns.entry(tidy(&name)).or_insert_with_key(|name| {
                    table.header.push(name.clone());
                    table.header.len() - 1
                });
                row.resize(row.len().max(column + 1), String::new());
                if !std::mem::replace(&mut row[column], cell).is_empty() {
                    return Err(table.error(number, format!("this row has `{name}` twice")));
                }
            }
            table.rows.push((number, row.into()));
        }
        Ok(table)
    }
}

/// Spreadsheets pad and group digits with no-break spaces. In Windows-1252 only its byte tells one
/// from a dash or a fraction, which must not be passed over.
fn with_its_spaces(source: &SourceFile) -> Cow<'_, SourceFile> {
    const NO_BREAK_SPACE: &[u8] = b"\xa0";
    let (mut lost, mut spaced) = (source.lost(), Cow::Borrowed(source));
    if source.lost().any(|bytes| bytes == NO_BREAK_SPACE) {
        let letters = source.text.chars().map(|letter| match letter {
            char::REPLACEMENT_CHARACTER if lost.next() == Some(NO_BREAK_SPACE) => '\u{a0}',
            other => other,
        });
        spaced.to_mut().text = letters.collect();
    }
    spaced
}

fn is_header(line: &str, delimiter: u8, map: &ColumnMap) -> bool {
    let names = split(line, delimiter);
    let is_technical = |name: &str| {
        let ours = map.get(&tidy(name));
        ours.map_or(name, |it| &it.name).contains(['.', '_'])
    };
    // Among spaces, `frame` could be any word of a title.
    let places = if delimiter == b' ' { 1 } else { names.len() };
    let is_sentence = delimiter == b' ' && !names.iter().any(is_technical);
    !is_sentence && names.iter().take(places).any(|name| map.means_frame(name))
}

fn split(line: &str, delimiter: u8) -> StringRecord {
    if delimiter == b' ' {
        return line.split_whitespace().collect();
    }
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(str::trim).collect();
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false);
    let reader = reader
        .buffer_capacity(line.len())
        .from_reader(line.as_bytes());
    let cells = reader.into_records().flatten().next().unwrap_or_default();
    cells
        .iter()
        .map(|cell| cell.trim().trim_matches('"'))
        .collect()
}

fn has_frame(cells: &[(String, String)], map: &ColumnMap) -> bool {
    cells.iter().any(|(name, _)| map.means_frame(name))
}

/// A row can begin with one of a spreadsheet's errors, which is no comment.
fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NUM!", "NAME?", "NULL!"];
    let rest = line.trim_start().strip_prefix('#');
    rest.is_some_and(|rest| !ERRORS.iter().any(|error| rest.starts_with(error)))
}
