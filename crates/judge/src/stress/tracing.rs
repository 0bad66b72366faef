//! Follows the code: has a search's small runs traced, and finds the lines that never ran.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use inputs::search::Parents;
use parking_lot::Mutex;
use rewrite::{Board, Trace};
use runner::Runner;

use crate::jury::{Jury, TRACED_INPUT_BYTES};
use crate::outcome::Outcome;
use crate::problem::case::Case;
use crate::program::{Program, Traced};

/// Most mistakes show before this turn, and then the traced builds are never needed.
const FIRST_TURN: u64 = 48;
/// For a JVM they cost two compilers and new hosts, which is worth it only in a longer search.
const FIRST_JVM_TURN: u64 = 2000;
/// A program that is too busy to be traced is run twice, so this many more misses than traces end it.
const MOST_MISSES: i64 = 16;
/// A run that is made for its trace alone gets this many times the usual steps.
const OWN_RUN_STEP_FACTOR: u64 = 20;
/// How long the kept inputs are run again at the end, in search of lines that were not seen to run.
const REPLAY_TIME: Duration = Duration::from_millis(500);

pub struct Tracing<'a> {
    jury: &'a Jury<'a>,
    /// The solution, then any brute. Each has its count of misses less traces.
    programs: Vec<(&'a Program, AtomicI64)>,
    is_repeatable: bool,
    first_turn: u64,
    /// For each of the solution's statements, whether it has been seen to run.
    has_run: Mutex<Vec<bool>>,
}

impl<'a> Tracing<'a> {
    pub fn new(jury: &'a Jury<'a>, solution: &'a Program, is_repeatable: bool) -> Self {
        let programs = [solution].into_iter().chain(jury.brute()).map(|it| (it, AtomicI64::new(0)));
        let first_turn = if jury.has_jvm(solution) { FIRST_JVM_TURN } else { FIRST_TURN };
        Self {
            jury,
            programs: programs.collect(),
            is_repeatable,
            first_turn,
            has_run: Mutex::default(),
        }
    }

    /// Has the traced builds stand in for the plain ones, once they are due and ready.
    pub fn before_turn(&self, turn: u64) {
        for (program, misses) in self.programs.iter().filter(|_| turn >= self.first_turn) {
            let traced = self.traced(program).filter(|_| misses.load(Relaxed) < MOST_MISSES);
            let stand_in = &program.judged().stand_in;
            if stand_in.read().is_some() != traced.is_some() {
                *stand_in.write() = traced.map(|traced| traced.executable.clone());
            }
        }
    }

    /// Learns from the traces of a warm turn.
    pub fn after_turn(&self, turn: u64, outcome: &mut Outcome) {
        if turn < self.first_turn {
            // It has traces only if it was overtaken, so they must not steer the search.
            return outcome.forget_traces();
        }
        outcome.evidence.trace.iter().for_each(|trace| self.note(trace));
        let has_traces =
            [Some(outcome.evidence.trace.is_some()), outcome.answer().map(|it| it.trace.is_some())];
        for ((program, misses), has_trace) in self.programs.iter().zip(has_traces) {
            let was_tried = outcome.input_size() <= TRACED_INPUT_BYTES
                && program.judged().stand_in.read().is_some();
            // The order of the turns would decide when it ends.
            if let Some(has_trace) = has_trace.filter(|_| was_tried && !self.is_repeatable) {
                misses.fetch_add(if has_trace { -1 } else { 1 }, Relaxed);
            }
        }
    }

    /// Runs the solution again for its trace, if a case has none and some line is yet to be seen.
    pub fn look_into(&self, runner: &mut Runner, turn: u64, outcome: &Outcome) {
        let case = outcome.evidence.case.as_ref().filter(|_| outcome.evidence.trace.is_none());
        let traced = (turn >= self.first_turn).then(|| self.traced(self.programs[0].0)).flatten();
        if let Some((traced, case)) = traced.zip(case).filter(|(it, _)| !self.has_seen_all(it)) {
            self.run_for_trace(runner, traced, case);
        }
    }

    /// The solution's lines that have not been seen to run, after a clean search of this many runs.
    pub fn never_run(
        &self,
        parents: &Parents,
        runs: u64,
        may_build: bool,
        is_warm: bool,
    ) -> Vec<RangeInclusive<usize>> {
        let solution = self.programs[0].0;
        let traced = match may_build {
            true => (runs >= FIRST_TURN).then(|| solution.traced()).flatten(),
            false => (runs >= self.first_turn).then(|| solution.traced_if_ready()).flatten(),
        };
        let Some(traced) = traced else { return Vec::new() };
        let (runner, started) = (&mut Runner::new().reusing(&self.jury.launchers), Instant::now());
        runner.set_warm(is_warm);
        for input in parents.all() {
            let is_late = !self.is_repeatable && started.elapsed() > REPLAY_TIME;
            if is_late || self.has_seen_all(traced) {
                break;
            }
            let case = Case { setup: self.jury.problem.setup_of(None), ..Case::saved(input, None) };
            self.run_for_trace(runner, traced, &case);
        }
        self.unseen(traced).unwrap_or_default()
    }

    fn traced(&self, program: &'a Program) -> Option<&'a Traced> {
        if self.is_repeatable { program.traced() } else { program.traced_if_ready() }
    }

    fn run_for_trace(&self, runner: &mut Runner, traced: &Traced, case: &Case) {
        let most_steps = OWN_RUN_STEP_FACTOR * traced.quick_steps();
        let build = traced.executable.with_board(Board { edit: None, most_steps });
        let Some((trace, has_ended)) = self.jury.trace(runner, &build, case) else { return };
        if has_ended || !self.has_run.lock().is_empty() {
            self.note(&trace);
        }
    }

    fn note(&self, trace: &Trace) {
        let mut has_run = self.has_run.lock();
        let statements = has_run.len().max(trace.counts.len());
        has_run.resize(statements, false);
        trace.features().for_each(|(statement, _)| has_run[statement] = true);
    }

    /// `None` until a traced run has come to its end. One that was stopped says nothing of the rest.
    fn unseen(&self, traced: &Traced) -> Option<Vec<RangeInclusive<usize>>> {
        let has_run = self.has_run.lock();
        let is_seen =
            |statement| has_run.get(statement) == Some(&true) || !traced.is_probed(statement);
        (!has_run.is_empty()).then(|| traced.listing.never_run(is_seen))
    }

    fn has_seen_all(&self, traced: &Traced) -> bool {
        self.unseen(traced).is_some_and(|lines| lines.is_empty())
    }
}

impl Drop for Tracing<'_> {
    fn drop(&mut self) {
        self.programs.iter().for_each(|(program, _)| *program.judged().stand_in.write() = None);
    }
}
