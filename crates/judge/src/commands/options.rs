//! The flags that several commands share. They stand in for keys of `problem.toml`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::problem::catalog::Catalog;
use crate::problem::{Home, Problem, Role};
use crate::process::Limits;
use crate::program::{Language, Spec};
use crate::{report, units};

/// Sanitizers cost about this much more time and memory.
const CHECKED_ALLOWANCE: u32 = 3;
/// A limit this high was probably written in milliseconds or kilobytes.
const SUSPECT_LIMITS: Limits = Limits { time: Duration::from_secs(250), memory_kb: 32 << 20 };

#[derive(Args, Clone, Default)]
#[command(
    next_help_heading = "Helpers (each a source file, an executable or a quoted command line)"
)]
pub struct Helpers {
    /// Take right answers from this slow but sure program
    #[arg(long, value_name = "S")]
    brute: Option<String>,
    /// Make inputs with this program, which is given a seed and a size
    #[arg(long, value_name = "S")]
    generator: Option<String>,
    /// Check inputs with this program, as testlib does
    #[arg(long, value_name = "S")]
    validator: Option<String>,
    /// Check outputs with this program, as testlib does
    #[arg(long, value_name = "S")]
    checker: Option<String>,
    /// Build a language with another command, such as cpp='clang++ -O2'
    #[arg(long, value_name = "LANG=COMMAND", value_parser = parse_compiler)]
    compile: Vec<(Language, String)>,
}

#[derive(Args, Default)]
pub struct Options {
    /// Run this source file, executable or quoted command line
    #[arg(long, short, value_name = "S")]
    solution: Option<String>,
    /// Allow this much CPU time for a case
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Allow this much resident memory
    #[arg(long, value_name = "MB", value_parser = parse_megabytes)]
    memory_limit: Option<u64>,
    /// Build with overflow checks (Rust) or sanitizers (C, C++), and triple the problem's limits
    #[arg(long)]
    checked: bool,
    #[command(flatten)]
    helpers: Helpers,
}

#[derive(Args)]
pub struct Jobs {
    /// Run this many programs at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn start(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        pool.build_global().context("cannot start the workers")
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    units::from_seconds(text.parse().unwrap_or(f64::NAN))
}

fn parse_megabytes(text: &str) -> Result<u64, String> {
    units::from_megabytes(text.parse().unwrap_or(f64::NAN))
}

fn parse_compiler(text: &str) -> Result<(Language, String), &'static str> {
    let parsed = text
        .split_once('=')
        .and_then(|(name, command)| Some((Language::from_str(name, true).ok()?, command.into())));
    parsed.ok_or("expected rust, cpp, c, python or java, then = and a command")
}

pub fn spec(text: &str) -> Result<Spec> {
    Ok(Spec { text: text.into(), base: std::env::current_dir()? })
}

impl From<&Helpers> for Options {
    fn from(helpers: &Helpers) -> Self {
        Self { helpers: helpers.clone(), ..Self::default() }
    }
}

impl Options {
    pub fn with_solution(solution: Option<String>) -> Self {
        Self { solution, ..Self::default() }
    }

    pub fn programs(&self) -> impl Iterator<Item = (Role, &String)> {
        let Helpers { brute, generator, validator, checker, .. } = &self.helpers;
        let named =
            Role::ALL.into_iter().zip([&self.solution, brute, generator, validator, checker]);
        named.filter_map(|(role, text)| Some((role, text.as_ref()?)))
    }

    /// The problems named, or else those implied by the current folder.
    pub fn homes(&self, names: &[String], has_own_cases: bool) -> Result<Vec<Home>> {
        let catalog = Catalog::new()?;
        if !names.is_empty() {
            return names.iter().unique().map(|name| catalog.find(name)).collect();
        }
        let homes = catalog
            .implied(has_own_cases || self.programs().any(|(role, _)| role != Role::Solution))?;
        ensure!(
            homes.len() == 1 || self.solution.is_none(),
            "name the problem that the solution is for; `judge list` shows them"
        );
        Ok(homes)
    }

    pub fn problems(&self, names: &[String], has_own_cases: bool) -> Result<Vec<Problem>> {
        self.homes(names, has_own_cases)?.into_iter().map(|home| self.load(home)).collect()
    }

    /// Leaves out, with a notice, what cannot be judged, unless the user asked for it.
    pub fn judgeable(&self, names: &[String], has_own_cases: bool) -> Result<Vec<Problem>> {
        let mut problems = self.problems(names, has_own_cases)?;
        if !names.is_empty() || problems.len() == 1 {
            problems.iter().try_for_each(Problem::ensure_judgeable)?;
        }
        problems.retain(|problem| problem.ensure_judgeable().map_err(report::warn).is_ok());
        Ok(problems)
    }

    pub fn problem(&self, name: Option<&str>, has_own_cases: bool) -> Result<Problem> {
        let home = self
            .homes(&Vec::from_iter(name.map(String::from)), has_own_cases)?
            .into_iter()
            .exactly_one()
            .ok();
        self.load(home.context("name a problem; `judge list` shows them")?)
    }

    fn load(&self, home: Home) -> Result<Problem> {
        let mut problem = Problem::load(home)?;
        for (role, text) in self.programs() {
            problem.programs.insert(role, spec(text)?);
            problem.rivals.remove(&role);
        }
        if let Some((role, files)) = problem.rivals.first_key_value() {
            bail!(
                "the {role} of {} could be {}: remove one, or choose with `{role}` in problem.toml or --{role}",
                problem.name,
                files.join(" or ")
            );
        }
        let Limits { time, memory_kb } = problem.config.limits;
        if time >= SUSPECT_LIMITS.time || memory_kb >= SUSPECT_LIMITS.memory_kb {
            report::warn(format!(
                "{} allows {} and {}; problem.toml counts in seconds and megabytes",
                problem.name,
                units::seconds(time),
                units::megabytes(memory_kb)
            ));
        }
        let (limits, allowance) =
            (&mut problem.config.limits, if self.checked { CHECKED_ALLOWANCE } else { 1 });
        limits.time = self.time_limit.unwrap_or(limits.time * allowance);
        limits.memory_kb = self.memory_limit.unwrap_or(limits.memory_kb * u64::from(allowance));
        problem.compilers.checked = self.checked;
        problem.compilers.overrides.extend(self.helpers.compile.iter().cloned());
        Ok(problem)
    }

    /// The flags again, for a command that repeats a run on one input.
    pub fn to_arguments(&self) -> Vec<String> {
        let programs = self.programs().filter(|&(role, _)| role != Role::Generator);
        let programs = programs.map(|(role, text)| (role.to_string(), text.clone()));
        let compilers = self.helpers.compile.iter().map(|(language, command)| {
            ("compile".into(), format!("{}={command}", format!("{language:?}").to_lowercase()))
        });
        let time =
            self.time_limit.map(|time| ("time-limit".into(), time.as_secs_f64().to_string()));
        let memory =
            self.memory_limit.map(|kb| ("memory-limit".into(), (kb as f64 / 1024.0).to_string()));
        let pairs = programs.chain(compilers).chain(time).chain(memory);
        let words = pairs.flat_map(|(flag, value)| match value.starts_with('-') {
            true => vec![format!("--{flag}={value}")],
            false => vec![format!("--{flag}"), value],
        });
        words.chain(self.checked.then(|| "--checked".into())).collect()
    }
}
