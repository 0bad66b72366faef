//! Searches for the cheapest layout, in all the examples at once.
//!
//! Sequences of steps are extended cheapest first. The body of a block is found by the same search
//! on the block's first turn, and is then tried on every turn.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::cost::{self, Cost, Pricing};
use super::guesses::Position;
use super::step::{Row, Step, Times};
use super::walk::{Cursor, Walk};
use crate::draft::examples::Examples;
use crate::draft::term::{Id, Term};

/// Cases may hold blocks, and those hold only lines and repeated lines.
const DEEPEST_BLOCK: usize = 2;
const MOST_STEPS: usize = 16;
const MOST_STEPS_IN_BLOCK: usize = 7;
/// How many bodies are tried for one block.
const MOST_BODIES: usize = 300;
/// The search at each depth may read this many lines, and each line of the examples so many times.
const BASE_WORK: usize = 500_000;
const WORK_PER_LINE: usize = 25;
/// Listing the guesses at a place takes about as long as reading this many lines in each example.
const WORK_PER_PLACE: usize = 100;

/// The cheapest layout that fits every example to its end.
pub fn find(examples: &Examples) -> Option<Vec<Step>> {
    let start = Position { cursors: Cursor::starts(examples), visible: Vec::new(), next_id: 0 };
    let mut best: Option<Prefix> = None;
    // A shallow layout is found quickly, and then bounds the cost of the deeper search.
    for depth in 0..=DEEPEST_BLOCK {
        let work = BASE_WORK + WORK_PER_LINE * examples.line_count();
        let ceiling = best.as_ref().map_or(Cost::MAX, |best| best.cost);
        best = Search { examples, work }.whole(start.clone(), depth, ceiling).or(best);
    }
    best.map(|best| with_lone_case(best.steps, examples))
}

/// A first line that is always `1`, before an input with lengths of its own, counts one case.
fn with_lone_case(mut steps: Vec<Step>, examples: &Examples) -> Vec<Step> {
    let Some(&Step::Line(Row { first, singles: 1, array: None })) = steps.first() else {
        return steps;
    };
    let lengths = steps.iter().flat_map(Step::lengths).collect_vec();
    let is_one = examples.spans.iter().all(|span| examples.line(span.start) == ["1"]);
    if is_one && !lengths.is_empty() && !lengths.contains(&first) {
        let body = steps.split_off(1);
        // The row has no array, so the id that it keeps for one is free.
        steps.push(Step::Repeat { index: first + 1, times: Times::Counted(Term::of(first)), body });
    }
    steps
}

/// Some steps that fit, and the place after them.
struct Prefix {
    steps: Vec<Step>,
    cost: Cost,
    place: Position,
    /// The values that are lengths so far.
    lengths: Vec<Id>,
}

/// The prefixes still to be extended. Of two that cost the same, the earlier guess comes first.
struct Queue {
    prefixes: BTreeMap<(Cost, usize), Prefix>,
    pushed: usize,
}

impl Queue {
    fn starting_at(place: Position, lengths: Vec<Id>) -> Self {
        let empty = Prefix { steps: Vec::new(), cost: 0, place, lengths };
        Self { prefixes: BTreeMap::from([((0, 0), empty)]), pushed: 0 }
    }

    fn push(&mut self, prefix: Prefix) {
        self.pushed += 1;
        self.prefixes.insert((prefix.cost, self.pushed), prefix);
    }

    fn pop(&mut self) -> Option<Prefix> {
        self.prefixes.pop_first().map(|(_, prefix)| prefix)
    }
}

struct Search<'e> {
    examples: &'e Examples<'e>,
    work: usize,
}

impl Search<'_> {
    fn whole(&mut self, start: Position, depth: usize, mut ceiling: Cost) -> Option<Prefix> {
        let mut queue = Queue::starting_at(start, Vec::new());
        let mut visited = HashSet::new();
        let mut best = None;
        while let Some(prefix) = queue.pop().filter(|prefix| prefix.cost < ceiling && self.work > 0)
        {
            let lines = prefix.place.cursors.iter().map(|cursor| cursor.line).collect_vec();
            if prefix.steps.len() == MOST_STEPS
                || !visited.insert((lines, prefix.place.visible.len()))
            {
                continue;
            }
            let mut longer = self.extensions(&prefix, depth, ceiling);
            for step in prefix.place.uncounted_steps(self.examples) {
                longer.extend(self.extend(&prefix, step));
            }
            for times in prefix.place.endings(self.examples) {
                longer.extend(self.blocks(&prefix, &times, depth, ceiling));
            }
            for prefix in longer {
                if prefix.place.cursors.iter().any(|cursor| cursor.lines_left() > 0) {
                    queue.push(prefix);
                } else if prefix.cost < ceiling {
                    ceiling = prefix.cost;
                    best = Some(prefix);
                }
            }
        }
        best
    }

    /// Every way to add one line or one counted repeat.
    fn extensions(&mut self, prefix: &Prefix, depth: usize, ceiling: Cost) -> Vec<Prefix> {
        self.spend(WORK_PER_PLACE + prefix.place.cursors.len());
        let steps = prefix.place.simple_steps(self.examples);
        let mut longer =
            steps.into_iter().filter_map(|step| self.extend(prefix, step)).collect_vec();
        if depth > 0 {
            for times in prefix.place.block_counts() {
                longer.extend(self.blocks(prefix, &times, depth, ceiling));
            }
        }
        longer
    }

    /// Every way to add a block that repeats so many times.
    fn blocks(
        &mut self,
        outer: &Prefix,
        times: &Times,
        depth: usize,
        ceiling: Cost,
    ) -> Vec<Prefix> {
        let mut found = Vec::new();
        if depth == 0 {
            return found;
        }
        let mut ceiling = ceiling.saturating_sub(outer.cost + cost::REPEAT);
        let mut queue = Queue::starting_at(outer.place.inside(times), outer.lengths.clone());
        for _ in 0..MOST_BODIES {
            let Some(body) = queue.pop().filter(|body| body.cost < ceiling && self.work > 0) else {
                break;
            };
            if body.steps.len() > 1 {
                let index = outer.place.next_id;
                let block = Step::Repeat { index, times: times.clone(), body: body.steps.clone() };
                if let Some(longer) = self.extend(outer, block) {
                    if longer.place.cursors.iter().all(|cursor| cursor.lines_left() == 0) {
                        ceiling = ceiling.min(longer.cost - outer.cost - cost::REPEAT);
                    }
                    found.push(longer);
                }
            }
            if body.steps.len() < MOST_STEPS_IN_BLOCK {
                self.extensions(&body, depth - 1, ceiling)
                    .into_iter()
                    .for_each(|body| queue.push(body));
            }
        }
        found
    }

    /// The prefix with one more step, if that fits every example and reads some line.
    fn extend(&mut self, prefix: &Prefix, step: Step) -> Option<Prefix> {
        if self.work == 0 {
            return None;
        }
        let mut walk = Walk::new(self.examples);
        let moved = prefix.place.cursors.iter().cloned().map(|mut cursor| {
            walk.lines_read += 1;
            walk.step(&step, &mut cursor).map(|()| cursor)
        });
        let cursors: Option<Vec<Cursor>> = moved.collect();
        self.spend(walk.lines_read);
        let cursors = cursors?;
        let mut pairs = prefix.place.cursors.iter().zip(&cursors);
        let (before, after) = pairs.find(|(before, after)| before.line < after.line)?;
        let starts_with_word = self.examples.word_places(before.line) & 1 == 1;
        let lines = (before.line..after.line).map(|line| self.examples.line(line));
        // Statements give the vertices first. As a length, they are dearer to use for the edges too.
        let vertices = prefix.place.likely_vertices(&step, before, lines);
        let lengths = prefix.lengths.iter().copied().chain(vertices).collect_vec();
        let pricing = Pricing { statistics: &walk.statistics, lengths: &lengths, starts_with_word };

        let mut visible = prefix.place.visible.clone();
        if let Step::Line(row) = &step {
            let can_count = |&id: &Id| cursors.iter().all(|cursor| cursor.counts[id].is_some());
            visible.extend((row.first..row.first + row.singles).filter(can_count));
        }
        Some(Prefix {
            cost: prefix.cost + pricing.step(&step),
            place: Position { cursors, visible, next_id: step.next_id() },
            lengths: [lengths, step.lengths()].concat(),
            steps: prefix.steps.iter().cloned().chain([step]).collect(),
        })
    }

    fn spend(&mut self, work: usize) {
        self.work = self.work.saturating_sub(work);
    }
}
