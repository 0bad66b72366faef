//! The programs that decide whether an input is legal.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use blake3::Hash;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::fault::{Fault, Halt};
use super::helper::{Helper, said};
use crate::problem::Problem;
use crate::problem::case::{Case, Setup};
use crate::problem::rules::InputValidator;
use crate::process::{Ending, Finished, Runner};
use crate::program::cache::Digest;
use crate::role::Role;

pub struct Validators {
    own: Option<Helper>,
    packaged: Vec<Packaged>,
    /// The inputs that have passed, if they are worth remembering.
    passed: Option<Mutex<HashSet<Hash>>>,
}

pub struct Packaged {
    helper: Helper,
    /// From the package's root.
    path: String,
    valid_status: i32,
}

impl Validators {
    pub fn new(own: Option<Helper>, packaged: Vec<Packaged>) -> Self {
        Self { own, packaged, passed: None }
    }

    /// A user's own validator replaces them. One that cannot be built is left out, with a note: its
    /// authors have run it on their tests.
    pub fn of_package(problem: &Problem, roles: &[Role]) -> Result<Vec<Packaged>> {
        if !roles.contains(&Role::Validator) || problem.has(Role::Validator) {
            return Ok(Vec::new());
        }
        let build = |InputValidator { program, valid_status }: &InputValidator| {
            let built = match problem.why_unbuildable(program, Role::Validator) {
                Some(why) => Err(why),
                None => Helper::of(problem, Role::Validator, program)?
                    .map_err(|_| "it does not compile".into()),
            };
            let path = program.text.clone();
            Ok(built
                .map(|helper| Packaged { helper, path, valid_status: *valid_status })
                .map_err(|why| format!("{} is skipped: {why}", program.shown())))
        };
        let builds: Vec<_> =
            problem.rules.input_validators.par_iter().map(build).collect::<Result<_>>()?;
        let noted = builds.into_iter().map(|built| built.map_err(|note| problem.note(&note)));
        Ok(noted.flatten().collect())
    }

    pub fn remember_inputs(&mut self) {
        self.passed = Some(Mutex::default());
    }

    pub fn ensure_legal(&self, runner: &mut Runner, case: &Case) -> Result<(), Halt> {
        let Some(passed) = &self.passed else { return self.ask_all(runner, case) };
        let mut digest = Digest::default();
        // Setups are shared, and last as long as the problem, so an address tells them apart.
        let setup = case.setup.as_ref().map_or(0, |setup| std::sync::Arc::as_ptr(setup).addr());
        let key = digest.add(&case.input).add(setup.to_le_bytes()).finish();
        if !passed.lock().contains(&key) {
            self.ask_all(runner, case)?;
            passed.lock().insert(key);
        }
        Ok(())
    }

    fn ask_all(&self, runner: &mut Runner, case: &Case) -> Result<(), Halt> {
        if let Some(validator) = &self.own
            && let Some(run) = validator.objection(runner, &case.input)?
        {
            return Err(rejection(validator, run).into());
        }
        self.packaged.iter().try_for_each(|validator| validator.ask(runner, case))
    }
}

impl Packaged {
    fn ask(&self, runner: &mut Runner, case: &Case) -> Result<(), Halt> {
        let mut launch = self.helper.launch.clone();
        if let Some(setup) = &case.setup {
            launch.arguments = self.arguments(setup).map(Into::into).collect();
            launch.files.clone_from(&setup.files);
        }
        let run = runner.batch(launch, case.input.as_bytes())?;
        match run.ending {
            Ending::Exited(status) if status == self.valid_status => Ok(()),
            Ending::Exited(_) => Err(rejection(&self.helper, run).into()),
            _ => Err(self.helper.blame(&run).into()),
        }
    }

    fn arguments<'a>(&self, setup: &'a Setup) -> impl Iterator<Item = &'a String> {
        let path = Path::new(&self.path);
        let mut names = [path.file_name(), path.file_stem()].into_iter().flatten();
        let own = names.find_map(|name| setup.named_validator_arguments.get(name.to_str()?));
        own.unwrap_or(&setup.validator_arguments).iter().chain(&setup.arguments)
    }
}

fn rejection(validator: &Helper, run: Finished) -> Fault {
    let why = said(&run).unwrap_or_else(|| format!("it {}", run.describe()));
    let fault = Fault::new(format!("{} rejects the input: {why}", validator.name()));
    Fault { errors: run.errors, ..fault }
}
