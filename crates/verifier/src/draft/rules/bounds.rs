//! Bounds a value by the numbers seen, and by the earlier values that it never passes.

use itertools::Itertools;

use super::column::Column;
use super::scope::{Known, Scope};
use crate::draft::outline::Bounds;
use crate::draft::term::{Id, Term};

/// More than this are unreadable, and mostly there by chance.
const MOST_RELATIONS: usize = 2;
/// An unusual rule is believed once it has held for this many readings.
const CONVINCING_READINGS: usize = 12;
/// Samples are often written in rising order, so a rule about a line's number takes more.
pub const READINGS_FOR_INDEX: usize = 40;

/// How a value compares with an earlier one.
struct Comparison<'a> {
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
    let comparisons = scope.known.iter().filter_map(|other| {
        let (least, most) = column.less(&other.column).minmax().into_option()?;
        Some(Comparison { other, least, most })
    });
    let counts = |comparison: &Comparison| {
        !comparison.other.is_index || column.values.len() >= READINGS_FOR_INDEX
    };
    let comparisons = comparisons.filter(counts).collect_vec();

    let follows = |comparison: &&Comparison| {
        comparison.least == comparison.most && comparison.most.abs() <= 1 && !column.is_constant()
    };
    if let Some(Comparison { other, most, .. }) = comparisons.iter().find(follows) {
        let term = Term::offset(other.column.id, *most);
        return Bounds { lows: vec![term], highs: vec![term] };
    }

    let floors = comparisons.iter().filter(|_| !is_array).filter_map(|it| floor(column, it, scope));
    let floors = tightest(floors.collect(), |near, far| near.floors.contains(&far));
    let mut ceilings = comparisons.iter().filter_map(|it| ceiling(column, it)).collect_vec();
    // The values of a query are often below the number of queries, by chance.
    let is_own_count = |ceiling: &Relation| Some(ceiling.other.column.id) == scope.repeat_count();
    let is_rival =
        |it: &Comparison| it.most <= 0 && Some(it.other.column.id) < scope.repeat_count();
    if column.values.len() < READINGS_FOR_INDEX && comparisons.iter().any(is_rival) {
        ceilings.retain(|ceiling| !is_own_count(ceiling));
    }
    // Bounds that never vary all say the same.
    if let Some(first) = ceilings.iter().position(|ceiling| ceiling.is_reached) {
        let kept = &ceilings[first].other.column;
        let (id, highest) = (kept.id, kept.high + ceilings[first].plus);
        ceilings.retain(|it| it.other.column.id == id || it.other.column.low + it.plus < highest);
    }
    let ceilings = tightest(ceilings, |near, far| near.ceilings.contains(&far));
    Bounds { lows: terms(&floors, column.low), highs: terms(&ceilings, column.high) }
}

fn ceiling<'a>(column: &Column, comparison: &Comparison<'a>) -> Option<Relation<'a>> {
    let Comparison { other, most, .. } = *comparison;
    let plus = most.max(-1);
    let touches = most == plus;
    // A value from 0 to 1 touches an n of 1, and yet does not run up to n.
    let is_reached = touches && 2 * column.high > other.column.high && !column.is_constant();
    let is_implied = column.high <= other.column.low + plus;
    let is_telling = is_reached || !is_implied && (touches || !other.is_index);
    (most <= 0 && is_telling).then_some(Relation { other, plus, is_reached })
}

fn floor<'a>(column: &Column, comparison: &Comparison<'a>, scope: &Scope) -> Option<Relation<'a>> {
    let Comparison { other, least, .. } = *comparison;
    let plus = least.min(1);
    let is_implied = column.low >= other.column.high + plus && (least > 0 || column.is_constant());
    let is_peer = other.depth == scope.depth() && !other.is_index;
    // Most numbers are above a small length, and that means nothing.
    let is_alike = scope.is_length(other.column.id) == scope.is_length(column.id)
        || column.values.len() >= CONVINCING_READINGS;
    let lowest = other.column.low + plus;
    // Whether a value may be 0 or less is too important to leave to another's bounds.
    let is_reached = lowest >= column.low.min(1);
    (least >= 0 && !is_implied && is_peer && is_alike).then_some(Relation {
        other,
        plus,
        is_reached,
    })
}

/// Leaves out each relation that follows from a nearer one, and then the least telling.
fn tightest<'a>(
    relations: Vec<Relation<'a>>,
    implies: fn(&Known, Id) -> bool,
) -> Vec<Relation<'a>> {
    let others = relations.iter().map(|relation| relation.other).collect_vec();
    let follows = |far: &Relation| others.iter().any(|near| implies(near, far.other.column.id));
    let needed = relations.into_iter().filter(|relation| !follows(relation));
    needed.sorted_by_key(|relation| !relation.is_reached).take(MOST_RELATIONS).collect()
}

fn terms(relations: &[Relation], seen: i128) -> Vec<Term> {
    let needs_number = !relations.iter().any(|relation| relation.is_reached);
    relations
        .iter()
        .map(Relation::term)
        .chain(needs_number.then_some(Term::Constant(seen)))
        .collect()
}
