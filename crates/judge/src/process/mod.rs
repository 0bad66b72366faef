//! Runs any program within limits. This contains accidents; it is no sandbox for hostile code.
//!
//! A worker describes a [`Run`] and gives it to its [`Runner`]. The runner sends it to a launcher
//! process, which starts and supervises the programs, and turns the reply into a [`Finished`] for
//! each of them.

pub mod attended;
mod connection;
mod environment;
mod finished;
pub mod launcher;
mod limits;
mod os;
mod protocol;
mod run;
mod runner;

pub use self::environment::search_paths;
pub use self::finished::{Ending, Finished};
pub use self::limits::{Limits, Usage};
pub use self::os::{lower_priority, wait_until_output_is_closed};
pub use self::run::{Folder, Launch, Run, Warming, Wiring};
pub use self::runner::{RunError, Runner};
