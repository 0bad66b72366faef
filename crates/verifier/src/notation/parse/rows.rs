//! Parses the values of one line, and lines of several kinds.

use itertools::Itertools;

use super::conditions::conditions;
use super::domains::{self, Domain};
use super::fault::{Parsed, fault};
use super::scope::Scope;
use super::tokens::{Kind, Line};
use super::{graphs, repeats, values};
use crate::notation::model::{Block, Item, Kinds, Purpose, Row};

/// The name by which conditions know the literal that starts each line.
const KIND: &str = "kind";
const KINDS_HINT: &str = "write `1, x in 1..9 | 2, l in 1..n`, or `\"push\", x in 1..9 | \"pop\"`";

/// One row, or several with `|` between them.
pub fn kinds<'a>(line: &mut Line<'a>, scope: &mut Scope<'a>) -> Parsed<Kinds> {
    let bars = line.outermost().filter(|(_, token)| token.is("|")).map(|(ahead, _)| ahead + 1);
    let starts = [0].into_iter().chain(bars).map(|ahead| line.ahead(ahead)).collect_vec();
    if starts.len() == 1 {
        return one_kind(line, scope);
    }
    let words = starts.iter().map(|start| start.text).collect_vec();
    for (place, start) in starts.iter().enumerate() {
        if !matches!(start.kind, Kind::Number | Kind::Quoted)
            || words[..place].contains(&start.text)
        {
            return fault(
                start.at,
                "each kind of line must start with a literal of its own",
                KINDS_HINT,
            );
        }
    }
    let as_number = |word: &&str| {
        word.parse::<i64>().ok().filter(|number| number.to_string() == *word).map(i128::from)
    };
    let domain = match words.iter().map(as_number).collect() {
        Some(numbers) => Domain::of_numbers(numbers, starts[0].at),
        None => Domain::of_words(&words, starts[0].at, scope),
    };
    let kind = scope.declare(domain.variable(KIND, Purpose::Kind), None);
    if scope.find(KIND).is_none_or(|id| scope.variables[id].purpose == Purpose::Kind) {
        scope.names.push((KIND, kind));
    }
    let mut rows = Vec::new();
    while rows.is_empty() || line.take("|") {
        rows.push(scope.apart(|scope| row(line, scope, None))?);
    }
    let valued = words.iter().map(|word| scope.variables[kind].parse(word)).zip(rows);
    let rows = valued.sorted_by_key(|(value, _)| *value).map(|(_, row)| row).collect();
    Ok(Kinds { rows, kind: Some(kind), declared: kind..scope.variables.len() })
}

fn one_kind<'a>(line: &mut Line<'a>, scope: &mut Scope<'a>) -> Parsed<Kinds> {
    let first = scope.variables.len();
    let rows = vec![row(line, scope, None)?];
    Ok(Kinds { rows, kind: None, declared: first..scope.variables.len() })
}

/// On the line of an edge, `graph` holds the tokens that were parsed already, and stand for its ends.
pub fn row<'a>(
    line: &mut Line<'a>,
    scope: &mut Scope<'a>,
    graph: Option<std::ops::Range<usize>>,
) -> Parsed<Row> {
    let outer_indexes = scope.line_indexes.len();
    let mut items = Vec::new();
    while items.is_empty() || line.take(",") {
        if let Some(graph) = graph.as_ref().filter(|graph| graph.start == line.next) {
            line.next = graph.end;
            items.push(Item::Ends);
        } else if matches!(line.peek().kind, Kind::Number | Kind::Quoted) {
            items.push(literal(line)?);
        } else if graphs::starts(line, 0, "parents") {
            items.push(graphs::parents(line, scope)?);
        } else if repeats::is_inline(line) {
            let body = |line: &mut Line<'a>, scope: &mut Scope<'a>| {
                Ok(vec![Block::Line(one_kind(line, scope)?)])
            };
            items.push(Item::Inline(repeats::repeat(line, scope, body)?));
        } else if line.is_at_keyword("repeat") {
            return line
                .expected("a value", "a repeat within a line is written `repeat k inline:`");
        } else if line.ahead(1).is("(") {
            return line.expected(
                "a value",
                "a line can have one tree(n) or graph(n, m), and parents(n) can stand anywhere",
            );
        } else {
            items.extend(values::values(line, scope)?);
        }
    }
    Ok(Row { items, conditions: conditions(line, scope, outer_indexes)? })
}

fn literal(line: &mut Line) -> Parsed<Item> {
    if line.ahead(1).is("<=") || line.ahead(1).is("<") {
        return fault(
            line.peek().at,
            "bounds come after the name",
            "write 1 <= n <= 100 as `n in 1..100`",
        );
    }
    Ok(Item::Literal(domains::word(line)?.into()))
}
