//! Runs any program on sample and generated cases, and explains how it fails.
//!
//! This library exists for the `judge` command. `docs/architecture.md` has a map of its modules.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge needs Linux or macOS; on Windows, use WSL");

mod cli;
mod clipboard;
mod commands;
mod console;
mod failures;
mod files;
mod interrupt;
mod jury;
mod parallel;
mod problem;
mod process;
mod program;
mod report;
mod role;
mod saving;
mod scaffold;
mod settings;
mod shard;
mod stress;
mod suite;
mod templates;
mod timing;
mod units;
mod watch;

pub use cli::main;
pub use shard::Shard;
