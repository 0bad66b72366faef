//! Builds one variant of a program, and says how to launch it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use itertools::Itertools;
use runner::{Folder, Launch, Runner};

use super::build::{Build, BuildOutput, LOG_FILE};
use super::crash::CrashReader;
use super::error::BuildError;
use super::executable::Executable;
use super::language::{Family, Language};
use super::rewritten::Rewritten;
use super::source::Source;
use super::template::Placeholders;
use super::tool::{self, Tool};
use super::variant::{self, Variant};
use super::warm::WarmStart;
use super::{functions, java, java_wraps, rust};
use crate::files::shown;
use crate::role::Role;

/// What building a program has shown, whether or not it succeeded.
#[derive(Default)]
pub struct BuildLog {
    /// The files that the build depends on.
    pub files_read: Vec<PathBuf>,
    /// A solution's source, and what its compiler said about it. A cached build says nothing.
    pub warnings: Option<(PathBuf, Vec<u8>)>,
}

/// The slower builds need this many times the memory, and this much more.
const INSPECTION_MEMORY: (u64, u64) = (3, 256 << 10);

/// A source file that has been built.
struct Compiled {
    command: Vec<OsString>,
    /// The file that the command starts: the source, or the host of its function.
    start: PathBuf,
    folder: PathBuf,
    lacks_sanitizers: bool,
}

pub(super) struct Builder<'a> {
    pub source: &'a Source,
    pub variant: Variant,
    pub log: &'a mut BuildLog,
}

impl Builder<'_> {
    fn is_helper(&self) -> bool {
        self.source.role != Role::Solution
    }

    /// A source file or an executable, with the arguments that follow it in the program's name.
    pub fn as_named(&mut self) -> Result<Executable, BuildError> {
        let Source { name, languages, .. } = self.source;
        let arguments = name.words()?.into_iter().skip(1);
        if let Some((file, language)) = languages.source_of(name) {
            let copy = self
                .source
                .text
                .as_ref()
                .map(|text| Rewritten::beside_links(&file, text))
                .transpose()?;
            let mut executable =
                self.source_file(copy.as_ref().map_or(&file, |it| &it.file), language)?;
            executable.own_folder = copy.map(|copy| copy.folder.into());
            executable.launch.command.extend(arguments.map(OsString::from));
            return Ok(executable);
        }
        // A command line would only define the function, and then exit as if it had accepted.
        for file in name.files() {
            let language = languages.of_file(&file);
            if language.and_then(|it| functions::name_in(&file, it, self.source.role)).is_some() {
                let advice = "name it alone, and choose its interpreter with `compile.python`";
                return Err(anyhow!("{} is a function: {advice}", shown(&file)).into());
            }
        }
        let titles = languages.0.iter().map(|language| &language.title).join(", ");
        let mut command = vec![name.executable(&titles)?.into()];
        // It starts in a copy of `base`, from where `..` would lead elsewhere.
        command.extend(arguments.map(|word| match Path::new(&word).starts_with("..") {
            true => name.base.join(word).into(),
            false => OsString::from(word),
        }));
        let mut executable = self.command(command, Folder::CopyOf(name.base.clone().into()));
        // Only the user's own executable is forked: a runtime may start threads as it loads.
        executable.warm_start = name.main_file().map(|_| WarmStart::native());
        Ok(executable)
    }

    /// A command line that needs no building.
    pub fn command(&self, command: Vec<OsString>, folder: Folder) -> Executable {
        let crash_reader = CrashReader::of_command(&command, &self.source.name.base);
        self.executable(command, folder, crash_reader)
    }

    fn executable(
        &self,
        command: Vec<OsString>,
        folder: Folder,
        crash_reader: CrashReader,
    ) -> Executable {
        let Source { name, role, limits, .. } = self.source;
        let mut launch = Launch::new(name.shown(), command, folder, *limits);
        if self.is_helper() {
            launch.environment = runner::search_paths();
        }
        Executable {
            launch,
            role: *role,
            crash_reader,
            warm_start: None,
            own_folder: None,
            probes: None,
            stand_in: Default::default(),
            compiler_log: None,
            time_spent: Default::default(),
            lacks_sanitizers: false,
            is_function: false,
        }
    }

    pub fn source_file(
        &mut self,
        file: &Path,
        language: &Language,
    ) -> Result<Executable, BuildError> {
        let may_use_other = self.is_helper() && language.standards != language.usual_standards;
        let compiled = match self.compile(file, language, &language.standards) {
            Err(BuildError::Rejected(_)) if may_use_other => {
                self.compile(file, language, &language.usual_standards)
            }
            compiled => compiled,
        };
        let Compiled { command, start, folder, lacks_sanitizers } = compiled?;
        let copy = (language.family == Family::Java).then(|| java::copy_in(&folder)).flatten();
        let crash_reader = CrashReader::of_source(file, copy, language.runtime.as_deref());
        let mut executable = self.executable(command, Folder::Empty, crash_reader);
        executable.lacks_sanitizers = lacks_sanitizers;
        executable.is_function = start != file;
        executable.compiler_log = Some(folder.join(LOG_FILE));
        executable.launch.environment = language.environment(self.is_helper());
        executable.launch.environment.extend(self.variant.environment());
        executable.launch.extra_memory_kb = language.extra_memory_kb;
        if !self.is_helper() && self.variant != Variant::Checked {
            executable.launch.stack_kb = executable.launch.stack_kb.min(language.stack_limit_kb);
        }
        if self.variant != self.source.variant {
            let (factor, more) = INSPECTION_MEMORY;
            executable.launch.extra_memory_kb += (factor - 1) * self.source.limits.memory_kb + more;
        }
        executable.warm_start = match language.family {
            Family::Python => Some(WarmStart::python(&start, self.is_helper())),
            // A sanitizer must be the first library to load.
            Family::C | Family::Rust if self.variant == Variant::Plain => Some(WarmStart::native()),
            _ if language.runtime.as_deref() == Some("jvm") => Some(WarmStart::jvm()),
            _ => None,
        };
        Ok(executable)
    }

    fn compile(
        &mut self,
        file: &Path,
        language: &Language,
        standards: &[String],
    ) -> Result<Compiled, BuildError> {
        let runner = &mut Runner::new();
        let mut language = language.clone();
        if matches!(self.variant, Variant::Zeroed | Variant::Patterned | Variant::Debugged) {
            // These builds are too rare to be worth a compiled header of their own.
            language.precompiled = None;
        }
        let mut tool = Tool::find(&language, file, standards, runner)?;
        tool.add_flags(language.helper_flags.iter().filter(|_| self.is_helper()));
        tool.is_log_parsed = self.source.text.is_some();
        if tool.is_log_parsed && language.family == Family::Java {
            tool.words.extend(java::FOR_REWRITTEN.map(OsString::from));
        }
        let mut groups = self.variant.flags(&language);
        let mut lacks_sanitizers = false;
        // Any other build than the judged one is made of whatever the compiler can do.
        let is_optional = self.variant != self.source.variant;
        if is_optional {
            tool.is_background = self.variant == Variant::Inspected && self.source.is_inspected;
            for group in std::mem::take(&mut groups) {
                match variant::works(&group, &tool, file, runner)? {
                    true => groups.push(group),
                    false => {
                        lacks_sanitizers |= group
                            .iter()
                            .any(|flag| flag.as_encoded_bytes().starts_with(b"-fsanitize="))
                    }
                }
            }
        }
        let plain = tool.words.clone();
        tool.words.extend(groups.concat());
        let mut made = self.make(file, &mut tool, runner);
        if let (Err(BuildError::Rejected(_)), [others @ .., _]) = (&made, &groups[..])
            && is_optional
            && !others.is_empty()
        {
            tool.words = [plain, others.concat()].concat();
            made = self.make(file, &mut tool, runner);
        }
        let BuildOutput { folder, log } = made?;
        if !self.is_helper() && !log.trim_ascii().is_empty() {
            self.log.warnings = Some((file.into(), log));
        }
        let function = functions::name_in(file, &language, self.source.role);
        let start = if function.is_some() { functions::host()? } else { file.into() };
        let mut command = self.run_command(&start, &tool, &folder)?;
        command.extend(function.into_iter().flat_map(|name| [name.into(), file.into()]));
        if self.variant == Variant::Inspected && language.family == Family::Java {
            java_wraps::insert(&mut command, &tool, runner)?;
        }
        Ok(Compiled { command, start, folder, lacks_sanitizers })
    }

    fn make(
        &mut self,
        source: &Path,
        tool: &mut Tool,
        runner: &mut Runner<'static>,
    ) -> Result<BuildOutput, BuildError> {
        let files_read = &mut self.log.files_read;
        if tool.language.build.is_empty() {
            return Ok(BuildOutput { folder: PathBuf::new(), log: Vec::new() });
        }
        if tool.language.family == Family::Rust {
            let original = self.source.name.main_file().filter(|_| self.source.text.is_some());
            if let Some(binary) =
                rust::Binary::find(original.as_deref().unwrap_or(source), tool, runner)?
            {
                return match original {
                    Some(_) => binary.build_copy(source, tool, runner, files_read),
                    None => binary.build(tool, runner, files_read),
                };
            }
            let flags = rust::crate_flags(source, tool, runner)?;
            tool.words.extend(flags);
        }
        Build { source, tool, runner, files_read }.make()
    }

    fn run_command(
        &self,
        file: &Path,
        tool: &Tool,
        build: &Path,
    ) -> Result<Vec<OsString>, BuildError> {
        let language = tool.language;
        let has_own_run = self.is_helper() && !language.helper_run.is_empty();
        let template = if has_own_run { &language.helper_run } else { &language.run };
        let no_main = || {
            BuildError::rejected(
                shown(file),
                "does not compile",
                b"no class has a main method".into(),
            )
        };
        let class = match template.uses("class") {
            true => java::main_class(build).ok_or_else(no_main)?,
            false => String::new(),
        };
        let memory = self.source.limits.memory_kb.div_ceil(1024).to_string();
        let stack =
            self.source.limits.memory_kb.min(language.stack_limit_kb).div_ceil(1024).to_string();
        let mut values = Placeholders {
            lists: Vec::new(),
            texts: vec![
                ("source", file.as_os_str()),
                ("folder", file.parent().unwrap_or(file).as_os_str()),
                ("build", build.as_os_str()),
                ("class", class.as_ref()),
                ("memory", memory.as_ref()),
                ("stack", stack.as_ref()),
            ],
        };
        let tool_words = tool.portable_words();
        let run_flags = language.run_flags.fill(&values);
        values.lists = vec![("tool", &tool_words), ("run-flags", &run_flags)];
        let mut command = template.fill(&values);
        if self.source.role.solves() {
            command.extend(language.run_arguments.iter().map(OsString::from));
        }
        let first = command.first().cloned().unwrap_or_default();
        command[0] = tool::installed(&first, tool.folder, file)?.into();
        Ok(command)
    }
}
