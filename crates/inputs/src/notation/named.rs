//! An input as plain values under the description's names, one set for each case.
//!
//! Whatever stands inside a repeat becomes a list, with one element for each turn: `repeat n: x, y`
//! gives the two lists `x` and `y`. The names come from the model and not from the text, so a
//! repeat with no turns still has its empty lists.

use itertools::Itertools;

use super::input::{Field, Line, Node, Repeated};
use super::model::{Block, FieldForm, LineForm, LineForms, Model, Repeat, RepeatEnd};
use super::variable::{Spelling, Variable};

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Integer(i128),
    Decimal(f64),
    Text(String),
    List(Vec<Value>),
    /// The line is of a kind that has no value of this name.
    Missing,
}

/// The cases of an input. An input that does not pack several is one case.
#[derive(Debug, Default)]
pub struct NamedCases {
    /// A name that comes again is numbered: `x`, `x2`.
    pub names: Vec<String>,
    /// For each case, a value for each name.
    pub cases: Vec<Vec<Value>>,
    /// Whether the input starts with the number of its cases.
    pub is_counted: bool,
    /// The line that follows the last case.
    pub closing: Option<String>,
}

/// A name, and its value in each of several turns.
type Column = (String, Vec<Value>);

pub(super) fn names(model: &Model) -> Vec<String> {
    let blocks = case_repeat(model).map_or(&model.blocks, |repeat| &repeat.body);
    numbered(columns(model, blocks, &[]).into_iter().map(|(name, _)| name))
}

pub(super) fn cases(model: &Model, nodes: &[Node]) -> NamedCases {
    let repeat = case_repeat(model);
    let (blocks, turns) = match (repeat, nodes.last()) {
        (Some(repeat), Some(Node::Repeat(read))) => (&repeat.body, items_of(&[read])),
        _ => (&model.blocks, vec![nodes]),
    };
    let mut cases = vec![Vec::new(); turns.len()];
    for (_, values) in columns(model, blocks, &turns) {
        cases.iter_mut().zip(values).for_each(|(case, value)| case.push(value));
    }
    let (is_counted, closing) = match repeat.map(|repeat| &repeat.ending) {
        Some(RepeatEnd::Counted) => (true, None),
        Some(RepeatEnd::Until { closing, .. }) => (false, closing.clone()),
        None => (false, None),
    };
    NamedCases { names: names(model), cases, is_counted, closing }
}

/// The repeat of cases, if nothing follows it.
fn case_repeat(model: &Model) -> Option<&Repeat> {
    match with_text(&model.blocks).last()? {
        Block::Repeat(repeat) if repeat.holds_cases(&model.variables) => Some(repeat),
        _ => None,
    }
}

/// The blocks that have a node.
fn with_text(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    blocks.iter().filter(|block| !matches!(block, Block::Where(_)))
}

fn numbered(names: impl Iterator<Item = String>) -> Vec<String> {
    let written = names.collect_vec();
    let mut names = Vec::new();
    for name in &written {
        let others = (2..).map(|number| format!("{name}{number}"));
        let mut choices =
            [name.clone()].into_iter().chain(others.filter(|it| !written.contains(it)));
        names.extend(choices.find(|choice| !names.contains(choice)));
    }
    names
}

/// Each of the `turns` is one reading of the `blocks`.
fn columns(model: &Model, blocks: &[Block], turns: &[&[Node]]) -> Vec<Column> {
    let mut columns = Vec::new();
    for (place, block) in with_text(blocks).enumerate() {
        let (mut lines, mut repeats, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
        for turn in turns {
            match &turn[place] {
                Node::Line(line) => lines.push(line),
                Node::Repeat(repeat) => repeats.push(&**repeat),
                Node::Edges(edges) => {
                    lines.extend(&edges.lines);
                    lengths.push(edges.lines.len());
                }
            }
        }
        columns.extend(match block {
            Block::Line(forms) => of_kinds(model, forms, &lines),
            Block::Repeat(repeat) => of_repeat(model, repeat, &repeats),
            Block::Edges(edges) => as_lists(of_form(model, &edges.form, &lines), &lengths),
            Block::Where(_) => Vec::new(),
        });
    }
    columns
}

fn items_of<'n, 'a>(readings: &[&'n Repeated<'a>]) -> Vec<&'n [Node<'a>]> {
    readings.iter().flat_map(|reading| &reading.items).map(Vec::as_slice).collect()
}

fn of_repeat(model: &Model, repeat: &Repeat, readings: &[&Repeated]) -> Vec<Column> {
    let lengths = readings.iter().map(|reading| reading.items.len()).collect_vec();
    as_lists(columns(model, &repeat.body, &items_of(readings)), &lengths)
}

/// Cuts each column into lists of these lengths.
fn as_lists(columns: Vec<Column>, lengths: &[usize]) -> Vec<Column> {
    let cut = |values: Vec<Value>| {
        let mut values = values.into_iter();
        lengths.iter().map(|&length| Value::List(values.by_ref().take(length).collect())).collect()
    };
    columns.into_iter().map(|(name, values)| (name, cut(values))).collect()
}

/// Kinds of line share a column where they share a name.
fn of_kinds(model: &Model, forms: &LineForms, lines: &[&Line]) -> Vec<Column> {
    let Some(id) = forms.kind else { return of_form(model, &forms.forms[0], lines) };
    let tag = &model.variables[id];
    let kind_of = |line: &Line| usize::from(line.kind.unwrap_or_default());
    let tags = lines.iter().map(|line| scalar(tag, tag.value_of(kind_of(line) as i128)));
    let mut columns = vec![(tag.name.clone(), tags.collect_vec())];
    for (kind, form) in forms.forms.iter().enumerate() {
        let places = lines.iter().positions(|line| kind_of(line) == kind).collect_vec();
        let own_lines = places.iter().map(|&place| lines[place]).collect_vec();
        for (name, values) in of_form(model, form, &own_lines) {
            let known = columns.iter().skip(1).position(|(known, _)| *known == name);
            let column = known.map_or(columns.len(), |known| known + 1);
            columns.extend(known.is_none().then(|| (name, vec![Value::Missing; lines.len()])));
            places.iter().zip(values).for_each(|(&place, value)| columns[column].1[place] = value);
        }
    }
    columns
}

fn of_form(model: &Model, form: &LineForm, lines: &[&Line]) -> Vec<Column> {
    let mut columns = Vec::new();
    for (place, field) in form.fields.iter().enumerate() {
        let fields = lines.iter().map(|line| &line.fields[place]);
        let name = match field {
            FieldForm::Literal(_) => continue,
            FieldForm::Number(id) => &model.variables[*id].name,
            FieldForm::Sequence(sequence) => &model.variables[sequence.element].name,
            FieldForm::Parents { .. } => "parents",
            FieldForm::Ends => "edges",
            FieldForm::Inline(repeat) => {
                let readings = fields.filter_map(|field| match field {
                    Field::Inline(reading) => Some(&**reading),
                    _ => None,
                });
                columns.extend(of_repeat(model, repeat, &readings.collect_vec()));
                continue;
            }
        };
        columns.push((name.into(), fields.map(value).collect()));
    }
    columns
}

fn value(field: &Field) -> Value {
    let vertices = |all: &[usize]| all.iter().map(|&it| Value::Integer(it as i128)).collect();
    match field {
        Field::Number(variable, value) => scalar(variable, *value),
        Field::Array(variable, values) => {
            Value::List(values.iter().map(|&value| scalar(variable, value)).collect())
        }
        Field::Text(_, text) => Value::Text(text.clone()),
        Field::Parents { parents, .. } => Value::List(vertices(parents)),
        Field::Ends(from, to) => Value::List(vertices(&[*from, *to])),
        Field::Literal(_) | Field::Inline(_) => Value::Missing,
    }
}

fn scalar(variable: &Variable, value: i128) -> Value {
    let text = || variable.show(value).to_string();
    match variable.spelling {
        Spelling::Number if variable.decimals == 0 => Value::Integer(value),
        Spelling::Number => text().parse().map_or(Value::Missing, Value::Decimal),
        Spelling::Letter | Spelling::Words(_) => Value::Text(text()),
    }
}
