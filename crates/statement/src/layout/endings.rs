//! Notices cases that are not counted, and go on up to a closing line or the end of the input.

use itertools::Itertools;

use super::model::Span;
use crate::pattern::pattern;
use crate::sentence::{Sentence, Source};

/// "The input ends with a line `0 0`" declares no values.
pub fn is_about_closing(sentence: &Sentence) -> bool {
    let closing = pattern!(
        r"\b(?:terminat\w+|(?:input|file|{test}) (?:is |will )?(?:end|finish)\w*|",
        r"last line of (?:the )?input (?:is|will contain) [NQ]\d+|end of (?:the |all )?(?:input|",
        r"{test})|not (?:to )?be processed|(?:last|final) (?:{test}|problem) is followed|",
        r"(?:follows?|after) the (?:last|final) (?:{test}|problem))\b",
    );
    let says_more = pattern!(r"^ (?:the )?input (?:consists|contains|is a)\b|{limits}|guarantee");
    closing.is_match(&sentence.shape) && !says_more.is_match(&sentence.shape)
}

/// The words tell that the cases are not counted, and the samples tell the closing line.
pub fn span(sentences: &[Sentence], samples: &[&str]) -> Option<Span> {
    let input = || sentences.iter().filter(|it| it.source == Source::Input);
    let last = samples.iter().map(|it| it.trim_end().lines().last().unwrap_or_default());
    let last = last.map(|line| line.split_whitespace().join(" ")).all_equal_value().ok();
    let looks_closing = pattern!(r"^(?:(?:-1|0)(?:\.0+)? ?)+$|^(?i:end|[#*.$])$");
    let at_end = pattern!(r"\b(?:end of (?:the )?file|eof)\b");
    let several = pattern!(
        r"\b(?:input|file|there) (?:\w+ ){1,6}(?:several|multiple|(?:series|sequence|number) of|",
        r"{limits}) (?:test ?cases|cases|data ?sets)\b|\beach line of (?:the )?input\b|",
        r"\b(?:one|a) (?:test )?case per line",
    );
    let says = |phrase: &regex_lite::Regex| input().any(|it| phrase.is_match(&it.shape));
    let is_counted = says(pattern!(r"\bthe number of (?:\w+ )?{test}\b"));
    match last.filter(|line| looks_closing.is_match(line) && !says(at_end)) {
        Some(line) if input().any(is_about_closing) => Some(Span::until(Some(&line))),
        _ => (says(at_end) || says(several) && !is_counted).then(|| Span::until(None)),
    }
}
