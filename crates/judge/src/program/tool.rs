//! A language's compiler or interpreter: finding it, choosing its flags, and running it.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use runner::{Finished, Folder, Launch, Limits, Run, RunError, Runner};

use super::error::BuildError;
use super::language::Language;
use crate::files::shown;

/// Enough for any honest build, and little enough to stop a runaway template.
const MEMORY_KB: u64 = 6 << 20;
/// Deep templates and constant expressions recurse in the compiler.
const STACK_KB: u64 = 64 << 10;
/// A large array with an initialiser is written out whole.
const LARGEST_FILE: u64 = 1 << 30;

/// What any tool says, in the plain locale that it is given.
pub const FULL_DISK: &str = "No space left on device";

pub struct Tool<'a> {
    pub language: &'a Language,
    /// The command as it was written, then the flags that were added to it.
    pub words: Vec<OsString>,
    /// Where it runs, and where its paths start from.
    pub folder: &'a Path,
    /// Whether nobody is waiting for it yet.
    pub is_background: bool,
    /// Whether its log is read by `judge`, which needs every error in it, and not by a person.
    pub is_log_parsed: bool,
}

impl<'a> Tool<'a> {
    /// The tool for a source, with the judge's flags and the first of `standards` that it knows.
    pub fn find(
        language: &'a Language,
        source: &'a Path,
        standards: &[String],
        runner: &mut Runner,
    ) -> Result<Self, BuildError> {
        let folder = language.tool_folder.as_deref().or(source.parent()).unwrap_or(source);
        let words = language.tool.iter().map(OsString::from).collect();
        let mut tool = Self { language, words, folder, is_background: false, is_log_parsed: false };
        if let Some(first) = tool.words.first_mut() {
            *first = installed(first, folder, source)?.into();
            tool.skip_shim(runner)?;
        }
        let standard = tool.newest_known(standards, runner)?;
        tool.add_flags(standard.into_iter().chain(&language.judge_flags));
        // A helper that falls back on another standard escapes the judge's other limits too.
        if standards == language.standards {
            let wanted = &language.optional_flags;
            if wanted.is_empty() || tool.takes(wanted, runner)? {
                tool.add_flags(wanted);
            } else {
                for flag in wanted.chunks(1) {
                    if tool.takes(flag, runner)? {
                        tool.add_flags(flag);
                    }
                }
            }
        }
        Ok(tool)
    }

    /// Leaves out the flags that the user's own words overrule.
    pub fn add_flags<'f>(&mut self, flags: impl IntoIterator<Item = &'f String>) {
        for flag in flags {
            if !is_overruled(flag, &self.language.tool) {
                self.words.push(flag.into());
            }
        }
    }

    fn takes(&self, flags: &[String], runner: &mut Runner) -> Result<bool, RunError> {
        Ok(self.run_with(&[flags, &self.language.standard_probe].concat(), runner)?.succeeded())
    }

    /// A version manager's shim can take ten times as long to start as the interpreter behind it.
    fn skip_shim(&mut self, runner: &mut Runner) -> Result<(), RunError> {
        let is_shim = Path::new(&self.words[0]).parent().is_some_and(|it| it.ends_with("shims"));
        if is_shim && !self.language.locate.is_empty() {
            let located = self.run_with(&self.language.locate, runner)?;
            let path = OsStr::from_bytes(located.output.trim_ascii_end());
            if located.succeeded() && Path::new(path).is_file() {
                self.words[0] = path.into();
            }
        }
        Ok(())
    }

    /// The oldest is taken untried, so that the tool itself says what is wrong with it.
    fn newest_known<'s>(
        &self,
        standards: &'s [String],
        runner: &mut Runner,
    ) -> Result<Option<&'s String>, RunError> {
        let Some((oldest, newer)) = standards.split_last() else { return Ok(None) };
        for standard in newer {
            if is_overruled(standard, &self.language.tool)
                || self.takes(std::slice::from_ref(standard), runner)?
            {
                return Ok(Some(standard));
            }
        }
        Ok(Some(oldest))
    }

    pub fn run_with(
        &self,
        arguments: &[impl AsRef<OsStr>],
        runner: &mut Runner,
    ) -> Result<Finished, RunError> {
        let arguments = arguments.iter().map(OsString::from);
        self.run(self.words.iter().cloned().chain(arguments).collect(), None, runner)
    }

    /// Runs a command as a step of a build: in the tool's folder, and within a build's limits.
    pub fn run(
        &self,
        command: Vec<OsString>,
        temporary: Option<&Path>,
        runner: &mut Runner,
    ) -> Result<Finished, RunError> {
        let mut launch = self.launch(command);
        launch.environment.extend(temporary.map(|folder| ("TMPDIR".into(), folder.into())));
        run_step(launch, runner)
    }

    /// A step of a build, for [`run_step`].
    pub fn launch(&self, command: Vec<OsString>) -> Launch {
        let name = shown(Path::new(&command[0]));
        let limits = Limits { time: self.language.build_time_limit, memory_kb: MEMORY_KB };
        let mut launch = Launch::new(name, command, Folder::At(self.folder.into()), limits);
        launch.stack_kb = STACK_KB;
        launch.is_background = self.is_background;
        launch.keeps_all_errors = self.is_log_parsed;
        launch.is_closely_watched = false;
        launch.environment = self.language.environment(true);
        launch
    }

    /// What the language's `version` command prints.
    pub fn version(&self, runner: &mut Runner) -> Result<Vec<u8>, RunError> {
        let command = &self.language.version;
        if command.first().is_none_or(|name| which::which(name).is_err()) {
            return Ok(Vec::new());
        }
        Ok(self.run(command.iter().map(OsString::from).collect(), None, runner)?.output)
    }

    /// The words, with their paths made to work from any folder.
    pub fn portable_words(&self) -> Vec<OsString> {
        let portable = |word: &OsString| match word.to_str().and_then(|word| word.split_once('=')) {
            Some((name, paths)) if name.ends_with("PATH") => {
                let paths = paths.split(':').map(|path| self.folder.join(path));
                let mut setting = OsString::from(format!("{name}="));
                setting.push(std::env::join_paths(paths).unwrap_or_default());
                setting
            }
            _ if self.folder.join(word).is_file() => self.folder.join(word).into(),
            _ => word.clone(),
        };
        self.words.iter().map(portable).collect()
    }
}

pub fn run_step(launch: Launch, runner: &mut Runner) -> Result<Finished, RunError> {
    let run = Run { output_cap: LARGEST_FILE, ..Run::batch(launch, 0) };
    Ok(runner.run(&run, b"")?.remove(0))
}

/// Finds a command that `source` needs. A path starts from `folder`.
pub fn installed(name: &OsStr, folder: &Path, source: &Path) -> Result<PathBuf> {
    which::which_in(name, std::env::var_os("PATH"), folder).ok().with_context(|| {
        format!("{} needs {}, which is not installed", shown(source), shown(Path::new(name)))
    })
}

/// Whether the user's own words settle what `flag` would: `-UX` overrules `-DX`, and `-std=c++17`
/// overrules `-std=c++20`.
fn is_overruled(flag: &str, words: &[String]) -> bool {
    // `-U X` and `--edition 2018` are one flag in two words.
    let joined = words.windows(2).filter(|pair| matches!(&*pair[0], "-D" | "-U" | "-X"));
    let mut written = words.iter().cloned().chain(joined.map(<[String]>::concat));
    written.any(|word| subject(&word) == subject(flag))
}

fn subject(flag: &str) -> String {
    let name = flag.split_once('=').map_or(flag, |(name, _)| name);
    match name {
        // Each `--cfg` sets something of its own.
        "--cfg" => flag.into(),
        "--std" | "-ansi" => "-std".into(),
        _ => name.strip_prefix("-U").map_or(name.into(), |macro_name| format!("-D{macro_name}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_gives_way_only_to_one_on_the_same_subject() {
        let overrules = |line, flag| is_overruled(flag, &shlex::split(line).unwrap());
        assert!(overrules("g++ -UONLINE_JUDGE", "-DONLINE_JUDGE"));
        assert!(overrules("g++ -U ONLINE_JUDGE", "-DONLINE_JUDGE"));
        assert!(overrules("g++ -std=c++17", "-std=gnu++20"));
        assert!(overrules("rustc --edition 2018", "--edition=2024"));
        assert!(!overrules("g++ -O2 -DLOCAL -UONLINE", "-DONLINE_JUDGE"));
        assert!(!overrules("rustc --cfg local --cfg=other", "--cfg=ONLINE_JUDGE"));
    }
}
