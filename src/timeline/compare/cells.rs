//! Numbers as emulators, ports and spreadsheets write them.

use crate::engine::field::{Format, Scalar, Value};

/// What people and programs write for "no value".
const BLANKS: [&str; 7] = ["", "-", "na", "n/a", "#n/a", "null", "?"];

/// The greatest whole number below which a double holds them all.
const MAX_EXACT: f64 = (1u64 << 53) as f64;

pub(super) fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

pub(super) fn is_nan(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+'])
        .eq_ignore_ascii_case("nan")
}

/// A number with the precision that it was written to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Written {
    pub number: f64,
    /// With none it is exact.
    pub decimals: u8,
}

impl Written {
    pub fn exact(number: f64) -> Self {
        let decimals = 0;
        Self { number, decimals }
    }

    /// How far from it a value can be and still round to it.
    pub fn rounding(self) -> f64 {
        match self.decimals {
            0 => 0.0,
            decimals => 0.5 / libm::pow(10.0, decimals.into()),
        }
    }
}

/// A finite number in decimal notation, if the cell is one.
pub(super) fn written(cell: &str) -> Result<Option<Written>, String> {
    let text = plain(cell)?;
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let fraction = digits.split_once('.').map_or(0, |(_, it)| it.len() as i64);
    let decimals = fraction.saturating_sub(exponent.parse().unwrap_or(0));
    let decimals = decimals.clamp(0, u8::MAX.into()) as u8;
    let number = text.parse().ok().filter(|it: &f64| it.is_finite());
    Ok(number.map(|number| Written { number, decimals }))
}

/// A whole number, in decimal or with `0x` or `$` in hexadecimal.
pub(super) fn whole(cell: &str) -> Result<i64, String> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    match (hexadecimal(cell), decimal(cell)?) {
        (Some(number), _) => Ok(number),
        (_, Some(number)) if number.fract() == 0.0 && number.abs() < MAX_EXACT => Ok(number as i64),
        _ => Err(format!("`{cell}` is not a whole number")),
    }
}

/// A field's value. One outside the field's range is kept, to be shown as a difference.
pub(super) fn value(cell: &str, scalar: Scalar) -> Result<Value, String> {
    let is_float = scalar.format == Format::Float;
    Ok(match hexadecimal(cell) {
        Some(bits) if is_float => match u32::try_from(bits) {
            Ok(bits) => Value::Float(f32::from_bits(bits)),
            Err(_) => return Err(format!("`{cell}` is not the 32 bits of a real number")),
        },
        Some(bits) => Value::Int(sign_extended(bits, scalar)),
        None if is_float => match cell.parse() {
            Ok(number) => Value::Float(number),
            Err(_) => {
                let number = decimal(cell)?.ok_or_else(|| format!("`{cell}` is not a number"))?;
                Value::Float(number as f32)
            }
        },
        None => match (whole(cell), decimal(cell)?) {
            (Ok(number), _) => Value::Int(number),
            // Names of codes are read here, and a fraction gets the field's own refusal.
            (_, None) => scalar.parse(cell)?,
            (Err(cause), Some(_)) => return Err(scalar.parse(cell).err().unwrap_or(cause)),
        },
    })
}

fn hexadecimal(cell: &str) -> Option<i64> {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    let mut prefixes = ["0x", "0X", "$"].into_iter();
    let bare = prefixes.find_map(|prefix| digits.strip_prefix(prefix))?;
    let number = u64::from_str_radix(bare, 16).ok()? as i64;
    Some(if digits.len() < cell.len() {
        number.wrapping_neg()
    } else {
        number
    })
}

/// A memory dump gives a negative number as its two's complement, in the field's width or in 32 bits.
fn sign_extended(bits: i64, scalar: Scalar) -> i64 {
    let own_width = scalar.max.saturating_sub(scalar.min).saturating_add(1);
    let mut readings = [0, own_width, 1 << 32]
        .map(|width| bits.saturating_sub(width))
        .into_iter();
    let fitting =
        readings.find(|number| scalar.min < 0 && (scalar.min..=scalar.max).contains(number));
    fitting.unwrap_or(bits)
}

fn decimal(cell: &str) -> Result<Option<f64>, String> {
    Ok(plain(cell)?.parse().ok())
}

/// The usual spelling of a number with a decimal comma, or with its digits in groups.
fn plain(cell: &str) -> Result<String, String> {
    let text = cell
        .replace('\u{2212}', "-")
        .replace([' ', '\u{a0}', '\u{202f}', '\''], "");
    let count = |mark| text.matches(mark).count();
    Ok(match (count(','), count('.')) {
        (0, 0 | 1) => text,
        (1, 0) => {
            let (before, after) = text.split_once(',').unwrap_or_default();
            let lead = before.trim_start_matches('-');
            let is_digits = |part: &str| part.bytes().all(|digit| digit.is_ascii_digit());
            let could_be_grouped = (1..=3).contains(&lead.len()) && !lead.starts_with('0');
            if could_be_grouped && after.len() == 3 && is_digits(lead) && is_digits(after) {
                return Err(format!(
                    "`{cell}` could have a decimal comma or a thousands separator; \
                     save the trace with plain numbers"
                ));
            }
            text.replace(',', ".")
        }
        (_, 0) => text.replace(',', ""),
        (0, _) => text.replace('.', ""),
        _ if text.rfind(',') < text.rfind('.') => text.replace(',', ""),
        _ => text.replace('.', "").replace(',', "."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORD: Scalar = Scalar::new(i16::MIN as i64, i16::MAX as i64, Format::Plain);
    const BYTE: Scalar = Scalar::new(0, 255, Format::Code(&[(18, "RUN")]));
    const REAL: Scalar = Scalar::new(0, 0, Format::Float);

    #[test]
    fn whole_numbers_read_in_every_spelling() {
        for cell in [
            "-256",
            "-256.00",
            "-256,0",
            "\u{2212}256",
            "-2.56E+02",
            "0xFF00",
            "$ff00",
            "0xFFFFFF00",
            "-0x100",
        ] {
            assert_eq!(value(cell, WORD), Ok(Value::Int(-256)), "{cell}");
        }
        assert_eq!(whole("10,448,896"), Ok(10_448_896));
        assert_eq!(whole("-10\u{a0}448\u{a0}896"), Ok(-10_448_896));
        assert_eq!(value("Run", BYTE), Ok(Value::Int(18)));
        assert_eq!(value("0x100", BYTE), Ok(Value::Int(256)));
    }

    #[test]
    fn real_numbers_read_as_decimals_or_bits() {
        for cell in ["1.5", "1,5", "0x3FC00000"] {
            assert_eq!(value(cell, REAL), Ok(Value::Float(1.5)), "{cell}");
        }
    }

    #[test]
    fn decimals_are_counted_as_written() {
        for (cell, decimals) in [
            ("2", 0),
            ("2.50", 2),
            ("2,5", 1),
            ("2.5e-3", 4),
            ("1.2E+07", 0),
        ] {
            assert_eq!(written(cell).unwrap().unwrap().decimals, decimals, "{cell}");
        }
    }

    #[test]
    fn what_is_ambiguous_or_inexact_is_refused() {
        assert!(value("1,234", WORD).unwrap_err().contains("thousands"));
        assert!(
            value("1.5", WORD)
                .unwrap_err()
                .contains("not a whole number")
        );
        assert!(value("1F", WORD).unwrap_err().contains("not a number"));
    }
}
