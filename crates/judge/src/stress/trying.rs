//! One turn of a search: makes an input, runs it warm or fresh, and looks further into some.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use inputs::generation::Extent;
use inputs::search::{InputRequest, Lane};
use runner::Runner;
use runner::interrupt::Interrupted;

use super::confirming;
use super::progress::TurnResult;
use super::search::{Search, Shared};
use super::turns::Turn;
use crate::jury::{Need, Reach, is_worth_inspecting};
use crate::outcome::{CrossCheck, Evidence, Found, Outcome, Place, Verdict};
use crate::problem::case::Case;

/// One run in this many starts fresh, to catch what forking hides.
const FRESH_RARITY: u64 = 64;
/// A fresh JVM costs as much as a hundred warm runs, so it is rarer, and is never the rule.
const FRESH_JVM_RARITY: u64 = 256;
/// A mistake that shows at once needs no warm process.
const FIRST_FRESH_RUNS: u64 = 4;
/// Once the brute is outrun, one input at the bounds in this many keeps within its reach.
const REACHABLE_RARITY: u64 = 2;
const SMALL_INPUT_BYTES: usize = 1000;
/// Further checks of small inputs get one part in this many of the workers' time, and so do those
/// of the large inputs whose answers are not known.
const EXAMINING_DIVISOR: u32 = 4;
/// In a repeatable search, one small input in this many gets them. It is prime, so that every lane
/// has its turn.
const EXAMINING_RARITY: u64 = 5;
/// A forked run that outlasts so long a limit is not run again: that would double the search's time.
const LONG_LIMIT: Duration = Duration::from_secs(5);

impl Search<'_> {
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

    pub(super) fn take_turn(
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
        let has_failed = result.is_failure();
        if is_warm && self.needs_fresh_run(&result) {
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
            shared.trusts_warm_runs.fetch_and(!has_failed || result.is_failure(), Relaxed);
        }
        Ok(result)
    }

    /// Whether a warm run's result could be due to its warmth. Its time is only a guide.
    fn needs_fresh_run(&self, result: &TurnResult) -> bool {
        let TurnResult::Judged(found) = result else { return false };
        let limit = self.solution.judged().launch.limits.time;
        let time = found.outcome.usage.map(|usage| usage.cpu).unwrap_or_default();
        match limit > LONG_LIMIT {
            true => result.is_failure() && time <= limit,
            false => result.is_failure() || time > limit / 2,
        }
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
