//! The jury itself: a problem, and the helpers that judge for it.

use std::sync::OnceLock;

use runner::IdleLaunchers;

use super::answers::Answers;
use super::generator::Generator;
use super::reach::Reach;
use super::seeding::Seeding;
use super::stage::Stage;
use super::validators::Validators;
use super::wraps::MeantWraps;
use crate::problem::Problem;
use crate::program::{Executable, Program};

pub struct Jury<'a> {
    pub problem: &'a Problem,
    pub generator: Option<Generator<'a>>,
    /// The steps of a search hand their warm processes on through these.
    pub launchers: IdleLaunchers,
    pub(super) filter: Option<Executable>,
    pub(super) validators: Validators,
    pub(super) stage: Stage<'a>,
    pub(super) answers: Answers,
    pub(super) seeding: Seeding,
    /// Whether the stored cases show that the cases of an input are answered one by one.
    pub(super) are_cases_apart: OnceLock<Option<bool>>,
    /// How the brute fails a stored case, if it does.
    pub(super) brutes_failure: OnceLock<Option<String>>,
    /// Of the solution, and of the brute.
    pub(super) meant_wraps: [MeantWraps; 2],
}

impl Jury<'_> {
    pub fn brute(&self) -> Option<&Program> {
        self.answers.brute.as_ref()
    }

    /// The sizes that the brute is known to manage.
    pub fn reach(&self) -> Reach {
        self.answers.reach()
    }

    /// What has gone wrong with the brute on inputs that were too large for it, other than its time.
    pub fn brute_flaw(&self) -> Option<String> {
        self.answers.flaw()
    }

    /// The title of the program that has taken the most time.
    pub fn slowest_program(&self, solution: &Program) -> String {
        let generator = self.generator.iter().filter_map(Generator::program);
        let solvers = self.answers.brute.iter().chain([solution]).map(Program::judged);
        let checker = self.stage.checker.iter().filter_map(|checker| checker.program());
        let all = generator
            .chain(&self.filter)
            .chain(self.validators.programs())
            .chain(checker)
            .chain(solvers);
        all.max_by_key(|program| *program.time_spent.lock())
            .map(Executable::title)
            .unwrap_or_default()
    }

    /// Spares work when many submissions meet the same cases.
    pub fn expect_many_submissions(&mut self) {
        self.validators.remember_inputs();
    }

    /// Whether a warm runner would fork the solution or the brute.
    pub fn can_run_warm(&self, solution: &Program) -> bool {
        self.answers.brute.iter().chain([solution]).any(|program| program.judged().can_run_warm())
    }

    /// Whether the solution or the brute runs on a JVM.
    pub fn has_jvm(&self, solution: &Program) -> bool {
        self.answers.brute.iter().chain([solution]).any(|program| program.judged().is_jvm())
    }
}
