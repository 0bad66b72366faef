//! Finds the bounds and the rules that hold throughout the examples, given their layout.

mod arrays;
mod bounds;
mod caps;
mod column;
mod graphs;
mod grids;
mod hints;
mod kinds;
mod lines;
mod numbers;
mod repeated;
mod scope;
mod strings;

use std::collections::HashMap;

use itertools::Itertools;

use self::column::{Column, Tokens};
use self::graphs::FoundGraph;
use self::scope::Scope;
use super::examples::Examples;
use super::layout::{Occurrences, RepeatRun, Row, Step, Times};
use super::names::NameHint;
use super::outline::{Allowed, Bounds, DraftLine, Part};
use super::spelling::quoted;
use super::term::{Id, Term};

/// Statements often want a length of 2, and seldom more.
const SHORTEST_LENGTH: i128 = 2;

/// Gives the parts of the draft, and a hint for the name of each value.
pub fn outline(
    steps: &[Step],
    examples: &Examples,
    is_for_shrinking: bool,
) -> (Vec<Part>, HashMap<Id, NameHint>) {
    let occurrences = &Occurrences::of(steps, examples);
    let describe = |shortest| {
        let lengths = steps.iter().flat_map(Step::lengths).collect();
        let next_id = steps.last().map_or(0, Step::next_id);
        let scope = Scope { lengths, next_id, shortest, ..Scope::default() };
        let mut rules = Rules { examples, occurrences, scope, cases: case_count(steps) };
        (rules.steps(steps), rules.scope)
    };
    // Only the later lines tell which numbers are lengths, so finding those takes a pass of its own.
    let (parts, scope) = describe(is_for_shrinking.then(|| shortest_lengths(&describe(None).1)));
    (parts, scope.hints)
}

/// How far down each length may go in a draft for shrinking.
fn shortest_lengths(seen: &Scope) -> HashMap<Id, i128> {
    let shortest = |id: Id| match seen.hints.get(&id) {
        Some(NameHint::Cases | NameHint::Queries | NameHint::InnerLength) => 1,
        _ => SHORTEST_LENGTH,
    };
    let sizes = seen.hints.iter().filter(|(_, hint)| **hint == NameHint::Length).map(|(id, _)| id);
    seen.lengths.iter().chain(sizes).map(|&id| (id, shortest(id))).collect()
}

/// Finds the number of cases: alone on the first line, it only repeats a block that is all the rest.
fn case_count(steps: &[Step]) -> Option<Id> {
    let [Step::Line(Row { singles: 1, array: None, first }), Step::Repeat { times, body, .. }] =
        steps
    else {
        return None;
    };
    let is_used_inside = body.iter().any(|step| step.lengths().contains(first));
    (times.count() == Some(Term::of(*first)) && body.len() > 1 && !is_used_inside).then_some(*first)
}

struct Rules<'a> {
    examples: &'a Examples<'a>,
    occurrences: &'a Occurrences,
    scope: Scope,
    cases: Option<Id>,
}

impl Rules<'_> {
    fn steps(&mut self, steps: &[Step]) -> Vec<Part> {
        let mut parts = Vec::new();
        for step in steps {
            parts.push(match step {
                Step::Line(row) => Part::Line(self.line(row)),
                Step::Tagged(id) => {
                    kinds::describe(self.occurrences.lines(*id), self.examples, &mut self.scope)
                }
                Step::Repeat { index, times, body } => self.repeat(*index, times, body),
            });
            caps::product(&mut parts, &self.scope);
        }
        parts
    }

    fn line(&mut self, row: &Row) -> DraftLine {
        let lines = self.occurrences.lines(row.first);
        let mut line = lines::describe(row, 0, lines, self.examples, &mut self.scope);
        if self.cases == Some(row.first) {
            self.scope.hints.insert(row.first, NameHint::Cases);
            // Cases are independent, so one alone is always legal.
            if let Allowed::Integers(Bounds { lows, .. }) = &mut line.fields[0].domain
                && let [Term::Constant(low)] = lows.as_mut_slice()
            {
                *low = 1.min(*low);
            }
        }
        if self.scope.depth() > 0 {
            caps::sums(&mut line, self.most_turns(), &self.scope, self.examples);
        }
        line
    }

    /// How often the bounds let the current line stand in one input. Uncounted repeats add nothing.
    fn most_turns(&self) -> i128 {
        let counts = self.scope.repeats.iter().filter_map(Times::count).flat_map(Term::mentions);
        counts
            .filter_map(|id| self.scope.get(id))
            .map(|known| known.column.high)
            .fold(1, i128::saturating_mul)
    }

    fn repeat(&mut self, index: Id, times: &Times, body: &[Step]) -> Part {
        let outside = self.scope.known.len();
        let last_array = self.scope.last_array.take();
        self.scope.repeats.push(times.clone());
        let part = match (times, body) {
            (Times::Counted(count), [Step::Line(row)]) => self.counted_lines(index, *count, row),
            _ => {
                let body = self.steps(body);
                Part::Repeat { index, times: times.clone(), distinct: Vec::new(), body }
            }
        };
        self.scope.repeats.pop();
        self.scope.known.truncate(outside);
        self.scope.last_array = last_array;
        hints::name_counts(&part, &mut self.scope);
        part
    }

    /// Takes a repeated line for edges, for kinds of query, for a grid, or else for plain values.
    fn counted_lines(&mut self, index: Id, count: Term, row: &Row) -> Part {
        let lines = self.occurrences.lines(row.first);
        let runs = self.occurrences.runs(index);
        let repeat = |distinct, part| Part::Repeat {
            index,
            times: Times::Counted(count),
            distinct,
            body: vec![part],
        };
        let are_tagged = kinds::are_tagged(row, lines, self.examples, &self.scope);
        // `1 i x` and `2 l r` can pass for edges, but seldom for those of a connected graph.
        let is_likely = |graph: &FoundGraph| !are_tagged || row.singles == 2 || graph.is_connected;
        let graph = self.graph(count, row, runs).filter(is_likely);
        // No option says that a tree's lines list parents, but the bounds of plain numbers do.
        let lists_parents = graph.as_ref().is_some_and(|graph| graph.lists_parents);
        if let Some(graph) = graph.filter(|_| !lists_parents) {
            return self.edges(graph, row);
        }
        if are_tagged && !lists_parents {
            return repeat(Vec::new(), kinds::describe(lines, self.examples, &mut self.scope));
        }
        if row.array.is_none() {
            let turns = runs.iter().flat_map(|run| 1..=run.turns as i128);
            self.scope.add_index(Column::new(index, lines.to_vec(), turns.collect()));
        }
        let mut line = self.line(row);
        let order = repeated::order(&line, index, runs, &self.scope);
        let distinct = match &order {
            _ if lists_parents => self.children(row, &line),
            // Lines that rise strictly are distinct already.
            Some((_, "<")) => Vec::new(),
            _ => repeated::distinct(row, &line, runs, self.examples, &self.scope),
        };
        line.conditions.extend(order.map(|(condition, _)| condition));
        match grids::width(&line, index, !distinct.is_empty()) {
            Some(width) => self.grid(index, [count, width], line),
            None => repeat(distinct, Part::Line(line)),
        }
    }

    /// Names the ends of lines that list parents, and finds the end that must be distinct.
    fn children(&mut self, row: &Row, line: &DraftLine) -> Vec<Vec<Id>> {
        let ends = [row.first, row.first + 1];
        self.scope.hints.extend(ends.map(|end| (end, NameHint::Vertex)));
        let child =
            ends.into_iter().max_by_key(|&end| self.scope.get(end).map(|known| known.column.high));
        let is_free = |child: &Id| !repeated::is_fixed(&line.fields[child - row.first]);
        child.into_iter().filter(is_free).map(|child| vec![child]).collect()
    }

    fn grid(&mut self, index: Id, size: [Term; 2], mut line: DraftLine) -> Part {
        let field = &mut line.fields[0];
        let id = field.id;
        let runs = self.occurrences.runs(index);
        let rows = self.occurrences.lines(id).iter().map(|&line| self.examples.line(line));
        let place = [index, *field.index.get_or_insert_with(|| self.scope.new_id())];
        let is_square = size[0] == size[1];
        if matches!(field.domain, Allowed::Letters(_)) {
            let rows = rows.map(|row| row[0]).collect_vec();
            if is_square {
                let cells = rows.iter().map(|row| row.chars().collect()).collect_vec();
                line.conditions = grids::symmetries(id, &cells, runs, place, |letter: &char| {
                    Some(quoted(letter))
                });
            }
            if line.conditions.is_empty() {
                line.conditions = grids::promises(id, &rows, runs, size);
            }
            self.scope.hints.insert(id, NameHint::Grid);
        } else if is_square {
            let cells = rows.map(<[&str]>::to_vec).collect_vec();
            line.conditions = grids::symmetries(id, &cells, runs, place, |cell| {
                cell.parse().ok().map(|number| Term::Constant(number).to_string())
            });
        }
        self.scope.has_data = true;
        Part::Grid { rows: size[0], index, line }
    }

    fn graph(&self, count: Term, row: &Row, runs: &[RepeatRun]) -> Option<FoundGraph> {
        if row.singles < 2 || row.array.is_some() {
            return None;
        }
        let lines = self.occurrences.lines(row.first);
        let end =
            |place: usize| Tokens::at(place, lines, self.examples).integers(row.first + place);
        graphs::find([&end(0)?, &end(1)?], count, runs, &self.scope)
    }

    fn edges(&mut self, graph: FoundGraph, row: &Row) -> Part {
        self.scope.make_length(graph.vertices);
        let lines = self.occurrences.lines(row.first);
        let rest = lines::describe(row, 2, lines, self.examples, &mut self.scope);
        self.scope.hints.extend(rest.fields.iter().map(|field| (field.id, NameHint::Weight)));
        self.scope.has_data = true;
        Part::Edges { graph: graph.phrase, options: graph.options, rest }
    }
}
