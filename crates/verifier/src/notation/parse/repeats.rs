//! Parses the head of a repeat: `repeat i in 1..n distinct(x, y):`.

use itertools::Itertools;

use super::domains::variety;
use super::fault::{Parsed, fault};
use super::scope::{Dimension, Scope};
use super::spans::trend;
use super::tokens::{Kind, Line, Token, unknown_option};
use super::{ranges, size};
use crate::notation::expr::{Expr, Id, Op};
use crate::notation::model::{Block, Ending, Item, Key, MOST_VALUES, Purpose, Repeat, Variable};
use crate::notation::variable::Trend;

const MOST_DEPTH: usize = 8;
/// How many cases generators put before a closing line. Validators take any number.
const MOST_UNCOUNTED_CASES: i128 = 100;
const UNCOUNTED_VALUES: i128 = 500_000;
pub const HINT: &str = "write `repeat n:`, `repeat until \"0 0\":` or `repeat until end:`, then the line or an indented block";
const KEY_HINT: &str =
    "write `repeat n distinct:`, or name some values: `repeat n distinct(x, y):`";

/// `distinct`, and the names in its brackets.
struct WrittenKey<'a> {
    at: usize,
    end: usize,
    names: Vec<Token<'a>>,
}

/// Whether the repeat that starts here keeps its items on one line.
pub fn is_inline(line: &Line) -> bool {
    let head = line.outermost().map(|(_, token)| token).take_while(|token| !token.is(":"));
    // Where a count is still awaited, `inline` is the name of a value.
    let ends_count = |token: &Token| {
        token.kind != Kind::Sign && !token.is("repeat") && !token.is("in")
            || token.is("(")
            || token.is("[")
    };
    line.is_at_keyword("repeat")
        && head.tuple_windows().any(|(before, word)| ends_count(&before) && word.is("inline"))
}

pub fn repeat<'a>(
    line: &mut Line<'a>,
    scope: &mut Scope<'a>,
    body: impl FnOnce(&mut Line<'a>, &mut Scope<'a>) -> Parsed<Vec<Block>>,
) -> Parsed<Repeat> {
    let is_inline = is_inline(line);
    let at = line.advance().at;
    if scope.frames.len() >= MOST_DEPTH {
        return fault(at, "repeats are nested too deeply", format!("the limit is {MOST_DEPTH}"));
    }
    let ending =
        if !is_inline && line.take("until") { until(line, scope)? } else { Ending::Counted };
    let items = match ending {
        Ending::Counted => ranges::dimension(line, scope)?,
        Ending::ClosingLine(_, count) | Ending::EndOfInput(count) => {
            Dimension::counted(Expr::Variable(count))
        }
    };
    let written_keys = options(line)?;
    line.expect(":", HINT)?;
    let first_inside = scope.variables.len();
    let (body, conditions) = scope.repeated(&items, |scope| body(line, scope))?;
    if body.iter().all(|block| matches!(block, Block::Where(_))) {
        return fault(line.peek().at, "there is nothing to repeat", HINT);
    }
    let declared = first_inside..scope.variables.len();
    let mut repeat = Repeat {
        count: items.count,
        ending,
        is_grid: false,
        index: items.index,
        keys: Vec::new(),
        body,
        conditions,
        declared,
    };
    repeat.keys = written_keys.iter().map(|written| key(written, &repeat, scope)).try_collect()?;
    if let Ending::ClosingLine(_, count) | Ending::EndOfInput(count) = repeat.ending {
        // The statement sets no limit, so generators keep to a total that any solution should manage.
        let sizes = repeat.body.iter().map(|block| size::largest(block, &scope.variables));
        let each = sizes.fold(0, i128::saturating_add).max(1);
        let fewest = (MOST_VALUES / each).clamp(1, 3);
        scope.variables[count].high =
            (UNCOUNTED_VALUES / each).clamp(fewest, MOST_UNCOUNTED_CASES).into();
    }
    Ok(repeat)
}

fn until(line: &mut Line, scope: &mut Scope) -> Parsed<Ending> {
    let is_first = scope.variables.iter().all(|variable| variable.purpose == Purpose::Kind);
    let purpose = if is_first { Purpose::Cases } else { Purpose::Length };
    let count = Variable::new(
        "the number of repeats".into(),
        1.into(),
        MOST_UNCOUNTED_CASES.into(),
        purpose,
    );
    let count = scope.declare(count, None);
    let ending = match line.peek() {
        token if token.is("end") && scope.frames.is_empty() => Ending::EndOfInput(count),
        token if token.is("end") => {
            return fault(token.at, "only an outermost repeat can run until the end", HINT);
        }
        Token { kind: Kind::Quoted, text, .. } if !text.trim().is_empty() => {
            Ending::ClosingLine(text.split_whitespace().join(" "), count)
        }
        _ => return line.expected("a closing line in quotes", HINT),
    };
    line.advance();
    Ok(ending)
}

fn options<'a>(line: &mut Line<'a>) -> Parsed<Vec<WrittenKey<'a>>> {
    let mut keys = Vec::new();
    let has_colon = line.outermost().any(|(_, token)| token.is(":"));
    while has_colon && line.peek().kind == Kind::Word {
        let option = line.advance();
        match option.text {
            "inline" => {}
            "distinct" => {
                let names = key_names(line)?;
                keys.push(WrittenKey { at: option.at, end: line.taken_end(), names });
            }
            "sorted" => {
                return fault(
                    option.at,
                    "a repeat cannot be sorted",
                    "write `repeat i in 1..n: t in 1..9 where t[i-1] <= t[i]`",
                );
            }
            _ => return unknown_option(option, &["distinct", "inline"], line),
        }
    }
    Ok(keys)
}

fn key_names<'a>(line: &mut Line<'a>) -> Parsed<Vec<Token<'a>>> {
    let mut names = Vec::new();
    if line.take("(") {
        while names.is_empty() || line.take(",") {
            if line.peek().kind != Kind::Word {
                return line.expected("a name", KEY_HINT);
            }
            names.push(line.advance());
        }
        line.expect(")", KEY_HINT)?;
    }
    Ok(names)
}

fn key(written: &WrittenKey, repeat: &Repeat, scope: &mut Scope) -> Parsed<Key> {
    let mut ids = Vec::new();
    for name in &written.names {
        let id = scope.look_up(*name)?;
        if !repeat.declared.contains(&id) {
            return fault(
                name.at,
                format!("{} is not a value of this repeat", name.text),
                KEY_HINT,
            );
        }
        let elements = scope.placements[id].elements.as_ref();
        ids.extend(
            elements
                .filter(|_| scope.variables[id].has_free_length)
                .and_then(|elements| elements.count.anchor()),
        );
        ids.push(id);
    }
    if written.names.is_empty() {
        if has_graph(&repeat.body) {
            return fault(written.at, "trees and graphs cannot be told apart", KEY_HINT);
        }
        ids.extend(repeat.declared.clone());
    }
    ids.iter().for_each(|id| scope.variables[*id].is_key = true);
    if capacity(&ids, repeat, scope)
        .is_some_and(|capacity| !scope.require(&repeat.count, &capacity))
    {
        return fault(
            written.at,
            "there are too few different lines",
            "widen the bounds, or lower the count",
        );
    }
    Ok(Key {
        ids,
        written: scope.excerpt(written.at, written.end),
        line: scope.line_at(written.at),
    })
}

fn has_graph(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| match block {
        Block::Edges(_) => true,
        Block::Repeat(repeat) => has_graph(&repeat.body),
        Block::Line(kinds) => kinds.rows.iter().flat_map(|row| &row.items).any(|item| match item {
            Item::Inline(repeat) => has_graph(&repeat.body),
            _ => matches!(item, Item::Parents { .. }),
        }),
        Block::Where(_) => false,
    })
}

/// No more items than this can differ, if that is easy to tell.
fn capacity(ids: &[Id], repeat: &Repeat, scope: &Scope) -> Option<Expr> {
    let first_inside = repeat.index.as_ref().map_or(repeat.declared.start, |index| index.id);
    let mut capacity = Expr::from(1);
    for &id in ids.iter().filter(|id| scope.variables[**id].purpose != Purpose::Index) {
        let variable = &scope.variables[id];
        let placement = &scope.placements[id];
        let is_direct =
            placement.frame.as_ref().is_some_and(|frame| frame.depth == scope.frames.len());
        // Bounds that move from item to item reach further than they do in any one.
        let bounds = [(&variable.low, Trend::Falling), (&variable.high, Trend::Rising)];
        let [low, high] =
            bounds.map(|(bound, outwards)| outer_bound(bound, outwards, first_inside, scope));
        let mut ways = match variable.members {
            Some(_) => variety(variable),
            None => high?.minus(low?).plus(1).apply(Op::Max, 1),
        };
        if let Some(elements) = &placement.elements {
            ways = ways.apply(
                Op::Power,
                outer_bound(&elements.count, Trend::Rising, first_inside, scope)?,
            );
        }
        capacity = is_direct.then(|| capacity.times(ways))?;
    }
    Some(capacity)
}

/// The furthest that an expression can go one way, in terms of the variables outside a repeat.
fn outer_bound(expr: &Expr, outwards: Trend, first_inside: Id, scope: &Scope) -> Option<Expr> {
    /// Each step can multiply the size of the expression.
    const MOST_PARTS: usize = 64;
    let mut bound = expr.clone();
    while let Some(id) = bound.mentions().into_iter().max().filter(|id| *id >= first_inside) {
        let variable = &scope.variables[id];
        let end = match trend(&bound, id, &scope.variables) {
            trend if trend == Trend::Unknown || bound.parts().len() > MOST_PARTS => return None,
            trend if trend == outwards => &variable.high,
            _ => &variable.low,
        };
        bound = bound.replacing(&Expr::Variable(id), end);
    }
    Some(bound)
}
