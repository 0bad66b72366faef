//! Decides which problems a command is about, and loads them under its flags.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use verifier::text::escape;

use super::flags::Flags;
use super::notices;
use crate::problem::Problem;
use crate::problem::catalog::Catalog;
use crate::problem::catalog::side_by_side::Neighbours;
use crate::problem::load::Location;
use crate::process::Limits;
use crate::program::ProgramName;
use crate::role::Role;
use crate::{console, files, scaffold, units};

/// The languages whose files a folder of format version 1 could mean.
const VERSION_1_LANGUAGES: [&str; 5] = ["c", "cpp", "java", "python", "rust"];
/// Sanitizers cost about this much more time and memory.
const CHECKED_ALLOWANCE: u32 = 3;
/// A limit this high was probably written in milliseconds or kilobytes.
const SUSPECT_LIMITS: Limits = Limits { time: Duration::from_secs(250), memory_kb: 32 << 20 };

impl Flags {
    /// The problems named, or else those implied by the current folder.
    pub fn locations(&self, names: &[String], has_own_cases: bool) -> Result<Vec<Location>> {
        let catalog = Catalog::new()?;
        if !names.is_empty() {
            return names.iter().unique().map(|name| catalog.find(name)).collect();
        }
        let settings = self.settings();
        let names_helper = Role::ALL
            .into_iter()
            .any(|role| role != Role::Solution && settings.program(role).is_some());
        let locations = catalog.implied(has_own_cases || names_helper)?;
        ensure!(
            locations.len() == 1 || self.solution.is_none(),
            "name the problem that the solution is for; `judge list` shows them"
        );
        Ok(locations)
    }

    /// Leaves out, with a notice, what cannot be judged, unless the user asked for it.
    pub fn judgeable(&self, names: &[String], has_own_cases: bool) -> Result<Vec<Problem>> {
        let locations = self.locations(names, has_own_cases)?;
        let mut problems: Vec<Problem> = locations.iter().map(|at| self.load(at)).try_collect()?;
        if !names.is_empty() || problems.len() == 1 {
            problems.iter().try_for_each(Problem::ensure_judgeable)?;
        }
        problems.retain(|problem| problem.ensure_judgeable().map_err(console::warn).is_ok());
        Ok(problems)
    }

    pub fn problem(&self, name: Option<&str>, has_own_cases: bool) -> Result<Problem> {
        let locations = self.locations(&Vec::from_iter(name.map(String::from)), has_own_cases)?;
        let location = locations.into_iter().exactly_one().ok();
        self.load(&location.context("name a problem; `judge list` shows them")?)
    }

    pub fn load_quietly(&self, location: &Location) -> Result<Problem> {
        self.load_and_choose(location, drop)
    }

    fn load_and_choose(&self, location: &Location, warn: fn(String)) -> Result<Problem> {
        let mut problem = self.load_with_neighbours(location)?;
        pass_over_templates(&mut problem);
        pass_over_newer_languages(&mut problem, warn);
        Ok(problem)
    }

    /// With the files that stand beside its folder, and are named after it.
    fn load_with_neighbours(&self, location: &Location) -> Result<Problem> {
        let problem = location.load(Some(self.layer()?))?;
        let neighbours = location.folder().and_then(|at| Neighbours::of(at, &problem.builder));
        let Some(Neighbours { mut programs, cases }) = neighbours else { return Ok(problem) };
        programs.retain(|role, _| !problem.has(*role) && !problem.rivals.contains_key(role));
        // They are named as flags would name them, so that loading treats them like any other.
        let mut layer = self.layer()?;
        layer.origin = "its name".into();
        let mut rivals = Vec::new();
        for (role, paths) in programs {
            let spell = |path: &Path| path.to_string_lossy().into_owned();
            match paths.as_slice() {
                [path] => *layer.settings.program_mut(role) = Some(spell(files::short(path))),
                _ => rivals.push((role, paths.iter().map(|path| spell(path)).collect())),
            }
        }
        let mut problem = location.load(Some(layer))?;
        problem.rivals.extend(rivals);
        problem.add_cases(cases);
        Ok(problem)
    }

    fn load(&self, location: &Location) -> Result<Problem> {
        let mut problem = self.load_and_choose(location, console::warn)?;
        problem.ensure_unambiguous()?;
        notices::print_near_misses(&problem);
        self.warn_of_suspect_limits(&problem);
        if self.checked {
            problem.builder.is_checked = true;
            let allowed = problem.limits.times(CHECKED_ALLOWANCE);
            if self.time_limit.is_none() {
                problem.limits.time = allowed.time;
            }
            if self.memory_limit.is_none() {
                problem.limits.memory_kb = allowed.memory_kb;
            }
        }
        Ok(problem)
    }

    /// A flag's help names its unit, but nothing in a file does.
    fn warn_of_suspect_limits(&self, problem: &Problem) {
        let Limits { time, memory_kb } = problem.limits;
        if self.time_limit.is_none() && time >= SUSPECT_LIMITS.time
            || self.memory_limit.is_none() && memory_kb >= SUSPECT_LIMITS.memory_kb
        {
            console::warn(format!(
                "{} allows {} and {}; problem.toml counts in seconds and megabytes",
                problem.name,
                units::seconds(time),
                units::megabytes(memory_kb)
            ));
        }
    }
}

/// Whoever writes `main.rs` beside the `main.cpp` that they were given need not delete that.
fn pass_over_templates(problem: &mut Problem) {
    let (Some(base), Some(rivals)) = (&problem.folder, problem.rivals.get(&Role::Solution)) else {
        return;
    };
    let names = rivals.iter().map(|text| ProgramName { text: text.clone(), base: base.clone() });
    let written = names.filter(|name| {
        let source = problem.builder.source_of(name);
        !source.is_some_and(|(file, language)| {
            scaffold::is_untouched(&file, language, &problem.settings)
        })
    });
    if let Ok(name) = written.exactly_one().map_err(drop) {
        problem.rivals.remove(&Role::Solution);
        problem.programs.insert(Role::Solution, name);
    }
}

/// A folder that meant its `main.cpp` still does, now that its `main.js` is source too.
fn pass_over_newer_languages(problem: &mut Problem, warn: fn(String)) {
    let Some(base) = problem.folder.clone() else { return };
    for (role, rivals) in problem.rivals.clone() {
        let (old, new): (Vec<String>, Vec<String>) = rivals.into_iter().partition(|file| {
            let language = problem.builder.language_of(file.as_ref());
            language.is_some_and(|language| VERSION_1_LANGUAGES.contains(&language.name.as_str()))
        });
        let Ok(text) = old.into_iter().exactly_one() else { continue };
        let name = ProgramName { text, base: base.clone() };
        let others = escape(new.join(" or ").as_bytes());
        warn(format!(
            "the {role} is {}; to use {others} instead, name it with --{role}",
            name.shown()
        ));
        problem.rivals.remove(&role);
        problem.programs.insert(role, name);
    }
}
