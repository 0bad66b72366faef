//! A problem: its limits, programs, checker and cases. Nothing here tells where it was loaded from.

pub mod case;
pub mod cases;
pub mod catalog;
pub mod load;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use verifier::comparison::Comparison;
use verifier::notation::Description;
use verifier::text::escape;
use verifier::{Format, Verifier};

use self::cases::CaseStore;
use crate::process::Limits;
use crate::program::{Builder, ProgramName};
use crate::role::Role;
use crate::settings::{self, Kind, Layers};

/// The file that holds a problem's settings.
pub const SETTINGS_FILE: &str = "problem.toml";

pub struct Problem {
    pub name: String,
    /// Its place on disk, if it has one.
    pub folder: Option<PathBuf>,
    pub settings: Layers,
    pub kind: Kind,
    pub limits: Limits,
    pub programs: BTreeMap<Role, ProgramName>,
    /// The roles that nothing names and that several files could fill.
    pub rivals: BTreeMap<Role, Vec<String>>,
    pub builder: Builder,
    pub description: Option<Description>,
    pub verifier: Option<&'static dyn Verifier>,
    pub checking: Checking,
    pub cases: CaseStore,
    /// Whether its programs are prepared for a search that forks them.
    pub may_run_warm: bool,
    /// Whether a case that passes keeps its output as evidence too.
    pub keeps_output: bool,
}

/// What decides whether an output is right. Loading a problem picks one.
pub enum Checking {
    /// The output must match the answer.
    Comparison(Comparison),
    BuiltIn(&'static dyn Verifier),
    /// The program in the role of checker, under testlib's convention.
    Testlib,
}

impl Problem {
    pub fn has(&self, role: Role) -> bool {
        self.programs.contains_key(&role)
    }

    /// Whether outputs can be checked without an expected file.
    pub fn knows_answers(&self) -> bool {
        self.has(Role::Brute) || !matches!(self.checking, Checking::Comparison(_))
    }

    /// What its legal inputs are, if that is known.
    pub fn format(&self) -> Option<&dyn Format> {
        let described = self.description.as_ref().map(|description| description as &dyn Format);
        described.or(self.verifier.map(|verifier| verifier as &dyn Format))
    }

    pub fn generates(&self) -> bool {
        self.format().is_some() || self.has(Role::Generator)
    }

    /// Takes absolute paths of inputs. Their answers stand beside them, as usual.
    pub fn add_cases(&mut self, inputs: Vec<PathBuf>) {
        self.cases.added.extend(inputs);
    }

    pub fn solution(&self) -> Result<&ProgramName> {
        self.programs.get(&Role::Solution).with_context(|| match self.folder {
            Some(_) => format!(
                "{} has no solution: name one with --solution, or with `solution` in problem.toml",
                self.name
            ),
            None => format!("name your solution to {} with --solution", self.name),
        })
    }

    pub fn ensure_unambiguous(&self) -> Result<()> {
        let Some((role, files)) = self.rivals.first_key_value() else { return Ok(()) };
        bail!(
            "the {role} of {} could be {}: remove one, or choose with `{role}` in problem.toml or --{role}",
            self.name,
            files.join(" or ")
        )
    }

    pub fn ensure_judgeable(&self) -> Result<()> {
        self.kind.obstacle().map_or(Ok(()), |why| bail!("{}: {why}", self.name))
    }

    pub fn ensure_generates(&self) -> Result<()> {
        let advice = "describe its `input` in problem.toml, or name a program with --generator";
        ensure!(self.generates(), "{} has no generator: {advice}", self.name);
        Ok(())
    }

    /// The online judge's name, or else its host.
    pub fn judge_name(&self) -> Option<String> {
        let host = || Some(escape(settings::host(self.settings.url()?).as_bytes()));
        self.settings.online_judge().map(|judge| judge.name.clone()).or_else(host)
    }
}
