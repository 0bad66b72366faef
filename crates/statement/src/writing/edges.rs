//! Finds the lines that are a graph's edges, and writes them as `tree(n)` or `graph(n, m)`.

use itertools::Itertools;

use super::bounds::Sorted;
use crate::layout::{Layout, Role, Slot};
use crate::math::{Expr, Op};
use crate::rules::{Property, Rule};

pub struct Edges {
    /// The value that is an edge's first end. The next one is its other end.
    pub from: usize,
    /// What stands in the place of the two.
    pub text: String,
}

/// Two neighbours on a repeated line that range over the vertices.
struct Ends {
    from: usize,
    vertices: Expr,
    count: Expr,
    starts_at_zero: bool,
    is_ordered: bool,
}

/// Fails if a rule is about a graph that the layout does not have, or that the notation cannot
/// write. Takes the conditions that the graph covers out of `sorted`.
pub fn find(layout: &Layout, rules: &[&Rule], sorted: &mut Sorted) -> Option<Vec<Edges>> {
    let graphs = rules.iter().filter_map(|rule| match rule {
        Rule::Graph { property, is_directed } => Some((*property, *is_directed)),
        _ => None,
    });
    let (properties, directions): (Vec<_>, Vec<_>) = graphs.unzip();
    let has = |property| properties.contains(&property);
    let candidates = layout.slots.iter().filter_map(|slot| ends(layout, slot, sorted));
    let (trees, others): (Vec<_>, Vec<_>) =
        candidates.unique_by(|it| &layout.slots[it.from].line).partition(Ends::could_be_tree);
    let is_tree = has(Property::Tree) || has(Property::Connected) && others.is_empty();
    let chosen = match trees.is_empty() {
        _ if properties.is_empty() => return Some(Vec::new()),
        // Beside a tree, "no multiple edges" may be about the other lines.
        false if has(Property::Tree) && has(Property::NoParallelEdges) && !others.is_empty() => {
            return None;
        }
        false if is_tree => trees,
        // Each vertex names an earlier one as its parent, which always makes a tree.
        true if has(Property::Tree) => return has_parents(sorted).then(Vec::new),
        _ => vec![others.into_iter().chain(trees).next()?],
    };
    let write = |ends: Ends| {
        let is_end = |id: usize| id == ends.from || id == ends.from + 1;
        let is_no_loop = |test: &Expr| match test {
            Expr::Binary(Op::Unequal, a, b) => {
                [a, b].iter().all(|it| it.each().is_some_and(is_end))
            }
            _ => false,
        };
        let is_loopless = has(Property::Loopless)
            || has(Property::Acyclic)
            || ends.is_ordered
            || sorted.conditions.iter().any(is_no_loop);
        sorted.conditions.retain(|test| !is_no_loop(test));
        let is_directed = directions.contains(&true);
        let keys = rules
            .iter()
            .filter_map(|rule| if let Rule::Distinct(ids) = rule { Some(ids) } else { None });
        let keys = keys.filter(|ids| layout.slots[ends.from].line.contains(&ids[0])).collect_vec();
        let is_tree = is_tree && ends.could_be_tree();
        let is_simple =
            has(Property::NoParallelEdges) || !keys.is_empty() && (ends.is_ordered || is_directed);
        let keeps_keys =
            keys.iter().all(|ids| (is_simple || is_tree) && **ids == [ends.from, ends.from + 1]);
        let bounds = sorted
            .bounds
            .iter()
            .enumerate()
            .filter(|(id, _)| !is_end(*id))
            .flat_map(|(_, it)| it.low.iter().chain(&it.high));
        let needs_names = sorted.conditions.iter().chain(bounds).flat_map(Expr::ids).any(is_end);
        (keeps_keys && !needs_names && (is_tree || is_loopless || !is_simple)).then_some(())?;
        let options = [
            (is_simple && !is_tree, " simple"),
            (is_loopless && !is_simple && !is_tree && !ends.is_ordered, " loopless"),
            (has(Property::Connected) && !is_tree, " connected"),
            (is_directed && !is_tree, " directed"),
            (has(Property::Acyclic) && !is_tree, " acyclic"),
            (has(Property::Bipartite) && !is_tree, " bipartite"),
            (ends.is_ordered, " ordered"),
            (ends.starts_at_zero, " from 0"),
        ];
        let options: String =
            options.iter().filter(|option| option.0).map(|option| option.1).collect();
        let Ends { from, vertices, count, .. } = &ends;
        let text = if is_tree {
            format!("tree({vertices}){options}")
        } else {
            format!("graph({vertices}, {count}){options}")
        };
        Some(Edges { from: *from, text })
    };
    chosen.into_iter().map(write).collect()
}

impl Ends {
    fn could_be_tree(&self) -> bool {
        self.count.clone().plus(1) == self.vertices
    }
}

fn ends(layout: &Layout, slot: &Slot, sorted: &Sorted) -> Option<Ends> {
    let from = slot.value.id;
    let around = slot.repeats.last().filter(|it| it.role == Role::Items && it.ids == slot.line)?;
    let next = layout.slots.get(from + 1).filter(|next| next.line == slot.line)?;
    [slot, next].iter().all(|it| !it.is_word && it.value.span.is_none()).then_some(())?;
    let count = layout.span_at(&around.span, around.ids.start)?.count();
    let (first, second) = (&sorted.bounds[from], &sorted.bounds[from + 1]);
    if [first, second].iter().all(|it| it.high.is_none()) && count.split_offset().1 == -1 {
        // The ends of a tree's edges often go without bounds.
        let starts_at_zero = [slot, next].iter().any(|it| it.seen.iter().any(|word| word == "0"));
        let vertices = count.clone().plus(1);
        return Some(Ends { from, vertices, count, starts_at_zero, is_ordered: false });
    }
    let lowest = first.low.as_ref()?.constant().filter(|low| matches!(low, 0 | 1))?;
    let highest = second.high.clone().filter(|high| high.constant().is_none())?;
    let is_ordered =
        matches!(second.low.as_ref()?.split_offset(), (Expr::Value { id, .. }, 1) if *id == from);
    let are_alike = is_ordered || first.low == second.low;
    (are_alike && first.high == Some(highest.clone().plus(-i128::from(is_ordered))))
        .then_some(())?;
    let vertices = highest.plus(1 - lowest);
    Some(Ends { from, vertices, count, starts_at_zero: lowest == 0, is_ordered })
}

fn has_parents(sorted: &Sorted) -> bool {
    let mut highs = sorted.bounds.iter().flat_map(|bounds| &bounds.high);
    highs.any(|high| high.parts().iter().any(|part| matches!(part, Expr::Index(_))))
}
