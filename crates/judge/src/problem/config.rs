//! `problem.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;
use verifier::Verifier;
use verifier::compare::{Comparison, Layout};
use verifier::notation::Description;
use verifier::text::{escape, line_at, quote, suggestion};

use crate::files::shown;
use crate::process::Limits;
use crate::program::Language;
use crate::units;

pub const FILE_NAME: &str = "problem.toml";

const KEYS: [&str; 14] = [
    "url",
    "time-limit",
    "memory-limit",
    "solution",
    "brute",
    "generator",
    "validator",
    "checker",
    "input",
    "compare",
    "tolerance",
    "compile",
    "verifier",
    "kind",
];
pub const USUAL_SECONDS: f64 = 2.0;
pub const USUAL_MEGABYTES: f64 = 256.0;
const USUAL_TOLERANCE: f64 = 1e-6;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Written {
    url: Option<String>,
    time_limit: Option<Spanned<f64>>,
    memory_limit: Option<Spanned<f64>>,
    solution: Option<String>,
    brute: Option<String>,
    generator: Option<String>,
    validator: Option<String>,
    checker: Option<String>,
    input: Option<Spanned<String>>,
    compare: Option<Compare>,
    tolerance: Option<Spanned<f64>>,
    #[serde(default)]
    compile: BTreeMap<Language, String>,
    verifier: Option<Spanned<String>>,
    #[serde(default)]
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Compare {
    Tokens,
    Lines,
    Exact,
    IgnoreCase,
    Float,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Standard,
    Interactive,
    FileBased,
}

impl Kind {
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::Standard => None,
            Self::Interactive => Some("it is interactive, and cannot be judged yet"),
            Self::FileBased => Some("it is file-based, and cannot be judged yet"),
        }
    }
}

pub struct Config {
    pub url: Option<String>,
    pub limits: Limits,
    /// In the order of [`super::Role::ALL`].
    pub programs: [Option<String>; 5],
    pub description: Option<Description>,
    pub comparison: Comparison,
    pub compile: BTreeMap<Language, String>,
    pub verifier: Option<&'static dyn Verifier>,
    pub kind: Kind,
}

struct Source<'a> {
    text: &'a str,
    path: &'a Path,
}

impl Config {
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let source = Source { text, path };
        source.check_keys()?;
        let written: Written = source.deserialize()?;
        let limits = Limits {
            time: source.number(
                &written.time_limit,
                "time-limit",
                USUAL_SECONDS,
                units::from_seconds,
            )?,
            memory_kb: source.number(
                &written.memory_limit,
                "memory-limit",
                USUAL_MEGABYTES,
                units::from_megabytes,
            )?,
        };
        Ok(Self {
            limits,
            comparison: source.comparison(&written)?,
            description: written.input.map(|input| source.description(&input)).transpose()?,
            verifier: written.verifier.map(|name| source.verifier(&name)).transpose()?,
            url: written.url,
            programs: [
                written.solution,
                written.brute,
                written.generator,
                written.validator,
                written.checker,
            ],
            compile: written.compile,
            kind: written.kind,
        })
    }
}

impl Source<'_> {
    fn line_of<T>(&self, value: &Spanned<T>) -> usize {
        line_at(self.text.as_bytes(), value.span().start)
    }

    fn place<T>(&self, value: &Spanned<T>) -> String {
        format!("{}, line {}", shown(self.path), self.line_of(value))
    }

    fn deserialize<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            let lines: Vec<String> =
                error.to_string().lines().map(|line| escape(line.as_bytes())).collect();
            anyhow!(
                "{}: {}",
                shown(self.path),
                lines.join("\n").replace("expected f64", "expected a plain number")
            )
        })
    }

    fn check_keys(&self) -> Result<()> {
        let keys: BTreeMap<Spanned<String>, IgnoredAny> = self.deserialize()?;
        let unknown = keys.keys().filter(|key| !KEYS.contains(&key.get_ref().as_str()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let (place, key) = (self.place(key), key.get_ref());
        bail!("{place}: unknown key {}; {}", quote(key), suggestion(key, "keys", KEYS))
    }

    fn number<T>(
        &self,
        written: &Option<Spanned<f64>>,
        key: &str,
        usual: f64,
        convert: fn(f64) -> Result<T, String>,
    ) -> Result<T> {
        let value = written.clone().unwrap_or(Spanned::new(0..0, usual));
        convert(*value.get_ref()).map_err(|why| anyhow!("{}: {key}: {why}", self.place(&value)))
    }

    fn comparison(&self, written: &Written) -> Result<Comparison> {
        if let Some(name) = written
            .verifier
            .as_ref()
            .filter(|_| written.compare.is_some() || written.tolerance.is_some())
        {
            bail!(
                "{}: a verifier reads output as its judge does; remove `compare` and `tolerance`",
                self.place(name)
            );
        }
        let compare = written.compare.unwrap_or(Compare::Tokens);
        if let (Compare::Exact, Some(tolerance)) = (compare, &written.tolerance) {
            bail!("{}: an exact comparison can have no tolerance", self.place(tolerance));
        }
        let tolerance = self.number(&written.tolerance, "tolerance", USUAL_TOLERANCE, |error| {
            let is_sane = (0.0..=1.0).contains(&error);
            is_sane.then_some(error).ok_or("expected a number from 0 to 1, such as 1e-6".into())
        })?;
        Ok(Comparison {
            layout: match compare {
                Compare::Lines => Layout::Lines,
                Compare::Exact => Layout::Exact,
                Compare::Tokens | Compare::IgnoreCase | Compare::Float => Layout::Tokens,
            },
            ignore_case: compare == Compare::IgnoreCase,
            tolerance: (compare == Compare::Float || written.tolerance.is_some())
                .then_some(tolerance),
        })
    }

    fn description(&self, input: &Spanned<String>) -> Result<Description> {
        // TOML drops a line break that directly follows the opening quotes.
        let starts_below =
            self.text[input.span()].trim_start_matches(['"', '\'']).starts_with(['\r', '\n']);
        let first_line = self.line_of(input) + usize::from(starts_below);
        Description::parse(input.get_ref(), first_line)
            .map_err(|error| anyhow!("{}, {error}", shown(self.path)))
    }

    fn verifier(&self, name: &Spanned<String>) -> Result<&'static dyn Verifier> {
        verifier::find(name.get_ref()).ok_or_else(|| {
            let known = verifier::all().iter().map(|known| known.name());
            let hint = suggestion(name.get_ref(), "verifiers", known);
            anyhow!("{}: unknown verifier {}; {hint}", self.place(name), quote(name.get_ref()))
        })
    }
}
