//! What a comparison found, and how that is put in words.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use glam::Vec3;

use crate::engine::field::{Format, Path, Value};
use crate::engine::{World, counted};
use crate::timeline::query::cause::Dissection;
use crate::timeline::{Branch, Cause, Writer};

/// A comparison keeps this many divergences, and only counts the rest.
const MAX_DIVERGENCES: usize = 1000;

/// A divergence in words lists at most this many fields.
const MAX_LISTED: usize = 20;

/// A list in a sentence has at most this many names.
pub(super) const MAX_NAMED: usize = 8;

/// The first this many divergences say what their stages changed.
pub(super) const MAX_ILLUSTRATED: usize = 50;

/// The result of a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// What ours was compared with.
    pub name: String,
    /// What to call their side and ours.
    pub sides: [&'static str; 2],
    /// The frames that were compared.
    pub frames: RangeInclusive<usize>,
    /// How many of a trace's values were compared; 0 for a replay, whose whole state is.
    pub values: usize,
    /// How many frames differ. Without resynchronising it stops at the first.
    pub differing: usize,
    /// The first thousand of those.
    pub divergences: Vec<Divergence>,
    /// What was and was not looked at.
    pub coverage: Coverage,
    /// Which of two replays got there first.
    pub race: Vec<String>,
    /// Another way of asking that was tried, and went better.
    pub hint: Option<String>,
    /// Where their player is at our frames, if that was asked for and is known.
    pub their_path: Vec<(usize, Vec3)>,
    /// What was made up.
    pub notes: Vec<String>,
    /// Our side as it was played, if the trace drove or resynchronised it.
    pub replay: Option<Box<Branch>>,
    /// Where two replays' inputs first differ, if that is before they part.
    pub(super) unlike_input: Option<String>,
    pub(super) is_resynced: bool,
    pub(super) update_noun: Option<&'static str>,
}

impl Comparison {
    /// Whether nothing that was compared differs. [`Self::coverage`] says what that was.
    pub fn matches(&self) -> bool {
        self.differing == 0
    }
}

/// What a verdict rests on, in phrases.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Coverage {
    /// The fields and inputs.
    pub compared: Vec<String>,
    /// The columns, rows and frames that were not.
    pub left_out: Vec<String>,
    /// How far from equal a value could be.
    pub allowed: Vec<String>,
}

/// Something that the two sides give differently, in words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contrast {
    /// What it is.
    pub name: String,
    /// What they have.
    pub theirs: String,
    /// What we have.
    pub ours: String,
    /// Theirs less ours, if it is a quantity.
    pub amount: Option<String>,
}

impl Contrast {
    pub(super) fn new(name: impl ToString, theirs: impl ToString, ours: impl ToString) -> Self {
        Self {
            name: name.to_string(),
            theirs: theirs.to_string(),
            ours: ours.to_string(),
            amount: None,
        }
    }
}

/// A frame at which the two sides disagree.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The frame, as the trace numbers it once the offset is added.
    pub frame: usize,
    /// The same frame in our replay, which a trace can start later than.
    pub our_frame: usize,
    /// The stage that the trace's row follows, if it names one.
    pub stage: Option<String>,
    /// Every field that differs. There are none if we did not run the stage at all.
    pub differences: Vec<Difference>,
    /// Every input that the trace gives otherwise than the recording.
    pub inputs: Vec<Contrast>,
    /// All that was changed by each stage that wrote a difference, if that was asked for.
    pub stages: Vec<Cause>,
}

impl Divergence {
    pub(super) fn new(frame: usize, our_frame: usize) -> Self {
        Self {
            frame,
            our_frame,
            ..Self::default()
        }
    }

    /// Fills in [`Self::stages`] from the update that led to it.
    pub(super) fn illustrate(&mut self, update: &Dissection) {
        let causes = self.differences.iter().filter_map(|it| it.cause.as_ref());
        let stages = causes.filter_map(|cause| match cause.writer {
            Writer::Stage { index, .. } if cause.frame == self.our_frame => Some(index),
            _ => None,
        });
        self.stages = (BTreeSet::from_iter(stages).into_iter())
            .filter_map(|stage| update.cause(&Path::root(), Some(stage)))
            .collect();
    }
}

/// One field of a [`Divergence`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The field.
    pub path: Path,
    /// Its name.
    pub name: String,
    /// What the other side has, unless the field's actor is gone there.
    pub theirs: Option<Value>,
    /// What the replay has, unless the field's actor is gone.
    pub ours: Option<Value>,
    /// What last changed ours, if anything is known to have.
    pub cause: Option<Cause>,
    /// The last stage after which the trace still had our value, if ours has not changed since.
    pub agreed_after: Option<&'static str>,
    /// The same under the trace's own name and in its units, if those are not ours.
    pub as_logged: Option<Contrast>,
    format: Format,
}

impl Difference {
    /// `other` is a state in which the field may exist if it does not in ours.
    pub(super) fn new(
        path: &Path,
        theirs: Option<Value>,
        world: &dyn World,
        other: &dyn World,
        cause: Option<Cause>,
    ) -> Self {
        let ours = path.get(world);
        let world = if ours.is_some() { world } else { other };
        Self {
            path: path.clone(),
            name: path.text(world),
            theirs,
            ours,
            cause,
            agreed_after: None,
            as_logged: None,
            format: path
                .scalar(world)
                .map_or(Format::Plain, |scalar| scalar.format),
        }
    }

    /// Their value and ours, with their meanings.
    pub fn contrast(&self) -> Contrast {
        let describe = |value| self.format.describe(value);
        let [theirs, ours] =
            [self.theirs, self.ours].map(|it| it.map_or("nothing".into(), describe));
        Contrast {
            amount: self.amount(),
            ..Contrast::new(&self.name, theirs, ours)
        }
    }

    /// Theirs less ours, with its sign, if the field is a quantity.
    fn amount(&self) -> Option<String> {
        let (theirs, ours) = (self.theirs?, self.ours?);
        let whole = theirs.as_int().saturating_sub(ours.as_int());
        match self.format {
            Format::Flag | Format::Code(_) | Format::Bits(_) | Format::Actor => None,
            Format::Float => Some(format!("{:+}", (theirs.as_f64() - ours.as_f64()) as f32)),
            Format::Angle(turn) => {
                let (turn, half) = (i64::from(turn), i64::from(turn / 2));
                // The short way round, unless that would call the two alike.
                let short = (whole.rem_euclid(turn) + half) % turn - half;
                Some(format!("{:+}", if short == 0 { whole } else { short }))
            }
            Format::Fixed(_) => {
                let units = self.format.meaning(Value::Int(whole));
                Some(format!("{whole:+} ({units})"))
            }
            Format::Plain => Some(format!("{whole:+}")),
        }
    }

    /// What wrote our value, as seen from a divergence.
    pub(crate) fn writer(&self, divergence: &Divergence) -> String {
        if let Some(stage) = self.agreed_after {
            return format!(
                "it still agreed after stage `{stage}`; theirs has changed since, and ours has not"
            );
        }
        let Some(cause) = &self.cause else {
            return "not changed by this update".into();
        };
        let touch = match &cause.writer {
            Writer::Stage {
                index,
                touch: Some(touch),
                ..
            } if touch.stage == *index => {
                format!(", after probe {}", touch.text)
            }
            _ => String::new(),
        };
        match divergence.our_frame - cause.frame {
            0 => format!("written by {}{touch}", cause.writer),
            age => format!(
                "last written at frame {}, by {}",
                divergence.frame - age,
                cause.writer
            ),
        }
    }
}

impl Comparison {
    pub(super) fn new(name: &str, theirs: &'static str, ours: &'static str) -> Self {
        Self {
            name: name.to_owned(),
            sides: [theirs, ours],
            frames: 0..=0,
            values: 0,
            differing: 0,
            divergences: Vec::new(),
            coverage: Coverage::default(),
            race: Vec::new(),
            hint: None,
            their_path: Vec::new(),
            notes: Vec::new(),
            replay: None,
            unlike_input: None,
            is_resynced: false,
            update_noun: None,
        }
    }

    pub(super) fn add(&mut self, divergence: Divergence) {
        self.differing += 1;
        if self.divergences.len() < MAX_DIVERGENCES {
            self.divergences.push(divergence);
        }
    }

    /// The outcome in one line.
    pub fn summary(&self) -> String {
        let (name, (first, last)) = (&self.name, self.frames.clone().into_inner());
        match (self.divergences.first(), self.values) {
            (None, 0) => format!("{name}: matches in frames {first} to {last}"),
            (None, values) => format!(
                "{name}: matches in frames {first} to {last} ({} compared)",
                counted(values, "value")
            ),
            (Some(_), _) if self.is_resynced => format!(
                "{name}: differs in {} of frames {first} to {last}",
                self.differing
            ),
            (Some(divergence), _) => {
                format!("{name}: first differs at {}", self.heading(divergence))
            }
        }
    }

    /// The frames compared before the first divergence.
    pub(super) fn agreed(&self) -> Option<std::ops::Range<usize>> {
        Some(*self.frames.start()..self.divergences.first()?.frame)
    }

    /// What a match covered, or what else there is to say of a difference.
    pub(crate) fn remarks(&self) -> Vec<String> {
        if self.differing > 0 {
            let all = self.unlike_input.iter().chain(&self.race).chain(&self.hint);
            return all.cloned().collect();
        }
        let coverage = &self.coverage;
        let parts = [
            ("compared", &coverage.compared),
            ("allowing", &coverage.allowed),
            ("left out", &coverage.left_out),
        ];
        let parts = parts.into_iter().filter(|(_, items)| !items.is_empty());
        parts
            .map(|(what, items)| format!("{what}: {}", items.join("; ")))
            .collect()
    }

    /// Both values, as a clause.
    pub(crate) fn both(&self, contrast: &Contrast) -> String {
        let ([their_side, our_side], Contrast { theirs, ours, .. }) = (self.sides, contrast);
        format!("{their_side} has {theirs}, {our_side} has {ours}")
    }

    /// Where a divergence is, and how many fields it has.
    pub(crate) fn heading(&self, divergence: &Divergence) -> String {
        let frame = divergence.frame;
        let when = match &divergence.stage {
            Some(stage) if divergence.differences.is_empty() => {
                return format!("frame {frame}, where we do not run stage `{stage}`");
            }
            Some(stage) => format!(" (after stage `{stage}`)"),
            None => match (self.update_noun, frame) {
                (None, _) => String::new(),
                (Some(noun), 0) => format!(" (before any {noun})"),
                (Some(noun), _) => format!(" (after {noun} {frame})"),
            },
        };
        let counts = [
            (divergence.differences.len(), "field"),
            (divergence.inputs.len(), "input"),
        ];
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
        format!("frame {frame}{when}, in {}", counts.join(" and "))
    }

    fn write_fields(&self, f: &mut fmt::Formatter<'_>, divergence: &Divergence) -> fmt::Result {
        let line = |contrast: &Contrast| {
            let amount = contrast.amount.as_ref().map(|it| format!(", off by {it}"));
            let (name, amount) = (&contrast.name, amount.unwrap_or_default());
            format!("{name}: {}{amount}", self.both(contrast))
        };
        for input in &divergence.inputs {
            write!(f, "\n  {}", line(input))?;
        }
        for difference in divergence.differences.iter().take(MAX_LISTED) {
            let raw = difference.contrast();
            match &difference.as_logged {
                // Their number lies between two of ours.
                Some(logged) if raw.theirs == raw.ours => {
                    write!(f, "\n  {}, as {}", raw.name, line(logged))?
                }
                Some(logged) => write!(f, "\n  {}\n    as {}", line(&raw), line(logged))?,
                None => write!(f, "\n  {}", line(&raw))?,
            }
            write!(f, "\n    {}", difference.writer(divergence))?;
        }
        match divergence.differences.len().saturating_sub(MAX_LISTED) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

impl fmt::Display for Comparison {
    /// Writes everything but the notes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        for divergence in &self.divergences {
            if self.is_resynced {
                write!(f, "\n{}", self.heading(divergence))?;
            }
            self.write_fields(f, divergence)?;
        }
        if let more @ 1.. = self.differing - self.divergences.len() {
            write!(f, "\nand {more} more frames")?;
        }
        let indent = if self.differing == 0 { "  " } else { "" };
        let remarks = self.remarks();
        remarks
            .iter()
            .try_for_each(|it| write!(f, "\n{indent}{it}"))
    }
}
