//! Bounds a value by the numbers seen, and by the earlier values that it never passes.

use itertools::Itertools;

use super::column::Column;
use super::scope::{Known, Scope};
use crate::draft::names::NameHint;
use crate::draft::outline::Bounds;
use crate::draft::term::{Id, Term};
use crate::ordering::put_last;

/// A bound names at most this many earlier values. More are unreadable, and mostly hold by chance.
const MOST_RELATIONS: usize = 2;
/// In a few samples, one value can be another plus 1 by chance.
const READINGS_FOR_EQUAL: usize = 4;
/// An unusual rule is believed once it has held for this many readings.
const CONVINCING_READINGS: usize = 12;
/// Samples are often written in rising order, so a rule about a line's number takes more.
pub const READINGS_FOR_INDEX: usize = 40;
/// The least of many uniform draws lies above the true bound by at most this many average gaps.
const CHANCE_GAPS: i128 = 10;

/// How a value compares with an earlier one.
struct Difference<'a> {
    other: &'a Known,
    /// The least and the most by which the value exceeds the other.
    least: i128,
    most: i128,
}

/// `value <= other + plus`, or `>=`.
struct Relation<'a> {
    other: &'a Known,
    plus: i128,
    /// Whether the value runs up to this bound, so that no number need stand beside it.
    is_reached: bool,
}

impl Relation<'_> {
    fn term(&self) -> Term {
        Term::offset(self.other.column.id, self.plus)
    }
}

pub fn find(column: &Column, is_array: bool, scope: &Scope) -> Bounds {
    let seen = [column.low, column.high];
    // Cases are independent of how many there are.
    let counts_cases = |other: &Known| scope.hints.get(&other.column.id) == Some(&NameHint::Cases);
    let others = scope.known.iter().filter(|other| !counts_cases(other));
    let comparisons = others.filter_map(|other| {
        let (least, most) = column.less(&other.column).minmax().into_option()?;
        Some(Difference { other, least, most })
    });
    let counts = |comparison: &Difference| {
        !comparison.other.is_index || column.values.len() >= READINGS_FOR_INDEX
    };
    let comparisons = comparisons.filter(counts).collect_vec();

    let follows = |comparison: &&Difference| {
        comparison.least == comparison.most
            && comparison.most.abs() <= 1
            && !column.is_constant()
            && column.values.len() >= READINGS_FOR_EQUAL
    };
    if let Some(Difference { other, most, .. }) = comparisons.iter().find(follows) {
        let term = Term::offset(other.column.id, *most);
        return Bounds { lows: vec![term], highs: vec![term], seen };
    }

    let floors = comparisons.iter().filter(|_| !is_array).filter_map(|it| floor(column, it, scope));
    let floors = tightest(floors.collect(), |near, far| near.floors.contains(&far));
    let ceilings = ceilings(column, &comparisons, scope);
    let low = lowest(column, !ceilings.is_empty(), scope);
    Bounds { lows: terms(&floors, low), highs: terms(&ceilings, column.high), seen }
}

/// For shrinking, a value starts at 1 if it must stay below a length, or if the least seen is about
/// what so many draws from 1 up would give.
fn lowest(column: &Column, has_ceiling: bool, scope: &Scope) -> i128 {
    let readings = column.values.len() as i128;
    let is_sparse = column.low > CHANCE_GAPS && column.low * readings <= CHANCE_GAPS * column.high;
    let is_spread = column.values.len() >= CONVINCING_READINGS && (has_ceiling || is_sparse);
    match scope.shortest.is_some() && is_spread && !scope.is_length(column.id) {
        true => column.low.min(1),
        false => scope.least(column),
    }
}

fn ceilings<'a>(
    column: &Column,
    comparisons: &[Difference<'a>],
    scope: &Scope,
) -> Vec<Relation<'a>> {
    let mut ceilings = comparisons.iter().filter_map(|it| ceiling(column, it, scope)).collect_vec();
    // The values of a query are often below the number of queries, by chance.
    let is_own_count = |ceiling: &Relation| Some(ceiling.other.column.id) == scope.repeat_count();
    let is_rival =
        |it: &Difference| it.most <= 0 && Some(it.other.column.id) < scope.repeat_count();
    let count = scope.repeat_count().and_then(|id| scope.get(id));
    let count_varies = count.is_some_and(|count| !count.column.is_constant());
    let is_believed = count_varies && column.values.len() >= READINGS_FOR_INDEX;
    if !is_believed && comparisons.iter().any(is_rival) {
        ceilings.retain(|ceiling| !is_own_count(ceiling));
    }
    // Once the values reach one ceiling, drop those that were never lower: they add nothing.
    if let Some(first) = ceilings.iter().position(|ceiling| ceiling.is_reached) {
        let kept = &ceilings[first].other.column;
        let highest = kept.high + ceilings[first].plus;
        ceilings.retain(|it| {
            it.other.column.id == kept.id || scope.least(&it.other.column) + it.plus < highest
        });
    }
    tightest(ceilings, |near, far| near.ceilings.contains(&far))
}

fn ceiling<'a>(
    column: &Column,
    comparison: &Difference<'a>,
    scope: &Scope,
) -> Option<Relation<'a>> {
    let Difference { other, most, .. } = *comparison;
    let plus = most.max(-1);
    let touches = most == plus;
    // A value from 0 to 1 touches an n of 1, and yet does not run up to n.
    let is_reached = touches && 2 * column.high > other.column.high && !column.is_constant();
    let is_implied = column.high <= least_bound(column, other, scope) + plus;
    let is_telling = is_reached || !is_implied && (touches || !other.is_index);
    (most <= 0 && is_telling).then_some(Relation { other, plus, is_reached })
}

/// How low another value is taken to go, in judging whether it must be named as a bound.
fn least_bound(column: &Column, other: &Known, scope: &Scope) -> i128 {
    let other = &other.column;
    // Many values far below a length have a bound of their own.
    let is_unrelated = column.values.len() > other.values.len() && 2 * column.high < other.low;
    // Two lengths that never vary say nothing of each other.
    let are_fixed_lengths =
        scope.is_length(column.id) && column.is_constant() && other.is_constant();
    if is_unrelated || are_fixed_lengths { other.low } else { scope.least(other) }
}

fn floor<'a>(column: &Column, comparison: &Difference<'a>, scope: &Scope) -> Option<Relation<'a>> {
    let Difference { other, least, .. } = *comparison;
    let plus = least.min(1);
    let is_implied = column.low >= other.column.high + plus && (least > 0 || column.is_constant());
    let is_peer = other.depth == scope.depth() && !other.is_index;
    // Most numbers are above a small length, and that means nothing.
    let is_alike = scope.is_length(other.column.id) == scope.is_length(column.id)
        || column.values.len() >= CONVINCING_READINGS;
    let lowest = other.column.low + plus;
    // Whether a value may be 0 or less is too important to leave to another's bounds.
    let is_reached = lowest >= column.low.min(1);
    let is_telling = least >= 0 && !is_implied && is_peer && is_alike;
    is_telling.then_some(Relation { other, plus, is_reached })
}

/// Leaves out each relation that follows from a nearer one, and then the least telling.
fn tightest<'a>(
    relations: Vec<Relation<'a>>,
    implies: fn(&Known, Id) -> bool,
) -> Vec<Relation<'a>> {
    let others = relations.iter().map(|relation| relation.other).collect_vec();
    let follows = |far: &Relation| others.iter().any(|near| implies(near, far.other.column.id));
    let needed = relations.into_iter().filter(|relation| !follows(relation));
    put_last(needed, |relation| !relation.is_reached).into_iter().take(MOST_RELATIONS).collect()
}

fn terms(relations: &[Relation], seen: i128) -> Vec<Term> {
    let needs_number = !relations.iter().any(|relation| relation.is_reached);
    let number = needs_number.then_some(Term::Constant(seen));
    relations.iter().map(Relation::term).chain(number).collect()
}
