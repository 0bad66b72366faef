//! Where the answer to a case comes from: the case itself, or else the slow but sure brute.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use runner::Runner;

use super::helper::text_from;
use super::reach::Reach;
use super::stage::{Stage, with_silent_crash};
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::case::{Answer, AnswerSource, Case, Expected};
use crate::program::{Crash, Program};

/// How long a brute gets for an input that it may leave unanswered, on top of its fixed cost.
const PATIENCE: Duration = Duration::from_secs(1);
/// A brute that is slow on an input this short may be slow whatever its input, as with a sieve.
const SHORT_INPUT_BYTES: usize = 200;

/// How much a case needs an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The brute gets all of its time, whatever its reach.
    Always,
    /// The case may stay unchecked, so the brute gets little time, and only within its reach.
    IfQuick,
    /// The same, and the brute's answer is not doubted: a failure is only a step towards another.
    Hastily,
    /// The brute is not asked.
    Never,
}

pub struct Answers {
    pub brute: Option<Program>,
    reach: Mutex<Reach>,
    /// Its quickest run so far, which is taken for its fixed cost.
    quickest: Mutex<Option<Duration>>,
    has_printed: AtomicBool,
    /// Whether it has shown that it does not try every subset.
    pub is_polynomial: AtomicBool,
    /// What first went wrong with the brute beyond its reach, other than its time.
    flaw: OnceLock<String>,
}

impl Answers {
    pub fn new(brute: Option<Program>) -> Self {
        Self {
            brute,
            reach: Mutex::default(),
            quickest: Mutex::default(),
            has_printed: AtomicBool::new(false),
            is_polynomial: AtomicBool::new(false),
            flaw: OnceLock::new(),
        }
    }

    pub fn reach(&self) -> Reach {
        *self.reach.lock()
    }

    fn patience(&self) -> Duration {
        // The fixed cost itself varies from run to run.
        PATIENCE + self.quickest.lock().unwrap_or_default() * 5 / 4
    }

    pub fn title(&self) -> String {
        self.brute.as_ref().map(|brute| brute.judged().title()).unwrap_or_default()
    }

    pub fn flaw(&self) -> Option<String> {
        self.flaw.get().cloned()
    }

    pub fn stay_below(&self, length: u64) {
        self.reach.lock().cap_length(length);
    }

    /// Notes that the brute goes wrong on a case. If the case is large, the search stays below it.
    /// If it is tiny, the brute is at fault. Returns why the case has no answer.
    pub fn give_up(&self, case: &Case, flaw: Crash) -> Result<String, Halt> {
        let why = format!("{} goes wrong{}", self.title(), flaw.place_and_cause());
        if case.extent.is_some_and(Reach::is_tiny) {
            return Err(Outcome::fault(why).with(|evidence| evidence.crash = Some(flaw)).into());
        }
        self.reach.lock().note_too_much(case);
        self.flaw.get_or_init(|| why.clone());
        Ok(why)
    }

    /// Asks the brute whatever its reach, and learns nothing.
    pub fn is_too_slow_for(
        &self,
        stage: &Stage,
        runner: &mut Runner,
        case: &Case,
    ) -> Result<bool, Halt> {
        let Some(brute) = &self.brute else { return Ok(false) };
        let played = stage.play(runner, &brute.judged().with_time(self.patience()), case, false)?;
        Ok(played.verdict == Verdict::TimeLimit)
    }

    /// Whether any answer of the brute so far was more than blank.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    /// The best answer that can be had.
    pub fn find(
        &self,
        stage: &Stage,
        runner: &mut Runner,
        case: &Case,
        need: Need,
    ) -> Result<Expected, Halt> {
        let (Expected::Unknown, Some(brute)) = (&case.expected, &self.brute) else {
            return Ok(case.expected.clone());
        };
        let brute = brute.judged();
        let Some(played) = self.play(stage, runner, case, need)?.map(with_silent_crash) else {
            return Ok(Expected::BeyondReach(format!("too large for {}", brute.title())));
        };
        if played.verdict.is_failure() {
            let message = format!("{} fails this case: {}", brute.title(), played.message);
            return Err(Outcome { verdict: Verdict::Fail, message, usage: None, ..played }.into());
        }
        let text = text_from(brute, played.output())?;
        let mut answer = Answer::new(text, AnswerSource::Brute(brute.title()));
        answer.trace = played.evidence.trace.map(Into::into);
        self.has_printed.fetch_or(!answer.is_blank(), Relaxed);
        Ok(Expected::Known(answer))
    }

    /// Has the brute meet a case as a submission does. `None` if the case is too much for it.
    pub fn play(
        &self,
        stage: &Stage,
        runner: &mut Runner,
        case: &Case,
        need: Need,
    ) -> Result<Option<Outcome>, Halt> {
        let reach = self.reach();
        let is_asked = need == Need::Always || need != Need::Never && reach.covers_case(case);
        let Some(brute) = self.brute.as_ref().filter(|_| is_asked).map(Program::judged) else {
            return Ok(None);
        };
        // A brute that cannot answer its first generated input is broken. Another worker may have
        // had an answer from it by the time this run ends.
        let may_give_up =
            || need != Need::Always && (case.extent.is_none() || self.reach().answered.is_some());
        // A dialogue is slow on account of its interactor, too.
        let is_cost_known = self.quickest.lock().is_some() || case.input.len() > SHORT_INPUT_BYTES;
        let played =
            match may_give_up() && is_cost_known && !stage.problem.is_interactive_or_multi_pass() {
                true => stage.play(runner, &brute.with_time(self.patience()), case, false)?,
                false => stage.play(runner, brute, case, false)?,
            };
        let is_too_much = matches!(played.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        if is_too_much && (need == Need::Always || may_give_up()) {
            self.reach.lock().note_too_much(case);
            return Ok(None);
        }
        if let Some(usage) = played.usage.filter(|_| !played.verdict.is_failure()) {
            let mut quickest = self.quickest.lock();
            *quickest = quickest.iter().copied().chain([usage.cpu.max(usage.wall)]).min();
        }
        if let Some(extent) = case.extent.filter(|_| !played.verdict.is_failure()) {
            self.reach.lock().note_answer(extent);
        }
        Ok(Some(played))
    }
}
