//! An input, and the answer to it if that is known.

use crate::files;

#[derive(Clone)]
pub struct Case {
    /// Its lines end in line feeds.
    pub input: String,
    pub answer: Option<Answer>,
}

#[derive(Clone)]
pub struct Answer {
    as_saved: String,
    /// The file or program that it came from.
    pub origin: String,
}

impl Case {
    /// From the text of a file, or of a generator program.
    pub fn saved(input: &str, answer: Option<Answer>) -> Self {
        Self { input: files::with_line_feeds(input), answer }
    }

    pub fn unanswered(input: String) -> Self {
        Self { input, answer: None }
    }
}

impl Answer {
    pub fn new(as_saved: String, origin: String) -> Self {
        Self { as_saved, origin }
    }

    /// Without the spaces that an editor may have left at the ends of lines.
    pub fn tidy(&self) -> String {
        files::tidy(&self.as_saved)
    }

    pub fn with_spaces(&self) -> String {
        files::with_line_feeds(&self.as_saved)
    }

    /// Whether an output is this very text. A last line may be meant to have no line break.
    pub fn is_copied_by(&self, output: &[u8]) -> bool {
        let text = self.with_spaces();
        let is_unended = !self.as_saved.ends_with(['\n', '\r']);
        output == text.as_bytes() || is_unended && output == text.trim_end_matches('\n').as_bytes()
    }

    pub fn is_blank(&self) -> bool {
        self.as_saved.trim().is_empty()
    }
}
