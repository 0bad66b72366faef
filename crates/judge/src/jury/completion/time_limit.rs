//! Derives a time limit from the submissions that must meet it.

use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use crate::interrupt;
use crate::jury::assemble::build_submission;
use crate::jury::brute::Origin;
use crate::jury::members::Jury;
use crate::jury::outcome::Verdict;
use crate::problem::cases::Cases;
use crate::problem::rules::TimeRule;
use crate::problem::submission::Submission;
use crate::process::{Launch, Runner, Usage};
use crate::program::cache::{Cache, Digest};
use crate::role::Role;
use crate::units::seconds;

/// A submission that needs longer for a case is taken to be broken, and sets no limit.
const MOST_TIME: Duration = Duration::from_secs(20);

/// On a quiet machine, a run takes little longer than its CPU time.
const QUIET_WALL_FACTOR: f64 = 1.25;

/// A submission, and the numbers of the cases that it must finish in time.
type TimedSubmission = (Launch, Vec<usize>);

impl Jury<'_> {
    pub(super) fn measure_time_limit(&self) -> Result<()> {
        let problem = self.problem;
        let Some(rule) = problem.rules.time_rule else { return Ok(()) };
        if problem.measured_time_limit.get().is_some() {
            return Ok(());
        }
        let cases = problem.cases.list()?;
        let timed = problem
            .submissions
            .par_iter()
            .filter_map(|submission| self.to_time(submission, &cases));
        let timed: Vec<TimedSubmission> = timed.collect();
        let slowest = self.slowest_run(&timed, &cases, rule)?;
        let limit = slowest.map_or(problem.limits.time, |slowest| rule.limit(slowest));
        let source = match slowest {
            Some(_) => "follows from its accepted submissions on this machine",
            None => "is a guess, as none of its accepted submissions runs here",
        };
        problem.note(&format!("it states no time limit; {} {source}", seconds(limit)));
        let _ = problem.measured_time_limit.set(limit);
        Ok(())
    }

    fn to_time(&self, submission: &Submission, cases: &Cases) -> Option<TimedSubmission> {
        let bounds = |case: &usize| {
            let mut requirements = submission.requirements.iter();
            requirements.any(|it| it.bounds_time_limit && it.is_about(&cases.name(*case)))
        };
        let listed = self.problem.cases.listing().map_or(0, |listing| listing.cases.len());
        let numbers: Vec<usize> = (0..listed).filter(bounds).collect();
        if numbers.is_empty()
            || self.problem.why_unbuildable(&submission.program, Role::Solution).is_some()
        {
            return None;
        }
        // Whatever keeps it from being built is for `verify` to report.
        let launch = build_submission(self.problem, &submission.program).ok()?.ok()?;
        Some((launch.with_time(MOST_TIME), numbers))
    }

    fn slowest_run(
        &self,
        timed: &[TimedSubmission],
        cases: &Cases,
        rule: TimeRule,
    ) -> Result<Option<Usage>> {
        let mut digest = Digest::default();
        digest.add("the slowest run");
        for (launch, numbers) in timed {
            digest.add_program(launch);
            digest.add(format!("{numbers:?}"));
        }
        for input in (0..cases.count()).filter_map(|case| cases.path(case)) {
            digest.add_file(&input);
        }
        let cache = Cache::open()?;
        if let Some(noted) =
            cache.notes(digest.finish()).and_then(|it| serde_json::from_str(&it).ok())
        {
            return Ok(Some(noted));
        }
        let slowest = timed
            .par_iter()
            .filter_map(|submission| self.slowest_of(submission, cases))
            .reduce_with(Usage::max);
        interrupt::check()?;
        if let Some(slowest) = slowest.filter(|&slowest| is_undisturbed(slowest, rule)) {
            cache.write_notes(digest.finish(), &serde_json::to_string(&slowest)?)?;
        }
        Ok(slowest)
    }

    /// `None` if it times out. What goes wrong with a case is reported when that is judged.
    fn slowest_of(&self, (launch, numbers): &TimedSubmission, cases: &Cases) -> Option<Usage> {
        let time = |runner: &mut Runner, &number: &usize| {
            let case = cases.load(number).ok();
            let outcome = case.and_then(|mut case| {
                self.run_passes(runner, launch, &mut case, Origin::Beyond, false).ok()
            });
            match outcome {
                Some(outcome) if outcome.verdict == Verdict::TimeLimit => None,
                outcome => Some(outcome.and_then(|it| it.usage)),
            }
        };
        let times: Option<Vec<_>> = numbers.par_iter().map_init(Runner::new, time).collect();
        times?.into_iter().flatten().reduce(Usage::max)
    }
}

/// What was measured on a busy machine is not kept, unless the waiting can have made no difference.
fn is_undisturbed(slowest: Usage, rule: TimeRule) -> bool {
    slowest.wall <= slowest.cpu.mul_f64(QUIET_WALL_FACTOR)
        || rule.limit(slowest) == rule.limit(Usage { cpu: slowest.wall, ..slowest })
}
