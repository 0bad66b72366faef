//! What a draft says while its rules are still being found, and before its values have names.
//!
//! Only what a later rule may read or change is kept as data. The rest, such as a condition, is
//! written in the notation at once, as a [`Phrase`].

use super::layout::Times;
use super::term::{Id, Phrase, Term};

/// One line of a draft, or one block of lines.
pub enum Part {
    Line(DraftLine),
    /// Each kind of line, with the tag that starts it.
    Kinds(Vec<(String, DraftLine)>),
    Repeat {
        index: Id,
        times: Times,
        /// Each set of values in which no two lines agree.
        distinct: Vec<Vec<Id>>,
        body: Vec<Part>,
    },
    /// A line of one array or string, `rows` times.
    Grid {
        rows: Term,
        index: Id,
        line: DraftLine,
    },
    Edges {
        /// `tree(n)` or `graph(n, m)`, perhaps with `from 0`.
        graph: Phrase,
        /// Words such as `simple`.
        options: Vec<&'static str>,
        /// The other values of an edge.
        rest: DraftLine,
    },
}

#[derive(Default)]
pub struct DraftLine {
    pub fields: Vec<DraftField>,
    pub conditions: Vec<Phrase>,
}

pub struct DraftField {
    pub id: Id,
    pub length: Size,
    /// The `i` of `a[i in 1..n]`. It is written only if some rule uses it.
    pub index: Option<Id>,
    /// For several strings on one line: how many there are, and whether they all differ.
    pub copies: Option<(Term, bool)>,
    pub domain: Allowed,
    /// Words such as `sorted`.
    pub options: Vec<&'static str>,
    /// The cap on its sum, or on the sum of its lengths, over the whole input.
    pub sum: Option<i128>,
}

impl DraftField {
    pub fn new(id: Id, length: Size, domain: Allowed) -> Self {
        Self { id, length, index: None, copies: None, domain, options: Vec::new(), sum: None }
    }
}

/// How many values or letters a field has.
pub enum Size {
    Single,
    Stated(Term),
    /// A string whose length the input does not state.
    Free(Bounds),
}

/// The values that a field may hold: what stands after `in`.
pub enum Allowed {
    Integers(Bounds),
    /// A range, such as `0.5..2.0`.
    Decimals(Phrase),
    /// A set, such as `{-1, 1}`.
    Set(Phrase),
    /// The letters of an alphabet, in rising order.
    Letters(Vec<char>),
    /// `parents(n)`, which stands for the whole field.
    Parents(Phrase),
}

/// A value is at least each of the lows, and at most each of the highs.
pub struct Bounds {
    pub lows: Vec<Term>,
    pub highs: Vec<Term>,
    /// The least and the greatest value in the examples.
    pub seen: [i128; 2],
}
