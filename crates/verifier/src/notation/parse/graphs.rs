//! Parses `tree(n)`, `parents(n)` and `graph(n, m)`.

use super::arithmetic;
use super::fault::{Parsed, fault};
use super::scope::Scope;
use super::tokens::{Kind, Line};
use crate::notation::MOST_VALUES;
use crate::notation::expr::{Expr, Op};
use crate::notation::model::{Graph, Item};

const HINT: &str = "write tree(n), parents(n) or graph(n, m), for n vertices and m edges";

pub fn starts(line: &Line, word: &str) -> bool {
    line.peek().is(word) && line.ahead(1).is("(")
}

pub fn parents(line: &mut Line, scope: &mut Scope) -> Parsed<Item> {
    let Graph { vertices, first, .. } = graph(line, scope)?;
    Ok(Item::Parents { vertices, first })
}

pub fn graph(line: &mut Line, scope: &mut Scope) -> Parsed<Graph> {
    let (word, _) = (line.advance(), line.advance());
    let is_tree = !word.is("graph");
    let vertices = arithmetic::length(line, scope, 1)?;
    let edges = match is_tree {
        true => vertices.minus(1),
        false => line.expect(",", HINT).and_then(|()| arithmetic::length(line, scope, 0))?,
    };
    line.expect(")", HINT)?;
    let mut graph = Graph {
        vertices,
        edges,
        first: 1,
        simple: false,
        connected: is_tree,
        directed: false,
        acyclic: is_tree,
    };
    while line.peek().kind == Kind::Word {
        let option = line.advance();
        match option.text {
            "from" => graph.first = first_vertex(line)?,
            "undirected" => {}
            "weighted" => {
                return fault(
                    option.at,
                    "a weight needs bounds",
                    "write it after a comma: `tree(n), w in 1..10^9`",
                );
            }
            _ if is_tree => return fault(option.at, "the only option of a tree is `from 0`", HINT),
            "simple" => graph.simple = true,
            "connected" => graph.connected = true,
            "directed" => graph.directed = true,
            "acyclic" => graph.acyclic = true,
            _ => {
                return super::unknown_option(
                    option,
                    &["simple", "connected", "directed", "acyclic", "from"],
                    line,
                );
            }
        }
    }
    scope.has_graph = true;
    if !is_tree && !require_edges(&graph, scope) {
        let hint = "a connected graph needs n-1 edges; a simple one has at most n*(n-1)/2, and a forest n-1";
        return fault(word.at, "no such graph has this many edges", hint);
    }
    Ok(graph)
}

fn first_vertex(line: &mut Line) -> Parsed<i128> {
    match line.peek().text {
        "0" | "1" => Ok((line.advance().text == "1").into()),
        _ => line.expected("0 or 1", "`from 0` numbers the vertices from 0 to n-1"),
    }
}

fn require_edges(graph: &Graph, scope: &mut Scope) -> bool {
    let spanning = graph.vertices.minus(1).apply(Op::Max, 0);
    let ordered_pairs = graph.vertices.times(&spanning);
    let most: Expr = match (graph.simple, graph.acyclic) {
        _ if graph.is_forest() => spanning.clone(),
        (true, _) if graph.is_two_way() => ordered_pairs,
        (true, _) => ordered_pairs.apply(Op::Divide, 2),
        (false, true) => spanning.times(MOST_VALUES),
        (false, false) => MOST_VALUES.into(),
    };
    scope.require(&graph.edges, &most)
        && (!graph.connected || scope.require(&spanning, &graph.edges))
}
