//! Reads what is said of whole lists and of single numbers: sorted, a permutation, even.

use super::clause::{Clause, for_each, place};
use super::distinct;
use super::formulas::in_order;
use super::quantifiers::kind;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op};
use crate::pattern::{group, groups, pattern};

pub fn read(clause: &mut Clause) {
    read_permutations(clause);
    distinct::read(clause);
    read_order(clause);
    read_divisors(clause);
    read_counts(clause);
}

fn is_array(slot: &Slot) -> bool {
    slot.is_list() && !slot.is_word
}

fn read_permutations(clause: &mut Clause) {
    let phrase = pattern!(
        r"\bpermutations?\b(?: of (?:the )?(?:integers |numbers )?(?:(E\d+)|(?:from )?(N\d+) ",
        r"(?:to|through) ({amount}))| of (?:length|size) {amount}| of {amount} (?:elements|",
        r"integers|numbers))?",
    );
    clause.take(phrase, |clause, found| {
        let range = match clause.sentence.term(group(found, 1)) {
            Some(Expr::List(mut items)) if items.len() == 1 => items.pop(),
            other => other,
        };
        let range = match range {
            Some(Expr::Run(low, high)) => Some((*low, *high)),
            Some(_) => return None,
            None => {
                clause.sentence.term(group(found, 2)).zip(clause.sentence.term(group(found, 3)))
            }
        };
        let is_of_something_else =
            pattern!(r"^ of (?:the )?V").is_match(&clause.rest[place(found).end..]);
        let subjects =
            clause.subjects(place(found), |slot| is_array(slot) && !is_of_something_else);
        // Of a table, it could be meant for each row or for the whole.
        clause.is_inexact |= subjects.iter().any(|slot| slot.dimensions().len() > 1);
        for_each(&subjects, |slot| {
            let mut rules = vec![Rule::Distinct(vec![slot.value.id])];
            let starts_at_zero = slot.seen.iter().any(|word| word == "0");
            let count = slot.dimensions().last()?.count();
            let (low, high) = range.clone().unwrap_or_else(|| {
                (Expr::Number((!starts_at_zero).into()), count.plus(-i128::from(starts_at_zero)))
            });
            rules.push(clause.holds_of(slot, |name| low.clone().with(Op::AtMost, name))?);
            rules.push(clause.holds_of(slot, |name| name.with(Op::AtMost, high.clone()))?);
            Some(rules)
        })
    });
}

fn read_order(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:(?:sorted|given|listed|ordered) )?(?:in (?:the |an? )?)?(strictly )?",
        r"(nondecreasing|nondescending|increasing|ascending|nonincreasing|nonascending|",
        r"decreasing|descending)(?: order)?\b",
    );
    clause.take(phrase, |clause, found| {
        let is_loose = found[2].starts_with("non");
        let rises = is_loose == found[2].contains("de");
        let op = if found.get(1).is_some() { Op::Less } else { Op::AtMost };
        // "Increasing" alone may or may not allow equal neighbours.
        clause.is_inexact |= op == Op::AtMost && !is_loose;
        let subjects = clause.subjects(place(found), is_array);
        let is_clear = subjects.len() == 1 || subjects.iter().all(|slot| slot.value.span.is_some());
        for_each(&subjects, |slot| in_order(clause, slot, op, rises)).filter(|_| is_clear)
    });
}

fn read_divisors(clause: &mut Clause) {
    let phrase = pattern!(
        r"({names}|E\d+|\bboth|\bthey) +(?:is|are) (?:(?:an?|always|both|all|also) )*",
        r"(?:(even|odd|prime)\b|(?:multiples? of|divisible by) ({amount}))|",
        r"\b(even|odd|prime) +(?:integers?|numbers?) ({names})",
    );
    clause.take(phrase, |clause, found| {
        let (tags, word) = (groups(found, &[1, 5]), groups(found, &[2, 4]));
        let divisor = clause.sentence.term(group(found, 3)).unwrap_or(Expr::Number(2));
        let test = |term: Expr| match &*word {
            "prime" => Expr::Call("prime", vec![term]),
            _ => term
                .with(Op::Remainder, divisor.clone())
                .with(Op::Equal, Expr::Number((word == "odd").into())),
        };
        let slots = match &*tags {
            "both" | "they" if clause.declares() => clause.implied(|_| true),
            _ if tags.starts_with('E') => return clause.holds(&test(clause.sentence.term(&tags)?)),
            _ => clause.all_named(&tags),
        };
        for_each(&slots, |slot| Some(vec![clause.holds_of(slot, test).filter(|_| !slot.is_word)?]))
    });
}

/// "Exactly one `S`", and "at least one query of the second type".
fn read_counts(clause: &mut Clause) {
    let of_kind = pattern!(
        r"\b(?:there (?:is|will be|exists) )?at least one (?:(?:query|operation|event|request|",
        r"command) (?:is )?of (?:the )?(?:({ordinal}) (?:type|kind)|(?:type|kind) (N\d+))|",
        r"(?:type )?([NQ]\d+) query)",
    );
    clause.take(of_kind, |clause, found| {
        let kind = kind(clause, &groups(found, &[1, 2, 3]))?;
        let keywords = clause.layout.keywords();
        let are_numbers = keywords.iter().all(|keyword| keyword.parse::<u32>().is_ok());
        let keyword = keywords[kind - 1];
        let keyword = keyword
            .parse()
            .ok()
            .filter(|_| are_numbers)
            .map_or(Expr::Quoted(keyword.into()), Expr::Number);
        let id = clause.layout.slots.iter().find(|slot| slot.kind.is_some())?.value.id;
        let count = Expr::Call(
            "count",
            vec![Expr::Value { id, text: "kind".into(), is_each: false }, keyword],
        );
        Some(vec![Rule::Holds(Expr::Number(1).with(Op::AtMost, count))])
    });
    let of_letter = pattern!(
        r"\b(exactly|at least|at most) ({amount}) (?:(?:character|letter|symbol|occurrence|of|",
        r"cell)s? )*(Q\d+(?: and Q\d+)?)|(Q\d+(?: and Q\d+)?) (?:each )?(?:appears?|occurs?) ",
        r"(exactly|at least|at most) once\b",
    );
    clause.take(of_letter, |clause, found| {
        let amount = clause.sentence.term(group(found, 2)).unwrap_or(Expr::Number(1));
        let letters = clause.sentence.terms(&groups(found, &[3, 4]));
        let [slot] = clause.subjects(place(found), |slot| slot.is_word)[..] else { return None };
        let is_whole = !clause.says(pattern!(r"\b(?:row|column|line)s?\b"));
        let test = |letter: &Expr| {
            clause.holds_of(slot, |name| {
                let count = Expr::Call("count", vec![name, letter.clone()]);
                match &*groups(found, &[1, 5]) {
                    "exactly" => count.with(Op::Equal, amount.clone()),
                    "at most" => count.with(Op::AtMost, amount.clone()),
                    _ => amount.clone().with(Op::AtMost, count),
                }
            })
        };
        letters.iter().map(test).collect::<Option<_>>().filter(|_| is_whole)
    });
}
