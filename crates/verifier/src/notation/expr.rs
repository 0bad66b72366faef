//! The arithmetic of bounds and lengths. It saturates, so evaluating never fails.

use super::model::{Id, Variable};

/// Far beyond any legal bound, and far enough from `i128::MAX` for sums to be safe.
const HUGE: i128 = 1 << 120;

/// The least and the greatest value.
pub type Span = (i128, i128);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. The parser lets only positive divisors through.
    Divide,
    /// The parser lets no negative exponent through.
    Power,
    Min,
    Max,
}

#[derive(Debug, Clone)]
pub enum Expr {
    Constant(i128),
    Variable(Id),
    Binary(Op, Box<[Expr; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    Flat,
    Rising,
    Falling,
    Unknown,
}

impl Trend {
    fn reversed(self) -> Self {
        match self {
            Self::Rising => Self::Falling,
            Self::Falling => Self::Rising,
            other => other,
        }
    }

    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Flat, trend) | (trend, Self::Flat) => trend,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

impl Op {
    fn apply(self, left: i128, right: i128) -> i128 {
        let result = match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.div_euclid(right.max(1)),
            Self::Power => left.saturating_pow(right.clamp(0, u32::MAX.into()) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        };
        result.clamp(-HUGE, HUGE)
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Self {
        Self::Constant(value)
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl Expr {
    pub fn apply(&self, op: Op, right: impl Into<Expr>) -> Self {
        match (self, right.into()) {
            (&Self::Constant(left), Self::Constant(right)) => Self::Constant(op.apply(left, right)),
            (_, right) => Self::Binary(op, Box::new([self.clone(), right])),
        }
    }

    pub fn minus(&self, right: impl Into<Expr>) -> Self {
        self.apply(Op::Subtract, right)
    }

    pub fn times(&self, right: impl Into<Expr>) -> Self {
        self.apply(Op::Multiply, right)
    }

    pub fn value(&self, values: &[i128]) -> i128 {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(id) => values[*id],
            Self::Binary(op, sides) => op.apply(sides[0].value(values), sides[1].value(values)),
        }
    }

    /// No value lies outside this, though its ends may be out of reach.
    pub fn span(&self, variables: &[Variable]) -> Span {
        let (op, [left, right]) = match self {
            Self::Constant(value) => return (*value, *value),
            Self::Variable(id) => return variables[*id].span,
            Self::Binary(op, sides) => (op, sides.each_ref().map(|side| side.span(variables))),
        };
        if *op == Op::Power && left.0 < 0 {
            let reach = op.apply(left.1.max(-left.0), right.1);
            return (-reach, reach);
        }
        let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
        let corners = corners.map(|(left, right)| op.apply(left, right));
        corners.iter().fold((HUGE, -HUGE), |(low, high), &value| (low.min(value), high.max(value)))
    }

    pub fn trend(&self, id: Id, variables: &[Variable]) -> Trend {
        let Self::Binary(op, sides) = self else {
            return if self.mentions().contains(&id) { Trend::Rising } else { Trend::Flat };
        };
        let [left, right] = sides.each_ref().map(|side| side.trend(id, variables));
        let is_at_least = |least: i128| sides.iter().all(|side| side.span(variables).0 >= least);
        match op {
            _ if left.with(right) == Trend::Flat => Trend::Flat,
            Op::Add | Op::Min | Op::Max => left.with(right),
            Op::Subtract => left.with(right.reversed()),
            Op::Multiply if is_at_least(0) => left.with(right),
            Op::Divide if right == Trend::Flat || is_at_least(0) => left.with(right.reversed()),
            Op::Power if sides[0].span(variables).0 >= 1 => left.with(right),
            Op::Multiply | Op::Divide | Op::Power => Trend::Unknown,
        }
    }

    /// The variables in it, from left to right, with repeats.
    pub fn mentions(&self) -> Vec<Id> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Variable(id) => vec![*id],
            Self::Binary(_, sides) => sides.iter().flat_map(Self::mentions).collect(),
        }
    }

    pub fn terms(&self) -> usize {
        match self {
            Self::Binary(_, sides) => sides.iter().map(Self::terms).sum(),
            _ => 1,
        }
    }

    pub fn replacing(&self, id: Id, with: &Expr) -> Self {
        match self {
            Self::Variable(other) if *other == id => with.clone(),
            Self::Binary(op, sides) => {
                sides[0].replacing(id, with).apply(*op, sides[1].replacing(id, with))
            }
            _ => self.clone(),
        }
    }

    /// The variable that this follows step for step, as `n - 1` follows `n`.
    pub fn anchor(&self) -> Option<Id> {
        match self {
            Self::Variable(id) => Some(*id),
            Self::Binary(Op::Add | Op::Subtract, sides) => sides[0].anchor(),
            _ => None,
        }
    }
}
