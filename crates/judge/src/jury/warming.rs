//! Lets a search fork its programs from warm processes.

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
