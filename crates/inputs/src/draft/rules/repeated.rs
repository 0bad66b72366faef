//! Rules between the lines of a repeat: no two are equal, or they are in order.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::arrays;
use super::scope::Scope;
use crate::draft::examples::Examples;
use crate::draft::layout::{RepeatRun, Row};
use crate::draft::names::NameHint;
use crate::draft::outline::{Allowed, DraftField, DraftLine, Size};
use crate::draft::term::{Id, Phrase, element};

/// How many lines must differ from an earlier one, for that to be a rule.
const LINES_FOR_DISTINCT: usize = 2;
/// One value is distinct by chance more often than a whole line is.
const LINES_FOR_DISTINCT_VALUE: usize = 8;
/// Statements seldom promise that one value of a longer line is distinct.
const LINES_FOR_OTHER_DISTINCT_VALUE: usize = 30;
/// Samples often list their lines in order, though the statement does not ask it.
const RISES_FOR_SORTED_LINES: usize = 8;
const RISES_FOR_SORTED_LIST: usize = 4;
/// Queries seldom repeat, and are seldom promised not to.
const RUNS_FOR_DISTINCT_QUERIES: usize = 20;

/// Each smallest set of values in which no two lines of a run agree.
pub fn distinct(
    row: &Row,
    line: &DraftLine,
    runs: &[RepeatRun],
    examples: &Examples,
    scope: &Scope,
) -> Vec<Vec<Id>> {
    let ends_range = |field: &DraftField| scope.hints.get(&field.id) == Some(&NameHint::RangeEnd);
    let is_one_number =
        matches!(line.fields[..], [DraftField { domain: Allowed::Integers(_), .. }]);
    let are_queries = scope.has_data && (is_one_number || line.fields.iter().any(ends_range));
    if row.array.is_some()
        || line.fields.iter().any(|field| {
            is_fixed(field) && scope.get(field.id).is_some_and(|known| !known.column.is_constant())
        })
        || are_queries && runs.len() < RUNS_FOR_DISTINCT_QUERIES
    {
        return Vec::new();
    }
    let later_lines: usize = runs.iter().map(|run| run.turns.saturating_sub(1)).sum();
    let holds = |places: &Range<usize>| {
        let needed = match (places.len(), row.singles) {
            (2.., _) | (_, 1) => LINES_FOR_DISTINCT,
            (_, 2) => LINES_FOR_DISTINCT_VALUE,
            _ => LINES_FOR_OTHER_DISTINCT_VALUE,
        };
        later_lines >= needed
            && runs.iter().all(|run| {
                let mut seen = HashSet::new();
                let mut lines = run.first_line..run.first_line + run.turns;
                lines.all(|line| seen.insert(&examples.line(line)[places.clone()]))
            })
    };
    let pair = 2.min(row.singles);
    let mut keys = (0..pair).map(|place| place..place + 1).filter(holds).collect_vec();
    if keys.is_empty() {
        keys.extend([0..pair, 0..row.singles].into_iter().dedup().find(holds));
    }
    keys.into_iter().map(|places| places.map(|place| row.first + place).collect()).collect()
}

/// Finds lines in the order of their first value, or ranges that each start after the one before
/// ends. Gives the condition, and the sign of its comparison.
pub fn order(
    line: &DraftLine,
    index: Id,
    runs: &[RepeatRun],
    scope: &Scope,
) -> Option<(Phrase, &'static str)> {
    let column = |place: usize| {
        let field = line.fields.get(place)?;
        let is_free = matches!(field.length, Size::Single) && !is_fixed(field);
        Some(&scope.get(field.id).filter(|_| is_free)?.column)
    };
    let first = column(0)?;
    let fewest =
        if line.fields.len() == 1 { RISES_FOR_SORTED_LIST } else { RISES_FOR_SORTED_LINES };
    let end = column(1).filter(|end| scope.hints.get(&end.id) == Some(&NameHint::RangeEnd));
    end.into_iter().chain([first]).find_map(|earlier| {
        let starts_run = runs.iter().flat_map(|run| (0..run.turns).map(|turn| turn == 0));
        let pairs = earlier.values.iter().zip(first.values.iter().zip(starts_run).skip(1));
        let differences = pairs
            .filter(|(_, (_, starts_run))| !starts_run)
            .map(|(earlier, (later, _))| later - earlier);
        let comparison = arrays::steady_sign(differences, fewest)
            .filter(|comparison| comparison.starts_with('<'))?;
        let (before, here) = (element(earlier.id, index, -1), element(first.id, index, 0));
        Some((format!("{before} {comparison} {here}"), comparison))
    })
}

/// Whether earlier values leave it no choice.
pub fn is_fixed(field: &DraftField) -> bool {
    matches!(&field.domain, Allowed::Integers(bounds) if bounds.lows == bounds.highs)
}
