//! Recognises repeated pairs of numbers as the edges of a tree or a graph.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::bounds::READINGS_FOR_INDEX;
use super::column::Column;
use super::scope::Scope;
use crate::draft::layout::RepeatRun;
use crate::draft::term::{Id, Phrase, Term};
use crate::graph::{Components, topological_ranks};
use crate::ordering::put_last;

/// A larger number is taken for a bound on values, and not for a number of vertices.
const MOST_VERTICES: i128 = 2_000_000;
/// Small graphs have no cycle by chance.
const EDGES_FOR_FOREST: usize = 8;
/// A graph is taken for acyclic once this many undirected cycles have held no directed one.
const CYCLES_FOR_ACYCLIC: usize = 4;
/// A graph is taken for bipartite once this many cycles have all been even.
const CYCLES_FOR_BIPARTITE: usize = 8;
/// Small graphs have low degrees by chance.
const EDGES_FOR_DEGREE: usize = 100;

pub struct FoundGraph {
    pub vertices: Id,
    /// `tree(n)` or `graph(n, m)`, perhaps with `from 0`.
    pub phrase: Phrase,
    pub options: Vec<&'static str>,
    pub is_connected: bool,
    /// Whether each line joins a parent to a greater child, which no other line has as its child.
    pub lists_parents: bool,
}

/// What was seen in the graphs of all the examples, taken together.
#[derive(Default)]
struct Traits {
    has_loop: bool,
    repeats_arc: bool,
    repeats_edge: bool,
    is_connected: bool,
    is_ordered: bool,
    has_directed_cycle: bool,
    /// How many edges close a cycle, directions aside.
    cycles: usize,
    has_odd_cycle: bool,
    edges: usize,
    highest_degree: usize,
}

/// `ends` are the first two numbers of lines that are repeated `count` times in each run.
pub fn find(
    ends: [&Column; 2],
    count: Term,
    runs: &[RepeatRun],
    scope: &Scope,
) -> Option<FoundGraph> {
    let first = ends[0].low.min(ends[1].low).min(1);
    if first < 0 {
        return None;
    }
    let holds = |vertices: &Column, end: &Column| end.less(vertices).all(|excess| excess < first);
    let is_count = |column: &Column| count.plain() == Some(column.id);
    let earlier = || scope.known.iter().map(|known| &known.column);
    let candidates = earlier().filter(|vertices| {
        vertices.high <= MOST_VERTICES && ends.iter().all(|end| holds(vertices, end))
    });
    put_last(candidates, |vertices| is_count(vertices)).into_iter().find_map(|vertices| {
        let traits = Traits::of(ends, vertices, runs);
        if count == Term::offset(vertices.id, -1) && traits.is_connected {
            let lists_parents = traits.edges >= READINGS_FOR_INDEX && lists_parents(ends, runs);
            return Some(FoundGraph { lists_parents, ..traits.graph(vertices, None, first) });
        }
        let count_id = count.plain()?;
        let is_beside_count = scope.get(count_id)?.column.lines == vertices.lines;
        // In `h w k`, the lines are cells.
        let has_rival = earlier().any(|rival| {
            let is_rival =
                rival.id != vertices.id && rival.id < count_id && rival.lines == vertices.lines;
            is_rival && ends.iter().any(|end| holds(rival, end))
        });
        let is_reached =
            ends.iter().any(|end| end.less(vertices).any(|excess| excess == first - 1));
        // After an array, pairs are more often ranges or swaps, and plain bounds say as much.
        let are_queries = scope.has_data && (traits.is_ordered || traits.repeats_edge);
        let counts_edges = !is_count(vertices) && !are_queries;
        let is_graph = match traits.is_connected {
            true => traits.is_simple() || counts_edges,
            false => traits.is_simple() && counts_edges && is_beside_count,
        };
        (is_graph && is_reached && !has_rival).then(|| traits.graph(vertices, Some(count), first))
    })
}

/// Whether the same end is always the greater, and is a different vertex on each line.
fn lists_parents(ends: [&Column; 2], runs: &[RepeatRun]) -> bool {
    let is_listed = |child: &Column, parent: &Column| {
        let trees = RepeatRun::split(runs, &child.values);
        child.less(parent).all(|excess| excess > 0)
            && trees.iter().all(|children| children.iter().all_unique())
    };
    is_listed(ends[0], ends[1]) || is_listed(ends[1], ends[0])
}

impl Traits {
    fn of(ends: [&Column; 2], vertices: &Column, runs: &[RepeatRun]) -> Self {
        let pairs =
            ends[0].values.iter().copied().zip(ends[1].values.iter().copied()).collect_vec();
        let mut traits = Self {
            has_loop: pairs.iter().any(|(from, to)| from == to),
            is_connected: true,
            is_ordered: pairs.iter().all(|(from, to)| from <= to),
            edges: pairs.len(),
            ..Self::default()
        };
        let sizes = vertices.on(runs.iter().map(|run| run.first_line.saturating_sub(1)));
        for (edges, size) in RepeatRun::split(runs, &pairs).into_iter().zip(sizes) {
            traits.include(edges, size);
        }
        traits
    }

    fn include(&mut self, edges: &[(i128, i128)], vertices: i128) {
        // Only the vertices that are named get a number, as there may be far more.
        let mut numbers = HashMap::new();
        let mut number = |vertex: i128| {
            let next = numbers.len();
            *numbers.entry(vertex).or_insert(next)
        };
        let arcs = edges.iter().map(|&(from, to)| (number(from), number(to))).collect_vec();
        let mut parts = Components::new(numbers.len());
        let joins = arcs.iter().filter(|&&(from, to)| parts.join(from, to)).count();
        self.cycles += arcs.len() - joins;
        self.is_connected &= joins as i128 == vertices - 1;
        let mut sides = Components::new(2 * numbers.len());
        let mut degrees = vec![0; numbers.len()];
        for &(from, to) in &arcs {
            self.has_odd_cycle |= !sides.join_opposite_sides(from, to);
            degrees[from] += 1;
            degrees[to] += 1;
        }
        self.highest_degree = degrees.into_iter().fold(self.highest_degree, usize::max);
        let distinct: HashSet<(usize, usize)> = arcs.iter().copied().collect();
        self.repeats_arc |= distinct.len() < arcs.len();
        self.repeats_edge |=
            self.repeats_arc || arcs.iter().any(|&(from, to)| distinct.contains(&(to, from)));
        self.has_directed_cycle =
            self.has_directed_cycle || topological_ranks(numbers.len(), &arcs).is_none();
    }

    fn is_simple(&self) -> bool {
        !self.has_loop && !self.repeats_arc
    }

    fn graph(&self, vertices: &Column, edges: Option<Term>, first: i128) -> FoundGraph {
        let is_simple = self.is_simple();
        let is_ordered = self.is_ordered && !self.has_loop;
        let is_forest = self.cycles == 0 && self.edges >= EDGES_FOR_FOREST;
        let is_dag = !self.has_directed_cycle && !is_ordered && self.cycles >= CYCLES_FOR_ACYCLIC;
        let of_graphs = [
            (is_simple, "simple"),
            (!is_simple && !self.has_loop && !is_ordered && !is_dag, "loopless"),
            (self.is_connected, "connected"),
            (is_dag || is_simple && self.repeats_edge, "directed"),
            (is_dag || is_forest, "acyclic"),
            (!self.has_odd_cycle && self.cycles >= CYCLES_FOR_BIPARTITE, "bipartite"),
        ];
        let is_capped =
            self.edges >= EDGES_FOR_DEGREE && vertices.high > 2 * self.highest_degree as i128;
        let of_trees_too = [
            (is_ordered, "ordered"),
            (is_capped && self.highest_degree == 2, "degree <= 2"),
            (is_capped && self.highest_degree == 3, "degree <= 3"),
        ];
        let options = of_graphs.into_iter().filter(|_| edges.is_some()).chain(of_trees_too);
        let count = Term::of(vertices.id);
        let mut phrase =
            edges.map_or(format!("tree({count})"), |edges| format!("graph({count}, {edges})"));
        phrase.extend((first == 0).then_some(" from 0"));
        let options = options.filter_map(|(holds, option)| holds.then_some(option)).collect();
        let is_connected = self.is_connected;
        FoundGraph { vertices: vertices.id, phrase, options, is_connected, lists_parents: false }
    }
}
