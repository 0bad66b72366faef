//! What a description says, once it is parsed.

use std::fmt;

use super::expr::{Expr, Span, Trend};

/// A variable's place in the description. Later variables have larger ones.
pub type Id = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    /// It decides how long something is, so it grows with the size of the plan.
    Length,
    /// It counts independent cases.
    Cases,
}

/// A number, the elements of an array, or the unwritten length of a string.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub low: Expr,
    pub high: Expr,
    /// A decimal is kept as a whole number of its last place.
    pub places: u32,
    /// Every value that it can have lies within this.
    pub span: Span,
    pub role: Role,
    pub is_repeated: bool,
    /// The cap on the sum of all its values in one input.
    pub sum: Option<i128>,
    pub needs: Vec<Need>,
}

impl Variable {
    /// One of its values, as an input writes it.
    pub fn show(&self, value: i128) -> impl fmt::Display {
        Fixed(value, self.places)
    }
}

/// What a later line asks of a variable: `k in 2..n` needs `n - 2` not to be negative.
#[derive(Debug)]
pub struct Need {
    pub slack: Expr,
    /// How the slack moves as the variable grows.
    pub trend: Trend,
}

#[derive(Debug)]
pub enum Step {
    /// One of several kinds of line. If there are several, each starts with its own literal.
    Line(Vec<Row>),
    Repeat {
        count: Expr,
        is_grid: bool,
        body: Vec<Step>,
    },
    /// Without a closing line, the end of the input closes it. Only generators use `count`.
    Until {
        closing: Option<String>,
        count: Id,
        body: Vec<Step>,
    },
    /// A line for each edge: its two ends, then `rest`.
    Edges {
        graph: Graph,
        rest: Row,
    },
}

pub type Row = Vec<Item>;

#[derive(Debug)]
pub enum Item {
    Literal(String),
    Number(Id),
    Sequence(Sequence),
    /// The parent of each vertex but the first, always an earlier vertex.
    Parents {
        vertices: Expr,
        first: i128,
    },
}

#[derive(Debug)]
pub struct Sequence {
    pub element: Id,
    pub length: Expr,
    /// The variable that `length` is, where the input does not state it.
    pub free_length: Option<Id>,
    /// With one, the sequence is a string, and its elements are places in the alphabet.
    pub alphabet: Option<Alphabet>,
    pub sorted: bool,
    pub distinct: bool,
}

#[derive(Debug, Clone)]
pub struct Alphabet {
    pub written: String,
    /// In order, without repeats.
    pub letters: Vec<char>,
}

#[derive(Debug)]
pub struct Graph {
    pub vertices: Expr,
    pub edges: Expr,
    /// The number of the first vertex.
    pub first: i128,
    pub simple: bool,
    /// Directions aside.
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
}

impl Graph {
    pub fn is_forest(&self) -> bool {
        self.acyclic && !self.directed
    }

    /// Whether the edges `u v` and `v u` may both be there, even if the graph is simple.
    pub fn is_two_way(&self) -> bool {
        self.directed && !self.acyclic
    }
}

/// A value and its number of decimal places.
pub struct Fixed(pub i128, pub u32);

impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(value, places) = *self;
        if places == 0 {
            return value.fmt(formatter);
        }
        let (sign, unit) = (if value < 0 { "-" } else { "" }, 10i128.pow(places));
        write!(
            formatter,
            "{sign}{}.{:02$}",
            value.abs() / unit,
            value.abs() % unit,
            places as usize
        )
    }
}
