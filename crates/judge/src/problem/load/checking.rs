//! Picks the one way in which a problem's outputs are checked.

use anyhow::{Result, bail};

use crate::problem::{Checking, Problem};
use crate::role::Role;
use crate::settings::Layer;

/// Whether `problem.toml` or a flag has chosen something in the place of a package's checking.
pub(super) fn is_overruled(packaged: &Checking, chosen: &[Layer]) -> bool {
    chosen.iter().any(|Layer { settings: keys, .. }| {
        let is_replaced = match packaged {
            Checking::KattisInteractor => false,
            Checking::KattisDefault => keys.chooses_comparison() || keys.verifier.is_some(),
            _ => keys.verifier.is_some(),
        };
        is_replaced || keys.interactor.is_some()
    })
}

/// If nothing else applies, the comparison that the problem came with stays.
pub(super) fn choose(problem: &mut Problem, packaged: Option<Checking>) -> Result<()> {
    let has_checker = problem.has(Role::Checker);
    problem.checking = match (packaged, problem.verifier) {
        (Some(Checking::KattisInteractor), _) if has_checker => {
            bail!("{}: its interactor gives the verdict, so it can have no checker", problem.name)
        }
        (Some(Checking::KattisInteractor), _) => Checking::KattisInteractor,
        _ if has_checker => Checking::Testlib,
        _ if problem.has(Role::Interactor) => Checking::TestlibInteractor,
        (_, Some(verifier)) => Checking::BuiltIn(verifier),
        (Some(packaged), None) => packaged,
        (None, None) => {
            use_shared_checker(problem);
            return Ok(());
        }
    };
    Ok(())
}

/// The checker of a `judge.toml` is a default. A comparison that is set nearer to the problem wins.
fn use_shared_checker(problem: &mut Problem) {
    let settings = &problem.settings;
    let nearest =
        settings.get(|keys| (keys.checker.is_some() || keys.chooses_comparison()).then_some(keys));
    let checker = settings.program(Role::Checker);
    if let Some(checker) = checker.filter(|_| nearest.is_some_and(|keys| keys.checker.is_some())) {
        problem.programs.insert(Role::Checker, checker);
        problem.checking = Checking::Testlib;
    }
}
