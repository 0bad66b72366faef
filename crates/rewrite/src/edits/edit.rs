//! One small change to a program's text.

use std::ops::Range;

/// It changes one line, or adds a statement before one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub kind: EditKind,
    pub line: usize,
    pub old: String,
    pub new: String,
    /// Whether a running program cannot choose it, as with a type or the size of an array.
    pub needs_own_build: bool,
    pub(crate) offset: usize,
    pub(crate) slot: usize,
}

/// The mistakes that an edit would mend, with the commonest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EditKind {
    /// A narrow type.
    Wider,
    /// Too small an infinity, or too short an array.
    Larger,
    Modulus,
    /// `<` for `<=`, or the like.
    Boundary,
    OffByOne,
    /// A list that is taken to be sorted. Its edit adds a statement, and has no old text.
    Sort,
    /// `min` for `max`, or the like.
    Word,
    Variable,
    Operator,
    /// A missing `max`, `abs` or halving.
    Guard,
    /// Two arguments in the wrong order.
    Order,
    /// A term, or a part of a condition, that should not be there.
    Term,
    /// A statement that should not be there.
    Removal,
    /// A condition that is fixed at true or false. It seldom mends, but shows where a case is missed.
    Decision,
}

impl Edit {
    /// The part of the source within `bytes`, which must hold the edit, with the edit made.
    pub(crate) fn apply_within(&self, source: &str, bytes: Range<usize>) -> String {
        let after = self.offset + self.old.len();
        [&source[bytes.start..self.offset], &self.new, &source[after..bytes.end]].concat()
    }
}
