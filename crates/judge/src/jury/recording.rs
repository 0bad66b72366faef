//! Holds a dialogue again, to learn what was said.

use std::time::Duration;

use super::brute::Origin;
use super::fault::Halt;
use super::members::Jury;
use super::outcome::{Outcome, Verdict};
use crate::problem::case::Case;
use crate::process::{Launch, Runner};

/// A solution that guesses at random may need a few goes to lose again.
const RECORDING_ATTEMPTS: usize = 3;
/// What a solution that was left waiting gets in a recording, beyond twice the time that it used.
const RECORDING_MARGIN: Duration = Duration::from_millis(100);

impl Jury<'_> {
    /// Recording slows a dialogue down, so the verdict comes from a run without it.
    pub(super) fn add_transcript(
        &self,
        runner: &mut Runner,
        submission: &Launch,
        case: &mut Case,
        outcome: &mut Outcome,
    ) -> Result<(), Halt> {
        let is_time_out = outcome.verdict == Verdict::TimeLimit;
        let limit = submission.limits.time;
        let enough = outcome.usage.filter(|_| is_time_out).map(|it| 2 * it.cpu + RECORDING_MARGIN);
        let submission = submission.with_time(enough.map_or(limit, |time| time.min(limit)));
        for _ in 0..if is_time_out { 1 } else { RECORDING_ATTEMPTS } {
            let again = self.run_passes(runner, &submission, case, Origin::Beyond, true)?;
            if again.verdict == outcome.verdict {
                outcome.evidence = again.evidence;
                if !is_time_out {
                    outcome.message = again.message;
                }
                return Ok(());
            }
        }
        if outcome.verdict.is_failure() {
            outcome.message +=
                "; the dialogue is not shown, as it ended differently when it was held again";
        }
        Ok(())
    }
}
