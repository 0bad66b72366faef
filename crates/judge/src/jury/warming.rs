//! Lets a search fork its programs from warm processes.

use super::Jury;
use crate::problem::Problem;
use crate::process::Launch;
use crate::program::Purpose;
use crate::role::Role;

/// Adds the way to warm the program in this role, if the problem's runs may be warm.
pub fn prepare(problem: &Problem, role: Role, launch: &mut Launch) {
    let purpose = if role == Role::Solution { Purpose::Submission } else { Purpose::Helper };
    if let Some(name) = problem.programs.get(&role).filter(|_| problem.may_run_warm) {
        launch.warming = problem.builder.warming(name, purpose, launch).map(Into::into);
    }
}

impl Jury<'_> {
    /// Whether a warm runner would fork the solution or the brute.
    pub fn can_fork(&self, solution: &Launch) -> bool {
        let brute = self.brute.as_ref().map(|brute| &brute.helper.launch);
        brute.into_iter().chain([solution]).any(|launch| launch.warming.is_some())
    }
}
