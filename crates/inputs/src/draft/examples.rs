//! Cuts the examples into lines of tokens.

use std::ops::Range;

/// The lines of all the examples, one after another, without the blank ones.
pub struct Examples<'a> {
    tokens: Vec<&'a str>,
    lines: Vec<Line>,
    /// The lines of each example.
    pub spans: Vec<Range<usize>>,
}

struct Line {
    tokens: Range<usize>,
    word_places: u64,
}

impl<'a> Examples<'a> {
    pub fn new(texts: &[&'a str]) -> Self {
        let mut examples = Self { tokens: Vec::new(), lines: Vec::new(), spans: Vec::new() };
        for text in texts {
            let first = examples.lines.len();
            without_mark(text).lines().for_each(|line| examples.push(line));
            examples.spans.push(first..examples.lines.len());
        }
        examples
    }

    fn push(&mut self, line: &'a str) {
        let first = self.tokens.len();
        self.tokens.extend(line.split_ascii_whitespace());
        let places = self.tokens[first..].iter().zip(0..u64::BITS);
        let words = places.filter(|(token, _)| is_word(token));
        let word_places = words.map(|(_, place)| 1 << place).sum();
        if self.tokens.len() > first {
            self.lines.push(Line { tokens: first..self.tokens.len(), word_places });
        }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&self, line: usize) -> &[&'a str] {
        &self.tokens[self.lines[line].tokens.clone()]
    }

    /// A bit for each of the line's first 64 tokens, set if it is a word.
    pub fn word_places(&self, line: usize) -> u64 {
        self.lines[line].word_places
    }
}

/// The text after any byte-order mark.
pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Whether a token is anything but digits, with perhaps a sign and a decimal point.
pub fn is_word(token: &str) -> bool {
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    !(is_digits(whole) && is_digits(fraction))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
