//! What a comparison found, and how that is put in words.

use std::fmt;
use std::ops::RangeInclusive;

use crate::engine::field::{Format, Path, Value};
use crate::engine::{World, counted};
use crate::timeline::{Branch, Cause, Writer};

/// A comparison keeps this many divergences, and only counts the rest.
const MAX_DIVERGENCES: usize = 1000;

/// A divergence in words lists at most this many fields.
const MAX_LISTED: usize = 20;

/// The result of a comparison.
#[derive(Clone, Debug)]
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
    /// What was left out or made up.
    pub notes: Vec<String>,
    /// Our side as it was played, if the trace drove or resynchronised it.
    pub replay: Option<Box<Branch>>,
    pub(super) is_resynced: bool,
    pub(super) update_noun: Option<&'static str>,
}

/// A frame at which the two sides disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// The frame, as the trace numbers it once the offset is added.
    pub frame: usize,
    /// The same frame in our replay, which a trace can start later than.
    pub our_frame: usize,
    /// The stage that the trace's row follows, if it names one.
    pub stage: Option<String>,
    /// Every field that differs. There are none if we did not run the stage at all.
    pub differences: Vec<Difference>,
}

/// One field of a [`Divergence`].
#[derive(Clone, Debug, PartialEq)]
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
    format: Format,
}

/// Zeros of either sign are alike, since text often drops the sign, and so are NaNs.
pub(super) fn are_alike(one: Option<Value>, other: Option<Value>) -> bool {
    one == other || one.map(Value::to_bits) == other.map(Value::to_bits)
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
            format: path
                .scalar(world)
                .map_or(Format::Plain, |scalar| scalar.format),
        }
    }

    /// Their value and ours, with their meanings.
    pub fn values(&self) -> [String; 2] {
        let describe = |value| self.format.describe(value);
        [self.theirs, self.ours].map(|value| value.map_or("nothing".into(), describe))
    }

    /// Theirs less ours, with its sign, if the field is a quantity.
    pub fn amount(&self) -> Option<String> {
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
    pub fn writer(&self, divergence: &Divergence) -> String {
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
            notes: Vec::new(),
            replay: None,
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

    /// Where a divergence is, and how many fields it has.
    pub fn heading(&self, divergence: &Divergence) -> String {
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
        let fields = counted(divergence.differences.len(), "field");
        format!("frame {frame}{when}, in {fields}")
    }

    fn write_fields(&self, f: &mut fmt::Formatter<'_>, divergence: &Divergence) -> fmt::Result {
        let [their_side, our_side] = self.sides;
        for difference in divergence.differences.iter().take(MAX_LISTED) {
            let (name, [theirs, ours]) = (&difference.name, difference.values());
            write!(
                f,
                "\n  {name}: {their_side} has {theirs}, {our_side} has {ours}"
            )?;
            if let Some(amount) = difference.amount() {
                write!(f, ", off by {amount}")?;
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
        match self.differing - self.divergences.len() {
            0 => Ok(()),
            more => write!(f, "\nand {more} more frames"),
        }
    }
}
