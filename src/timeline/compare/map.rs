//! Our names for the columns of somebody else's trace.

use std::path::Path;

use crate::engine::{FileError, SourceFile};
use crate::timeline::header::too_new;

/// The newest version of a map's file, and that of one with no `version` line.
const VERSION: u32 = 1;

/// Pairs of their name and ours. An empty name of ours leaves the column out.
#[derive(Clone, Debug, Default)]
pub struct ColumnMap(Vec<(String, String)>);

impl ColumnMap {
    /// Adds `THEIRS=OURS`, several of them separated by commas, or the name of a file of such lines.
    pub fn add(&mut self, text: &str) -> Result<(), FileError> {
        let source = match text.contains('=') {
            true => SourceFile::new("the column map", &text.replace(',', "\n")),
            false => SourceFile::read(Path::new(text))?,
        };
        for (index, line) in source.text.lines().map(str::trim).enumerate() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if let Some(version) = line
                .strip_prefix("version ")
                .and_then(|it| it.trim().parse().ok())
            {
                if version > VERSION {
                    let cause = too_new("column map", version, VERSION);
                    return Err(source.error(cause).at(index + 1, 1));
                }
                continue;
            }
            let pair = line.rsplit_once('=').or(line.rsplit_once([',', ';', '\t']));
            let fault = || source.error(format!("`{line}` is not THEIRS=OURS"));
            let (theirs, ours) = pair.ok_or_else(|| fault().at(index + 1, 1))?;
            self.0.push((tidy(theirs), tidy(ours)));
        }
        Ok(())
    }

    /// Our name for a column, in lower case.
    pub(super) fn name(&self, theirs: &str) -> String {
        let theirs = tidy(theirs);
        let pair = self.0.iter().rfind(|(name, _)| *name == theirs);
        pair.map_or(theirs, |(_, ours)| ours.clone())
    }
}

fn tidy(name: &str) -> String {
    name.trim().trim_matches('"').trim().to_lowercase()
}
