//! Builds a syntax tree by precedence climbing.

use super::lexer::{Kind, Token};
use super::operator::{Binary, COMPARISON, Unary};
use super::{Fault, Form, Term};

/// How deep brackets, calls and prefix operators can nest.
const MAX_NESTING: usize = 32;

type Parsed<'a> = Result<Term<&'a str>, Fault>;

pub(super) fn parse<'a>(tokens: &[Token<'a>]) -> Parsed<'a> {
    let mut parser = Parser { tokens, nesting: 0 };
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
        let of_two = match name.text.to_ascii_lowercase().as_str() {
            "abs" => None,
            "min" => Some(Binary::Min),
            "max" => Some(Binary::Max),
            _ => {
                let cause = format!("no function `{}` (there are abs, min and max)", name.text);
                return Err(Fault::new(name.column, cause));
            }
        };
        self.require("(")?;
        let first = self.infix(0)?;
        let form = match of_two {
            None => Form::Unary(Unary::Abs, Box::new(first)),
            Some(function) => {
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
