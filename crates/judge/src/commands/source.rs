//! `judge source`.

use std::io::Write;
use std::process::{Command, Stdio};

use anstream::eprintln;
use anyhow::{Context, Result, bail};
use verifier::shard::Shard;
use verifier::text::count;

use super::options::Options;
use crate::jury::{Entry, Verdict};
use crate::problem::{Problem, Role, online_judge};
use crate::program::{Language, Spec};
use crate::report::suite::explain_failure;
use crate::report::{self, warn};
use crate::suite::{Selection, Session, Suite};
use crate::{files, interrupt};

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
    let options = Options::with_solution(arguments.solution.clone());
    let mut problem = options.problem(arguments.problem.as_deref(), false)?;
    let solution = problem.solution()?;
    let (path, language) = solution.source().with_context(|| {
        format!("{} is no source file, so there is nothing to paste", solution.name())
    })?;
    let text = files::read_text(&path)?;
    if let Some(judge) = problem.config.url.as_deref().and_then(online_judge::at) {
        if language == Language::Rust && !judge.takes_rust {
            warn(format!("{} takes no Rust, so this solution can only be judged here", judge.name));
        }
        if let Some(limit) = judge.source_limit.filter(|&limit| text.len() > limit) {
            eprintln!(
                "{} has {} bytes, over the limit of {limit} on {}",
                files::shown(&path),
                text.len(),
                judge.name
            );
            return Ok(1);
        }
    }
    // In a folder of its own it can lean on no neighbour, just as on the judge.
    interrupt::catch();
    let alone = tempfile::tempdir().context("cannot make a temporary folder")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    std::fs::write(alone.path().join(&name), &text)?;
    problem.programs.insert(Role::Solution, Spec { text: name, base: alone.path().into() });
    let verdict = try_samples(&problem, &options)?;
    if verdict.is_failure() {
        return Ok(verdict.exit_status());
    }
    if arguments.copy {
        copy(&text)?;
        eprintln!("copied {} to the clipboard", count(text.len(), "byte"));
    } else {
        report::print_raw(&text)?;
    }
    Ok(0)
}

fn try_samples(problem: &Problem, options: &Options) -> Result<Verdict> {
    if let Some(obstacle) = problem.config.kind.obstacle() {
        Entry::build(problem)?;
        warn(format!("it builds alone, but no sample was run: {obstacle}"));
        return Ok(Verdict::Unchecked);
    }
    let suites = [Suite::prepare(problem, Selection::Stored)?];
    let summary = &Session::new(&suites, Shard::WHOLE).run(|_, _, _| ())?[0];
    match (
        explain_failure(&suites[0], summary, &options.to_arguments()),
        summary.verdicts.get(&Verdict::Accepted),
    ) {
        (Some(failure), _) => {
            eprintln!("{failure}\n\nThe text fails when built alone, so it is not fit to paste.")
        }
        (None, Some(&passed)) => {
            eprintln!("it builds alone and passes {}", count(passed, "stored case"))
        }
        (None, None) => warn("it builds alone, but there is no sample to run it on"),
    }
    Ok(summary.verdict())
}

fn copy(text: &str) -> Result<()> {
    for words in CLIPBOARDS {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut tool) = command.spawn() else { continue };
        let is_sent =
            tool.stdin.take().is_some_and(|mut input| input.write_all(text.as_bytes()).is_ok());
        if tool.wait()?.success() && is_sent {
            return Ok(());
        }
    }
    bail!(
        "no clipboard answers: --copy needs pbcopy, wl-copy, xclip, xsel or clip.exe; without --copy the text is printed"
    )
}
