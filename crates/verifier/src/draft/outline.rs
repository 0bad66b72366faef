//! What a draft says, before its values have names.

use std::collections::HashMap;

use super::layout::Times;
use super::names::Role;
use super::term::{Id, Term};

pub struct Outline {
    pub parts: Vec<Part>,
    pub roles: HashMap<Id, Role>,
}

pub enum Part {
    Line(Line),
    /// Each kind of line, with its tag.
    Kinds(Vec<(String, Line)>),
    Repeat(Repeat),
    /// A line of one array or string, `rows` times.
    Grid {
        rows: Term,
        line: Line,
    },
    Edges(Graph, Line),
}

pub struct Repeat {
    pub index: Id,
    pub times: Times,
    /// The values in which no two lines agree.
    pub distinct: Vec<Id>,
    pub body: Vec<Part>,
}

impl Repeat {
    pub fn new(index: Id, times: Times, body: Vec<Part>) -> Self {
        Self { index, times, distinct: Vec::new(), body }
    }
}

pub struct Graph {
    pub vertices: Id,
    /// A tree does not state its number of edges.
    pub edges: Option<Term>,
    pub is_from_zero: bool,
    pub options: Vec<&'static str>,
    pub is_ordered: bool,
}

impl Graph {
    pub fn is_connected(&self) -> bool {
        self.edges.is_none() || self.options.contains(&"connected")
    }
}

#[derive(Default)]
pub struct Line {
    pub fields: Vec<Field>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub id: Id,
    pub length: Length,
    pub domain: Domain,
    /// Such as `sorted`.
    pub options: Vec<&'static str>,
    /// The cap on its sum, or on the sum of its lengths, over the whole input.
    pub sum: Option<i128>,
}

impl Field {
    pub fn new(id: Id, length: Length, domain: Domain) -> Self {
        Self { id, length, domain, options: Vec::new(), sum: None }
    }
}

#[derive(Clone, PartialEq)]
pub enum Length {
    Single,
    Stated(Term),
    Free(Bounds),
}

#[derive(Clone, PartialEq)]
pub enum Domain {
    Integers(Bounds),
    /// The bounds are in units of the last decimal place.
    Decimals {
        low: i128,
        high: i128,
        places: u32,
    },
    /// Numbers or words, as they stand in the input.
    Set(Vec<String>),
    /// In order.
    Letters(Vec<char>),
    Parents {
        vertices: Id,
        is_from_zero: bool,
    },
}

/// A value is at least each of the lows, and at most each of the highs.
#[derive(Clone, PartialEq)]
pub struct Bounds {
    pub lows: Vec<Term>,
    pub highs: Vec<Term>,
}

pub enum Condition {
    Differ(Id, Id),
    NotZero(Id),
    Parity {
        of: Id,
        remainder: i128,
    },
    /// The letter stands once in a string or a grid.
    Once {
        within: Id,
        letter: char,
    },
    /// An element of an array, string or grid is always the same.
    Element {
        of: Id,
        place: Vec<Term>,
        is: Element,
    },
    NoLeadingZero(Id),
}

pub enum Element {
    Number(Term),
    Letter(char),
}
