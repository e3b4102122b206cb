//! Our names and units for the columns of somebody else's trace.

use std::fmt;
use std::path::Path;

use super::table::FRAME;
use super::units::{Formula, Units};
use crate::engine::{FileError, SourceFile};
use crate::timeline::recording::kind::check_version;

/// The newest version of a map's file, and that of one with no `version` line.
const VERSION: u32 = 2;
const FIRST_VERSION_WITH_UNITS: u32 = 2;

/// What each of their columns holds, in our terms.
#[derive(Clone, Debug, Default)]
pub struct ColumnMap(pub(super) Vec<Mapping>);

#[derive(Clone, Debug)]
pub(super) struct Mapping {
    pub theirs: String,
    /// An empty name leaves the column out.
    pub ours: Formula,
}

impl ColumnMap {
    /// Adds `THEIRS=OURS`, several of them separated by commas, or the name of a file of such lines.
    pub fn add(&mut self, text: &str) -> Result<(), FileError> {
        let source = match text.contains('=') {
            true => SourceFile::new("the column map", &text.replace(',', "\n")),
            false => SourceFile::read(Path::new(text))?,
        };
        if source.text.trim().is_empty() {
            return Err(source.error("the column map is empty"));
        }
        let mut version = VERSION;
        for (index, line) in source.text.lines().map(str::trim).enumerate() {
            let fault = |cause: String| source.error(cause).at(index + 1, 1);
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let stated = line.strip_prefix("version ");
            if let Some(stated) = stated.and_then(|it| it.trim().parse().ok()) {
                version = stated;
                check_version("column map", version, VERSION).map_err(fault)?;
                continue;
            }
            let pair = line.rsplit_once('=').or(line.rsplit_once([',', ';', '\t']));
            let (theirs, ours) =
                pair.ok_or_else(|| fault(format!("`{line}` is not THEIRS=OURS")))?;
            let (theirs, ours) = (tidy(theirs), Formula::parse(&tidy(ours)).map_err(fault)?);
            if ours.units != Units::RAW && version < FIRST_VERSION_WITH_UNITS {
                let cause = format!("a scale or an offset needs `version {VERSION}`");
                return Err(fault(cause));
            }
            self.set(Mapping { theirs, ours });
        }
        Ok(())
    }

    pub(in crate::timeline) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces whatever was said of the same column.
    pub(super) fn set(&mut self, mapping: Mapping) {
        self.0.retain(|old| old.theirs != mapping.theirs);
        self.0.push(mapping);
    }

    /// What the map says of a column, whose name is [`tidy`].
    pub(super) fn get(&self, theirs: &str) -> Option<&Formula> {
        // A header in Windows-1252 has lost its letters beyond ASCII, and a typed map has not.
        let lost = |name: &str| name.replace(|it: char| !it.is_ascii(), "\u{fffd}");
        let mapping = self
            .0
            .iter()
            .find(|it| it.theirs == theirs || lost(&it.theirs) == theirs);
        mapping.map(|mapping| &mapping.ours)
    }

    /// Whether a column is meant to number the frames, even if the map is the wrong way round.
    pub(super) fn means_frame(&self, theirs: &str) -> bool {
        let theirs = tidy(theirs);
        self.get(&theirs).map_or(&theirs, |ours| &ours.name) == FRAME
            || self.get(FRAME).is_some_and(|ours| ours.name == theirs)
    }
}

impl Mapping {
    /// The same relation, if its two sides were written the wrong way round.
    pub fn turned(&self) -> Option<Self> {
        let mut ours = Formula::parse(&self.theirs).ok()?;
        if self.ours.units != Units::RAW {
            ours.units = self.ours.units.inverse();
        }
        let theirs = self.ours.name.clone();
        Some(Self { theirs, ours })
    }
}

impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.theirs, self.ours)
    }
}

/// A column's name as it is looked up.
pub(super) fn tidy(name: &str) -> String {
    name.trim().trim_matches('"').trim().to_lowercase()
}
