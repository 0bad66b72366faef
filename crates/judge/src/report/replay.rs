//! Writes the command that runs a failing input again.

use std::path::Path;

use itertools::Itertools;

use crate::files::{self, shown};
use crate::outcome::Verdict;
use crate::problem::{Problem, SETTINGS_FILE};

pub fn rows(problem: &Problem, flags: &[String], saved: &Path) -> [(&'static str, String); 2] {
    [("saved", shown(saved)), ("replay", command(problem, flags, saved))]
}

/// A line for a shell, whether or not `judge` is installed.
pub fn command(problem: &Problem, flags: &[String], input: &Path) -> String {
    let input = path_argument(&problem.lasting_path(input));
    line("test", problem, flags, &["--cases".into(), input])
}

/// The line that makes a failing input small.
pub fn shrink_command(problem: &Problem, flags: &[String], input: &Path) -> String {
    line("shrink", problem, flags, &[path_argument(input)])
}

/// Without an `input`, the command takes the last failure.
///
/// Nothing if it is not the solution that has failed in a run, or if its lines cannot be traced.
pub fn why_row(
    problem: &Problem,
    flags: &[String],
    verdict: Verdict,
    input: Option<&Path>,
) -> Option<(&'static str, String)> {
    let has_lines =
        Verdict::REJECTIONS.contains(&verdict) && problem.solution().ok()?.dialect().is_some();
    has_lines.then(|| {
        ("the line", line("why", problem, flags, &Vec::from_iter(input.map(path_argument))))
    })
}

fn line(command: &str, problem: &Problem, flags: &[String], ending: &[String]) -> String {
    let this = std::env::current_exe().unwrap_or_else(|_| "judge".into());
    let is_installed = which::which("judge")
        .is_ok_and(|found| found.canonicalize().is_ok_and(|found| found == this));
    let judge = if is_installed {
        "judge".into()
    } else {
        Path::new(".").join(files::short(&this)).display().to_string()
    };
    let problem = problem.folder.as_deref().map_or_else(|| problem.name.clone(), path_argument);
    let problem =
        Some(problem).filter(|folder| folder != "." || !Path::new(SETTINGS_FILE).exists());
    let words = [judge, command.into()]
        .into_iter()
        .chain(problem)
        .chain(flags.iter().cloned())
        .chain(ending.iter().cloned());
    words.map(|word| shlex::try_quote(&word).map_or_else(|_| word.clone(), String::from)).join(" ")
}

fn path_argument(path: &Path) -> String {
    let text = files::short(path).to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}
