//! Turns words into fields and numbers.
//!
//! A word that is not a field is the name of a code or bit of the nearest field, so that
//! `player.state & in_air` needs no table of every engine's names.

use super::operator::Binary;
use super::{Fault, Form, Gauge, Operand, Term};
use crate::engine::field::{FieldError, Format, Path, Scalar};
use crate::engine::{World, did_you_mean};

/// The state that supplies the names.
pub(super) struct Resolver<'a>(pub &'a dyn World);

impl Resolver<'_> {
    pub fn term(&self, term: &Term<&str>, nearest: Option<Format>) -> Result<Term<Operand>, Fault> {
        let column = term.column;
        let form = match &term.form {
            // `speed == 0.1` should hold after `set speed 0.1`, which rounds to single precision.
            Form::Number(number) if nearest == Some(Format::Float) => {
                Form::Number(f64::from(*number as f32))
            }
            Form::Number(number) => Form::Number(*number),
            Form::Leaf(word) => self.word(word, column, nearest)?,
            Form::Unary(operator, inner) => {
                Form::Unary(*operator, Box::new(self.term(inner, nearest)?))
            }
            Form::Past(is_delta, inner) => {
                Form::Past(*is_delta, Box::new(self.term(inner, nearest)?))
            }
            Form::Binary(operator, sides) => {
                let [left, right] = sides.as_ref();
                let beside = |other| match operator {
                    Binary::And | Binary::Or => None,
                    _ => self.first_format(other).or(nearest),
                };
                let sides = [
                    self.term(left, beside(right))?,
                    self.term(right, beside(left))?,
                ];
                Form::Binary(*operator, Box::new(sides))
            }
        };
        Ok(Term { column, form })
    }

    fn word(
        &self,
        word: &str,
        column: usize,
        nearest: Option<Format>,
    ) -> Result<Form<Operand>, Fault> {
        if word.eq_ignore_ascii_case("frame") {
            return Ok(Form::Leaf(Operand::Frame));
        }
        let error = match self.field(word) {
            Ok((path, _)) => return Ok(Form::Leaf(Operand::Field(path))),
            Err(error) => error,
        };
        let own_names = nearest.map_or(&[][..], |format| format.names());
        let mut names = own_names.iter().chain(Format::Flag.names());
        if let Some((code, _)) = names.find(|(_, name)| name.eq_ignore_ascii_case(word)) {
            return Ok(Form::Number(*code as f64));
        }
        if let Some(gauge) = Gauge::named(word) {
            return Ok(Form::Leaf(Operand::Gauge(gauge)));
        }
        if own_names.is_empty() || word.contains(['.', '[']) {
            return Err(Fault {
                depends_on_state: error.is_absence(),
                ..Fault::new(column, error.to_string())
            });
        }
        let known = own_names.iter().map(|(_, name)| name.to_ascii_lowercase());
        let hint = did_you_mean(word, known);
        let cause = format!("`{word}` is neither a field nor a value of the field beside it{hint}");
        Err(Fault::new(column, cause))
    }

    fn field(&self, word: &str) -> Result<(Path, Scalar), FieldError> {
        let path = Path::parse(word, self.0)?;
        path.scalar(self.0).map(|scalar| (path, scalar))
    }

    fn first_format(&self, term: &Term<&str>) -> Option<Format> {
        match &term.form {
            Form::Number(_) => None,
            Form::Leaf(word) => self.field(word).ok().map(|(_, scalar)| scalar.format),
            Form::Unary(_, inner) | Form::Past(_, inner) => self.first_format(inner),
            Form::Binary(_, sides) => sides.iter().find_map(|side| self.first_format(side)),
        }
    }
}
