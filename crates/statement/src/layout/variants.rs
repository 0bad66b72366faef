//! Other ways to read the same words, for when the samples contradict the first.
//!
//! Prose seldom says whether "n integers" share a line, or whether characters have spaces between
//! them. Each variant changes one such decision.

use super::model::{Line, Node, Repeat, Role, Span, Value};
use crate::math::{Expr, Op};

/// The likelier ones come first. `counts` are the numbers known before these nodes.
pub fn variants(nodes: &[Node], counts: &[Expr]) -> Vec<Vec<Node>> {
    let mut found = Vec::new();
    let mut counts = counts.to_vec();
    for (at, node) in nodes.iter().enumerate() {
        let (before, after) = (&nodes[..at], &nodes[at + 1..]);
        let replacements = match node {
            Node::Line(line) => of_line(line, &counts),
            Node::Repeat(repeat) => of_repeat(repeat, &counts),
            Node::Kinds(_) => Vec::new(),
        };
        found.extend(replacements.iter().map(|middle| [before, middle, after].concat()));
        if let Some((joined, rest)) =
            after.split_first().and_then(|(next, rest)| Some((joined(node, next)?, rest)))
        {
            found.push([before, &[joined], rest].concat());
        }
        if let Node::Line(line) = node {
            let numbers = line
                .values
                .iter()
                .filter(|it| it.span.is_none() && !it.is_text && !it.name.base.is_empty());
            counts.extend(numbers.map(|value| Expr::Name(value.name.clone())));
            // The rest may be told for one item of many.
            for count in counts.iter().rev().take(line.values.len()).filter(|_| !after.is_empty()) {
                let role = if at == 0 && counts.len() == 1 { Role::Cases } else { Role::Items };
                let rest = Node::repeat(role, Span::counted(count.clone()), after.to_vec());
                found.push([&nodes[..=at], &[rest]].concat());
            }
        }
    }
    found
}

fn joined(node: &Node, next: &Node) -> Option<Node> {
    match (node, next) {
        (Node::Line(line), Node::Line(next)) => Some(Node::Line(Line {
            values: [&line.values[..], &next.values].concat(),
            ..line.clone()
        })),
        (Node::Repeat(repeat), _) if repeat.role == Role::Items => Some(Node::repeat(
            repeat.role,
            repeat.span.clone(),
            [&repeat.body[..], std::slice::from_ref(next)].concat(),
        )),
        _ => None,
    }
}

fn of_line(line: &Line, counts: &[Expr]) -> Vec<Vec<Node>> {
    let with = |values: &[Value]| Node::Line(Line { values: values.to_vec(), ..line.clone() });
    let Some((last, others)) = line.values.split_last() else { return Vec::new() };
    let with_last = |last: Value| vec![with(&[others, &[last]].concat())];
    let repeated =
        |span, values: &[Value]| vec![Node::repeat(Role::Items, span, vec![with(values)])];
    let counted = || counts.iter().rev().cloned().map(Span::counted);
    let mut found = Vec::new();
    match &last.span {
        Some(span) => {
            found.push(with_last(Value { is_text: !last.is_text, ..last.clone() }));
            let one = Value { span: None, ..last.clone() };
            if others.is_empty() {
                found.push(repeated(span.clone(), std::slice::from_ref(&one)));
            }
            found.push(with_last(one));
        }
        None if others.is_empty() => {
            let list = |span| Value { span: Some(span), is_text: false, ..last.clone() };
            found.extend(counted().map(list).map(with_last));
        }
        None => {}
    }
    if !others.is_empty() {
        found.push(line.values.chunks(1).map(with).collect());
        found.extend(
            (1..line.values.len())
                .map(|at| vec![with(&line.values[..at]), with(&line.values[at..])]),
        );
    }
    found.extend(counted().map(|span| repeated(span, &line.values)));
    // Prose may mention a value that is not in the input.
    if line.sentence.is_some() {
        found.push(if others.is_empty() { Vec::new() } else { vec![with(others)] });
    }
    found
}

fn of_repeat(repeat: &Repeat, counts: &[Expr]) -> Vec<Vec<Node>> {
    let Repeat { role, span, body } = repeat;
    let with = |body: Vec<Node>| Node::repeat(*role, span.clone(), body);
    let bodies = variants(body, counts).into_iter().filter(|body| !body.is_empty());
    let mut found: Vec<Vec<Node>> = bodies.map(|body| vec![with(body)]).collect();
    if let Some(line) = repeat.only_line().filter(|_| *role == Role::Items) {
        match &line.values[..] {
            [one @ Value { span: None, .. }] => {
                let list = Value { span: Some(span.clone()), is_text: false, ..one.clone() };
                found.push(vec![Node::line(vec![list], line.sentence)]);
            }
            [row] => found.extend(
                triangles(row, span)
                    .map(|row| vec![with(vec![Node::line(vec![row], line.sentence)])]),
            ),
            _ => found.push(vec![Node::repeat(Role::Inline, span.clone(), body.clone())]),
        }
        // "Two lines, with the strings s and t" has one on each.
        if span.count().constant() == Some(line.values.len() as i128) {
            let alone = |value: &Value| Node::line(vec![value.clone()], line.sentence);
            found.push(line.values.iter().map(alone).collect());
        }
    }
    // "The next 2n lines" may hold n items of two lines.
    if let Expr::Binary(Op::Multiply, lines, items) = &span.last
        && lines.constant().is_some()
    {
        found.push(vec![Node::repeat(*role, Span::counted((**items).clone()), body.clone())]);
    }
    if let [kept @ .., last] = &body[..]
        && !kept.is_empty()
    {
        found.push(vec![with(kept.to_vec()), last.clone()]);
    }
    found.extend((!span.is_open()).then(|| body.clone()));
    found
}

/// Rows that grow or shrink by one.
fn triangles(row: &Value, rows: &Span) -> impl Iterator<Item = Value> {
    let index = || Expr::named("i");
    let left = rows.count().with(Op::Subtract, index());
    let lengths = [index(), index().plus(-1), left.clone().plus(1), left];
    lengths.into_iter().map(|length| Value { span: Some(Span::counted(length)), ..row.clone() })
}
