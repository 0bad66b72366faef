//! Cuts a description into tokens.

use super::fault::{Parsed, fault};
use crate::text::quote;

/// Where several signs or aliases match, the longest is taken.
const SIGNS: [&str; 23] = [
    "..", "<=", "<<", "<", ">=", ">", "==", "!=", "%", "^", "*", "-", "+", "/", ",", ":", "|", "(",
    ")", "[", "]", "{", "}",
];
/// Other spellings, and what they stand for: statements are pasted with their typographic signs.
const ALIASES: [(&str, &str); 12] = [
    ("..=", ".."),
    ("≤", "<="),
    ("≥", ">="),
    ("=", "=="),
    ("≠", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("**", "^"),
    ("·", "*"),
    ("⋅", "*"),
    ("×", "*"),
    ("−", "-"),
];

pub const RANGE_HINT: &str =
    "a value is written `n in 1..100`, with commas between the values of a line";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// Its text is what stands between the quotes.
    Quoted,
    Sign,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Where it starts and ends, in bytes from the start of the description.
    pub at: usize,
    pub end: usize,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text && matches!(self.kind, TokenKind::Word | TokenKind::Sign)
    }
}

/// What a line says, and the comment after that. A `#` between quotes starts none.
pub fn split_comment(line: &str) -> (&str, &str) {
    let end = tokens(line, 0).ok().and_then(|tokens| Some(tokens.last()?.at));
    line.split_at(end.unwrap_or(line.len()))
}

/// The tokens of one line, which starts `start` bytes into the description.
pub fn tokens(line: &str, start: usize) -> Parsed<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = line[end..].trim_start();
        let at = start + line.len() - rest.len();
        let prefix = |length: usize, kind: TokenKind| (kind, &rest[..length], length);
        let (kind, text, length) = match rest.chars().next() {
            None | Some('#') => {
                let end = start + end;
                tokens.push(Token { kind: TokenKind::End, text: "", at: end, end });
                return Ok(tokens);
            }
            Some('0'..='9') => prefix(number(rest, at)?, TokenKind::Number),
            Some(first) if first.is_alphabetic() || first == '_' => {
                let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
                prefix(rest.len() - after.len(), TokenKind::Word)
            }
            Some(mark @ ('"' | '\'')) => match rest[1..].split_once(mark) {
                Some((inside, _)) => (TokenKind::Quoted, inside, inside.len() + 2),
                None => {
                    return fault(
                        at,
                        "this quote is never closed",
                        "an alphabet looks like \"a-z\"",
                    );
                }
            },
            Some(first) => {
                let signs = SIGNS.into_iter().zip(SIGNS).chain(ALIASES);
                let matching = signs.filter(|(written, _)| rest.starts_with(written));
                let Some((written, sign)) = matching.max_by_key(|(written, _)| written.len())
                else {
                    let message = format!("{} has no meaning here", quote(first.to_string()));
                    return fault(at, message, RANGE_HINT);
                };
                (TokenKind::Sign, sign, written.len())
            }
        };
        tokens.push(Token { kind, text, at, end: at + length });
        end = at - start + length;
    }
}

/// The length of the number that starts `rest`. Refuses `200,000` and `2n`, which statements write.
fn number(rest: &str, at: usize) -> Parsed<usize> {
    let length = number_length(rest.as_bytes());
    let after = &rest[length..];
    let at = at + length;
    let is_three_digits = |group: &str| {
        number_length(group.as_bytes()) == 3 && group[..3].bytes().all(|byte| byte.is_ascii_digit())
    };
    if after.strip_prefix(',').is_some_and(is_three_digits) {
        let hint = "write 200000, 200_000 or 2e5, or put a space after the comma";
        return fault(at, "a comma cannot separate thousands", hint);
    }
    if after.starts_with(char::is_alphabetic) {
        return fault(at, "a number runs into a name", "write a product with a star: `2*n`");
    }
    Ok(length)
}

/// Digits, then perhaps a fraction, then perhaps an exponent.
fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| {
        let is_digit = |byte: &&u8| byte.is_ascii_digit() || **byte == b'_';
        from + text[from..].iter().take_while(is_digit).count()
    };
    let mut end = digits(0);
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = digits(end + 1);
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => {
            digits(end + 2)
        }
        _ => end,
    }
}
