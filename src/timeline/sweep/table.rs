//! Results as CSV.
//!
//! Every row ends with a tag of the format's version, the engine's and the sweep's fingerprint. It keeps rows of
//! another sweep out of a merge, and shows whether an interrupted file's last row is whole.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use super::outcome::{Flaw, Grade, Outcome};
use super::prepare::Sweep;
use super::results::Results;
use super::workers::Row;
use crate::engine::{Digest, FileError, SourceFile, decoded};
use crate::system::files::{Occupied, Replace, Target, WriteError};
use crate::system::job::cores;
use crate::timeline::recording::kind::check_version;

const TABLE_VERSION: u32 = 2;
const FIRST_HEADING: &str = "run";

fn last_headings(version: u32) -> &'static [&'static str] {
    match version {
        1 => &["result", "updates", "score", "sweep"],
        _ => &["result", "updates", "score", "detail", "sweep"],
    }
}

impl Sweep {
    fn tag(&self, version: u32) -> String {
        if version == 1 {
            return format!("v1-{:012x}", self.fingerprint() >> 16);
        }
        let (game, all) = (
            self.start.game(),
            (self.fingerprint(), self.start.data_digest()),
        );
        format!(
            "v{version}-{}{}-{:012x}",
            game.name,
            game.rules_version(),
            all.digest() >> 16
        )
    }

    /// Whether some cells could be what is left of a row, and not somebody's note.
    fn could_begin_a_row(&self, cells: &csv::StringRecord) -> bool {
        let run = cells.get(0).and_then(|it| it.parse().ok());
        let begins = |(value, cell): (String, &str)| value.starts_with(cell);
        run.is_some_and(|run| {
            run < self.run_count() && self.cells(run).zip(cells.iter().skip(1)).all(begins)
        })
    }

    /// A run's value in each dimension.
    fn cells(&self, run: usize) -> impl Iterator<Item = String> {
        self.indices(run).map(|(it, at)| it.value(at).to_string())
    }

    fn headings(&self, version: u32) -> impl Iterator<Item = &str> {
        let names = self.dimensions().iter().map(|it| it.name.as_str());
        [FIRST_HEADING]
            .into_iter()
            .chain(names)
            .chain(last_headings(version).iter().copied())
    }
}

/// Writes a sweep's rows as they come.
pub struct RowWriter<'a, W: Write> {
    sweep: &'a Sweep,
    tag: String,
    out: csv::Writer<W>,
}

impl<'a, W: Write> RowWriter<'a, W> {
    /// A writer that has written nothing yet.
    pub fn new(sweep: &'a Sweep, out: W) -> Self {
        let (tag, out) = (sweep.tag(TABLE_VERSION), csv::Writer::from_writer(out));
        Self { sweep, tag, out }
    }

    /// Writes the names of the columns.
    pub fn header(&mut self) -> io::Result<()> {
        self.out
            .write_record(self.sweep.headings(TABLE_VERSION))
            .map_err(plain)
    }

    /// Writes rows and flushes them, so that they outlive the program.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = Row>) -> io::Result<()> {
        for (run, outcome) in rows {
            let values = self.sweep.cells(run);
            let cells = [run.to_string()].into_iter().chain(values).chain([
                outcome.name().to_owned(),
                outcome.updates.to_string(),
                outcome.score.map(|it| it.to_string()).unwrap_or_default(),
                outcome.detail().unwrap_or_default().to_owned(),
                self.tag.clone(),
            ]);
            self.out.write_record(cells).map_err(plain)?;
        }
        self.out.flush()
    }
}

/// Keeps the kind of an error, by which a closed pipe is known.
fn plain(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error.to_string()),
        _ => io::Error::other(error),
    }
}

impl Results {
    /// Writes every finished row, whole or not at all. An existing file is replaced only if it is
    /// this sweep's table, and has nothing but rows that these results have too.
    pub fn save_table(&self, path: &Path) -> io::Result<()> {
        Ok(self.write_table(Target::new(path, Replace::Nothing))?)
    }

    /// As [`Self::save_table`], over any file.
    pub fn save_table_over(&self, path: &Path) -> io::Result<()> {
        Ok(self.write_table(Target::new(path, Replace::Anything))?)
    }

    pub(crate) fn write_table(&self, target: Target) -> Result<(), WriteError> {
        let ownership = |file: &Path| {
            check_is_table(file)?;
            let mut old = Self::new(self.sweep().clone());
            let table = old.read_table(file).map_err(|_| Occupied::Foreign)?;
            let mut runs = old.rows().map(|(run, _)| run).chain(table.outdated);
            match table.has_remarks {
                true => Err(Occupied::Commented),
                false if runs.all(|run| self.get(run).is_some()) => Ok(()),
                false => Err(Occupied::Foreign),
            }
        };
        target.or_own(&ownership).write(|out| {
            let mut writer = RowWriter::new(self.sweep(), out);
            writer.header()?;
            writer.rows(self.rows())
        })
    }

    /// Adds the rows of a file that this sweep wrote. A last row that is cut short is left out.
    ///
    /// A table of version 1 does not say what its rows depend on, so its runs are played again.
    pub fn load_table(&mut self, path: &Path) -> Result<(), FileError> {
        let outdated = self.read_table(path)?.outdated;
        self.play(&outdated, cores());
        Ok(())
    }

    fn read_table(&mut self, path: &Path) -> Result<Rest, FileError> {
        let fault = |cause: String| FileError::new(path.display().to_string(), cause);
        let unreadable = |error: io::Error| fault(format!("cannot be read: {error}"));
        let mut reader = table_reader(path)?;
        let records = reader.records();
        let mut records = records
            .map(|record| record.map_err(|error| unreadable(plain(error))))
            .peekable();
        let sweep = self.sweep().clone();
        let header = records.next().transpose()?;
        // Looked at first, since a later version can have other columns.
        let first_row = records.peek().and_then(|row| row.as_ref().ok());
        if let Some(version) = first_row.and_then(version_of) {
            check_version("table", version, TABLE_VERSION).map_err(fault)?;
        }
        let has_detail =
            |cells: &csv::StringRecord| cells.iter().any(|it| it.eq_ignore_ascii_case("detail"));
        let version = match header.as_ref().is_none_or(has_detail) {
            true => TABLE_VERSION,
            false => 1,
        };
        let tag = sweep.tag(version);
        let headings: Vec<_> = sweep.headings(version).map(str::to_lowercase).collect();
        let is_header = |record: &csv::StringRecord| {
            let cells = record.iter().filter(|cell| !cell.is_empty());
            cells
                .map(str::to_lowercase)
                .eq(headings.iter().map(String::as_str))
        };
        if header.is_some_and(|header| !is_header(&header)) {
            return Err(fault("these are not the columns of this sweep".into()).at(1, 1));
        }
        let (columns, mut rest) = (headings.len(), Rest::default());
        while let Some(record) = records.next().transpose()? {
            let line = record.position().map_or(0, |it| it.line() as usize);
            let ending = record.get(columns - 1).unwrap_or_default().to_lowercase();
            let is_cut = ending != tag && tag.starts_with(&ending);
            let is_numbered = record.get(0).is_some_and(|it| it.parse::<usize>().is_ok());
            let mut spare = record.iter().skip(if is_numbered { columns } else { 0 });
            if spare.any(|cell| !cell.is_empty()) && !is_header(&record) {
                rest.has_remarks = true;
            }
            let cause = match row_of(&record, columns, version) {
                // Shards may have been joined whole.
                None if is_header(&record) => continue,
                _ if is_cut && records.peek().is_none() => {
                    rest.has_remarks |= !sweep.could_begin_a_row(&record);
                    break;
                }
                _ if !is_cut && ending != tag => {
                    "this row is from another sweep, or from before the sweep, its start or the engine changed"
                }
                Some((run, _)) if version == 1 && !is_cut && run < sweep.run_count() => {
                    rest.outdated.push(run);
                    continue;
                }
                Some((run, outcome)) if !is_cut && run < sweep.run_count() => match self.get(run) {
                    Some(known) if known != outcome => "this run has another result elsewhere",
                    _ => {
                        self.add((run, outcome));
                        continue;
                    }
                },
                _ => "this row is damaged",
            };
            return Err(fault(cause.into()).at(line, 1));
        }
        Ok(rest)
    }
}

/// What a table has besides rows that can be used.
#[derive(Default)]
struct Rest {
    /// Whether somebody has written beside or below its rows.
    has_remarks: bool,
    /// The runs whose rows are of version 1.
    outdated: Vec<usize>,
}

/// Passes a file that has the headings which every sweep writes.
pub(crate) fn check_is_table(path: &Path) -> Result<(), Occupied> {
    let mut reader = table_reader(path).map_err(|_| Occupied::Foreign)?;
    let header = reader.records().next().and_then(Result::ok);
    let cells = header.iter().flatten().filter(|cell| !cell.is_empty());
    let cells: Vec<_> = cells.map(str::to_lowercase).collect();
    let cells: Vec<_> = cells.iter().map(String::as_str).collect();
    let is_of = |version| cells.ends_with(last_headings(version));
    let is_table = (1..=TABLE_VERSION).any(is_of) && cells[0] == FIRST_HEADING;
    is_table.then_some(()).ok_or(Occupied::Foreign)
}

fn table_reader(path: &Path) -> Result<csv::Reader<Box<dyn BufRead>>, FileError> {
    let mut file = open_table(path)?;
    // A spreadsheet may have saved it with another separator.
    let mut opening = file.fill_buf().unwrap_or_default().iter().copied();
    let separator = opening.find(|byte| b",;\t".contains(byte));
    Ok(csv::ReaderBuilder::new()
        .delimiter(separator.unwrap_or(b','))
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(file))
}

/// A table can outgrow the limit on text files. It is then read as a stream.
fn open_table(path: &Path) -> Result<Box<dyn BufRead>, FileError> {
    if let Ok(file) = File::open(path)
        && file
            .metadata()
            .is_ok_and(|it| it.len() > SourceFile::MAX_BYTES)
    {
        let mut file = BufReader::new(decoded(file));
        if file
            .fill_buf()
            .is_ok_and(|opening| opening.starts_with(b"run"))
        {
            return Ok(Box::new(file));
        }
    }
    Ok(Box::new(io::Cursor::new(SourceFile::read(path)?.text)))
}

fn version_of(record: &csv::StringRecord) -> Option<u32> {
    let (version, _) = record.iter().next_back()?.split_once('-')?;
    version.strip_prefix('v')?.parse().ok()
}

fn row_of(record: &csv::StringRecord, columns: usize, version: u32) -> Option<Row> {
    let has_detail = version > 1;
    let first = columns - last_headings(version).len();
    let [result, updates, score, detail] = [0, 1, 2, 3].map(|it| record.get(first + it));
    let (result, grades) = (result?, Grade::ALL.map(Outcome::new));
    let mut kinds = grades.into_iter().chain(Flaw::ALL.map(Outcome::flawed));
    let mut outcome = kinds.find(|it| it.name().eq_ignore_ascii_case(result))?;
    outcome.updates = updates?.parse().ok()?;
    outcome.score = match score?.replace(',', ".").as_str() {
        "" => None,
        text => Some(text.parse().ok().filter(|it: &f64| it.is_finite())?),
    };
    let detail = detail.filter(|_| has_detail).unwrap_or_default();
    Some((record.get(0)?.parse().ok()?, outcome.with_detail(detail)))
}
