//! Names values as a statement would.

use super::term::{Id, PLACEHOLDER, WHOLE_LIST};

/// What a value seems to be for, which suggests its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameHint {
    Cases,
    Length,
    /// The length of one of several lists.
    InnerLength,
    Queries,
    Height,
    Width,
    Index,
    /// A number that stands once, and counts nothing.
    Parameter,
    /// A number on a repeated line.
    Item,
    /// A number in a query, or on a repeated line after an array, which has taken the name `a`.
    Argument,
    RangeStart,
    RangeEnd,
    Vertex,
    Weight,
    Array,
    Permutation,
    Text,
    Letter,
    Word,
    Grid,
}

impl NameHint {
    /// Whether it says how large a whole case is.
    pub fn is_size(self) -> bool {
        matches!(self, Self::Length | Self::Queries | Self::Height | Self::Width)
    }

    /// The usual names, with the best first.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Cases => &["t"],
            Self::Length => &["n", "m", "k", "q", "c"],
            Self::InnerLength => &["k", "c"],
            Self::Queries => &["q", "m"],
            Self::Height => &["h"],
            Self::Width => &["w"],
            Self::Index => &["i", "j"],
            Self::Parameter => &["k", "x", "y", "z", "p", "d"],
            Self::Item | Self::Array => &["a", "b", "c", "d", "e", "f"],
            Self::Argument => &["x", "y", "z", "c", "d"],
            Self::RangeStart => &["l"],
            Self::RangeEnd => &["r"],
            Self::Vertex => &["u", "v"],
            Self::Weight => &["w", "c", "d"],
            Self::Permutation => &["p", "q"],
            Self::Text => &["s", "t"],
            Self::Letter => &["c", "d"],
            Self::Word => &["w", "s"],
            Self::Grid => &["g"],
        }
    }
}

#[derive(Default)]
pub struct Names {
    /// The names that can be used at the current place in the draft.
    pub declared: Vec<(Id, String)>,
    pub strings: Vec<Id>,
    /// The values that some phrase has mentioned.
    pub used: Vec<Id>,
}

impl Names {
    pub fn declare(&mut self, id: Id, hint: NameHint) {
        let liked = hint.names().iter().map(|&name| name.to_owned());
        let numbered = (2..).map(|number| format!("{}{number}", hint.names()[0]));
        let is_free = |name: &String| self.declared.iter().all(|(_, taken)| taken != name);
        let name = liked.chain(numbered).find(is_free).unwrap_or_default();
        self.declared.push((id, name));
    }

    pub fn of(&self, id: Id) -> &str {
        self.declared.iter().find(|(known, _)| *known == id).map_or("", |(_, name)| name)
    }

    /// Replaces each placeholder of a phrase by a name.
    pub fn fill_in(&mut self, phrase: &str) -> String {
        let mut text = String::new();
        for (piece, is_placeholder) in phrase.split(PLACEHOLDER).zip([false, true].iter().cycle()) {
            let id = piece.trim_start_matches(WHOLE_LIST).parse().ok().filter(|_| *is_placeholder);
            self.used.extend(id);
            match id {
                Some(id) if self.strings.contains(&id) && !piece.starts_with(WHOLE_LIST) => {
                    text.extend(["len(", self.of(id), ")"])
                }
                Some(id) => text += self.of(id),
                None => text += piece,
            }
        }
        text
    }
}
