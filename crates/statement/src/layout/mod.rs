//! Reads which values stand on which lines, and lets the samples settle what the words leave open.

mod block;
mod declarations;
mod endings;
mod fitting;
mod kinds;
mod model;
mod nouns;
mod openings;
mod prose;
mod scope;
mod slots;
mod variants;

use std::collections::VecDeque;

use itertools::Itertools;

pub use self::endings::is_about_closing;
use self::fitting::Seen;
pub use self::model::{Line, Node, Repeat, Role, Span, Value};
pub use self::slots::{Layout, Slot};
use crate::pattern::pattern;
use crate::sentence::Sentence;

/// How many layouts are held against the samples.
const MOST_TRIALS: usize = 600;
/// How many decisions the samples may overturn. With more, a layout could fit by chance.
const MOST_CHANGES: usize = 3;
const MOST_VALUES: usize = 64;

/// The layout that fits the samples with the fewest changes. If none fits, it is the one that the
/// words suggest.
pub fn read(blocks: &[Vec<String>], sentences: &[Sentence], samples: &[&str]) -> Option<Layout> {
    let kinds = kinds::in_statement(sentences);
    let mut readings: Vec<Vec<Node>> =
        block::read(blocks, &kinds).into_iter().chain(prose::read(sentences, &kinds)).collect();
    readings.retain(|nodes| (1..=MOST_VALUES).contains(&value_count(nodes)));
    if let Some(span) = endings::span(sentences, samples).filter(|_| blocks.is_empty()) {
        let is_counted = |node: &Node| matches!(node, Node::Repeat(it) if it.role == Role::Cases);
        let uncounted = readings.iter().filter(|nodes| !nodes.iter().any(is_counted));
        let cases = uncounted.map(|it| vec![Node::repeat(Role::Cases, span.clone(), it.clone())]);
        readings = cases.chain(readings.clone()).collect();
    }
    let suggested = Layout::new(readings.first()?.clone());
    let mut queue: VecDeque<_> = readings.into_iter().map(|nodes| (nodes, 0, None)).collect();
    for _ in 0..MOST_TRIALS {
        let Some((nodes, changes, progress_before)) = queue.pop_front() else { break };
        let layout = Layout::new(nodes);
        match fitting::fit(&layout, samples) {
            Ok(seen) => return Some(with_samples(layout, seen)),
            Err(progress) if changes < MOST_CHANGES && Some(progress) > progress_before => {
                // Leaving a value out is the last resort.
                let variants = variants::variants(&layout.nodes, &[]).into_iter();
                let variants =
                    variants.sorted_by_key(|nodes| value_count(nodes) < layout.slots.len());
                queue.extend(variants.map(|nodes| (nodes, changes + 1, Some(progress))));
            }
            Err(_) => {}
        }
    }
    Some(suggested)
}

fn value_count(nodes: &[Node]) -> usize {
    nodes.iter().flat_map(Node::values).count()
}

fn with_samples(mut layout: Layout, seen: Seen) -> Layout {
    for (slot, words) in layout.slots.iter_mut().zip(seen) {
        slot.is_word |=
            words.iter().any(|word| !pattern!(r"^-?(?:0|[1-9]\d{0,18})(?:\.\d+)?$").is_match(word));
        slot.seen = words;
    }
    layout
}
