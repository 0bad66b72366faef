//! Trees and graphs. They are built on vertices in a plain order, which is then disguised.

use itertools::Itertools;

use super::sequences::{key, ranks};
use super::unused::Unused;
use super::{Made, Writer};
use crate::Unsatisfiable;
use crate::notation::expr::Expr;
use crate::notation::model::{Graph, Row};
use crate::notation::{PATH, STAR};
use crate::random::{self, Choices};

/// Which earlier vertex each vertex hangs from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Growth {
    Random,
    Path,
    Star,
    Binary,
    /// From one of the last few: a long spine with short branches.
    Deep,
}

impl Growth {
    fn choose(choices: &mut Choices) -> Self {
        use Growth::*;
        match choices.plan().shape {
            PATH => Path,
            STAR => Star,
            random::MAXIMAL => Random,
            _ => choices.dice.pick(&[Random, Random, Random, Random, Path, Star, Binary, Deep]),
        }
    }

    /// Vertices count from 1.
    fn parent(self, choices: &mut Choices, child: usize, axis: Option<u32>) -> usize {
        let wish = match self {
            Self::Random => 1 + choices.dice.below(child - 1),
            Self::Path => child - 1,
            Self::Star => 1,
            Self::Binary => child / 2,
            Self::Deep => child.saturating_sub(1 + choices.dice.below(3)),
        };
        choices.draw(1, child as i128 - 1, axis, wish as i128).get()
    }
}

/// The pairs of vertices that an edge may still join.
struct Pairs<'a> {
    graph: &'a Graph,
    vertices: usize,
    unused: Unused,
}

impl Pairs<'_> {
    fn most(&self) -> usize {
        let ordered = self.vertices * (self.vertices - 1);
        match self.graph {
            graph if graph.is_forest() => self.vertices - 1,
            graph if graph.simple => ordered / if graph.is_two_way() { 1 } else { 2 },
            graph if graph.acyclic && ordered == 0 => 0,
            _ => usize::MAX,
        }
    }

    fn take_cell(&mut self, (from, to): (usize, usize)) -> (usize, usize) {
        let cell = self.unused.take(((from - 1) * self.vertices + to - 1) as i128) as usize;
        (cell / self.vertices + 1, cell % self.vertices + 1)
    }

    /// The wanted edge if the graph allows it, or else the next one that it does.
    fn take(&mut self, mut edge: (usize, usize)) -> (usize, usize) {
        if self.graph.simple {
            edge = self.take_cell(edge);
            while edge.0 == edge.1 {
                edge = self.take_cell(edge);
            }
            if !self.graph.is_two_way() {
                self.take_cell((edge.1, edge.0));
            }
        } else if self.graph.acyclic && edge.0 == edge.1 {
            edge.1 = edge.1 % self.vertices + 1;
        }
        let is_backwards = self.graph.directed && self.graph.acyclic && edge.0 > edge.1;
        if is_backwards { (edge.1, edge.0) } else { edge }
    }
}

impl Writer<'_> {
    pub(super) fn parents(&mut self, choices: &mut Choices, vertices: &Expr, first: i128) -> Made {
        let (count, axis, growth) =
            (self.length(vertices, 1)?, self.axis(vertices), Growth::choose(choices));
        choices.list(count - 1, [axis, None], |choices, index| {
            self.word(growth.parent(choices, index + 2, axis) as i128 - 1 + first);
            Ok(())
        })
    }

    pub(super) fn edges(&mut self, choices: &mut Choices, graph: &Graph, rest: &Row) -> Made {
        let (vertices, edges) = (self.length(&graph.vertices, 1)?, self.length(&graph.edges, 0)?);
        let mut pairs =
            Pairs { graph, vertices, unused: Unused::below((vertices * vertices) as i128) };
        let growth = Growth::choose(choices);
        // The spine is a forest: each of the last vertices hangs from an earlier one.
        let spine = if graph.connected {
            vertices - 1
        } else if graph.is_forest() {
            edges
        } else {
            0
        };
        if edges < spine || edges > pairs.most() {
            return Err(Unsatisfiable(format!(
                "no such graph has {vertices} vertices and {edges} edges"
            )));
        }
        let (by_vertex, by_edge) = (self.axis(&graph.vertices), self.axis(&graph.edges));
        let spine_axes = if graph.connected {
            [by_vertex, by_edge.filter(|_| by_edge != by_vertex)]
        } else {
            [by_edge, None]
        };
        let is_shuffled = !choices.dice.one_in(3);
        let mut keys = Vec::with_capacity(vertices);
        choices.list(vertices, [by_vertex, None], |choices, _| {
            keys.push(key(choices, is_shuffled));
            Ok(())
        })?;

        let (start, mut lines) = (self.text.len(), Vec::with_capacity(edges));
        let mut add = |this: &mut Self, choices: &mut Choices, wanted: (usize, usize)| {
            let (order, from) = (key(choices, is_shuffled), this.text.len() - start);
            this.row(choices, rest)?;
            lines.push((order, from..this.text.len() - start, pairs.take(wanted)));
            Ok(())
        };
        self.each(choices, spine, spine_axes, |this, choices, index| {
            let child = vertices - spine + 1 + index;
            let parent = growth.parent(choices, child, by_vertex);
            let wish = is_shuffled && choices.dice.one_in(2);
            let is_flipped = choices.small(0, 1, wish.into()) == 1;
            add(this, choices, if is_flipped { (child, parent) } else { (parent, child) })
        })?;
        self.each(choices, edges - spine, [by_edge, None], |this, choices, index| {
            let wishes = match growth {
                Growth::Path if spine + index + 1 < vertices => [index + 1, index + 2],
                Growth::Star if spine + index + 1 < vertices => [1, index + 2],
                _ => [(); 2].map(|()| 1 + choices.dice.below(vertices)),
            };
            let ends =
                wishes.map(|wish| choices.draw(1, vertices as i128, by_vertex, wish as i128).get());
            add(this, choices, ends.into())
        })?;

        let (rests, labels) = (self.text.split_off(start), ranks(keys));
        for (_, rest, (from, to)) in lines.into_iter().sorted_by_key(|line| line.0) {
            [from, to].into_iter().for_each(|end| self.word(labels[end - 1] as i128 + graph.first));
            self.text.extend([if rest.len() > 1 { " " } else { "" }, &rests[rest]]);
        }
        Ok(())
    }
}
