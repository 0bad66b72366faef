//! A program as a user names it: a source file, an executable or a command line.

mod cache;
mod compile;
mod language;

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use verifier::text::escape;

pub use self::compile::CompileError;
pub use self::language::{Compilers, Language};
use crate::files::shown;

#[derive(Debug, Clone)]
pub struct Spec {
    pub text: String,
    /// The folder that its paths start from.
    pub base: PathBuf,
}

/// Ready to run.
#[derive(Debug, Clone)]
pub struct Program {
    pub name: String,
    pub command: Vec<OsString>,
    /// A source file runs in a scratch folder; anything else, where it was named.
    pub directory: Option<PathBuf>,
}

impl Spec {
    pub fn name(&self) -> String {
        escape(self.text.as_bytes())
    }

    /// A file's name is taken whole. Anything else is split as a shell would, but no shell runs it.
    fn words(&self) -> Result<Vec<String>> {
        if self.base.join(&self.text).is_file() {
            return Ok(vec![self.text.clone()]);
        }
        let words = shlex::split(&self.text).filter(|words| !words.is_empty());
        words.with_context(|| format!("\"{}\" is neither a file nor a command line", self.name()))
    }

    /// The files that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let paths = self.words().into_iter().flatten().map(|word| self.base.join(word));
        paths.filter(|path| path.is_file()).collect()
    }

    pub fn source(&self) -> Option<(PathBuf, Language)> {
        let path = self.base.join(self.words().ok()?.first()?);
        Language::of(&path).filter(|_| path.is_file()).map(|language| (path, language))
    }

    /// Fails with a [`CompileError`] if the source is at fault.
    pub fn build(&self, compilers: &Compilers, memory_kb: u64) -> Result<Program> {
        let words = self.words()?;
        let (mut command, directory) = match self.source() {
            Some((path, language)) => {
                (compile::command_for(&path, language, compilers, memory_kb)?, None)
            }
            None => (vec![self.executable(&words[0])?.into()], Some(self.base.clone())),
        };
        command.extend(words[1..].iter().map(OsString::from));
        Ok(Program { name: self.name(), command, directory })
    }

    fn executable(&self, word: &str) -> Result<PathBuf> {
        let path = self.base.join(word);
        if let Some(file) = path.metadata().ok().filter(|file| file.is_file()) {
            ensure!(
                file.permissions().mode() & 0o111 != 0,
                "{} is neither executable nor a Rust, C, C++, Python or Java source file",
                shown(&path)
            );
            return Ok(path);
        }
        let installed = which::which(word).ok().filter(|_| !word.contains('/'));
        installed.with_context(|| {
            match word == self.text || Path::new(word).extension().is_some() {
                true => format!("there is no file or command named {}", escape(word.as_bytes())),
                false => format!(
                    "\"{}\" needs {}, which is not installed",
                    self.name(),
                    escape(word.as_bytes())
                ),
            }
        })
    }
}
