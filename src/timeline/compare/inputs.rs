//! The key, axis and timing columns of a trace.

use csv::StringRecord;

use super::cells::{is_blank, whole};
use crate::engine::field::{Format, Scalar};
use crate::engine::{Game, Keys, Timing};
use crate::timeline::Brush;

const NOMINAL_SCALE: i64 = Timing::NOMINAL_SCALE as i64;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Keys,
    Key(Keys),
    Axis(usize),
    Scale,
    Ticks,
    Fps,
}

#[derive(Default)]
pub(super) struct InputColumns {
    columns: Vec<(usize, Meaning)>,
    /// The part of a tick left over by the rows so far, for a trace that gives no ticks.
    remainder: i64,
}

impl InputColumns {
    /// Takes a column if its name is an input's, and says whether it did.
    ///
    /// A name without its `key.`, `axis.` or `timing.` is taken only if it is not a field's too.
    pub fn claim(&mut self, column: usize, name: &str, is_field: bool, game: &Game) -> bool {
        let bare = |prefix| name.strip_prefix(prefix).or((!is_field).then_some(name));

        let timing = |name| match name {
            "scale" => Some(Meaning::Scale),
            "ticks" => Some(Meaning::Ticks),
            "fps" => Some(Meaning::Fps),
            _ => None,
        };
        let meaning = (name == "keys")
            .then_some(Meaning::Keys)
            .or_else(|| game.key(bare("key.")?).ok().map(Meaning::Key))
            .or_else(|| game.axis(bare("axis.")?).ok().map(Meaning::Axis))
            .or_else(|| timing(bare("timing.")?));
        self.columns
            .extend(meaning.map(|meaning| (column, meaning)));
        meaning.is_some()
    }

    /// What the user should know of how the inputs are made up.
    pub fn notes(&self, recording_has_inputs: bool) -> Vec<String> {
        let has = |wanted| self.columns.iter().any(|(_, meaning)| *meaning == wanted);
        let mut notes = Vec::new();
        if !recording_has_inputs && !self.holds_keys() {
            notes.push("the trace has no key columns, so nothing is held".into());
        }
        if has(Meaning::Scale) && !has(Meaning::Ticks) {
            notes.push(
                "the trace has no ticks column, so a tick is counted for each 256 of scale".into(),
            );
        }
        notes
    }

    fn holds_keys(&self) -> bool {
        let mut meanings = self.columns.iter().map(|(_, meaning)| meaning);
        meanings
            .any(|meaning| matches!(meaning, Meaning::Keys | Meaning::Key(_) | Meaning::Axis(_)))
    }

    /// What a row does to the input. Rows are given in order.
    pub fn read(&mut self, row: &StringRecord, game: &Game) -> Result<Vec<Brush>, String> {
        let mut brushes = Vec::from_iter(self.holds_keys().then_some(Brush::Clear));
        let (mut scale, mut ticks, mut fps) = (None, None, None);
        for &(column, meaning) in &self.columns {
            let Some(cell) = row.get(column).filter(|cell| !is_blank(cell)) else {
                continue;
            };
            match meaning {
                Meaning::Keys => {
                    let names = cell.split([' ', ',', ';', '+', '|']);
                    let is_key =
                        |name: &&str| !name.is_empty() && !name.eq_ignore_ascii_case("none");
                    for name in names.filter(is_key) {
                        brushes.push(Brush::Press(game.key(name)?));
                    }
                }
                Meaning::Key(key) => {
                    let flag = || Scalar::new(0, 1, Format::Flag).parse(cell);
                    if whole(cell).or_else(|_| flag().map(|value| value.as_int()))? != 0 {
                        brushes.push(Brush::Press(key));
                    }
                }
                Meaning::Axis(index) => {
                    brushes.push(Brush::axis(game, game.axes[index].name, whole(cell)?)?);
                }
                Meaning::Scale => scale = Some(small::<u16>("frame scale", cell)?),
                Meaning::Ticks => ticks = Some(small::<u8>("ticks", cell)?),
                Meaning::Fps => fps = Some(small::<u16>("frame rate", cell)?),
            }
        }
        let timing = match (scale, ticks) {
            (None, None) => fps.map(Timing::Fps),
            (None, Some(_)) => return Err("ticks are given without a frame scale".into()),
            (Some(scale), ticks) => {
                let total = self.remainder + i64::from(scale);
                self.remainder = total % NOMINAL_SCALE;
                let ticks = ticks.unwrap_or((total / NOMINAL_SCALE) as u8);
                Some(Timing::Fixed { scale, ticks })
            }
        };
        brushes.extend(timing.map(Timing::checked).transpose()?.map(Brush::Timing));
        Ok(brushes)
    }
}

fn small<T: TryFrom<i64>>(what: &str, cell: &str) -> Result<T, String> {
    T::try_from(whole(cell)?).map_err(|_| format!("{what} {cell} is out of range"))
}
