//! Runs the cases of several problems as one parallel job, and sums up each problem.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use verifier::random::Plan;
use verifier::search::Scope;

use crate::interrupt::Interrupted;
use crate::jury::{Built, Fault, Jury, Origin, Outcome, Verdict};
use crate::parallel::{self, Step};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::cases::Cases;
use crate::problem::scoring::{Grade, Score};
use crate::process::{Launch, Runner, Usage};
use crate::role::Role;
use crate::shard::Shard;

/// The generated set is the same in every run.
const SEED: u64 = 1;
/// How many seeds a generated case gets to pass the filter.
const FILTER_ATTEMPTS: u64 = 3;
const FAILURES_LISTED: usize = 6;

#[derive(Clone, Copy)]
pub enum Selection<'a> {
    Everything { max_size: Option<u64> },
    Stored,
    Only(&'a Path),
}

/// What a problem will be run on.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    /// A failed build counts as the only case.
    built: Built<(Arc<Jury<'a>>, Launch)>,
    stored: Cases,
    plans: Vec<Plan>,
    /// Generated cases after the first time-out are skipped: each could cost the whole limit.
    first_time_out: AtomicUsize,
}

#[derive(Default)]
pub struct Summary {
    pub verdicts: BTreeMap<Verdict, usize>,
    pub worst: Option<Usage>,
    /// The failure that is easiest to study, with its case number. Only its evidence is kept.
    pub clearest: Option<(usize, Outcome)>,
    /// The first few, by case number.
    pub failures: Vec<(usize, Outcome)>,
    /// Why the first unchecked case was not checked.
    pub unchecked_reason: Option<String>,
    pub cautions: BTreeSet<&'static str>,
    /// By the names of the cases, if the problem has scores.
    scores: HashMap<String, (Verdict, Option<Score>)>,
}

impl Summary {
    pub fn verdict(&self) -> Verdict {
        self.verdicts.keys().copied().max().unwrap_or(Verdict::Unchecked)
    }

    /// `None` unless the problem has scores, and all its cases were run.
    pub fn grades(&self, problem: &Problem) -> Option<Vec<Grade>> {
        problem.rules.scoring.as_ref()?.grades(&|case| self.scores.get(case).copied())
    }

    /// Says where the scores break the package's own rules, though each case was judged.
    pub fn scoring_fault(&self, problem: &Problem) -> Option<String> {
        let grades = self.grades(problem).filter(|_| self.verdict() != Verdict::Fail)?;
        let grade = grades.iter().find(|grade| grade.verdict == Verdict::Fail)?;
        Some(format!("in {}, a case has no score, or the scores exceed the maximum", grade.group))
    }

    fn add(&mut self, case: usize, outcome: Outcome) {
        *self.verdicts.entry(outcome.verdict).or_default() += 1;
        self.worst = self.worst.into_iter().chain(outcome.usage).reduce(Usage::max);
        self.cautions.extend(outcome.caution);
        if outcome.verdict == Verdict::Unchecked {
            self.unchecked_reason.get_or_insert(outcome.message);
        } else if outcome.verdict.is_failure() {
            if self.failures.len() < FAILURES_LISTED {
                self.failures.push((case, Outcome::new(outcome.verdict, &outcome.message)));
            }
            let rank = |(_, outcome): &(usize, Outcome)| {
                (Reverse(outcome.verdict), outcome.input().is_none(), outcome.input_size())
            };
            self.clearest =
                self.clearest.take().into_iter().chain([(case, outcome)]).min_by_key(rank);
        }
    }
}

impl<'a> Suite<'a> {
    pub fn prepare(problem: &'a Problem, selection: Selection) -> Result<Self> {
        let list = || match selection {
            Selection::Only(path) => problem.cases_at(path),
            _ => problem.cases.list(),
        };
        // A wrong path is reported at once, but a package's jury may have cases to make first.
        let listed = problem.cases.listing().is_none().then(list).transpose()?;
        let roles: &[Role] = match selection {
            Selection::Everything { .. } => &Role::ALL,
            _ => &Role::JUDGING,
        };
        let built = Jury::with_solution(problem, roles)?;
        let built = built.map(|(jury, solution)| (Arc::new(jury), solution));
        Ok(Self::new(problem, built, listed.map_or_else(list, Ok)?, selection))
    }

    /// Every case, for one of several submissions that share a jury.
    pub fn of_submission(
        jury: &Arc<Jury<'a>>,
        submission: Built<Launch>,
        own_input: Option<&Path>,
    ) -> Result<Self> {
        let mut stored = jury.problem.cases.list()?;
        own_input.into_iter().for_each(|input| stored.add(input));
        let built = submission.map(|launch| (jury.clone(), launch));
        Ok(Self::new(jury.problem, built, stored, Selection::Everything { max_size: None }))
    }

    fn new(
        problem: &'a Problem,
        built: Built<(Arc<Jury<'a>>, Launch)>,
        stored: Cases,
        selection: Selection,
    ) -> Self {
        let generator = built.as_ref().ok().and_then(|(jury, _)| jury.generator.as_ref());
        let plans = match (selection, generator) {
            (Selection::Everything { max_size }, Some(generator)) => {
                generator.lanes(Scope { seed: SEED, max_size, ..Scope::default() }).test_set()
            }
            _ => Vec::new(),
        };
        Self { problem, built, stored, plans, first_time_out: AtomicUsize::new(usize::MAX) }
    }

    pub fn can_check_answers(&self) -> bool {
        self.stored.count() > 0 || self.problem.knows_answers()
    }

    pub fn count(&self) -> usize {
        if self.built.is_ok() { self.stored.count() + self.plans.len() } else { 1 }
    }

    pub fn case_name(&self, case: usize) -> String {
        match case.checked_sub(self.stored.count()) {
            _ if self.built.is_err() => "build".into(),
            Some(index) => format!("generated/{:02}-{}", index + 1, self.plans[index].shape),
            None => self.stored.name(case),
        }
    }

    pub fn case_path(&self, case: usize) -> Option<PathBuf> {
        (self.built.is_ok() && case < self.stored.count()).then(|| self.stored.path(case))?
    }

    fn skip(&self, case: usize) -> Option<Outcome> {
        let is_skipped = case >= self.stored.count() && case > self.first_time_out.load(Relaxed);
        is_skipped.then(|| Outcome::new(Verdict::Unchecked, "skipped after a time-out"))
    }

    fn judge(&self, runner: &mut Runner, case: usize) -> Result<Outcome> {
        if let Some(skipped) = self.skip(case) {
            return Ok(skipped);
        }
        let (jury, solution) = match &self.built {
            Ok(built) => built,
            Err(failed_build) => return Ok(failed_build.clone()),
        };
        let outcome = match case.checked_sub(self.stored.count()) {
            Some(index) => try_generated(jury, runner, solution, self.plans[index])?,
            None => match self.stored.load(case) {
                Ok(case) => jury.try_case(runner, solution, case, Origin::Stored)?,
                Err(error) => Fault::new(format!("{error:#}")).into_outcome(),
            },
        };
        if outcome.verdict == Verdict::TimeLimit {
            self.first_time_out.fetch_min(case, Relaxed);
        }
        Ok(outcome)
    }
}

fn try_generated(
    jury: &Jury,
    runner: &mut Runner,
    solution: &Launch,
    plan: Plan,
) -> Result<Outcome, Interrupted> {
    match jury.generate_legal(runner, plan, FILTER_ATTEMPTS) {
        Ok(Some(made)) => {
            let origin = Origin::Generated(made.extent);
            jury.try_case(runner, solution, Case::unanswered(made.text), origin)
        }
        Ok(None) => Ok(Outcome::new(Verdict::Unchecked, "dropped by the filter")),
        Err(halt) => halt.into_outcome(),
    }
}

/// The cases of some suites that fall to one shard.
pub struct Session<'a> {
    suites: &'a [Suite<'a>],
    /// A suite's number, and a case's number in it.
    cases: Vec<(u32, u32)>,
}

impl<'a> Session<'a> {
    pub fn new(suites: &'a [Suite<'a>], shard: Shard) -> Self {
        let all = suites
            .iter()
            .zip(0..)
            .flat_map(|(suite, index)| (0..suite.count() as u32).map(move |case| (index, case)));
        // A build that fails does so on every machine.
        let mine = all.zip(0..).filter(|&((suite, _), number)| {
            shard.holds(number) || suites[suite as usize].built.is_err()
        });
        Self { suites, cases: mine.map(|(case, _)| case).collect() }
    }

    pub fn count(&self) -> usize {
        self.cases.len()
    }

    /// `observe` sees each case as it ends, in order. There is a summary for each suite.
    pub fn run(
        &self,
        mut observe: impl FnMut(&Suite, usize, &Outcome) -> Result<()> + Send,
    ) -> Result<Vec<Summary>> {
        let mut summaries: Vec<Summary> = self.suites.iter().map(|_| Summary::default()).collect();
        let job = |runner: &mut Runner, number: u64| {
            let Some(&(suite, case)) = self.cases.get(number as usize) else {
                return Ok(Step::End);
            };
            let suite = suite as usize;
            let case = case as usize;
            Ok(Step::Next((suite, case, self.suites[suite].judge(runner, case)?)))
        };
        let bytes_of = |(.., outcome): &(usize, usize, Outcome)| outcome.evidence_size();
        parallel::in_order(job, bytes_of, |(suite, case, outcome)| {
            // Other workers may have run on past a time-out, but one alone would not have.
            let outcome = self.suites[suite].skip(case).unwrap_or(outcome);
            observe(&self.suites[suite], case, &outcome)?;
            if self.suites[suite].problem.rules.scoring.is_some() {
                let name = self.suites[suite].case_name(case);
                summaries[suite].scores.insert(name, (outcome.verdict, outcome.score));
            }
            summaries[suite].add(case, outcome);
            Ok(())
        })?;
        Ok(summaries)
    }
}
