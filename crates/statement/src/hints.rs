//! Notices what a statement says about how answers are compared.

use itertools::Itertools;

use crate::page::Page;
use crate::pattern::{groups, pattern};
use crate::sentence::split;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// A key of `problem.toml`, with its value as TOML writes it.
    Setting { key: &'static str, value: String },
    /// Several outputs are right, so the problem needs a checker.
    AnyAnswer,
}

pub fn hints(page: &Page) -> Vec<Hint> {
    let [output, legend, remarks] = [&page.output, &page.legend, &page.remarks]
        .map(|part| part.iter().flat_map(|text| split(text)).map(str::to_lowercase).collect_vec());
    let all = || output.iter().chain(&legend).chain(&remarks);
    let any_case = pattern!(
        r"in any (?:letter )?(?:case|register)|(?:any|either) case \(|case[- ]insensitive|",
        r"arbitrary case|(?:can|may).*(?:upper|lower)[- ]?(?:case)? or (?:in )?(?:upper|lower)|",
        r"case.{0,20} (?:does not|doesn't) matter|\byes\b.*\byes\b.*(?:recogni|accepted)",
    );
    let mut of_output = output.iter().chain(all().filter(|text| text.contains("yes")));
    let ignore_case = Hint::Setting { key: "compare", value: "\"ignore-case\"".into() };
    let ignore_case = of_output.any(|text| any_case.is_match(text)).then_some(ignore_case);
    let of_error = all().filter(|text| pattern!("(?:absolute|relative) error").is_match(text));
    let tolerance =
        tolerance(&output.join(" ")).or_else(|| tolerance(&of_error.cloned().join(" ")));
    let mut hints = tolerance.into_iter().chain(ignore_case).collect_vec();
    // A second output that is accepted may differ only in its digits or its case.
    let has_second =
        pattern!(r"\balso (?:be )?(?:accepted|acceptable|(?:considered|judged) correct)");
    let is_open = all()
        .any(|text| allows_any(text) || hints.is_empty() && has_second.is_match(text))
        || output.iter().any(|text| text.contains("choose any"))
        || asks_for_example(&legend, &output);
    hints.extend(is_open.then_some(Hint::AnyAnswer));
    hints
}

fn allows_any(sentence: &str) -> bool {
    let any = pattern!(
        r"\b(?:print|output|display|return|report)(?:ing)? (?:out )?(?:any|either one|",
        r"an arbitrary|one (?:of them|such|possible|valid|example|way|solution)|",
        r"one(?: of those)?\.)|\b(?:give|construct) any (?:valid|solution)|",
        r"\b(?:any(?:one)?|either)\b.{0,60} (?:is|are|be) (?:\w+ )?(?:accept(?:ed|able)|",
        r"judged as correct)|\bany .{0,40}(?:will do|(?:may|can) be (?:printed|output))|",
        r"\b(?:print|output|list)\w*\b.*\bin (?:an )?(?:any|arbitrary) order|",
        r"\b(?:multiple|several|many|more than one) .*\b(?:find|print|output|give) any",
    );
    let is_of_form = pattern!(r"any (?:case|register|letter)|error|precision|\byes\b.*\byes\b");
    any.is_match(sentence) && !is_of_form.is_match(sentence)
}

/// "Find a pair that satisfies the conditions" has many answers, unless the statement picks one.
fn asks_for_example(legend: &[String], output: &[String]) -> bool {
    let example = pattern!(
        r"(?:^|, |\b(?:to|and|should|must|please) )(?:construct (?:a|an|one|any|such)|",
        r"(?:find|show|give) (?:(?:one|any) (?:such|possible|valid|way|of)|",
        r"(?:a|an|one|any) (?:\S+ ){1,8}(?:that satisf\w+|satisfying)))\b",
    );
    let picks =
        pattern!(r"lexicographical|\bunique|\bexactly one (?:such|solution|answer)|\bmodulo\b");
    let shows = pattern!(r"\b(?:format|lines|integers|space\w*|order)\b");
    let says =
        |phrase: &regex_lite::Regex| legend.iter().chain(output).any(|it| phrase.is_match(it));
    says(example) && !says(picks) && output.iter().any(|text| shows.is_match(text))
}

fn tolerance(text: &str) -> Option<Hint> {
    let topic = pattern!(
        "error|precis|accura|differ|absolute|relative|toleran|within|at least|correct|accepted"
    );
    let bound = pattern!(
        r"(?:(\d+(?:\.\d+)?) ?· ?)?(?:10 ?\^\{? ?[-—] ?|1e ?- ?)0?(\d+)|\b0\.(0*1)\b|",
        r"(?:at least|(?:precision|accuracy) of|(?:accurate|correct|precise) (?:up )?to) (\d+) ",
        r"(?:\w+ )?(?:decimal|(?:digits|places|signs) after)",
    );
    let found =
        bound.captures(&text[topic.find(text)?.start()..]).or_else(|| bound.captures(text))?;
    let places = found.get(3).map_or_else(|| groups(&found, &[2, 4]), |it| it.len().to_string());
    let key = match (text.contains("absolute"), text.contains("relative")) {
        (true, false) => "absolute-tolerance",
        (false, true) => "relative-tolerance",
        _ => "tolerance",
    };
    let lead = found.get(1).map_or("1", |lead| lead.as_str());
    Some(Hint::Setting { key, value: format!("{lead}e-{places}") })
}
