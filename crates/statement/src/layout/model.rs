//! Which values stand on which lines. What they may be is for the rules to say.

use itertools::Itertools;

use crate::math::{Expr, Name, Op, expression};

/// The first and last positions of an array or a repeat, as the statement numbers them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub first: Expr,
    pub last: Expr,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Value {
    /// Its place among the values of the layout.
    pub id: usize,
    /// The base is empty if the statement gives no name. The subscript keeps only what tells two
    /// values apart, so it is `1` for `x_1`, and empty for `x_i`.
    pub name: Name,
    pub span: Option<Span>,
    /// Whether it is a string. With a span, its characters then have no spaces between them.
    pub is_text: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// The word that starts it, if it is one of several kinds of line.
    pub keyword: Option<String>,
    pub values: Vec<Value>,
    /// The sentence that declares it, if the layout is given in prose.
    pub sentence: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Cases,
    Items,
    /// The items share one line.
    Inline,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repeat {
    pub role: Role,
    pub span: Span,
    pub body: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    Line(Line),
    Kinds(Vec<Line>),
    Repeat(Repeat),
}

impl Span {
    pub fn counted(count: Expr) -> Self {
        Self { first: Expr::Number(1), last: count }
    }

    /// Of cases that go on up to a closing line, or else to the end of the input.
    pub fn until(closing: Option<&str>) -> Self {
        Self::counted(closing.map_or(Expr::Dots, |line| Expr::Quoted(line.into())))
    }

    /// Whether it was made by [`Self::until`].
    pub fn is_open(&self) -> bool {
        matches!(self.last, Expr::Dots | Expr::Quoted(_))
    }

    /// From the subscripts at the two ends of a run, such as `i,1` and `i,m`, or `11` and `H1`.
    pub fn between(first: &str, last: &str) -> Option<Self> {
        let (first, last) = match first.contains(',') {
            true => first.split(',').zip(last.split(',')).find(|(first, last)| first != last)?,
            false if first.len() == 2 && first.chars().all(char::is_alphanumeric) => {
                let (row, column) = first.split_at_checked(1)?;
                let along_row = last.strip_prefix(row).map(|last| (column, last));
                along_row.or(last.strip_suffix(column).map(|last| (row, last)))?
            }
            false => (first, last),
        };
        Some(Self { first: expression(first)?, last: expression(last)? })
    }

    pub fn count(&self) -> Expr {
        match self.first.constant() {
            Some(first) => self.last.clone().plus(1i128.saturating_sub(first)),
            None => self.last.clone().with(Op::Subtract, self.first.clone().plus(-1)),
        }
    }
}

impl Value {
    pub fn named(name: &Name) -> Self {
        let name = Name { base: name.base.clone(), subscript: fixed_part(&name.subscript) };
        Self { name, ..Self::default() }
    }

    pub fn is_called(&self, name: &Name) -> bool {
        self.name == Self::named(name).name
    }

    pub fn list(base: &str, span: Span) -> Self {
        Self { name: Name::plain(base), span: Some(span), ..Self::default() }
    }
}

/// A subscript without its indexes: `1` from `i,1`, and nothing from `i,j`.
pub fn fixed_part(subscript: &str) -> String {
    let is_word = subscript.len() > 2 && subscript.chars().all(char::is_alphabetic);
    match is_word {
        true => subscript.into(),
        false => subscript.replace(['i', 'j', 'k', ','], ""),
    }
}

impl Node {
    pub fn line(values: Vec<Value>, sentence: Option<usize>) -> Self {
        Self::Line(Line { keyword: None, values, sentence })
    }

    pub fn repeat(role: Role, span: Span, body: Vec<Self>) -> Self {
        Self::Repeat(Repeat { role, span, body })
    }

    pub fn lines(&self) -> Vec<&Line> {
        match self {
            Self::Line(line) => vec![line],
            Self::Kinds(lines) => lines.iter().collect(),
            Self::Repeat(repeat) => repeat.body.iter().flat_map(Self::lines).collect(),
        }
    }

    pub fn values(&self) -> Vec<&Value> {
        self.lines().into_iter().flat_map(|line| &line.values).collect_vec()
    }
}

impl Repeat {
    /// The line that it repeats, if that is all it holds.
    pub fn only_line(&self) -> Option<&Line> {
        if let [Node::Line(line)] = &self.body[..] { Some(line) } else { None }
    }
}
