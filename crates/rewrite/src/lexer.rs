//! Tells code from comments and literals, in C, C++, Java, Python and Rust.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// C and C++.
    C,
    Java,
    Python,
    Rust,
}

/// The words, literals and single marks of a text, without the spaces and comments between them.
pub fn tokens(text: &[u8], dialect: Dialect) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let blank = blank_length(rest, dialect);
        let length = blank.unwrap_or_else(|| token_length(rest, dialect));
        tokens.extend(blank.is_none().then_some(at..at + length));
        at += length;
    }
    tokens
}

/// Without comments, indentation and empty lines.
pub fn tersely(text: &[u8], dialect: Dialect) -> Vec<u8> {
    let mut terse = Vec::new();
    let mut end = 0;
    for token in tokens(text, dialect) {
        let gap = &text[end..token.start];
        let is_joined = end == 0 || matches!(gap, b"" | b"\\\n" | b"\\\r\n");
        terse.extend((!is_joined).then(|| if ends_line(gap, dialect) { b'\n' } else { b' ' }));
        end = token.end;
        terse.extend(&text[token]);
    }
    terse.push(b'\n');
    terse
}

/// Whether the gap between two tokens ends a directive. A line break within a comment does not, nor
/// does one after a backslash.
pub fn ends_line(mut gap: &[u8], dialect: Dialect) -> bool {
    while let Some(length) = blank_length(gap, dialect).filter(|_| gap[0] != b'\n') {
        gap = &gap[length..];
    }
    !gap.is_empty()
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The length of the space, the comment or the line continuation that a text starts with.
fn blank_length(text: &[u8], dialect: Dialect) -> Option<usize> {
    match text {
        [b'#', ..] if dialect == Dialect::Python => {
            Some(text.iter().take_while(|&&byte| byte != b'\n').count())
        }
        [b'/', ..] if dialect == Dialect::Python => None,
        [b'/', b'*', ..] => Some(past(text, 2, b"*/")),
        [b'/', b'/', ..] => {
            let is_continued = |line: &[u8]| line.ends_with(b"\\") || line.ends_with(b"\\\r");
            let is_end =
                |at| text[at] == b'\n' && !(dialect == Dialect::C && is_continued(&text[..at]));
            Some((2..text.len()).find(|&at| is_end(at)).unwrap_or(text.len()))
        }
        [b'\\', b'\n', ..] => Some(2),
        [b'\\', b'\r', b'\n', ..] => Some(3),
        [byte, ..] if byte.is_ascii_whitespace() => Some(1),
        _ => None,
    }
}

fn token_length(text: &[u8], dialect: Dialect) -> usize {
    let has_long_quotes = matches!(dialect, Dialect::Java | Dialect::Python);
    match text {
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] if has_long_quotes => {
            quoted(text, &text[..3], true)
        }
        // A lifetime or a label has no closing quote.
        [b'\'', first, second, ..]
            if dialect == Dialect::Rust
                && first.is_ascii()
                && is_in_word(*first)
                && *second != b'\'' =>
        {
            1 + word_length(&text[1..])
        }
        [b'"' | b'\'', ..] => quoted(text, &text[..1], dialect == Dialect::Rust),
        [b'0'..=b'9', ..] => number_length(text, dialect),
        [byte, ..] if is_in_word(*byte) => word_or_prefixed_literal(text, dialect),
        _ => 1,
    }
}

fn word_length(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| is_in_word(byte)).count()
}

fn number_length(text: &[u8], dialect: Dialect) -> usize {
    let goes_on = |at: usize| match text[at - 1..] {
        // In `1'000`, the quote starts no character.
        [_, b'\'', ..] => dialect == Dialect::C,
        [_, b'.', b'0'..=b'9', ..] => true,
        [b'e' | b'E', b'+' | b'-', ..] => !text.starts_with(b"0x"),
        _ => is_in_word(text[at]),
    };
    (1..text.len()).find(|&at| !goes_on(at)).unwrap_or(text.len())
}

fn word_or_prefixed_literal(text: &[u8], dialect: Dialect) -> usize {
    let length = word_length(text);
    let (word, rest) = text.split_at(length);
    let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
    match (dialect, word, rest) {
        (Dialect::C, b"R" | b"LR" | b"uR" | b"UR" | b"u8R", [b'"', rest @ ..]) => {
            let name = rest.split(|&byte| byte == b'(').next().unwrap_or_default();
            past(text, length, &[b")", name, b"\""].concat())
        }
        (Dialect::Rust, b"r" | b"br", _) if rest.get(hashes) == Some(&b'"') => {
            past(text, length + hashes + 1, &[b"\"", &rest[..hashes]].concat())
        }
        (Dialect::Python | Dialect::Rust, _, [b'"' | b'\'', ..])
            if length <= 2 && word.iter().all(|letter| b"bfruBFRU".contains(letter)) =>
        {
            length + token_length(rest, dialect)
        }
        _ => length,
    }
}

/// A quote without a partner, as in `#error don't`, ends with its line.
fn quoted(text: &[u8], quote: &[u8], spans_lines: bool) -> usize {
    let mut at = quote.len();
    while at < text.len() && (text[at] != b'\n' || spans_lines) {
        if text[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += match text[at..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
    }
    at.min(text.len())
}

fn past(text: &[u8], start: usize, end: &[u8]) -> usize {
    let found = text[start..].windows(end.len()).position(|part| part == end);
    found.map_or(text.len(), |at| start + at + end.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terse_text_keeps_its_literals_and_the_ends_of_its_directives() {
        let terse =
            |text: &str, dialect| String::from_utf8(tersely(text.as_bytes(), dialect)).unwrap();
        let text = "/** A\n */\n#define A /* \n */ 1'0 \\\n  + '\"' // \\\n b\n\n  R\"x( //)\"\n )x\" \"/*\"";
        assert_eq!(terse(text, Dialect::C), "#define A 1'0 + '\"'\nR\"x( //)\"\n )x\" \"/*\"\n");
        let text = "// \\\na/**/b \"\"\"\n  // \"\n\"\"\"";
        assert_eq!(terse(text, Dialect::Java), "a b \"\"\"\n  // \"\n\"\"\"\n");
    }
}
