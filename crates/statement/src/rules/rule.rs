//! What a sentence can promise about the values of a layout, each known by its id.

use crate::math::Expr;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rule {
    /// A test. In it, `sum` adds up a list, and `total` adds up over all the test cases.
    Holds(Expr),
    /// The value, or each of its characters, is one of these. Several such rules add up.
    OneOf(usize, Vec<String>),
    /// No two items agree in all of these values.
    Distinct(Vec<usize>),
    Sorted(usize),
    Balanced(usize),
    /// The number has this many decimal places.
    Decimals(usize, usize),
    /// The edges have this property. Which lines are edges follows from their bounds.
    Graph {
        property: Property,
        is_directed: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Tree,
    Connected,
    Acyclic,
    Bipartite,
    Loopless,
    NoParallelEdges,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub rule: Rule,
    /// The sentence to quote if the rule cannot be kept. A rule that was only a guess has none.
    pub sentence: Option<usize>,
}

impl Rule {
    /// The last value that it is about.
    pub fn subject(&self) -> Option<usize> {
        match self {
            Self::Holds(test) => test.ids().max(),
            Self::OneOf(id, _) | Self::Decimals(id, _) | Self::Sorted(id) | Self::Balanced(id) => {
                Some(*id)
            }
            Self::Distinct(ids) => ids.last().copied(),
            Self::Graph { .. } => None,
        }
    }

    pub fn is_about_length(&self) -> bool {
        let is_length = |part: &&Expr| matches!(part, Expr::Call("len", _));
        matches!(self, Self::Holds(test) if test.parts().iter().any(is_length))
    }
}
