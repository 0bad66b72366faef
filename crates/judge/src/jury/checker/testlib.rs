//! A checker program under testlib's convention: three paths in, an exit status out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use inputs::notation::Description;
use itertools::Itertools;
use runner::{Ending, Runner};

use super::interface::{AnswerNeed, Checker};
use crate::jury::helper::{blame, said};
use crate::jury::values;
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::case::Case;
use crate::program::{Executable, Ran};

/// `_pc(N)` exits with N, which collides with every other status. Only its message tells it apart.
const PARTIAL_CREDIT: &[u8] = b"partially correct";
pub const POINTS_STATUS: i32 = 7;
/// No problem takes this for a token.
const JUNK: &str = "?~?";

pub struct Testlib<'a> {
    program: Executable,
    description: Option<&'a Description>,
    /// Whether it has yet to show that it rejects junk: when it has no answer, and when it has one.
    is_doubted: [AtomicBool; 2],
    /// Once it has shown that it reads the answer, an acceptance without one is luck.
    reads_answer: AtomicBool,
    /// Whether it gets `--testset` and `--group`, as the validators of a Polygon package do.
    takes_group: bool,
}

impl Checker for Testlib<'_> {
    fn answer_need(&self) -> AnswerNeed {
        AnswerNeed::IfThereIsOne
    }

    fn program(&self) -> Option<&Executable> {
        Some(&self.program)
    }

    fn check(&self, runner: &mut Runner, case: &Case, output: &[u8]) -> Result<Outcome, Halt> {
        let answer = case.answer().map(|answer| answer.with_spaces().into_bytes());
        let ruling = self.rule(runner, case, output, answer.as_deref());
        match ruling {
            Ok(ruling) if ruling.verdict == Verdict::Accepted => Ok(self
                .doubt_acceptance(runner, case, output, answer.as_deref())?
                .unwrap_or(ruling)),
            Err(Halt::Cancelled) => ruling,
            _ if answer.is_some() => ruling,
            // It may have stumbled over the empty file. Whatever it rejects as its own answer is wrong.
            _ => match self.rule(runner, case, output, Some(output)) {
                Ok(again) if again.verdict == Verdict::Accepted => Ok(self.needs_answer()),
                again => again.or(ruling),
            },
        }
    }
}

impl<'a> Testlib<'a> {
    pub fn new(
        program: Executable,
        description: Option<&'a Description>,
        takes_group: bool,
        is_doubted: bool,
    ) -> Self {
        Self {
            program,
            description,
            takes_group,
            is_doubted: [is_doubted; 2].map(AtomicBool::new),
            reads_answer: AtomicBool::new(false),
        }
    }

    fn needs_answer(&self) -> Outcome {
        self.reads_answer.store(true, Relaxed);
        let why = format!(
            "{} needs an answer, and there is no brute or expected file",
            self.program.title()
        );
        Outcome::new(Verdict::Unchecked, why)
    }

    /// A checker that also accepts an empty or a garbled output has checked nothing.
    fn doubt_acceptance(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Outcome>, Halt> {
        let is_doubted = &self.is_doubted[usize::from(answer.is_some())];
        let right = answer.unwrap_or(output);
        if answer.is_none() && self.reads_answer.load(Relaxed) {
            return Ok(Some(self.needs_answer()));
        }
        if !is_doubted.load(Relaxed) {
            return Ok(None);
        }
        let lines = String::from_utf8_lossy(right);
        let garbled = lines
            .lines()
            .map(|line| line.split_whitespace().map(|_| JUNK).join(" ") + "\n")
            .join("");
        // Where the right output is blank, an empty one is right too, and nothing can be garbled.
        let wrong_outputs = match right.trim_ascii().is_empty() {
            true if answer.is_some() => return Ok(None),
            true => vec![("a garbled", JUNK)],
            false => vec![("an empty", ""), ("a garbled", &*garbled)],
        };
        for (kind, wrong) in wrong_outputs {
            let mut accepts = |answer| match self.rule(runner, case, wrong.as_bytes(), answer) {
                Err(Halt::Cancelled) => Err(Halt::Cancelled),
                ruling => Ok(ruling.is_ok_and(|ruling| ruling.verdict == Verdict::Accepted)),
            };
            if !accepts(answer)? {
                continue;
            }
            if answer.is_none() && (right.trim_ascii().is_empty() || !accepts(Some(right))?) {
                return Ok(Some(self.needs_answer()));
            }
            let advice = match self.program.is_function {
                true => "it must read the whole output, and assert what makes it right",
                false => "it must exit with 1 to reject one, whatever it prints",
            };
            return Err(Halt::fault(format!(
                "{} accepts {kind} output too; {advice}",
                self.program.title()
            )));
        }
        is_doubted.store(right.trim_ascii().is_empty(), Relaxed);
        Ok(None)
    }

    fn rule(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Outcome, Halt> {
        let run = self.ask(runner, case, output, answer)?;
        if run.ending == Ending::Exited(POINTS_STATUS) && !gives_partial_credit(&run) {
            return self.weigh_points(runner, case, &run);
        }
        match verdict_of(&run) {
            Some(Verdict::Accepted) => {
                Ok(Outcome::new(Verdict::Accepted, said(&run).unwrap_or_default()))
            }
            Some(verdict) => {
                let unexplained = || format!("{} rejects the output", self.program.title());
                Ok(Outcome::new(verdict, said(&run).unwrap_or_else(unexplained)))
            }
            None => Err(blame(&self.program, &run).into()),
        }
    }

    /// testlib's convention has no way to say that there is no answer, so the file is then empty.
    fn ask(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Ran, Halt> {
        let paths = [
            runner.write_scratch_file("input", case.input.as_bytes())?,
            runner.write_scratch_file("output", output)?,
            runner.write_scratch_file("answer", answer.unwrap_or_default())?,
        ];
        let values = values::argument(&self.program, self.description, runner, &case.input)?;
        let setup = case.setup.iter().filter(|_| self.takes_group);
        let group = setup.flat_map(|setup| &setup.validator_arguments).map(Into::into);
        Ok(self.program.run_with(runner, group.chain(paths).chain(values), b"")?)
    }

    /// A checker does not say how many points are full marks. They are what it gives the jury's own
    /// answer, provided that it gives less for no output at all.
    fn weigh_points(&self, runner: &mut Runner, case: &Case, run: &Ran) -> Result<Outcome, Halt> {
        let message = said(run).unwrap_or_else(|| format!("{} gives points", self.program.title()));
        let short_of =
            |why: String| Ok(Outcome::new(Verdict::WrongAnswer, format!("{message}; {why}")));
        let Some((given, answer)) = points(run).zip(case.answer()) else {
            return short_of("that is not known to be full marks".into());
        };
        let answer = answer.with_spaces().into_bytes();
        match points(&self.ask(runner, case, &answer, Some(&answer))?) {
            None => short_of("that is not full marks".into()),
            Some(full) if given < full => short_of(format!("the right answer gets {full}")),
            Some(full) if points(&self.ask(runner, case, b"", Some(&answer))?) >= Some(full) => {
                short_of("an empty output gets as many".into())
            }
            Some(_) => Ok(Outcome::new(Verdict::Accepted, message)),
        }
    }
}

/// `None` if the status is the jury's own failure.
pub fn verdict_of(run: &Ran) -> Option<Verdict> {
    match run.ending {
        _ if run.crash.is_some() => None,
        Ending::Exited(_) if gives_partial_credit(run) => Some(Verdict::WrongAnswer),
        Ending::Exited(0) => Some(Verdict::Accepted),
        Ending::Exited(1) => Some(Verdict::WrongAnswer),
        // 4 is output left over, and 8 output that ends too soon.
        Ending::Exited(2 | 4 | 8) => Some(Verdict::Presentation),
        _ => None,
    }
}

fn gives_partial_credit(run: &Ran) -> bool {
    run.errors.split(|&byte| byte == b'\n').any(|line| line.starts_with(PARTIAL_CREDIT))
}

/// From a message such as `points 2.5 almost`.
fn points(run: &Ran) -> Option<f64> {
    let message = String::from_utf8_lossy(&run.errors);
    let rest = message.lines().find_map(|line| line.strip_prefix("points "))?;
    let points = rest.split_whitespace().next()?.parse().ok();
    points.filter(|points: &f64| points.is_finite() && run.ending == Ending::Exited(POINTS_STATUS))
}
