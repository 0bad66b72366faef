//! Builds a problem's programs, side by side, and seats them in a jury.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::brute::Brute;
use super::checker::{Checker, Testlib};
use super::generator::Generator;
use super::helper::{Built, Helper};
use super::outcome::{Outcome, Verdict};
use super::{Jury, warming};
use crate::problem::{Checking, Problem};
use crate::process::Launch;
use crate::program::{BuildError, ProgramName, Purpose};
use crate::role::Role;

/// Builds a program that is to be judged. One that does not compile is CE.
pub fn build_submission(problem: &Problem, name: &ProgramName) -> Result<Built<Launch>> {
    match problem.builder.build(name, Purpose::Submission, problem.limits) {
        Ok(launch) => Ok(Ok(launch)),
        Err(BuildError::Rejected(error)) => {
            let outcome = Outcome::new(Verdict::CompileError, error.message);
            Ok(Err(outcome.with(|evidence| evidence.errors = error.log)))
        }
        Err(BuildError::Failed(error)) => Err(error),
    }
}

impl<'a> Jury<'a> {
    /// Builds the helpers with these roles. One that does not compile is FAIL.
    pub fn build(problem: &'a Problem, roles: &[Role]) -> Result<Built<Self>> {
        let roles = roles.par_iter().filter(|&&role| role != Role::Solution);
        let builds: Vec<_> = roles.map(|&role| (role, Helper::build(problem, role))).collect();
        let mut helpers = BTreeMap::new();
        for (role, built) in builds {
            match built? {
                Some(Ok(helper)) => drop(helpers.insert(role, helper)),
                Some(Err(outcome)) => return Ok(Err(outcome)),
                None => {}
            }
        }
        let checker: Option<Box<dyn Checker>> = match problem.checking {
            Checking::Comparison(comparison) => Some(Box::new(comparison)),
            Checking::BuiltIn(verifier) => Some(Box::new(verifier)),
            Checking::Testlib => {
                helpers.remove(&Role::Checker).map(|it| Box::new(Testlib(it)) as _)
            }
        };
        let program = helpers.remove(&Role::Generator).map(Box::new).map(Generator::Program);
        Ok(Ok(Self {
            problem,
            generator: program.or(problem.format().map(Generator::Format)),
            filter: helpers.remove(&Role::Filter),
            validator: helpers.remove(&Role::Validator),
            brute: helpers.remove(&Role::Brute).map(Brute::new),
            checker,
        }))
    }

    /// Builds the helpers and the problem's solution.
    pub fn with_solution(problem: &'a Problem, roles: &[Role]) -> Result<Built<(Self, Launch)>> {
        let (jury, solution) = rayon::join(
            || Self::build(problem, roles),
            || build_submission(problem, problem.solution()?),
        );
        Ok(match (jury?, solution?) {
            (Ok(jury), Ok(mut solution)) => {
                warming::prepare(problem, Role::Solution, &mut solution);
                Ok((jury, solution))
            }
            (Err(outcome), _) | (_, Err(outcome)) => Err(outcome),
        })
    }
}
