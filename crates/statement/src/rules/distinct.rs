//! Reads that values differ. The words are few, and the work is in telling what must differ: the
//! elements of an array, whole lines, points, or the numbers on one line.

use itertools::Itertools;

use super::clause::{Clause, place};
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op};
use crate::pattern::pattern;

pub fn read(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:(?:pairwise|mutually) )?(?:distinct|different|unique)\b",
        r"(?: from (?:each other|one another))?|",
        r"\bno two (?:of (?:the )?)?(?:[a-z]+ |V\d+ ){1,2}(?:are (?:the same|equal|identical)|",
        r"coincide|(?:have|share|(?:are|will be) (?:located )?(?:at|in|on)) the same ",
        r"(?:point|position|coordinates?|place|location|cell))\b|",
        r"\bno (?:location|point|cell|pair|number|integer) (?:appears|occurs|is given) ",
        r"(?:more than once|twice)\b",
    );
    clause.take(phrase, |clause, found| {
        let (at, shape) = (place(found), &clause.sentence.shape);
        let (before, after) = (&shape[..at.start], &shape[at.end..]);
        let noun = pattern!(r"^ (?:[a-z]+ ){0,3}(?:integers|numbers|strings|words)\b");
        let is_counted = pattern!(r"{amount} (?:[a-z]+ ){0,2}$").is_match(before);
        if noun.is_match(after) && is_counted && clause.declares() && !before.contains('—') {
            // "n distinct integers", or "two distinct integers u and v".
            return match clause.subjects(at, |slot| slot.sentence == Some(clause.number))[..] {
                [list] => Some(key(&[list])),
                ref numbers => unequal(clause, numbers),
            };
        }
        let verb = pattern!(r"\b(?:are|be|is|have) (?:all |also |located at |at )?$");
        (verb.is_match(before) || found[0].starts_with("no")).then(|| of_subject(clause, before))?
    });
}

/// "All a_i are distinct", or "all the points are distinct". `before` ends with the verb.
fn of_subject(clause: &mut Clause, before: &str) -> Option<Vec<Rule>> {
    let tags = pattern!("{names}").find_iter(before).last().map_or("", |names| names.as_str());
    let (terms, named) = (clause.sentence.terms(tags), clause.all_named(tags));
    // In "the n points are distinct", the name is only their count.
    let is_named = !named.is_empty() && !matches!(named[..], [it] if !it.is_list() && !it.is_word);
    let slots = if is_named { named } else { clause.implied(Slot::is_list) };
    // "All values are distinct" may be about the earlier arrays too.
    let arrays = clause.layout.slots.iter().filter(|it| it.value.span.is_some() && !it.is_word);
    clause.is_inexact |= !is_named && !clause.declares() && arrays.count() > 1;
    let is_one_line = slots.iter().map(|slot| &slot.line).all_equal();
    let is_coordinate = |slot: &&Slot| pattern!("^[xyzXYZ]$").is_match(&slot.label);
    let coordinates = slots.iter().copied().filter(is_coordinate).collect_vec();
    let are_points = clause.says(pattern!(r"\b(?:points?|locations?|positions)\b"));
    let tuples =
        pattern!(r"\b(?:pairs?|points?|cells?|segments|tuples|triples|locations?|coordinates)\b");
    let is_tuple = matches!(terms[..], [Expr::List(_)]) || clause.says(tuples);
    match slots[..] {
        // Of a table, a run means one row, and a bare name means the whole.
        [table] if is_table(table) && !matches!(terms[..], [Expr::Run(..)]) => {
            let may_mean_rows = clause.says(pattern!(r"\b(?:each|every|line|row|one|same)\b"));
            let all = clause.holds_of(table, |name| Expr::Call("distinct", vec![name]))?;
            (is_named && !may_mean_rows).then_some(vec![all])
        }
        [_] => Some(key(&slots)),
        _ if is_named && slots.iter().all(|slot| !slot.is_list()) => {
            unequal(clause, &slots).filter(|_| !is_tuple)
        }
        _ if !is_one_line => None,
        _ if !is_named && are_points && coordinates.len() > 1 => Some(key(&coordinates)),
        _ => (is_tuple && (is_named || slots.len() == 2)).then(|| key(&slots)),
    }
}

fn is_table(slot: &Slot) -> bool {
    slot.dimensions().len() > 1 && !slot.value.is_text
}

fn key(slots: &[&Slot]) -> Vec<Rule> {
    vec![Rule::Distinct(slots.iter().map(|slot| slot.value.id).collect())]
}

/// Each of the numbers differs from each other one.
fn unequal(clause: &Clause, numbers: &[&Slot]) -> Option<Vec<Rule>> {
    let last = numbers.last()?;
    let names = numbers.iter().map(|slot| Expr::Name(slot.value.name.clone()));
    let tests = names.array_combinations().map(|[one, other]| one.with(Op::Unequal, other));
    tests.map(|test| clause.holds_of(last, |_| test.clone())).collect()
}
