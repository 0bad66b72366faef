//! The command line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use runner::launcher;

use crate::commands::{
    bench, check, debug, describe, generate, list, listen, new, run, settings, show, shrink,
    source, stress, test, verify, why,
};
use crate::program::precompiled;
use crate::{console, files, report};

/// With the commands, it fits in 24 lines of 80 columns.
const HELP_LAYOUT: &str = "\
{about}
{usage-heading} judge [-C DIR] COMMAND [--help], or judge --version

{subcommands}

Exit status: 0 nothing failed, 1 the solution failed, 2 something else is wrong";

/// Test a contest solution, and find the smallest input on which it fails
#[derive(Parser)]
#[command(name = "judge", version, help_template = HELP_LAYOUT)]
struct Cli {
    /// Work as if started in this folder
    #[arg(short = 'C', value_name = "DIR")]
    directory: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Receive problems from the browser, through Competitive Companion
    #[command(after_help = "Example:\n  judge listen --lang python")]
    Listen(listen::Arguments),
    /// Start a problem from a template, or add a helper to one
    #[command(
        after_help = "Example:\n  judge new two-sum --lang cpp\n  judge new --add brute --lang python"
    )]
    New(new::Arguments),
    /// Run a solution on the stored cases and a fixed generated set
    #[command(after_help = "Example:\n  judge test minesweeper --solution mine.cpp")]
    Test(test::Arguments),
    /// Run a solution on one input: typed, piped, a file or a case
    #[command(override_usage = "judge run [OPTIONS] [PROBLEM] [INPUT]")]
    #[command(
        after_help = "Example:\n  judge run b sample-2\n  echo 3 4 | judge run --expect 7 --keep"
    )]
    Run(run::Arguments),
    /// Search for a failing input, and shrink it
    #[command(
        after_help = "Example:\n  judge stress --solution a.cpp --brute slow.py --generator gen.py"
    )]
    Stress(stress::Arguments),
    /// Find the lines that a failure comes from
    #[command(override_usage = "judge why [OPTIONS] [PROBLEM] [INPUT]")]
    #[command(after_help = "Example:\n  judge why\n  judge why b sample-2")]
    Why(why::Arguments),
    /// Open a debugger on the last failure, or on another input
    #[command(override_usage = "judge debug [OPTIONS] [PROBLEM] [INPUT]")]
    #[command(after_help = "Example:\n  judge debug")]
    Debug(debug::Arguments),
    /// Print one file to submit, after testing it as the judge builds it
    #[command(after_help = "Example:\n  judge source kings-tour --copy")]
    Source(source::Arguments),
    /// Draft a description of the input from examples of it
    #[command(after_help = "Example:\n  judge describe --write")]
    Describe(describe::Arguments),
    /// Make a failing input small
    #[command(override_usage = "judge shrink [OPTIONS] [PROBLEM] <INPUT>")]
    #[command(after_help = "Example:\n  judge shrink test-17.in --brute slow.py")]
    Shrink(shrink::Arguments),
    /// Draw an input with a right answer, or with a given output
    #[command(override_usage = "judge show [OPTIONS] [PROBLEM] <INPUT> [OUTPUT]")]
    #[command(after_help = "Example:\n  judge show kings-tour tour.in --svg tour.svg")]
    Show(show::Arguments),
    /// Print a generated input
    #[command(after_help = "Example:\n  judge gen minesweeper --seed 7 --shape dense --size 5")]
    Gen(generate::Arguments),
    /// Judge an output file against an input file
    #[command(override_usage = "judge check [OPTIONS] [PROBLEM] <INPUT> <OUTPUT>")]
    #[command(after_help = "Example:\n  judge check kings-tour tour.in tour.out")]
    Check(check::Arguments),
    /// Time whole processes on maximal inputs
    #[command(after_help = "Example:\n  judge bench minesweeper --against theirs.cpp")]
    Bench(bench::Arguments),
    /// Check that a package's submissions get their declared verdicts
    #[command(after_help = "Example:\n  judge verify package.zip")]
    Verify(verify::Arguments),
    /// Show the problems with their judges and limits
    #[command(after_help = "Example:\n  judge list")]
    List,
    /// Show the settings in force, and where each comes from
    #[command(after_help = "Example:\n  judge settings b")]
    Settings(settings::Arguments),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions { shell: Shell },
}

pub fn main() -> ExitCode {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [first, ..] if first == launcher::LAUNCHER_ARGUMENT => {
            return ExitCode::from(u8::from(launcher::serve().is_err()));
        }
        [first, job] if first == precompiled::ARGUMENT => {
            return ExitCode::from(u8::from(precompiled::serve(job).is_err()));
        }
        _ => {}
    }
    let cli = Cli::parse();
    console::stop_when_reader_leaves();
    let status = cli.run().unwrap_or_else(|error| report::error(&error));
    console::clear_progress();
    ExitCode::from(status)
}

impl Cli {
    /// Returns the exit status.
    fn run(self) -> Result<u8> {
        if let Some(folder) = &self.directory {
            std::env::set_current_dir(folder)
                .with_context(|| format!("cannot enter {}", files::shown(folder)))?;
        }
        match self.command {
            Command::Test(arguments) => test::run(arguments),
            Command::Run(mut arguments) => run::run(&mut arguments),
            Command::Settings(arguments) => settings::run(&arguments),
            Command::Stress(arguments) => stress::run(&arguments),
            Command::Why(mut arguments) => why::run(&mut arguments),
            Command::Debug(mut arguments) => debug::run(&mut arguments),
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
