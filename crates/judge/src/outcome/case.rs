//! What became of one case.

use rewrite::Trace;
use runner::Usage;
use verifier::{Mistake, MistakeKind};

use crate::problem::case::{Answer, Case, Expected};
use crate::problem::scoring::Score;
use crate::problem::verdict::Verdict;
use crate::program::{Crash, Frame, Ran};

const OUTPUT_START_BYTES: usize = 256;

#[derive(Debug, Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub message: String,
    /// Something about an accepted output that a stricter judge would mind.
    pub caution: Option<&'static str>,
    /// `None` if the solution was not run.
    pub usage: Option<Usage>,
    /// How many cases the input packs.
    pub packed: usize,
    /// What the checker awarded, if it said.
    pub score: Option<Score>,
    /// All that a Kattis validator wrote for the judges.
    pub judge_message: String,
    pub evidence: Box<Evidence>,
}

/// The texts behind a verdict, which may be large.
#[derive(Debug, Clone, Default)]
pub struct Evidence {
    pub case: Option<Case>,
    /// The line of an illegal input that breaks a constraint.
    pub input_line: Option<usize>,
    pub output: Option<Vec<u8>>,
    /// The standard error of the solution, or else of the helper at fault.
    pub errors: Vec<u8>,
    pub crash: Option<Crash>,
    /// What ran of the solution, if it had probes.
    pub trace: Option<Trace>,
    /// The check that needs no answer, if one of those has failed.
    pub failed_check: Option<CrossCheck>,
    pub mistake: Option<Mistake>,
    /// What to add to the message if a checker rejects the output.
    pub hint: Option<String>,
    /// The solution's lines start with `> `, and the interactor's with `< `.
    pub dialogue: Option<Vec<u8>>,
    /// What the checker gave the solution to read, if it failed in a later pass than the first.
    pub pass_input: Option<String>,
}

/// A way to show that a solution is wrong by its own outputs, where only one answer is right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CrossCheck {
    /// Each case of an input is run by itself.
    Alone,
    /// The input is run again, and in another build.
    Again,
}

impl CrossCheck {
    pub const ALL: [Self; 2] = [Self::Alone, Self::Again];
}

impl Outcome {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            caution: None,
            usage: None,
            packed: 1,
            score: None,
            judge_message: String::new(),
            evidence: Box::default(),
        }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, "")
    }

    /// The fault of a case, a helper or the machine.
    pub fn fault(message: impl Into<String>) -> Self {
        Self::new(Verdict::Fail, message)
    }

    pub fn of_mistake(mistake: Mistake) -> Self {
        let verdict = match mistake.kind {
            MistakeKind::WrongAnswer => Verdict::WrongAnswer,
            MistakeKind::Presentation => Verdict::Presentation,
        };
        Self::new(verdict, mistake.to_string()).with(|evidence| evidence.mistake = Some(mistake))
    }

    pub fn with(mut self, add: impl FnOnce(&mut Evidence)) -> Self {
        add(&mut self.evidence);
        self
    }

    /// Adds the standard error of a run, and its crash.
    pub fn with_errors_of(self, ran: &Ran) -> Self {
        self.with(|evidence| {
            (evidence.errors, evidence.crash) = (ran.errors.clone(), ran.crash.clone())
        })
    }

    /// This run, with the verdict that a checker gives its output.
    pub fn ruled(self, mut ruling: Self) -> Self {
        ruling.message.extend(self.evidence.hint.clone().filter(|_| ruling.verdict.is_failure()));
        let evidence = Evidence { mistake: ruling.evidence.mistake, ..*self.evidence };
        Self { usage: self.usage, packed: self.packed, evidence: evidence.into(), ..ruling }
    }

    pub fn without_evidence(&self) -> Self {
        let (message, judge_message) = (self.message.clone(), self.judge_message.clone());
        Self { message, judge_message, evidence: Box::default(), ..*self }
    }

    pub fn forget_traces(&mut self) {
        self.evidence.trace = None;
        if let Some(Case { expected: Expected::Known(answer), .. }) = &mut self.evidence.case {
            answer.trace = None;
        }
    }

    pub fn evidence_size(&self) -> usize {
        let Evidence { output, errors, dialogue, .. } = &*self.evidence;
        let answers = output.as_ref().map_or(0, Vec::len) + self.answer().map_or(0, Answer::size);
        self.input_size() + answers + errors.len() + dialogue.as_ref().map_or(0, Vec::len)
    }

    pub fn input_size(&self) -> usize {
        self.input().map_or(0, str::len)
    }

    pub fn input(&self) -> Option<&str> {
        Some(&self.evidence.case.as_ref()?.input)
    }

    /// The line of the user's own at which the run went wrong, if that is known.
    pub fn crash_place(&self) -> Option<&Frame> {
        self.evidence.crash.as_ref()?.place()
    }

    pub fn output(&self) -> &[u8] {
        self.evidence.output.as_deref().unwrap_or_default()
    }

    /// Enough of the output to tell what kind of answer it is.
    pub fn start_of_output(&self) -> &[u8] {
        &self.output()[..self.output().len().min(OUTPUT_START_BYTES)]
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.evidence.case.as_ref()?.answer()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::case::AnswerSource;

    #[test]
    fn every_text_of_the_evidence_counts_towards_its_size() {
        let outcome = Outcome::new(Verdict::WrongAnswer, "").with(|evidence| {
            let answer = Answer::new("1".repeat(100), AnswerSource::Flag);
            evidence.case = Some(Case::saved("11\n", Some(answer)));
            evidence.output = Some(vec![0; 20]);
            evidence.errors = vec![0; 4000];
            evidence.dialogue = Some(vec![0; 50_000]);
        });
        assert_eq!(outcome.evidence_size(), 54_123);
    }
}
