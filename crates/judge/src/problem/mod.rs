//! A problem as data: its limits, the sources of its programs, its way of checking and its cases.
//!
//! Every loader yields the same [`Problem`], so nothing later needs to know whether it came from a
//! folder, a package or the command itself. Nothing here builds, runs or prints.

pub mod archive;
pub mod case;
pub mod case_names;
mod case_store;
pub mod cases;
pub mod catalog;
mod folder_index;
mod left_out;
pub mod listing;
pub mod load;
mod loose_cases;
pub mod near_misses;
pub mod new_cases;
mod other_tools;
pub mod past_failures;
pub mod pasted;
mod role_files;
pub mod rules;
pub mod scoring;
pub mod side_by_side;
pub mod submission;
pub mod verdict;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use inputs::Format;
use inputs::notation::Description;
use inputs::notation::marks::MarkedLine;
use inputs::text::escape;
use itertools::Itertools;
use runner::Limits;
use verifier::Verifier;
use verifier::comparison::{Comparison, Layout};

use self::archive::Unpacked;
use self::case::{Case, Setup};
use self::case_store::CaseStore;
use self::cases::Cases;
use self::rules::Rules;
use self::submission::Submission;
use crate::files;
use crate::program::{Family, Languages, ProgramName, Source, Variant};
use crate::role::Role;
use crate::settings::{self, Layers, ProblemKind};

/// The file that holds a problem's settings.
pub const SETTINGS_FILE: &str = "problem.toml";
/// Helpers are often slow on purpose, so they get twice the problem's time, and at least this.
const LEAST_HELPER_TIME: Duration = Duration::from_secs(5);
/// A helper need not be frugal either. This only stops a runaway.
const LEAST_HELPER_MEMORY_KB: u64 = 2 << 20;

pub struct Problem {
    pub name: String,
    /// Its place on disk, if it has one.
    pub folder: Option<PathBuf>,
    pub settings: Layers,
    /// Not `Standard` only while it lacks the interactor or the file names that its kind needs.
    pub kind: ProblemKind,
    pub limits: Limits,
    pub programs: BTreeMap<Role, ProgramName>,
    /// The roles that nothing names and that several files could fill.
    pub ambiguous: BTreeMap<Role, Vec<ProgramName>>,
    pub languages: Languages,
    /// The build in which its submissions are judged.
    pub variant: Variant,
    pub description: Option<Description>,
    pub verifier: Option<&'static dyn Verifier>,
    pub checking: Checking,
    pub cases: CaseStore,
    /// The name under which a submission finds its input, instead of on standard input.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub rules: Rules,
    /// The programs that come with it, each with the verdicts that it must get.
    pub submissions: Vec<Submission>,
    /// Its files, if they came in an archive. `folder` is then the archive's path.
    unpacked: Option<Unpacked>,
}

/// What decides whether an output is right. Loading a problem picks one.
pub enum Checking {
    /// The output must match the answer.
    Comparison(Comparison),
    BuiltIn(&'static dyn Verifier),
    /// The program in the role of checker, under testlib's convention.
    Testlib,
    /// The verdict of the interactor stands. It follows testlib's convention.
    TestlibInteractor,
    /// Kattis's default output validator, under the flags in each case's setup.
    KattisDefault,
    /// Kattis output validators, all of which must accept.
    Kattis(Vec<ProgramName>),
    /// The verdict of the interactor stands. It is a Kattis output validator.
    KattisInteractor,
}

impl Problem {
    pub fn has(&self, role: Role) -> bool {
        self.programs.contains_key(&role)
    }

    /// `None` if the solution is a command line that starts with no file.
    pub fn solution_file(&self) -> Option<PathBuf> {
        self.programs.get(&Role::Solution)?.main_file()
    }

    /// Whether outputs can be checked without an expected file.
    pub fn knows_answers(&self) -> bool {
        self.has(Role::Brute)
            || !matches!(self.checking, Checking::Comparison(_) | Checking::KattisDefault)
    }

    /// The comparison to use when one of the two texts is the brute's, if that differs. A brute is
    /// never submitted, so it need not lay its answer out as the judge's profile demands.
    pub fn comparison_for_brute(&self) -> Option<Comparison> {
        let Checking::Comparison(comparison) = self.checking else { return None };
        let (_, layer) = self.settings.find(|keys| keys.compare)?;
        layer.folder.is_none().then_some(Comparison { layout: Layout::Tokens, ..comparison })
    }

    /// The submissions that are declared to pass every case, and that this machine can build.
    /// Those in quick languages come first.
    pub fn right_submissions(&self) -> impl Iterator<Item = &ProgramName> {
        let is_native = |name: &ProgramName| {
            let language = self.languages.of_file(Path::new(&name.text));
            language.is_some_and(|row| matches!(row.family, Family::C | Family::Rust))
        };
        let right = self.submissions.iter().filter(|submission| submission.is_right());
        let names = right.map(|submission| &submission.program);
        let names = names.sorted_by_key(|name| !is_native(name));
        names.filter(|name| self.source(name, Role::Brute).why_unbuildable().is_none())
    }

    /// A program that is to play a role in this problem.
    pub fn source(&self, name: &ProgramName, role: Role) -> Source {
        let is_judged = role == Role::Solution;
        let named_file = |name: &Option<String>| name.clone().filter(|_| role.solves());
        Source {
            text: None,
            name: name.clone(),
            role,
            variant: if is_judged { self.variant } else { Variant::Plain },
            is_inspected: false,
            limits: if is_judged { self.limits } else { self.helper_limits() },
            languages: self.languages.clone(),
            package: self.rules.sources.clone(),
            input_file: named_file(&self.input_file),
            output_file: named_file(&self.output_file),
        }
    }

    fn helper_limits(&self) -> Limits {
        let Rules { helper_time, helper_memory_kb, .. } = self.rules;
        let time = LEAST_HELPER_TIME.max(2 * self.limits.time).max(helper_time.unwrap_or_default());
        let memory_kb = self.limits.memory_kb.max(helper_memory_kb.unwrap_or(0));
        Limits { time, memory_kb: memory_kb.max(LEAST_HELPER_MEMORY_KB) }
    }

    /// Whether a submission hears from the jury before it is done with a case.
    pub fn is_interactive_or_multi_pass(&self) -> bool {
        self.has(Role::Interactor) || self.rules.most_passes.is_some()
    }

    /// The cases in a folder or a file. The path may lead into the problem's archive.
    pub fn cases_at(&self, path: &Path) -> Result<Cases> {
        let real = files::real_path(path);
        let unpacked = self.unpacked.as_ref().zip(self.folder.as_ref());
        let inner = unpacked.and_then(|(unpacked, archive)| {
            Some(unpacked.root.join(real.strip_prefix(archive).ok()?))
        });
        self.cases.at(inner.as_deref().unwrap_or(path))
    }

    /// The setup of the case with this input file, if a package lists it.
    pub fn setup_at(&self, input: &Path) -> Option<Arc<Setup>> {
        self.cases.listing()?;
        self.cases_at(input).ok()?.load(0).ok()?.setup
    }

    /// A case without a setup of its own, such as a generated one, gets the package's usual one.
    pub fn setup_of(&self, case: Option<&Case>) -> Option<Arc<Setup>> {
        case.and_then(|case| case.setup.clone()).or_else(|| self.rules.usual_setup.clone())
    }

    /// The path by which a later command can name one of its files.
    pub fn lasting_path(&self, path: &Path) -> PathBuf {
        let unpacked = self.unpacked.as_ref().zip(self.folder.as_ref());
        let outer = unpacked.and_then(|(unpacked, archive)| {
            Some(archive.join(path.strip_prefix(&unpacked.root).ok()?))
        });
        outer.unwrap_or_else(|| path.into())
    }

    /// What its legal inputs are, if that is known.
    pub fn format(&self) -> Option<&dyn Format> {
        let described = self.description.as_ref().map(|description| description as &dyn Format);
        described.or(self.verifier.map(|verifier| verifier as &dyn Format))
    }

    /// The lines of its description that are still as a draft has guessed them.
    pub fn marked_lines(&self) -> &[MarkedLine] {
        self.description.as_ref().map_or(&[], Description::marked_lines)
    }

    /// Whether its generated inputs come from guessed bounds, and so may be too few, or illegal.
    pub fn generates_from_draft(&self) -> bool {
        !self.marked_lines().is_empty() && !self.has(Role::Generator)
    }

    pub fn generates(&self) -> bool {
        self.format().is_some() || self.has(Role::Generator)
    }

    pub fn solution(&self) -> Result<Source> {
        let name = self.programs.get(&Role::Solution);
        name.map(|name| self.source(name, Role::Solution)).with_context(|| match self.folder {
            Some(_) if self.cases.listing().is_some() => format!(
                "name your solution to {} with --solution; `judge verify` runs its own submissions",
                self.name
            ),
            Some(_) => format!(
                "{} has no solution: name one with --solution, or with `solution` in problem.toml",
                self.name
            ),
            None => format!("name your solution to {} with --solution", self.name),
        })
    }

    pub fn ensure_unambiguous(&self) -> Result<()> {
        let Some((role, files)) = self.ambiguous.first_key_value() else { return Ok(()) };
        bail!(
            "the {role} of {} could be {}: remove one, or choose with `{role}` in problem.toml or --{role}",
            self.name,
            files.iter().map(ProgramName::shown).join(" or ")
        )
    }

    pub fn ensure_judgeable(&self) -> Result<()> {
        let name = &self.name;
        let unsupported = self.rules.unsupported.join("; ");
        ensure!(unsupported.is_empty(), "{name} cannot be judged: {unsupported}");
        match self.kind {
            ProblemKind::Standard => Ok(()),
            ProblemKind::Interactive => bail!(
                "{name}: it is interactive, and has no interactor: add a source file named interactor, or name one with `interactor` in problem.toml"
            ),
            ProblemKind::FileBased => bail!(
                "{name}: it is file-based, and names no files: set `input-file` and `output-file` in problem.toml"
            ),
        }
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
