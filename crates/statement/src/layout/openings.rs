//! Finds which lines a sentence of prose is about.

use regex_lite::Captures;

use crate::math::Expr;
use crate::pattern::{group, groups, pattern};
use crate::sentence::Sentence;

/// What a sentence says about the lines that it describes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Opening {
    /// "The next m lines".
    Lines(Expr),
    /// "The second line". `is_of_item` is set for "the first line of each query".
    Line { is_of_item: bool },
    /// "Each line", "the i-th of them", or nothing at all.
    Same,
}

/// Also returns the rest of the sentence.
pub fn opening(sentence: &Sentence) -> (Opening, String) {
    let lines = pattern!(
        r"({amount}) (?:(?:following|next|subsequent|more|further|remaining|nonempty|input|",
        r"separate|other) )*(?:lines|rows)\b|\b(?:next|follows?|following) ([VE]\d+) ",
        r"(?:line\b|[a-z]+s contain)|",
        r"^ (?:then |next |after that |finally |, |the |descriptions? of )*(?:follows? )?",
        r"([VE]\d+) (?:[a-z]+ ){1,3}follows?\b|^ (?:then|after that|next) (?:, )?(?:follows?|",
        r"there are|there follow|go|come) ([VE]\d+) (?:queries|edges|descriptions|blocks)\b",
    );
    let line = pattern!(
        r"\b(?:{ordinal}|next|following|only|single|one|subsequent|another|a|sole) (?:input |",
        r"separate )?line\b( (?:of|in|for) (?:each|every|the ith|a|an|the) (?:description of ",
        r"(?:a |an |each |the )?)?(\w+))?|^ (?:the )?(?:{ordinal}) (?:one|of them|contains)\b|",
        r"\b(?:next|following|{ordinal}) lines\b|^ (?:the |each |every |an? )?(?:input|",
        r"{test})(?: \w+)? (?:consists|contains|is|begins|starts|has)\b",
    );
    let shape = &sentence.shape;
    let head =
        pattern!(r"—|\b(?:where|denoting|representing)\b").split(shape).next().unwrap_or(shape);
    let without =
        |range: std::ops::Range<usize>| [&shape[..range.start], &shape[range.end..]].join("_");
    let is_about_values =
        |found: &Captures| pattern!(r"\b(?:integers|numbers)\b").is_match(&found[0]);
    let counted = lines.captures(head).filter(|found| !is_about_values(found)).and_then(|found| {
        let count = sentence.term(&groups(&found, &[1, 2, 3, 4]))?;
        Some((count, found.get(0)?.range()))
    });
    let single =
        line.captures(head).and_then(|found| Some((found.get(0)?.range(), group(&found, 2))));
    let declares = |stretch: &str| pattern!(r"\b(?:integer|number|string)s? V").is_match(stretch);
    match (counted, single) {
        (Some((count, at)), single)
            if single.as_ref().is_none_or(|_| !declares(&shape[..at.start])) =>
        {
            (Opening::Lines(count), shape[at.end..].into())
        }
        (_, Some((at, owner))) => {
            let is_of_item = !owner.is_empty()
                && !pattern!("^(?:input|test|case|set|data|file)").is_match(owner);
            (Opening::Line { is_of_item }, without(at))
        }
        _ => (Opening::Same, shape.clone()),
    }
}
