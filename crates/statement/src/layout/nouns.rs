//! The noun that says what kind of values a line has, and how many.

use crate::math::Expr;
use crate::pattern::pattern;

/// "n distinct integers", or "a string".
pub struct Noun {
    /// It is left out if it is one.
    pub count: Option<Expr>,
    word: String,
}

impl Noun {
    pub fn new(count: Option<Expr>, word: &str) -> Self {
        let count = count.filter(|count| count.constant() != Some(1));
        Self { count: count.or((word == "pair").then_some(Expr::Number(2))), word: word.into() }
    }

    pub fn is_text(&self) -> bool {
        pattern!("^(?:string|word|character|letter|symbol|name)").is_match(&self.word)
    }

    pub fn is_character(&self) -> bool {
        pattern!("^(?:character|letter|symbol|digit|bit)").is_match(&self.word)
    }

    pub fn is_list(&self) -> bool {
        pattern!("^(?:array|sequence|permutation|list)").is_match(&self.word)
    }
}

/// In "a string of n characters", the later noun has the count. In "a string of digits", the
/// earlier one says more.
pub fn merged(earlier: Option<Noun>, later: Noun) -> Noun {
    match earlier {
        Some(earlier)
            if later.count.is_none() && (earlier.count.is_some() || earlier.is_text()) =>
        {
            earlier
        }
        Some(earlier) if earlier.word.starts_with("pair") && earlier.count.is_some() => earlier,
        _ => later,
    }
}
