//! Trees and graphs. They are built on vertices in a plain order, which is then disguised.
//!
//! A connected graph or a forest starts with a spine, in which each of the last vertices hangs from
//! an earlier one. Any other edges follow.

use super::edges::{Edge, EdgeSet};
use super::shuffling::{key, ranks};
use super::{BROOM, CATERPILLAR, ENDS, Made, PATH, Progress, STAR, Writer};
use crate::format::Unsatisfiable;
use crate::notation::expr::Expr;
use crate::notation::model::{EdgeLines, Graph, MOST_VALUES};
use crate::random::{self, Choices, Counters, Dice, Place};

/// Up to this many vertices, a random nearly regular graph often works, and has more variety.
const FEW_VERTICES: usize = 12;

/// Which earlier vertex each vertex hangs from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Growth {
    Random,
    Path,
    Star,
    /// From one of the last few: a long spine with short branches.
    Deep,
    Caterpillar,
    /// With the length of its handle.
    Broom(usize),
    /// Each vertex has this many children, level by level. Counts of ways are largest on these.
    Bushy(usize),
    /// This many equally long paths from one vertex.
    Spider(usize),
}

impl Growth {
    fn choose(choices: &mut Choices, vertices: usize) -> Self {
        use Growth::*;
        match choices.plan().shape {
            PATH => Path,
            STAR => Star,
            CATERPILLAR => Caterpillar,
            BROOM => Broom(vertices / 2),
            random::MAXIMAL => Random,
            _ => {
                let arms = 2 + choices.dice.below(2 * vertices.isqrt());
                let regular = [Path, Star, Bushy(2), Bushy(arms), Spider(arms), Deep];
                if choices.dice.one_in(2) { Random } else { choices.dice.pick(&regular) }
            }
        }
    }

    /// Vertices count from 0.
    fn parent(self, dice: &mut Dice, child: usize) -> usize {
        match self {
            Self::Random => dice.below(child),
            Self::Path => child - 1,
            Self::Star => 0,
            Self::Bushy(children) => (child - 1) / children,
            Self::Spider(legs) => child.saturating_sub(legs),
            Self::Deep => child.saturating_sub(1 + dice.below(3)),
            Self::Caterpillar => (child - 1) / 2 * 2,
            Self::Broom(handle) => (child - 1).min(handle),
        }
    }
}

/// A graph while its edges are drawn.
struct Draft<'a> {
    block: &'a EdgeLines,
    vertices: usize,
    edges: usize,
    /// How many edges the spine has.
    spine: usize,
    vertex_counter: Option<Place>,
    set: EdgeSet<'a>,
    growth: Growth,
    is_shuffled: bool,
    /// For each edge: the key that places its line, its own number, and its ends.
    lines: Vec<[u32; 4]>,
    /// Where each edge's line starts in the text, if it has more than its ends.
    line_starts: Vec<usize>,
}

impl Draft<'_> {
    /// Vertices are recorded from 1, as every index is.
    fn draw_vertex(&self, choices: &mut Choices, below: usize, proposal: usize) -> random::Drawn {
        choices.draw(1, below as i128, self.vertex_counter, proposal as i128 + 1)
    }

    fn impossible(&self) -> Unsatisfiable {
        Unsatisfiable(format!(
            "line {}: found no such graph with {} vertices and {} edges",
            self.block.graph.line, self.vertices, self.edges
        ))
    }
}

impl<'a> Writer<'a> {
    pub(super) fn parents(&mut self, choices: &mut Choices, vertices: &Expr, first: i128) -> Made {
        let count = self.length(vertices, 1)?;
        let counter = self.counter(vertices);
        let growth = Growth::choose(choices, count);
        choices.list(count - 1, Counters::only(counter), |choices, done| {
            let proposal = growth.parent(&mut choices.dice, done + 1);
            let parent = choices.draw(1, done as i128 + 1, counter, proposal as i128 + 1);
            self.word(itoa::Buffer::new().format(parent.get() - 1 + first as usize));
            Ok(())
        })
    }

    pub(super) fn edges(&mut self, choices: &mut Choices, block: &'a EdgeLines) -> Made {
        let graph = &block.graph;
        let vertices = self.length(&graph.vertices, 1)?;
        let edges = self.length(&graph.edges, 0)?;
        let degree = graph.degree.as_ref().map(|most| self.evaluate(most)).transpose()?;
        let mut draft = Draft {
            block,
            vertices,
            edges,
            spine: if graph.connected {
                vertices - 1
            } else if graph.is_forest() {
                edges
            } else {
                0
            },
            vertex_counter: self.counter(&graph.vertices),
            set: EdgeSet::new(
                graph,
                vertices,
                edges,
                degree.map(|most| most.clamp(0, 2 * MOST_VALUES) as usize),
            ),
            growth: Growth::choose(choices, vertices),
            is_shuffled: !choices.dice.one_in(3),
            lines: Vec::with_capacity(edges),
            line_starts: Vec::new(),
        };
        if edges < draft.spine || graph.is_forest() && edges >= vertices {
            return Err(draft.impossible());
        }
        let is_ring = edges > draft.spine
            && draft.set.is_nearly_regular()
            && (vertices > FEW_VERTICES || choices.dice.one_in(2));
        // A path alternates the sides, which leaves a bipartite graph the most pairs.
        let needs_even_sides = graph.bipartite
            && edges > draft.spine
            && (draft.set.is_dense() || draft.growth == Growth::Star);
        if is_ring || needs_even_sides {
            draft.growth = Growth::Path;
        }
        let [labels, heights] = draw_vertices(choices, &mut draft)?;
        let start = self.text.len();
        self.forget(&block.declared);
        self.spine_edges(choices, &mut draft)?;
        self.other_edges(choices, &mut draft, is_ring)?;
        choices.go_on()?;
        self.write_edges(draft, start, &labels, &heights);
        self.conditions(&block.conditions)
    }

    fn spine_edges(&mut self, choices: &mut Choices, draft: &mut Draft<'a>) -> Made {
        let graph = &draft.block.graph;
        let edge_counter = self.counter(&graph.edges);
        let counters = match graph.connected {
            true => Counters {
                own: draft.vertex_counter,
                total: edge_counter.filter(|_| edge_counter != draft.vertex_counter),
            },
            false => Counters::only(edge_counter),
        };
        self.each(choices, draft.spine, counters, |this, choices, done| {
            let child = draft.vertices - draft.spine + done;
            let proposal = draft.growth.parent(&mut choices.dice, child);
            let drawn = draft.draw_vertex(choices, child, proposal);
            let parent =
                draft.set.hang(child, drawn.get() - 1).ok_or_else(|| draft.impossible())?;
            choices.revise(drawn, parent as i128 + 1);
            let proposal = draft.is_shuffled && choices.dice.one_in(2);
            let is_flipped = choices.small(0, 1, proposal.into()) == 1;
            this.add_edge(
                choices,
                draft,
                if is_flipped { (child, parent) } else { (parent, child) },
            )
        })
    }

    fn other_edges(&mut self, choices: &mut Choices, draft: &mut Draft<'a>, is_ring: bool) -> Made {
        let count = draft.edges - draft.spine;
        let later = 1..draft.vertices;
        let mut planned: Box<dyn Iterator<Item = Edge>> = match draft.growth {
            _ if count == 0 || !choices.is_fresh() => Box::new(std::iter::empty()),
            _ if is_ring => Box::new(draft.set.ring_pairs()),
            _ if draft.set.is_dense() && count >= draft.vertices => {
                Box::new(draft.set.shuffled_pairs(&mut choices.dice))
            }
            Growth::Path if draft.spine == 0 => Box::new(later.map(|vertex| (vertex - 1, vertex))),
            Growth::Star if draft.spine == 0 => Box::new(later.map(|vertex| (0, vertex))),
            _ => Box::new(std::iter::empty()),
        };
        let graph = &draft.block.graph;
        let counters = Counters::only(self.counter(&graph.edges));
        self.each(choices, count, counters, |this, choices, _| {
            let found = planned.find(|edge| draft.set.allows(*edge));
            let mut proposal =
                <[usize; 2]>::from(found.unwrap_or_else(|| draft.set.random(&mut choices.dice)));
            if draft.is_shuffled && !graph.is_two_way() && choices.dice.one_in(2) {
                proposal.reverse();
            }
            let [from, to] = proposal.map(|end| draft.draw_vertex(choices, draft.vertices, end));
            let edge = draft
                .set
                .this_or_first((from.get() - 1, to.get() - 1))
                .ok_or_else(|| draft.impossible())?;
            choices.revise(from, edge.0 as i128 + 1);
            choices.revise(to, edge.1 as i128 + 1);
            this.add_edge(choices, draft, edge)
        })
    }

    fn add_edge(&mut self, choices: &mut Choices, draft: &mut Draft<'a>, edge: Edge) -> Made {
        let done = draft.lines.len();
        draft.set.add(edge);
        draft.lines.push([
            key(choices, draft.is_shuffled),
            done as u32,
            edge.0 as u32,
            edge.1 as u32,
        ]);
        let EdgeLines { row, declared, .. } = draft.block;
        if row.items.len() == 1 && row.conditions.is_empty() {
            return Ok(());
        }
        self.item = Progress { done, all: draft.edges };
        draft.line_starts.push(self.text.len());
        match row.conditions.is_empty() {
            true => self.row(choices, row),
            false => self.retrying(choices, declared, |this, choices| this.row(choices, row)),
        }
    }

    /// Replaces the lines written since `start` by the same in their final order, with their ends.
    fn write_edges(&mut self, mut draft: Draft, start: usize, labels: &[u32], heights: &[u32]) {
        let graph: &Graph = &draft.block.graph;
        let drafted = self.text.split_off(start);
        draft.lines.sort_unstable_by_key(|&[key, number, ..]| (key, number));
        for [_, number, from, to] in draft.lines {
            let mut ends = [from as usize, to as usize];
            if graph.ordered {
                ends.sort_by_key(|end| labels[*end]);
            } else if graph.is_dag() {
                ends.sort_by_key(|end| heights[*end]);
            }
            let line = draft
                .line_starts
                .get(number as usize)
                .and_then(|from| drafted[from - start..].lines().next());
            let (before, after) = line.and_then(|line| line.split_once(ENDS)).unwrap_or_default();
            let [from, to] = ends.map(|end| labels[end] + graph.first as u32);
            self.text.extend([
                before,
                itoa::Buffer::new().format(from),
                " ",
                itoa::Buffer::new().format(to),
                after,
                "\n",
            ]);
        }
    }
}

/// The number of each vertex in the input, from 0, and its place in the order that the edges of an
/// acyclic graph follow.
fn draw_vertices(choices: &mut Choices, draft: &mut Draft) -> Made<[Vec<u32>; 2]> {
    let graph = &draft.block.graph;
    // In the plain order, only the first vertex of a connected graph has no edge leading to it.
    let has_many_sources =
        graph.connected && draft.growth == Growth::Random && choices.dice.one_in(2);
    let mut labels = Vec::with_capacity(draft.vertices);
    let mut heights = Vec::new();
    choices.list(draft.vertices, Counters::only(draft.vertex_counter), |choices, vertex| {
        labels.push(key(choices, draft.is_shuffled));
        if graph.is_dag() {
            heights.push(key(choices, has_many_sources));
        }
        if graph.bipartite {
            let proposal = if vertex < 2 || draft.growth == Growth::Path {
                vertex % 2
            } else {
                choices.dice.below(2)
            };
            draft.set.sides.push(choices.small(0, 1, proposal) == 1);
        }
        Ok(())
    })?;
    Ok([ranks(labels), ranks(heights)])
}
