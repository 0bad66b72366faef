//! Arithmetic as a statement writes it, and how the notation writes the same.

use std::fmt;

/// `A_{i,j}` has the base `A` and the subscript `i,j`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Number(i128),
    Decimal(String),
    Quoted(String),
    Name(Name),
    Binary(Op, Box<Expr>, Box<Expr>),
    Call(&'static str, Vec<Expr>),
    /// `(x, y)`, or a set.
    List(Vec<Expr>),
    /// The two ends of `a_1, a_2, …, a_n`.
    Run(Box<Expr>, Box<Expr>),
    Dots,
    /// A name that was found in the layout. `is_each` is false for one element, or a whole list.
    Value {
        id: usize,
        text: String,
        is_each: bool,
    },
    /// The position within a repeat or an array.
    Index(&'static str),
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self { base: base.into(), subscript: String::new() }
    }
}

impl Op {
    /// Its spelling in the notation, and how tightly it binds.
    fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Or => (" or ", 1),
            Self::And => (" and ", 2),
            Self::Less => (" < ", 3),
            Self::AtMost => (" <= ", 3),
            Self::Equal => (" == ", 3),
            Self::Unequal => (" != ", 3),
            Self::Add => ("+", 4),
            Self::Subtract => ("-", 4),
            Self::Multiply => ("*", 5),
            Self::Divide => ("/", 5),
            Self::Remainder => (" % ", 5),
            Self::Power => ("^", 6),
        }
    }

    /// A result that is too large stops at the end of `i128`.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => Some(left.saturating_add(right)),
            Self::Subtract => Some(left.saturating_sub(right)),
            Self::Multiply => Some(left.saturating_mul(right)),
            Self::Divide => left.checked_div_euclid(right),
            Self::Power => Some(left.saturating_pow(right.min(256).try_into().ok()?)),
            _ => None,
        }
    }
}

impl Expr {
    pub fn named(base: &str) -> Self {
        Self::Name(Name::plain(base))
    }

    pub fn with(self, op: Op, right: Self) -> Self {
        Self::Binary(op, Box::new(self), Box::new(right))
    }

    pub fn length(self) -> Self {
        Self::Call("len", vec![self])
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.saturating_neg()),
            Self::Decimal(digits) => Self::Decimal(format!("-{digits}")),
            other => Self::Number(0).with(Op::Subtract, other.clone()),
        }
    }

    /// Adds a number, into the number that the expression ends with if there is one.
    pub fn plus(self, added: i128) -> Self {
        match self.split_offset() {
            (Self::Number(number), _) => Self::Number(number.saturating_add(added)),
            (rest, offset) => match offset.saturating_add(added) {
                0 => rest.clone(),
                sum @ 1.. => rest.clone().with(Op::Add, Self::Number(sum)),
                sum => rest.clone().with(Op::Subtract, Self::Number(sum.saturating_neg())),
            },
        }
    }

    /// Splits `i-1` into `i` and -1.
    pub fn split_offset(&self) -> (&Self, i128) {
        match self {
            Self::Binary(op, left, right) if !matches!(**left, Self::Number(_)) => {
                match (op, &**right) {
                    (Op::Add, Self::Number(added)) => (left, *added),
                    (Op::Subtract, Self::Number(taken)) => (left, taken.saturating_neg()),
                    _ => (self, 0),
                }
            }
            _ => (self, 0),
        }
    }

    /// Its value, given those of the names in it.
    pub fn evaluate(&self, value_of: &impl Fn(&Self) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Binary(op, left, right) => {
                op.apply(left.evaluate(value_of)?, right.evaluate(value_of)?)
            }
            other => value_of(other),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.evaluate(&|_| None)
    }

    /// Itself, and everything inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Binary(_, left, right) | Self::Run(left, right) => vec![&**left, &**right],
            Self::Call(_, items) | Self::List(items) => items.iter().collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.parts().into_iter().filter_map(Self::as_name)
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// The value that it is, unless it is only a certain element of one.
    pub fn each(&self) -> Option<usize> {
        if let Self::Value { id, is_each: true, .. } = self { Some(*id) } else { None }
    }

    /// The values of the layout that it mentions.
    pub fn ids(&self) -> impl Iterator<Item = usize> {
        let id = |part: &Self| if let Self::Value { id, .. } = part { Some(*id) } else { None };
        self.parts().into_iter().filter_map(id)
    }

    /// Rebuilds it with each operand changed, unless one of them cannot be.
    pub fn map(&self, mut change: impl FnMut(&Self) -> Option<Self>) -> Option<Self> {
        Some(match self {
            Self::Binary(op, left, right) => change(left)?.with(*op, change(right)?),
            Self::Call(name, items) => {
                Self::Call(name, items.iter().map(change).collect::<Option<_>>()?)
            }
            Self::List(items) => Self::List(items.iter().map(change).collect::<Option<_>>()?),
            other => other.clone(),
        })
    }

    /// Rebuilds it with each part replaced for which `change` gives a new one.
    pub fn replaced(&self, change: &impl Fn(&Self) -> Option<Self>) -> Self {
        let inside = || self.map(|part| Some(part.replaced(change)));
        change(self).or_else(inside).unwrap_or(Self::Dots)
    }

    fn write(&self, text: &mut fmt::Formatter, around: u8) -> fmt::Result {
        match self {
            _ if let Some(short) = self.constant().and_then(short_number) => {
                match short.starts_with('-') && around > 4 {
                    true => write!(text, "({short})"),
                    false => text.write_str(&short),
                }
            }
            Self::Number(number) => write!(text, "{number}"),
            Self::Decimal(shown) | Self::Value { text: shown, .. } => text.write_str(shown),
            Self::Index(letter) => text.write_str(letter),
            Self::Quoted(word) if word.contains('"') => write!(text, "'{word}'"),
            Self::Quoted(word) => write!(text, "\"{word}\""),
            Self::Name(Name { base, subscript }) => write!(text, "{base}{subscript}"),
            Self::Binary(op, left, right) => {
                let (sign, binding) = op.spelling();
                text.write_str(if binding < around { "(" } else { "" })?;
                if (*op, &**left) != (Op::Subtract, &Self::Number(0)) {
                    left.write(text, binding + u8::from(*op == Op::Power))?;
                }
                text.write_str(sign)?;
                right.write(text, binding + 1)?;
                text.write_str(if binding < around { ")" } else { "" })
            }
            Self::Call(name, items) => write!(text, "{name}({})", itertools::join(items, ", ")),
            Self::List(items) => write!(text, "{{{}}}", itertools::join(items, ", ")),
            Self::Run(first, last) => write!(text, "{first}..{last}"),
            Self::Dots => text.write_str(".."),
        }
    }
}

/// A small number in full, and a round one as `2e5`. Others, such as `2^60-1`, keep their form.
fn short_number(number: i128) -> Option<String> {
    let digits = number.to_string();
    let lead = digits.trim_end_matches('0');
    let zeros = digits.len() - lead.len();
    if zeros >= 4 && lead.trim_start_matches('-').len() == 1 {
        return Some(format!("{lead}e{zeros}"));
    }
    (number.unsigned_abs() < 1_000_000).then_some(digits)
}

impl fmt::Display for Expr {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        self.write(text, 0)
    }
}
