//! Single numbers: their values, ranges and meanings.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Field, Node};
use crate::engine::did_you_mean;

/// The raw value of a scalar field. Flags are 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number")]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// A single-precision number.
    Float(f32),
}

impl Value {
    /// The value as a whole number, truncated.
    pub fn as_int(self) -> i64 {
        match self {
            Self::Int(value) => value,
            Self::Float(value) => value as i64,
        }
    }

    /// The value as a real number.
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value.into(),
        }
    }

    /// Reads a decimal or `0x` hexadecimal number.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches(['-', '+']);
        let sign = &text[..text.len() - digits.len()];
        if let Some(hex) = digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
            return i64::from_str_radix(&format!("{sign}{hex}"), 16)
                .ok()
                .map(Self::Int);
        }
        let float = || text.parse().ok().filter(|value: &f32| value.is_finite());
        // Large whole numbers written as "10448897.0" must not pass through single precision.
        let whole = match text.split_once('.') {
            Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole,
            _ => text,
        };
        (whole.parse().ok().map(Self::Int)).or_else(|| float().map(Self::Float))
    }

    /// Bits that are equal exactly when two values of one field are the same, NaN included.
    pub fn to_bits(self) -> u64 {
        match self {
            Self::Int(value) => value as u64,
            // Processors disagree on the sign and payload of a NaN they make.
            Self::Float(value) if value.is_nan() => u64::MAX,
            Self::Float(value) => value.to_bits().into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
        }
    }
}

/// Codes or bit masks with their names. Names are shown in lower case and read in any case.
pub type Names = &'static [(i64, &'static str)];

/// What a raw number means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// A whole number that means itself.
    Plain,
    /// A real number.
    Float,
    /// 0 for no and 1 for yes.
    Flag,
    /// A fixed-point number with this many fractional bits.
    Fixed(u8),
    /// An angle with this many units to a turn.
    Angle(u32),
    /// A code, perhaps with a name.
    Code(Names),
    /// A set of bits.
    Bits(Names),
    /// An actor id, or -1 for none.
    Actor,
}

impl Format {
    /// What the value means, such as `40816.00`, `90.0°` or `run`; empty if it means itself.
    pub fn meaning(&self, value: Value) -> String {
        let raw = value.as_int();
        match *self {
            Self::Plain | Self::Float => String::new(),
            Self::Flag => if raw == 0 { "no" } else { "yes" }.to_owned(),
            Self::Fixed(bits) => format!("{:.2}", raw as f64 / f64::from(1u32 << bits)),
            Self::Angle(turn) => format!("{:.1}°", raw as f64 * 360.0 / f64::from(turn)),
            Self::Code(names) => {
                let name = names.iter().find(|(code, _)| *code == raw);
                name.map_or_else(String::new, |(_, name)| name.to_ascii_lowercase())
            }
            Self::Bits(names) => {
                let set = names.iter().filter(|(mask, _)| raw & mask == *mask);
                let mut set: Vec<_> = set.map(|(_, name)| name.to_ascii_lowercase()).collect();
                // Some bytes hold a small number under their flags.
                let unnamed = names.iter().fold(raw, |rest, (mask, _)| rest & !mask);
                if unnamed != 0 && !set.is_empty() {
                    set.push(format!("+{unnamed}"));
                }
                set.join(" ")
            }
            Self::Actor if raw < 0 => "none".to_owned(),
            Self::Actor => format!("actors[{raw}]"),
        }
    }

    /// The raw value with its meaning, such as `18 run` or `10448896 (40816.00)`.
    pub fn describe(&self, value: Value) -> String {
        match (self, self.meaning(value)) {
            (_, meaning) if meaning.is_empty() => value.to_string(),
            (Self::Code(_), name) => format!("{value} {name}"),
            (Self::Flag | Self::Actor, meaning) => meaning,
            (_, meaning) => format!("{value} ({meaning})"),
        }
    }

    /// The names that values of this format can be written with.
    pub fn names(&self) -> Names {
        match *self {
            Self::Code(names) | Self::Bits(names) => names,
            Self::Flag => &[
                (0, "no"),
                (1, "yes"),
                (0, "false"),
                (1, "true"),
                (0, "off"),
                (1, "on"),
            ],
            Self::Actor => &[(-1, "none")],
            _ => &[],
        }
    }
}

/// The type of a scalar field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scalar {
    /// The least whole value.
    pub min: i64,
    /// The greatest whole value.
    pub max: i64,
    /// What the number means. [`Format::Float`] has no range.
    pub format: Format,
}

impl Scalar {
    /// A scalar with this inclusive range.
    pub(crate) const fn new(min: i64, max: i64, format: Format) -> Self {
        Self { min, max, format }
    }

    /// Reads a number or one of this type's names; bits can be joined with `|`.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        if let Some(value) = Value::parse(text) {
            return self.check(value);
        }
        let names = self.format.names();
        let named = |word: &str| {
            if let Some(Value::Int(number)) = Value::parse(word) {
                return Ok(number);
            }
            let found = names.iter().find(|(_, n)| n.eq_ignore_ascii_case(word));
            found.map(|(value, _)| *value).ok_or_else(|| {
                let known = names.iter().map(|(_, name)| name.to_ascii_lowercase());
                format!("`{word}` is not a number{}", did_you_mean(word, known))
            })
        };
        let value = match self.format {
            Format::Bits(_) => text
                .split('|')
                .try_fold(0, |all, word| named(word.trim()).map(|bit| all | bit))?,
            _ => named(text)?,
        };
        self.check(Value::Int(value))
    }

    /// The value as this type stores it, if it fits.
    pub fn check(&self, value: Value) -> Result<Value, String> {
        let number = value.as_f64();
        if self.format == Format::Float && number.is_finite() {
            Ok(Value::Float(number as f32))
        } else if number.fract() != 0.0 {
            Err(match self.format {
                Format::Fixed(bits) => format!(
                    "{value} is not a whole number (this field counts in 1/{})",
                    1u32 << bits
                ),
                _ => format!("{value} is not a whole number"),
            })
        } else if (self.min..=self.max).contains(&value.as_int()) {
            Ok(Value::Int(value.as_int()))
        } else {
            let Self { min, max, .. } = self;
            Err(format!("{value} is out of range ({min} to {max})"))
        }
    }
}

macro_rules! integer_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn node(&self) -> Node {
                Node::Scalar(Scalar::new(Self::MIN.into(), Self::MAX.into(), Format::Plain))
            }

            fn get(&self) -> Option<Value> {
                Some(Value::Int((*self).into()))
            }

            fn put(&mut self, value: Value) {
                *self = value.as_int() as Self;
            }
        }
    )*};
}

integer_fields!(u8, i8, u16, i16, u32, i32);

impl Field for bool {
    fn node(&self) -> Node {
        Node::Scalar(Scalar::new(0, 1, Format::Flag))
    }

    fn get(&self) -> Option<Value> {
        Some(Value::Int((*self).into()))
    }

    fn put(&mut self, value: Value) {
        *self = value.as_int() != 0;
    }
}

impl Field for f32 {
    fn node(&self) -> Node {
        Node::Scalar(Scalar::new(i64::MIN, i64::MAX, Format::Float))
    }

    fn get(&self) -> Option<Value> {
        Some(Value::Float(*self))
    }

    fn put(&mut self, value: Value) {
        *self = value.as_f64() as Self;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MASK: Scalar = Scalar::new(0, 255, Format::Bits(&[(1, "BODY"), (4, "GROUND")]));

    #[test]
    fn reads_numbers_and_names() {
        for text in ["5", "0x05", "+5", "5.0", "body|Ground", "ground | 1"] {
            assert_eq!(MASK.parse(text), Ok(Value::Int(5)), "{text}");
        }
        assert_eq!(Value::parse("-0x10"), Some(Value::Int(-16)));
        assert_eq!(Value::parse("16777217.0"), Some(Value::Int(16_777_217)));
    }

    #[test]
    fn refuses_what_does_not_fit() {
        let error = |text| MASK.parse(text).unwrap_err();
        assert_eq!(error("256"), "256 is out of range (0 to 255)");
        assert_eq!(error("1.5"), "1.5 is not a whole number");
        assert_eq!(
            error("bdoy"),
            "`bdoy` is not a number; did you mean `body`?"
        );
        assert_eq!(error("nan"), "`nan` is not a number");
    }

    #[test]
    fn numbers_carry_their_meaning() {
        let describe = |format: Format, raw| format.describe(Value::Int(raw));
        assert_eq!(describe(Format::Fixed(8), 10448896), "10448896 (40816.00)");
        assert_eq!(describe(Format::Angle(2048), 512), "512 (90.0°)");
        assert_eq!(describe(Format::Code(&[(18, "RUN")]), 18), "18 run");
        assert_eq!(describe(MASK.format, 5), "5 (body ground)");
        assert_eq!(describe(MASK.format, 14), "14 (ground +10)");
    }
}
