//! Judges one case: validates its input, has the submission run, and checks the output.

use rewrite::Trace;
use runner::Runner;
use runner::interrupt::Interrupted;

use super::answers::Need;
use super::checker::{AnswerNeed, Checker};
use super::helper::text_from;
use super::members::Jury;
use super::stage::with_silent_crash;
use crate::files;
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::Checking;
use crate::problem::case::{Answer, AnswerSource, Case, Expected};
use crate::program::Executable;

/// So many stored cases test a brute, if they are no longer than this.
const SAMPLE_PROBES: usize = 4;
const SAMPLE_BYTES: usize = 2000;

impl Jury<'_> {
    /// Runs a submission on a case, and checks its output.
    pub fn try_case(
        &self,
        runner: &mut Runner,
        submission: &Executable,
        case: Case,
        need: Need,
    ) -> Result<Outcome, Interrupted> {
        self.validate_then(runner, case, |runner, case| {
            // The jury may need the answer during the run. It also shows that the case can be won.
            if self.problem.is_interactive_or_multi_pass() {
                case.expected = self.find_answer(runner, case, need)?;
            }
            let played = self.stage.play(runner, submission, case, false)?;
            self.check(runner, case, played, need)
        })
    }

    /// Checks an output that was made elsewhere.
    pub fn try_output(
        &self,
        runner: &mut Runner,
        case: Case,
        output: Vec<u8>,
    ) -> Result<Outcome, Interrupted> {
        self.validate_then(runner, case, |runner, case| {
            let is_checkable = matches!(self.problem.checking, Checking::Testlib);
            if self.problem.is_interactive_or_multi_pass() && !is_checkable {
                let why =
                    "one output cannot show a run that takes turns with the jury; use `judge test`";
                return Ok(Outcome::new(Verdict::Unchecked, why));
            }
            let played = Outcome::new(Verdict::Unchecked, "").with(|it| it.output = Some(output));
            self.check(runner, case, played, Need::Always)
        })
    }

    /// Holds the brute to a stored case. It is unchecked if the brute is too slow for the case, if
    /// there is no brute, or if nothing else knows the answer.
    pub fn try_brute(&self, runner: &mut Runner, case: Case) -> Result<Outcome, Interrupted> {
        self.validate_then(runner, case, |runner, case| {
            let unchecked = Ok(Outcome::new(Verdict::Unchecked, ""));
            let can_check = case.answer().is_some() || self.answer_need() == AnswerNeed::Never;
            let Some(brute) = self.answers.brute.as_ref().filter(|_| can_check) else {
                return unchecked;
            };
            let Some(played) = self.answers.play(&self.stage, runner, case, Need::IfQuick)? else {
                return unchecked;
            };
            let brute = brute.judged();
            let text = text_from(brute, played.output())?;
            // An answer is read with or without the spaces at its line ends, so either may pass.
            let given = Answer::new(text, AnswerSource::Brute(brute.title()));
            let mut outcome = Outcome::accepted();
            for output in [given.with_spaces(), given.tidy()] {
                let played = played.clone().with(|evidence| evidence.output = Some(output.into()));
                outcome = match self.problem.comparison_for_brute() {
                    Some(loose) => {
                        played.clone().ruled(loose.check(runner, case, played.output())?)
                    }
                    None => self.check(runner, case, played, Need::Never)?,
                };
                if !outcome.verdict.is_failure() {
                    return Ok(outcome);
                }
            }
            let message = format!("{} fails this stored case: {}", brute.title(), outcome.message);
            Ok(Outcome { verdict: Verdict::Fail, message, usage: None, ..outcome })
        })
    }

    /// A brute that gets a sample wrong, or has not been filled in yet, must convict nobody.
    fn ensure_brute_passes_samples(&self, runner: &mut Runner) -> Result<(), Halt> {
        if self.brutes_failure.get().is_none() {
            let cases = self.problem.cases.list().ok();
            let stored = cases.iter().flat_map(|cases| cases.readable().take(SAMPLE_PROBES));
            let mut failure = None;
            for case in stored.filter(|it| it.answer().is_some() && it.input.len() <= SAMPLE_BYTES)
            {
                let outcome = runner.past_any_deadline(|runner| self.try_brute(runner, case));
                let outcome = outcome.map_err(|_| Halt::Cancelled)?;
                // An illegal case is not the brute's fault, and has a report of its own.
                if outcome.verdict.is_failure() && outcome.evidence.output.is_some() {
                    failure.get_or_insert(outcome.message);
                }
            }
            self.brutes_failure.get_or_init(|| failure);
        }
        self.brutes_failure.get().cloned().flatten().map_or(Ok(()), |why| {
            Err(Halt::fault(why.replacen("this stored case", "a stored case", 1)))
        })
    }

    /// Runs a program for its time alone.
    pub fn time(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
    ) -> Result<Outcome, Halt> {
        self.stage.time(
            runner,
            program,
            &Case { setup: self.problem.setup_of(Some(case)), ..case.clone() },
        )
    }

    /// Runs a probed build on a legal case, for its trace alone. Tells too whether it ended well.
    pub fn trace(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
    ) -> Option<(Trace, bool)> {
        let played = self.stage.play(runner, program, case, false).ok()?;
        Some((played.evidence.trace?, !played.verdict.is_failure()))
    }

    /// Calls `judge` only if the case is legal, and adds the case to the evidence.
    fn validate_then(
        &self,
        runner: &mut Runner,
        mut case: Case,
        judge: impl FnOnce(&mut Runner, &mut Case) -> Result<Outcome, Halt>,
    ) -> Result<Outcome, Interrupted> {
        case.setup = self.problem.setup_of(Some(&case));
        // Only a format can show that spaces at the end of a line mean nothing.
        let has_spaces = || case.input.contains(" \n") || case.input.contains("\t\n");
        if self.problem.format().is_some() && has_spaces() {
            case.input = files::tidy(&case.input);
        }
        let judged = self
            .validate(runner, &case)
            .and_then(|packed| Ok(Outcome { packed, ..judge(runner, &mut case)? }));
        let mut outcome = judged.or_else(Halt::into_outcome)?;
        if outcome.verdict.is_failure() {
            outcome.message.extend(case.pasting_hint());
        }
        Ok(outcome.with(|evidence| evidence.case = Some(case)))
    }

    /// Returns how many cases the input packs.
    pub fn validate(&self, runner: &mut Runner, case: &Case) -> Result<usize, Halt> {
        let charge = match self.problem.description {
            Some(_) => "the input description rejects this input",
            None => "the input is illegal",
        };
        let packed = self.problem.format().map_or(Ok(1), |format| format.validate(&case.input));
        let packed = packed.map_err(|violation| Halt::illegal(charge, violation))?;
        self.validators.ensure_legal(runner, case)?;
        self.confirm_answer(case)?;
        Ok(packed)
    }

    fn answer_need(&self) -> AnswerNeed {
        self.stage.checker.as_ref().map_or(AnswerNeed::Never, |checker| checker.answer_need())
    }

    /// Checks the output of a run, unless that has its verdict already.
    pub(super) fn check(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        played: Outcome,
        need: Need,
    ) -> Result<Outcome, Halt> {
        if played.verdict != Verdict::Unchecked {
            return Ok(with_silent_crash(played));
        }
        let output = played.output();
        let ruling = self.rule_on(runner, case, output, need)?;
        Ok(with_silent_crash(played.ruled(ruling)))
    }

    fn rule_on(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        output: &[u8],
        need: Need,
    ) -> Result<Outcome, Halt> {
        let unchecked = |why: String| Ok(Outcome::new(Verdict::Unchecked, why));
        let Some(checker) = &self.stage.checker else {
            return unchecked("no checker was built".into());
        };
        if case.answer().is_none() && checker.answer_need() != AnswerNeed::Never {
            case.expected = self.find_answer(runner, case, need)?;
            match &case.expected {
                Expected::Known(Answer { source: AnswerSource::Brute(title), .. })
                    if !self.answers.has_printed() =>
                {
                    self.ensure_brute_prints(runner, title)?;
                }
                Expected::Known(_) => self.confirm_answer(case)?,
                Expected::BeyondReach(why) => return unchecked(why.clone()),
                Expected::Unknown if checker.answer_need() == AnswerNeed::IfThereIsOne => {}
                Expected::Unknown => return unchecked("there is no brute or checker".into()),
            }
        }
        let is_brutes = case.has_computed_answer();
        let ruling = match is_brutes.then(|| self.problem.comparison_for_brute()).flatten() {
            Some(loose) => loose.check(runner, case, output)?,
            None => checker.check(runner, case, output)?,
        };
        if ruling.verdict.is_failure() && is_brutes && matches!(need, Need::Always | Need::IfQuick)
        {
            self.confirm_answer_format(runner, checker.as_ref(), case)?;
            self.ensure_brute_passes_samples(runner)?;
            if let Some(why) = self.doubt_brute(runner, case)? {
                case.expected = Expected::BeyondReach(why.clone());
                return unchecked(why);
            }
        }
        Ok(ruling)
    }
}
