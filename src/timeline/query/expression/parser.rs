//! Builds a syntax tree by precedence climbing.

use super::lexer::{Kind, Token};
use super::operator::{Binary, COMPARISON, Unary};
use super::{Fault, Form, Term};

/// How deep brackets, calls and prefix operators can nest.
const MAX_NESTING: usize = 32;
pub(super) const MAX_LOOKBACKS: usize = 4;

const FUNCTIONS: [&str; 7] = ["abs", "min", "max", "sqrt", "hypot", "prev", "delta"];

type Parsed<'a> = Result<Term<&'a str>, Fault>;

pub(super) fn parse<'a>(tokens: &[Token<'a>]) -> Parsed<'a> {
    let mut parser = Parser {
        tokens,
        nesting: 0,
        lookbacks: 0,
    };
    let term = parser.infix(0)?;
    match parser.peek().kind {
        Kind::End => Ok(term),
        _ => Err(expected("an operator", parser.peek())),
    }
}

struct Parser<'t, 'a> {
    /// What is left. The end token is never taken off.
    tokens: &'t [Token<'a>],
    nesting: usize,
    lookbacks: usize,
}

impl<'a> Parser<'_, 'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[0]
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        if token.kind != Kind::End {
            self.tokens = &self.tokens[1..];
        }
        token
    }

    fn require(&mut self, symbol: &str) -> Result<(), Fault> {
        match self.take() {
            token if token.text == symbol => Ok(()),
            token => Err(expected(&format!("`{symbol}`"), token)),
        }
    }

    /// Operands joined by operators that bind tighter than `looser`.
    fn infix(&mut self, looser: u8) -> Parsed<'a> {
        let mut left = self.operand()?;
        let mut previous = None;
        while let Some((operator, precedence)) = Binary::infix(self.peek().text)
            && precedence > looser
        {
            let column = self.take().column;
            if precedence == COMPARISON && previous == Some(COMPARISON) {
                let cause = "comparisons cannot be chained; join them with `&&`";
                return Err(Fault::new(column, cause));
            }
            previous = Some(precedence);
            let form = Form::Binary(operator, Box::new([left, self.infix(precedence)?]));
            left = Term { column, form };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<'a> {
        let token = self.take();
        if self.nesting > MAX_NESTING {
            let cause = format!("nested deeper than the limit of {MAX_NESTING}");
            return Err(Fault::new(token.column, cause));
        }
        self.nesting += 1;
        let mut column = token.column;
        let form = match (token.kind, token.text) {
            (Kind::Number(number), _) => Form::Number(number),
            (Kind::Word, _) if self.peek().text == "(" => self.call(token)?,
            (Kind::Word, word) => Form::Leaf(word),
            (_, "-") => Form::Unary(Unary::Negate, Box::new(self.operand()?)),
            (_, "!") => Form::Unary(Unary::Not, Box::new(self.operand()?)),
            (_, "(") => {
                let inner = self.infix(0)?;
                self.require(")")?;
                column = inner.column;
                inner.form
            }
            _ => return Err(expected("a value", token)),
        };
        self.nesting -= 1;
        Ok(Term { column, form })
    }

    fn call(&mut self, name: Token) -> Result<Form<&'a str>, Fault> {
        let lower = name.text.to_ascii_lowercase();
        if !FUNCTIONS.contains(&lower.as_str()) {
            let cause = format!(
                "no function `{}` (there are {})",
                name.text,
                FUNCTIONS.join(", ")
            );
            return Err(Fault::new(name.column, cause));
        }
        // Each `delta` works its argument out twice.
        let looks_back = usize::from(matches!(&*lower, "prev" | "delta"));
        self.lookbacks += looks_back;
        if self.lookbacks > MAX_LOOKBACKS {
            let cause = format!("`prev` and `delta` nest at most {MAX_LOOKBACKS} deep");
            return Err(Fault::new(name.column, cause));
        }
        self.require("(")?;
        let first = self.infix(0)?;
        self.lookbacks -= looks_back;
        let form = match &*lower {
            "abs" => Form::Unary(Unary::Abs, Box::new(first)),
            "sqrt" => Form::Unary(Unary::Sqrt, Box::new(first)),
            "prev" | "delta" => Form::Past(lower == "delta", Box::new(first)),
            of_two => {
                let function = match of_two {
                    "min" => Binary::Min,
                    "max" => Binary::Max,
                    _ => Binary::Hypot,
                };
                self.require(",")?;
                Form::Binary(function, Box::new([first, self.infix(0)?]))
            }
        };
        self.require(")").map(|()| form)
    }
}

fn expected(what: &str, found: Token) -> Fault {
    let cause = match found.kind {
        Kind::End => format!("expected {what}, but the expression ends"),
        _ => format!("expected {what}, found `{}`", found.text),
    };
    Fault::new(found.column, cause)
}
