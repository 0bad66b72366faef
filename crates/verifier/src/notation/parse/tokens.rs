//! Cuts a description into lines of tokens, and reads along one.

use super::fault::{Parsed, fault};
use crate::text::{quote, suggestion};

/// Each spelling and what it stands for: statements are pasted with their typographic signs.
const SIGNS: &[(&str, &str)] = &[
    ("..=", ".."),
    ("..", ".."),
    ("<=", "<="),
    ("≤", "<="),
    ("<<", "<<"),
    ("<", "<"),
    (">=", ">="),
    ("≥", ">="),
    (">", ">"),
    ("==", "=="),
    ("=", "=="),
    ("!=", "!="),
    ("≠", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("%", "%"),
    ("**", "^"),
    ("^", "^"),
    ("*", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("×", "*"),
    ("-", "-"),
    ("−", "-"),
    ("+", "+"),
    ("/", "/"),
    (",", ","),
    (":", ":"),
    ("|", "|"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
];

pub const RANGE_HINT: &str =
    "a value is written `n in 1..100`, with commas between the values of a line";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// Its text is what stands between the quotes.
    Quoted,
    Sign,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it starts and ends, in bytes from the start of the description.
    pub at: usize,
    pub end: usize,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text && matches!(self.kind, Kind::Word | Kind::Sign)
    }
}

pub struct Line<'a> {
    pub indent: usize,
    /// The last is the end of the line.
    tokens: Vec<Token<'a>>,
    pub next: usize,
}

/// Leaves out blank lines and comments. A line that starts with `|` continues the one before.
pub fn lines(text: &str) -> Parsed<Vec<Line<'_>>> {
    let mut lines = Vec::<Line>::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let tokens = tokens(line, start)?;
        start += line.len();
        let margin = line.chars().take_while(|character| character.is_whitespace());
        let indent = margin.map(|space| if space == '\t' { 4 } else { 1 }).sum();
        match lines.last_mut() {
            _ if tokens.len() == 1 => {}
            Some(before) if tokens[0].is("|") => {
                before.tokens.pop();
                before.tokens.extend(tokens);
            }
            _ => lines.push(Line { indent, tokens, next: 0 }),
        }
    }
    Ok(lines)
}

fn tokens(line: &str, start: usize) -> Parsed<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = line[end..].trim_start();
        let at = start + line.len() - rest.len();
        let prefix = |length: usize, kind: Kind| (kind, &rest[..length], length);
        let (kind, text, length) = match rest.chars().next() {
            None | Some('#') => {
                tokens.push(Token { kind: Kind::End, text: "", at: start + end, end: start + end });
                return Ok(tokens);
            }
            Some('0'..='9') => prefix(number(rest, at)?, Kind::Number),
            Some(first) if first.is_alphabetic() || first == '_' => {
                let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
                prefix(rest.len() - after.len(), Kind::Word)
            }
            Some(mark @ ('"' | '\'')) => match rest[1..].split_once(mark) {
                Some((inside, _)) => (Kind::Quoted, inside, inside.len() + 2),
                None => {
                    return fault(
                        at,
                        "this quote is never closed",
                        "an alphabet looks like \"a-z\"",
                    );
                }
            },
            Some(first) => match SIGNS.iter().find(|(written, _)| rest.starts_with(written)) {
                Some(&(written, sign)) => (Kind::Sign, sign, written.len()),
                None => {
                    return fault(
                        at,
                        format!("{} has no meaning here", quote(first.to_string())),
                        RANGE_HINT,
                    );
                }
            },
        };
        tokens.push(Token { kind, text, at, end: at + length });
        end = at - start + length;
    }
}

/// The length of the number that starts `rest`, unless it is written as only a statement may.
fn number(rest: &str, at: usize) -> Parsed<usize> {
    let length = number_length(rest.as_bytes());
    let after = &rest[length..];
    let at = at + length;
    if after.strip_prefix(',').is_some_and(|group| number_length(group.as_bytes()) == 3) {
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
        from + text[from..]
            .iter()
            .take_while(|&&byte| byte.is_ascii_digit() || byte == b'_')
            .count()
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

impl<'a> Line<'a> {
    pub fn ahead(&self, by: usize) -> Token<'a> {
        self.tokens[(self.next + by).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    /// Where the last token that was taken ends.
    pub fn taken_end(&self) -> usize {
        self.tokens[self.next.clamp(1, self.tokens.len()) - 1].end
    }

    /// The tokens ahead that stand outside all brackets, each with how far ahead it is.
    pub fn outermost(&self) -> impl Iterator<Item = (usize, Token<'a>)> {
        let mut depth = 0;
        self.tokens.iter().skip(self.next).copied().enumerate().filter(move |(_, token)| {
            let was_outside = depth == 0;
            depth += i32::from(["(", "[", "{"].iter().any(|bracket| token.is(bracket)));
            depth -= i32::from([")", "]", "}"].iter().any(|bracket| token.is(bracket)));
            was_outside
        })
    }

    /// Whether `word` is next as a keyword, and not as the name of a value that is declared here.
    pub fn is_at_keyword(&self, word: &str) -> bool {
        self.peek().is(word) && !["in", ",", "["].iter().any(|sign| self.ahead(1).is(sign))
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += 1;
        token
    }

    pub fn take(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str, hint: &str) -> Parsed<()> {
        if self.take(text) { Ok(()) } else { self.expected(&format!("`{text}`"), hint) }
    }

    pub fn expected<T>(&self, what: &str, hint: &str) -> Parsed<T> {
        let token = self.peek();
        let found = match token.kind {
            Kind::End => "the line ends".into(),
            _ => format!("found {}", quote(token.text)),
        };
        fault(token.at, format!("expected {what}, but {found}"), hint)
    }
}

/// Refuses a word that was just taken, where only the `known` options can stand.
pub fn unknown_option<T>(option: Token, known: &[&str], line: &Line) -> Parsed<T> {
    if line.peek().is("in") || line.peek().is("[") {
        return fault(option.at, format!("a comma is missing before {}", option.text), RANGE_HINT);
    }
    let hint = suggestion(option.text, "options here", known.iter().copied());
    fault(option.at, format!("unknown option {}", quote(option.text)), hint)
}
