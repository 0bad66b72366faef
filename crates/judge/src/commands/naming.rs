//! Tells the problem from the input among a command's arguments, and finds that input.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use inputs::text::{quote, suggestion};
use itertools::Itertools;

use super::flags::Flags;
use crate::failures::{self, KEPT_PREFIX};
use crate::files;
use crate::problem::case::Case;
use crate::problem::cases::Cases;
use crate::problem::catalog::Catalog;
use crate::problem::{Problem, archive, past_failures, pasted};

pub const LAST: &str = "last";
/// A message lists no more.
const SUGGESTED_CASES: usize = 20;

/// The problem, and the name of the input. The first word may also be a source file, which then
/// becomes the flag `--solution`.
pub fn choose<'a>(words: &'a [String], flags: &mut Flags) -> Result<(Problem, Option<&'a String>)> {
    let catalog = Catalog::new()?;
    let (name, input) = match words {
        [file, rest @ ..] if flags.solution.is_none() && catalog.is_source(file.as_ref())? => {
            flags.solution = Some(file.clone());
            (Some(file).filter(|file| catalog.find(file).is_ok()), rest.first())
        }
        [word] if is_input(word, flags, &catalog) => (None, Some(word)),
        _ => (words.first(), words.get(1)),
    };
    Ok((flags.problem(name.map(String::as_str), flags.solution.is_some())?, input))
}

/// Whether a lone argument names the input. The case `1` of this folder's problem comes before a problem `1` beside it.
fn is_input(word: &str, flags: &Flags, catalog: &Catalog) -> bool {
    let implied = flags.locations(&[], flags.solution.is_some()).unwrap_or_default();
    let is_problem = catalog.find(word).is_ok();
    match implied.as_slice() {
        [_] if !is_problem => true,
        [here] if here.name() != word && !Path::new(word).exists() => {
            flags.load_quietly(here).is_ok_and(|problem| find_case(&problem, word).is_ok())
        }
        _ => !is_problem && Path::new(word).exists(),
    }
}

/// A file, or a stored case by the end of its name: `cases/sample-2`, `sample-2` or `2`. Unless
/// something has that name, `last` is the newest failure.
pub fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let path = Path::new(name);
    if path.is_file() || archive::around(path).is_some() {
        let cases = problem.cases_at(path)?;
        ensure!(cases.count() == 1, "name one input in {name}, as in {name}/1.in");
        return cases.load(0);
    } else if path.exists() && !path.is_dir() {
        return Ok(Case::saved(&pasted::clean(files::read_text(path)?), None));
    }
    let cases = problem.cases.list()?;
    let names = (0..cases.count()).map(|index| cases.name(index)).collect_vec();
    let typed = name.strip_suffix(".in").unwrap_or(name);
    if let Some(index) = names.iter().position(|name| name == typed) {
        return cases.load(index);
    }
    if name == LAST {
        return last_failure(problem, &cases);
    }
    for boundary in ["/", "sample-", "-", &problem.name] {
        let fits = |name: &String| {
            name.strip_suffix(typed).is_some_and(|rest| rest.is_empty() || rest.ends_with(boundary))
        };
        match names.iter().positions(fits).collect_vec()[..] {
            [] => {}
            [index] => return cases.load(index),
            ref several => {
                bail!(
                    "{} could be {}",
                    quote(name),
                    several.iter().map(|&it| &names[it]).join(" or ")
                )
            }
        }
    }
    let hint = match names.is_empty() {
        true => format!("{} has no cases", problem.name),
        false => suggestion(name, "cases", names.iter().map(String::as_str).take(SUGGESTED_CASES)),
    };
    bail!("there is no file or case named {}; {hint}", quote(name))
}

/// A failure is remembered, or kept among the cases, or only saved if it may be illegal.
fn last_failure(problem: &Problem, cases: &Cases) -> Result<Case> {
    let remembered = past_failures::newest_first(problem).into_iter().take(1);
    let remembered = remembered.map(|past| (past.found, Ok(past.case)));
    let kept = (0..cases.count()).filter_map(|index| Some((cases.path(index)?, index)));
    let kept = kept.filter(|(path, _)| failures::is_named_after(path, KEPT_PREFIX));
    let kept = kept.map(|(path, index)| (files::changed(&path), cases.load(index)));
    let saved = failures::saved(problem).map(|path| {
        (files::changed(&path), files::read_text(&path).map(|text| Case::saved(&text, None)))
    });
    let last = saved.chain(kept).chain(remembered).max_by_key(|(found, _)| *found);
    last.context("no failure of this solution is saved; `judge stress` looks for one")?.1
}
