//! Gathers inputs with known answers, some that the solution fails and some that it passes.

use std::collections::HashMap;
use std::time::Duration;

use inputs::search::{InputRequest, Lane};
use itertools::Itertools;
use rewrite::{Board, Trace};
use runner::Runner;

use super::inquiry::Inquiry;
use crate::jury::Need;
use crate::outcome::{CrossCheck, Outcome, Verdict};
use crate::problem::case::{Answer, Case, Expected};
use crate::program::Traced;

/// Edits of a failing input are the likeliest to fail too, and those that pass are the most telling.
const LANES: [Lane; 8] = {
    use Lane::*;
    [Mutated, Small, Mutated, Tiny, Mutated, LargeValues, Small, MidSized]
};
/// The inputs come in rounds, so that later ones can be edits of the failures among the earlier.
const ROUND_INPUTS: usize = 96;
const MOST_ROUNDS: usize = 8;
/// More rounds are made only while there are fewer failing inputs than this.
const ENOUGH_FAILING: usize = 24;
const LEAST_ROUNDS: usize = 3;
const TELLING_MARGIN: f64 = 0.1;
const MOST_STORED: usize = 30;
/// Each input is run thousands of times, so one that is much larger than the failure is left out.
const SMALL_INPUT_BYTES: usize = 2000;
/// A failure is costly if it takes this many times the steps of a quick run.
const COSTLY_FACTOR: u64 = 4;

pub struct Sample {
    /// With its answer, unless the solution has crashed on it.
    pub case: Case,
    pub trace: Trace,
    pub time: Duration,
}

#[derive(Default)]
pub struct Survey {
    /// The failure that is being explained comes first.
    pub failing: Vec<Sample>,
    pub passing: Vec<Sample>,
    /// Whether that failure takes so long that few edits can be tried on it. The other inputs are
    /// then all quick.
    pub is_costly: bool,
}

pub struct Surveyor<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub traced: &'a Traced,
    /// Whether the answers are the solution's own, for each case by itself.
    pub is_held_to_itself: bool,
}

impl<'a> Surveyor<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, traced: &'a Traced, failure: &Outcome) -> Self {
        Self {
            inquiry,
            traced,
            is_held_to_itself: failure.evidence.failed_check == Some(CrossCheck::Alone),
        }
    }

    /// It has no failing input if the traced build does not fail this case.
    pub fn survey(&self, failure: &Case, time: Duration) -> Survey {
        let (inquiry, mut survey) = (self.inquiry, Survey::default());
        survey.add(inquiry.with_runner(|runner| self.sample(runner, failure.clone(), u64::MAX)));
        let Some(first) = survey.failing.first() else { return survey };
        let (steps, quick) = (first.trace.steps(), self.traced.quick_steps());
        survey.is_costly = steps > COSTLY_FACTOR * quick;
        let most_steps = if survey.is_costly { quick } else { quick.max(4 * steps) };
        let most_bytes =
            SMALL_INPUT_BYTES.max(if survey.is_costly { 0 } else { 2 * failure.input.len() });
        let cases = inquiry.jury.problem.cases.list().ok();
        let stored = cases.iter().flat_map(|cases| cases.readable().take(MOST_STORED));
        let stored = stored.filter(|case| case.input.len() <= most_bytes).collect_vec();
        survey.add(inquiry.in_parallel(stored.len(), time, |runner, index| {
            self.sample(runner, stored[index].clone(), most_steps)
        }));

        let jury = inquiry.jury;
        let Some(generator) = jury
            .generator
            .as_ref()
            .filter(|_| jury.problem.knows_answers() || self.is_held_to_itself)
        else {
            return survey;
        };
        let (lanes, end) =
            (generator.lanes(inquiry.options.clone()), inquiry.time_left().saturating_sub(time));
        for round in 0..MOST_ROUNDS {
            if round >= LEAST_ROUNDS && survey.failing.len() >= ENOUGH_FAILING {
                break;
            }
            inquiry.show(&format!(
                "{} failing inputs, {} passing",
                survey.failing.len(),
                survey.passing.len()
            ));
            let samples = inquiry.in_parallel(
                ROUND_INPUTS,
                inquiry.time_left().saturating_sub(end),
                |runner, index| {
                    let (lane, number) = (LANES[index % LANES.len()], round * ROUND_INPUTS + index);
                    let lane =
                        if survey.is_costly && lane == Lane::Mutated { Lane::Small } else { lane };
                    let parent = (lane == Lane::Mutated)
                        .then(|| &*survey.failing[number / 2 % survey.failing.len()].case.input);
                    let request = InputRequest {
                        lane,
                        index: number as u64 / 2,
                        caps: jury.reach().caps(),
                        parent,
                    };
                    let made = jury.generate_in_lane(runner, &lanes, request).ok()??;
                    let case = (made.text.len() <= most_bytes)
                        .then(|| Case::generated(made.text, made.extent))?;
                    self.sample(runner, case, most_steps)
                },
            );
            survey.add(samples);
        }
        survey.mix_answers();
        survey
    }

    /// Tells too whether it fails. `None` if it has no answer, or passes a limit.
    pub fn sample(
        &self,
        runner: &mut Runner,
        mut case: Case,
        most_steps: u64,
    ) -> Option<(Sample, bool)> {
        let Inquiry { jury, solution, .. } = self.inquiry;
        if self.is_held_to_itself && case.answer().is_none() {
            case.expected = Expected::Known(jury.answer_alone(runner, solution.judged(), &case)?);
        }
        let build = self.traced.executable.with_board(Board { edit: None, most_steps });
        let build = build.with_time(build.launch.limits.time.min(self.inquiry.time_left()));
        let outcome = jury.try_case(runner, &build, case, Need::IfQuick).ok()?;
        let trace = outcome.evidence.trace?;
        let is_failing = match outcome.verdict {
            Verdict::Accepted => false,
            Verdict::WrongAnswer | Verdict::Presentation => true,
            // A run that has used up its steps ends as a crash does.
            Verdict::RuntimeError if trace.steps() < most_steps => true,
            _ => return None,
        };
        let sample = Sample { case: outcome.evidence.case?, trace, time: outcome.usage?.cpu };
        Some((sample, is_failing))
    }
}

impl Survey {
    pub fn add(&mut self, samples: impl IntoIterator<Item = (Sample, bool)>) {
        for (sample, is_failing) in samples {
            let known = if is_failing { &mut self.failing } else { &mut self.passing };
            if known.iter().all(|other| other.case.input != sample.case.input) {
                known.push(sample);
            }
        }
    }

    /// Deals the passing inputs out by their answers, so that the first few differ. If nearly all were
    /// "No", an edit that always says so would seem harmless.
    fn mix_answers(&mut self) {
        let mut seen: HashMap<String, usize> = HashMap::new();
        self.passing.sort_by_cached_key(|sample| {
            let times =
                seen.entry(sample.case.answer().map(Answer::tidy).unwrap_or_default()).or_default();
            *times += 1;
            *times
        });
    }

    /// How many of the failing inputs run a statement, and how many of the passing ones.
    pub fn runs_of(&self, statement: usize) -> [usize; 2] {
        [&self.failing, &self.passing]
            .map(|all| all.iter().filter(|it| it.trace.ran(statement)).count())
    }

    /// Whether the failing inputs run a statement clearly more often than the passing ones do.
    pub fn is_telling(&self, statement: usize) -> bool {
        let [failing, passing] = self.runs_of(statement);
        let share = |count: usize, all: &[Sample]| count as f64 / all.len().max(1) as f64;
        share(failing, &self.failing) > share(passing, &self.passing) + TELLING_MARGIN
    }

    /// From 0 to 1: how far running a statement goes with failing. This is Ochiai's measure.
    pub fn suspicion(&self, statement: usize) -> f64 {
        let [failing, passing] = self.runs_of(statement);
        failing as f64 / ((self.failing.len() * (failing + passing)).max(1) as f64).sqrt()
    }
}
