//! What a search has tried, and what it came to.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use inputs::generation::{Extent, Shape};
use inputs::text::window;

use super::case::Outcome;
use crate::problem::Problem;
use crate::problem::verdict::Verdict;
use crate::role::Role;

/// The search says that it is weak if this share of the answers, in percent, are the same…
const MONOTONY: u64 = 95;
/// …and there are at least this many.
const FEWEST_ANSWERS: u64 = 100;
/// Only the first different answers are counted. One that nearly all runs give is among them.
const MOST_COUNTED_ANSWERS: usize = 32;
/// This bounds the memory of a long search.
const MOST_REMEMBERED_INPUTS: usize = 1 << 16;
const ANSWER_WIDTH: usize = 24;
/// A filter that lets through fewer than one input in this many leaves nothing to search.
const WORST_YIELD: u64 = 50;

/// What `stress` or `shrink` has to say about one problem.
pub struct SearchResult {
    pub seed: u64,
    /// The inputs kept to bounds that were only seen, so finding nothing is no pass.
    pub is_over_draft: bool,
    pub tally: Tally,
    pub end: SearchEnd,
}

pub enum SearchEnd {
    /// The search has found no failure. `is_capped` if the brute could not follow it everywhere.
    Clean {
        is_capped: bool,
        /// What went wrong with it there, if it was not only slow.
        brute_flaw: Option<String>,
        /// The title of the program that took the most time.
        slowest: String,
    },
    /// The one input that was given has passed, or could not be checked.
    Passed(Found),
    /// Something went wrong that leaves nothing to shrink.
    Stopped(Found),
    Shrunk(Box<Shrunk>),
}

/// An input that was judged, and where it came from.
#[derive(Clone)]
pub struct Found {
    pub outcome: Outcome,
    pub place: Place,
}

#[derive(Clone)]
pub enum Place {
    /// A file, a stored case or a step of the work.
    Named(String),
    Generated {
        shape: Shape,
    },
}

pub struct Shrunk {
    pub original: Found,
    pub outcome: Outcome,
    /// The same input has also had another verdict.
    pub is_flaky: bool,
    /// Time ran out, or the user pressed Ctrl-C, so a smaller input may exist.
    pub was_cut_short: bool,
    /// The input keeps only the rules that were inferred from examples, so it may be illegal.
    pub is_inferred: bool,
    /// Smaller inputs that the filter rejected.
    pub dropped: u64,
    pub saved: Option<PathBuf>,
    /// The original input is saved too if the small one may be illegal.
    pub saved_original: Option<PathBuf>,
}

#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    pub cases: u64,
    pub unchecked_runs: u64,
    /// Why the first of them was not checked.
    pub unchecked_reason: Option<String>,
    /// Inputs that the filter rejected. They are not runs.
    pub dropped: u64,
    /// The largest inputs whose answers were checked.
    pub checked: Extent,
    /// Inputs of the first pass at the bounds that there was no time for.
    pub bounds_left: u64,
    /// Stored cases that there was no time for.
    pub stored_left: usize,
    pub time: Duration,
    /// Runs on an input that had been tried before.
    pub repeated_runs: u64,
    /// The solution's lines that were not seen to run, in a search that found no failure.
    pub never_run: Vec<RangeInclusive<usize>>,
    /// The hashes of the first inputs.
    inputs: HashSet<u64>,
    answers: BTreeMap<String, u64>,
    answer_lines: u64,
}

impl SearchResult {
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.end {
            SearchEnd::Clean { .. } => None,
            SearchEnd::Passed(found) | SearchEnd::Stopped(found) => Some(&found.outcome),
            SearchEnd::Shrunk(shrunk) => Some(&shrunk.outcome),
        }
    }

    pub fn verdict(&self) -> Verdict {
        let has_checked = self.tally.unchecked_runs < self.tally.runs && !self.is_over_draft;
        let clean = if has_checked { Verdict::Accepted } else { Verdict::Unchecked };
        self.outcome().map_or(clean, |outcome| outcome.verdict)
    }

    /// A search that was given a brute, or that ran nothing, is no pass unless it checked an answer.
    /// One over a draft never is.
    pub fn exit_status(&self, problem: &Problem) -> u8 {
        let was_to_check = problem.has(Role::Brute) || self.tally.runs == 0 || self.is_over_draft;
        match (&self.end, self.verdict()) {
            (SearchEnd::Clean { .. }, Verdict::Unchecked) if was_to_check => {
                Verdict::Fail.exit_status()
            }
            (_, verdict) => verdict.exit_status(),
        }
    }

    /// The inputs that the filter dropped, in the search and in shrinking.
    pub fn dropped(&self) -> u64 {
        self.tally.dropped
            + if let SearchEnd::Shrunk(shrunk) = &self.end { shrunk.dropped } else { 0 }
    }
}

impl Place {
    /// `runs` is how many the search has made, with this one.
    pub fn describe(&self, seed: u64, runs: u64) -> String {
        match self {
            Self::Named(name) => name.clone(),
            Self::Generated { .. } => format!("seed {seed}, run {runs}"),
        }
    }
}

impl Tally {
    pub fn add(&mut self, outcome: &Outcome) {
        self.runs += 1;
        self.cases += outcome.packed as u64;
        if let Some(input) = outcome.input().filter(|input| !input.is_empty()) {
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(input);
            self.repeated_runs += u64::from(self.inputs.contains(&hash));
            self.inputs.extend((self.inputs.len() < MOST_REMEMBERED_INPUTS).then_some(hash));
        }
        self.unchecked_runs += u64::from(outcome.verdict == Verdict::Unchecked);
        if outcome.verdict == Verdict::Unchecked {
            self.unchecked_reason.get_or_insert_with(|| outcome.message.clone());
        } else if outcome.verdict == Verdict::Accepted {
            let extent = outcome.evidence.case.as_ref().and_then(|case| case.extent);
            self.checked = self.checked.max(extent.unwrap_or_default());
            self.count_answers(outcome.start_of_output());
        }
    }

    fn count_answers(&mut self, printed: &[u8]) {
        let lines = printed.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        for line in lines.filter(|line| !line.is_empty()) {
            self.answer_lines += 1;
            let answer = window(line, 0, ANSWER_WIDTH);
            let has_room = self.answers.len() < MOST_COUNTED_ANSWERS && line.len() <= ANSWER_WIDTH;
            if has_room || self.answers.contains_key(&answer) {
                *self.answers.entry(answer).or_default() += 1;
            }
        }
    }

    /// The answer that nearly all were, with its share in percent.
    pub fn usual_answer(&self) -> Option<(&str, u64)> {
        let (answer, times) = self.answers.iter().max_by_key(|(_, times)| **times)?;
        let percent = 100 * times / self.answer_lines;
        (self.answer_lines >= FEWEST_ANSWERS && percent >= MONOTONY).then_some((answer, percent))
    }

    pub fn drops_nearly_all(&self) -> bool {
        self.dropped > WORST_YIELD * self.runs
    }
}
