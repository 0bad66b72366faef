//! Runs any program on sample and generated cases, and explains how it fails.
//!
//! This library exists for the `judge` command. `docs/architecture.md` has a map of its modules.

mod cli;
mod clipboard;
mod commands;
mod console;
mod event;
mod failures;
mod files;
mod jury;
mod outcome;
mod parallel;
mod problem;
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
mod watch;
mod why;

pub use cli::main;
pub use shard::Shard;
