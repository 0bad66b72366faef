//! Builds a problem's programs, side by side, and makes a jury of them.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::answers::Answers;
use super::checker::{Checker, Kattis, KattisDefault, Testlib};
use super::generator::Generator;
use super::interactor::Interactor;
use super::members::Jury;
use super::stage::Stage;
use super::validators::{Packaged, Validators};
use crate::event::{Event, Sink};
use crate::outcome::Halt;
use crate::problem::rules::InputValidator;
use crate::problem::{Checking, Problem};
use crate::program::{BuildLog, Executable, Program, ProgramName, Source};
use crate::role::Role;

/// The error is a [`Halt`] if the program does not compile.
pub fn build(problem: &Problem, source: Source, events: &dyn Sink) -> Result<Program> {
    let role = source.role;
    let mut log = BuildLog::default();
    events.emit(problem, &Event::Progress("building"))?;
    let built = Program::build(source, &mut log);
    events.emit(problem, &Event::Built(&log))?;
    built.map_err(|error| match Halt::of_build(error, role) {
        error if role == Role::Solution || error.is::<Halt>() => error,
        error => error.context(format!("the {role} of {}", problem.name)),
    })
}

impl<'a> Jury<'a> {
    /// Builds the helpers with these roles, and any interactor.
    pub fn assemble(problem: &'a Problem, roles: &[Role], events: &dyn Sink) -> Result<Self> {
        problem.rules.notes.iter().try_for_each(|note| events.emit(problem, &Event::Note(note)))?;
        let assembly = Assembly { problem, roles, events };
        let (helpers, (input_validators, output_validators)) = rayon::join(
            || assembly.helpers(),
            || rayon::join(|| assembly.input_validators(), || assembly.output_validators()),
        );
        let (mut helpers, output_validators) = (helpers?, output_validators?);
        let answers = Answers::new(helpers.remove(&Role::Brute));
        let helper = |role| helpers.get(&role).map(|program| program.judged().clone());
        // A package's checker has been tried by its authors. One after an interactor may rightly
        // ignore what it is given.
        let is_doubted = !problem.has(Role::Interactor)
            && (problem.rules.sources.is_none()
                || problem.settings.program(Role::Checker).is_some());
        let checker: Option<Box<dyn Checker + 'a>> = match problem.checking {
            Checking::Comparison(comparison) => Some(Box::new(comparison)),
            Checking::BuiltIn(verifier) => Some(Box::new(verifier)),
            Checking::Testlib => helper(Role::Checker).map(|program| {
                let takes_group = problem.rules.checker_with_groups.as_ref()
                    == problem.programs.get(&Role::Checker);
                Box::new(Testlib::new(
                    program,
                    problem.description.as_ref(),
                    takes_group,
                    is_doubted,
                )) as _
            }),
            Checking::KattisDefault => Some(Box::new(KattisDefault)),
            Checking::Kattis(_) if output_validators.is_empty() => None,
            Checking::Kattis(_) => Some(Box::new(Kattis(output_validators))),
            Checking::TestlibInteractor | Checking::KattisInteractor => None,
        };
        let interactor = helper(Role::Interactor).map(|helper| match problem.checking {
            Checking::KattisInteractor => Interactor::Kattis(helper),
            _ => Interactor::Testlib(helper, problem.description.as_ref()),
        });
        let program = helper(Role::Generator).map(|helper| Generator::Program(helper.into()));
        Ok(Self {
            problem,
            generator: program.or(problem.format().map(Generator::Format)),
            filter: helper(Role::Filter),
            validators: Validators::new(helper(Role::Validator), input_validators?),
            stage: Stage { problem, interactor, checker },
            answers,
            seeding: Default::default(),
            launchers: Default::default(),
            are_cases_apart: Default::default(),
            brutes_failure: Default::default(),
            meant_wraps: Default::default(),
        })
    }

    /// Builds a solution while the helpers are built.
    pub fn with_solution(
        problem: &'a Problem,
        solution: Source,
        roles: &[Role],
        events: &dyn Sink,
    ) -> Result<(Self, Program)> {
        let (jury, solution) = rayon::join(
            || Self::assemble(problem, roles, events),
            || build(problem, solution, events),
        );
        Ok((jury?, solution?))
    }
}

struct Assembly<'a> {
    problem: &'a Problem,
    roles: &'a [Role],
    events: &'a dyn Sink,
}

impl Assembly<'_> {
    fn build(&self, name: &ProgramName, role: Role) -> Result<Program> {
        build(self.problem, self.problem.source(name, role), self.events)
    }

    fn helpers(&self) -> Result<BTreeMap<Role, Program>> {
        let is_wanted = |role: Role| {
            role == Role::Interactor || role != Role::Solution && self.roles.contains(&role)
        };
        let wanted = self.problem.programs.par_iter().filter(|(role, _)| is_wanted(**role));
        let builds = wanted.filter_map(|(&role, name)| {
            let built =
                if role == Role::Brute { self.brute(name)? } else { self.build(name, role) };
            Some(built.map(|program| (role, program)))
        });
        // The error is that of the first role, whichever fails soonest.
        builds.collect::<Vec<_>>().into_iter().collect()
    }

    /// Where the user has chosen no brute, any right submission that compiles will do.
    fn brute(&self, name: &ProgramName) -> Option<Result<Program>> {
        let mut right = self.problem.right_submissions().peekable();
        if right.peek() != Some(&name) {
            return Some(self.build(name, Role::Brute));
        }
        let mut builds = right.map(|name| self.build(name, Role::Brute));
        builds.find(|built| !built.as_ref().is_err_and(anyhow::Error::is::<Halt>))
    }

    /// A user's own validator replaces those of a package. One that cannot be built is left out,
    /// with a note: its authors have run it on their tests.
    fn input_validators(&self) -> Result<Vec<Packaged>> {
        if !self.roles.contains(&Role::Validator) || self.problem.has(Role::Validator) {
            return Ok(Vec::new());
        }
        let build = |InputValidator { program, valid_status }: &InputValidator| {
            let why = match self.problem.source(program, Role::Validator).why_unbuildable() {
                Some(why) => why,
                None => match self.build(program, Role::Validator) {
                    Ok(built) => {
                        let (helper, path) = (built.judged().clone(), program.text.clone());
                        return Ok(Some(Packaged { helper, path, valid_status: *valid_status }));
                    }
                    Err(error) => Halt::outcome_in(error).map(|_| "it does not compile".into())?,
                },
            };
            let note = format!("{} is skipped: {why}", program.shown());
            self.events.emit(self.problem, &Event::Note(&note)).map(|()| None)
        };
        self.problem
            .rules
            .input_validators
            .par_iter()
            .filter_map(|it| build(it).transpose())
            .collect()
    }

    fn output_validators(&self) -> Result<Vec<Executable>> {
        let names = match &self.problem.checking {
            Checking::Kattis(names) if self.roles.contains(&Role::Checker) => names.as_slice(),
            _ => &[],
        };
        names.par_iter().map(|name| Ok(self.build(name, Role::Checker)?.judged().clone())).collect()
    }
}
