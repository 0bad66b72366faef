//! Writes a layout and its rules in the notation.

use itertools::Itertools;

use super::bounds;
use super::conditions::{self, Place};
use super::domains::{Domain, domain};
use super::edges::{self, Edges};
use crate::layout::{Layout, Line, Node, Repeat, Role, Slot, Span, Value};
use crate::math::Expr;
use crate::rules::Rule;

/// Marks a line with a guess in it, as a draft from examples does.
const SEEN: &str = " # seen";

pub struct Written {
    pub lines: Vec<String>,
    /// Each says what was guessed of a value, such as "the upper bound of n".
    pub guesses: Vec<String>,
}

struct Writer<'a> {
    layout: &'a Layout,
    rules: &'a [&'a Rule],
    domains: Vec<Domain>,
    conditions: Vec<(Place, String)>,
    edges: Vec<Edges>,
}

/// Fails if one of the rules has no place in the text. Whether the notation takes the text is for
/// the caller to find out.
pub fn write(layout: &Layout, rules: &[&Rule]) -> Option<Written> {
    let tests = rules
        .iter()
        .filter_map(|rule| if let Rule::Holds(test) = rule { Some(test) } else { None });
    let is_outside_list =
        |ids: &[usize]| ids.len() > 1 && layout.slots[ids[0]].items().count() == 0;
    (!rules.iter().any(|rule| matches!(rule, Rule::Distinct(ids) if is_outside_list(ids))))
        .then_some(())?;
    let mut sorted = bounds::sort(layout, &tests.collect_vec());
    let edges = edges::find(layout, rules, &mut sorted)?;
    let domains =
        layout.slots.iter().zip(&sorted.bounds).map(|(slot, bounds)| domain(slot, bounds, rules));
    let domains = domains.collect::<Option<Vec<_>>>()?;
    let has_free_length =
        |id: usize| domains[id].length.as_ref().is_some_and(|it| it.contains(".."));
    let conditions =
        sorted.conditions.iter().map(|test| conditions::place(layout, test, has_free_length));
    let writer =
        Writer { layout, rules, conditions: conditions.collect::<Option<_>>()?, domains, edges };
    let named = layout.slots.iter().filter(|slot| !writer.is_end(slot.value.id));
    let guesses = named.flat_map(|slot| {
        let guesses = &writer.domains[slot.value.id].guesses;
        (!guesses.is_empty()).then(|| format!("the {} of {}", guesses.join(" and "), slot.label))
    });
    Some(Written { guesses: guesses.unique().collect(), lines: writer.nodes(&layout.nodes, 0)? })
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && !"_\"".contains(c)).contains(word)
}

impl Writer<'_> {
    fn is_end(&self, id: usize) -> bool {
        self.edges.iter().any(|edges| (edges.from..edges.from + 2).contains(&id))
    }

    fn nodes(&self, nodes: &[Node], depth: usize) -> Option<Vec<String>> {
        let texts = nodes.iter().map(|node| match node {
            Node::Line(line) => Some(vec![self.line(line, None)?]),
            Node::Kinds(lines) => {
                let forms =
                    lines.iter().map(|line| self.line(line, None)).collect::<Option<Vec<_>>>()?;
                Some(vec![forms.join("\n  | ")])
            }
            Node::Repeat(repeat) => self.repeat(repeat, &node.values(), depth),
        });
        Some(texts.collect::<Option<Vec<_>>>()?.concat())
    }

    fn repeat(&self, repeat: &Repeat, values: &[&Value], depth: usize) -> Option<Vec<String>> {
        let first = &self.layout.slots[values.first()?.id];
        let ids = first.repeats[depth].ids.clone();
        let after = conditions::at(&self.conditions, &Place::Repeat(ids.clone(), depth));
        let is_inside = |key: &[usize]| {
            self.layout.slots[key[0]].repeats.len() == depth + 1 && ids.contains(&key[0])
        };
        let keys = self.rules.iter().filter_map(|rule| match rule {
            Rule::Distinct(key) if is_inside(key) && !self.is_own_list(key) => Some(key),
            _ => None,
        });
        let keys = keys.unique().collect_vec();
        (keys.is_empty() || repeat.role != Role::Cases).then_some(())?;
        let body = self.nodes(&repeat.body, depth + 1)?;
        let dimension = first.repeats[..depth].iter().filter(|it| it.role != Role::Cases).count();
        let used = if repeat.role == Role::Cases { String::new() } else { body.join(" ") };
        let count = match &repeat.span.last {
            Expr::Dots => "until end".into(),
            closing @ Expr::Quoted(_) => format!("until {closing}"),
            _ => self.dimension(&repeat.span, ids.clone(), dimension, &used)?,
        };
        let is_plain_text = first.is_word
            && self.domains[ids.start].length.as_ref().is_some_and(|it| !it.contains(".."));
        let is_grid = first.is_grid() && !self.is_inline(first)
            || is_plain_text
                && ids.len() == 1
                && repeat.role == Role::Items
                && first.value.span.is_none();
        let lines = match (repeat.only_line(), &body[..]) {
            (Some(_), _) if ids.clone().any(|id| self.is_end(id)) => body,
            (Some(line), _) if is_grid && keys.is_empty() => vec![self.line(line, Some(&count))?],
            (_, lines) => {
                let key = |key: &&Vec<usize>| match key.len() == ids.len() {
                    true => " distinct".to_owned(),
                    false => format!(
                        " distinct({})",
                        key.iter().map(|id| &self.layout.slots[*id].label).join(", ")
                    ),
                };
                let inline = if repeat.role == Role::Inline { " inline" } else { "" };
                let head = format!("repeat {count}{inline}{}:", keys.iter().map(key).join(""));
                match lines {
                    [line] if !line.starts_with("repeat") || repeat.role == Role::Inline => {
                        vec![format!("{head} {line}")]
                    }
                    _ => [head]
                        .into_iter()
                        .chain(lines.iter().map(|it| format!("  {}", it.replace('\n', "\n  "))))
                        .collect(),
                }
            }
        };
        Some(lines.into_iter().chain(after).collect())
    }

    /// Whether `distinct` is about the elements of one value, and not about the items of a repeat.
    fn is_own_list(&self, key: &[usize]) -> bool {
        let slot = &self.layout.slots[key[0]];
        key.len() == 1 && (slot.value.span.is_some() && !slot.value.is_text || !slot.is_list())
    }

    /// Several words on a line are written as a repeat.
    fn is_inline(&self, slot: &Slot) -> bool {
        slot.value.span.is_some() && self.domains[slot.value.id].length.is_some()
    }

    /// `n`, or `i in 1..n` if the text uses the index, or a rule counts on where the list starts.
    fn dimension(
        &self,
        span: &Span,
        ids: std::ops::Range<usize>,
        dimension: usize,
        text: &str,
    ) -> Option<String> {
        let span = self.layout.span_at(span, ids.start)?;
        let letter = self.layout.index_letter(dimension)?;
        let picks_element = |rule: &&Rule| {
            let Rule::Holds(test) = rule else { return false };
            let mut parts = test.parts().into_iter().filter(|part| part.each() != rule.subject());
            parts.any(|part| match part {
                Expr::Value { id, text, .. } => ids.contains(id) && text.contains('['),
                _ => false,
            })
        };
        let is_shifted = span.first != Expr::Number(1) && self.rules.iter().any(picks_element);
        Some(match has_word(text, letter) || is_shifted {
            true => format!("{letter} in {}..{}", span.first, span.last),
            false => span.count().to_string(),
        })
    }

    /// `rows` is the first length of a grid.
    fn line(&self, line: &Line, rows: Option<&str>) -> Option<String> {
        let condition = line
            .values
            .first()
            .and_then(|it| conditions::at(&self.conditions, &Place::Line(it.id)));
        let keyword = line
            .keyword
            .iter()
            .map(|word| word.parse().map_or(Expr::Quoted(word.clone()), Expr::Number));
        let mut fields = keyword.map(|word| (word.to_string(), String::new())).collect_vec();
        for value in &line.values {
            match self.edges.iter().find(|edges| edges.from == value.id) {
                Some(edges) => fields.push((edges.text.clone(), String::new())),
                None if self.is_end(value.id) => {}
                None => fields.push(self.value(
                    &self.layout.slots[value.id],
                    rows,
                    condition.as_deref(),
                )?),
            }
        }
        // Neighbours with the same bounds share them.
        let lengths = |head: &str| head.split_once('[').map(|(_, lengths)| lengths.to_owned());
        let shares = |a: &(String, String), b: &(String, String)| {
            a.1 == b.1 && lengths(&a.0) == lengths(&b.0) && !a.0.contains(' ')
        };
        let mut groups = fields
            .chunk_by(shares)
            .map(|group| group.iter().map(|it| &it.0).join(", ") + &group[0].1);
        let is_guessed =
            |value: &Value| !self.is_end(value.id) && !self.domains[value.id].guesses.is_empty();
        let mark = line.values.iter().any(is_guessed).then(|| SEEN.to_owned());
        Some([groups.join(", ")].into_iter().chain(condition).chain(mark).join(" "))
    }

    /// The name with its lengths, and the rest from `in` on.
    fn value(
        &self,
        slot: &Slot,
        rows: Option<&str>,
        condition: Option<&str>,
    ) -> Option<(String, String)> {
        let id = slot.value.id;
        let Domain { length, values, .. } = &self.domains[id];
        let option = |rule: Rule, word| if self.rules.contains(&&rule) { word } else { "" };
        let distinct = if self.is_own_list(&[id]) {
            option(Rule::Distinct(vec![id]), " distinct")
        } else {
            ""
        };
        let cap = self
            .conditions
            .iter()
            .filter(|(place, _)| *place == Place::Value(id))
            .map(|it| &it.1)
            .unique()
            .at_most_one()
            .ok()?;
        let options = [
            option(Rule::Sorted(id), " sorted"),
            option(Rule::Balanced(id), " balanced"),
            cap.map_or("", |cap| cap),
        ]
        .concat();
        let used = format!("{values} {}", condition.unwrap_or_default());
        let count = match &slot.value.span {
            Some(span) => Some(self.dimension(span, id..id + 1, slot.items().count(), &used)?),
            None => None,
        };
        let named = |lengths: &[Option<&str>]| {
            slot.label.clone()
                + &lengths.iter().flatten().map(|length| format!("[{length}]")).join("")
        };
        Some(match count {
            Some(count) if self.is_inline(slot) => (
                format!("repeat {count} inline{distinct}: {}", named(&[length.as_deref()])),
                format!(" in {values}{options}"),
            ),
            _ => (
                named(&[rows, count.as_deref(), length.as_deref()]),
                format!(" in {values}{options}{distinct}"),
            ),
        })
    }
}
