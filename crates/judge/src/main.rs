//! Runs any program on sample and generated cases, and explains how it fails.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge needs Linux or macOS; on Windows, use WSL");

mod cli;
mod commands;
mod files;
mod interrupt;
mod jury;
mod parallel;
mod problem;
mod process;
mod program;
mod report;
mod scaffold;
mod stress;
mod suite;
mod units;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::process::launcher;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == launcher::ARGUMENT) {
        return ExitCode::from(u8::from(launcher::serve().is_err()));
    }
    ExitCode::from(cli::Cli::parse().run().unwrap_or_else(|error| report::error(&error)))
}
