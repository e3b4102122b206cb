//! When a number that somebody wrote down is the same as ours.

use super::cells::{self, Written};
use super::units::Units;
use crate::engine::field::{Format, Scalar, Value};

/// The most decimals shown of a number that was written with none.
const FINEST: usize = 6;

/// How one field is read and judged.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub scalar: Scalar,
    pub units: Units,
    /// In their units.
    pub tolerance: f64,
}

/// One value of theirs.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The nearest value in our units.
    pub value: Value,
    pub written: Written,
}

impl From<Value> for Reading {
    fn from(value: Value) -> Self {
        let written = Written::exact(value.as_f64());
        Self { value, written }
    }
}

/// Zeros of either sign are alike, since text often drops the sign, and so are NaNs.
pub(super) fn are_alike(one: Option<Value>, other: Option<Value>) -> bool {
    one == other || one.map(Value::to_bits) == other.map(Value::to_bits)
}

/// A whole number of ours, such as a frame's, that is written in their units.
pub(super) fn whole(cell: &str, units: Units) -> Result<i64, String> {
    if units == Units::RAW {
        return cells::whole(cell);
    }
    let gauge = Gauge {
        scalar: Scalar::new(0, i64::MAX, Format::Plain),
        units,
        tolerance: 0.0,
    };
    let reading = gauge.read(cell)?;
    match gauge.agrees(reading, Some(reading.value)) {
        true => Ok(reading.value.as_int()),
        false => Err(format!("`{cell}` is not a whole number in our units")),
    }
}

impl Gauge {
    fn is_float(&self) -> bool {
        self.scalar.format == Format::Float
    }

    /// Whether only our very number will do.
    fn is_exact(&self) -> bool {
        self.units == Units::RAW && self.tolerance == 0.0 && !self.is_float()
    }

    pub fn read(&self, cell: &str) -> Result<Reading, String> {
        let written = match self.is_exact() {
            true => None,
            false => cells::written(cell)?,
        };
        let Some(written) = written else {
            let value = cells::value(cell, self.scalar)?;
            return Ok(match self.units {
                Units::RAW => value.into(),
                _ => self.converted(Written::exact(value.as_f64())),
            });
        };
        if self.units == Units::RAW && self.is_float() {
            let value = cells::value(cell, self.scalar)?;
            return Ok(Reading { value, written });
        }
        Ok(self.converted(written))
    }

    fn converted(&self, written: Written) -> Reading {
        let ours = self.units.ours(written.number);
        let value = match self.scalar.format {
            Format::Float => Value::Float(ours as f32),
            Format::Angle(turn) if self.units != Units::RAW => {
                let turn = i64::from(turn);
                let angle = (ours.round() as i64).rem_euclid(turn);
                Value::Int(angle - if angle > self.scalar.max { turn } else { 0 })
            }
            _ => Value::Int(ours.round() as i64),
        };
        Reading { value, written }
    }

    /// Theirs less ours, in their units, and the short way round for an angle.
    fn gap(&self, theirs: Reading, ours: Value) -> f64 {
        let gap = theirs.written.number - self.units.theirs(ours.as_f64());
        match self.scalar.format {
            Format::Angle(turn) => {
                let turn = f64::from(turn) * self.units.scale;
                gap - (gap / turn).round() * turn
            }
            _ => gap,
        }
    }

    pub fn agrees(&self, theirs: Reading, ours: Option<Value>) -> bool {
        let is_alike = are_alike(Some(theirs.value), ours);
        let Some(ours) = ours.filter(|_| !self.is_exact()) else {
            return is_alike;
        };
        // What the arithmetic here can lose.
        let size = theirs.written.number.abs() + self.units.offset.abs();
        let noise = 8.0 * f64::EPSILON * (size + (ours.as_f64() * self.units.scale).abs());
        let allowed = theirs.written.rounding().max(self.tolerance) + noise;
        let gap = self.gap(theirs, ours);
        (is_alike && self.is_float()) || (gap.is_finite() && gap.abs() <= allowed)
    }

    /// Whether the decimals are too few to tell one value of ours from the next.
    pub fn is_coarse(&self, theirs: Reading) -> bool {
        let step = match theirs.value {
            Value::Int(_) => 1.0,
            Value::Float(value) => f64::from(value.abs() * f32::EPSILON),
        };
        2.0 * theirs.written.rounding() > step * self.units.scale.abs()
    }

    /// Their value, ours and the difference in their units, if those are not ours.
    pub fn in_their_units(&self, theirs: Reading, ours: Option<Value>) -> Option<[String; 3]> {
        let gap = self.gap(theirs, ours.filter(|_| self.units != Units::RAW)?);
        let Written { number, decimals } = theirs.written;
        let decimals = usize::from(decimals);
        let fine = |number: f64| match decimals {
            0 => format!("{number:.FINEST$}")
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned(),
            _ => format!("{number:.*}", decimals + 1),
        };
        let sign = if gap < 0.0 { "" } else { "+" };
        Some([
            format!("{number:.decimals$}"),
            fine(number - gap),
            format!("{sign}{}", fine(gap)),
        ])
    }
}
