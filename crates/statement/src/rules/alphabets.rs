//! Reads which characters a string may have, and which few values a number or a word may take.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::clause::{Clause, for_each, place};
use super::formulas::symbol;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::Expr;
use crate::pattern::{group, pattern};

/// The characters that have names.
const NAMED: [(&str, &str); 12] = [
    ("question mark", "?"),
    ("asterisk", "*"),
    ("underscore", "_"),
    ("hyphen", "-"),
    ("comma", ","),
    ("dot", "."),
    ("period", "."),
    ("zero", "0"),
    ("one", "1"),
    ("parenthes", "()"),
    ("round bracket", "()"),
    ("binary", "01"),
];

fn letters(range: RangeInclusive<char>) -> Vec<String> {
    range.map(String::from).collect()
}

pub fn read(clause: &mut Clause) {
    read_sets(clause);
    let mut has_range = false;
    let range = pattern!(r"(?:\b(?:from|between) )?([QN]\d+) (?:(?:to|through|-|—)|(?:, [QN]\d+ )*(?:, )?…(?: ,)?(?: or| and)?) ([QN]\d+)|\bbetween ([QN]\d+) and ([QN]\d+)|(E\d+)");
    clause.take(range, |clause, found| {
        let ends = match &clause.sentence.terms(&(1..6).map(|at| group(found, at)).join(" "))[..] {
            [Expr::Run(first, last)] => [symbol(first)?, symbol(last)?],
            [first, last] => [symbol(first)?, symbol(last)?],
            _ => return None,
        };
        let [first, last] = ends.map(|end| end.chars().exactly_one().ok().filter(char::is_ascii_alphanumeric));
        let rules = alphabet(clause, place(found).start, letters(first?..=last?))?;
        has_range = true;
        Some(rules)
    });
    let class = pattern!(
        r"\b((?:(?:lower ?case|upper ?case|lower|upper|case|small|capital|large|big|english|latin|alphabet|and|or|/|,) )*)",
        r"(?:letters?|alphabets?)\b(?: of (?:the )?(?:english|latin) alphabet)?|",
        r"\b((?:lower|upper) ?case (?:english |latin )?)(?:characters?|symbols?|strings?)\b|\b(?:decimal )?(digits?)\b",
    );
    let has_quotes = clause.says(pattern!(r"Q\d"));
    clause.take(class, |clause, found| {
        let words = [group(found, 1), group(found, 2)].concat();
        let is_lower = pattern!("lower|small").is_match(&words);
        let is_upper = pattern!("upper|capital|large|big").is_match(&words);
        let is_any = !is_lower && !is_upper && pattern!("english|latin").is_match(&words);
        let is_digits = found.get(3).is_some();
        // In "the digits 0 and 1" and "letters from `a` to `e`", the noun only introduces a list.
        let is_listed = pattern!(r"^ (?:[:,(—] |only |either |each |is )*[QN]\d").is_match(&clause.rest[place(found).end..]);
        let is_narrowed = has_range && !clause.says(pattern!(r"\b(?:letters|digits) (?:\([^)]*\) )?(?:,|and|or) "));
        if is_listed || is_narrowed || (is_any || is_digits) && has_quotes && clause.says(pattern!(r"\b(?:each|either)\b")) {
            return Some(Vec::new());
        }
        let classes = [(is_lower || is_any, 'a'..='z'), (is_upper || is_any, 'A'..='Z'), (is_digits, '0'..='9')];
        let members = classes.into_iter().filter(|class| class.0).flat_map(|class| letters(class.1)).collect_vec();
        alphabet(clause, place(found).start, members).filter(|_| !is_digits || !clause.says(pattern!(r"\bbinary\b")))
    });
    let named = pattern!(r"\b(?:question marks?|asterisks?|underscores?|hyphens?|commas|dots|periods|zeroe?s and ones|parentheses|round brackets|binary)\b");
    clause.take(named, |clause, found| {
        let members = NAMED.iter().filter(|(name, _)| found[0].contains(name)).flat_map(|(_, signs)| signs.chars());
        alphabet(clause, place(found).start, members.map(String::from).collect())
    });
    clause.take(pattern!(r"Q\d+|N\d+(?:(?: ,)?(?: and| or)? N\d+)+"), |clause, found| {
        let members = clause.sentence.terms(&found[0]).iter().map(symbol).collect::<Option<Vec<_>>>()?;
        let is_seen = |member: &String| clause.layout.slots.iter().any(|slot| slot.seen.contains(member));
        let is_listed = clause.says(pattern!(r"\b(?:either|one of|or)\b"));
        let are_members = members.iter().all(|it| !it.contains(' ') && (it.chars().count() == 1 || is_listed || is_seen(it)));
        alphabet(clause, place(found).start, members).filter(|_| are_members)
    });
    let brackets = pattern!(r"\b(?:(regular|balanced|correct|valid) )?(?:bracket|parenthesis) (?:sequence|string)s?\b");
    clause.take(brackets, |clause, found| {
        for_each(&clause.subjects(place(found), |slot| slot.is_word), |slot| {
            let id = slot.value.id;
            let balanced = found.get(1).map(|_| Rule::Balanced(id));
            Some([Rule::OneOf(id, letters('('..=')'))].into_iter().chain(balanced).collect())
        })
    });
}

/// "B_i is 0 or 1".
fn read_sets(clause: &mut Clause) {
    let phrase = pattern!(
        r"(?:({names})|\b(?:each (?:of them|number|integer|element|value)|which)) +(?:is|are|equals?|can be|will be) ",
        r"(?:(?:either|one|of|equal|to|each|all|an|integer|only) )*([NQ]\d+(?:(?: ,| or| , or| , and) [NQ]\d+)+)",
    );
    clause.take(phrase, |clause, found| {
        let members = clause.sentence.terms(&found[2]).iter().map(symbol).collect::<Option<Vec<_>>>()?;
        let goes_on = pattern!("^ (?:, )?(?:…|or|to|through)").is_match(&clause.rest[place(found).end..]);
        let subjects = found.get(1).map_or_else(|| clause.implied(Slot::is_list), |it| clause.all_named(it.as_str()));
        for_each(&subjects, |slot| Some(vec![Rule::OneOf(slot.value.id, members.clone())])).filter(|_| !goes_on)
    });
}

fn alphabet(clause: &Clause, at: usize, members: Vec<String>) -> Option<Vec<Rule>> {
    let subjects = clause.subjects(at..at, |slot| slot.is_word);
    for_each(&subjects, |slot| Some(vec![Rule::OneOf(slot.value.id, members.clone())])).filter(|_| !members.is_empty())
}
