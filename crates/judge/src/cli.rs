//! The command line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{
    bench, check, describe, generate, list, listen, new, show, shrink, source, stress, test, verify,
};
use crate::process::launcher;
use crate::{console, files, report};

const EXIT_STATUSES: &str = "\
Exit status:
  0  nothing failed
  1  the solution failed
  2  wrong usage, an illegal input, a fault of a case or a helper, or nothing to run";

/// Find out why a contest solution is wrong: the smallest input, the reason and a picture
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXIT_STATUSES)]
struct Cli {
    /// Work as if started in this folder
    #[arg(short = 'C', value_name = "DIR")]
    directory: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a solution on the samples, the saved cases and a fixed generated set
    #[command(after_help = "Example:\n  judge test minesweeper --solution mine.cpp")]
    Test(test::Arguments),
    /// Search for a failing input, and shrink it
    #[command(
        after_help = "Example:\n  judge stress --solution a.cpp --brute slow.py --generator gen.py"
    )]
    Stress(stress::Arguments),
    /// Make a failing input small
    #[command(override_usage = "judge shrink [OPTIONS] [PROBLEM] <INPUT>")]
    #[command(after_help = "Example:\n  judge shrink test-17.in --brute slow.py")]
    Shrink(shrink::Arguments),
    /// Draft a description of the input from examples of it
    #[command(after_help = "Example:\n  judge describe --write")]
    Describe(describe::Arguments),
    /// Check that each submission of a problem gets the verdict that it declares
    #[command(after_help = "Example:\n  judge verify package.zip")]
    Verify(verify::Arguments),
    /// Judge an output file against an input file
    #[command(override_usage = "judge check [OPTIONS] [PROBLEM] <INPUT> <OUTPUT>")]
    #[command(after_help = "Example:\n  judge check kings-tour tour.in tour.out")]
    Check(check::Arguments),
    /// Print a generated input
    #[command(after_help = "Example:\n  judge gen minesweeper --seed 7 --shape dense --size 5")]
    Gen(generate::Arguments),
    /// Draw an input with a right answer, or with a given output
    #[command(override_usage = "judge show [OPTIONS] [PROBLEM] <INPUT> [OUTPUT]")]
    #[command(after_help = "Example:\n  judge show kings-tour tour.in --svg tour.svg")]
    Show(show::Arguments),
    /// Time whole processes on maximal inputs
    #[command(after_help = "Example:\n  judge bench minesweeper --against theirs.cpp")]
    Bench(bench::Arguments),
    /// Show the problems with their judges and limits
    #[command(after_help = "Example:\n  judge list")]
    List,
    /// Start a problem from a template
    #[command(after_help = "Example:\n  judge new two-sum --lang cpp")]
    New(new::Arguments),
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  judge listen --lang python")]
    Listen(listen::Arguments),
    /// Print what to paste into the online judge, after testing it alone
    #[command(after_help = "Example:\n  judge source kings-tour --copy")]
    Source(source::Arguments),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions { shell: Shell },
}

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == launcher::LAUNCHER_ARGUMENT) {
        return ExitCode::from(u8::from(launcher::serve().is_err()));
    }
    let cli = Cli::parse();
    console::stop_when_reader_leaves();
    ExitCode::from(cli.run().unwrap_or_else(|error| report::error(&error)))
}

impl Cli {
    /// Returns the exit status.
    fn run(self) -> Result<u8> {
        if let Some(folder) = &self.directory {
            std::env::set_current_dir(folder)
                .with_context(|| format!("cannot enter {}", files::shown(folder)))?;
        }
        match self.command {
            Command::Test(arguments) => test::run(&arguments),
            Command::Stress(arguments) => stress::run(&arguments),
            Command::Shrink(arguments) => shrink::run(&arguments),
            Command::Describe(arguments) => describe::run(&arguments),
            Command::Verify(arguments) => verify::run(&arguments),
            Command::Check(arguments) => check::run(&arguments),
            Command::Gen(arguments) => generate::run(&arguments),
            Command::Show(arguments) => show::run(&arguments),
            Command::Bench(arguments) => bench::run(&arguments),
            Command::List => list::run(),
            Command::New(arguments) => new::run(&arguments),
            Command::Listen(arguments) => listen::run(&arguments),
            Command::Source(arguments) => source::run(&arguments),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "judge", &mut script);
                console::print_raw(script)?;
                Ok(0)
            }
        }
    }
}
