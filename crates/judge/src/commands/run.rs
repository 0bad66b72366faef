//! `judge run`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use verifier::text::{quote, suggestion};

use super::flags::Flags;
use super::notices;
use crate::console::{self, FAINT, paint};
use crate::files::{self, shown};
use crate::jury::{self, Jury, Outcome, Verdict};
use crate::problem::Problem;
use crate::problem::case::{Answer, Case};
use crate::problem::cases::Cases;
use crate::problem::catalog::Catalog;
use crate::process::attended::{self, Attended};
use crate::process::{Finished, Runner};
use crate::report::{self, badge, table};
use crate::role::Role;
use crate::saving;
use crate::settings::Kind;

/// A message lists no more.
const SUGGESTED_CASES: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem (not needed inside it), then a file or a stored case [default: standard input]
    #[arg(value_name = "ARGUMENT", num_args = 0..=2)]
    words: Vec<String>,
    /// The right answer to this input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Add the input to the problem's cases
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: &mut Arguments) -> Result<u8> {
    let (problem, input) = choose(arguments)?;
    let is_interactive = problem.kind == Kind::Interactive || problem.has(Role::Interactor);
    ensure!(
        !is_interactive || input.is_none() && arguments.expect.is_none() && !arguments.keep,
        "{} is interactive, so `run` lets you play the judge; `judge test --verbose` plays cases",
        problem.name
    );
    if !is_interactive {
        problem.ensure_judgeable()?;
    }
    let mut case = input.map(|name| find_case(&problem, &name)).transpose()?;
    let building = console::spinner("building");
    let built = jury::build_submission(&problem, problem.solution()?)?;
    drop(building);
    notices::print_warnings(&problem);
    let launch = match built {
        Ok(launch) => launch,
        Err(outcome) => return Ok(report::early_verdict(&outcome)),
    };

    if is_interactive {
        console::note(paint(FAINT, "you play the judge: type its lines; Ctrl-D ends"));
    } else if case.is_none() {
        case = read_ahead(launch.input_file.is_some())?;
    }
    let has_answer =
        arguments.expect.is_some() || case.as_ref().is_some_and(|it| it.answer.is_some());
    let can_check = !is_interactive && (has_answer || problem.knows_answers());
    let output_file = launch.output_file.clone();
    let given = case.as_ref().map(|case| case.input.as_bytes());
    let Attended { finished, input } = attended::run(launch, given, can_check || arguments.keep)?;

    let mut case = case.or(input.map(|bytes| Case::saved(&files::decode_lossily(&bytes), None)));
    if let (Some(case), Some(text)) = (&mut case, &arguments.expect) {
        case.answer = Some(Answer::new(files::with_line_feeds(text), "--expect".into()));
    }
    let outcome = match (Verdict::of(finished.ending), output_file, &case) {
        (Some(verdict), ..) => {
            Some(Outcome::new(verdict, format!("the solution {}", finished.describe())))
        }
        (_, Some(name), _) if finished.lacks_output_file() => Some(Outcome::new(
            Verdict::WrongAnswer,
            format!("the solution wrote no {}", shown(name.as_ref())),
        )),
        (.., Some(case)) if can_check => Some(check(&problem, case.clone(), &finished)?),
        _ => can_check.then(|| Outcome::new(Verdict::Unchecked, "the input did not end")),
    };
    print_result(&problem, &finished, outcome.as_ref());
    if arguments.keep {
        keep(&problem, &case.context("the input did not end, so it is not kept")?, &finished)?;
    }
    Ok(outcome.map_or(0, |outcome| outcome.verdict.exit_status()))
}

/// The problem, and the name of the input. A single word may be either, or a source file.
fn choose(arguments: &mut Arguments) -> Result<(Problem, Option<String>)> {
    let Arguments { words, flags, .. } = arguments;
    let catalog = Catalog::new()?;
    let mut words = words.iter().cloned().peekable();
    let count = words.len();
    let name = match words.peek() {
        Some(file) if flags.solution.is_none() && catalog.is_source(file.as_ref())? => {
            flags.solution = words.next();
            flags.solution.clone().filter(|file| catalog.find(file).is_ok())
        }
        _ => {
            words.next_if(|word| count == 2 || catalog.find(word).is_ok() && !is_input(word, flags))
        }
    };
    let problem = flags.problem(name.as_deref(), flags.solution.is_some());
    let input = words.next();
    match input
        .as_deref()
        .filter(|word| problem.is_err() && name.is_none() && !Path::new(word).exists())
    {
        // It is more likely a misspelt problem.
        Some(word) => catalog.find(word).and(problem).map(|problem| (problem, input)),
        None => Ok((problem?, input)),
    }
}

/// The input `1` of this problem comes before a problem `1` beside it.
fn is_input(word: &str, flags: &Flags) -> bool {
    let Ok([here]) = flags.locations(&[], false).map(<[_; 1]>::try_from).unwrap_or(Err(Vec::new()))
    else {
        return false;
    };
    flags
        .load_quietly(&here)
        .is_ok_and(|problem| problem.name != word && find_case(&problem, word).is_ok())
}

/// A file, or a stored case by the end of its name: `cases/sample-2`, `sample-2` or `2`.
fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let path = Path::new(name);
    if path.is_file() {
        return Cases::at(path)?.load(0);
    } else if path.exists() && !path.is_dir() {
        return Ok(Case::saved(&files::read_text(path)?, None));
    }
    let cases = problem.cases.list()?;
    let names = (0..cases.count()).map(|index| cases.name(index)).collect_vec();
    let typed = name.strip_suffix(".in").unwrap_or(name);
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

/// Reads all of standard input, if that is a file or must become one.
fn read_ahead(is_needed: bool) -> Result<Option<Case>> {
    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    if input.is_terminal() {
        console::note(paint(FAINT, "type the input; Ctrl-D ends it"));
    }
    if !is_needed && !input.metadata()?.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    input.take(files::MOST_BYTES + 1).read_to_end(&mut bytes).context("cannot read the input")?;
    let limit = files::MOST_BYTES;
    ensure!(
        bytes.len() as u64 <= limit,
        "the input is larger than the limit of {} MB",
        limit >> 20
    );
    Ok(Some(Case::saved(&files::decode(&bytes, "standard input".as_ref())?, None)))
}

fn check(problem: &Problem, case: Case, finished: &Finished) -> Result<Outcome> {
    let mut roles = Role::JUDGING.to_vec();
    roles.retain(|&role| role != Role::Brute || case.answer.is_none());
    Ok(match Jury::build(problem, &roles)? {
        Ok(jury) => jury.try_output(&mut Runner::new(), case, finished.output.clone())?,
        Err(outcome) => outcome,
    })
}

fn print_result(problem: &Problem, finished: &Finished, outcome: Option<&Outcome>) {
    let usage = table::against(finished.usage.cpu, finished.usage.memory_kb, problem.limits);
    let verdict = outcome.map(|outcome| badge(outcome.verdict));
    let message = outcome.map(|outcome| outcome.message.clone()).filter(|text| !text.is_empty());
    let mut parts = verdict.into_iter().chain([paint(FAINT, usage.join(", "))]).chain(message);
    // The program's last line may lack its line break.
    console::note(format_args!("\n{}", parts.join("  ")));
}

fn keep(problem: &Problem, case: &Case, finished: &Finished) -> Result<()> {
    let folder = problem.cases.folder_for_new();
    let folder = folder.with_context(|| format!("{} has no folder here", problem.name))?;
    let input = saving::write_new_input(&folder, "own", &case.input)?;
    let answer_file = input.with_extension("out");
    let name = shown(&answer_file);
    let write = |bytes: &[u8]| {
        saving::write_new(&answer_file, bytes).with_context(|| format!("cannot write {name}"))
    };
    let answer = match &case.answer {
        _ if answer_file.exists() => format!("{name} stays as it is"),
        Some(answer) => {
            write(answer.with_spaces().as_bytes()).map(|()| format!("the answer is in {name}"))?
        }
        None if problem.knows_answers() => "it needs no answer".into(),
        None if finished.succeeded() => write(&finished.output)
            .map(|()| format!("this output is now its answer, so edit {name} if it is wrong"))?,
        None => format!("write its answer in {name}"),
    };
    console::note(format_args!("kept {}; {answer}", shown(&input)));
    Ok(())
}
