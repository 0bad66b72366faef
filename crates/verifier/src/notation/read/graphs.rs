//! Checks trees and graphs.

use std::collections::HashSet;

use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;

use super::{Check, Checked};
use crate::notation::expr::Expr;
use crate::notation::input::{Edges, Field};
use crate::notation::model::{Graph, Row};

impl<'d> Check<'d, '_> {
    pub(super) fn parents(&mut self, vertices: &Expr, first: i128) -> Checked<Vec<usize>> {
        let children = first + 1..first + self.length(vertices, 1)? as i128;
        children
            .map(|child| {
                self.number(format_args!("the parent of {child}"), (first, child - 1), 0)
                    .map(|parent| parent as usize)
            })
            .collect()
    }

    pub(super) fn edges(&mut self, graph: &'d Graph, rest: &'d Row) -> Checked<Edges<'d>> {
        let mut lines = Vec::new();
        let (vertices, edges) = (self.length(&graph.vertices, 1)?, self.length(&graph.edges, 0)?);
        let numbers = (graph.first, graph.first + vertices as i128 - 1);
        let (mut parts, mut seen, mut arcs) =
            (UnionFind::<u32>::new(vertices), HashSet::new(), Vec::new());
        for edge in 1..=edges {
            let mut end = |which: &str| {
                let number =
                    self.number(format_args!("the {which} end of edge {edge}"), numbers, 0)?;
                Ok((number - graph.first) as u32)
            };
            let (from, to) = (end("first")?, end("second")?);
            let pair = if graph.directed || from < to { (from, to) } else { (to, from) };
            let fault = if from == to && (graph.simple || graph.acyclic) {
                Some("joins a vertex to itself")
            } else if graph.simple && !seen.insert(pair) {
                Some("repeats an earlier edge")
            } else {
                (!parts.union(from, to) && graph.is_forest()).then_some("closes a cycle")
            };
            if let Some(fault) = fault {
                return Err(self.input.reject(format_args!("edge {edge} {fault}")));
            }
            arcs.extend((graph.directed && graph.acyclic).then_some(pair));
            let mut line = self.row(rest)?;
            if self.keeps {
                let first = graph.first as usize;
                line.fields.insert(0, Field::Ends(from as usize + first, to as usize + first));
                lines.push(line);
            }
        }
        if let Some(apart) =
            (1..vertices as u32).find(|&vertex| graph.connected && !parts.equiv(0, vertex))
        {
            let (first, apart) = (graph.first, graph.first + i128::from(apart));
            return Err(self
                .input
                .reject(format_args!("the edges end, and no path joins {first} and {apart}")));
        }
        match toposort(&DiGraph::<(), ()>::from_edges(arcs), None) {
            Ok(_) => Ok(Edges { graph, vertices, lines }),
            Err(_) => Err(self.input.reject("the edges that end here form a cycle")),
        }
    }
}
