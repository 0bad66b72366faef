//! Makes a failure small, with the same verdict and the same crash, within a budget of time.

use std::time::{Duration, Instant};

use inputs::generation::{self, Extent, Plan};
use inputs::notation::Description;
use inputs::shrink::{self, Phase, Subject};
use inputs::{Format, draft};
use parking_lot::Mutex;
use runner::Runner;
use runner::interrupt::{self, Interrupted};

use super::{confirming, drafting};
use crate::jury::{Generator, Jury, Need, is_worth_inspecting};
use crate::outcome::{Found, Outcome, Place, Shrunk, Verdict};
use crate::problem::case::Case;
use crate::program::{Executable, Program};

const TIME: Duration = Duration::from_secs(10);
/// A repeatable search should end at the same input on a busy machine, so the clock only keeps it
/// from going on for ever.
const REPEATABLE_TIME: Duration = Duration::from_secs(40);
/// A description is inferred from what the generator gives in this part of the time.
const DRAFTING_DIVISOR: u32 = 4;
/// A smaller input that takes this many times as long as the failure, and this much more, fails in
/// some other way.
const SLOWER_FACTOR: u32 = 4;
const SLOWER_MARGIN: Duration = Duration::from_secs(1);
/// A run that takes longer is repeated only once.
const SLOW_RUN: Duration = Duration::from_millis(500);
/// How long the random search for something smaller goes on after its last success.
const EXPLORING: Duration = Duration::from_secs(1);
/// Time-outs are first shrunk under this limit, because each one costs all of it.
const HASTY_LIMIT: Duration = Duration::from_millis(100);
/// How often a failure must happen again, in fresh processes, not to be called flaky.
const REPEATS: usize = 3;
/// Running a longer input several times would use up much of the time.
const LONG_INPUT_BYTES: usize = 100_000;
/// On a longer input the checked build of the brute is slow, so it sees only the final one.
const DOUBTED_INPUT_BYTES: usize = 1000;
/// How many seeds a generator program gets at each size, in each pass over the sizes.
const SEEDS_AT_EACH_SIZE: [u64; 3] = [2, 12, 60];
/// Those sizes grow by an eighth each: every small size is tried, and few large ones.
const SIZE_STEP_DIVISOR: u64 = 8;

pub struct Shrinking<'a> {
    pub jury: &'a Jury<'a>,
    pub solution: &'a Program,
    pub is_repeatable: bool,
    pub may_run_warm: bool,
    /// Set if it must take less than the usual time.
    pub most_time: Option<Duration>,
    /// Sees each smaller failure.
    pub observe: &'a dyn Fn(&Outcome),
}

/// The state of the work, with the smallest failure so far.
struct Shrinker<'a> {
    task: &'a Shrinking<'a>,
    runner: Runner<'a>,
    /// Its time limit may be shorter than the problem's.
    solution: Executable,
    start: &'a Found,
    /// Unchecked, if it is not known yet how the input fails.
    best: Outcome,
    deadline: Instant,
    /// While this is set, a run that is still going at that moment is cancelled.
    cutoff: &'a Mutex<Option<Instant>>,
    improved: Instant,
    dropped: u64,
}

impl Shrinking<'_> {
    fn time(&self) -> Duration {
        self.most_time.map_or(TIME, |time| time.min(TIME))
    }

    /// `start` may also be unchecked: its pieces are then tried.
    pub fn run(&self, start: &Found) -> Shrunk {
        let cutoff = &Mutex::new(None);
        let is_overdue = || cutoff.lock().is_some_and(|cutoff| Instant::now() > cutoff);
        let mut runner = Runner::cancelled_when(&is_overdue).reusing(&self.jury.launchers);
        let start = &mut start.clone();
        // Only the checked build can tell one segmentation fault from another.
        let has_line = start
            .outcome
            .evidence
            .crash
            .as_ref()
            .is_some_and(|it| it.place().is_some() || it.is_from_inspection);
        if start.outcome.verdict == Verdict::RuntimeError && !has_line {
            let _ = self.jury.inspect(&mut runner, self.solution, &mut start.outcome);
        }
        let mut shrinker = Shrinker {
            task: self,
            runner,
            solution: self.solution.judged().clone(),
            start,
            cutoff,
            best: start.outcome.clone(),
            deadline: Instant::now()
                + if self.is_repeatable { REPEATABLE_TIME } else { self.time() },
            improved: Instant::now(),
            dropped: 0,
        };
        let verdict = start.outcome.verdict;
        let is_steady = matches!(verdict, Verdict::Fail | Verdict::TimeLimit | Verdict::Unchecked)
            || shrinker.confirm();
        let is_about_answer = matches!(verdict, Verdict::WrongAnswer | Verdict::Presentation);
        let lacks_answers = is_about_answer
            && !self.jury.problem.knows_answers()
            && start.outcome.evidence.failed_check.is_none();
        if verdict == Verdict::Fail || lacks_answers || !is_steady {
            return shrinker.into_result(!is_steady, false);
        }
        let inferred = shrinker.inferred_description();
        let format = self.jury.problem.format().or(inferred.as_ref().map(|it| it as &dyn Format));
        let is_steady = match verdict {
            Verdict::TimeLimit => shrinker.shrink_time_out(format),
            _ => shrinker.shrink_and_confirm(format),
        };
        let is_inferred = inferred.is_some() && shrinker.has_improved();
        shrinker.into_result(!is_steady, is_inferred)
    }
}

impl<'a> Shrinker<'a> {
    fn into_result(mut self, is_flaky: bool, is_inferred: bool) -> Shrunk {
        let was_cut_short = !self.has_time(Phase::Reducing);
        // After Ctrl-C, the failure is reported without its dialogue or its line.
        let Shrinking { jury, solution, .. } = self.task;
        let is_explained =
            self.best.evidence.crash.as_ref().is_some_and(|it| it.is_from_inspection);
        if !is_explained
            && (self.best.verdict != Verdict::TimeLimit
                || self.solution.launch.limits.time <= self.task.time())
        {
            let _ = jury.record(&mut self.runner, &self.solution, &mut self.best);
            let is_compared =
                self.best.verdict.is_failure() && self.best.evidence.failed_check.is_none();
            if is_compared
                && self.best.verdict != Verdict::TimeLimit
                && jury.passes_alone(&mut self.runner, &self.solution, &self.best)
            {
                self.best.message += "; each case passes when run alone, so something is left over from one to the next";
            }
            // A wrong answer that only a large input shows is most often an overflow.
            if self.best.verdict == Verdict::WrongAnswer
                || self.best.verdict.is_failure() && is_worth_inspecting(&self.best)
            {
                let _ = jury.inspect(&mut self.runner, solution, &mut self.best);
            }
        }
        let Self { best: outcome, start, dropped, .. } = self;
        let (original, saved, saved_original) = (start.clone(), None, None);
        Shrunk {
            original,
            outcome,
            is_flaky,
            was_cut_short,
            is_inferred,
            dropped,
            saved,
            saved_original,
        }
    }

    fn first_input(&self) -> &'a str {
        self.start.outcome.input().unwrap_or_default()
    }

    fn has_improved(&self) -> bool {
        self.best.input() != self.start.outcome.input()
    }

    fn inferred_description(&mut self) -> Option<Description> {
        let jury = self.task.jury;
        if jury.problem.format().is_some() {
            return None;
        }
        self.runner.set_warm(self.task.may_run_warm);
        let time = self.deadline.saturating_duration_since(Instant::now()) / DRAFTING_DIVISOR;
        self.runner.set_deadline(Some(Instant::now() + time));
        let examples = drafting::readable_examples(jury, &mut self.runner);
        self.runner.set_deadline(None);
        let examples = examples.ok()?;
        let examples =
            Vec::from_iter(examples.iter().map(String::as_str).chain([self.first_input()]));
        Description::parse(draft::infer_for_shrinking(&examples).ok()?.text(), 1).ok()
    }

    /// Whether the best input keeps its verdict in fresh processes.
    fn confirm(&mut self) -> bool {
        let is_slow = self.best.usage.is_some_and(|usage| usage.wall > SLOW_RUN);
        let is_costly = is_slow
            || self.task.most_time.is_some()
            || self.best.verdict == Verdict::TimeLimit
            || self.best.input_size() > LONG_INPUT_BYTES;
        let times = if is_costly { 1 } else { REPEATS };
        let Shrinking { jury, solution, .. } = self.task;
        match confirming::rerun(jury, &mut self.runner, solution, &self.best, times) {
            Ok(again) if !confirming::is_alike(&self.best, &again) => return false,
            Ok(again) => self.best = again,
            Err(Interrupted) => {}
        }
        true
    }

    /// Tells whether the result fails steadily. One that only forked runs show is shrunk again.
    fn shrink_and_confirm(&mut self, format: Option<&dyn Format>) -> bool {
        if self.task.may_run_warm && self.task.jury.can_run_warm(self.task.solution) {
            self.runner.set_warm(true);
            self.reduce(format);
            if self.confirm() {
                return true;
            }
            self.best = self.start.outcome.clone();
        }
        self.runner.set_warm(false);
        self.reduce(format);
        self.confirm()
    }

    /// Tells whether the time-out repeats.
    fn shrink_time_out(&mut self, format: Option<&dyn Format>) -> bool {
        let limit = self.solution.launch.limits.time;
        self.runner.set_warm(false);
        // To confirm any smaller input would take longer than shrinking may.
        if limit > self.task.time() {
            self.deadline = Instant::now();
            return true;
        }
        // A short limit is worth a pass of its own only if it at least halves the waiting.
        if limit > 2 * HASTY_LIMIT {
            self.deadline = Instant::now() + self.task.time();
            self.solution.launch.limits.time = HASTY_LIMIT;
            self.reduce(format);
            self.solution.launch.limits.time = limit;
            if self.has_improved() && !interrupt::is_requested() && self.confirm() {
                return true;
            }
            self.best = self.start.outcome.clone();
            self.deadline = Instant::now() + self.task.time();
        }
        self.reduce(format);
        self.has_improved() || !self.has_time(Phase::Reducing) || self.confirm()
    }

    fn reduce(&mut self, format: Option<&dyn Format>) {
        self.improved = Instant::now();
        *self.cutoff.lock() = Some(self.deadline);
        let limit = self.solution.launch.limits.time;
        if let Some(usage) = self
            .best
            .usage
            .filter(|_| !matches!(self.best.verdict, Verdict::TimeLimit | Verdict::Unchecked))
        {
            self.solution.launch.limits.time =
                limit.min(usage.wall.max(usage.cpu) * SLOWER_FACTOR + SLOWER_MARGIN);
        }
        let extent = self.start.outcome.evidence.case.as_ref().and_then(|case| case.extent);
        match (format, &self.start.place, &self.task.jury.generator) {
            // The input was validated when it was judged.
            (Some(format), ..) => drop(shrink::shrink_input(format, self.first_input(), self)),
            (None, Place::Generated { .. }, Some(Generator::Program(_))) => {
                self.try_other_seeds(extent.unwrap_or_default().length);
            }
            _ => {}
        }
        self.solution.launch.limits.time = limit;
        *self.cutoff.lock() = None;
    }

    /// Without any description, all that is left is to ask the generator for smaller inputs.
    fn try_other_seeds(&mut self, mut largest: u64) {
        let mut seeds = 1..;
        for (pass, tries) in SEEDS_AT_EACH_SIZE.into_iter().enumerate() {
            let phase = if pass == 0 { Phase::Reducing } else { Phase::Exploring };
            let limit = largest;
            let sizes =
                std::iter::successors(Some(1), |size| Some(size + 1 + size / SIZE_STEP_DIVISOR));
            for size in sizes.take_while(|&size| size < limit).chain([limit]) {
                for seed in seeds.by_ref().take(if size <= largest { tries as usize } else { 0 }) {
                    if !self.has_time(phase) {
                        return;
                    }
                    let plan = Plan::new(generation::RANDOM, seed).up_to(size);
                    let Ok(Some(made)) = self.task.jury.generate(&mut self.runner, plan) else {
                        continue;
                    };
                    let is_smaller = (made.text.len(), size) < (self.best.input_size(), largest);
                    if is_smaller && self.fails(&made.text, made.extent) {
                        largest = size;
                    }
                }
            }
        }
    }
}

impl Subject for Shrinker<'_> {
    fn fails(&mut self, input: &str, extent: Extent) -> bool {
        match self.task.jury.passes_filter(&mut self.runner, input) {
            Ok(true) => {}
            Ok(false) => {
                self.dropped += 1;
                return false;
            }
            Err(_) => return false,
        }
        // What a package gave its programs along with the first input, smaller ones get too.
        let setup = self.start.outcome.evidence.case.as_ref().and_then(|case| case.setup.clone());
        let case = Case { setup, ..Case::generated(input.into(), extent) };
        let Shrinking { jury, solution, .. } = self.task;
        let need = if input.len() > DOUBTED_INPUT_BYTES { Need::Hastily } else { Need::IfQuick };
        let Ok(mut outcome) = jury.try_case(&mut self.runner, &self.solution, case, need) else {
            return false;
        };
        if confirming::examine_like(&self.best, jury, &mut self.runner, solution, &mut outcome)
            .is_err()
            || !confirming::is_alike(&self.best, &outcome)
        {
            return false;
        }
        // A smaller input whose plain run also fails still stands for the same finding.
        if confirming::finding_of(&self.best).is_some() {
            outcome.verdict = Verdict::RuntimeError;
        }
        (self.task.observe)(&outcome);
        self.best = outcome;
        self.improved = Instant::now();
        true
    }

    fn has_time(&self, phase: Phase) -> bool {
        // The shrinker bounds its own exploring by a number of runs, which a repeatable search keeps to.
        let counts_runs = self.task.is_repeatable && self.best.verdict != Verdict::TimeLimit;
        let is_stale =
            phase == Phase::Exploring && !counts_runs && self.improved.elapsed() > EXPLORING;
        !interrupt::is_requested() && Instant::now() < self.deadline && !is_stale
    }
}
