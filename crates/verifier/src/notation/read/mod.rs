//! Reads an input, and checks it against a description.

mod graphs;

use std::collections::HashSet;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::expr::Expr;
use super::input::{Field, Input, Line, Node, RepeatForm, Repeated};
use super::model::{Alphabet, Fixed, Id, Item, Role, Row, Sequence, Step, Variable};
use super::{Description, MOST_VALUES};
use crate::Violation;
use crate::reader::Reader;
use crate::text::{count, quote};

type Checked<T = ()> = Result<T, Violation>;

/// Returns the input, which is empty unless it is to be kept, and its number of cases.
pub fn read<'d>(
    description: &'d Description,
    text: &str,
    keeps: bool,
) -> Checked<(Input<'d>, usize)> {
    let variables = description.variables.as_slice();
    let zeros = vec![0; variables.len()];
    let input = Reader::new(text);
    let mut check = Check { variables, input, keeps, values: zeros.clone(), sums: zeros };
    let nodes = check.steps(&description.steps)?;
    check.input.end()?;
    let cases = variables.iter().position(|variable| variable.role == Role::Cases);
    Ok((Input { nodes }, cases.map_or(1, |id| check.values[id] as usize)))
}

struct Check<'d, 't> {
    variables: &'d [Variable],
    input: Reader<'t>,
    keeps: bool,
    values: Vec<i128>,
    sums: Vec<i128>,
}

impl<'d> Check<'d, '_> {
    fn keep<T>(&self, list: &mut Vec<T>, item: T) {
        if self.keeps {
            list.push(item);
        }
    }

    fn length(&self, expr: &Expr, least: i128) -> Checked<usize> {
        match expr.value(&self.values) {
            length if (least..=MOST_VALUES).contains(&length) => Ok(length as usize),
            length => Err(self.input.reject(format_args!(
                "this makes a count {length}, but it must be from {least} to {MOST_VALUES}"
            ))),
        }
    }

    fn steps(&mut self, steps: &'d [Step]) -> Checked<Vec<Node<'d>>> {
        let mut nodes = Vec::new();
        for step in steps {
            let node = match step {
                Step::Line(rows) => {
                    let row = self.kind(rows)?;
                    let kind = rows.iter().position(|other| std::ptr::eq(row, other));
                    let kind = kind.filter(|_| rows.len() > 1).map(|kind| kind as u16);
                    Node::Line(Line { kind, ..self.row(row)? })
                }
                Step::Repeat { count, is_grid, body } => {
                    let mut items = Vec::new();
                    for _ in 0..self.length(count, 0)? {
                        let item = self.steps(body)?;
                        self.keep(&mut items, item);
                    }
                    let form = if *is_grid { RepeatForm::Grid } else { RepeatForm::Counted };
                    let holds_cases =
                        count.anchor().is_some_and(|id| self.variables[id].role == Role::Cases);
                    Node::Repeat(Box::new(Repeated { form, holds_cases, items }))
                }
                Step::Until { closing, count, body } => Node::Repeat(Box::new(Repeated {
                    form: RepeatForm::Until(closing.as_deref()),
                    holds_cases: self.variables[*count].role == Role::Cases,
                    items: self.until(closing.as_deref(), *count, body)?,
                })),
                Step::Edges { graph, rest } => Node::Edges(Box::new(self.edges(graph, rest)?)),
            };
            self.keep(&mut nodes, node);
        }
        Ok(nodes)
    }

    fn until(
        &mut self,
        closing: Option<&str>,
        count: Id,
        body: &'d [Step],
    ) -> Checked<Vec<Vec<Node<'d>>>> {
        let mut items = Vec::new();
        self.values[count] = 0;
        while !closing.map_or(self.input.is_at_end(), |line| self.input.take_line(line)) {
            let before = self.input.offset();
            if !self.input.is_at_end() {
                let item = self.steps(body)?;
                self.keep(&mut items, item);
            }
            if self.input.offset() == before {
                self.input.token();
                let wanted = closing.map_or("the end of the input".into(), |line| {
                    format!("the closing line {}", quote(line))
                });
                return Err(self.input.expected(wanted));
            }
            self.values[count] += 1;
        }
        Ok(items)
    }

    fn kind<'r>(&self, rows: &'r [Row]) -> Checked<&'r Row> {
        if let [only] = rows {
            return Ok(only);
        }
        let mut ahead = self.input.clone();
        let token = ahead.token();
        let starts = rows.iter().filter_map(|row| match &row[0] {
            Item::Literal(start) => Some((start, row)),
            _ => None,
        });
        let found = starts.clone().find(|(start, _)| *start == token).map(|(_, row)| row);
        found.ok_or_else(|| ahead.expected(starts.map(|(start, _)| quote(start)).join(" or ")))
    }

    fn row(&mut self, row: &'d Row) -> Checked<Line<'d>> {
        let mut line = Line { number: self.input.line(), kind: None, fields: Vec::new() };
        for item in row {
            let field = match item {
                Item::Literal(word) if self.input.token() != word => {
                    return Err(self.input.expected(quote(word)));
                }
                Item::Literal(word) => Field::Literal(word),
                Item::Number(id) => {
                    let variable = &self.variables[*id];
                    let value = self.number(&variable.name, self.bounds(*id), variable.places)?;
                    self.set(*id, value)?;
                    Field::Number(variable, value)
                }
                Item::Sequence(sequence) => {
                    let variable = &self.variables[sequence.element];
                    match &sequence.alphabet {
                        Some(alphabet) => Field::Text(variable, self.string(sequence, alphabet)?),
                        None => Field::Array(variable, self.array(sequence)?),
                    }
                }
                Item::Parents { vertices, first } => Field::Parents {
                    first: *first as usize,
                    parents: self.parents(vertices, *first)?,
                },
            };
            self.keep(&mut line.fields, field);
        }
        self.input.end_line().map(|()| line)
    }

    fn bounds(&self, id: Id) -> (i128, i128) {
        (self.variables[id].low.value(&self.values), self.variables[id].high.value(&self.values))
    }

    fn set(&mut self, id: Id, value: i128) -> Checked {
        self.values[id] = value;
        let Variable { name, sum: Some(cap), .. } = &self.variables[id] else { return Ok(()) };
        self.sums[id] += value;
        match self.sums[id] {
            sum if sum > *cap => Err(self.input.reject(format_args!(
                "the sum of {name} reaches {sum} here, but it is at most {cap}"
            ))),
            _ => Ok(()),
        }
    }

    fn number(
        &mut self,
        name: impl Display,
        (low, high): (i128, i128),
        places: u32,
    ) -> Checked<i128> {
        parse_fixed(self.input.token(), places)
            .filter(|value| (low..=high).contains(value))
            .ok_or_else(|| {
                let kind = if places == 0 {
                    "an integer".into()
                } else {
                    format!("a number with at most {}", count(places as usize, "decimal place"))
                };
                self.input.expected(format_args!(
                    "{name}, {kind} from {} to {}",
                    Fixed(low, places),
                    Fixed(high, places)
                ))
            })
    }

    fn array(&mut self, sequence: &Sequence) -> Checked<Vec<i128>> {
        let mut values = Vec::new();
        let (Variable { name, places, .. }, bounds) =
            (&self.variables[sequence.element], self.bounds(sequence.element));
        let mut order = Order::of(sequence);
        for index in 1..=self.length(&sequence.length, 0)? {
            let element = fmt::from_fn(|text| write!(text, "{name}[{index}]"));
            let value = self.number(&element, bounds, *places)?;
            order
                .admit(value)
                .map_err(|fault| self.input.reject(format_args!("{element} {fault}")))?;
            self.keep(&mut values, value);
        }
        Ok(values)
    }

    fn string(&mut self, sequence: &Sequence, alphabet: &Alphabet) -> Checked<String> {
        let lengths = match sequence.free_length.map(|id| self.bounds(id)) {
            Some((low, high)) => low as usize..=high.max(0) as usize,
            None => self.length(&sequence.length, 0).map(|length| length..=length)?,
        };
        if lengths == (0..=0) {
            return Ok(String::new());
        }
        let name = &self.variables[sequence.element].name;
        let allows = |letter: char| alphabet.letters.binary_search(&letter).is_ok();
        let (text, mut order) =
            (self.input.string(name, lengths, &alphabet.written, allows)?, Order::of(sequence));
        for ((offset, letter), index) in text.char_indices().zip(1..) {
            let reject = |fault: &str| {
                self.input.reject_within(offset, format_args!("{name}[{index}] {fault}"))
            };
            order.admit(u32::from(letter).into()).map_err(reject)?;
        }
        sequence.free_length.map_or(Ok(()), |id| self.set(id, text.chars().count() as i128))?;
        Ok(text.into())
    }
}

fn parse_fixed(token: &str, places: u32) -> Option<i128> {
    if places == 0 {
        return token.parse().ok().filter(|_| !token.starts_with('+'));
    }
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let fraction = fraction.trim_end_matches('0');
    let is_sound =
        whole.ends_with(|c: char| c.is_ascii_digit()) && fraction.len() <= places as usize;
    parse_fixed(&format!("{whole}{fraction:0<0$}", places as usize), 0).filter(|_| is_sound)
}

/// Watches a sequence for `sorted` and `distinct`.
struct Order<'a> {
    sequence: &'a Sequence,
    last: Option<i128>,
    seen: HashSet<i128>,
}

impl<'a> Order<'a> {
    fn of(sequence: &'a Sequence) -> Self {
        Self { sequence, last: None, seen: HashSet::new() }
    }

    fn admit(&mut self, value: i128) -> Result<(), &'static str> {
        let (Sequence { sorted, distinct, .. }, last) = (self.sequence, self.last.replace(value));
        if *sorted && last > Some(value) {
            Err("is smaller than the value before it, but the values are sorted")
        } else if *distinct && (last == Some(value) || !sorted && !self.seen.insert(value)) {
            Err("repeats an earlier value, but the values are distinct")
        } else {
            Ok(())
        }
    }
}
