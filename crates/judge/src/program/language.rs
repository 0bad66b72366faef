//! A language: a row of the settings, with every key decided.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::name::ProgramName;
use super::template::CommandTemplate;

#[derive(Debug, Clone)]
pub struct Language {
    /// As settings and flags spell it.
    pub name: String,
    /// As sentences spell it.
    pub title: String,
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    pub family: Family,
    /// The compiler, or else the interpreter, with the flags that were written beside it.
    pub tool: Vec<String>,
    /// The folder that the tool's paths start from. The usual tool starts in the source's.
    pub tool_folder: Option<PathBuf>,
    /// A command whose output changes when the tool behind a proxy does.
    pub version: Vec<String>,
    /// Arguments that make the tool print its own path, to get past a version manager's slow shim.
    pub locate: Vec<String>,
    /// A flag for each standard that the judge knows, newest first.
    pub standards: Vec<String>,
    /// The same without a judge's profile. A helper need not suit the judge, so it may use these.
    pub usual_standards: Vec<String>,
    /// Arguments with which the tool succeeds if it knows a standard.
    pub standard_probe: Vec<String>,
    /// They follow any tool, unless it has a flag on the same subject.
    pub judge_flags: Vec<String>,
    /// A helper gets these too, so that it sees `ONLINE_JUDGE` whichever judge the problem is from.
    pub helper_flags: Vec<String>,
    /// Flags of the judge's compiler that another may lack. Each is added if the tool takes it.
    pub optional_flags: Vec<String>,
    /// They follow the tool under `--checked`.
    pub checked_flags: Vec<String>,
    /// They follow the tool in the build that looks for undefined behaviour. Each group is used if
    /// the tool knows it, and the last only if the source compiles with it.
    pub inspection_flags: Vec<CommandTemplate>,
    /// They fill uninitialised variables. `{fill}` is `zero` or `pattern`.
    pub fill_flags: CommandTemplate,
    /// They follow the tool in the build for a debugger.
    pub debug_flags: Vec<String>,
    /// The first that is installed is used.
    pub debuggers: Vec<CommandTemplate>,
    /// Empty if there is nothing to build.
    pub build: CommandTemplate,
    pub build_time_limit: Duration,
    pub run_flags: CommandTemplate,
    pub run: CommandTemplate,
    /// Like `run`, with a deep stack. Empty if `run` has one already.
    pub helper_run: CommandTemplate,
    /// What the judge puts after the command of a program that solves the problem.
    pub run_arguments: Vec<String>,
    /// The environment variables that the judge sets, for a build and for a run.
    pub variables: BTreeMap<String, String>,
    /// The most stack that the judge gives, even if the memory limit is higher.
    pub stack_limit_kb: u64,
    /// What a runtime that enforces the memory limit itself may use on top of it.
    pub extra_memory_kb: u64,
    /// The row of `runtimes.toml` that says how its programs report a crash, if that is known.
    pub runtime: Option<String>,
    /// Advice on a failed build, by a regular expression that matches the compiler's log.
    pub hints: BTreeMap<String, String>,
    /// The header to compile ahead of time.
    pub precompiled: Option<String>,
    /// The folders of the user's own headers and modules.
    pub library: Vec<PathBuf>,
    /// The search paths that the tool reads from the environment. The first gets the library.
    pub library_variables: Vec<String>,
    /// Whether the tool is kept from the search paths of the user's shell.
    pub is_isolated: bool,
    /// The headers and modules that the judge has, by the first part of their names.
    pub provides: Vec<String>,
    /// The crates that the judge has, as Cargo's `[dependencies]`.
    pub crates: toml::Table,
}

/// What `judge` knows about a tool: which files a build depends on, how to make one file of a
/// program, and how to fork it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    /// A build depends on its source file alone.
    #[default]
    SingleFile,
    /// The tool preprocesses with `-E`.
    C,
    /// The tool lists its files in `main.d`.
    Rust,
    /// Any class in the source's folder, or on a class path, may be used.
    Java,
    /// Its source alone is built. The tool runs Python, so it can bundle modules and fork.
    Python,
    /// Its files cannot be known, so it is built every time. The tool may have a cache of its own.
    Opaque,
}

/// All the languages that some settings define.
#[derive(Clone)]
pub struct Languages(pub Arc<[Language]>);

impl Languages {
    pub fn of_file(&self, file: &Path) -> Option<&Language> {
        // A user's own language comes later, and takes the extension over.
        self.0.iter().rfind(|language| language.is_for(file))
    }

    /// The source file that a program's name starts with, and its language.
    pub fn source_of(&self, name: &ProgramName) -> Option<(PathBuf, &Language)> {
        let file = name.main_file()?;
        self.of_file(&file).map(|language| (file, language))
    }
}

impl Language {
    pub fn is_called(&self, name: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|known| known.eq_ignore_ascii_case(name))
    }

    /// The judge's variables, and those that lead to the library and perhaps where the shell says.
    pub(super) fn environment(&self, inherits_search_paths: bool) -> Vec<(OsString, OsString)> {
        let inherits_search_paths = inherits_search_paths && !self.is_isolated;
        let mut variables = if inherits_search_paths { runner::search_paths() } else { Vec::new() };
        variables.extend(self.variables.iter().map(|(name, value)| (name.into(), value.into())));
        for (index, name) in self.library_variables.iter().enumerate() {
            let mut folders = if index == 0 { self.library.clone() } else { Vec::new() };
            let inherited =
                env::var_os(name).filter(|paths| inherits_search_paths && !paths.is_empty());
            folders.extend(inherited.iter().flat_map(env::split_paths));
            if !folders.is_empty() || self.is_isolated {
                variables.push((name.into(), env::join_paths(folders).unwrap_or_default()));
            }
        }
        variables
    }

    pub fn is_for(&self, source: &Path) -> bool {
        source.extension().is_some_and(|own| self.extensions.iter().any(|known| own == &**known))
    }
}
