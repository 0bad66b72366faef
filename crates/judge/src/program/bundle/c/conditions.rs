//! Settles the parts of an `#if` that would come out otherwise in one file, on another disk.

use std::collections::HashMap;

use itertools::Itertools;

use super::includes::HeaderName;
use rewrite::lexer::{self, Dialect, is_in_word};

const HAS_INCLUDE: &[u8] = b"__has_include";
const INCLUDE_LEVEL: &[u8] = b"__INCLUDE_LEVEL__";

pub struct Conditions<'a> {
    /// By name, all that follows it in its `#define`.
    macros: HashMap<&'a [u8], &'a [u8]>,
}

impl<'a> Conditions<'a> {
    /// `expanded` is the output of `-E -dD`.
    pub fn new(expanded: &'a [u8]) -> Self {
        let lines = expanded.split(|&byte| byte == b'\n');
        let macros = lines.filter_map(|line| line.strip_prefix(b"#define ")).map(|definition| {
            definition.split_at(definition.iter().take_while(|&&byte| is_in_word(byte)).count())
        });
        Self { macros: macros.collect() }
    }

    /// `level` counts the files around the directive. `answer` says whether a header was found here,
    /// unless the judge may be left to look for itself.
    pub fn settled(
        &self,
        directive: &[u8],
        level: usize,
        mut answer: impl FnMut(&HeaderName) -> Option<bool>,
    ) -> Vec<u8> {
        let tokens = lexer::tokens(directive, Dialect::C);
        let words = tokens.iter().map(|token| &directive[token.clone()]).collect_vec();
        let mut text = Vec::new();
        let mut copied = 0;
        for (index, &word) in words.iter().enumerate() {
            let mut replace = |last: usize, value: usize| {
                text.extend(&directive[copied..tokens[index].start]);
                text.extend(value.to_string().bytes());
                copied = tokens[last].end;
            };
            let is_name = words[..index].iter().rev().take(2).any(|it| *it == b"defined");
            let rest = &words[index + 1..];
            if word == INCLUDE_LEVEL && level > 0 && !is_name {
                replace(index, level);
            } else if rest.first().is_some_and(|next| *next == b"(")
                && self.asks_for_header(word)
                && let Some(close) = rest.iter().position(|it| *it == b")")
                && let Some(name) = self.header_name(&rest[1..close].concat(), word)
                && let Some(is_found) = answer(&name)
            {
                replace(index + 1 + close, is_found.into());
            }
        }
        [&text, &directive[copied..]].concat()
    }

    /// It is `__has_include`, or a macro that only passes its argument on to that.
    fn asks_for_header(&self, word: &[u8]) -> bool {
        let passes_on = |definition: &&[u8]| {
            let parts = definition.split(|&byte| !is_in_word(byte)).filter(|it| !it.is_empty());
            let has_no_logic = !definition.iter().any(|byte| b"!&|?".contains(byte));
            has_no_logic && matches!(parts.collect_vec()[..], [a, HAS_INCLUDE, b] if a == b)
        };
        word.starts_with(HAS_INCLUDE) || self.macros.get(word).is_some_and(passes_on)
    }

    fn header_name(&self, argument: &[u8], operator: &[u8]) -> Option<HeaderName> {
        let expand = |name: &&[u8]| Some(self.macros.get(name)?.trim_ascii());
        let mut expansions =
            std::iter::successors(Some(argument), expand).take(self.macros.len() + 1);
        expansions.find_map(|text| HeaderName::parse(text, operator.ends_with(b"_next")))
    }
}
