//! Rules for numbers and for arrays of them.

use itertools::Itertools;

use super::bounds;
use super::column::{Column, Tokens};
use super::scope::Scope;
use crate::draft::examples::is_word;
use crate::draft::names::Role;
use crate::draft::outline::{Condition, Domain, Element, Field, Length, Line};
use crate::draft::term::{Id, Term};

const MOST_MEMBERS: usize = 4;
/// A few values are a set once each has been seen this often, on average.
const READINGS_PER_MEMBER: usize = 4;
/// So many different values are all even, or all odd, by chance once in 16 times.
const VALUES_FOR_PARITY: usize = 5;
/// How many pairs of neighbours must be in order, or different, for that to be a rule.
const PAIRS_FOR_ORDER: usize = 2;
/// Many short rows are each in order by chance more often than one long row is.
const PAIRS_FOR_ORDER_IN_ROWS: usize = 6;
const ARRAYS_FOR_FIXED_END: usize = 3;
const MOST_PLACES: usize = 15;

/// Adds a single integer to its line.
pub fn single(column: Column, line: &mut Line, scope: &mut Scope) {
    let id = column.id;
    let members = members(&column).filter(|_| !scope.is_length(id));
    if let Some(members) = members {
        line.fields.push(Field::new(id, Length::Single, members));
        return;
    }
    let bounds = bounds::find(&column, false, scope);
    if bounds.lows != bounds.highs {
        line.conditions.extend(parity(&column).into_iter().chain(skips_zero(&column)));
    }
    scope.add(column, Some(&bounds));
    line.fields.push(Field::new(id, Length::Single, Domain::Integers(bounds)));
}

/// Adds an array of integers to its line.
pub fn array(column: &Column, length: Term, line: &mut Line, scope: &mut Scope) {
    let id = column.id;
    if let Some(parents) = parents(column, length) {
        line.fields.push(Field::new(id, Length::Stated(length), parents));
        return;
    }
    let options = order(column.by_line(), pairs_for_order(scope));
    let bounds = bounds::find(column, true, scope);
    let is_permutation = options == ["distinct"] && bounds.highs == [length];
    scope.roles.insert(id, if is_permutation { Role::Permutation } else { Role::Array });
    line.conditions.extend(fixed_ends(column, length, &bounds.highs, scope));
    let members = members(column).filter(|_| options.is_empty());
    let domain = members.unwrap_or(Domain::Integers(bounds));
    line.fields.push(Field { options, ..Field::new(id, Length::Stated(length), domain) });
}

fn pairs_for_order(scope: &Scope) -> usize {
    if scope.depth() == 0 { PAIRS_FOR_ORDER } else { PAIRS_FOR_ORDER_IN_ROWS }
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

/// A few values with gaps between them, such as -1 and 1.
fn members(column: &Column) -> Option<Domain> {
    let members = column.values.iter().unique().take(MOST_MEMBERS + 1).sorted().collect_vec();
    let has_gaps = column.high - column.low >= members.len() as i128;
    let is_set = has_gaps
        && members.len() <= MOST_MEMBERS
        && column.values.len() >= READINGS_PER_MEMBER * members.len();
    is_set.then(|| Domain::Set(members.iter().map(ToString::to_string).collect()))
}

fn parity(column: &Column) -> Option<Condition> {
    let remainder = column.low % 2;
    let holds = column.low >= 0 && column.values.iter().all(|value| value % 2 == remainder);
    let is_varied = || column.values.iter().unique().nth(VALUES_FOR_PARITY - 1).is_some();
    // A generator's few even lengths come up again and again.
    let is_steady =
        !column.is_constant() && column.values.len() >= READINGS_PER_MEMBER * VALUES_FOR_PARITY;
    (holds && (is_steady || is_varied())).then_some(Condition::Parity { of: column.id, remainder })
}

/// A value that has been on both sides of 0, often enough to have hit it.
fn skips_zero(column: &Column) -> Option<Condition> {
    let is_dense = column.values.len() as i128 >= 2 * (column.high - column.low);
    (column.low < 0 && column.high > 0 && is_dense && !column.values.contains(&0))
        .then_some(Condition::NotZero(column.id))
}

/// n - 1 values, each an earlier vertex than the one whose parent it is.
fn parents(column: &Column, length: Term) -> Option<Domain> {
    let Term::Linear { of: vertices, times: 1, plus: -1 } = length else { return None };
    let first = column.low;
    let are_earlier =
        |array: &[i128]| array.iter().zip(first..).all(|(&parent, last)| parent <= last);
    let holds =
        (0..=1).contains(&first) && column.values.len() > 1 && column.by_line().all(are_earlier);
    holds.then_some(Domain::Parents { vertices, is_from_zero: first == 0 })
}

/// Arrays that all start at their lowest value, or all end at their highest.
fn fixed_ends(column: &Column, length: Term, highs: &[Term], scope: &Scope) -> Vec<Condition> {
    let arrays = column.by_line().collect_vec();
    let can_be_empty = length.plain().and_then(|id| scope.get(id)).is_none_or(|n| n.column.low < 1);
    let varied = arrays.iter().filter(|array| !array.iter().all_equal());
    if varied.count() < ARRAYS_FOR_FIXED_END || can_be_empty || column.high - column.low <= 1 {
        return Vec::new();
    }
    let fixed = |place: Term, value: Term| Condition::Element {
        of: column.id,
        place: vec![place],
        is: Element::Number(value),
    };
    let starts_low = arrays.iter().all(|array| array[0] == column.low);
    let first = starts_low.then(|| fixed(Term::Constant(1), Term::Constant(column.low)));
    let ends_at = |high: &&Term| {
        let Some(high) = high.plain().and_then(|id| scope.get(id)) else { return false };
        let lasts = arrays.iter().filter_map(|array| array.last().copied());
        lasts.eq(high.column.on(column.lines.iter().copied().dedup()))
    };
    first.into_iter().chain(highs.iter().find(ends_at).map(|&high| fixed(length, high))).collect()
}

/// Numbers of which some have a decimal point.
pub fn decimals(id: Id, length: Length, tokens: &Tokens) -> Option<Field> {
    let fractions = tokens.texts.iter().filter_map(|text| text.split_once('.'));
    let places = fractions
        .map(|(_, fraction)| fraction.len())
        .max()
        .filter(|&places| places <= MOST_PLACES)?;
    let in_units = |text: &&str| {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fits = !is_word(text) && whole.parse::<i64>().is_ok();
        format!("{whole}{fraction:0<places$}").parse::<i128>().ok().filter(|_| fits)
    };
    let values: Option<Vec<i128>> = tokens.texts.iter().map(in_units).collect();
    let (low, high) = values?.into_iter().minmax().into_option()?;
    Some(Field::new(id, length, Domain::Decimals { low, high, places: places as u32 }))
}
