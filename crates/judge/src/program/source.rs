//! A program before it is built.

use std::sync::Arc;

use runner::Limits;

use super::language::{Family, Language, Languages};
use super::name::ProgramName;
use super::package_rules::SourceRules;
use super::variant::Variant;
use crate::role::Role;

/// All that it takes to build a program, and to launch it.
#[derive(Clone)]
pub struct Source {
    pub name: ProgramName,
    /// Set if this is to be built in the place of the file's own text.
    pub text: Option<Arc<str>>,
    /// A solution is built and run as the online judge would. A helper only has to work: it gets a
    /// deep stack, the user's libraries, and the usual standard if the judge's will not do.
    pub role: Role,
    /// The variant that gives the verdict, the time and the memory.
    pub variant: Variant,
    /// Whether its small cases are run again, in the build that looks for undefined behaviour.
    pub is_inspected: bool,
    pub limits: Limits,
    pub languages: Languages,
    /// Set if the problem is a package.
    pub package: Option<Arc<SourceRules>>,
    /// The name under which it finds its input, instead of on standard input.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Source {
    pub fn inspected(self) -> Self {
        Self { is_inspected: true, ..self }
    }

    /// Whether its language has anything to add for a variant.
    pub(super) fn has(&self, variant: Variant) -> bool {
        let is_java = self.language().is_some_and(|language| language.family == Family::Java);
        self.has_flags_for(variant) || variant == Variant::Inspected && is_java
    }

    pub(super) fn has_flags_for(&self, variant: Variant) -> bool {
        self.language().is_some_and(|language| !variant.flags(language).is_empty())
    }

    fn language(&self) -> Option<&Language> {
        self.languages.source_of(&self.name).map(|(_, language)| language)
    }
}
