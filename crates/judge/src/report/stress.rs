//! What stressing a problem came to.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanCount;
use verifier::text::{count, window};

use super::json::{self, StressFailure, StressLine};
use super::{failure, replay};
use crate::console::{self, BOLD, paint};
use crate::interrupt;
use crate::jury::{Jury, Outcome, Verdict};
use crate::problem::Problem;
use crate::stress::{Shrunk, Tally};

const FEW_RUNS: u64 = 500;

/// Each way of printing returns the verdict.
pub struct StressReport<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    pub tally: Tally,
    /// The flags that a replay needs.
    pub flags: Vec<String>,
    pub is_json: bool,
}

impl StressReport<'_> {
    /// Something went wrong before the search began.
    pub fn print_fault(&self, subject: &str, outcome: &Outcome) -> Result<Verdict> {
        let text = failure::explain(self.problem, subject, outcome).text() + "\n";
        self.print(&text, outcome.verdict, Some(StressFailure::of(outcome)))
    }

    pub fn print_failure(
        &self,
        found: &Outcome,
        shrunk: &Shrunk,
        saved: Option<&Path>,
    ) -> Result<Verdict> {
        let mut outcome = shrunk.outcome.clone();
        if shrunk.is_flaky {
            outcome.message += "; flaky: the same input does not always fail in this way";
        }
        let subject =
            format!("seed {}, run {}{}", self.seed, self.tally.runs, history(found, shrunk));
        let mut page = failure::explain(self.problem, &subject, &outcome);
        page.add_rows(
            saved.into_iter().flat_map(|path| replay::rows(self.problem, &self.flags, path)),
        );
        let output = outcome.evidence.as_ref().and_then(|evidence| evidence.output.as_ref());
        let failure = StressFailure {
            flaky: shrunk.is_flaky,
            output: output.filter(|_| shrunk.is_flaky).map(|output| window(output, 0, 4096)),
            saved: saved.map(|path| path.to_string_lossy().into_owned()),
            ..StressFailure::of(&outcome)
        };
        self.print(&(page.text() + "\n"), outcome.verdict, Some(failure))
    }

    pub fn print_clean(&self, jury: &Jury) -> Result<Verdict> {
        let Tally { runs, cases, unchecked_runs, checked, time, .. } = self.tally;
        let packed =
            if cases > runs { format!(" ({} cases)", HumanCount(cases)) } else { String::new() };
        let name = paint(BOLD, &self.problem.name);
        let mut text = format!(
            "{name}  seed {}, no failure found in {} runs{packed}, {:.1} s",
            self.seed,
            HumanCount(runs),
            time.as_secs_f64()
        );
        let answers = count((runs - unchecked_runs) as usize, "answer");
        if unchecked_runs < runs {
            text += &format!("\nChecked {answers}. The largest in any checked input: {checked}.");
        }
        if !self.problem.knows_answers() {
            text += "\nAnswers were not checked, only crashes and limits: there is no brute or checker.";
        } else if unchecked_runs > 0 || jury.reach().is_capped() {
            text += &format!(
                "\nThe brute is too slow for large inputs: {} had only crashes and limits checked.",
                count(unchecked_runs as usize, "run")
            );
        }
        if runs < FEW_RUNS && time > Duration::from_secs(2) {
            text += "\nThat is few runs: --time searches for longer, and --max-size 10 tries more in the time.";
        }
        self.print(&text, self.tally.verdict(), None)
    }

    /// With JSON, the text for people goes to standard error.
    fn print(
        &self,
        text: &str,
        verdict: Verdict,
        failure: Option<StressFailure>,
    ) -> Result<Verdict> {
        if !self.is_json {
            console::print(text)?;
            return Ok(verdict);
        }
        console::note(text);
        let Tally { runs, cases, unchecked_runs, time, .. } = self.tally;
        json::print(&StressLine {
            problem: &self.problem.name,
            verdict: verdict.to_string(),
            seed: self.seed,
            runs,
            cases,
            unchecked_runs,
            seconds: time.as_secs_f64(),
            failure,
        })?;
        Ok(verdict)
    }
}

fn history(found: &Outcome, shrunk: &Shrunk) -> String {
    let small = &shrunk.outcome;
    let change = match (found.packed > small.packed, found.input_size() > small.input_size()) {
        (true, _) => format!(", shrunk from {} cases to {}", found.packed, small.packed),
        (_, true) => {
            format!(", shrunk from {} bytes to {}", found.input_size(), small.input_size())
        }
        _ => String::new(),
    };
    let caveat = match (shrunk.is_flaky, shrunk.was_cut_short) {
        (true, _) => ", flaky",
        (_, true) if interrupt::is_requested() => ", interrupted while shrinking",
        (_, true) => ", shrinking ran out of time",
        _ => "",
    };
    change + caveat
}
