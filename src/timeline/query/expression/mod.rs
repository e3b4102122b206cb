//! Conditions and formulas over a state's fields, such as `player.x > 130 && frame < 20`.
//!
//! Text is compiled once, so that an expression can be evaluated at every frame of a long replay.
//! Every value is an `f64`, which holds any field exactly; false is 0 and true is 1.

mod formula;
mod lexer;
mod linear;
mod operator;
mod parser;
mod resolve;

use crate::engine::World;
use crate::engine::field::Path;
pub(in crate::timeline) use formula::Formula;
pub(in crate::timeline) use linear::linear;
use operator::{Binary, Unary};

/// The longest expression, in characters. It also bounds the depth of a chain such as `1+1+1`.
const MAX_LENGTH: usize = 1000;

/// A compiled expression.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: Term<Operand>,
}

/// Why an expression cannot be compiled, or has no value at some frame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {cause}\n  {text}\n  {:>column$}", '^')]
#[non_exhaustive]
pub struct ExpressionError {
    /// The expression.
    pub text: String,
    /// Where the fault is, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
    /// Whether the fault lies in this frame's state, such as a removed actor, and not in the text.
    pub depends_on_state: bool,
}

/// A syntax tree, whose leaves are words before names are resolved and operands after.
#[derive(Clone, Debug)]
struct Term<Leaf> {
    column: usize,
    form: Form<Leaf>,
}

#[derive(Clone, Debug)]
enum Form<Leaf> {
    Number(f64),
    Leaf(Leaf),
    Unary(Unary, Box<Term<Leaf>>),
    Binary(Binary, Box<[Term<Leaf>; 2]>),
}

#[derive(Clone, Debug)]
enum Operand {
    Frame,
    Field(Path),
}

/// An [`ExpressionError`] that does not know its text yet.
struct Fault {
    column: usize,
    cause: String,
    depends_on_state: bool,
}

impl Fault {
    fn new(column: usize, cause: impl Into<String>) -> Self {
        Self {
            column,
            cause: cause.into(),
            depends_on_state: false,
        }
    }

    fn of_state(column: usize, cause: impl Into<String>) -> Self {
        Self {
            depends_on_state: true,
            ..Self::new(column, cause)
        }
    }

    fn in_text(self, text: &str) -> ExpressionError {
        let shown = text.chars().take(MAX_LENGTH);
        ExpressionError {
            // A tab or a line break would put the pointer out of line.
            text: (shown.map(|c| if c.is_whitespace() { ' ' } else { c })).collect(),
            column: self.column,
            cause: self.cause,
            depends_on_state: self.depends_on_state,
        }
    }
}

impl Expression {
    /// Compiles text against a state, which supplies the fields and the names of their codes.
    pub fn compile(text: &str, world: &dyn World) -> Result<Self, ExpressionError> {
        let compile = || {
            if text.chars().nth(MAX_LENGTH).is_some() {
                let cause = format!("longer than the limit of {MAX_LENGTH} characters");
                return Err(Fault::new(MAX_LENGTH, cause));
            }
            resolve::Resolver(world).term(&parser::parse(&lexer::tokens(text)?)?, None)
        };
        let root = compile().map_err(|fault| fault.in_text(text))?;
        let text = text.to_owned();
        Ok(Self { text, root })
    }

    /// The text it was compiled from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its value in the state at a frame.
    pub fn evaluate(&self, frame: usize, world: &dyn World) -> Result<f64, ExpressionError> {
        let value = self.root.evaluate(frame, world);
        // Adding zero turns a negative zero into a plain one.
        Ok(value.map_err(|fault| fault.in_text(&self.text))? + 0.0)
    }

    /// Whether its value is other than 0.
    pub fn holds(&self, frame: usize, world: &dyn World) -> Result<bool, ExpressionError> {
        Ok(operator::is_true(self.evaluate(frame, world)?))
    }

    /// The field it is, if it is nothing more.
    pub(crate) fn as_field(&self) -> Option<&Path> {
        match &self.root.form {
            Form::Leaf(Operand::Field(path)) => Some(path),
            _ => None,
        }
    }

    /// The fields it reads, once each, in the order they are written.
    pub fn fields(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        self.root.collect_fields(&mut paths);
        paths
    }
}

impl Term<Operand> {
    fn evaluate(&self, frame: usize, world: &dyn World) -> Result<f64, Fault> {
        let fault = |cause: &str| Fault::of_state(self.column, cause);
        match &self.form {
            Form::Number(number) => Ok(*number),
            Form::Leaf(Operand::Frame) => Ok(frame as f64),
            Form::Leaf(Operand::Field(path)) => match path.get(world) {
                Some(value) => Ok(value.as_f64()),
                None => Err(fault("this field does not exist at this frame")),
            },
            Form::Unary(operator, term) => Ok(operator.apply(term.evaluate(frame, world)?)),
            Form::Binary(operator, sides) => {
                let left = sides[0].evaluate(frame, world)?;
                if let Some(value) = operator.decided_by(left) {
                    return Ok(value);
                }
                let right = sides[1].evaluate(frame, world)?;
                operator.apply(left, right).map_err(fault)
            }
        }
    }

    fn collect_fields<'a>(&'a self, paths: &mut Vec<&'a Path>) {
        match &self.form {
            Form::Leaf(Operand::Field(path)) if !paths.contains(&path) => paths.push(path),
            Form::Number(_) | Form::Leaf(_) => {}
            Form::Unary(_, term) => term.collect_fields(paths),
            Form::Binary(_, sides) => sides.iter().for_each(|side| side.collect_fields(paths)),
        }
    }
}
