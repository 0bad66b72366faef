//! Notices what a statement says about how answers are compared.

use crate::pattern::{group, pattern};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// A key of `problem.toml`, with its value as TOML writes it.
    Setting { key: &'static str, value: String },
    /// Several outputs are right, so the problem needs a checker.
    AnyAnswer,
}

pub fn hints(output: &[String]) -> Vec<Hint> {
    let text = output.join(" ").to_lowercase();
    let any_case = pattern!(
        r"in any (?:letter )?(?:case|register)|(?:any|either) case \(|case[- ]insensitive|",
        r"arbitrary case|(?:upper|lower)[- ]?(?:case)? or (?:in )?(?:upper|lower)",
    );
    let any_answer = pattern!(
        r"(?:print|output|return|find)(?:ing)? any\b|any (?:one )?(?:of (?:them|these|those)|",
        r"such \w+|\w+ (?:answer|solution)) (?:will|is|may|can)|any (?:one )?will be|",
        r"in (?:any|arbitrary) order|any of them|(?:print|output) (?:an arbitrary|one of them)|",
        r"(?:print|output|find) one (?:such|possible|valid)",
    );
    let ignore_case = any_case
        .is_match(&text)
        .then(|| Hint::Setting { key: "compare", value: "\"ignore-case\"".into() });
    tolerance(&text)
        .into_iter()
        .chain(ignore_case)
        .chain(any_answer.is_match(&text).then_some(Hint::AnyAnswer))
        .collect()
}

fn tolerance(text: &str) -> Option<Hint> {
    let bound = pattern!(
        r"(?:error|precision|accuracy|differ|absolute|relative)[^.]*?(?:10 ?\^\{? ?- ?(\d+)|",
        r"1e-(\d+)|0\.(0*1)\b)",
    );
    let found = bound.captures(text)?;
    let places = found
        .get(3)
        .map_or_else(|| [group(&found, 1), group(&found, 2)].concat(), |it| it.len().to_string());
    let key = match (text.contains("absolute"), text.contains("relative")) {
        (true, false) => "absolute-tolerance",
        (false, true) => "relative-tolerance",
        _ => "tolerance",
    };
    Some(Hint::Setting { key, value: format!("1e-{places}") })
}
