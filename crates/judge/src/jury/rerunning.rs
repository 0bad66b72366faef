//! Runs a case again in a program's checked build, and sorts out what that reports.

use std::time::Duration;

use runner::Runner;

use super::idioms;
use super::members::Jury;
use super::wraps::MeantWraps;
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::case::Case;
use crate::program::{Crash, CrashKind, Program, Variant};
use crate::role::Role;

/// A larger input would take a checked build too long.
pub const SMALL_INPUT_BYTES: usize = 32 << 10;
/// A checked build is many times slower, and says nothing about time. It gets this long, or the
/// program's own limit if that is less.
const MOST_TIME: Duration = Duration::from_secs(2);
/// This many stored cases show where a program wraps on purpose.
const TEACHING_CASES: usize = 10;

pub struct Rerun {
    pub played: Outcome,
    /// What ended the run, unless that was an overflow.
    pub fatal: Option<Crash>,
    pub wraps: Vec<Crash>,
}

impl Jury<'_> {
    /// `None` if the program has no checked build.
    pub(super) fn rerun(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<Option<Rerun>, Halt> {
        let Some(build) = program.variant(Variant::Inspected) else { return Ok(None) };
        let build = build.with_time(build.launch.limits.time.min(MOST_TIME));
        let played =
            runner.past_any_deadline(|runner| self.stage.play(runner, &build, case, false))?;
        let reported = build
            .survived(&played.evidence.errors)
            .into_iter()
            .chain(played.evidence.crash.clone());
        let reported = reported.map(|crash| Crash { is_from_inspection: true, ..crash });
        let (mut wraps, mut others): (Vec<_>, Vec<_>) =
            reported.partition(|it| it.kind == CrashKind::Overflow);
        wraps.retain(|wrap| !idioms::is_unsigned_midpoint(wrap));
        let fatal = others
            .pop()
            .filter(|it| played.verdict != Verdict::Fail && !idioms::is_end_of_range(it));
        Ok(Some(Rerun { played, fatal, wraps }))
    }

    /// An overflow on a case that is no hash's, even if its line has also wrapped on the way to a
    /// right answer. That is too little for a verdict, but worth a look.
    pub fn suspect_wrap(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Option<Crash> {
        let meant = self.meant_wraps(program);
        let rerun = (!meant.is_empty()).then(|| self.rerun(runner, program, case).ok())???;
        rerun.wraps.into_iter().find(|wrap| !idioms::is_hashing(wrap))
    }

    pub(super) fn meant_wraps(&self, program: &Program) -> &MeantWraps {
        &self.meant_wraps[usize::from(program.judged().role != Role::Solution)]
    }

    /// The first overflow at a place where the program has not also wrapped on its way to a right answer.
    pub(super) fn first_unmeant(
        &self,
        runner: &mut Runner,
        program: &Program,
        wraps: &[Crash],
    ) -> Option<Crash> {
        let meant = self.meant_wraps(program);
        if !wraps.is_empty() {
            meant.has_learnt.get_or_init(|| {
                let cases = self.problem.cases.list().ok();
                let cases = cases.iter().flat_map(|cases| cases.readable().take(TEACHING_CASES));
                for case in
                    cases.filter(|it| it.input.len() <= SMALL_INPUT_BYTES && it.answer().is_some())
                {
                    let learnt = runner
                        .past_any_deadline(|runner| self.wraps_if_right(runner, program, &case));
                    meant.add(learnt.unwrap_or_default());
                }
            });
        }
        wraps.iter().find(|wrap| !meant.holds(wrap)).cloned()
    }

    fn wraps_if_right(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<Vec<Crash>, Halt> {
        let mut played = self.stage.play(runner, program.judged(), case, false)?;
        if let Some(checker) =
            self.stage.checker.as_ref().filter(|_| played.verdict == Verdict::Unchecked)
        {
            played = checker.check(runner, case, played.output())?;
        }
        match played.verdict {
            Verdict::Accepted => {
                Ok(self.rerun(runner, program, case)?.map(|it| it.wraps).unwrap_or_default())
            }
            _ => Ok(Vec::new()),
        }
    }
}
