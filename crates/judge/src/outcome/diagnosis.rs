//! Where a failure seems to come from.

use std::path::PathBuf;

use crate::files::real_path;

#[derive(Default)]
pub struct Diagnosis {
    /// The most suspect comes first.
    pub suspects: Vec<Suspect>,
    /// Whether they are no more than places to start reading.
    pub is_weak: bool,
    /// What else was learnt, or could not be.
    pub notes: Vec<String>,
}

pub struct Suspect {
    pub file: PathBuf,
    pub line: usize,
    /// The evidence, in one sentence.
    pub reason: String,
    /// The whole line as it would be after an edit that has passed the stored cases and a new search.
    pub edit: Option<String>,
}

impl Suspect {
    pub fn is_at(&self, other: &Self) -> bool {
        self.line == other.line && real_path(&self.file) == real_path(&other.file)
    }
}

impl Diagnosis {
    pub const MOST_SUSPECTS: usize = 3;

    /// For a failure about which nothing more can be said.
    pub fn none(why: impl Into<String>) -> Self {
        Self { suspects: Vec::new(), is_weak: true, notes: vec![why.into()] }
    }
}
