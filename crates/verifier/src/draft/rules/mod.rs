//! Finds the bounds and the rules that hold throughout the examples, given their layout.

mod bounds;
mod caps;
mod column;
mod distinct;
mod graphs;
mod grids;
mod kinds;
mod lines;
mod numbers;
mod roles;
mod scope;
mod strings;

use itertools::Itertools;

use self::column::{Column, Tokens};
use self::scope::Scope;
use super::examples::Examples;
use super::layout::{Row, Run, Sightings, Step, Times};
use super::names::Role;
use super::outline::{Bounds, Domain, Field, Graph, Line, Outline, Part, Repeat};
use super::term::{Id, Term};

pub fn outline(steps: &[Step], examples: &Examples) -> Outline {
    let lengths = steps.iter().flat_map(Step::lengths).collect();
    let scope = Scope::new(lengths, steps.last().map_or(0, Step::next_id));
    let sightings = Sightings::of(steps, examples);
    let mut rules = Rules { examples, sightings: &sightings, scope, cases: case_count(steps) };
    let parts = rules.steps(steps);
    Outline { parts, roles: rules.scope.roles }
}

/// A number alone on the first line, which only repeats a block that is all the rest.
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
    sightings: &'a Sightings,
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
                    kinds::describe(self.sightings.lines(*id), self.examples, &mut self.scope)
                }
                Step::Repeat { index, times, body } => self.repeat(*index, times, body),
            });
            caps::product(&mut parts, &self.scope);
        }
        parts
    }

    fn line(&mut self, row: &Row) -> Line {
        let lines = self.sightings.lines(row.first);
        let mut line = lines::describe(row, 0, lines, self.examples, &mut self.scope);
        if self.cases == Some(row.first) {
            self.scope.roles.insert(row.first, Role::Cases);
            // Cases are independent, so one alone is always legal.
            if let Domain::Integers(Bounds { lows, .. }) = &mut line.fields[0].domain
                && let [Term::Constant(low)] = lows.as_mut_slice()
            {
                *low = 1.min(*low);
            }
        }
        if self.scope.depth() > 0 {
            caps::sums(&mut line, self.most_turns(), &self.scope, self.examples);
        } else if let [field] = line.fields.as_slice()
            && matches!(field.domain, Domain::Letters(_))
            && field.options.is_empty()
            && lines.len() > 1
        {
            let texts = lines.iter().map(|&line| self.examples.line(line)).collect_vec();
            line.conditions.extend(grids::lone_letters(field.id, &texts));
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
        self.scope.repeats.push(times.clone());
        let part = match (times, body) {
            (Times::Counted(count), [Step::Line(row)]) => self.counted_lines(index, *count, row),
            _ => Part::Repeat(Repeat::new(index, times.clone(), self.steps(body))),
        };
        self.scope.repeats.pop();
        self.scope.known.truncate(outside);
        roles::name_counts(&part, &mut self.scope);
        part
    }

    /// Edges, kinds of query, a grid, or else plain lines.
    fn counted_lines(&mut self, index: Id, count: Term, row: &Row) -> Part {
        let lines = self.sightings.lines(row.first);
        let runs = self.sightings.runs(index);
        let repeat = |part| Repeat::new(index, Times::Counted(count), vec![part]);
        let are_tagged = kinds::are_tagged(row, lines, self.examples, &self.scope);
        // `1 i x` and `2 l r` can pass for edges, but seldom for those of a connected graph.
        let is_likely = |graph: &Graph| !are_tagged || row.singles == 2 || graph.is_connected();
        if let Some(graph) = self.graph(count, row, runs).filter(is_likely) {
            return self.edges(graph, row);
        }
        if are_tagged {
            return Part::Repeat(repeat(kinds::describe(lines, self.examples, &mut self.scope)));
        }
        if row.array.is_none() {
            let turns = runs.iter().flat_map(|run| 1..=run.turns as i128);
            self.scope.add_index(Column::new(index, lines.to_vec(), turns.collect()));
        }
        let mut line = self.line(row);
        let distinct = distinct::values(row, &line, runs, self.examples, &self.scope);
        let Some(width) = grids::width(&line, index, !distinct.is_empty()) else {
            return Part::Repeat(Repeat { distinct, ..repeat(Part::Line(line)) });
        };
        if let Field { id, domain: Domain::Letters(_), .. } = line.fields[0] {
            let rows = Tokens::at(0, lines, self.examples).texts;
            line.conditions = grids::promises(id, &rows, runs, [count, width]);
            self.scope.roles.insert(id, Role::Grid);
        }
        Part::Grid { rows: count, line }
    }

    fn graph(&self, count: Term, row: &Row, runs: &[Run]) -> Option<Graph> {
        if row.singles < 2 || row.array.is_some() {
            return None;
        }
        let lines = self.sightings.lines(row.first);
        let end =
            |place: usize| Tokens::at(place, lines, self.examples).integers(row.first + place);
        graphs::find([&end(0)?, &end(1)?], count, runs, &self.scope)
    }

    fn edges(&mut self, graph: Graph, row: &Row) -> Part {
        self.scope.make_length(graph.vertices);
        let rest = lines::describe(
            row,
            2,
            self.sightings.lines(row.first),
            self.examples,
            &mut self.scope,
        );
        self.scope.roles.extend(rest.fields.iter().map(|field| (field.id, Role::Weight)));
        self.scope.has_data = true;
        Part::Edges(graph, rest)
    }
}
