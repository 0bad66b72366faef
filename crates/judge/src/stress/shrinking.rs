//! Makes a failure small, with the same verdict, within a budget of time.

use std::time::{Duration, Instant};

use anyhow::Result;
use verifier::random::{Extent, Plan};
use verifier::shrink::{self, Phase, Subject};

use super::Trial;
use crate::interrupt::{self, Interrupted};
use crate::jury::{Generator, Jury, Origin, Outcome, Verdict};
use crate::problem::case::Case;
use crate::process::{Launch, Limits, Runner};

const BUDGET: Duration = Duration::from_secs(10);
/// How long the random search for something smaller goes on after its last success.
const EXPLORING: Duration = Duration::from_secs(2);
/// Time-outs are first shrunk under this limit, because each one costs all of it.
const HASTY_LIMIT: Duration = Duration::from_millis(100);
const REPEATS: usize = 3;
/// How many seeds a generator program gets at each size, in each pass over the sizes.
const SEEDS_BY_PASS: [u64; 3] = [2, 12, 60];

pub struct Shrunk {
    pub outcome: Outcome,
    /// The same input has also had another verdict.
    pub is_flaky: bool,
    /// Time ran out, or the user pressed Ctrl-C, so a smaller input may exist.
    pub was_cut_short: bool,
}

struct Shrinking<'a> {
    jury: &'a Jury<'a>,
    solution: Launch,
    runner: Runner<'a>,
    best: Outcome,
    deadline: Instant,
    improved: Instant,
    error: Option<anyhow::Error>,
    observe: &'a dyn Fn(&Outcome),
}

pub fn shrink(
    jury: &Jury,
    solution: &Launch,
    failure: &Trial,
    observe: &dyn Fn(&Outcome),
) -> Result<Shrunk> {
    let (now, best) = (Instant::now(), failure.outcome.clone());
    let (solution, runner) = (solution.clone(), Runner::new());
    let mut shrinking = Shrinking {
        jury,
        solution,
        runner,
        best,
        deadline: now + BUDGET,
        improved: now,
        error: None,
        observe,
    };
    let is_flaky = match failure.outcome.verdict {
        Verdict::Fail => false,
        Verdict::TimeLimit => !shrinking.shrink_time_out(failure),
        _ => {
            !shrinking.repeats(failure.extent, REPEATS) || {
                shrinking.reduce(failure.plan);
                !shrinking.repeats(Extent::default(), REPEATS)
            }
        }
    };
    let was_cut_short = !shrinking.has_time(Phase::Reducing);
    match shrinking.error {
        Some(error) if !error.is::<Interrupted>() => Err(error),
        _ => Ok(Shrunk { outcome: shrinking.best, is_flaky, was_cut_short }),
    }
}

impl Shrinking<'_> {
    fn judge(&mut self, input: &str, extent: Extent) -> Option<Outcome> {
        let case = Case::unanswered(input.into());
        let judged =
            self.jury.try_case(&mut self.runner, &self.solution, case, Origin::Generated(extent));
        judged.map_err(|error| self.error = Some(error.into())).ok()
    }

    /// Whether the best input keeps its verdict. What could not be tried does not count against it.
    fn repeats(&mut self, extent: Extent, times: usize) -> bool {
        let (input, verdict) =
            (self.best.input().unwrap_or_default().to_owned(), self.best.verdict);
        let is_same = |again: Outcome| {
            again.verdict == verdict
                || again.verdict == Verdict::Unchecked
                    && matches!(verdict, Verdict::WrongAnswer | Verdict::Presentation)
        };
        (0..times).all(|_| self.judge(&input, extent).is_none_or(is_same))
    }

    /// Tells whether the time-out repeats.
    fn shrink_time_out(&mut self, failure: &Trial) -> bool {
        let limits = self.solution.limits;
        if limits.time > 2 * HASTY_LIMIT {
            self.solution.limits = Limits { time: HASTY_LIMIT, ..limits };
            self.reduce(failure.plan);
            self.solution.limits = limits;
            let small = std::mem::replace(&mut self.best, failure.outcome.clone());
            if self.fails(small.input().unwrap_or_default(), Extent::default()) {
                return true;
            }
            self.deadline = Instant::now() + BUDGET + 2 * limits.time;
        }
        self.reduce(failure.plan);
        self.best.input() != failure.outcome.input() || self.repeats(failure.extent, 1)
    }

    fn reduce(&mut self, plan: Plan) {
        self.improved = Instant::now();
        match self.jury.generator.as_ref().and_then(Generator::format) {
            Some(format) => shrink::shrink(format, plan, self),
            None => self.try_other_seeds(plan),
        }
    }

    /// A generator program has no choices to edit, so ask it for smaller sizes and other seeds.
    fn try_other_seeds(&mut self, found: Plan) {
        let (mut largest, mut seed) = (found.size, 0);
        for seeds in SEEDS_BY_PASS {
            let limit = largest;
            let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 8));
            for size in sizes.take_while(|&size| size < limit).chain([limit]) {
                for _ in 0..seeds {
                    if size > largest {
                        break;
                    }
                    if !self.has_time(if seeds == SEEDS_BY_PASS[0] {
                        Phase::Reducing
                    } else {
                        Phase::Exploring
                    }) {
                        return;
                    }
                    seed += 1;
                    let Ok(Some(made)) =
                        self.jury.generate(&mut self.runner, Plan { seed, size, ..found })
                    else {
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

impl Subject for Shrinking<'_> {
    fn fails(&mut self, input: &str, extent: Extent) -> bool {
        let same = self.judge(input, extent).filter(|outcome| outcome.verdict == self.best.verdict);
        let Some(outcome) = same else { return false };
        (self.observe)(&outcome);
        (self.best, self.improved) = (outcome, Instant::now());
        true
    }

    fn has_time(&self, phase: Phase) -> bool {
        let is_stale = phase == Phase::Exploring && self.improved.elapsed() > EXPLORING;
        self.error.is_none()
            && !interrupt::is_requested()
            && Instant::now() < self.deadline
            && !is_stale
    }
}
