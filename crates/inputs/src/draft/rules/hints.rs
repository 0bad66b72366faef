//! Guesses what a number is for, which decides its name and nothing else.

use super::scope::Scope;
use crate::draft::layout::Times;
use crate::draft::names::NameHint;
use crate::draft::outline::{Allowed, DraftField, DraftLine, Part, Size};
use crate::draft::term::{Id, Term};

pub fn of_number(id: Id, scope: &Scope) -> NameHint {
    let is_in_cases = scope.repeats.first().is_some_and(|times| {
        times.count().is_none_or(|count| {
            count.plain().and_then(|id| scope.hints.get(&id)) == Some(&NameHint::Cases)
        })
    });
    let is_repeated = scope.depth() > usize::from(is_in_cases);
    let opens_case = scope.known.iter().all(|known| known.depth < scope.depth());
    match (scope.is_length(id), is_repeated) {
        (true, true) => NameHint::InnerLength,
        (true, false) => NameHint::Length,
        (false, false) if opens_case => NameHint::Length,
        (false, false) => NameHint::Parameter,
        (false, true) if scope.has_data => NameHint::Argument,
        (false, true) => NameHint::Item,
    }
}

/// Two items that can both be 0 or less are most likely a point.
pub fn name_coordinates(line: &DraftLine, scope: &mut Scope) {
    let is_coordinate = |field: &DraftField| {
        let reaches_zero = scope.get(field.id).is_some_and(|known| known.column.low <= 0);
        let is_decimal = matches!(field.domain, Allowed::Decimals(_));
        scope.hints.get(&field.id) == Some(&NameHint::Item) && (reaches_zero || is_decimal)
    };
    if let Some(pair) = line.fields.get(..2).filter(|pair| pair.iter().all(is_coordinate)) {
        scope.hints.extend(pair.iter().map(|field| (field.id, NameHint::Argument)));
    }
}

/// The lengths of a grid, and the number of queries, are named after what they count.
pub fn name_counts(part: &Part, scope: &mut Scope) {
    match part {
        Part::Grid { rows, line, .. } => {
            if let DraftField { length: Size::Stated(width), domain: Allowed::Letters(_), .. } =
                line.fields[0]
                && rows.plain().zip(width.plain()).is_some_and(|(rows, width)| rows != width)
            {
                rename_length(*rows, NameHint::Height, scope);
                rename_length(width, NameHint::Width, scope);
            }
        }
        Part::Repeat { times: Times::Counted(count), body, .. } => {
            let first = scope.known.iter().find(|known| known.depth == scope.depth());
            let is_first = first.map(|known| known.column.id) == count.plain();
            let is_plain = |line: &DraftLine| {
                line.fields.iter().all(|field| matches!(field.length, Size::Single))
            };
            let are_queries = match body.as_slice() {
                [Part::Kinds(_)] => true,
                [Part::Line(line)] => scope.has_data && !is_first && is_plain(line),
                _ => false,
            };
            if are_queries {
                rename_length(*count, NameHint::Queries, scope);
            }
        }
        _ => {}
    }
}

fn rename_length(length: Term, hint: NameHint, scope: &mut Scope) {
    let known = length.plain().and_then(|id| scope.hints.get_mut(&id));
    if let Some(known @ NameHint::Length) = known {
        *known = hint;
    }
}
