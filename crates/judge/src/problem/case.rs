//! An input, and the answer to it if that is known.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use inputs::generation::Extent;
use rewrite::Trace;
use runner::Launch;

use super::pasted;
use crate::files::{self, shown};

#[derive(Debug, Clone)]
pub struct Case {
    /// Its lines end in line feeds.
    pub input: String,
    pub expected: Expected,
    /// How large it is, if it was generated or measured.
    pub extent: Option<Extent>,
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

/// What is known about the answer to a case. An empty answer is an answer like any other.
#[derive(Debug, Clone)]
pub enum Expected {
    Known(Answer),
    /// None came with the case, and no brute has been asked.
    Unknown,
    /// The input is too much for the brute, which has this title.
    BeyondReach(String),
}

#[derive(Debug, Clone)]
pub struct Answer {
    as_saved: String,
    pub source: AnswerSource,
    /// What ran of the brute on its way to this answer, if it had probes.
    pub trace: Option<Arc<Trace>>,
}

/// Who vouches for an answer.
#[derive(Debug, Clone)]
pub enum AnswerSource {
    File(PathBuf),
    /// With its title.
    Brute(String),
    /// The user has typed it.
    Flag,
}

impl fmt::Display for AnswerSource {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => formatter.write_str(&shown(path)),
            Self::Brute(title) => write!(formatter, "the output of {title}"),
            Self::Flag => formatter.write_str("--expect"),
        }
    }
}

impl Case {
    /// From the text of a file.
    pub fn saved(input: &str, answer: Option<Answer>) -> Self {
        let expected = answer.map_or(Expected::Unknown, Expected::Known);
        Self { input: files::with_line_feeds(input), expected, extent: None, setup: None }
    }

    pub fn generated(input: String, extent: Extent) -> Self {
        Self { input, expected: Expected::Unknown, extent: Some(extent), setup: None }
    }

    pub fn answer(&self) -> Option<&Answer> {
        match &self.expected {
            Expected::Known(answer) => Some(answer),
            Expected::Unknown | Expected::BeyondReach(_) => None,
        }
    }

    /// Whether a program gave the answer. It is then doubted before it convicts a solution.
    pub fn has_computed_answer(&self) -> bool {
        self.answer().is_some_and(|answer| matches!(answer.source, AnswerSource::Brute(_)))
    }

    /// Words to add to a failure, if the case holds a character that may have come in by pasting.
    pub fn pasting_hint(&self) -> Option<String> {
        let in_answer = || pasted::describe("answer", &self.answer()?.as_saved);
        pasted::describe("input", &self.input).or_else(in_answer)
    }

    /// Adds the arguments and files that go with this case.
    pub fn equip(&self, submission: &mut Launch) {
        self.setup.iter().for_each(|setup| setup.give_to(submission));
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
    pub fn new(as_saved: String, source: AnswerSource) -> Self {
        Self { as_saved, source, trace: None }
    }

    pub fn read(path: PathBuf) -> anyhow::Result<Self> {
        Ok(Self::new(pasted::clean(files::read_text(&path)?), AnswerSource::File(path)))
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
