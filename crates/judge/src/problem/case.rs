//! An input, and the answer to it if that is known.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use crate::files;
use crate::process::Launch;

#[derive(Clone)]
pub struct Case {
    /// Its lines end in line feeds.
    pub input: String,
    pub answer: Option<Answer>,
    /// Without one of its own, a case gets the problem's usual one.
    pub setup: Option<Arc<Setup>>,
}

/// What a package gives its programs along with a case.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    /// For the submission.
    pub arguments: Vec<String>,
    /// For the submission's folder: the name that each gets there, and the original's path.
    pub files: Vec<(OsString, OsString)>,
    pub checker_arguments: Vec<String>,
    /// For every input validator.
    pub validator_arguments: Vec<String>,
    /// For single input validators, by their names.
    pub named_validator_arguments: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Clone)]
pub struct Answer {
    as_saved: String,
    /// The file or program that it came from.
    pub origin: String,
}

impl Case {
    /// From the text of a file, or of a generator program.
    pub fn saved(input: &str, answer: Option<Answer>) -> Self {
        Self { input: files::with_line_feeds(input), answer, setup: None }
    }

    pub fn unanswered(input: String) -> Self {
        Self { input, answer: None, setup: None }
    }

    /// The program with the arguments and files that go with this case.
    pub fn launch_of(&self, submission: &Launch) -> Launch {
        let mut launch = submission.clone();
        if let Some(setup) = &self.setup {
            setup.give_to(&mut launch);
        }
        launch
    }

    pub fn checker_arguments(&self) -> &[String] {
        self.setup.as_ref().map_or(&[], |setup| &setup.checker_arguments)
    }
}

impl Setup {
    pub fn give_to(&self, submission: &mut Launch) {
        submission.arguments = self.arguments.iter().map(Into::into).collect();
        submission.files.clone_from(&self.files);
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

    /// Its last line ends as it was saved, with a line break or without.
    pub fn exact(&self) -> String {
        self.as_saved.replace("\r\n", "\n")
    }

    pub fn size(&self) -> usize {
        self.as_saved.len()
    }

    pub fn is_blank(&self) -> bool {
        self.as_saved.trim().is_empty()
    }
}
