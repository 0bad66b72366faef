//! The one way through: validate, run, check. Nothing here prints.

mod generating;
mod helper;
mod outcome;
mod reach;

use anyhow::{Result, bail};
use parking_lot::{Mutex, MutexGuard};
use verifier::Violation;
use verifier::compare::Layout;
use verifier::random::{Extent, Plan};

use self::helper::Helper;
pub use self::outcome::{Evidence, Outcome, Ruling, Verdict};
use self::reach::{PATIENCE, Reach};
use crate::problem::cases::{Case, Cases, Expected};
use crate::problem::{Problem, Role};
use crate::process::{Ending, Limits, Runner};
use crate::program::{CompileError, Program};

/// A problem with its helpers built.
pub struct Jury<'a> {
    pub problem: &'a Problem,
    brute: Option<Helper>,
    generator: Option<Helper>,
    validator: Option<Helper>,
    checker: Option<Helper>,
    reach: Mutex<Reach>,
}

/// A solution, and the limits that it runs under.
#[derive(Clone)]
pub struct Entry {
    pub program: Program,
    pub limits: Limits,
}

impl Entry {
    /// A source that does not compile is a [`Ruling`] of CE.
    pub fn build(problem: &Problem) -> Result<Self> {
        let limits = problem.config.limits;
        match problem.solution()?.build(&problem.compilers, limits.memory_kb) {
            Ok(program) => Ok(Self { program, limits }),
            Err(error) => {
                let error = error.downcast::<CompileError>()?;
                let outcome = Outcome::new(Verdict::CompileError, error.to_string());
                bail!(Ruling(outcome.with(|evidence| evidence.errors = error.log)))
            }
        }
    }
}

/// Where an input came from, which decides what happens when nothing can check its answer.
#[derive(Clone, Copy)]
pub enum Origin {
    Stored,
    Generated(Extent),
}

impl<'a> Jury<'a> {
    /// Builds the helpers with these roles. One that does not compile is a [`Ruling`] of FAIL.
    pub fn summon(problem: &'a Problem, roles: &[Role]) -> Result<Self> {
        let build = |role: Role| {
            if roles.contains(&role) { Helper::build(problem, role) } else { Ok(None) }
        };
        let ((brute, generator), (validator, checker)) = rayon::join(
            || rayon::join(|| build(Role::Brute), || build(Role::Generator)),
            || rayon::join(|| build(Role::Validator), || build(Role::Checker)),
        );
        let (brute, generator, validator, checker) = (brute?, generator?, validator?, checker?);
        Ok(Self { problem, brute, generator, validator, checker, reach: Mutex::default() })
    }

    /// Builds the helpers and the solution side by side.
    pub fn with_entry(problem: &'a Problem, roles: &[Role]) -> Result<(Self, Entry)> {
        let (jury, entry) = rayon::join(|| Self::summon(problem, roles), || Entry::build(problem));
        Ok((jury?, entry?))
    }

    pub fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock()
    }

    pub fn try_stored(
        &self,
        runner: &mut Runner,
        entry: &Entry,
        cases: &Cases,
        index: usize,
    ) -> Result<Outcome> {
        match cases.load(index) {
            Ok(case) => self.try_case(runner, entry, case, Origin::Stored),
            Err(error) => Ok(Ruling::fail(format!("{error:#}"), Vec::new()).0),
        }
    }

    /// Also returns the plan that gave the input.
    pub fn try_plan(
        &self,
        runner: &mut Runner,
        entry: &Entry,
        plan: Plan,
    ) -> Result<(Outcome, Plan, Extent)> {
        match self.generate(runner, plan) {
            Ok(made) => {
                let case = Case { input: made.text, expected: None };
                Ok((
                    self.try_case(runner, entry, case, Origin::Generated(made.extent))?,
                    made.plan,
                    made.extent,
                ))
            }
            Err(error) => Ok((Ruling::catch(error)?, plan, Extent::default())),
        }
    }

    pub fn try_case(
        &self,
        runner: &mut Runner,
        entry: &Entry,
        case: Case,
        origin: Origin,
    ) -> Result<Outcome> {
        self.admit(runner, case, |runner, case| {
            let run = runner.feed(case.input.as_bytes())?.run(&entry.program, &[], entry.limits)?;
            let outcome = match Verdict::of(&run) {
                Some(verdict) => Outcome::new(verdict, format!("the solution {}", run.describe())),
                None => self.check(runner, case, &run.output, origin)?,
            };
            let add_run = |evidence: &mut Evidence| {
                (evidence.output, evidence.errors) = (Some(run.output), run.errors)
            };
            Ok(Outcome { usage: Some(run.usage), ..outcome.with(add_run) })
        })
    }

    pub fn try_output(&self, runner: &mut Runner, case: Case, output: Vec<u8>) -> Result<Outcome> {
        self.admit(runner, case, |runner, case| {
            let outcome = self.check(runner, case, &output, Origin::Stored)?;
            Ok(outcome.with(|evidence| evidence.output = Some(output)))
        })
    }

    /// Lets only a sound case through to `judge`, and adds it to the evidence of a failure.
    pub fn admit(
        &self,
        runner: &mut Runner,
        mut case: Case,
        judge: impl FnOnce(&mut Runner, &mut Case) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let judged = self
            .validate(runner, &case)
            .and_then(|cases| Ok(Outcome { cases, ..judge(runner, &mut case)? }));
        Ok(judged.or_else(Ruling::catch)?.with(|evidence| {
            evidence.input = Some(case.input);
            evidence.expected = case.expected.map(|expected| expected.text);
        }))
    }

    /// Returns how many cases the input packs.
    fn validate(&self, runner: &mut Runner, case: &Case) -> Result<usize> {
        let cases = self.problem.format().map_or(Ok(1), |format| format.validate(&case.input));
        let cases = cases.map_err(|violation| self.illegal(violation))?;
        if let Some(validator) = &self.validator {
            validator.validate(runner, &case.input)?;
        }
        self.confirm_expected(case)?;
        Ok(cases)
    }

    fn illegal(&self, violation: Violation) -> Ruling {
        let charge = match self.problem.config.description {
            Some(_) => "the input description rejects this input",
            None => "the input is illegal",
        };
        let outcome = Outcome::new(Verdict::Fail, format!("{charge}: {violation}"));
        Ruling(outcome.with(|evidence| evidence.input_line = Some(violation.line)))
    }

    fn confirm_expected(&self, case: &Case) -> Result<(), Ruling> {
        let (Some(verifier), Some(expected)) = (self.problem.config.verifier, &case.expected)
        else {
            return Ok(());
        };
        let mistake = verifier
            .check(&case.input, expected.text.as_bytes())
            .map_err(|violation| self.illegal(violation))?;
        mistake.map_or(Ok(()), |mistake| {
            let message = format!(
                "the expected answer in {} disagrees with the verifier: {mistake}",
                expected.origin
            );
            Err(Ruling::fail(message, Vec::new()))
        })
    }

    fn check(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        output: &[u8],
        origin: Origin,
    ) -> Result<Outcome> {
        if let (None, Some(brute)) = (&case.expected, &self.brute) {
            case.expected = self.ask_brute(runner, brute, &case.input, origin)?;
            if case.expected.is_none() {
                return Ok(Outcome::new(
                    Verdict::Unchecked,
                    format!("too large for {}", brute.name()),
                ));
            }
            self.confirm_expected(case)?;
        }
        let Problem { config, .. } = self.problem;
        let mistake = match (&self.checker, config.verifier, &case.expected, origin) {
            (Some(checker), _, expected, _) => {
                let answer = expected.as_ref().map_or("", |expected| &expected.text);
                return checker.check(runner, [case.input.as_bytes(), output, answer.as_bytes()]);
            }
            (_, Some(verifier), ..) => {
                verifier.check(&case.input, output).map_err(|violation| self.illegal(violation))?
            }
            (_, _, Some(expected), _)
                if config.comparison.layout == Layout::Exact
                    && output == expected.as_saved.as_bytes() =>
            {
                None
            }
            (_, _, Some(expected), _) => {
                config.comparison.compare(expected.text.as_bytes(), output)
            }
            (.., Origin::Generated(_)) => {
                return Ok(Outcome::new(Verdict::Unchecked, "there is no brute or checker"));
            }
            (.., Origin::Stored) => {
                let lack = "nothing can check this case: it has no .out or .ans file, and there is no brute or checker";
                bail!(Ruling::fail(lack.into(), Vec::new()))
            }
        };
        Ok(mistake.map_or_else(|| Outcome::new(Verdict::Accepted, ""), Outcome::of_mistake))
    }

    /// `None` if a generated input is too much for it. One that has answered none is broken.
    fn ask_brute(
        &self,
        runner: &mut Runner,
        brute: &Helper,
        input: &str,
        origin: Origin,
    ) -> Result<Option<Expected>> {
        let reach = *self.reach();
        let limits = match origin {
            Origin::Generated(extent) if !reach.covers(extent) => return Ok(None),
            Origin::Generated(_) if reach.answered.is_some() => {
                Limits { time: PATIENCE, ..brute.limits }
            }
            _ => brute.limits,
        };
        let run = brute.run(runner, input, limits)?;
        if run.succeeded() {
            if let Origin::Generated(extent) = origin {
                self.reach().note_answer(extent);
            }
            return Ok(Some(Expected::new(&brute.text(&run.output)?, brute.output_name())));
        }
        let is_spent = matches!(run.ending, Ending::OutOfTime | Ending::OutOfMemory)
            || run.complains_of("RecursionError");
        let mut reach = self.reach();
        match origin {
            Origin::Generated(extent) if is_spent && reach.answered.is_some() => {
                reach.note_time_out(extent);
                Ok(None)
            }
            _ => bail!(brute.fault(run)),
        }
    }
}
