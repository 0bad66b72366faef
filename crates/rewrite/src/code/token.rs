//! One token.

use std::ops::Range;

use crate::lexer;

#[derive(Clone)]
pub struct Token {
    pub span: Range<usize>,
    /// The bracket that goes with it, or else itself. The `<` and `>` of a type count as brackets.
    pub partner: usize,
    pub starts_line: bool,
    pub is_angle: bool,
}

pub fn is_name(word: &str) -> bool {
    word.bytes().all(lexer::is_in_word) && word.starts_with(|first: char| !first.is_ascii_digit())
}
