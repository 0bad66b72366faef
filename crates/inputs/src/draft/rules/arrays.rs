//! Rules for arrays of integers.

use itertools::Itertools;

use super::column::Column;
use super::scope::Scope;
use super::{bounds, numbers};
use crate::draft::names::NameHint;
use crate::draft::outline::{Allowed, DraftField, DraftLine, Size};
use crate::draft::term::{Id, Phrase, Term, element, name};

/// How many pairs of neighbours must be in order, or different, for that to be a rule.
const PAIRS_FOR_ORDER: usize = 2;
/// A rule that statements seldom have must hold for this many pairs.
const PAIRS_FOR_RARE_RULE: usize = 8;

/// Adds an array to its line.
pub fn describe(column: Column, length: Term, line: &mut DraftLine, scope: &mut Scope) {
    let id = column.id;
    if let Some(parents) = parents(&column, length) {
        line.fields.push(DraftField::new(id, Size::Stated(length), parents));
        return;
    }
    let index = scope.new_id();
    let options = order(column.by_line(), PAIRS_FOR_ORDER);
    let mut bounds = bounds::find(&column, true, scope);
    let is_permutation = options == ["distinct"] && bounds.highs == [length];
    scope.hints.insert(id, if is_permutation { NameHint::Permutation } else { NameHint::Array });

    if options.is_empty() && stays_below_index(&column) {
        bounds.highs.retain(|&high| high != length);
        bounds.highs.insert(0, Term::of(index));
    }
    let members = numbers::members(&column).filter(|_| options.is_empty());
    if members.is_none() {
        line.conditions.extend(numbers::parity(&column, &element(id, index, 0)));
    }
    line.conditions.extend(falls(&column, index));
    line.conditions.extend(stated_sum(&column, scope));
    line.conditions.extend(beside_last_array(&column, length, index, scope));
    let domain = members.unwrap_or(Allowed::Integers(bounds));
    line.fields.push(DraftField {
        options,
        index: Some(index),
        ..DraftField::new(id, Size::Stated(length), domain)
    });
    scope.last_array = Some((length, column));
}

/// `sorted` and `distinct`, where they hold for every list and for so many pairs in all.
pub fn order<'a, T: Ord + 'a>(
    lists: impl Iterator<Item = &'a [T]>,
    fewest_pairs: usize,
) -> Vec<&'static str> {
    let lists = lists.collect_vec();
    let pairs = || lists.iter().flat_map(|list| list.windows(2));
    let changes = pairs().filter(|pair| pair[0] != pair[1]).count();
    if changes < fewest_pairs {
        return Vec::new();
    }
    let is_sorted = pairs().all(|pair| pair[0] <= pair[1]);
    let is_distinct = changes == pairs().count()
        && lists.iter().all(|list| list.iter().sorted_unstable().dedup().count() == list.len());
    [is_sorted.then_some("sorted"), is_distinct.then_some("distinct")]
        .into_iter()
        .flatten()
        .collect()
}

/// Recognises a list of n - 1 parents, each of which is an earlier vertex than its child.
fn parents(column: &Column, length: Term) -> Option<Allowed> {
    let Term::Linear { of: vertices, times: 1, plus: -1 } = length else { return None };
    let first = column.low;
    let are_earlier =
        |array: &[i128]| array.iter().zip(first..).all(|(&parent, last)| parent <= last);
    let holds =
        (0..=1).contains(&first) && column.values.len() > 1 && column.by_line().all(are_earlier);
    let from = if first == 0 { " from 0" } else { "" };
    holds.then(|| Allowed::Parents(format!("parents({}){from}", Term::of(vertices))))
}

/// `a[i] <= i`, where the values are large enough for that to say something.
fn stays_below_index(column: &Column) -> bool {
    let indexed = || column.by_line().flat_map(|array| array.iter().copied().zip(1..));
    let at_risk = indexed().filter(|&(_, index)| index < column.high).count();
    at_risk >= PAIRS_FOR_RARE_RULE && indexed().all(|(value, index)| value <= index)
}

fn falls(column: &Column, index: Id) -> Option<Phrase> {
    let steps = column.by_line().flat_map(|array| array.windows(2)).map(|pair| pair[1] - pair[0]);
    let comparison =
        steady_sign(steps, PAIRS_FOR_RARE_RULE).filter(|comparison| comparison.starts_with('>'))?;
    Some(format!("{} {comparison} {}", element(column.id, index, -1), element(column.id, index, 0)))
}

/// How an earlier value always compares with a later one, given the later less the earlier.
/// At least `fewest` pairs must differ.
pub fn steady_sign(differences: impl Iterator<Item = i128>, fewest: usize) -> Option<&'static str> {
    let mut counts = [0; 3];
    differences.for_each(|difference| counts[(difference.signum() + 1) as usize] += 1);
    let [falls, ties, rises] = counts;
    let comparison = match (falls, ties, rises) {
        (0, 0, _) => "<",
        (0, _, _) => "<=",
        (_, 0, 0) => ">",
        (_, _, 0) => ">=",
        _ => return None,
    };
    (falls + rises >= fewest).then_some(comparison)
}

/// `a[i] <= b[i]` and the like, unless the bounds of the two already say so.
fn beside_last_array(column: &Column, length: Term, index: Id, scope: &Scope) -> Option<Phrase> {
    let (_, last) = scope.last_array.as_ref().filter(|(other, _)| *other == length)?;
    let overlaps = last.low < column.high && column.low < last.high;
    let differences =
        column.values.iter().zip(&last.values).map(|(later, earlier)| later - earlier);
    let comparison = steady_sign(differences, PAIRS_FOR_RARE_RULE)
        .filter(|_| overlaps && last.values.len() == column.values.len())?;
    Some(format!("{} {comparison} {}", element(last.id, index, 0), element(column.id, index, 0)))
}

/// An earlier value that is always the sum.
fn stated_sum(column: &Column, scope: &Scope) -> Option<Phrase> {
    let sums = column.by_line().map(|array| array.iter().sum::<i128>()).collect_vec();
    let is_sum =
        |total: &&Column| total.on(column.lines.iter().copied().dedup()).eq(sums.iter().copied());
    let total = scope.known.iter().map(|known| &known.column).find(is_sum)?;
    let is_telling = !sums.iter().all_equal() && !column.is_constant();
    is_telling.then(|| format!("sum({}) == {}", name(column.id), Term::of(total.id)))
}
