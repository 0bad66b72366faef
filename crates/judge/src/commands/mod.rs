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
pub mod show;
pub mod shrink;
pub mod source;
pub mod stress;
pub mod test;
pub mod verify;
