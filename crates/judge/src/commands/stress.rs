//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use verifier::text::{count, window};

use super::options::{Jobs, Options, parse_seconds};
use super::test::judgeable;
use crate::files;
use crate::interrupt::{self, Interrupted};
use crate::jury::{Jury, Outcome, Ruling, Verdict};
use crate::problem::cases::Case;
use crate::problem::{Problem, Role};
use crate::process::Runner;
use crate::report::json::{self, StressFailure, StressLine};
use crate::report::{self, BOLD, badge, failure, paint, replay};
use crate::stress::{self, Budget, Shrunk, Tally};

const TIME_FOR_ONE: Duration = Duration::from_secs(5);
const TIME_FOR_EACH_OF_MANY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or folders [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The same seed tries the same inputs, on any number of jobs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this long [default: 5, or 2 for each of several problems]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Generate nothing larger than this [default: the bounds, or 100 for a generator program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_size: Option<u64>,
    /// Add the failing input to the problem's saved cases
    #[arg(long)]
    keep: bool,
    /// Print a JSON object for each problem, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    let mut problems = judgeable(
        arguments.options.problems(&arguments.problems, false)?,
        !arguments.problems.is_empty(),
    )?;
    if arguments.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| problem.ensure_generates().map_err(report::warn).is_ok());
    }
    ensure!(!problems.is_empty(), "there is nothing to stress");
    problems.iter().try_for_each(Problem::ensure_generates)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 100_000);
    let budget = match (arguments.runs, arguments.time) {
        (None, None) => {
            Budget::About(if problems.len() == 1 { TIME_FOR_ONE } else { TIME_FOR_EACH_OF_MANY })
        }
        (runs, time) => Budget::Given { runs, time },
    };
    let mut status = 0;
    for problem in &problems {
        let mut attempt = Attempt { problem, arguments, seed, tally: Tally::default() };
        status = status.max(attempt.run(budget)?.exit_status());
        if interrupt::is_requested() {
            ensure!(status > 0, Interrupted);
            break;
        }
    }
    Ok(status)
}

/// The stressing of one problem.
struct Attempt<'a> {
    problem: &'a Problem,
    arguments: &'a Arguments,
    seed: u64,
    tally: Tally,
}

impl Attempt<'_> {
    fn run(&mut self, budget: Budget) -> Result<Verdict> {
        let name = &self.problem.name;
        let progress = report::spinner(format!("{name}: building"));
        let (jury, entry) = match Jury::with_entry(self.problem, &Role::ALL) {
            Ok(built) => built,
            Err(error) => {
                return progress.suspend(|| self.report_fault("build", Ruling::catch(error)?));
            }
        };
        if let Some((case, outcome)) = first_unsound_case(&jury)? {
            return progress.suspend(|| self.report_fault(&case, outcome));
        }
        let schedule =
            jury.schedule(self.seed, self.arguments.max_size).context("there is no generator")?;
        let observe = |tally: &Tally| {
            progress.set_message(format!("{name}: {} runs", HumanCount(tally.runs)))
        };
        match stress::search(&jury, &entry, &schedule, budget, &mut self.tally, observe) {
            Err(error) if !error.is::<Interrupted>() => return Err(error),
            _ => {}
        }
        let Some(finding) = &self.tally.finding else {
            drop(progress);
            return self.report_clean(&jury);
        };
        let found = format!("{name}: {} at run {}", finding.outcome.verdict, self.tally.runs);
        if progress.is_hidden() && finding.outcome.verdict != Verdict::Fail {
            eprintln!("{found}; shrinking");
        }
        let observe = |best: &Outcome| {
            progress.set_message(format!(
                "{found}; shrunk to {} (Ctrl-C stops here)",
                count(length(best), "byte")
            ));
        };
        observe(&finding.outcome);
        let shrunk = stress::shrink(&jury, &entry, finding, &observe)?;
        drop(progress);
        let subject = format!(
            "seed {}, run {}{}",
            self.seed,
            self.tally.runs,
            history(&finding.outcome, &shrunk)
        );
        let saved = self.save(&shrunk.outcome).map_err(|error| report::warn(format!("{error:#}")));
        self.report_failure(&subject, &shrunk, saved.ok().flatten().as_deref())
    }

    fn save(&self, outcome: &Outcome) -> Result<Option<PathBuf>> {
        let Some(input) = outcome.input() else { return Ok(None) };
        let wants_keeping = self.arguments.keep && outcome.verdict != Verdict::Fail;
        let Some(folder) = self.problem.case_folder().filter(|_| wants_keeping) else {
            if wants_keeping {
                report::warn(format!("{} has no folder here to keep a case in", self.problem.name));
            }
            return replay::save(Path::new(replay::FOLDER), &self.problem.name, input).map(Some);
        };
        let path = replay::save(&folder, "stress", input)?;
        let answer = path.with_extension("out");
        let expected = outcome.evidence.as_ref().and_then(|evidence| evidence.expected.as_ref());
        if let Some(expected) = expected.filter(|_| !answer.exists()) {
            files::write_new(&answer, expected.as_bytes())
                .with_context(|| format!("cannot write {}", files::shown(&answer)))?;
        }
        Ok(Some(path))
    }

    fn report_fault(&self, subject: &str, outcome: Outcome) -> Result<Verdict> {
        self.report_failure(
            subject,
            &Shrunk { outcome, is_flaky: false, was_cut_short: false },
            None,
        )
    }

    fn report_failure(
        &self,
        subject: &str,
        shrunk: &Shrunk,
        saved: Option<&Path>,
    ) -> Result<Verdict> {
        let mut outcome = shrunk.outcome.clone();
        if shrunk.is_flaky {
            outcome.message += "; flaky: the same input does not always fail in this way";
        }
        let mut page = failure::explain(self.problem, subject, &outcome);
        if let Some(path) = saved {
            let again = replay::of_input(self.problem, self.arguments.options.to_arguments(), path);
            page.add_rows([("saved", files::shown(path)), ("replay", again)]);
        }
        let output = outcome.evidence.as_ref().and_then(|evidence| evidence.output.as_ref());
        let failure = StressFailure {
            input: outcome.input(),
            message: &outcome.message,
            flaky: shrunk.is_flaky,
            output: output.filter(|_| shrunk.is_flaky).map(|output| window(output, 0, 4096)),
            saved: saved.map(|path| path.to_string_lossy().into_owned()),
        };
        self.print(&(page.text() + "\n"), outcome.verdict, Some(failure))
    }

    fn report_clean(&self, jury: &Jury) -> Result<Verdict> {
        let Tally { runs, cases, unchecked_runs, checked, time, .. } = self.tally;
        let packed =
            if cases > runs { format!(" ({} cases)", HumanCount(cases)) } else { String::new() };
        let mut text = format!(
            "{}  {}  seed {}, no failure in {} runs{packed}, {:.1} s",
            badge(self.tally.verdict()),
            paint(BOLD, &self.problem.name),
            self.seed,
            HumanCount(runs),
            time.as_secs_f64()
        );
        if !jury.knows_answers() {
            text += "\nAnswers were not checked, only crashes and limits: there is no brute or checker.";
        } else if unchecked_runs > 0 || jury.reach().is_capped() {
            text += &format!(
                "\nThe brute is too slow for large inputs: answers were checked up to {checked}.\n\
                 {} were checked only for crashes and limits.",
                count(unchecked_runs as usize, "larger input")
            );
        }
        self.print(&text, self.tally.verdict(), None)
    }

    /// With `--json`, the text for people goes to standard error.
    fn print(
        &self,
        text: &str,
        verdict: Verdict,
        failure: Option<StressFailure>,
    ) -> Result<Verdict> {
        if !self.arguments.json {
            println!("{text}");
            return Ok(verdict);
        }
        eprintln!("{text}");
        let Tally { runs, cases, unchecked_runs, time, .. } = self.tally;
        let (problem, seed, seconds) = (self.problem.name.as_str(), self.seed, time.as_secs_f64());
        json::print(&StressLine {
            problem,
            verdict: verdict.to_string(),
            seed,
            runs,
            cases,
            unchecked_runs,
            seconds,
            failure,
        })?;
        Ok(verdict)
    }
}

/// A description that rejects the problem's own cases would search the wrong inputs.
fn first_unsound_case(jury: &Jury) -> Result<Option<(String, Outcome)>> {
    if jury.problem.config.description.is_none() {
        return Ok(None);
    }
    let (cases, runner) = (jury.problem.cases()?, &mut Runner::alone());
    for index in 0..cases.count() {
        let case = Case { expected: None, ..cases.load(index)? };
        let outcome = jury.admit(runner, case, |_, _| Ok(Outcome::new(Verdict::Unchecked, "")))?;
        if outcome.verdict.is_failure() {
            return Ok(Some((cases.name(index), outcome)));
        }
    }
    Ok(None)
}

fn length(outcome: &Outcome) -> usize {
    outcome.input().map_or(0, str::len)
}

fn history(found: &Outcome, shrunk: &Shrunk) -> String {
    let small = &shrunk.outcome;
    let change = match (found.cases > small.cases, length(found) > length(small)) {
        (true, _) => format!(", shrunk from {} cases to {}", found.cases, small.cases),
        (_, true) => format!(", shrunk from {} bytes to {}", length(found), length(small)),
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
