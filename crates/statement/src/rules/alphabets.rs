//! Reads which characters a string may have, and which few values a number or a word may take.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::clause::{Clause, for_each, place};
use super::formulas::symbol;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op};
use crate::pattern::{group, groups, pattern};

fn letters(range: RangeInclusive<char>) -> Vec<String> {
    range.map(String::from).collect()
}

pub fn read(clause: &mut Clause) {
    read_sets(clause);
    read_flags(clause);
    let mut has_range = false;
    let range = pattern!(
        r"(?:\b(?:from|between) )?([QN]\d+) (?:(?:to|through|-|—)|(?:, )?…(?: ,)?",
        r"(?: or| and)?) ([QN]\d+)|\bbetween ([QN]\d+) and ([QN]\d+)|(E\d+)",
    );
    clause.take(range, |clause, found| {
        let ends = match &clause.sentence.terms(&(1..6).map(|at| group(found, at)).join(" "))[..] {
            [Expr::Run(first, last) | Expr::Binary(Op::Subtract, first, last)] => {
                [symbol(first)?, symbol(last)?]
            }
            [Expr::List(items)] if matches!(items[0], Expr::Quoted(_)) => {
                return alphabet(
                    clause,
                    place(found).start,
                    items.iter().map(symbol).collect::<Option<_>>()?,
                );
            }
            [first, last] => [symbol(first)?, symbol(last)?],
            _ => return None,
        };
        let [first, last] =
            ends.map(|end| end.chars().exactly_one().ok().filter(char::is_ascii_alphanumeric));
        let rules = alphabet(clause, place(found).start, letters(first?..=last?))?;
        has_range = true;
        Some(rules)
    });
    let class = pattern!(
        r"\b((?:(?:lower ?case|upper ?case|lower|upper|case|small|capital|large|big|english|",
        r"latin|alphabet|and|or|/|,) )*)(?:letters?|alphabets?)\b(?: of (?:the )?(?:english|",
        r"latin) alphabet)?|\b((?:lower|upper) ?case (?:english |latin )?)(?:characters?|",
        r"symbols?|strings?)\b|\b(?:decimal )?(digits?)\b",
    );
    let has_quotes = clause.says(pattern!(r"Q\d"));
    clause.take(class, |clause, found| {
        let words = groups(found, &[1, 2]);
        let is_lower = pattern!("lower|small").is_match(&words);
        let is_upper = pattern!("upper|capital|large|big").is_match(&words);
        let is_any = !is_lower && !is_upper && pattern!("english|latin").is_match(&words);
        let is_digits = found.get(3).is_some();
        // In "the digits 0 and 1" and "letters from `a` to `e`", the noun only introduces a list.
        let is_listed = pattern!(r"^ (?:[:(—] |only |either |each |is )*[QN]\d")
            .is_match(&clause.rest[place(found).end..]);
        let is_narrowed = has_range
            && !clause.says(pattern!(r"\b(?:letters|digits) (?:\([^)]*\) )?(?:,|and|or) "));
        // In "`a` (a lowercase letter)", it only describes one character.
        let is_gloss =
            pattern!(r"Q\d+ \( (?:an? |the )?$").is_match(&clause.rest[..place(found).start]);
        if is_gloss
            || is_listed
            || is_narrowed
            || (is_any || is_digits) && has_quotes && clause.says(pattern!(r"\b(?:each|either)\b"))
        {
            return Some(Vec::new());
        }
        // "Latin letters" often means one case, which the samples then show.
        let shows = |case: fn(char) -> bool| {
            clause.layout.slots.iter().flat_map(|it| &it.seen).any(|word| word.contains(case))
        };
        let (has_lower, has_upper) =
            (is_any && shows(char::is_lowercase), is_any && shows(char::is_uppercase));
        clause.is_inexact |= is_any && !(has_lower && has_upper);
        let classes = [
            (is_lower || has_lower, 'a'..='z'),
            (is_upper || has_upper, 'A'..='Z'),
            (is_digits, '0'..='9'),
        ];
        let members = classes
            .into_iter()
            .filter(|class| class.0)
            .flat_map(|class| letters(class.1))
            .collect_vec();
        alphabet(clause, place(found).start, members)
            .filter(|_| !is_digits || !clause.says(pattern!(r"\bbinary\b")))
    });
    let named = pattern!(
        r"\b(?:(question marks?)|(asterisks?)|(underscores?)|(hyphens?)|(commas)|(dots|periods)|",
        r"(zeroe?s and ones|binary)|(parentheses|round brackets))\b",
    );
    clause.take(named, |clause, found| {
        let mut signs = ["?", "*", "_", "-", ",", ".", "01", "()"].into_iter().zip(1..);
        let members = signs.find(|(_, at)| found.get(*at).is_some())?.0.chars().collect_vec();
        // In "the colours of the dots", the word names no character, and no sample has one.
        let mut seen = clause.layout.slots.iter().flat_map(|slot| &slot.seen);
        let is_seen = seen.any(|word| word.contains(&members[..]));
        clause.is_inexact |= !is_seen;
        alphabet(clause, place(found).start, members.into_iter().map(String::from).collect())
            .filter(|_| is_seen)
    });
    clause.take(pattern!(r"Q\d+|N\d+(?:(?: ,)?(?: and| or)? N\d+)+"), |clause, found| {
        let members =
            clause.sentence.terms(&found[0]).iter().map(symbol).collect::<Option<Vec<_>>>()?;
        let is_seen =
            |member: &String| clause.layout.slots.iter().any(|slot| slot.seen.contains(member));
        let is_listed = clause.says(pattern!(r"\b(?:either|one of|or)\b"));
        let are_members = members
            .iter()
            .all(|it| !it.contains(' ') && (it.chars().count() == 1 || is_listed || is_seen(it)));
        alphabet(clause, place(found).start, members).filter(|_| are_members)
    });
    let brackets = pattern!(
        r"\b(?:(regular|balanced|correct|valid) )?(?:bracket|parenthesis) (?:sequence|string)s?\b"
    );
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
        r"(?:(?:({names})|\b(?:each(?: of them| number| integer| element| value)?|which)) +",
        r"(?:is|are|equals?|can be|will be)|\bsingle digit) (?:(?:either|one|of|equal|to|each|",
        r"all|an?|integer|only) )*([NQ]\d+(?:(?: ,| or| , or| , and)(?: to| a)? [NQ]\d+)+)",
    );
    clause.take(phrase, |clause, found| {
        let members =
            clause.sentence.terms(&found[2]).iter().map(symbol).collect::<Option<Vec<_>>>()?;
        let goes_on =
            pattern!("^ (?:, )?(?:…|or|to|through)").is_match(&clause.rest[place(found).end..]);
        let subjects = found
            .get(1)
            .map_or_else(|| clause.implied(Slot::is_list), |it| clause.all_named(it.as_str()));
        for_each(&subjects, |slot| Some(vec![Rule::OneOf(slot.value.id, members.clone())]))
            .filter(|_| !goes_on)
    });
}

/// "The i-th of them is 1 if the lamp is on, and 0 otherwise".
fn read_flags(clause: &mut Clause) {
    let flag = pattern!(
        r"\b(?:is|equals?(?: to)?) (N\d+) (?:, )?(?:if|in case)\b[^.]*?(?:(N\d+) (?:, )?",
        r"(?:otherwise|if|in case)\b|otherwise (?:it )?(?:is|equals) (N\d+))",
    );
    clause.take(flag, |clause, found| {
        let members = clause.sentence.terms(&(1..4).map(|at| group(found, at)).join(" "));
        let members = members.iter().map(symbol).sorted().collect::<Option<Vec<_>>>()?;
        let is_all = members == ["0", "1"] && !clause.rest[place(found).end..].contains('N');
        let subjects = clause.subjects(place(found), |slot| slot.is_list() || slot.is_word);
        (is_all && subjects.len() == 1).then(|| vec![Rule::OneOf(subjects[0].value.id, members)])
    });
}

fn alphabet(clause: &Clause, at: usize, members: Vec<String>) -> Option<Vec<Rule>> {
    let subjects = clause.subjects(at..at, |slot| slot.is_word);
    for_each(&subjects, |slot| Some(vec![Rule::OneOf(slot.value.id, members.clone())]))
        .filter(|_| !members.is_empty())
}
