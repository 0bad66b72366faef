//! Sorts the tokens of C into the program, its macros, and what `#if` leaves out.

use itertools::Itertools;

use super::token::Token;
use crate::lexer::{self, Dialect};

pub struct Sorted {
    pub program: Vec<Token>,
    pub macros: Vec<Vec<Token>>,
    pub opening_end: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// A later branch may be taken.
    Awaited,
    Passed,
}

pub fn sort(text: &str, dialect: Dialect) -> Sorted {
    let mut sorted = Sorted { program: Vec::new(), macros: Vec::new(), opening_end: 0 };
    let mut branches: Vec<Branch> = Vec::new();
    for mut line in lines(text, dialect) {
        if sorted.program.is_empty() && branches.is_empty() {
            sorted.opening_end = line[0].span.start;
        }
        let words = line.iter().map(|token| &text[token.span.clone()]).collect_vec();
        let is_active = branches.iter().all(|&branch| branch == Branch::Taken);
        match words[..] {
            ["#", ..] if dialect != Dialect::C => sorted.program.extend(line),
            ["#", "if" | "ifdef" | "ifndef", ..] => branches.push(guess(&words)),
            ["#", "else" | "elif", ..] => {
                let is_awaited = branches.pop() == Some(Branch::Awaited);
                branches.push(if is_awaited { guess(&words) } else { Branch::Passed });
            }
            ["#", "endif", ..] => _ = branches.pop(),
            ["#", "define", _, ..] if is_active => sorted.macros.push(line.split_off(2)),
            [first, ..] if first != "#" && is_active => sorted.program.extend(line),
            _ => {}
        }
    }
    sorted
}

/// A judge defines `ONLINE_JUDGE`, and none of the names that switch a contestant's debugging on.
fn guess(directive: &[&str]) -> Branch {
    let is_set = |word: &&str| matches!(*word, "else" | "ONLINE_JUDGE" | "__cplusplus" | "1");
    let is_negated = directive[1] == "ifndef" || directive.get(2) == Some(&"!");
    if directive.iter().any(is_set) != is_negated { Branch::Taken } else { Branch::Awaited }
}

fn lines(text: &str, dialect: Dialect) -> Vec<Vec<Token>> {
    let mut lines: Vec<Vec<Token>> = Vec::new();
    let mut end = 0;
    for span in lexer::tokens(text.as_bytes(), dialect) {
        let starts_line = end == 0 || lexer::ends_line(&text.as_bytes()[end..span.start], dialect);
        end = span.end;
        lines.extend(starts_line.then(Vec::new));
        let token = Token { span, partner: 0, starts_line, is_angle: false };
        lines.last_mut().expect("the first token starts a line").push(token);
    }
    lines
}
