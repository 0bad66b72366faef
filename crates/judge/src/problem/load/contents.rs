//! What a loader finds.

use std::collections::BTreeMap;

use crate::problem::Checking;
use crate::problem::cases::Place;
use crate::problem::rules::Rules;
use crate::problem::submission::Submission;
use crate::program::ProgramName;
use crate::role::Role;
use crate::settings::Layer;

pub(super) struct Contents {
    /// What a package states in its own files.
    pub stated: Option<Layer>,
    /// From `problem.toml`, which may overrule a package.
    pub own: Option<Layer>,
    pub cases: Place,
    /// A package's programs, for the roles that no setting fills.
    pub programs: BTreeMap<Role, ProgramName>,
    /// A package's way of checking, unless the user chooses another.
    pub checking: Option<Checking>,
    pub rules: Rules,
    pub submissions: Vec<Submission>,
}

impl Contents {
    pub fn new(cases: Place) -> Self {
        Self {
            stated: None,
            own: None,
            cases,
            programs: BTreeMap::new(),
            checking: None,
            rules: Rules::default(),
            submissions: Vec::new(),
        }
    }
}
