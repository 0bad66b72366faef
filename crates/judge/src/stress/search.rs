//! Runs the lanes on every worker, until an input fails or the budget is spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use inputs::search::{Lane, Lanes, Parents};
use parking_lot::{Condvar, Mutex};
use runner::Runner;
use runner::interrupt;

use super::budget::Budget;
use super::progress::{Next, Progress, TurnResult};
use super::tracing::Tracing;
use super::turns::{Turn, Turns};
use crate::jury::Jury;
use crate::outcome::{Found, Tally};
use crate::program::Program;

/// When the time is up, a solution on a large input may go on for this long: enough to pass a usual
/// time limit. On a small input it gets all of its limit, since only a hang is slow there.
const GRACE: Duration = Duration::from_secs(3);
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
pub(super) struct Shared<'a> {
    pub tracing: Tracing<'a>,
    pub progress: Mutex<Progress>,
    turn_ended: Condvar,
    /// Cleared for good if a forked run and a fresh one disagree.
    pub trusts_warm_runs: AtomicBool,
    /// The time that further checks have had, on small inputs and on large ones.
    pub examining: Mutex<[Duration; 2]>,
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
        let runner = &mut Runner::cancelled_when(&is_unwanted).reusing(&self.jury.launchers);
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

    pub(super) fn is_first_pass(&self, turn: Turn) -> bool {
        turn.lane == Lane::Bounds && turn.index < self.lanes.first_pass()
    }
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
