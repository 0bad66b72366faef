//! Cuts plain text into words, names, numbers, quotations and signs.
//!
//! A copy does not mark its formulas, so nothing here relies on marks: a name is told from a word
//! by its spelling and its neighbours.

use super::expr::Name;
use crate::pattern::{groups, pattern};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    /// In lower case.
    Word(String),
    Name(Name),
    Number(String),
    Quoted(String),
    Sign(char),
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    /// Whether no space comes before it, as is so of the `n` in `2n`.
    pub is_glued: bool,
}

const FUNCTIONS: [&str; 3] = ["min", "max", "gcd"];

/// `is_name` says which words of several letters are names, such as `len`.
pub fn tokens(text: &str, is_name: &dyn Fn(&str) -> bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.trim_start().chars().next() {
        let is_glued = !rest.starts_with(char::is_whitespace) && !tokens.is_empty();
        rest = rest.trim_start();
        let (kind, length) = quotation(rest)
            .or_else(|| ordinal_or_number(rest))
            .or_else(|| word_or_name(rest, is_name))
            .unwrap_or((Kind::Sign(if first == '*' { '·' } else { first }), first.len_utf8()));
        tokens.push(Token { kind, is_glued });
        rest = &rest[length..];
    }
    tokens
}

fn quotation(text: &str) -> Option<(Kind, usize)> {
    let quoted = pattern!(r#"^(?:["']?`["']?([^`]+?)["']?`["']?|"([^"]{1,40})"|'([^' ]{1,20})')"#);
    let found = quoted.captures(text)?;
    let inside = groups(&found, &[1, 2, 3]);
    Some((Kind::Quoted(inside.replace('`', "").trim().into()), found[0].len()))
}

fn ordinal_or_number(text: &str) -> Option<(Kind, usize)> {
    let ordinal = pattern!(r"^(?:(?:[a-zA-Z]|\([^()]{1,12}\))(?:[-']th|-st|\^\{th\})|[ijk] ?th\b)");
    if let Some(found) = ordinal.find(text) {
        return Some((Kind::Word("ith".into()), found.len()));
    }
    if let Some(found) = pattern!(r"^(\d+)-?(st|nd|rd|th)\b").captures(text) {
        return Some((Kind::Word([&found[1], &found[2]].concat()), found[0].len()));
    }
    if let Some(found) = pattern!(r"^([01])['-]?s\b").captures(text) {
        return Some((Kind::Quoted(found[1].into()), found[0].len()));
    }
    let number = pattern!(r"^\d+(?:\.\d+)?(?:e\d\d?\b)?").find(text)?;
    Some((Kind::Number(number.as_str().into()), number.len()))
}

fn word_or_name(text: &str, is_name: &dyn Fn(&str) -> bool) -> Option<(Kind, usize)> {
    let subscripted = pattern!(
        r"^([A-Za-z]+)'?(?:_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|[A-Za-z](?:[a-z]\b)?))|",
        r"(\d{1,2})(?:_i)?\b)",
    );
    // `max_n` is a name, and `max_{i=1}` is not.
    if let Some(found) = subscripted.captures(text).filter(|it| !it[0].contains(['=', '≤'])) {
        let subscript = groups(&found, &[2, 3, 4]).replace(' ', "");
        return Some((Kind::Name(Name { base: found[1].into(), subscript }), found[0].len()));
    }
    if pattern!(r"^[A-Za-z]'(?:[^A-Za-z]|$)").is_match(text) {
        return Some((Kind::Name(Name { base: text[..1].into(), subscript: "'".into() }), 2));
    }
    let word = pattern!(r"^[A-Za-z]{2,}(?:-[a-z]{2,}|'[a-z]+)*|^(?:i\.e|e\.g)\.|^[A-Za-z]");
    let word = word.find(text)?.as_str();
    let is_name = match word {
        "a" | "A" => !starts_noun(&text[1..]),
        _ => word.len() == 1 || is_name(word) && !FUNCTIONS.contains(&word),
    };
    let kind = if is_name { Kind::Name(Name::plain(word)) } else { Kind::Word(spelled_out(word)) };
    Some((kind, word.len()))
}

/// Whether an "a" before this text is the article.
fn starts_noun(text: &str) -> bool {
    let after_name = pattern!(
        r"^ (?:and|or|is|are|of|in|to|with|has|have|does|will|can|must|for|over|across|from|that|",
        r"which|consist\w*|contain\w*|denot\w+|represent\w+|satisf\w+|lines|integers|characters)\b",
    );
    pattern!(r#"^ (?:[A-Za-z]{2}|[`"']|\d+-)"#).is_match(text) && !after_name.is_match(text)
}

/// Gives each word one spelling, so that no pattern needs to list several.
fn spelled_out(word: &str) -> String {
    match word.to_lowercase().as_str() {
        "it's" => "it is".into(),
        "numerals" => "digits".into(),
        "rearrangement" => "permutation".into(),
        "won't" => "will not".into(),
        "can't" | "cannot" => "can not".into(),
        word => word
            .trim_end_matches("'s")
            .replace("n't", " not")
            .replace("non-", "non")
            .replace('-', " "),
    }
}
