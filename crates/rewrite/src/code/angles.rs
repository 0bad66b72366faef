//! Tells the brackets of `vector<int>` from comparisons: they hold nothing but types and numbers.

use itertools::Itertools;

use super::token::{Token, is_name};
use crate::lexer;

/// The arguments of a template are no longer than this, which keeps the search for them linear.
const MOST_TYPE_TOKENS: usize = 80;

pub fn mark_angles(text: &str, marks: &mut [Token]) {
    let words = marks.iter().map(|mark| &text[mark.span.clone()]).collect_vec();
    for open in 1..words.len() {
        let may_open = is_name(words[open - 1]) || words[open - 1] == ":";
        if words[open] == "<" && may_open && !marks[open].is_angle {
            let length = type_arguments_length(&words[open..], words[open - 1]).unwrap_or(0);
            for at in open..open + length {
                marks[at].is_angle = matches!(words[at], "<" | ">");
            }
        }
    }
}

fn type_arguments_length(words: &[&str], template: &str) -> Option<usize> {
    let (mut angles, mut brackets) = (0, 0_u32);
    for (at, &word) in words.iter().enumerate().take(MOST_TYPE_TOKENS) {
        let next = words.get(at + 1).copied().unwrap_or_default();
        match word {
            "<" if next != "<" => angles += 1,
            ">" => angles -= 1,
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets = brackets.checked_sub(1)?,
            ";" if brackets > 0 => {}
            "and" | "or" => return None,
            "," | ":" | "." => {}
            "?" if matches!(next, ">" | "," | "extends" | "super") => {}
            "*" | "&" if matches!(next, ">" | "," | ")") || matches!(words[at - 1], "<" | ",") => {}
            "+" | "-" | "*" if matches!(template, "array" | "bitset") => {}
            _ if word.trim_start_matches('\'').bytes().all(lexer::is_in_word) => {}
            _ => return None,
        }
        if angles == 0 {
            let is_operand = next.starts_with(|first: char| first.is_ascii_digit() || first == '>');
            return (brackets == 0 && !is_operand).then_some(at + 1);
        }
    }
    None
}
