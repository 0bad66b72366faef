//! Reads what is said of a graph: that it is a tree, connected, or free of loops.

use super::clause::{Clause, place};
use super::rule::{Property, Rule};
use crate::pattern::pattern;

pub fn read(clause: &mut Clause) {
    let is_directed = clause.context.is_directed;
    let rules = |properties: &[Property]| {
        Some(properties.iter().map(|&property| Rule::Graph { property, is_directed }).collect())
    };
    let tree = pattern!(
        r"\b(?:forms?|is|are|be|describes?|represents?|constitutes?|defines?|denotes?|makes?|",
        r"specif\w+|given) (?:(?:a|an|the|valid|correct|undirected|weighted|unweighted|rooted|",
        r"connected|spanning) )*trees?\b",
    );
    clause.take(tree, |_, _| rules(&[Property::Tree]));

    // One "no" covers the whole list in "no loops or multiple edges".
    let absent = pattern!(
        r"\b(?:no|not (?:contains?|have)|without|neither) (?:(?:any|self loops?|loops?|cycles?|",
        r"(?:multiple|multi|parallel|duplicate|repeated|double) (?:edges?|roads?|arcs?)|",
        r"multiedges?|and|or|nor|no|,) )+",
    );
    clause.take(absent, |_, found| {
        let named = [("loop", Property::Loopless), ("cycle", Property::Acyclic)];
        let mut properties: Vec<_> =
            named.iter().filter(|(word, _)| found[0].contains(word)).map(|it| it.1).collect();
        properties.extend(
            pattern!("edge|road|arc").is_match(&found[0]).then_some(Property::NoParallelEdges),
        );
        rules(&properties).filter(|_| !properties.is_empty())
    });
    let one_edge = pattern!(
        r"\b(?:there (?:is|can be|exists) )?(?:at most|no more than|not more than) one ",
        r"(?:\w+ )?(?:edge|road|railway|bridge|flight|link)(?: (?:between|connect\w+) ",
        r"(?:any|each|every|a) (?:pair of|two) \w+)?",
    );
    clause.take(one_edge, |clause, _| {
        // Between two vertices, `simple directed` allows an arc each way.
        clause.is_inexact |= is_directed;
        rules(&[Property::NoParallelEdges]).filter(|_| clause.says(pattern!(r"\b(?:pair|two)\b")))
    });
    let to_itself = pattern!(
        r"\bno (?:edge|road) (?:that )?(?:connect\w+|goes from|leads from) (?:a|an|any|",
        r"the) \w+ (?:to|with) itself\b",
    );
    clause.take(to_itself, |_, _| rules(&[Property::Loopless]));

    clause.take(pattern!(r"\b(simple|connected|acyclic|bipartite)\b"), |clause, found| {
        let (before, after) = clause.sentence.shape.split_at(place(found).start);
        let is_of_graph = pattern!(r"^(?:[a-z,]+ ){1,5}graph\b").is_match(after)
            && !pattern!(r"^\w+ (?:paths?|cycles?|components?|by|to|with|in|sub\w+)\b")
                .is_match(after)
            || pattern!(
                r"\b(?:graphs?|it|network|V\d+) (?:\w+ ){0,4}(?:is|are|be) (?:\w+ (?:and|,) )*$"
            )
            .is_match(before)
                && !pattern!(r"^\w+ (?:by|to|with|via)\b").is_match(after);
        match &found[1] {
            _ if !is_of_graph || before.ends_with("strongly ") => None,
            "simple" => rules(&[Property::Loopless, Property::NoParallelEdges]),
            "connected" => rules(&[Property::Connected]),
            "acyclic" => rules(&[Property::Acyclic]),
            _ => rules(&[Property::Bipartite]),
        }
    });
    let reachable = pattern!(
        r"\b(?:(?:it is possible to|(?:one|you) can) (?:reach|get|travel|go|move)|there ",
        r"(?:is|exists) a (?:path|way|route)) (?:(?:from|to|between) )?(?:any|every|each|one) ",
        r"(?:two \w+|pair of \w+|\w+ (?:\w+ )?(?:from|to) (?:any|every|each)(?: other)?",
        r"(?: \w+)?)(?: (?:by |only |just )*(?:using|moving along|along|via|by|through) ",
        r"(?:only |the |these |some |given )*\w+)?|\b(?:any|every|each) \w+ (?:is reachable|",
        r"can be reached) from (?:any|every|each)(?: other)?(?: \w+)?",
    );
    clause.take(reachable, |_, _| rules(&[Property::Connected]).filter(|_| !is_directed));
}
