//! Finds repeated lines of which no two are equal.

use std::collections::HashSet;

use itertools::Itertools;

use super::scope::Scope;
use crate::draft::examples::Examples;
use crate::draft::layout::{Row, Run};
use crate::draft::names::Role;
use crate::draft::outline::{Domain, Field, Line};
use crate::draft::term::Id;

/// How many lines must differ from an earlier one, for that to be a rule.
const LINES_FOR_DISTINCT: usize = 3;
/// One value is distinct by chance more often than a whole line is.
const LINES_FOR_DISTINCT_VALUE: usize = 8;
/// Queries seldom repeat, and are seldom promised not to.
const RUNS_FOR_DISTINCT_QUERIES: usize = 20;

/// The fewest leading values in which no two lines of a run agree, if there are such.
pub fn values(row: &Row, line: &Line, runs: &[Run], examples: &Examples, scope: &Scope) -> Vec<Id> {
    let is_fixed = |field: &Field| matches!(&field.domain, Domain::Integers(bounds) if bounds.lows == bounds.highs);
    let ends_range = |field: &Field| scope.roles.get(&field.id) == Some(&Role::RangeEnd);
    let are_queries = scope.has_data && line.fields.iter().any(ends_range);
    if row.array.is_some()
        || line.fields.iter().any(is_fixed)
        || are_queries && runs.len() < RUNS_FOR_DISTINCT_QUERIES
    {
        return Vec::new();
    }
    let later_lines: usize = runs.iter().map(|run| run.turns.saturating_sub(1)).sum();
    let holds = |&values: &usize| {
        let is_part = values == 1 && row.singles > 1;
        later_lines >= if is_part { LINES_FOR_DISTINCT_VALUE } else { LINES_FOR_DISTINCT }
            && runs.iter().all(|run| {
                let mut seen = HashSet::new();
                let mut lines = run.first_line..run.first_line + run.turns;
                lines.all(|line| seen.insert(&examples.line(line)[..values]))
            })
    };
    let values = [1, 2.min(row.singles), row.singles].into_iter().dedup().find(holds);
    (row.first..).take(values.unwrap_or(0)).collect()
}
