//! Runs any program within limits, and ends whatever it starts. This contains accidents; it is no
//! sandbox for hostile code. It is a crate of its own so that all `unsafe` code, and all that differs
//! between systems, stands apart from what knows about problems.
//!
//! A worker describes a [`Run`] and gives it to its [`Runner`]. The runner sends it to a launcher
//! process, which starts and supervises the programs, and turns the reply into a [`Finished`] for
//! each of them.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge needs Linux or macOS; on Windows, use WSL");

pub mod attended;
mod connection;
mod environment;
mod finished;
pub mod interrupt;
pub mod launcher;
mod limits;
mod os;
mod protocol;
mod run;
mod runner;
pub mod units;

pub use self::environment::search_paths;
pub use self::finished::{Ending, Finished};
pub use self::limits::{Limits, Usage};
pub use self::os::{lower_priority, wait_until_output_is_closed};
pub use self::run::{Backup, Folder, Launch, Run, Warming, Wiring};
pub use self::runner::{IdleLaunchers, RunError, Runner};
