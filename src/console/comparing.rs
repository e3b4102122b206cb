//! The settings of a comparison, as the command line, the console and the window all take them.

use super::painting::whole;
use crate::timeline::{CompareError, CompareOptions};

// Blank texts say nothing, as the empty boxes of a form do.
#[derive(clap::Parser, Clone, Default)]
pub(crate) struct CompareSettings {
    /// Compare only these fields and groups
    #[arg(long, value_name = "PATH")]
    pub only: Vec<String>,
    /// What one of the trace's columns holds, as in pos_x=player.position.x/256, or a file of such lines. THEIRS= leaves it out
    #[arg(long, value_name = "THEIRS=OURS")]
    pub map: Vec<String>,
    /// Let quantities be off by this much, in the other side's units
    #[arg(long, value_name = "[PATH=]AMOUNT", allow_negative_numbers = true)]
    pub tolerance: Vec<String>,
    /// Add this to the trace's frame numbers
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_negative_numbers = true
    )]
    pub offset: String,
    /// Start from the values of the trace's first row, and play its key and timing columns
    #[arg(long)]
    pub drive: bool,
    /// A row's keys and timing led to its frame, and not to the next
    #[arg(long)]
    pub late_inputs: bool,
    /// Take on the trace's values at each row that differs, and list every such row
    #[arg(long)]
    pub resync: bool,
}

impl CompareSettings {
    pub fn read(&self) -> Result<CompareOptions, CompareError> {
        let mut options = CompareOptions::default();
        (options.drive, options.resync) = (self.drive, self.resync);
        options.late_inputs = self.late_inputs;
        options.only = self.only.iter().flat_map(|it| comma_list(it)).collect();
        if let Some(offset) = filled(&self.offset) {
            let refusal = |cause| CompareError::Refused(format!("the frame offset {cause}"));
            options.offset = whole(offset).map_err(refusal)?;
        }
        for text in self.map.iter().filter_map(|text| filled(text)) {
            options.map.add(text)?;
        }
        for text in self.tolerance.iter().filter_map(|text| filled(text)) {
            options.tolerance.add(text)?;
        }
        Ok(options)
    }
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// The words of a text that commas or spaces part.
pub(crate) fn comma_list(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', ',']).filter_map(filled).map(String::from)
}
