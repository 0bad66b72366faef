//! The languages whose source files `judge` builds, and the commands that build them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    #[value(alias = "c++")]
    Cpp,
    C,
    Python,
    Java,
}

impl Language {
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["rs"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++", "C"],
            Self::C => &["c"],
            Self::Python => &["py"],
            Self::Java => &["java"],
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let mut all = Self::value_variants().iter().copied();
        all.find(|language| language.extensions().contains(&extension))
    }

    /// As judges do it: optimised, and for no particular CPU.
    fn usual_command(self) -> &'static str {
        match self {
            Self::Rust => "rustc -O --edition 2021",
            Self::Cpp => "g++ -O2 -std=gnu++20 -DONLINE_JUDGE",
            Self::C => "gcc -O2 -DONLINE_JUDGE",
            Self::Python => "python3",
            Self::Java => "javac -encoding UTF-8",
        }
    }

    fn checking_flags(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["-Coverflow-checks=on", "-Cdebug-assertions=on"],
            Self::Cpp | Self::C => &[
                "-g",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-D_GLIBCXX_ASSERTIONS",
            ],
            Self::Python | Self::Java => &[],
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Compilers {
    pub overrides: BTreeMap<Language, String>,
    pub checked: bool,
}

impl Compilers {
    /// The compiler, or for Python the interpreter, and its flags. Never empty.
    pub fn command(&self, language: Language) -> Result<Vec<String>> {
        let line = self.overrides.get(&language).map_or(language.usual_command(), String::as_str);
        let words = shlex::split(line).filter(|words| !words.is_empty());
        let mut words = words.with_context(|| format!("{line:?} is no compiler command"))?;
        if self.checked {
            words.extend(language.checking_flags().iter().map(|&flag| flag.into()));
        }
        Ok(words)
    }
}
