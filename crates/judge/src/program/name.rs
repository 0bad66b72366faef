//! A program as a user names it: a source file, an executable or a command line.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use inputs::text::escape;

use crate::files::shown;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProgramName {
    pub text: String,
    /// The folder that its paths start from.
    pub base: PathBuf,
}

impl ProgramName {
    pub fn shown(&self) -> String {
        escape(self.text.as_bytes())
    }

    /// A file's name is taken whole. Anything else is split as a shell would, but no shell runs it.
    pub(super) fn words(&self) -> Result<Vec<String>> {
        if self.base.join(&self.text).is_file() {
            return Ok(vec![self.text.clone()]);
        }
        let words = shlex::split(&self.text).filter(|words| !words.is_empty());
        words.with_context(|| format!("\"{}\" is neither a file nor a command line", self.shown()))
    }

    /// The files that it mentions.
    pub fn files(&self) -> Vec<PathBuf> {
        let paths = self.words().into_iter().flatten().map(|word| self.base.join(word));
        paths.filter(|path| path.is_file()).collect()
    }

    /// The file that its first word names.
    pub fn main_file(&self) -> Option<PathBuf> {
        Some(self.base.join(self.words().ok()?.first()?)).filter(|path| path.is_file())
    }

    /// Finds what its first word names. `titles` lists the languages, for a message.
    pub(super) fn executable(&self, titles: &str) -> Result<PathBuf> {
        if let Some(path) = self.main_file() {
            let is_executable = path.metadata()?.permissions().mode() & 0o111 != 0;
            ensure!(is_executable, "{} is neither executable nor source in {titles}", shown(&path));
            return Ok(path);
        }
        let word = self.words()?.remove(0);
        let installed = which::which(&word).ok().filter(|_| !word.contains('/'));
        installed.with_context(|| {
            let missing = escape(word.as_bytes());
            match word == self.text || Path::new(&word).extension().is_some() {
                true => format!("there is no file or command named {missing}"),
                false => format!("\"{}\" needs {missing}, which is not installed", self.shown()),
            }
        })
    }
}

/// The command in a first line such as `#!/usr/bin/env bash`. An interpreter that is not where the
/// author had it is left to be found by its name.
pub(super) fn shebang(source: &[u8]) -> Option<Vec<String>> {
    let line = source.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let words = str::from_utf8(line).ok()?.split_whitespace();
    let words = words.skip_while(|word| word.ends_with("/env") || *word == "-S");
    let mut words: Vec<String> = words.map(String::from).collect();
    let interpreter = words.first_mut()?;
    if !Path::new(interpreter).is_file() {
        *interpreter = interpreter.rsplit('/').next()?.into();
    }
    Some(words)
}
