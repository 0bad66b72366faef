//! Builds programs under one problem's settings, and says how to launch them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use parking_lot::Mutex;

use super::build::{Build, BuildOutput};
use super::error::{BuildError, CompileError, Warnings};
use super::language::{Family, Language};
use super::name::ProgramName;
use super::template::Placeholders;
use super::tool::{self, Tool};
use super::{java, rust};
use crate::files::shown;
use crate::process::{self, Folder, Launch, Limits, Runner};

pub struct Builder {
    pub languages: Vec<Language>,
    /// Whether submissions get overflow checks and sanitizers.
    pub is_checked: bool,
    /// Where these are set, submissions are built with them, and only helpers with `languages`.
    pub submission_languages: Option<Vec<Language>>,
    files_read: Mutex<BTreeSet<PathBuf>>,
    warnings: Mutex<Vec<Warnings>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuildPurpose {
    /// It is built and run as the online judge would.
    Submission,
    /// It only has to work: it gets a deep stack, the user's libraries, and the usual standard if
    /// the judge's will not do.
    Helper,
}

impl Builder {
    pub fn new(languages: Vec<Language>) -> Self {
        Self {
            languages,
            is_checked: false,
            submission_languages: None,
            files_read: Mutex::default(),
            warnings: Mutex::default(),
        }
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

    /// What compilers have said about submissions since the last call. A cached build says nothing.
    pub fn take_warnings(&self) -> Vec<Warnings> {
        std::mem::take(&mut self.warnings.lock())
    }

    pub fn build(
        &self,
        name: &ProgramName,
        purpose: BuildPurpose,
        limits: Limits,
    ) -> Result<Launch, BuildError> {
        let arguments = name.words()?.into_iter().skip(1);
        if let Some((source, language)) = self.source_of(name) {
            let language = self.as_used_for(purpose, language);
            let mut launch = self.build_source(&source, language, purpose, limits)?;
            launch.name = name.shown();
            launch.command.extend(arguments.map(OsString::from));
            return Ok(launch);
        }
        let titles = self.languages.iter().map(|language| &language.title).join(", ");
        let mut command = vec![name.executable(&titles)?.into()];
        // It starts in a folder of links to what `base` holds, from where `..` would lead elsewhere.
        command.extend(arguments.map(|word| match Path::new(&word).starts_with("..") {
            true => name.base.join(word).into(),
            false => OsString::from(word),
        }));
        let folder = Folder::LinksTo(name.base.clone().into());
        let mut launch = Launch::new(name.shown(), command, folder, limits);
        if purpose == BuildPurpose::Helper {
            launch.environment = process::search_paths();
        }
        Ok(launch)
    }

    /// The same language, as one of [`Self::submission_languages`] if those apply.
    pub fn as_used_for<'a>(
        &'a self,
        purpose: BuildPurpose,
        language: &'a Language,
    ) -> &'a Language {
        let others =
            self.submission_languages.as_ref().filter(|_| purpose == BuildPurpose::Submission);
        others.into_iter().flatten().find(|other| other.name == language.name).unwrap_or(language)
    }

    pub fn build_source(
        &self,
        source: &Path,
        language: &Language,
        purpose: BuildPurpose,
        limits: Limits,
    ) -> Result<Launch, BuildError> {
        let command = self.command_for(source, language, purpose, limits)?;
        let mut launch = Launch::new(shown(source), command, Folder::Empty, limits);
        launch.environment = language.environment(purpose == BuildPurpose::Helper);
        launch.extra_memory_kb = language.extra_memory_kb;
        Ok(launch)
    }

    fn command_for(
        &self,
        source: &Path,
        language: &Language,
        purpose: BuildPurpose,
        limits: Limits,
    ) -> Result<Vec<OsString>, BuildError> {
        let build_with = |standards: &[String]| {
            let runner = &mut Runner::new();
            let mut tool = Tool::find(language, source, standards, runner)?;
            if self.is_checked && purpose == BuildPurpose::Submission {
                tool.words.extend(language.checked_flags.iter().map(OsString::from));
            }
            let BuildOutput { folder, log } = self.make(source, &mut tool, runner)?;
            if purpose == BuildPurpose::Submission && !log.trim_ascii().is_empty() {
                self.warnings.lock().push(Warnings { source: source.into(), log });
            }
            run_command(source, &tool, &folder, purpose, limits)
        };
        match build_with(&language.standards) {
            Err(BuildError::Rejected(_))
                if purpose == BuildPurpose::Helper
                    && language.standards != language.usual_standards =>
            {
                build_with(&language.usual_standards)
            }
            built => built,
        }
    }

    fn make(
        &self,
        source: &Path,
        tool: &mut Tool,
        runner: &mut Runner<'static>,
    ) -> Result<BuildOutput, BuildError> {
        if tool.language.build.is_empty() {
            return Ok(BuildOutput { folder: PathBuf::new(), log: Vec::new() });
        }
        let mut files_read = Vec::new();
        let mut make = || {
            if tool.language.family == Family::Rust {
                if let Some(binary) = rust::Binary::find(source, tool, runner)? {
                    return binary.build(tool, runner, &mut files_read);
                }
                let flags = rust::crate_flags(source, tool, runner)?;
                tool.words.extend(flags);
            }
            Build { source, tool, runner, files_read: &mut files_read }.make()
        };
        let made = make();
        self.files_read.lock().extend(files_read);
        made
    }
}

fn run_command(
    source: &Path,
    tool: &Tool,
    build: &Path,
    purpose: BuildPurpose,
    limits: Limits,
) -> Result<Vec<OsString>, BuildError> {
    let language = tool.language;
    let has_own_run = purpose == BuildPurpose::Helper && !language.helper_run.is_empty();
    let template = if has_own_run { &language.helper_run } else { &language.run };
    let class = match template.uses("class") {
        true => java::main_class(build).ok_or_else(|| no_main(source))?,
        false => String::new(),
    };
    let memory = limits.memory_kb.div_ceil(1024).to_string();
    let mut values = Placeholders {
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
