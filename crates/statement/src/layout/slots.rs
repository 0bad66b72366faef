//! A finished layout: its values are numbered and named, and each knows where it stands.

use std::ops::Range;

use super::model::{Line, Node, Role, Span, Value};

/// A repeat around a value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Around {
    pub role: Role,
    pub span: Span,
    /// The values inside it.
    pub ids: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Slot {
    pub value: Value,
    /// Its name in the description.
    pub label: String,
    /// The values of its line.
    pub line: Range<usize>,
    pub sentence: Option<usize>,
    /// The outermost comes first.
    pub repeats: Vec<Around>,
    /// Which of several kinds of line it is on, counted from 1.
    pub kind: Option<usize>,
    /// Whether it is text and no number. An array without `is_text` then holds several words.
    pub is_word: bool,
    /// What the samples have in its place.
    pub seen: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Layout {
    pub nodes: Vec<Node>,
    /// One for each value, in the order of their ids.
    pub slots: Vec<Slot>,
}

impl Slot {
    /// The repeats around it that are not test cases.
    pub fn items(&self) -> impl Iterator<Item = &Around> {
        self.repeats.iter().filter(|around| around.role != Role::Cases)
    }

    /// What its subscripts range over.
    pub fn dimensions(&self) -> Vec<&Span> {
        self.items().map(|around| &around.span).chain(&self.value.span).collect()
    }

    pub fn is_list(&self) -> bool {
        !self.dimensions().is_empty()
    }

    /// Whether it is a string, or a list of strings, whose length the layout does not give.
    pub fn has_free_length(&self) -> bool {
        self.is_word && !(self.value.is_text && self.value.span.is_some())
    }

    /// The most decimal places that the samples give it.
    pub fn decimals(&self) -> usize {
        let fractions =
            self.seen.iter().filter(|_| !self.is_word).filter_map(|word| word.split_once('.'));
        fractions.map(|(_, fraction)| fraction.len()).max().unwrap_or(0)
    }

    /// Whether it is an array that has a repeated line to itself.
    pub fn is_grid(&self) -> bool {
        let is_alone = |around: &Around| around.role == Role::Items && around.ids.len() == 1;
        self.value.span.is_some()
            && self.kind.is_none()
            && self.repeats.last().is_some_and(is_alone)
    }

    /// Whether every repeat around it is still going on at another value.
    pub fn is_open_at(&self, id: usize) -> bool {
        self.repeats.last().is_none_or(|around| around.ids.contains(&id))
    }
}

impl Layout {
    pub fn new(mut nodes: Vec<Node>) -> Self {
        let mut slots = Vec::new();
        number(&mut nodes, &[], &mut slots);
        for id in 0..slots.len() {
            slots[id].label = label(&slots, id);
        }
        Self { nodes, slots }
    }

    /// The first value of each line.
    pub fn line_starts(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.value.id == slot.line.start)
    }

    /// The letter for the position in a value's first or second dimension.
    pub fn index_letter(&self, dimension: usize) -> Option<&'static str> {
        let letters = ["i", "j", "ii", "jj", "iii"].into_iter();
        letters.filter(|letter| self.slots.iter().all(|slot| slot.label != *letter)).nth(dimension)
    }

    /// The first words of the kinds of line, if the layout has such lines in one place.
    pub fn keywords(&self) -> Vec<&str> {
        let lines = self.nodes.iter().flat_map(Node::lines);
        lines.filter_map(|line| line.keyword.as_deref()).collect()
    }
}

fn number(nodes: &mut [Node], repeats: &[Around], slots: &mut Vec<Slot>) {
    let add = |line: &mut Line, kind: Option<usize>, slots: &mut Vec<Slot>| {
        let ids = slots.len()..slots.len() + line.values.len();
        for (value, id) in line.values.iter_mut().zip(ids.clone()) {
            value.id = id;
            let (value, line, sentence) = (value.clone(), ids.clone(), line.sentence);
            let (label, repeats) = (String::new(), repeats.to_vec());
            let (is_word, seen) = (value.is_text, Vec::new());
            slots.push(Slot { value, label, line, sentence, repeats, kind, is_word, seen });
        }
    };
    for node in nodes {
        let ids = slots.len()..slots.len() + node.values().len();
        match node {
            Node::Line(line) => add(line, None, slots),
            Node::Kinds(lines) => {
                lines.iter_mut().zip(1..).for_each(|(line, kind)| add(line, Some(kind), slots));
            }
            Node::Repeat(repeat) => {
                let around = Around { role: repeat.role, span: repeat.span.clone(), ids };
                number(&mut repeat.body, &[repeats, &[around]].concat(), slots);
            }
        }
    }
}

/// The statement's own name, unless an earlier value that is still in use has it.
fn label(slots: &[Slot], id: usize) -> String {
    let Slot { value, line, .. } = &slots[id];
    let is_taken = |label: &str| {
        slots[..id].iter().any(|earlier| {
            let is_apart = earlier.kind.is_some() && earlier.line != *line;
            earlier.label == label && earlier.is_open_at(id) && !is_apart
        })
    };
    let is_free =
        |label: &&str| slots.iter().all(|slot| slot.value.name.base != *label) && !is_taken(label);
    let invented = if value.is_text { ["s", "w", "text"] } else { ["a", "b", "value"] };
    let mut label: String = match value.name.base.as_str() {
        "" => invented.into_iter().find(is_free).unwrap_or("item").into(),
        base => base
            .chars()
            .chain(value.name.subscript.chars())
            .filter(char::is_ascii_alphanumeric)
            .collect(),
    };
    while is_taken(&label) {
        label.push('_');
    }
    label
}
