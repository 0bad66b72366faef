//! Reads a layout that is shown as a block of names, as AtCoder's are:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use itertools::Itertools;

use super::model::{Line, Node, Role, Span, Value};
use crate::math::{Expr, Kind, Name, Token, tokens};
use crate::pattern::pattern;

const MOST_BLOCKS: usize = 8;
const MOST_BYTES: usize = 4000;

/// `kinds` are the kinds of query that the prose lists, for a block that leaves them out.
pub fn read(blocks: &[Vec<String>], kinds: &[Line]) -> Option<Vec<Node>> {
    let bytes: usize = blocks.iter().take(MOST_BLOCKS).flatten().map(String::len).sum();
    let (first, later) =
        blocks[..blocks.len().min(MOST_BLOCKS)].split_first().filter(|_| bytes <= MOST_BYTES)?;
    let rows = first.iter().map(|text| Row::parse(text)).collect::<Option<Vec<_>>>()?;
    let mut nodes = nodes(&rows, later, kinds)?;
    // A lone count, and then a block that shows one case.
    if let [Node::Line(Line { values, .. })] = &nodes[..]
        && let [count @ Value { span: None, .. }] = &values[..]
        && count.name.base.eq_ignore_ascii_case("t")
        && let Some(body) = read(later, kinds)
    {
        nodes.push(Node::repeat(Role::Cases, Span::counted(Expr::Name(count.name.clone())), body));
    }
    Some(nodes)
}

/// A name, or `None` for dots.
type Cell = Option<Name>;

/// One line of a block.
#[derive(Debug)]
struct Row {
    keyword: Option<String>,
    /// Each with whether it touches the one before it.
    cells: Vec<(Cell, bool)>,
}

impl Row {
    fn parse(text: &str) -> Option<Self> {
        let text = pattern!(r"\b([aA]) ").replace_all(text, "$1  ");
        let mut row = Self { keyword: None, cells: Vec::new() };
        for Token { kind, is_glued } in tokens(&text, &|_| true) {
            match kind {
                Kind::Name(name) => row.cells.push((Some(name), is_glued)),
                Kind::Sign('…' | ':' | '.' | '·') => row.cells.push((None, is_glued)),
                Kind::Sign(',' | '|') => {}
                Kind::Number(word) | Kind::Quoted(word) if row.cells.is_empty() => {
                    row.keyword = Some(word)
                }
                Kind::Sign(sign) if row.cells.is_empty() => row.keyword = Some(sign.into()),
                _ => return None,
            }
        }
        Some(row)
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.cells.iter().flat_map(|(cell, _)| cell)
    }

    fn is_dots(&self) -> bool {
        self.keyword.is_none() && self.names().next().is_none()
    }

    /// Two rows that are items of one repeat have the same bases.
    fn bases(&self) -> Vec<&str> {
        self.names()
            .filter(|name| !name.subscript.is_empty())
            .map(|name| &*name.base)
            .unique()
            .collect()
    }

    fn is_like(&self, other: &Self) -> bool {
        !self.bases().is_empty() && self.bases() == other.bases()
    }

    /// `is_item` says that the row is one of many, so that its subscripts are positions.
    fn node(&self, is_item: bool) -> Option<Node> {
        let mut values = Vec::new();
        let runs = self.cells.iter().peekable().batching(|cells| {
            let first = cells.next()?;
            let Some(Name { base, subscript }) = &first.0 else { return Some(vec![first]) };
            let is_member = |name: &Name| name.base == *base && !name.subscript.is_empty();
            let belongs = |(cell, _): &&(Cell, bool)| cell.as_ref().is_none_or(is_member);
            let rest = cells.peeking_take_while(|cell| !subscript.is_empty() && belongs(cell));
            Some([first].into_iter().chain(rest).collect_vec())
        });
        for run in runs {
            match run_values(&run, is_item) {
                Some(found) => values.extend(found),
                None => return self.pairs(),
            }
        }
        Some(Node::Line(Line { keyword: self.keyword.clone(), values, sentence: None }))
    }

    /// Reads `x_1 y_1 … x_N y_N`.
    fn pairs(&self) -> Option<Node> {
        let span = Span::between(&self.names().next()?.subscript, &self.names().last()?.subscript)?;
        let values = self.bases().into_iter().map(|base| Value::named(&Name::plain(base)));
        Some(Node::repeat(Role::Inline, span, vec![Node::line(values.collect(), None)]))
    }
}

/// The values of neighbouring cells with one base: an array, or else separate values.
fn run_values(run: &[&(Cell, bool)], is_item: bool) -> Option<Vec<Value>> {
    let name = |(cell, _): &&(Cell, bool)| cell.clone();
    let (first, last) = (name(run.first()?)?, name(run.last()?)?);
    let has_dots = run.iter().any(|cell| name(cell).is_none());
    let is_text = run[1..].iter().any(|cell| cell.1 && name(cell).is_some()) && run[1].1;
    if has_dots || run.len() > 1 && (is_item || is_text) {
        let span = Span::between(&first.subscript, &last.subscript).or_else(|| {
            // In `A_{N1} … A_{NN}` and the like, only the last letter tells the length.
            Span::between("1", last.subscript.get(last.subscript.len().checked_sub(1)?..)?)
        })?;
        return Some(vec![Value { is_text, ..Value::list(&first.base, span) }]);
    }
    let value = |name: Name| Value::named(&if is_item { Name::plain(&name.base) } else { name });
    Some(run.iter().filter_map(name).map(value).collect())
}

fn nodes(rows: &[Row], later: &[Vec<String>], kinds: &[Line]) -> Option<Vec<Node>> {
    let Some(dots) = rows.iter().position(Row::is_dots) else { return plain_rows(rows) };
    let (before, after) = (&rows[..dots], &rows[dots..]);
    let after = &after[after.iter().take_while(|row| row.is_dots()).count()..];
    let are_alike = |left: &[Row], right: &[Row]| left.iter().zip(right).all(|(a, b)| a.is_like(b));
    let period = (1..=before.len().min(after.len()))
        .find(|&period| are_alike(&before[before.len() - period..], &after[..period]))?;
    let item = &after[..period];
    let leading = before.rchunks_exact(period).take_while(|rows| are_alike(rows, item)).count();
    let trailing = after.chunks_exact(period).take_while(|rows| are_alike(rows, item)).count();
    let (before, first) = before.split_at(before.len() - leading * period);
    let (last, after) = after[(trailing - 1) * period..].split_at(period);
    let subscript =
        |rows: &[Row]| rows[0].names().map(|it| it.subscript.clone()).find(|it| !it.is_empty());
    let span = Span::between(&subscript(first)?, &subscript(last)?)?;
    let repeat = match placeholder(item) {
        Some(role) if let Some(body) = shown_later(later, kinds, role) => {
            Node::repeat(role, span, body)
        }
        _ => {
            // The last item shows lengths that vary, as `A_{N,K_N}` does.
            let body = last
                .iter()
                .zip(first)
                .map(|(last, first)| last.node(true).or_else(|| first.node(true)));
            Node::repeat(Role::Items, span, body.collect::<Option<_>>()?)
        }
    };
    Some([plain_rows(before)?, vec![repeat], nodes(after, later, kinds)?].concat())
}

/// Rows without dots between them. A small matrix may be written out in full.
fn plain_rows(rows: &[Row]) -> Option<Vec<Node>> {
    let is_matrix_row = |row: &Row| row.names().count() > 1 && row.bases().len() == 1;
    let mut nodes = Vec::new();
    for rows in rows.chunk_by(|above, below| above.is_like(below) && is_matrix_row(above)) {
        nodes.push(match rows {
            [row] => row.node(false)?,
            _ => {
                let span = Span::counted(Expr::Number(rows.len() as i128));
                Node::repeat(Role::Items, span, vec![rows[0].node(true)?])
            }
        });
    }
    Some(nodes)
}

/// Whether the item is one name that may stand for a block of its own, such as `case_i`.
fn placeholder(item: &[Row]) -> Option<Role> {
    let [row] = item else { return None };
    let name =
        row.names().exactly_one().ok().filter(|name| name.base.len() > 1 || name.base == "Q")?;
    Some(if pattern!("(?i)case|test").is_match(&name.base) { Role::Cases } else { Role::Items })
}

fn shown_later(later: &[Vec<String>], kinds: &[Line], role: Role) -> Option<Vec<Node>> {
    let keyed = |text: &String| match Row::parse(text)?.node(false)? {
        Node::Line(line) if line.keyword.is_some() => Some(line),
        _ => None,
    };
    match later.iter().flatten().map_while(keyed).collect_vec() {
        shown if role == Role::Items && shown.len() > 1 => Some(vec![Node::Kinds(shown)]),
        _ if role == Role::Items && kinds.len() > 1 => Some(vec![Node::Kinds(kinds.to_vec())]),
        _ => read(later, kinds),
    }
}
