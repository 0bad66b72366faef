//! One module for each command. It reads its arguments, chooses the work and the sinks that hear of
//! it, and returns an exit status. The work itself is done further down.

pub mod bench;
pub mod check;
mod choosing;
pub mod debug;
pub mod describe;
mod flags;
pub mod generate;
pub mod list;
pub mod listen;
mod naming;
pub mod new;
mod notices;
pub mod run;
mod searching;
pub mod settings;
pub mod show;
pub mod shrink;
mod shrinking;
pub mod source;
pub mod stress;
pub mod test;
pub mod verify;
pub mod why;
