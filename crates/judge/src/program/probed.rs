//! Builds a copy of a program with probes in it, and perhaps with edits.

use std::sync::LazyLock;
use std::time::Instant;

use regex_lite::Regex;
use rewrite::{Board, Dialect, Edit, Listing, Probed, Selection};

use super::assembling::build;
use super::board::Probes;
use super::builder::BuildLog;
use super::error::BuildError;
use super::executable::Executable;
use super::language::Family;
use super::package;
use super::source::Source;
use super::variant::Variant;
use crate::files;

/// A longer source is mostly a pasted library, and is not traced.
const LONGEST_SOURCE_BYTES: usize = 200_000;
/// A compiler checks in stages, and each stage may reject more.
const MOST_ATTEMPTS: usize = 10;
/// About 10 ms' worth of steps in an interpreter, and in compiled code.
const QUICK_STEPS: [u64; 2] = [50_000, 3_000_000];

/// A program that counts how often each of its statements runs.
pub struct Traced {
    pub listing: Listing,
    /// It stops after [`Self::quick_steps`], unless it is given another board.
    pub executable: Executable,
    source: Source,
    selection: Selection,
}

/// One build that holds many edits, of which each run makes one.
pub struct Edited {
    pub executable: Executable,
    /// Those that the compiler has taken, each with its number for a board.
    pub edits: Vec<(usize, Edit)>,
}

impl Source {
    /// `None` unless it is one file, in a language whose text can be rewritten.
    pub fn dialect(&self) -> Option<Dialect> {
        let is_alone = package::file_set(self).is_ok_and(|files| files.is_none());
        match self.languages.source_of(&self.name).filter(|_| is_alone)?.1.family {
            Family::C => Some(Dialect::C),
            Family::Java => Some(Dialect::Java),
            Family::Python => Some(Dialect::Python),
            Family::Rust => Some(Dialect::Rust),
            Family::SingleFile | Family::Opaque => None,
        }
    }

    /// The text of its file, as that is now.
    pub fn listing(&self) -> Option<Listing> {
        let dialect = self.dialect()?;
        let bytes = files::read_regular(&self.name.main_file()?).ok()?;
        (bytes.len() <= LONGEST_SOURCE_BYTES)
            .then(|| Listing::new(files::decode_lossily(&bytes), dialect))
    }

    /// The same program with another text, plainly built.
    pub fn with_text(&self, text: String) -> Self {
        Self {
            text: Some(text.into()),
            variant: Variant::Plain,
            is_inspected: false,
            ..self.clone()
        }
    }
}

impl Traced {
    pub(super) fn build(source: &Source) -> Option<Self> {
        let listing = source.listing().filter(|listing| listing.statements() > 0)?;
        let mut selection = Selection::default();
        let executable = build_probed(source, &listing, &mut selection, None)?;
        Some(Self { listing, executable, source: source.clone(), selection })
    }

    /// So many steps take about as long as starting a program afresh.
    pub fn quick_steps(&self) -> u64 {
        quick_steps(&self.listing)
    }

    /// False if the compiler would not have a probe there.
    pub fn is_probed(&self, statement: usize) -> bool {
        !self.selection.unprobed.contains(&statement)
    }

    /// `None` if the compiler has not taken any of them by the deadline.
    pub fn with_edits(&self, edits: Vec<Edit>, deadline: Instant) -> Option<Edited> {
        let mut selection = self.selection.with_edits(edits);
        let executable = build_probed(&self.source, &self.listing, &mut selection, Some(deadline))?;
        Some(Edited { executable, edits: selection.edits.into_iter().collect() })
    }
}

fn quick_steps(listing: &Listing) -> u64 {
    QUICK_STEPS[usize::from(listing.dialect() != Dialect::Python)]
}

/// Takes out of the selection whatever the compiler rejects, until it builds.
fn build_probed(
    source: &Source,
    listing: &Listing,
    selection: &mut Selection,
    deadline: Option<Instant>,
) -> Option<Executable> {
    let name = source.name.main_file()?.file_name()?.to_string_lossy().into_owned();
    for _ in (0..MOST_ATTEMPTS).take_while(|_| deadline.is_none_or(|it| Instant::now() < it)) {
        let probed = Probed::new(listing, selection);
        match build(
            &source.with_text(probed.text.clone()),
            Variant::Plain,
            &mut BuildLog::default(),
        ) {
            Ok(mut executable) => {
                let board = Board { edit: None, most_steps: quick_steps(listing) };
                executable.probes = Some(Probes { statements: listing.statements(), board });
                return Some(executable);
            }
            Err(BuildError::Rejected(error))
                if probed.blame(&faulty_lines(&error.log, &name), listing, selection) => {}
            Err(_) => break,
        }
    }
    None
}

/// The lines of a file that a compiler's errors name, as `main.cpp:7` or `main.py", line 7`.
fn faulty_lines(log: &[u8], file_name: &str) -> Vec<usize> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^(?::|", line )(\d+)"#).expect("it is valid"));
    let log = String::from_utf8_lossy(log);
    let mut is_warning = false;
    let errors = log.lines().filter(|line| {
        // The notes on a warning follow it.
        is_warning = line.contains(" warning: ") || is_warning && !line.contains(" error: ");
        !is_warning
    });
    let places = errors.filter_map(|line| NUMBER.captures(line.split_once(file_name)?.1));
    places.filter_map(|place| place[1].parse().ok()).collect()
}
