//! Writes an outline in the notation, and names its values on the way.

use std::collections::HashMap;

use itertools::Itertools;

use super::layout::Times;
use super::names::{NameHint, Names};
use super::outline::{Allowed, Bounds, DraftField, DraftLine, Part, Size};
use super::spelling;
use super::term::{Id, Phrase, Term};

pub struct Written {
    pub text: String,
    /// The bounds in it that come from the examples. `None` if all of it is layout.
    pub seen: Option<Vec<String>>,
}

/// The lines correspond one to one for any two outlines of the same layout.
pub fn lines(parts: &[Part], hints: &HashMap<Id, NameHint>) -> Vec<Written> {
    DraftWriter { hints, names: Names::default(), seen: None }.parts(parts)
}

/// What is written around the name of a field. `parents(n)` has no name, and is only a start.
#[derive(Default, PartialEq)]
struct Around {
    start: String,
    lengths: String,
    domain: String,
}

struct DraftWriter<'a> {
    hints: &'a HashMap<Id, NameHint>,
    names: Names,
    /// [`Written::seen`] of the line being written.
    seen: Option<Vec<String>>,
}

impl DraftWriter<'_> {
    fn parts(&mut self, parts: &[Part]) -> Vec<Written> {
        parts.iter().flat_map(|part| self.part(part)).collect()
    }

    fn part(&mut self, part: &Part) -> Vec<Written> {
        match part {
            Part::Line(line) => vec![self.line(line, None)],
            Part::Grid { rows, index, line } => vec![self.line(line, Some((*rows, *index)))],
            Part::Edges { graph, options, rest } => {
                // Pairs of numbers may only happen to look like edges.
                self.seen.get_or_insert_default();
                let words = [graph.as_str()].into_iter().chain(options.iter().copied());
                vec![self.line_after(&words.collect_vec().join(" "), rest)]
            }
            Part::Repeat { index, times, distinct, body } => {
                self.repeat(*index, times, distinct, body)
            }
            Part::Kinds(kinds) => {
                let lines = kinds.iter().enumerate().map(|(place, (tag, rest))| {
                    let bar = if place == 0 { "" } else { "| " };
                    self.line_after(&format!("{bar}{}", spelling::literal(tag)), rest)
                });
                lines.collect()
            }
        }
    }

    fn repeat(
        &mut self,
        index: Id,
        times: &Times,
        distinct: &[Vec<Id>],
        body: &[Part],
    ) -> Vec<Written> {
        let outside = self.names.declared.len();
        // Only a repeat of one line uses its index, so a block leaves the name `i` free.
        if let [Part::Line(_)] = body {
            self.names.declare(index, NameHint::Index);
        }
        if let Times::Counted(count) = times {
            self.see_if_fixed(*count);
        }
        let lines = self.parts(body);
        let mut head = match times {
            Times::Counted(count) => format!("repeat {}", self.dimension(*count, Some(index))),
            Times::UntilLine(closing) => format!("repeat until {}", spelling::quoted(closing)),
            Times::UntilEnd => "repeat until end".into(),
        };
        for key in distinct {
            head += " distinct";
            if matches!(body, [Part::Line(line)] if key.len() < line.fields.len()) {
                head += &format!("({})", key.iter().map(|&id| self.names.of(id)).format(", "));
            }
        }
        self.names.declared.truncate(outside);
        if let [Written { text, seen }] = &lines[..] {
            return vec![Written { text: format!("{head}: {text}"), seen: seen.clone() }];
        }
        let indented = lines.into_iter().map(|it| Written { text: format!("  {}", it.text), ..it });
        [Written { text: head + ":", seen: None }].into_iter().chain(indented).collect()
    }

    /// Writes a tag or a graph, and the values after it. Their names end with the line.
    fn line_after(&mut self, start: &str, rest: &DraftLine) -> Written {
        let start = self.names.fill_in(start);
        let outside = self.names.declared.len();
        let Written { text, seen } = self.line(rest, None);
        self.names.declared.truncate(outside);
        Written { text: if text.is_empty() { start } else { format!("{start}, {text}") }, seen }
    }

    /// For a grid, `rows` is the number of rows and their index.
    fn line(&mut self, line: &DraftLine, rows: Option<(Term, Id)>) -> Written {
        let of_fields = line.fields.iter().filter_map(|field| field.index);
        let indexes = rows.map(|(_, index)| index).into_iter().chain(of_fields).collect_vec();
        indexes.iter().for_each(|&index| self.names.declare(index, NameHint::Index));
        for field in &line.fields {
            self.names.declare(field.id, self.hints[&field.id]);
            self.names
                .strings
                .extend(matches!(field.domain, Allowed::Letters(_)).then_some(field.id));
        }
        // The conditions come first, to learn which indexes need to be named.
        let conditions = self.names.fill_in(&line.conditions.join(" and "));
        let fields =
            line.fields.iter().map(|field| (field.id, self.field(field, rows))).collect_vec();
        // Neighbours that differ only in their names share a domain, as in `x, y in 1..9`.
        let written = |group: &[(Id, Around)]| {
            let (_, Around { start, lengths, domain }) = &group[0];
            let heads = group.iter().map(|(id, _)| format!("{}{lengths}", self.names.of(*id)));
            match domain.is_empty() {
                true => start.clone(),
                false => format!("{start}{} in {domain}", heads.format(", ")),
            }
        };
        let fields = fields.chunk_by(|left, right| left.1 == right.1).map(written).join(", ");
        self.names.declared.retain(|(id, _)| !indexes.contains(id));
        let text =
            if conditions.is_empty() { fields } else { format!("{fields} where {conditions}") };
        Written { text, seen: self.seen.take() }
    }

    fn field(&mut self, field: &DraftField, rows: Option<(Term, Id)>) -> Around {
        // The domain comes first, since it may use an index, which must then be named.
        let domain = self.see(&match &field.domain {
            Allowed::Parents(phrase) => {
                return Around { start: self.see(phrase), ..Around::default() };
            }
            Allowed::Integers(bounds) => range(bounds),
            Allowed::Decimals(phrase) | Allowed::Set(phrase) => phrase.clone(),
            Allowed::Letters(letters) => spelling::alphabet(letters),
        });
        let rows = rows.map(|(rows, index)| {
            self.see_if_fixed(rows);
            self.dimension(rows, Some(index))
        });
        let length = match &field.length {
            Size::Single => None,
            Size::Stated(length) => {
                self.see_if_fixed(*length);
                Some(self.dimension(*length, field.index))
            }
            Size::Free(bounds) => Some(self.see(&range(bounds))),
        };
        let lengths = rows.into_iter().chain(length).map(|length| format!("[{length}]")).join("");
        let copies = field.copies.map(|(count, are_distinct)| {
            let distinct = if are_distinct { " distinct" } else { "" };
            self.names.fill_in(&format!("repeat {count} inline{distinct}: "))
        });
        let sum = field.sum.map(|cap| self.see(&format!("sum <= {}", spelling::integer(cap))));
        let options = field.options.iter().copied().chain(sum.as_deref());
        let domain = [domain.as_str()].into_iter().chain(options).join(" ");
        Around { start: copies.unwrap_or_default(), lengths, domain }
    }

    /// Writes `n`, or `i in 1..n` if the index has been used.
    fn dimension(&mut self, count: Term, index: Option<Id>) -> String {
        let count = self.names.fill_in(&count.to_string());
        match index.filter(|index| self.names.used.contains(index)) {
            Some(index) => format!("{} in 1..{count}", self.names.of(index)),
            None => count,
        }
    }

    /// Writes a bound, and adds it to those of the line.
    fn see(&mut self, bound: &str) -> String {
        let bound = self.names.fill_in(bound);
        let seen = self.seen.get_or_insert_default();
        seen.extend((!seen.contains(&bound)).then(|| bound.clone()));
        bound
    }

    fn see_if_fixed(&mut self, length: Term) {
        if let Term::Constant(_) = length {
            self.see(&length.to_string());
        }
    }
}

fn range(Bounds { lows, highs, .. }: &Bounds) -> Phrase {
    let extreme = |function: &str, terms: &[Term]| {
        let terms = terms.iter().map(Term::to_string);
        terms.reduce(|left, right| format!("{function}({left}, {right})")).unwrap_or_default()
    };
    format!("{}..{}", extreme("max", lows), extreme("min", highs))
}
