//! Estimates the largest input, so that a description of too much is refused before any is made.

use crate::notation::expr::Expr;
use crate::notation::model::{Id, Item, Row, Step, Variable};

/// How many values a step holds when every variable so far, in turn, takes its highest value, or
/// else its lowest.
pub fn largest(step: &Step, variables: &[Variable]) -> i128 {
    let at = |is_highest: bool| {
        let mut values = Vec::with_capacity(variables.len());
        for variable in variables {
            let (low, high) = (variable.low.value(&values), variable.high.value(&values));
            values.push(if is_highest {
                high.min(variable.sum.unwrap_or(high)).max(low)
            } else {
                low
            });
        }
        Estimate { variables, values }.step(step)
    };
    at(true).max(at(false))
}

struct Estimate<'a> {
    variables: &'a [Variable],
    values: Vec<i128>,
}

impl Estimate<'_> {
    fn count(&self, expr: &Expr) -> i128 {
        expr.value(&self.values).max(0)
    }

    fn step(&self, step: &Step) -> i128 {
        match step {
            Step::Line(rows) => rows.iter().map(|row| self.row(row)).max().unwrap_or(0).max(1),
            Step::Repeat { count, body, .. } => self.repeat(self.count(count), body),
            Step::Until { count, body, .. } => self.repeat(self.values[*count], body),
            Step::Edges { graph, rest } => {
                let edges =
                    self.count(&graph.edges).saturating_mul(self.row(rest).saturating_add(2));
                edges.max(self.count(&graph.vertices))
            }
        }
    }

    /// A cap on a sum lets only a few of the repeats be large.
    fn repeat(&self, count: i128, body: &[Step]) -> i128 {
        let large = |id: Id| Some(self.variables[id].sum? / self.values[id].max(1));
        let large = declared(body).into_iter().filter_map(large).min().unwrap_or(count).min(count);
        let each = body.iter().map(|step| self.step(step)).fold(0, i128::saturating_add);
        each.saturating_mul(large).max(count)
    }

    fn row(&self, row: &Row) -> i128 {
        let sizes = row.iter().map(|item| match item {
            Item::Literal(_) | Item::Number(_) => 1,
            Item::Sequence(sequence) => self.count(&sequence.length),
            Item::Parents { vertices, .. } => self.count(vertices),
        });
        sizes.fold(0, i128::saturating_add)
    }
}

/// The numbers and free lengths in some steps.
fn declared(steps: &[Step]) -> Vec<Id> {
    let in_item = |item: &Item| match item {
        Item::Number(id) => Some(*id),
        Item::Sequence(sequence) => sequence.free_length,
        Item::Literal(_) | Item::Parents { .. } => None,
    };
    let in_step = |step: &Step| match step {
        Step::Line(rows) => rows.iter().flatten().filter_map(in_item).collect(),
        Step::Repeat { body, .. } | Step::Until { body, .. } => declared(body),
        Step::Edges { .. } => Vec::new(),
    };
    steps.iter().flat_map(in_step).collect()
}
