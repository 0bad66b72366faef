//! Runs the cases of several suites as one parallel job.

use anyhow::Result;

use super::prepared::Suite;
use super::summary::Summary;
use crate::jury::Outcome;
use crate::parallel::{self, JobResult};
use crate::process::Runner;
use crate::shard::Shard;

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
            shard.holds(number) || !suites[suite as usize].is_built()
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
                return Ok(JobResult::End);
            };
            let suite = suite as usize;
            let case = case as usize;
            Ok(JobResult::Next((suite, case, self.suites[suite].judge(runner, case)?)))
        };
        let bytes_of = |(.., outcome): &(usize, usize, Outcome)| outcome.evidence_size();
        parallel::in_order(job, bytes_of, |(suite, case, outcome)| {
            // Other workers may have run on past a time-out, but one alone would not have.
            let outcome = self.suites[suite].skip(case).unwrap_or(outcome);
            observe(&self.suites[suite], case, &outcome)?;
            summaries[suite].add(&self.suites[suite], case, outcome);
            Ok(())
        })?;
        Ok(summaries)
    }
}
