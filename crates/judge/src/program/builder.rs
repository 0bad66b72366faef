//! Builds programs under one problem's settings, and says how to launch them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use parking_lot::Mutex;

use super::build::Build;
use super::error::{BuildError, CompileError};
use super::java;
use super::language::Language;
use super::name::ProgramName;
use super::template::Values;
use super::tool::{self, Tool};
use crate::files::shown;
use crate::process::{self, Folder, Launch, Limits, Runner};

pub struct Builder {
    pub languages: Vec<Language>,
    /// Whether submissions get overflow checks and sanitizers.
    pub is_checked: bool,
    files_read: Mutex<BTreeSet<PathBuf>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is built and run as the online judge would.
    Submission,
    /// It only has to work: it gets a deep stack, the user's libraries, and the usual standard if
    /// the judge's will not do.
    Helper,
}

impl Builder {
    pub fn new(languages: Vec<Language>) -> Self {
        Self { languages, is_checked: false, files_read: Mutex::default() }
    }

    pub fn language_of(&self, file: &Path) -> Option<&Language> {
        // A user's own language comes later, and takes the extension over.
        self.languages.iter().rfind(|language| language.is_for(file))
    }

    /// The source file that a program's name starts with.
    pub fn source_of(&self, name: &ProgramName) -> Option<(PathBuf, &Language)> {
        let file = name.main_file()?;
        self.language_of(&file).map(|language| (file, language))
    }

    /// What the builds so far have depended on.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        self.files_read.lock().clone()
    }

    pub fn build(
        &self,
        name: &ProgramName,
        purpose: Purpose,
        limits: Limits,
    ) -> Result<Launch, BuildError> {
        let arguments = name.words()?.into_iter().skip(1);
        let mut launch = Launch::new(name.shown(), Vec::new(), Folder::Empty, limits);
        if let Some((source, language)) = self.source_of(name) {
            launch.command = self.command_for(&source, language, purpose, limits)?;
            launch.command.extend(arguments.map(OsString::from));
            launch.extra_memory_kb = language.extra_memory_kb;
        } else {
            let titles = self.languages.iter().map(|language| &language.title).join(", ");
            launch.command = vec![name.executable(&titles)?.into()];
            // The links lead only downwards.
            launch.command.extend(arguments.map(|word| match Path::new(&word).starts_with("..") {
                true => name.base.join(word).into(),
                false => OsString::from(word),
            }));
            launch.folder = Folder::LinksTo(name.base.clone().into());
        }
        if purpose == Purpose::Helper {
            launch.environment = process::search_paths();
        }
        Ok(launch)
    }

    fn command_for(
        &self,
        source: &Path,
        language: &Language,
        purpose: Purpose,
        limits: Limits,
    ) -> Result<Vec<OsString>, BuildError> {
        let build_with = |standards: &[String]| {
            let runner = &mut Runner::new();
            let mut tool = Tool::find(language, source, standards, runner)?;
            if self.is_checked && purpose == Purpose::Submission {
                tool.words.extend(language.checked_flags.iter().map(OsString::from));
            }
            let build = self.make(source, &tool, runner)?;
            run_command(source, &tool, &build, purpose, limits)
        };
        match build_with(&language.standards) {
            Err(BuildError::Rejected(_))
                if purpose == Purpose::Helper && language.standards != language.usual_standards =>
            {
                build_with(&language.usual_standards)
            }
            built => built,
        }
    }

    fn make(
        &self,
        source: &Path,
        tool: &Tool,
        runner: &mut Runner<'static>,
    ) -> Result<PathBuf, BuildError> {
        if tool.language.build.is_empty() {
            return Ok(PathBuf::new());
        }
        let mut files_read = Vec::new();
        let made = Build { source, tool, runner, files_read: &mut files_read }.make();
        self.files_read.lock().extend(files_read);
        made
    }
}

fn run_command(
    source: &Path,
    tool: &Tool,
    build: &Path,
    purpose: Purpose,
    limits: Limits,
) -> Result<Vec<OsString>, BuildError> {
    let language = tool.language;
    let has_own_run = purpose == Purpose::Helper && !language.helper_run.is_empty();
    let template = if has_own_run { &language.helper_run } else { &language.run };
    let class = match template.uses("class") {
        true => java::main_class(build).ok_or_else(|| no_main(source))?,
        false => String::new(),
    };
    let memory = limits.memory_kb.div_ceil(1024).to_string();
    let mut values = Values {
        lists: Vec::new(),
        texts: vec![
            ("source", source.as_os_str()),
            ("folder", source.parent().unwrap_or(source).as_os_str()),
            ("build", build.as_os_str()),
            ("class", class.as_ref()),
            ("memory", memory.as_ref()),
        ],
    };
    let tool_words = tool.portable_words();
    let run_flags = language.run_flags.fill(&values);
    values.lists = vec![("tool", &tool_words), ("run-flags", &run_flags)];
    let mut command = template.fill(&values);
    let first = command.first().cloned().unwrap_or_default();
    let program = tool::installed(&first, tool.folder, source)?;
    command[0] = program.into();
    Ok(command)
}

fn no_main(source: &Path) -> BuildError {
    let message = format!("{} does not compile", shown(source));
    BuildError::Rejected(CompileError { message, log: b"no class has a main method".into() })
}
