//! Runs the lanes on every worker, until an input fails or the budget is spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use inputs::generation::Extent;
use inputs::search::{InputRequest, Lane, Lanes, Parents};
use parking_lot::{Condvar, Mutex};
use runner::Runner;
use runner::interrupt::{self, Interrupted};

use super::budget::Budget;
use super::confirming;
use super::progress::{Next, Progress, TurnResult};
use super::tracing::Tracing;
use super::turns::{Turn, Turns};
use crate::jury::{Jury, Need, Reach, is_worth_inspecting};
use crate::outcome::{CrossCheck, Evidence, Found, Outcome, Place, Tally, Verdict};
use crate::problem::case::Case;
use crate::program::Program;

/// One run in this many starts fresh, to catch what forking hides.
const FRESH_RARITY: u64 = 64;
/// A fresh JVM costs as much as a hundred warm runs, so it is rarer, and is never the rule.
const FRESH_JVM_RARITY: u64 = 256;
/// A mistake that shows at once needs no warm process.
const FIRST_FRESH_RUNS: u64 = 4;
/// Once the brute is outrun, one input at the bounds in this many keeps within its reach.
const REACHABLE_RARITY: u64 = 2;
/// When the time is up, a solution on a large input may go on for this long: enough to pass a usual
/// time limit. On a small input it gets all of its limit, since only a hang is slow there.
const GRACE: Duration = Duration::from_secs(3);
const SMALL_INPUT_BYTES: usize = 1000;
/// Further checks of small inputs get one part in this many of the workers' time, and so do those
/// of the large inputs whose answers are not known.
const EXAMINING_DIVISOR: u32 = 4;
/// In a repeatable search, one small input in this many gets them. It is prime, so that every lane
/// has its turn.
const EXAMINING_RARITY: u64 = 5;
/// A forked run that outlasts so long a limit is not run again: that would double the search's time.
const LONG_LIMIT: Duration = Duration::from_secs(5);
/// How often a worker that waits for the others looks again.
const RECHECK: Duration = Duration::from_millis(20);

pub struct Search<'a> {
    pub jury: &'a Jury<'a>,
    pub solution: &'a Program,
    pub lanes: &'a Lanes,
    pub seed: u64,
    pub budget: Budget,
    pub started: Instant,
    pub may_run_warm: bool,
    /// Whether it traces the programs, to reach new branches and to list the lines that never ran.
    pub follows_code: bool,
}

/// What the workers share.
struct Shared<'a> {
    tracing: Tracing<'a>,
    progress: Mutex<Progress>,
    turn_ended: Condvar,
    /// Cleared for good if a forked run and a fresh one disagree.
    trusts_warm_runs: AtomicBool,
    /// The time that further checks have had, on small inputs and on large ones.
    examining: Mutex<[Duration; 2]>,
}

impl Search<'_> {
    /// Returns the first failure too. After Ctrl-C, the tally tells how far it got.
    pub fn run(&self, parents: Parents, observe: impl Fn(&Tally) + Sync) -> (Tally, Option<Found>) {
        let can_mutate = self.jury.generator.as_ref().is_some_and(|it| it.format().is_some());
        let lanes = Lane::ALL
            .into_iter()
            .filter(|lane| can_mutate || !matches!(lane, Lane::Mutated | Lane::Slowest));
        let turns =
            Turns::new(lanes.collect(), self.lanes.first_pass(), self.budget.is_repeatable());
        let shared = Shared {
            progress: Mutex::new(Progress::new(
                turns,
                parents,
                self.budget,
                self.started,
                self.seed,
            )),
            tracing: Tracing::new(self.jury, self.solution, self.budget.is_repeatable()),
            turn_ended: Condvar::new(),
            examining: Mutex::default(),
            trusts_warm_runs: AtomicBool::new(
                self.may_run_warm && self.jury.can_run_warm(self.solution),
            ),
        };
        rayon::broadcast(|_| self.work(&shared, &observe));
        let progress = shared.progress.into_inner();
        let mut tally = progress.tally;
        tally.bounds_left = progress.turns.bounds_left();
        if progress.failure.is_none() && self.follows_code && !interrupt::is_requested() {
            let is_warm = shared.trusts_warm_runs.into_inner();
            // A time that the user has given leaves none for a build.
            let may_build = !matches!(self.budget, Budget::Given { runs: None, .. });
            tally.never_run =
                shared.tracing.never_run(&progress.parents, tally.runs, may_build, is_warm);
        }
        (tally, progress.failure)
    }

    fn work(&self, shared: &Shared, observe: &impl Fn(&Tally)) {
        let deadline = self.budget.most_time().map(|time| self.started + time);
        let current = AtomicU64::new(0);
        let is_large = AtomicBool::new(false);
        let is_unwanted = || {
            let is_overdue = deadline.is_some_and(|deadline| Instant::now() > deadline + GRACE);
            is_overdue && is_large.load(Relaxed)
                || shared.progress.lock().is_unwanted(current.load(Relaxed))
        };
        let runner = &mut Runner::cancelled_when(&is_unwanted);
        while let Some((turn, parent)) = next_turn(shared) {
            current.store(turn.number, Relaxed);
            // Only the first pass at the bounds may outlast the usual time.
            let usual_end = self.budget.time().map(|time| self.started + time);
            runner.set_deadline(if self.is_first_pass(turn) { deadline } else { usual_end });
            let result = self.take_turn(shared, runner, turn, parent.as_deref(), &is_large);
            let mut progress = shared.progress.lock();
            progress.finish(turn, result.unwrap_or(TurnResult::Cancelled));
            observe(&progress.tally);
            shared.turn_ended.notify_all();
        }
    }

    fn is_first_pass(&self, turn: Turn) -> bool {
        turn.lane == Lane::Bounds && turn.index < self.lanes.first_pass()
    }

    fn starts_fresh(&self, turn: Turn) -> bool {
        match self.jury.has_jvm(self.solution) {
            true => (turn.number + 1).is_multiple_of(FRESH_JVM_RARITY),
            false => {
                self.is_first_pass(turn)
                    || turn.number < FIRST_FRESH_RUNS
                    || turn.number.is_multiple_of(FRESH_RARITY)
            }
        }
    }

    fn take_turn(
        &self,
        shared: &Shared,
        runner: &mut Runner,
        turn: Turn,
        parent: Option<&str>,
        is_large: &AtomicBool,
    ) -> Result<TurnResult, Interrupted> {
        let is_warm = shared.trusts_warm_runs.load(Relaxed) && !self.starts_fresh(turn);
        runner.set_warm(is_warm);
        if is_warm && self.follows_code {
            shared.tracing.before_turn(turn.number);
        }
        let mut result = self.try_input(shared, runner, turn, parent, is_large)?;
        let limit = self.solution.judged().launch.limits.time;
        let time = match &result {
            TurnResult::Judged(found) => found.outcome.usage.map(|usage| usage.cpu),
            _ => None,
        };
        let has_failed = is_failure(&result);
        // A warm run's time is only a guide, so one that is near the limit is measured afresh.
        let is_slow = time.is_some_and(|time| time > limit / 2);
        let is_doubtful = match time {
            Some(time) if limit > LONG_LIMIT && is_slow => has_failed && time <= limit,
            _ => has_failed || is_slow,
        };
        if is_warm && is_doubtful {
            runner.set_warm(false);
            result = runner.past_any_deadline(|runner| match result {
                TurnResult::Judged(mut found) if found.outcome.input().is_some() => {
                    found.outcome =
                        confirming::rerun(self.jury, runner, self.solution, &found.outcome, 1)?;
                    Ok(TurnResult::Judged(found))
                }
                // The generator has failed, so there is no input to run again.
                _ => self.try_input(shared, runner, turn, parent, is_large),
            })?;
            shared.trusts_warm_runs.fetch_and(!has_failed || is_failure(&result), Relaxed);
        }
        Ok(result)
    }

    fn try_input(
        &self,
        shared: &Shared,
        runner: &mut Runner,
        turn: Turn,
        parent: Option<&str>,
        is_large: &AtomicBool,
    ) -> Result<TurnResult, Interrupted> {
        let request =
            InputRequest { lane: turn.lane, index: turn.index, caps: self.caps(turn), parent };
        let outcome = match self.jury.generate_in_lane(runner, self.lanes, request) {
            Ok(Some(made)) => {
                is_large.store(made.text.len() > SMALL_INPUT_BYTES, Relaxed);
                let case = Case::generated(made.text, made.extent);
                let mut outcome =
                    self.jury.try_case(runner, self.solution.judged(), case, Need::IfQuick)?;
                shared.progress.lock().climb.offer(&outcome, runner.is_warm());
                if runner.is_warm() {
                    shared.tracing.after_turn(turn.number, &mut outcome);
                }
                self.examine(shared, runner, turn, &mut outcome)?;
                let shape = if parent.is_some() { turn.lane.name() } else { made.plan.shape };
                Found { outcome: lightened(outcome), place: Place::Generated { shape } }
            }
            Ok(None) => return Ok(TurnResult::Dropped),
            Err(halt) => {
                let shape = self.lanes.plan(turn.lane, turn.index).shape;
                Found { outcome: halt.into_outcome()?, place: Place::Generated { shape } }
            }
        };
        Ok(TurnResult::Judged(outcome.into()))
    }

    /// Gives some of the inputs that have not failed to the checks that need no answer.
    fn examine(
        &self,
        shared: &Shared,
        runner: &mut Runner,
        turn: Turn,
        outcome: &mut Outcome,
    ) -> Result<(), Interrupted> {
        let is_large = !is_worth_inspecting(outcome);
        let share =
            self.started.elapsed() * rayon::current_num_threads() as u32 / EXAMINING_DIVISOR;
        let has_time = match self.budget.is_repeatable() {
            true if is_large => self.is_first_pass(turn),
            true => turn.number.is_multiple_of(EXAMINING_RARITY),
            false => shared.examining.lock()[usize::from(is_large)] <= share,
        };
        if !has_time || outcome.verdict.is_failure() {
            return Ok(());
        }
        let started = Instant::now();
        if self.follows_code {
            shared.tracing.look_into(runner, turn.number, outcome);
        }
        if !is_large || outcome.verdict != Verdict::Accepted {
            self.jury.inspect(runner, self.solution, outcome)?;
        }
        for check in CrossCheck::ALL.into_iter().filter(|_| !is_large) {
            self.jury.cross_check(runner, self.solution, outcome, check)?;
        }
        shared.examining.lock()[usize::from(is_large)] += started.elapsed();
        Ok(())
    }

    /// Inputs stay within the brute's reach. Only the lanes that look for crashes and time-outs go
    /// beyond it.
    fn caps(&self, turn: Turn) -> Extent {
        let is_free = turn.lane == Lane::Slowest
            || self.is_first_pass(turn)
            || turn.lane == Lane::Bounds && !turn.index.is_multiple_of(REACHABLE_RARITY);
        if is_free { Reach::default().caps() } else { self.jury.reach().caps() }
    }
}

/// A large input that has passed is not worth mutating, and its texts would pile up behind a slow turn.
fn lightened(mut outcome: Outcome) -> Outcome {
    if !outcome.verdict.is_failure() && outcome.input_size() > SMALL_INPUT_BYTES {
        let extent =
            outcome.evidence.case.as_ref().and_then(|case| case.extent).unwrap_or_default();
        let output = Some(outcome.start_of_output().into());
        *outcome.evidence = Evidence {
            case: Some(Case::generated(String::new(), extent)),
            output,
            ..Evidence::default()
        };
    }
    outcome
}

fn next_turn(shared: &Shared) -> Option<(Turn, Option<Arc<str>>)> {
    let mut progress = shared.progress.lock();
    while !interrupt::is_requested() {
        match progress.next() {
            Next::Turn(turn, parent) => return Some((turn, parent)),
            Next::Wait => drop(shared.turn_ended.wait_for(&mut progress, RECHECK)),
            Next::Stop => break,
        }
    }
    None
}

fn is_failure(result: &TurnResult) -> bool {
    matches!(result, TurnResult::Judged(judged) if judged.outcome.verdict.is_failure())
}
