//! `judge source`.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use verifier::text::count;

use super::flags::Flags;
use crate::console::{self, warn};
use crate::jury::{self, Verdict};
use crate::problem::Problem;
use crate::program::ProgramName;
use crate::report::suite::explain_failure;
use crate::role::Role;
use crate::shard::Shard;
use crate::suite::{Selection, Session, Suite};
use crate::{files, interrupt, report};

/// For macOS, Wayland, X11 and WSL.
const CLIPBOARDS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

#[derive(clap::Args)]
pub struct Arguments {
    /// A name or a folder [default: the problem of this folder]
    problem: Option<String>,
    /// Take this source file instead of the problem's solution
    #[arg(long, short, value_name = "FILE")]
    solution: Option<String>,
    /// Put the text on the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let flags = Flags { solution: arguments.solution.clone(), ..Flags::default() };
    let mut problem = flags.problem(arguments.problem.as_deref(), false)?;
    let solution = problem.solution()?;
    let (path, language) = problem.builder.source_of(solution).with_context(|| {
        format!("{} is no source file, so there is nothing to paste", solution.shown())
    })?;
    let text = files::read_source(&path)?;
    if let Some(judge) = problem.settings.online_judge() {
        if judge.lacks.contains(&language.name) {
            let title = &language.title;
            warn(format!(
                "{} takes no {title}, so this solution can only be judged here",
                judge.name
            ));
        }
        if let Some(limit) = judge.source_limit.filter(|&limit| text.len() > limit) {
            console::note(format_args!(
                "{} has {} bytes, over the limit of {limit} on {}",
                files::shown(&path),
                text.len(),
                judge.name
            ));
            return Ok(1);
        }
    }
    // In a folder of its own it can lean on no neighbour, just as on the judge.
    interrupt::catch();
    let alone = tempfile::tempdir().context("cannot make a temporary folder")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    std::fs::write(alone.path().join(&name), &text).context("cannot write a temporary file")?;
    problem.programs.insert(Role::Solution, ProgramName { text: name, base: alone.path().into() });
    let verdict = try_samples(&problem, &flags)?;
    if verdict.is_failure() {
        return Ok(verdict.exit_status());
    }
    if arguments.copy {
        copy(&text)?;
        console::note(format_args!("copied {} to the clipboard", count(text.len(), "byte")));
    } else {
        console::print_raw(&text)?;
    }
    Ok(0)
}

fn try_samples(problem: &Problem, flags: &Flags) -> Result<Verdict> {
    if let Some(obstacle) = problem.kind.obstacle() {
        if let Err(outcome) = jury::build_submission(problem, problem.solution()?)? {
            report::early_verdict(&outcome);
            return Ok(outcome.verdict);
        }
        warn(format!("it builds alone, but no sample was run: {obstacle}"));
        return Ok(Verdict::Unchecked);
    }
    let suites = [Suite::prepare(problem, Selection::Stored)?];
    let summary = &Session::new(&suites, Shard::WHOLE).run(|_, _, _| Ok(()))?[0];
    if let Some(failure) = explain_failure(&suites[0], summary, &flags.to_arguments()) {
        console::note(failure + "\n\nThe text fails when built alone, so it is not fit to paste.");
    } else if let Some(&passed) = summary.verdicts.get(&Verdict::Accepted) {
        console::note(format_args!("it builds alone and passes {}", count(passed, "stored case")));
    } else {
        warn("it builds alone, but there is no sample to run it on");
    }
    Ok(summary.verdict())
}

fn copy(text: &[u8]) -> Result<()> {
    for words in CLIPBOARDS {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut tool) = command.spawn() else { continue };
        let is_sent = tool.stdin.take().is_some_and(|mut input| input.write_all(text).is_ok());
        if tool.wait()?.success() && is_sent {
            return Ok(());
        }
    }
    bail!(
        "no clipboard answers: --copy needs pbcopy, wl-copy, xclip, xsel or clip.exe; without --copy the text is printed"
    )
}
