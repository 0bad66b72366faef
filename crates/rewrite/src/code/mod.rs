//! A program's tokens, with whole operators and paired brackets.

mod angles;
mod directives;
mod token;

use std::ops::Range;

use itertools::Itertools;

use self::angles::mark_angles;
use self::directives::Sorted;
use self::token::{Token, is_name};
use crate::lexer::Dialect;

/// Longer ones come first, so that the longest match wins.
const OPERATORS: &str = "<<= >>= **= //= ..= ... >>> <=> << >> ** // <= >= == != && || ++ -- += -= \
                         *= /= %= &= |= ^= -> => :: := ..";

/// Tokens, by their places in a [`Code`].
pub type Tokens = Range<usize>;

pub struct Code {
    pub text: String,
    pub dialect: Dialect,
    /// The program without its directives, and without what `#if` leaves out on a judge.
    pub program: Tokens,
    /// What follows each `#define`, starting with the macro's name.
    pub macros: Vec<Tokens>,
    /// The byte before which there are only directives, and at which no `#if` is open.
    pub opening_end: usize,
    tokens: Vec<Token>,
    /// The offset of each line's start.
    lines: Vec<usize>,
}

impl Code {
    pub fn new(text: String, dialect: Dialect) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let lines = [0].into_iter().chain(breaks).collect();
        let Sorted { program, macros, opening_end } = directives::sort(&text, dialect);
        let mut code = Self {
            text,
            dialect,
            program: 0..0,
            macros: Vec::new(),
            opening_end,
            tokens: Vec::new(),
            lines,
        };
        code.program = code.add(program);
        code.macros = macros.into_iter().map(|tokens| code.add(tokens)).collect();
        code
    }

    /// It is empty beyond either end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }

    pub fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    /// Whether the token is one of these words, which spaces set apart.
    pub fn is_one_of(&self, at: usize, words: &str) -> bool {
        is_one_of(self.word(at), words)
    }

    pub fn is_name(&self, at: usize) -> bool {
        is_name(self.word(at))
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.word(at).starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_angle(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_angle)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.tokens[at].starts_line
    }

    pub fn partner(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(at, |token| token.partner)
    }

    /// The next token, or the one after the group that this token opens.
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).max(at) + 1
    }

    /// What the bracket at this place holds.
    pub fn inside(&self, open: usize) -> Tokens {
        open + 1..self.partner(open).max(open + 1)
    }

    /// The tokens that are in no bracket. A group is represented by its opening bracket.
    pub fn level(&self, tokens: Tokens) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(tokens.start), |&at| Some(self.after(at)));
        all.take_while(move |&at| at < tokens.end)
    }

    /// The first of these words that is in no bracket.
    pub fn find(&self, tokens: Tokens, words: &str) -> Option<usize> {
        self.level(tokens).find(|&at| self.is_one_of(at, words))
    }

    /// The same, in brackets too.
    pub fn holds(&self, mut tokens: Tokens, words: &str) -> bool {
        tokens.any(|at| self.is_one_of(at, words))
    }

    /// The parts between those of these words that are in no bracket. Some may be empty.
    pub fn split(&self, tokens: Tokens, words: &str) -> Vec<Tokens> {
        let cuts = self.level(tokens.clone()).filter(|&at| self.is_one_of(at, words));
        let starts = [tokens.start].into_iter().chain(cuts.map(|at| at + 1));
        let starts = starts.chain([tokens.end.max(tokens.start) + 1]);
        starts.tuple_windows().map(|(start, next)| start..next - 1).collect()
    }

    /// The bytes of one or more tokens.
    pub fn span(&self, tokens: &Tokens) -> Range<usize> {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }

    pub fn text_of(&self, tokens: &Tokens) -> &str {
        if tokens.is_empty() { "" } else { &self.text[self.span(tokens)] }
    }

    pub fn offset(&self, at: usize) -> usize {
        self.tokens[at].span.start
    }

    /// The number of the line that holds this byte, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, without its line break.
    pub fn line_span(&self, line: usize) -> Range<usize> {
        let start = self.lines.get(line.wrapping_sub(1)).copied().unwrap_or(self.text.len());
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }

    fn add(&mut self, mut marks: Vec<Token>) -> Tokens {
        if self.dialect != Dialect::Python {
            mark_angles(&self.text, &mut marks);
        }
        let start = self.tokens.len();
        let mut open = Vec::new();
        let mut rest = &marks[..];
        while let Some(first) = rest.first() {
            let length = self.operator_length(rest);
            let (at, span) = (self.tokens.len(), first.span.start..rest[length - 1].span.end);
            self.tokens.push(Token { span, partner: at, ..first.clone() });
            match (self.word(at), first.is_angle) {
                ("(" | "[" | "{", _) | ("<", true) => open.push(at),
                (")" | "]" | "}", _) | (">", true) => {
                    let opening = open.pop().unwrap_or(at);
                    (self.tokens[at].partner, self.tokens[opening].partner) = (opening, at);
                }
                _ => {}
            }
            rest = &rest[length..];
        }
        start..self.tokens.len()
    }

    /// How many marks make up the token that starts here.
    fn operator_length(&self, marks: &[Token]) -> usize {
        let text = &self.text[marks[0].span.start..];
        let is_known = |operator: &str| match operator {
            "**" | "**=" | ":=" => self.dialect == Dialect::Python,
            "::" | "++" | "--" => self.dialect != Dialect::Python,
            _ => true,
        };
        let fits = |operator: &&str| {
            text.starts_with(operator)
                && is_known(operator)
                && marks.get(..operator.len()).is_some_and(|all| all.iter().all(|it| !it.is_angle))
        };
        OPERATORS.split(' ').find(fits).map_or(1, str::len)
    }
}

pub fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
