//! The scale and offset that turn our numbers into somebody else's.

use std::fmt;

use crate::timeline::query::expression::linear;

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
        if !text.contains(['+', '-', '*', '/', '(', ')']) {
            return Ok(Self::plain(text));
        }
        match linear(text) {
            Some((name, [scale, offset])) if scale.is_normal() && offset.is_finite() => {
                let (name, units) = (name.to_owned(), Units { scale, offset });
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
