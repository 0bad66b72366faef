//! Writes an outline in the notation.

mod spelling;

use std::collections::HashSet;

use itertools::Itertools;

use super::layout::Times;
use super::names::{Names, Role};
use super::outline::{
    Bounds, Condition, Domain, Element, Field, Graph, Length, Line, Outline, Part, Repeat,
};
use super::term::{Id, Term};
use crate::text::count;

/// Comments line up, unless a line is longer than this.
const LAST_COMMENT_COLUMN: usize = 60;
const INDENT: &str = "  ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    AllRules,
    /// For when the generator cannot meet the conditions all at once.
    WithoutConditions,
}

pub fn text(outline: &Outline, examples: usize, strictness: Strictness) -> String {
    let mut writer = Writer {
        outline,
        has_conditions: strictness == Strictness::AllRules,
        names: Names::default(),
        strings: HashSet::new(),
        used: HashSet::new(),
        has_seen_bound: false,
    };
    let lines = writer.parts(&outline.parts);
    let widths = lines.iter().map(|line| line.text.chars().count());
    let column = widths.filter(|&width| width <= LAST_COMMENT_COLUMN).max().unwrap_or(0);
    let mut text = format!(
        "# Drafted from {}. Widen what is marked \"seen\" to the statement's bounds.\n",
        count(examples, "input")
    );
    if !writer.has_conditions {
        text +=
            "# Conditions such as distinct lines are left out: add those that the statement has.\n";
    }
    for line in lines {
        text += &match line.has_seen_bound {
            true => format!("{:column$}  # seen\n", line.text),
            false => format!("{}\n", line.text),
        };
    }
    text
}

struct Written {
    text: String,
    has_seen_bound: bool,
}

struct Writer<'a> {
    outline: &'a Outline,
    has_conditions: bool,
    names: Names,
    /// In arithmetic, a string stands for its length.
    strings: HashSet<Id>,
    /// The values that some term has used.
    used: HashSet<Id>,
    /// Whether the line being written has a bound that is only as wide as the examples.
    has_seen_bound: bool,
}

impl Writer<'_> {
    fn finish(&mut self, text: String) -> Written {
        Written { text, has_seen_bound: std::mem::take(&mut self.has_seen_bound) }
    }

    fn parts(&mut self, parts: &[Part]) -> Vec<Written> {
        parts.iter().flat_map(|part| self.part(part)).collect()
    }

    fn part(&mut self, part: &Part) -> Vec<Written> {
        let text = match part {
            Part::Repeat(repeat) => return self.repeat(repeat),
            Part::Kinds(kinds) => return self.kinds(kinds),
            Part::Line(line) => self.line(line, None),
            Part::Grid { rows, line } => self.line(line, Some(*rows)),
            Part::Edges(graph, rest) => self.edges(graph, rest),
        };
        vec![self.finish(text)]
    }

    fn repeat(&mut self, repeat: &Repeat) -> Vec<Written> {
        let outside = self.names.count();
        self.names.declare(repeat.index, Role::Index);
        let body = self.parts(&repeat.body);
        let mut head = match &repeat.times {
            Times::Counted(count) if self.used.contains(&repeat.index) => {
                let count = self.term(*count);
                format!("repeat {} in 1..{count}", self.names.of(repeat.index))
            }
            Times::Counted(count) => format!("repeat {}", self.term(*count)),
            Times::UntilLine(closing) => format!("repeat until {}", spelling::quoted(closing)),
            Times::UntilEnd => "repeat until end".into(),
        };
        if let [Part::Line(line)] = repeat.body.as_slice()
            && self.has_conditions
            && !repeat.distinct.is_empty()
        {
            head += " distinct";
            if repeat.distinct.len() < line.fields.len() {
                let names = repeat.distinct.iter().map(|&id| self.names.of(id));
                head += &format!(" {}", names.format(", "));
            }
        }
        self.names.keep(outside);
        match <[Written; 1]>::try_from(body) {
            Ok([only]) => vec![Written { text: format!("{head}: {}", only.text), ..only }],
            Err(body) => {
                let indent =
                    |line: Written| Written { text: format!("{INDENT}{}", line.text), ..line };
                [self.finish(head + ":")].into_iter().chain(body.into_iter().map(indent)).collect()
            }
        }
    }

    fn kinds(&mut self, kinds: &[(String, Line)]) -> Vec<Written> {
        let mut written = Vec::new();
        for (tag, line) in kinds {
            let outside = self.names.count();
            let bar = if written.is_empty() { "" } else { "| " };
            let text = format!("{bar}{}{}", spelling::literal(tag), self.rest_of_line(line));
            self.names.keep(outside);
            written.push(self.finish(text));
        }
        written
    }

    fn edges(&mut self, graph: &Graph, rest: &Line) -> String {
        let vertices = self.term(Term::of(graph.vertices));
        let head = match graph.edges {
            Some(edges) => format!("graph({vertices}, {})", self.term(edges)),
            None => format!("tree({vertices})"),
        };
        let ordered = (graph.is_ordered && self.has_conditions).then_some("ordered");
        let from_zero = graph.is_from_zero.then_some("from 0");
        let options = graph.options.iter().copied().chain(ordered).chain(from_zero);
        let head = [head.as_str()].into_iter().chain(options).join(" ");
        let outside = self.names.count();
        let rest = self.rest_of_line(rest);
        self.names.keep(outside);
        head + &rest
    }

    fn rest_of_line(&mut self, line: &Line) -> String {
        if line.fields.is_empty() { String::new() } else { format!(", {}", self.line(line, None)) }
    }

    fn line(&mut self, line: &Line, rows: Option<Term>) -> String {
        let share_bounds =
            |left: &Field, right: &Field| Field { id: left.id, ..right.clone() } == *left;
        let groups = line.fields.chunk_by(share_bounds).map(|group| self.fields(group, rows));
        let text = groups.collect_vec().join(", ");
        if line.conditions.is_empty() || !self.has_conditions {
            return text;
        }
        let mut conditions = line.conditions.iter().map(|condition| self.condition(condition));
        format!("{text} where {}", conditions.join(" and "))
    }

    /// Values that differ only in their names.
    fn fields(&mut self, group: &[Field], rows: Option<Term>) -> String {
        let field = &group[0];
        let domain = match &field.domain {
            Domain::Parents { vertices, is_from_zero } => {
                let from = if *is_from_zero { " from 0" } else { "" };
                return format!("parents({}){from}", self.term(Term::of(*vertices)));
            }
            Domain::Integers(bounds) => self.bounds(bounds),
            Domain::Decimals { low, high, places } => {
                self.has_seen_bound = true;
                [low, high].map(|&bound| spelling::decimal(bound, *places)).join("..")
            }
            Domain::Set(members) => {
                self.has_seen_bound = true;
                format!("{{{}}}", members.iter().map(|member| spelling::literal(member)).join(", "))
            }
            Domain::Letters(letters) => {
                self.has_seen_bound = true;
                self.strings.extend(group.iter().map(|field| field.id));
                spelling::alphabet(letters)
            }
        };
        let rows = rows.map(|rows| format!("[{}]", self.term(rows))).unwrap_or_default();
        let length = match &field.length {
            Length::Single => String::new(),
            Length::Stated(length) => format!("[{}]", self.term(*length)),
            Length::Free(bounds) => format!("[{}]", self.bounds(bounds)),
        };
        for field in group {
            self.names.declare(field.id, self.outline.roles[&field.id]);
        }
        let mut heads =
            group.iter().map(|field| format!("{}{rows}{length}", self.names.of(field.id)));
        let sum = field.sum.map(|cap| format!("sum <= {}", spelling::integer(cap)));
        let options = field.options.iter().copied().chain(sum.as_deref());
        format!(
            "{} in {}",
            heads.join(", "),
            [domain.as_str()].into_iter().chain(options).join(" ")
        )
    }

    fn bounds(&mut self, bounds: &Bounds) -> String {
        let is_seen = |term: &Term| matches!(term, Term::Constant(_));
        // Nothing is to be gained below a lower bound of 0 or 1.
        let is_seen_low = |term: &Term| is_seen(term) && !matches!(term, Term::Constant(0 | 1));
        self.has_seen_bound |=
            bounds.lows.iter().any(is_seen_low) || bounds.highs.iter().any(is_seen);
        format!("{}..{}", self.extreme("max", &bounds.lows), self.extreme("min", &bounds.highs))
    }

    fn extreme(&mut self, function: &str, terms: &[Term]) -> String {
        let terms = terms.iter().map(|&term| self.term(term));
        terms.reduce(|left, right| format!("{function}({left}, {right})")).unwrap_or_default()
    }

    fn term(&mut self, term: Term) -> String {
        self.used.extend(term.mentions());
        let name = |id: Id| match self.strings.contains(&id) {
            true => format!("len({})", self.names.of(id)),
            false => self.names.of(id).into(),
        };
        match term {
            Term::Constant(value) => spelling::integer(value),
            Term::Linear { of, times, plus } => {
                let times = if times == 1 { String::new() } else { format!("{times}*") };
                let plus = if plus == 0 { String::new() } else { format!("{plus:+}") };
                format!("{times}{}{plus}", name(of))
            }
            Term::Product(left, right) => format!("{}*{}", name(left), name(right)),
            Term::Difference(left, right) => format!("{}-{}", name(left), name(right)),
            Term::Quotient(dividend, of) => format!("{}/{}", spelling::integer(dividend), name(of)),
            Term::PowerOfTwo(of) => format!("2^{}", name(of)),
        }
    }

    fn condition(&mut self, condition: &Condition) -> String {
        let quoted = |letter: &char| spelling::quoted(&letter.to_string());
        match condition {
            Condition::Differ(left, right) => {
                format!("{} != {}", self.names.of(*left), self.names.of(*right))
            }
            Condition::NotZero(id) => format!("{} != 0", self.names.of(*id)),
            Condition::Parity { of, remainder } => {
                format!("{} % 2 == {remainder}", self.names.of(*of))
            }
            Condition::Once { within, letter } => {
                format!("count({}, {}) == 1", self.names.of(*within), quoted(letter))
            }
            Condition::Element { of, place, is } => {
                let place = place.iter().map(|&term| format!("[{}]", self.term(term))).join("");
                let value = match is {
                    Element::Number(term) => self.term(*term),
                    Element::Letter(letter) => quoted(letter),
                };
                format!("{}{place} == {value}", self.names.of(*of))
            }
            Condition::NoLeadingZero(id) => format!("{}[1] != \"0\"", self.names.of(*id)),
        }
    }
}
