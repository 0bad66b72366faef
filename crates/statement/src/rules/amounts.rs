//! Reads the bounds of numbers that are put in words: "between 1 and 100", "positive".

use itertools::Itertools;
use regex_lite::Captures;

use super::clause::{Clause, for_each, place};
use super::formulas::comparison;
use super::limits::Limits;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Chain, Expr, Op};
use crate::pattern::{groups, pattern};
use crate::sentence::{Sentence, Source};

pub fn read_bounds(clause: &mut Clause) {
    read_special_value(clause);
    clause.take(pattern!(r"\b(positive|natural|nonnegative)\b"), |clause, found| {
        let low = Expr::Number((&found[1] != "nonnegative").into());
        let limits = Limits { low: Some(low), high: None };
        for_each(&numbers_meant(clause, found), |slot| limits.rules(clause, slot, |name| name))
    });
    let phrase = pattern!(
        r"(?:(absolute )(?:values? of (?:(?:all|the|each|any) )*)?)?(?:({names})|\b(?:integers?|",
        r"numbers?|elements?|values?|coordinates?|them|each|they)) (?:(?:is|are|an|a|all|each|",
        r"both|will|be|does|do|integers?|numbers?|which|that|in|the|range|ranges|lies?|input|,|",
        r"whose|with|values?|of|them|and|from|given|data|belongs?|to) | )*({limits})",
        r"((?: (?:by|in) (?:its |their |the )?absolute values?)?)",
    );
    clause.take(phrase, |clause, found| {
        let mut limits = Limits::read(clause, &found[3])?;
        if found.get(1).is_some() || !found[4].is_empty() {
            limits.low = Some(limits.high.as_ref()?.negated());
        }
        // In "n integers from 1 to 9", the name is their count.
        let is_count = pattern!(r"^V\d+ +(?:integers|numbers|values)\b").is_match(&found[0]);
        let subjects = match found.get(2).filter(|_| !is_count) {
            Some(names) => clause.all_named(names.as_str()),
            None => numbers_meant(clause, found),
        };
        for_each(&subjects, |slot| {
            limits.rules(clause, slot, |name| name).filter(|_| !slot.is_word)
        })
    });
    // "n·m does not exceed 10^6".
    let of_term = pattern!(r"(E\d+) (?:(?:is|does|over all {test}) )*({limits})");
    clause.take(of_term, |clause, found| {
        let tests = Limits::read(clause, &found[2])?.tests(&clause.sentence.term(&found[1])?);
        Some(tests.iter().map(|it| comparison(clause, it)).collect::<Option<Vec<_>>>()?.concat())
    });
    read_story_bounds(clause);
}

/// "Each weight is between 1 and 9" calls a value by a noun from the story. It is taken for the one
/// value that has no name in any formula, and is still quoted.
fn read_story_bounds(clause: &mut Clause) {
    let phrase = pattern!(
        r"(?:^ (?:each|every|all|the) (?:[a-z]+ ){1,6}(?:is|are|be|do|does)(?: in| the| range)*|",
        r"\bnumber of {test}(?: [a-z]+){0,2} ,) ({limits})",
    );
    clause.take(phrase, |clause, found| {
        let told = clause.context.sentences.iter().filter(|it| it.source != Source::Legend);
        let compared = told.flat_map(Sentence::chains).flat_map(Chain::terms);
        let compared = compared.filter_map(Expr::as_name).collect_vec();
        let is_open = |slot: &Slot| compared.iter().all(|it| it.base != slot.value.name.base);
        let subjects = clause.implied(|slot| !slot.is_word && is_open(slot));
        let [slot] = subjects[..] else { return None };
        let is_meant = slot.is_list() != clause.declares() && !found[0].contains("total");
        let rules = Limits::read(clause, &found[1])?.rules(clause, slot, |name| name);
        clause.is_inexact |= is_meant;
        rules.filter(|_| is_meant)
    });
}

/// "With at most 4 digits after the decimal point".
pub fn read_decimals(clause: &mut Clause) {
    let phrase = pattern!(
        r"(?:\b(?:with|to) )?(?:(?:{at most}|exactly) )?({amount}) ",
        r"(?:(?:decimal )?digits? after (?:the )?(?:decimal )?point|decimal places?)",
    );
    clause.take(phrase, |clause, found| {
        let places =
            clause.sentence.term(&found[1])?.constant()?.try_into().ok().filter(|it| *it <= 15)?;
        let named = clause.all_named(&clause.sentence.shape[..place(found).start]);
        let is_meant = |slot: &&Slot| {
            slot.decimals() > 0
                || !clause.declares() && named.iter().any(|it| it.value.id == slot.value.id)
        };
        let subjects = clause.layout.slots.iter().filter(is_meant).collect_vec();
        for_each(&subjects, |slot| Some(vec![Rule::Decimals(slot.value.id, places)]))
    });
}

/// "Each number is either -1 or between 1 and k".
fn read_special_value(clause: &mut Clause) {
    let phrase = pattern!(
        r"\bis (?:either )?(?:(N\d+) (?:, )?or (?:an integer )?({limits})|({limits})",
        r"(?: \( inclusive \))? or (N\d+))",
    );
    clause.take(phrase, |clause, found| {
        let special = clause.sentence.term(&groups(found, &[1, 4]))?;
        let limits = Limits::read(clause, &groups(found, &[2, 3]))?;
        for_each(&numbers_meant(clause, found), |slot| {
            let name = Expr::Name(slot.value.name.clone());
            let range = limits.tests(&name).into_iter().reduce(|a, b| a.with(Op::And, b))?;
            let test = name.with(Op::Equal, special.clone()).with(Op::Or, range);
            Some(vec![clause.holds_of(slot, |_| test.clone())?])
        })
    });
}

/// The numbers that a phrase without a name of its own speaks of. A count is not among them.
fn numbers_meant<'a>(clause: &Clause<'a>, found: &Captures) -> Vec<&'a Slot> {
    let is_declared_here = |slot: &Slot| slot.sentence == Some(clause.number);
    let is_meant = |slot: &Slot| !slot.is_word && (is_declared_here(slot) || !clause.declares());
    if clause.says(pattern!(
        r"\ball (?:the )?(?:(?:input|given) (?:numbers|integers|values)|(?:numbers|integers|",
        r"values) (?:given )?in (?:the )?input)",
    )) {
        return clause.layout.slots.iter().filter(|slot| !slot.is_word).collect();
    }
    if !clause.declares()
        && clause.says(pattern!(r"\b(?:all|any|each) (?:the |given )*coordinates?\b"))
    {
        let is_coordinate = |slot: &&Slot| {
            let told = slot.sentence.map_or("", |it| &clause.context.sentences[it].shape);
            let is_called_so = slot.value.name.base.is_empty() && told.contains("coordinate");
            (is_called_so || pattern!("^[xyzXYZ]$").is_match(&slot.value.name.base))
                && !slot.is_word
        };
        return clause.layout.slots.iter().filter(is_coordinate).collect();
    }
    let lists = clause
        .layout
        .slots
        .iter()
        .filter(|slot| is_declared_here(slot) && slot.value.span.is_some());
    let nearby = &clause.sentence.shape[place(found).start..];
    if let Ok(list) = lists.exactly_one()
        && pattern!(r"^(?:\w+ ){0,4}(?:integers|numbers)\b").is_match(nearby)
    {
        return vec![list];
    }
    let is_named =
        pattern!(r"V\d+ (?:is|are)\b").is_match(&clause.sentence.shape[..place(found).end]);
    if clause.declares() || is_named {
        clause.subjects(place(found), is_meant)
    } else {
        clause.implied(is_meant)
    }
}
