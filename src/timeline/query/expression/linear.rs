//! Reads an expression as one name with a scale and an offset.

use super::operator::{Binary, Unary};
use super::{Form, MAX_LENGTH, Term, lexer, parser};

/// The name, scale and offset of a text such as `90 - heading * 360 / 2048`, in which `pi` is known.
pub(in crate::timeline) fn linear(text: &str) -> Option<(&str, [f64; 2])> {
    let tokens = lexer::tokens(text)
        .ok()
        .filter(|it| it.len() <= MAX_LENGTH)?;
    let mut name = None;
    let line = line_of(&parser::parse(&tokens).ok()?, &mut name)?;
    Some((name?, line))
}

/// A constant has a scale of 0.
fn line_of<'a>(term: &Term<&'a str>, name: &mut Option<&'a str>) -> Option<[f64; 2]> {
    Some(match &term.form {
        Form::Number(number) => [0.0, *number],
        Form::Leaf("pi") => [0.0, std::f64::consts::PI],
        Form::Leaf(word) => name.replace(word).is_none().then_some([1.0, 0.0])?,
        Form::Unary(Unary::Negate, inner) => line_of(inner, name)?.map(|it| -it),
        Form::Unary(..) | Form::Past(..) => return None,
        Form::Binary(operator, pair) => {
            match (operator, line_of(&pair[0], name)?, line_of(&pair[1], name)?) {
                (Binary::Add | Binary::Subtract, left, right) => {
                    let sign = if *operator == Binary::Add { 1.0 } else { -1.0 };
                    [0, 1].map(|part| left[part] + sign * right[part])
                }
                (Binary::Multiply, line, [0.0, by]) | (Binary::Multiply, [0.0, by], line) => {
                    line.map(|it| it * by)
                }
                (Binary::Divide, line, [0.0, by]) => line.map(|it| it / by),
                _ => return None,
            }
        }
    })
}
