//! One comparison, which bounds its lesser side from above and its greater side from below.

use crate::math::{Expr, Op};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Low,
    High,
}

/// `lesser + gap ≤ greater`.
pub struct Step {
    pub lesser: Expr,
    pub greater: Expr,
    pub gap: i128,
}

/// Whether the term is sure to grow with each value in it.
pub fn only_grows(term: &Expr) -> bool {
    let may_fall = |part: &&Expr| {
        matches!(
            part,
            Expr::Binary(Op::Subtract | Op::Divide | Op::Remainder, ..)
                | Expr::Call("count" | "min" | "gcd", _)
        )
    };
    !term.parts().iter().any(may_fall)
}

impl Side {
    /// What a step would bound on this side, the bound, and what to add to the bound.
    pub fn of(self, step: &Step) -> (&Expr, &Expr, i128) {
        match self {
            Self::Low => (&step.greater, &step.lesser, step.gap),
            Self::High => (&step.lesser, &step.greater, -step.gap),
        }
    }

    pub fn tighter(self, one: i128, other: i128) -> i128 {
        if self == Self::Low { one.max(other) } else { one.min(other) }
    }
}
