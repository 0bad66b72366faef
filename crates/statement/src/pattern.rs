//! Regular expressions that are compiled once, with short names for the parts that many share.

use regex_lite::{Captures, Regex};

/// These match the [shape](crate::sentence::Sentence::shape) of a sentence. A name may use only
/// the names below it.
const PARTS: [(&str, &str); 8] = [
    (
        "{limits}",
        concat!(
            "(?:between {amount} (?:and|to) {amount}|from {amount} (?:to|through|up to) {amount}|",
            "(?:{at least}|(?:greater|more) than) {amount}",
            "(?: and (?:{at most}|less than) {amount})?|",
            r"(?:range|interval|segment|in) \[ {amount} [,;] {amount} \]|",
            "(?:{at most}|(?:less|smaller) than) {amount})",
        ),
    ),
    ("{names}", r"V\d+(?:(?: ,| and| , and)? V\d+)*"),
    ("{amounts}", r"(?:[NQ]\d+(?:(?: ,| or| , or)? [NQ]\d+)*)"),
    (
        "{amount}",
        r"(?:[VEN]\d+|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b)",
    ),
    (
        "{at most}",
        concat!(
            "(?:at most|up to|bounded by|(?:not|no|never) (?:be )?",
            "(?:exceed(?:s|ing)?|(?:more|greater|larger|longer|bigger) than)|",
            "(?:less|smaller) (?:than or equal to|or equal (?:to|than)))",
        ),
    ),
    (
        "{at least}",
        "(?:at least|(?:not|no) (?:less|fewer|smaller|shorter) than|greater than or equal to)",
    ),
    ("{test}", "(?:test ?cases?|tests?|cases?|(?:data ?)?sets?(?: of input data)?|scenarios?)"),
    (
        "{ordinal}",
        "(?:first|second|third|fourth|fifth|sixth|seventh|eighth|1st|2nd|3rd|[4-8]th|last|final)",
    ),
];

pub fn compile(source: &str) -> Regex {
    let source =
        PARTS.iter().fold(source.to_owned(), |text, (name, part)| text.replace(name, part));
    Regex::new(&source).expect("the patterns are fixed, and the tests compile them")
}

/// The pieces are joined, so that a long pattern can take several lines.
macro_rules! pattern {
    ($($piece:literal),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::pattern::compile(concat!($($piece),+)));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// The text of a group, which is empty if the group took no part in the match.
pub fn group<'t>(found: &Captures<'t>, number: usize) -> &'t str {
    found.get(number).map_or("", |group| group.as_str())
}

/// The text of whichever of these groups took part in the match.
pub fn groups(found: &Captures, numbers: &[usize]) -> String {
    numbers.iter().map(|&number| group(found, number)).collect()
}

/// Applies each replacement in turn, everywhere.
pub fn rewrite(text: &str, replacements: &[(&Regex, &str)]) -> String {
    let replace = |text: String, (from, to): &(&Regex, &str)| from.replace_all(&text, *to).into();
    replacements.iter().fold(text.to_owned(), replace)
}
