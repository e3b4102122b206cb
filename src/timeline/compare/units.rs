//! The scale and offset that turn our numbers into somebody else's.

use std::fmt;

/// Brackets and signs nest at most this deep.
const MAX_DEPTH: usize = 16;

/// Theirs is ours times `scale`, plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Units {
    pub scale: f64,
    pub offset: f64,
}

impl Units {
    pub const RAW: Self = Self::new(1.0, 0.0);

    const fn new(scale: f64, offset: f64) -> Self {
        Self { scale, offset }
    }

    pub fn theirs(self, ours: f64) -> f64 {
        ours * self.scale + self.offset
    }

    pub fn ours(self, theirs: f64) -> f64 {
        (theirs - self.offset) / self.scale
    }

    pub fn inverse(self) -> Self {
        Self::new(self.scale.recip(), self.ours(0.0))
    }

    pub fn times(self, factor: f64) -> Self {
        Self::new(self.scale * factor, self.offset * factor)
    }
}

/// A name with arithmetic around it, such as `90-player.heading*360/2048`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Formula {
    pub name: String,
    pub units: Units,
}

impl Formula {
    pub fn plain(name: &str) -> Self {
        let (name, units) = (name.to_owned(), Units::RAW);
        Self { name, units }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        if !text.contains(OPERATORS) {
            return Ok(Self::plain(text));
        }
        let mut parser = Parser {
            rest: text,
            name: None,
        };
        let units = parser.sum(0).filter(|_| parser.rest.trim().is_empty());
        match units.zip(parser.name) {
            Some((units, name)) if units.scale.is_normal() && units.offset.is_finite() => {
                let name = name.to_owned();
                Ok(Self { name, units })
            }
            _ => Err(format!(
                "`{text}` is not one field with a scale and an offset, \
                 such as `player.position.x/256-64`"
            )),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Units { scale, offset } = self.units;
        let (sign, size) = (if scale < 0.0 { "-" } else { "" }, scale.abs());
        write!(f, "{sign}{}", self.name)?;
        if size < 1.0 && size.recip().fract() == 0.0 {
            write!(f, "/{}", size.recip())?;
        } else if size != 1.0 {
            write!(f, "*{size}")?;
        }
        if offset != 0.0 {
            write!(f, "{offset:+}")?;
        }
        Ok(())
    }
}

const OPERATORS: [char; 6] = ['+', '-', '*', '/', '(', ')'];

/// Each part is read as units of the one name; a constant has a scale of 0.
struct Parser<'a> {
    rest: &'a str,
    name: Option<&'a str>,
}

impl Parser<'_> {
    fn take(&mut self, marks: &[char]) -> Option<char> {
        let text = self.rest.trim_start();
        self.rest = text.strip_prefix(marks)?;
        text.chars().next()
    }

    fn sum(&mut self, depth: usize) -> Option<Units> {
        let mut sum = self.product(depth)?;
        while let Some(mark) = self.take(&['+', '-']) {
            let sign = if mark == '-' { -1.0 } else { 1.0 };
            let term = self.product(depth)?.times(sign);
            sum = Units::new(sum.scale + term.scale, sum.offset + term.offset);
        }
        Some(sum)
    }

    fn product(&mut self, depth: usize) -> Option<Units> {
        let mut left = self.factor(depth)?;
        while let Some(mark) = self.take(&['*', '/']) {
            let right = self.factor(depth)?;
            left = match (mark, right.scale == 0.0) {
                ('*', true) => left.times(right.offset),
                ('*', false) => right.times(left.offset),
                (_, true) => Units::new(left.scale / right.offset, left.offset / right.offset),
                (_, false) => return None,
            };
        }
        Some(left)
    }

    fn factor(&mut self, depth: usize) -> Option<Units> {
        match self.take(&['-', '(']) {
            Some(_) if depth == MAX_DEPTH => return None,
            Some('-') => return Some(self.factor(depth + 1)?.times(-1.0)),
            Some(_) => return self.sum(depth + 1).filter(|_| self.take(&[')']).is_some()),
            None => {}
        }
        let end = self.rest.find(OPERATORS).unwrap_or(self.rest.len());
        let word = self.rest[..end].trim();
        self.rest = &self.rest[end..];
        match word {
            "pi" => Some(Units::new(0.0, std::f64::consts::PI)),
            _ if word.starts_with(char::is_alphabetic) => {
                self.name.replace(word).is_none().then_some(Units::RAW)
            }
            _ => Some(Units::new(0.0, word.parse().ok()?)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_has_its_usual_meaning() {
        for (text, at_512) in [
            ("a[1].x/256", 2.0),
            ("a[1].x * 360 / 2048", 90.0),
            ("100-a[1].x/256", 98.0),
            ("(a[1].x-256)/-2", -128.0),
            ("-0.5*a[1].x+1", -255.0),
            ("a[1].x*2*pi/2048", std::f64::consts::FRAC_PI_2),
        ] {
            let formula = Formula::parse(text).unwrap();
            assert_eq!(formula.name, "a[1].x");
            assert_eq!(formula.units.theirs(512.0), at_512, "{text}");
            assert_eq!(Formula::parse(&formula.to_string()), Ok(formula));
        }
    }

    #[test]
    fn what_cannot_be_undone_is_refused() {
        for text in ["x*0", "x/0", "1/x", "x*y", "x+x", "2*3", "x/", "(x", "x)"] {
            assert!(Formula::parse(text).is_err(), "{text}");
        }
    }
}
