//! Parses the lines and blocks of a description.

mod caps;
mod conditions;
mod cursor;
mod domains;
mod fault;
mod floors;
mod formula;
mod graphs;
mod keys;
mod linear;
mod lines;
mod needs;
mod ranges;
mod repeats;
mod rules;
mod scope;
mod size;
mod spans;
mod tokens;
mod values;

use std::iter::Peekable;
use std::vec::IntoIter;

use itertools::Itertools;

use self::conditions::conditions;
use self::cursor::Cursor;
pub use self::fault::DescriptionError;
use self::fault::{Parsed, fault};
use self::scope::{Dimension, Scope};
pub use self::tokens::split_comment;
use self::tokens::{RANGE_HINT, TokenKind};
use super::expr::Expr;
use super::model::{Block, EdgeLines, LineForm, LineForms, MOST_VALUES, Model, Repeat, RepeatEnd};
use super::variable::Purpose;

const MOST_BYTES: usize = 8192;
const NAMES_OF_CASES: [&str; 4] = ["t", "tc", "tests", "cases"];

type Lines<'a> = Peekable<IntoIter<Cursor<'a>>>;

pub fn parse(text: &str, first_line: usize) -> Parsed<Model> {
    if text.len() > MOST_BYTES {
        return fault(0, "the description is too long", format!("the limit is {MOST_BYTES} bytes"));
    }
    let mut lines = cursor::lines(text)?.into_iter().peekable();
    let mut scope = Scope::new(text, first_line);
    let blocks = blocks(&mut lines, &mut scope, None)?;
    if with_text(&blocks).is_empty() {
        return fault(0, "the description is empty", RANGE_HINT);
    }
    mark_cases(&blocks, &mut scope);
    caps::finish(&mut scope);
    for block in &blocks {
        if let Block::Repeat(repeat) = block {
            repeats::limit_uncounted(repeat, &mut scope);
        }
    }
    let size = size::largest(&blocks, &scope);
    if let Some(at) = scope.oversized_at.filter(|_| size > MOST_VALUES) {
        return fault(
            at,
            format!(
                "this makes the input too large: it can hold {size} values, and the limit is {MOST_VALUES}"
            ),
            "lower a bound, or cap a sum with `n in 1..2e5 sum <= 2e5` or `where sum(n*m) <= 1e6`, or a product with `m in 1..2e5/n`",
        );
    }
    let Scope { variables, caps, has_graph, has_sequence_options, .. } = scope;
    Ok(Model { blocks, variables, caps, has_graph, has_sequence_options })
}

fn with_text(blocks: &[Block]) -> Vec<&Block> {
    blocks.iter().filter(|block| !matches!(block, Block::Where(_))).collect()
}

/// A count alone on the first line, used only to repeat all the rest, may count cases or the items
/// of one case. It counts cases if it is named so, or if each repeat looks like a whole problem.
fn mark_cases(blocks: &[Block], scope: &mut Scope) {
    let [Block::Line(first), Block::Repeat(repeat)] = with_text(blocks)[..] else { return };
    if repeat.count != Expr::Variable(0) || !matches!(repeat.ending, RepeatEnd::Counted) {
        return;
    }
    let is_named = NAMES_OF_CASES.contains(&scope.variables[0].name.to_lowercase().as_str());
    let has_lengths =
        scope.variables[1..].iter().any(|variable| variable.purpose == Purpose::Length);
    let is_whole = with_text(&repeat.body).len() > 1 && has_lengths && repeat.index.is_none();
    let is_plain = scope.placements[0].uses == 1 && scope.variables[0].members.is_none();
    if first.forms[0].fields.len() == 1 && is_plain && (is_named || is_whole) {
        scope.variables[0].purpose = Purpose::Cases;
    }
}

/// The lines that are indented further than `outer`.
fn blocks<'a>(
    lines: &mut Lines<'a>,
    scope: &mut Scope<'a>,
    outer: Option<usize>,
) -> Parsed<Vec<Block>> {
    let mut blocks = Vec::new();
    let mut indent = None;
    let mut size = 0i128;
    while let Some(mut line) = lines.next_if(|line| Some(line.indent) > outer) {
        let at = line.peek().at;
        scope.line_start = at;
        if *indent.get_or_insert(line.indent) != line.indent {
            return fault(
                at,
                "this line does not line up with those before it",
                "only the block under a `repeat n:` is indented",
            );
        }
        let has_ended = matches!(
            with_text(&blocks).last(),
            Some(Block::Repeat(Repeat { ending: RepeatEnd::Until { closing: None, .. }, .. }))
        );
        if has_ended && !line.is_at_keyword("where") {
            return fault(
                at,
                "nothing can follow the end of the input",
                "indent this line, or close the cases with `until \"0\"`",
            );
        }
        let block = block(&mut line, lines, scope)?;
        size = size.saturating_add(size::largest(std::slice::from_ref(&block), scope));
        if size > MOST_VALUES {
            scope.oversized_at.get_or_insert(at);
        }
        blocks.push(block);
    }
    Ok(blocks)
}

fn block<'a>(line: &mut Cursor<'a>, lines: &mut Lines<'a>, scope: &mut Scope<'a>) -> Parsed<Block> {
    let block = if line.peek().is("repeat") && !repeats::is_inline(line) {
        Block::Repeat(repeats::repeat(line, scope, |line, scope| match line.peek().kind {
            TokenKind::End => blocks(lines, scope, Some(line.indent)),
            _ => Ok(vec![block(line, lines, scope)?]),
        })?)
    } else if line.is_at_keyword("where") {
        Block::Where(conditions(line, scope, 0)?)
    } else if let Some(ahead) = graphs::find(line) {
        Block::Edges(Box::new(edge_lines(ahead, line, scope)?))
    } else if is_grid(line) {
        Block::Repeat(grid(line, scope)?)
    } else {
        Block::Line(lines::kinds(line, scope)?)
    };
    match line.peek().kind {
        TokenKind::End => Ok(block),
        _ => line.expected("the end of the line", RANGE_HINT),
    }
}

/// The graph is parsed first, since it says how often the values before it stand.
fn edge_lines<'a>(ahead: usize, line: &mut Cursor<'a>, scope: &mut Scope<'a>) -> Parsed<EdgeLines> {
    let start = line.next;
    line.next += ahead;
    let graph = graphs::graph(line, scope)?;
    let graph_tokens = start + ahead..line.next;
    line.next = start;
    let first = scope.variables.len();
    let edges = Dimension::counted(graph.edges.clone());
    let (form, conditions) =
        scope.repeated(&edges, |scope| lines::form(line, scope, Some(graph_tokens)))?;
    Ok(EdgeLines { graph, form, conditions, declared: first..scope.variables.len() })
}

/// Whether the line starts with a name and two lengths.
fn is_grid(line: &Cursor) -> bool {
    let start = line.outermost().map(|(_, token)| token).next_tuple();
    start.is_some_and(|(name, rows, columns)| {
        name.kind == TokenKind::Word && rows.is("[") && columns.is("[")
    })
}

fn grid<'a>(line: &mut Cursor<'a>, scope: &mut Scope<'a>) -> Parsed<Repeat> {
    let name = line.advance();
    line.advance();
    let index_name = line.peek().text;
    let rows = ranges::dimension(line, scope)?;
    line.expect("]", values::LENGTH_HINT)?;
    scope.line_indexes.extend(rows.index.clone().map(|index| (index_name, index)));
    let first = scope.variables.len();
    let (fields, _) = scope.repeated(&rows, |scope| values::grid_row(name, line, scope))?;
    let declared = first..scope.variables.len();
    let forms = vec![LineForm { fields, conditions: Vec::new() }];
    let body = vec![Block::Line(LineForms { forms, kind: None, declared: declared.clone() })];
    let conditions = conditions(line, scope, 0)?;
    let Dimension { count, index } = rows;
    Ok(Repeat { count, index, is_grid: true, body, conditions, declared, ..Repeat::default() })
}
