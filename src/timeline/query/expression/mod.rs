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
mod scope;

use self::scope::{Gauge, Scope};
use crate::engine::World;
use crate::engine::field::Path;
pub(in crate::timeline) use formula::Formula;
pub(in crate::timeline) use linear::linear;
use operator::{Binary, Unary};

/// The longest expression, in characters. It also bounds the depth of a chain such as `1+1+1`.
const MAX_LENGTH: usize = 1000;

/// The most frames that one can look back.
pub(in crate::timeline) const MAX_DEPTH: usize = parser::MAX_LOOKBACKS + 1;

/// A compiled expression.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: Term<Operand>,
    depth: usize,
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
    /// Its value at the frame before, or with `true` how far it has come from that.
    Past(bool, Box<Term<Leaf>>),
    Binary(Binary, Box<[Term<Leaf>; 2]>),
}

#[derive(Clone, Debug)]
enum Operand {
    Frame,
    Gauge(Gauge),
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
        Ok(Self {
            text,
            depth: root.depth(),
            root,
        })
    }

    /// The text it was compiled from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How many frames it looks back, through `prev`, `delta` or `speed`.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Its value in the state at a frame. One that looks back needs [`Self::evaluate_after`].
    pub fn evaluate(&self, frame: usize, world: &dyn World) -> Result<f64, ExpressionError> {
        self.evaluate_after(&[], frame, world)
    }

    /// As [`Self::evaluate`], given the [`Timeline::states_before`](crate::timeline::Timeline::states_before) the frame.
    pub fn evaluate_after(
        &self,
        past: &[Box<dyn World>],
        frame: usize,
        world: &dyn World,
    ) -> Result<f64, ExpressionError> {
        let value = self.root.evaluate(Scope { frame, world, past });
        // Adding zero turns a negative zero into a plain one.
        Ok(value.map_err(|fault| fault.in_text(&self.text))? + 0.0)
    }

    /// Whether its value is other than 0.
    pub fn holds(&self, frame: usize, world: &dyn World) -> Result<bool, ExpressionError> {
        self.holds_after(&[], frame, world)
    }

    pub(in crate::timeline) fn holds_after(
        &self,
        past: &[Box<dyn World>],
        frame: usize,
        world: &dyn World,
    ) -> Result<bool, ExpressionError> {
        Ok(operator::is_true(self.evaluate_after(past, frame, world)?))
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
    fn depth(&self) -> usize {
        match &self.form {
            Form::Leaf(Operand::Gauge(gauge)) => gauge.depth(),
            Form::Number(_) | Form::Leaf(_) => 0,
            Form::Unary(_, term) => term.depth(),
            Form::Past(_, term) => term.depth() + 1,
            Form::Binary(_, sides) => sides[0].depth().max(sides[1].depth()),
        }
    }

    fn evaluate(&self, scope: Scope) -> Result<f64, Fault> {
        let fault = |cause: &str| Fault::of_state(self.column, cause);
        match &self.form {
            Form::Number(number) => Ok(*number),
            Form::Leaf(Operand::Frame) => Ok(scope.frame as f64),
            Form::Leaf(Operand::Gauge(gauge)) => gauge.read(scope).map_err(fault),
            Form::Leaf(Operand::Field(path)) => match path.get(scope.world) {
                Some(value) => Ok(value.as_f64()),
                None => Err(fault("this field does not exist at this frame")),
            },
            Form::Unary(operator, term) => operator.apply(term.evaluate(scope)?).map_err(fault),
            Form::Past(is_delta, term) => {
                let then = term.evaluate(scope.earlier().map_err(fault)?)?;
                Ok(if *is_delta {
                    term.evaluate(scope)? - then
                } else {
                    then
                })
            }
            Form::Binary(operator, sides) => {
                let left = sides[0].evaluate(scope)?;
                if let Some(value) = operator.decided_by(left) {
                    return Ok(value);
                }
                let right = sides[1].evaluate(scope)?;
                operator.apply(left, right).map_err(fault)
            }
        }
    }

    fn collect_fields<'a>(&'a self, paths: &mut Vec<&'a Path>) {
        match &self.form {
            Form::Leaf(Operand::Field(path)) if !paths.contains(&path) => paths.push(path),
            Form::Number(_) | Form::Leaf(_) => {}
            Form::Unary(_, term) | Form::Past(_, term) => term.collect_fields(paths),
            Form::Binary(_, sides) => sides.iter().for_each(|side| side.collect_fields(paths)),
        }
    }
}
