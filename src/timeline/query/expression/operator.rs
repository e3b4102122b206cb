//! The operators and functions: their spelling, precedence and meaning.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Not,
    Abs,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    BitOr,
    BitXor,
    BitAnd,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Hypot,
}

/// The precedence that all comparisons share.
pub(super) const COMPARISON: u8 = 3;

pub(super) fn is_true(value: f64) -> bool {
    value != 0.0 && !value.is_nan()
}

impl Unary {
    pub fn apply(self, value: f64) -> Result<f64, &'static str> {
        Ok(match self {
            Self::Negate => -value,
            Self::Not => (!is_true(value)).into(),
            Self::Abs => value.abs(),
            Self::Sqrt if value < 0.0 => return Err("the root of a negative number"),
            Self::Sqrt => value.sqrt(),
        })
    }
}

impl Binary {
    /// The operator with this symbol, and how tightly it binds. As in Rust and unlike C, bit
    /// operators bind tighter than comparisons, so `flags & 4 == 4` means what it seems to.
    pub fn infix(symbol: &str) -> Option<(Self, u8)> {
        Some(match symbol {
            "||" => (Self::Or, 1),
            "&&" => (Self::And, 2),
            "==" => (Self::Equal, COMPARISON),
            "!=" => (Self::NotEqual, COMPARISON),
            "<" => (Self::Less, COMPARISON),
            "<=" => (Self::AtMost, COMPARISON),
            ">" => (Self::Greater, COMPARISON),
            ">=" => (Self::AtLeast, COMPARISON),
            "|" => (Self::BitOr, 4),
            "^" => (Self::BitXor, 5),
            "&" => (Self::BitAnd, 6),
            "+" => (Self::Add, 7),
            "-" => (Self::Subtract, 7),
            "*" => (Self::Multiply, 8),
            "/" => (Self::Divide, 8),
            "%" => (Self::Remainder, 8),
            _ => return None,
        })
    }

    /// The result, if the left side settles it and the right is not to be evaluated.
    pub fn decided_by(self, left: f64) -> Option<f64> {
        match (self, is_true(left)) {
            (Self::Or, true) => Some(1.0),
            (Self::And, false) => Some(0.0),
            _ => None,
        }
    }

    pub fn apply(self, left: f64, right: f64) -> Result<f64, &'static str> {
        Ok(match self {
            Self::Or => (is_true(left) || is_true(right)).into(),
            Self::And => (is_true(left) && is_true(right)).into(),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::BitOr => (bits(left)? | bits(right)?) as f64,
            Self::BitXor => (bits(left)? ^ bits(right)?) as f64,
            Self::BitAnd => (bits(left)? & bits(right)?) as f64,
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::Remainder if right == 0.0 => return Err("division by zero"),
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Hypot => libm::hypot(left, right),
        })
    }
}

fn bits(value: f64) -> Result<i64, &'static str> {
    let whole = value as i64;
    (whole as f64 == value)
        .then_some(whole)
        .ok_or("bit operators need whole numbers")
}
