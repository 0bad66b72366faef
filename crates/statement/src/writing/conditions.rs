//! Decides where each condition stands: at the end of a line, after a repeat, or as a cap on one
//! value.

use itertools::Itertools;

use crate::layout::{Layout, Role};
use crate::math::{Expr, Op};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    /// After the line that starts with this value.
    Line(usize),
    /// After the repeat that holds these values, at this depth.
    Repeat(std::ops::Range<usize>, usize),
    /// Among the options of this value.
    Value(usize),
}

/// The text of a condition, and its place. `has_free_length` tells the strings that can take a cap.
pub fn place(
    layout: &Layout,
    test: &Expr,
    has_free_length: impl Fn(usize) -> bool,
) -> Option<(Place, String)> {
    let slot = &layout.slots[test.ids().max()?];
    let over_list = test.parts().into_iter().find_map(|part| match part {
        Expr::Call(name @ ("sum" | "total" | "count" | "distinct"), items) => {
            Some((*name, &items[0]))
        }
        _ => None,
    });
    let text = written(test).to_string();
    let Some((function, term)) = over_list else {
        // A test of fixed items, such as the last, must wait for them all.
        let is_general = |part: &&Expr| part.each().is_some_and(|id| layout.slots[id].is_list());
        let is_fixed = !test.parts().iter().any(is_general)
            && !text.contains("[i")
            && slot.value.span.is_none()
            && !slot.is_word;
        let place = match slot.items().last() {
            Some(around) if is_fixed => Place::Repeat(around.ids.clone(), slot.repeats.len() - 1),
            _ => Place::Line(slot.line.start),
        };
        return Some((place, text));
    };
    let listed = &layout.slots[term.ids().max()?];
    let is_length = matches!(term, Expr::Call("len", _));
    let is_own_list = match function {
        "sum" => listed.value.span.is_some() && (!is_length || listed.has_free_length()),
        "total" => listed.repeats.is_empty(),
        "distinct" => false,
        _ => {
            (listed.value.span.is_some() || listed.is_word)
                && listed.kind.is_none()
                && listed.items().next().is_none()
        }
    };
    let depth = if function == "total" { 0 } else { listed.repeats.len().saturating_sub(1) };
    let is_whole_input = function == "total"
        || listed.repeats.iter().all(|it| it.role != Role::Cases) && listed.repeats.len() <= 1
        || depth == 0;
    let takes_cap = match term {
        Expr::Value { .. } => {
            listed.value.span.is_none() && !listed.is_word && !listed.repeats.is_empty()
        }
        _ => {
            is_length
                && has_free_length(listed.value.id)
                && listed.is_list() | !listed.repeats.is_empty()
        }
    };
    if let Expr::Binary(Op::AtMost, sum, cap) = test
        && matches!(**sum, Expr::Call("sum" | "total", _))
        && cap.constant().is_some()
        && takes_cap
        && is_whole_input
    {
        return Some((Place::Value(listed.value.id), format!(" sum <= {cap}")));
    }
    match listed.repeats.get(depth) {
        Some(around)
            if (!is_own_list || listed.is_grid()) && around.ids.contains(&slot.value.id) =>
        {
            Some((Place::Repeat(around.ids.clone(), depth), text))
        }
        _ => Some((Place::Line(slot.line.start), text)),
    }
}

/// The notation has one word for both kinds of sum.
fn written(test: &Expr) -> Expr {
    match test {
        Expr::Call("total", items) => Expr::Call("sum", items.clone()),
        _ => test.map(|part| Some(written(part))).unwrap_or(Expr::Dots),
    }
}

/// The conditions at one place, as one `where`.
pub fn at(conditions: &[(Place, String)], place: &Place) -> Option<String> {
    let tests = conditions
        .iter()
        .filter(|(at, _)| at == place)
        .map(|(_, text)| text)
        .unique()
        .collect_vec();
    let bracketed = |text: &&String| {
        if tests.len() > 1 && text.contains(" or ") { format!("({text})") } else { (*text).clone() }
    };
    (!tests.is_empty()).then(|| format!("where {}", tests.iter().map(bracketed).join(" and ")))
}
