//! Builds a problem's programs, side by side, and makes a jury of them.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::Result;
use rayon::prelude::*;

use super::brute::Brute;
use super::checker::{Checker, Kattis, KattisDefault, Testlib};
use super::generator::Generator;
use super::helper::{Built, Helper};
use super::interactor::Interactor;
use super::members::Jury;
use super::outcome::Outcome;
use super::validators::Validators;
use crate::problem::{Checking, Problem};
use crate::process::Launch;
use crate::program::{BuildError, ProgramName};
use crate::role::Role;

/// Builds a program that is to be judged. One that does not compile is CE.
pub fn build_submission(problem: &Problem, name: &ProgramName) -> Result<Built<Launch>> {
    match problem.build(name, Role::Solution, problem.judged_limits()) {
        Ok(launch) => Ok(Ok(launch)),
        Err(BuildError::Rejected(error)) => Ok(Err(Outcome::of_compile_error(error))),
        Err(BuildError::Failed(error)) => Err(error),
    }
}

impl<'a> Jury<'a> {
    /// Builds the helpers with these roles, and any interactor. One that does not compile is FAIL.
    pub fn build(problem: &'a Problem, roles: &[Role]) -> Result<Built<Self>> {
        problem.rules.notes.iter().for_each(|note| problem.note(note));
        let (helpers, (input_validators, output_validators)) = rayon::join(
            || build_helpers(problem, roles),
            || {
                rayon::join(
                    || Validators::of_package(problem, roles),
                    || build_output_validators(problem, roles),
                )
            },
        );
        let (mut helpers, output_validators) = match (helpers?, output_validators?) {
            (Ok(helpers), Ok(output_validators)) => (helpers, output_validators),
            (Err(outcome), _) | (_, Err(outcome)) => return Ok(Err(outcome)),
        };
        let checker: Option<Box<dyn Checker>> = match problem.checking {
            Checking::Comparison(comparison) => Some(Box::new(comparison)),
            Checking::BuiltIn(verifier) => Some(Box::new(verifier)),
            Checking::Testlib => {
                helpers.remove(&Role::Checker).map(|it| Box::new(Testlib(it)) as _)
            }
            Checking::KattisDefault => Some(Box::new(KattisDefault)),
            Checking::Kattis(_) if output_validators.is_empty() => None,
            Checking::Kattis(_) => Some(Box::new(Kattis(output_validators))),
            Checking::TestlibInteractor | Checking::KattisInteractor => None,
        };
        let interactor = helpers.remove(&Role::Interactor).map(|helper| match problem.checking {
            Checking::KattisInteractor => Interactor::Kattis(helper),
            _ => Interactor::Testlib(helper),
        });
        let program =
            helpers.remove(&Role::Generator).map(|helper| Generator::Program(helper.into()));
        Ok(Ok(Self {
            problem,
            generator: program.or(problem.format().map(Generator::Format)),
            filter: helpers.remove(&Role::Filter),
            validators: Validators::new(helpers.remove(&Role::Validator), input_validators?),
            interactor,
            brute: helpers.remove(&Role::Brute).map(|helper| prepare_brute(problem, helper)),
            checker,
            records_failures: true,
        }))
    }

    /// Also works out what a package leaves open: its missing tests, and its time limit.
    pub fn for_submissions(problem: &'a Problem, roles: &[Role]) -> Result<Built<Self>> {
        match Self::build(problem, roles)? {
            Ok(jury) => Ok(jury.complete_problem()?.map(|()| jury)),
            failed => Ok(failed),
        }
    }

    /// Builds the helpers and the problem's solution.
    pub fn with_solution(problem: &'a Problem, roles: &[Role]) -> Result<Built<(Self, Launch)>> {
        let name = problem.solution()?;
        let (jury, solution) = rayon::join(
            || Self::for_submissions(problem, roles),
            || build_submission(problem, name),
        );
        Ok(match (jury?, solution?) {
            (Ok(jury), Ok(mut solution)) => {
                solution.limits = problem.judged_limits();
                problem.prepare_forking(Role::Solution, &mut solution);
                Ok((jury, solution))
            }
            (Err(outcome), _) | (_, Err(outcome)) => Err(outcome),
        })
    }
}

fn build_helpers(problem: &Problem, roles: &[Role]) -> Result<Built<BTreeMap<Role, Helper>>> {
    let is_wanted =
        |role: &Role| *role == Role::Interactor || *role != Role::Solution && roles.contains(role);
    let wanted = Role::ALL.into_par_iter().filter(is_wanted);
    let builds: Vec<_> = wanted.map(|role| (role, Helper::build(problem, role))).collect();
    let mut helpers = BTreeMap::new();
    for (role, built) in builds {
        match built? {
            Some(Ok(helper)) => drop(helpers.insert(role, helper)),
            Some(Err(_)) if role == Role::Brute && is_brute_a_submission(problem) => {
                helpers.extend(other_right_submission(problem)?.map(|helper| (role, helper)));
            }
            Some(Err(outcome)) => return Ok(Err(outcome)),
            None => {}
        }
    }
    Ok(Ok(helpers))
}

fn is_brute_a_submission(problem: &Problem) -> bool {
    let brute = &problem.programs[&Role::Brute];
    let first = problem.right_submissions().next();
    first.is_some_and(|first| first.text == brute.text && first.base == brute.base)
}

/// The user did not choose the one that failed to compile, so any other will do.
fn other_right_submission(problem: &Problem) -> Result<Option<Helper>> {
    for name in problem.right_submissions().skip(1) {
        if let Ok(helper) = Helper::of(problem, Role::Brute, name)? {
            return Ok(Some(helper));
        }
    }
    Ok(None)
}

fn build_output_validators(problem: &Problem, roles: &[Role]) -> Result<Built<Vec<Helper>>> {
    let names = match &problem.checking {
        Checking::Kattis(names) if roles.contains(&Role::Checker) => names.as_slice(),
        _ => &[],
    };
    let builds = names.par_iter().map(|name| Helper::of(problem, Role::Checker, name));
    Ok(builds.collect::<Result<Vec<_>>>()?.into_iter().collect())
}

/// A brute is written in a hurry, so it may use the standard streams in place of named files.
fn prepare_brute(problem: &Problem, mut helper: Helper) -> Brute {
    let launch = &mut helper.launch;
    if let Some(file) = launch.input_file.clone() {
        let redirect = ["/bin/sh", "-c", r#"exec "$@" < "./$0""#].map(OsString::from);
        launch.command.splice(..0, redirect.into_iter().chain([file]));
    }
    let setup = problem.rules.usual_setup.iter();
    launch.arguments = setup.flat_map(|setup| &setup.arguments).map(Into::into).collect();
    Brute::new(helper)
}
