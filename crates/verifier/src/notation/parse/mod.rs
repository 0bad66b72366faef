//! Parses the lines and blocks of a description.

mod arithmetic;
mod fault;
mod graphs;
mod scope;
mod size;
mod tokens;
mod values;

use std::iter::Peekable;
use std::vec::IntoIter;

use itertools::Itertools;

pub use self::fault::DescriptionError;
use self::fault::{Parsed, fault};
use self::scope::Scope;
use self::tokens::{Kind, Line, RANGE_HINT, Token};
use super::expr::Expr;
use super::model::{Item, Role, Row, Step};
use super::{Description, MOST_VALUES};
use crate::text::{quote, suggestion};

const MOST_BYTES: usize = 8192;
const MOST_DEPTH: usize = 8;
/// How many cases generators put before a closing line. Validators take any number.
const MOST_UNCOUNTED_CASES: i128 = 100;
const UNCOUNTED_VALUES: i128 = 500_000;
const REPEAT_HINT: &str = "write `repeat n:`, `repeat until \"0 0\":` or `repeat until end:`, then the line or an indented block";

type Lines<'a> = Peekable<IntoIter<Line<'a>>>;

pub fn parse(text: &str) -> Parsed<Description> {
    if text.len() > MOST_BYTES {
        return fault(0, "the description is too long", format!("the limit is {MOST_BYTES} bytes"));
    }
    let (lines, mut scope) = (&mut tokens::lines(text)?.into_iter().peekable(), Scope::default());
    let steps = block(lines, &mut scope, None)?;
    if steps.is_empty() {
        return fault(0, "the description is empty", RANGE_HINT);
    }
    mark_cases(&steps, &mut scope);
    Ok(Description { steps, variables: scope.variables, has_graph: scope.has_graph })
}

/// A count alone on the first line, used only to repeat all the rest, may count cases or the items
/// of one case. It counts cases if it is named so, or if each repeat looks like a whole problem.
fn mark_cases(steps: &[Step], scope: &mut Scope) {
    let [Step::Line(rows), Step::Repeat { count: Expr::Variable(0), body, .. }] = steps else {
        return;
    };
    let (count, inner) = (&scope.variables[0], &scope.variables[1..]);
    let is_named = ["t", "tc", "tests", "cases"].contains(&count.name.to_lowercase().as_str());
    let is_whole = body.len() > 1 && inner.iter().any(|variable| variable.role == Role::Length);
    if rows[0].len() == 1 && scope.uses[0] == 1 && (is_named || is_whole) {
        scope.variables[0].role = Role::Cases;
    }
}

/// The lines that are indented further than `outer`.
fn block<'a>(
    lines: &mut Lines<'a>,
    scope: &mut Scope<'a>,
    outer: Option<usize>,
) -> Parsed<Vec<Step>> {
    let (mut steps, mut indent, mut size) = (Vec::new(), None, 0i128);
    while let Some(mut line) = lines.next_if(|line| Some(line.indent) > outer) {
        let at = line.peek().at;
        if *indent.get_or_insert(line.indent) != line.indent {
            return fault(
                at,
                "this line does not line up with those before it",
                "only the block under a `repeat n:` is indented",
            );
        }
        if matches!(steps.last(), Some(Step::Until { closing: None, .. })) {
            return fault(
                at,
                "nothing can follow the end of the input",
                "indent this line, or close the cases with `until \"0\"`",
            );
        }
        let step = step(&mut line, lines, scope)?;
        size = size.saturating_add(size::largest(&step, &scope.variables));
        if size > MOST_VALUES {
            let message = format!(
                "the input can hold {size} values by this line, and the limit is {MOST_VALUES}"
            );
            return fault(
                at,
                message,
                "lower a bound, cap a sum with `n in 1..2e5 sum <= 2e5`, or cap a product with `m in 1..2e5/n`",
            );
        }
        steps.push(step);
    }
    Ok(steps)
}

fn step<'a>(line: &mut Line<'a>, lines: &mut Lines<'a>, scope: &mut Scope<'a>) -> Parsed<Step> {
    let step = if line.peek().is("repeat") {
        return repeat(line, lines, scope);
    } else if graphs::starts(line, "tree") || graphs::starts(line, "graph") {
        let graph = graphs::graph(line, scope)?;
        let rest =
            |scope: &mut Scope<'a>| if line.take(",") { row(line, scope) } else { Ok(Row::new()) };
        Step::Edges { rest: scope.repeated(&graph.edges, rest)?, graph }
    } else if line.peek().kind == Kind::Word && values::is_grid(line) {
        let (count, row) = values::grid(line, scope)?;
        Step::Repeat { count, is_grid: true, body: vec![Step::Line(vec![vec![row]])] }
    } else {
        Step::Line(kinds(line, scope)?)
    };
    if line.peek().kind == Kind::End {
        Ok(step)
    } else {
        line.expected("the end of the line", RANGE_HINT)
    }
}

fn repeat<'a>(line: &mut Line<'a>, lines: &mut Lines<'a>, scope: &mut Scope<'a>) -> Parsed<Step> {
    let at = line.advance().at;
    if scope.repeats.len() == MOST_DEPTH {
        return fault(at, "repeats are nested too deeply", format!("the limit is {MOST_DEPTH}"));
    }
    if !line.take("until") {
        let count = arithmetic::length(line, scope, 0)?;
        return Ok(Step::Repeat { body: body(&count, line, lines, scope)?, count, is_grid: false });
    }
    let is_outermost = scope.repeats.is_empty();
    let closing = match line.peek() {
        token if token.is("end") && is_outermost => None,
        token if token.is("end") => {
            return fault(token.at, "only an outermost repeat can run until the end", REPEAT_HINT);
        }
        Token { kind: Kind::Quoted, text, .. } if !text.trim().is_empty() => {
            Some(text.split_whitespace().join(" "))
        }
        _ => return line.expected("a closing line in quotes", REPEAT_HINT),
    };
    line.advance();
    let role = if scope.variables.is_empty() { Role::Cases } else { Role::Length };
    let count = scope.declare(
        "the number of repeats".into(),
        1.into(),
        MOST_UNCOUNTED_CASES.into(),
        0,
        role,
    );
    let body = body(&Expr::Variable(count), line, lines, scope)?;
    // The statement sets no limit, so generators keep to a total that any solution should manage.
    let each =
        body.iter().map(|step| size::largest(step, &scope.variables)).fold(0, i128::saturating_add);
    let fewest = (MOST_VALUES / each.max(1)).clamp(1, 3);
    let most = (UNCOUNTED_VALUES / each.max(1)).clamp(fewest, MOST_UNCOUNTED_CASES);
    scope.variables[count].high = most.into();
    Ok(Step::Until { closing, count, body })
}

fn body<'a>(
    count: &Expr,
    line: &mut Line<'a>,
    lines: &mut Lines<'a>,
    scope: &mut Scope<'a>,
) -> Parsed<Vec<Step>> {
    line.expect(":", REPEAT_HINT)?;
    let steps = scope.repeated(count, |scope| match line.peek().kind {
        Kind::End => block(lines, scope, Some(line.indent)),
        _ => Ok(vec![step(line, lines, scope)?]),
    })?;
    if steps.is_empty() {
        fault(line.peek().at, "there is nothing to repeat", REPEAT_HINT)
    } else {
        Ok(steps)
    }
}

/// One row, or several with `|` between them.
fn kinds<'a>(line: &mut Line<'a>, scope: &mut Scope<'a>) -> Parsed<Vec<Row>> {
    let mut ahead = (0..).map(|by| line.ahead(by)).take_while(|token| token.kind != Kind::End);
    if !ahead.any(|token| token.is("|")) {
        return Ok(vec![row(line, scope)?]);
    }
    let (mut rows, mut starts) = (Vec::new(), Vec::new());
    while rows.is_empty() || line.take("|") {
        let (at, row) = (line.peek().at, scope.apart(|scope| row(line, scope))?);
        match &row[0] {
            Item::Literal(start) if !starts.contains(start) => starts.push(start.clone()),
            _ => {
                return fault(
                    at,
                    "each kind of line must start with a literal of its own",
                    "write `1, x in 1..9 | 2, l in 1..n`, or `\"push\", x in 1..9 | \"pop\"`",
                );
            }
        }
        rows.push(row);
    }
    Ok(rows)
}

fn row<'a>(line: &mut Line<'a>, scope: &mut Scope<'a>) -> Parsed<Row> {
    let mut row = Row::new();
    while row.is_empty() || line.take(",") {
        match line.peek().kind {
            Kind::Number | Kind::Quoted => row.push(literal(line)?),
            _ if graphs::starts(line, "parents") => row.push(graphs::parents(line, scope)?),
            _ if line.ahead(1).is("(") => {
                return line.expected(
                    "a value",
                    "tree(n) and graph(n, m) start a line; parents(n) can stand anywhere",
                );
            }
            _ => row.extend(values::values(line, scope)?),
        }
    }
    Ok(row)
}

fn literal(line: &mut Line) -> Parsed<Item> {
    let token = line.advance();
    if line.peek().is("<=") || line.peek().is("<") {
        return fault(
            token.at,
            "bounds come after the name",
            "write 1 <= n <= 100 as `n in 1..100`",
        );
    }
    if token.text.is_empty() || token.text.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return fault(
            token.at,
            "a literal must be one word",
            "put a comma between words: `\"go\", \"left\"`",
        );
    }
    Ok(Item::Literal(token.text.into()))
}

fn unknown_option<T>(option: Token, known: &[&str], line: &Line) -> Parsed<T> {
    if line.peek().is("in") || line.peek().is("[") {
        return fault(option.at, format!("a comma is missing before {}", option.text), RANGE_HINT);
    }
    let hint = suggestion(option.text, "options here", known.iter().copied());
    fault(option.at, format!("unknown option {}", quote(option.text)), hint)
}
