//! Walks the samples by a layout, to see whether it fits and what each value looks like.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use super::model::{Line, Node, Repeat, Role, Span};
use super::slots::Layout;
use crate::math::Expr;

/// For each value, the words that the samples have in its place.
pub type Seen = Vec<Vec<String>>;

/// If the layout does not fit, the error is how many words it could follow.
pub fn fit(layout: &Layout, samples: &[&str]) -> Result<Seen, usize> {
    let mut walk = Walk {
        layout,
        lines: Vec::new(),
        words: "".split_whitespace().peekable(),
        is_within_line: false,
        seen: vec![Vec::new(); layout.slots.len()],
        starts: vec![0; layout.slots.len()],
        item: 0,
        progress: 0,
    };
    let mut fits = true;
    for sample in samples {
        walk.lines = sample.lines().rev().filter(|line| !line.trim().is_empty()).collect();
        walk.words = "".split_whitespace().peekable();
        walk.is_within_line = false;
        fits &= walk.nodes(&layout.nodes).is_some() && walk.lines.is_empty();
    }
    if fits { Ok(walk.seen) } else { Err(walk.progress) }
}

struct Walk<'a> {
    layout: &'a Layout,
    /// The lines that are left, with the next one last.
    lines: Vec<&'a str>,
    words: Peekable<SplitWhitespace<'a>>,
    is_within_line: bool,
    seen: Seen,
    /// Where each value's latest list starts in `seen`.
    starts: Vec<usize>,
    /// The offset of the item in the innermost repeat.
    item: usize,
    progress: usize,
}

impl<'a> Walk<'a> {
    fn nodes(&mut self, nodes: &[Node]) -> Option<()> {
        nodes.iter().try_for_each(|node| match node {
            Node::Line(line) => self.line(line).and_then(|()| self.end_line()),
            Node::Kinds(lines) => {
                let first = self.lines.last()?.split_whitespace().next();
                self.line(lines.iter().find(|line| line.keyword.as_deref() == first)?)?;
                self.end_line()
            }
            Node::Repeat(repeat) => self.repeat(repeat, node),
        })
    }

    fn repeat(&mut self, repeat: &Repeat, node: &Node) -> Option<()> {
        if repeat.span.is_open() {
            // The closing line is the last of every sample.
            let closing = usize::from(repeat.span.last != Expr::Dots);
            while self.lines.len() > closing {
                let before = self.lines.len();
                self.nodes(&repeat.body).filter(|()| self.lines.len() < before)?;
            }
            return (self.lines.drain(..).count() == closing).then_some(());
        }
        let values = node.values();
        let count = self.count(&repeat.span, values.first().map_or(self.seen.len(), |it| it.id))?;
        values.iter().for_each(|value| self.starts[value.id] = self.seen[value.id].len());
        let outer = self.item;
        for item in 0..count {
            self.item = item;
            let before = self.progress;
            match repeat.only_line().filter(|_| repeat.role == Role::Inline) {
                Some(line) => self.line(line)?,
                None => self.nodes(&repeat.body)?,
            }
            // Items that take no text could go on for ever.
            (self.progress > before || item < 1000).then_some(())?;
        }
        self.item = outer;
        self.end_line()
    }

    fn line(&mut self, line: &Line) -> Option<()> {
        if let Some(keyword) = &line.keyword {
            (self.word()? == keyword).then_some(())?;
        }
        for value in &line.values {
            let count = value.span.as_ref().map_or(Some(1), |span| self.count(span, value.id))?;
            let is_glued = value.is_text && value.span.is_some();
            if value.span.is_some() {
                self.starts[value.id] = self.seen[value.id].len();
            }
            for _ in 0..if is_glued { count.min(1) } else { count } {
                let word = self.word().filter(|word| !is_glued || word.chars().count() == count)?;
                self.seen[value.id].push(word.into());
            }
        }
        Some(())
    }

    fn word(&mut self) -> Option<&'a str> {
        if !std::mem::replace(&mut self.is_within_line, true) {
            self.words = self.lines.pop().unwrap_or_default().split_whitespace().peekable();
        }
        let word = self.words.next();
        self.is_within_line = word.is_some();
        self.progress += usize::from(word.is_some());
        word
    }

    fn end_line(&mut self) -> Option<()> {
        self.is_within_line = false;
        self.words.peek().is_none().then_some(())
    }

    fn count(&self, span: &Span, at: usize) -> Option<usize> {
        let value_of = |term: &Expr| {
            let id = term.ids().next();
            let (slot, seen) = (id.map(|id| &self.layout.slots[id]), id.map(|id| &self.seen[id]));
            match (term, slot.zip(seen)) {
                (Expr::Index(_), _) => Some(self.item as i128 + 1),
                (Expr::Call("len", _), Some((_, seen))) => {
                    Some(seen.last()?.chars().count() as i128)
                }
                (Expr::Value { id, .. }, Some((slot, seen))) => {
                    let is_list = slot.value.span.is_some() || !slot.is_open_at(at);
                    if is_list { seen.get(self.starts[*id] + self.item) } else { seen.last() }?
                        .parse()
                        .ok()
                }
                _ => None,
            }
        };
        self.layout.span_at(span, at)?.count().evaluate(&value_of)?.try_into().ok()
    }
}
