//! One module for each command: its arguments, and what it prints. Each returns an exit status.

pub mod bench;
pub mod check;
mod choosing;
pub mod describe;
mod flags;
pub mod generate;
pub mod list;
pub mod listen;
pub mod new;
mod notices;
pub mod run;
pub mod settings;
pub mod show;
pub mod shrink;
mod shrinking;
pub mod source;
pub mod stress;
pub mod test;
pub mod verify;
