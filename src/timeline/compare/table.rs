//! CSV and JSON Lines traces as rows of text, however they were saved.

use std::collections::HashMap;

use csv::StringRecord;
use serde_json::Value as Json;

use super::map::ColumnMap;
use crate::engine::{FileError, SourceFile};

/// The name of the column that every trace has.
pub(super) const FRAME: &str = "frame";

/// The header must be within this many lines of the top.
const MAX_TITLE_LINES: usize = 100;

const DELIMITERS: [u8; 5] = *b",;\t| ";

/// A trace that has been split into cells, and not yet tied to a scene.
pub struct Table {
    pub(super) name: String,
    /// Our names for the columns.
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
        let mut start = 0;
        let lines = source.text.split_inclusive('\n');
        for (index, line) in lines.clone().take(MAX_TITLE_LINES).enumerate() {
            let table = if line.trim_start().starts_with('{') {
                // A faulty first row is an error like any other, and not a title to be skipped.
                let is_row = line.contains(&format!("\"{FRAME}\":"))
                    || json_cells(line).is_ok_and(|cells| has_frame(&cells, map));
                is_row.then(|| Self::of_json_lines(source, index, map))
            } else {
                // Some tools write the header as a comment.
                let mark = usize::from(line.starts_with('#'));
                let mut delimiters = DELIMITERS.into_iter();
                let delimiter =
                    delimiters.find(|&delimiter| is_header(&line[mark..], delimiter, map));
                delimiter.map(|delimiter| Self::of_csv(source, start + mark, index, delimiter, map))
            };
            if table.is_some() {
                return table.transpose();
            }
            if is_ron(line) {
                return Ok(None);
            }
            start += line.len();
        }
        let mut filled = lines.map(str::trim).filter(|line| !line.is_empty());
        let Some(first) = filled.next() else {
            return Ok(None);
        };
        let is_json_lines = filled.next().is_some() && json_cells(first).is_ok();
        if first.starts_with(['{', '(', '/']) && !is_json_lines {
            return Ok(None);
        }
        Err(source.error(
            "this is not a Stridescope scene, recording or trace: it has no `frame` column \
             (`--map NAME=frame` names another)",
        ))
    }

    /// An error in a line of the file.
    pub(super) fn error(&self, line: usize, cause: String) -> FileError {
        FileError::new(format!("{}:{line}", self.name), cause)
    }

    fn of_csv(
        source: &SourceFile,
        start: usize,
        lines_before: usize,
        delimiter: u8,
        map: &ColumnMap,
    ) -> Result<Self, FileError> {
        let mut table = Self::new(source);
        let mut first = StringRecord::new();
        // Lines are split here, as the reader's own count leaves out blank ones.
        let lines = (lines_before + 1..).zip(source.text[start..].lines());
        for (number, line) in lines.filter(|(_, line)| !is_comment(line)) {
            let cells = split(line, delimiter);
            if first.is_empty() {
                table.header = cells.iter().map(|name| map.name(name)).collect();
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

    fn of_json_lines(
        source: &SourceFile,
        lines_before: usize,
        map: &ColumnMap,
    ) -> Result<Self, FileError> {
        let (mut table, mut columns) = (Self::new(source), HashMap::new());
        for (number, line) in (1..).zip(source.text.lines()).skip(lines_before) {
            let line = line.trim().trim_end_matches(',');
            if line.is_empty() || line == "]" || line.starts_with(['#', '/']) {
                continue;
            }
            let mut row = Vec::new();
            for (name, cell) in json_cells(line).map_err(|cause| table.error(number, cause))? {
                let column = *columns.entry(map.name(&name)).or_insert_with_key(|name| {
                    table.header.push(name.clone());
                    table.header.len() - 1
                });
                row.resize(row.len().max(column + 1), String::new());
                row[column] = cell;
            }
            table.rows.push((number, row.into()));
        }
        Ok(table)
    }

    fn new(source: &SourceFile) -> Self {
        Self {
            name: source.name.clone(),
            header: Vec::new(),
            rows: Vec::new(),
        }
    }
}

/// Whether the line opens one of our own files, whose later lines could pass for a header.
fn is_ron(line: &str) -> bool {
    let line = line.trim();
    line == "(" || line.contains("format:") && line.contains('"')
}

fn is_header(line: &str, delimiter: u8, map: &ColumnMap) -> bool {
    let names: Vec<_> = split(line, delimiter)
        .iter()
        .map(|name| map.name(name))
        .collect();
    // Among spaces, `frame` could be any word of a title.
    let places = if delimiter == b' ' { 1 } else { names.len() };
    let is_sentence = delimiter == b' ' && !names.iter().any(|name| name.contains(['.', '_']));
    !is_sentence && names.iter().take(places).any(|name| name == FRAME)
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
    cells.iter().any(|(name, _)| map.name(name) == FRAME)
}

fn json_cells(line: &str) -> Result<Vec<(String, String)>, String> {
    let mut cells = Vec::new();
    match serde_json::from_str(line.trim().trim_end_matches(',')) {
        Ok(object @ Json::Object(_)) => flatten(String::new(), object, &mut cells),
        Ok(_) => return Err("this line is not a JSON object".into()),
        Err(error) if error.is_eof() => return Err("this line is cut short".into()),
        Err(error) => return Err(error.to_string().replace("line 1 ", "")),
    }
    Ok(cells)
}

/// Nested objects and lists become paths. A list of names, such as keys, is one cell.
fn flatten(path: String, value: Json, cells: &mut Vec<(String, String)>) {
    match value {
        Json::Null => {}
        Json::Object(members) => {
            let dot = if path.is_empty() { "" } else { "." };
            for (name, value) in members {
                flatten(format!("{path}{dot}{name}"), value, cells);
            }
        }
        Json::Array(items) if items.iter().all(is_name) => {
            let names: Vec<_> = items.iter().filter_map(Json::as_str).collect();
            cells.push((path, names.join(" ")));
        }
        Json::Array(items) => {
            for (index, value) in items.into_iter().enumerate() {
                flatten(format!("{path}[{index}]"), value, cells);
            }
        }
        Json::String(text) => cells.push((path, text.trim().to_owned())),
        other => cells.push((path, other.to_string())),
    }
}

fn is_name(value: &Json) -> bool {
    let text = value.as_str();
    text.is_some_and(|text| text.starts_with(char::is_alphabetic))
}

/// A row can begin with one of a spreadsheet's errors, which is no comment.
fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NUM!", "NAME?", "NULL!"];
    let rest = line.trim_start().strip_prefix('#');
    rest.is_some_and(|rest| !ERRORS.iter().any(|error| rest.starts_with(error)))
}
