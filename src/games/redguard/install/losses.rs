//! What damage has cost. A reader notes a bad record here, and goes on without it.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::engine::FileError;

/// How many faults of one file with one outcome are spelled out. The rest are counted.
const SHOWN: usize = 12;

#[derive(Default)]
pub struct Losses {
    warnings: Vec<String>,
    /// By file and outcome.
    counts: BTreeMap<(String, String), usize>,
}

impl Losses {
    /// `outcome` follows the word "so".
    pub fn note(&mut self, fault: FileError, outcome: impl Display) {
        let key = (fault.file.clone(), outcome.to_string());
        let count = self.counts.entry(key).or_default();
        *count += 1;
        if *count <= SHOWN {
            self.warnings.push(format!("{fault}, so {outcome}"));
        }
    }

    /// The value, or none with its fault noted.
    pub fn bear<T>(&mut self, result: Result<T, FileError>, outcome: impl Display) -> Option<T> {
        result.map_err(|fault| self.note(fault, outcome)).ok()
    }

    pub fn into_warnings(mut self) -> Vec<String> {
        for ((file, outcome), count) in self.counts {
            if count > SHOWN {
                let more = count - SHOWN;
                self.warnings
                    .push(format!("{file}: {more} more for which {outcome}"));
            }
        }
        self.warnings
    }
}
