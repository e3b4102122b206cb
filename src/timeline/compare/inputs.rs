//! The key, axis and timing columns of a trace.

use csv::StringRecord;

use super::cells::is_blank;
use super::gauge::whole;
use super::report::Contrast;
use super::units::{Formula, Units};
use crate::engine::field::{Format, Scalar};
use crate::engine::{Game, Input, Keys, MAX_AXES, Timing};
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
    columns: Vec<(usize, Meaning, Units)>,
    /// The part of a tick left over by the rows so far, for a trace that gives no ticks.
    remainder: i64,
}

/// What a row says of an update's input.
#[derive(Default)]
pub(super) struct Stated {
    /// The keys that it speaks of, and those of them that are held.
    known: Keys,
    held: Keys,
    axes: [Option<i16>; MAX_AXES],
    scale: Option<u16>,
    ticks: Option<u8>,
    fps: Option<u16>,
    /// What it does to the input of a replay that it drives.
    pub brushes: Vec<Brush>,
}

impl InputColumns {
    /// Takes a column if its name is an input's, and says whether it did.
    ///
    /// A name without its `key.`, `axis.` or `timing.` is taken only if it is not a field's too.
    pub fn claim(&mut self, column: usize, formula: &Formula, is_field: bool, game: &Game) -> bool {
        let name = formula.name.as_str();
        let bare = |prefix| name.strip_prefix(prefix).or((!is_field).then_some(name));
        let timing = |name| match name {
            _ if !game.has_clock => None,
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
            .extend(meaning.map(|meaning| (column, meaning, formula.units)));
        meaning.is_some()
    }

    /// What the user should know of how a driven replay's inputs are made up.
    pub fn notes(&self, recording_has_inputs: bool) -> Vec<String> {
        let has = |wanted| self.columns.iter().any(|(_, it, _)| *it == wanted);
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

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    fn holds_keys(&self) -> bool {
        let mut meanings = self.columns.iter().map(|(_, meaning, _)| meaning);
        meanings
            .any(|meaning| matches!(meaning, Meaning::Keys | Meaning::Key(_) | Meaning::Axis(_)))
    }

    /// Rows are given in order.
    pub fn read(
        &mut self,
        row: &StringRecord,
        game: &Game,
        drives: bool,
    ) -> Result<Stated, String> {
        let mut stated = Stated::default();
        for &(column, meaning, units) in &self.columns {
            let cell = row.get(column).unwrap_or_default();
            match meaning {
                Meaning::Keys => {
                    stated.known = all_keys(game);
                    let is_key =
                        |name: &&str| !is_blank(name) && !name.eq_ignore_ascii_case("none");
                    for name in cell.split([' ', ',', ';', '+', '|']).filter(is_key) {
                        stated.held = stated.held | game.key(name)?;
                    }
                }
                _ if cell.is_empty() => {}
                Meaning::Key(key) => {
                    stated.known = stated.known | key;
                    let flag = || Scalar::new(0, 1, Format::Flag).parse(cell);
                    let number = whole(cell, units).or_else(|_| flag().map(|it| it.as_int()));
                    if cell != "-" && number? != 0 {
                        stated.held = stated.held | key;
                    }
                }
                Meaning::Axis(index) => {
                    let mut input = Input::default();
                    game.set_axis(&mut input, game.axes[index].name, whole(cell, units)?)?;
                    stated.axes[index] = Some(input.axes[index]);
                }
                Meaning::Scale => stated.scale = Some(small("frame scale", cell, units)?),
                Meaning::Ticks => stated.ticks = Some(small("ticks", cell, units)?),
                Meaning::Fps => stated.fps = Some(small("frame rate", cell, units)?),
            }
        }
        if drives {
            stated.brushes = self.brushes(&stated)?;
        }
        Ok(stated)
    }

    fn brushes(&mut self, stated: &Stated) -> Result<Vec<Brush>, String> {
        let mut brushes = Vec::from_iter(self.holds_keys().then_some(Brush::Clear));
        brushes.push(Brush::Press(stated.held));
        let axes = stated.axes.iter().enumerate();
        brushes.extend(axes.filter_map(|(index, value)| Some(Brush::Axis(index, (*value)?))));
        let timing = match (stated.scale, stated.ticks) {
            (None, None) => stated.fps.map(Timing::Fps),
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

impl Stated {
    /// Whether it gives a scale or ticks where the recording leaves them to the engine's clock.
    pub fn has_unchecked_timing(&self, ours: &Input) -> bool {
        matches!(ours.timing, Timing::Fps(_)) && (self.scale.is_some() || self.ticks.is_some())
    }

    /// Where a recorded input is not as stated.
    pub fn contradictions(&self, ours: &Input, game: &Game) -> Vec<Contrast> {
        let mut found = Vec::new();
        let our_keys = ours.keys.without(ours.keys.without(self.known));
        if our_keys != self.held {
            let [theirs, ours] = [self.held, our_keys].map(|keys| match keys {
                Keys::NONE => "none".to_owned(),
                _ => game.key_names(keys).join(" "),
            });
            found.push(Contrast::new("keys", theirs, ours));
        }
        for ((axis, theirs), ours) in game.axes.iter().zip(self.axes).zip(ours.axes) {
            let contrast = |theirs| Contrast::new(format!("axis.{}", axis.name), theirs, ours);
            found.extend(theirs.filter(|theirs| *theirs != ours).map(contrast));
        }
        let mut check = |name: &str, theirs: Option<u16>, ours: u16| {
            let theirs = theirs.filter(|theirs| *theirs != ours);
            found.extend(theirs.map(|theirs| Contrast::new(name, theirs, ours)));
        };
        match ours.timing {
            Timing::Fps(fps) => check("timing.fps", self.fps, fps),
            Timing::Fixed { scale, ticks } => {
                check("timing.scale", self.scale, scale);
                check("timing.ticks", self.ticks.map(u16::from), ticks.into());
                if let (Some(fps), None) = (self.fps, self.scale) {
                    let ours = format!("a fixed scale of {scale}");
                    found.push(Contrast::new("timing.fps", fps, ours));
                }
            }
        }
        found
    }
}

/// Where one recorded input is not as another.
pub(super) fn contrasts(theirs: &Input, ours: &Input, game: &Game) -> Vec<Contrast> {
    let stated = Stated {
        known: all_keys(game),
        held: theirs.keys,
        axes: theirs.axes.map(Some),
        ..Stated::default()
    };
    let mut found = stated.contradictions(ours, game);
    let [theirs, ours] = [theirs, ours].map(|it| it.timing);
    found.extend((theirs != ours).then(|| Contrast::new("timing", theirs, ours)));
    found
}

fn all_keys(game: &Game) -> Keys {
    let keys = (0..game.keys.len()).map(Keys::single);
    keys.fold(Keys::NONE, |all, key| all | key)
}

fn small<T: TryFrom<i64>>(what: &str, cell: &str, units: Units) -> Result<T, String> {
    let number = whole(cell, units).map_err(|cause| format!("{what}: {cause}"))?;
    T::try_from(number).map_err(|_| format!("{what} {cell} is out of range"))
}
