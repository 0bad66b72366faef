//! Reads what is said of whole lists and of single numbers: distinct, sorted, a permutation, even.

use itertools::Itertools;

use super::clause::{Clause, for_each, place};
use super::formulas::in_order;
use super::quantifiers::kind;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op};
use crate::pattern::{group, pattern};

pub fn read(clause: &mut Clause) {
    read_permutations(clause);
    read_distinct(clause);
    read_order(clause);
    read_divisors(clause);
    read_counts(clause);
}

fn is_array(slot: &Slot) -> bool {
    slot.is_list() && !slot.is_word
}

fn read_permutations(clause: &mut Clause) {
    let phrase = pattern!(
        r"\bpermutations?\b(?: of (?:the )?(?:integers |numbers )?(?:(E\d+)|(?:from )?(N\d+) (?:to|through) ({amount}))| of (?:length|size) {amount}| of {amount} (?:elements|integers|numbers))?",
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

fn read_distinct(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:(?:pairwise|mutually) )?(?:distinct|different|unique)\b(?: from (?:each other|one another))?|",
        r"\bno two (?:of (?:the )?)?(?:[a-z]+ |V\d+ ){1,2}(?:are (?:the same|equal|identical)|coincide|",
        r"(?:have|share|(?:are|will be) (?:located )?(?:at|in|on)) the same (?:point|position|coordinates?|place|location|cell))\b|",
        r"\bno (?:location|point|cell|pair|number|integer) (?:appears|occurs|is given) (?:more than once|twice)\b",
    );
    clause.take(phrase, |clause, found| {
        let at = place(found);
        let (before, after) =
            (&clause.sentence.shape[..at.start], &clause.sentence.shape[at.end..]);
        let is_adjective = pattern!(r"^ (?:[a-z]+ ){0,3}(?:integers|numbers|strings|words)\b")
            .is_match(after)
            && pattern!(r"{amount} (?:[a-z]+ ){0,2}$").is_match(before)
            && clause.declares()
            && !before.contains('—');
        let is_predicate =
            pattern!(r"\b(?:are|be|is|have) (?:all |also |located at |at )?$").is_match(before);
        (is_adjective || is_predicate || found[0].starts_with("no")).then_some(())?;
        let is_here = |slot: &Slot| slot.sentence == Some(clause.number);
        let is_pair = pattern!(
            r"\b(?:pairs?|points?|cells?|segments|tuples|triples|locations?|coordinates)\b"
        )
        .is_match(&clause.sentence.shape);
        let named = pattern!("{names}").find_iter(before).last().filter(|_| !is_adjective);
        let terms = named.map_or(Vec::new(), |names| clause.sentence.terms(names.as_str()));
        let named = named.map_or(Vec::new(), |names| clause.all_named(names.as_str()));
        let is_tuple = matches!(terms[..], [Expr::List(_)]) || is_pair;
        let slots = match &named[..] {
            _ if is_adjective => clause.subjects(at, is_here),
            [] => clause.implied(Slot::is_list),
            [one] if !one.is_list() && !one.is_word => clause.implied(Slot::is_list),
            _ => named.clone(),
        };
        let ids = slots.iter().map(|slot| slot.value.id).collect_vec();
        let coordinates = slots.iter().filter(|slot| pattern!("^[xyzXYZ]$").is_match(&slot.label));
        let coordinates = coordinates.map(|slot| slot.value.id).collect_vec();
        let is_one_line = slots.iter().map(|slot| &slot.line).all_equal();
        match &slots[..] {
            [] => None,
            // Only a run, or the line's own sentence, can mean a single row of a table.
            [one]
                if one.dimensions().len() > 1
                    && !one.value.is_text
                    && !is_adjective
                    && !matches!(terms[..], [Expr::Run(..)]) =>
            {
                let is_of_rows = clause.says(pattern!(r"\b(?:each|every|line|row|one|same)\b"));
                let all = clause.holds_of(one, |name| Expr::Call("distinct", vec![name]))?;
                (!is_of_rows && !named.is_empty()).then_some(vec![all])
            }
            [_] => Some(vec![Rule::Distinct(ids)]),
            _ if named.is_empty()
                && is_one_line
                && coordinates.len() > 1
                && clause.says(pattern!(r"\b(?:points?|locations?|positions)\b")) =>
            {
                Some(vec![Rule::Distinct(coordinates)])
            }
            _ if is_tuple && is_one_line && (ids.len() == 2 || !named.is_empty()) => {
                Some(vec![Rule::Distinct(ids)])
            }
            _ if is_adjective || !named.is_empty() && slots.iter().all(|slot| !slot.is_list()) => {
                let last = slots.last()?;
                let pairs = slots
                    .iter()
                    .map(|slot| Expr::Name(slot.value.name.clone()))
                    .array_combinations();
                pairs
                    .map(|[a, b]| clause.holds_of(last, |_| a.clone().with(Op::Unequal, b.clone())))
                    .collect()
            }
            _ => None,
        }
    });
}

fn read_order(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:(?:sorted|given|listed|ordered) )?(?:in (?:the |an? )?)?(strictly )?",
        r"(nondecreasing|nondescending|increasing|ascending|nonincreasing|nonascending|decreasing|descending)(?: order)?\b",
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
    let property = |clause: &Clause, slots: &[&Slot], word: &str, divisor: Option<Expr>| {
        let remainder = |name: Expr, by: Expr, left| {
            name.with(Op::Remainder, by).with(Op::Equal, Expr::Number(left))
        };
        let test = |name: Expr| match &divisor {
            Some(divisor) => remainder(name, divisor.clone(), 0),
            None if word == "prime" => Expr::Call("prime", vec![name]),
            None => remainder(name, Expr::Number(2), (word == "odd").into()),
        };
        for_each(slots, |slot| Some(vec![clause.holds_of(slot, test).filter(|_| !slot.is_word)?]))
    };
    let predicate = pattern!(
        r"({names}) +(?:is|are) (?:(?:an?|always|both|all|also) )*(?:(even|odd|prime)\b|(?:multiples? of|divisible by) ({amount}))",
    );
    clause.take(predicate, |clause, found| {
        property(
            clause,
            &clause.all_named(&found[1]),
            group(found, 2),
            clause.sentence.term(group(found, 3)),
        )
    });
    clause.take(pattern!(r"\b(?:both|they) are (even|odd)\b"), |clause, found| {
        property(clause, &clause.implied(|_| true), &found[1], None).filter(|_| clause.declares())
    });
    let of_term = pattern!(r"(E\d+) is (?:(even|odd)\b|(?:a multiple of|divisible by) ({amount}))");
    clause.take(of_term, |clause, found| {
        let divisor = clause.sentence.term(group(found, 3)).unwrap_or(Expr::Number(2));
        let remainder = clause.sentence.term(&found[1])?.with(Op::Remainder, divisor);
        clause.holds(&remainder.with(Op::Equal, Expr::Number((group(found, 2) == "odd").into())))
    });
    clause.take(
        pattern!(r"\b(even|odd|prime) +(?:integers?|numbers?) ({names})"),
        |clause, found| property(clause, &clause.all_named(&found[2]), &found[1], None),
    );
}

/// "Exactly one `S`", and "at least one query of the second type".
fn read_counts(clause: &mut Clause) {
    let of_kind = pattern!(
        r"\b(?:there (?:is|will be|exists) )?at least one (?:(?:query|operation|event|request|command) (?:is )?of (?:the )?",
        r"(?:({ordinal}) (?:type|kind)|(?:type|kind) (N\d+))|(?:type )?([NQ]\d+) query)",
    );
    clause.take(of_kind, |clause, found| {
        let kind = kind(clause, &[1, 2, 3].map(|at| group(found, at)).concat())?;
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
        r"\b(exactly|at least|at most) ({amount}) (?:(?:character|letter|symbol|occurrence|of|cell)s? )*(Q\d+(?: and Q\d+)?)|",
        r"(Q\d+(?: and Q\d+)?) (?:each )?(?:appears?|occurs?) (exactly|at least|at most) once\b",
    );
    clause.take(of_letter, |clause, found| {
        let amount = clause.sentence.term(group(found, 2)).unwrap_or(Expr::Number(1));
        let letters = clause.sentence.terms(&[group(found, 3), group(found, 4)].concat());
        let [slot] = clause.subjects(place(found), |slot| slot.is_word)[..] else { return None };
        let is_whole = !clause.says(pattern!(r"\b(?:row|column|line)s?\b"));
        let test = |letter: &Expr| {
            clause.holds_of(slot, |name| {
                let count = Expr::Call("count", vec![name, letter.clone()]);
                match &*[group(found, 1), group(found, 5)].concat() {
                    "exactly" => count.with(Op::Equal, amount.clone()),
                    "at most" => count.with(Op::AtMost, amount.clone()),
                    _ => amount.clone().with(Op::AtMost, count),
                }
            })
        };
        letters.iter().map(test).collect::<Option<_>>().filter(|_| is_whole)
    });
}
