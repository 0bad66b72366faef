//! The regression suite. It is one program, so that it links once.

mod case_files;
mod checkers;
mod command_line;
mod descriptions;
mod helpers;
mod languages;
mod listening;
mod misbehaving;
mod scaffolding;
mod solutions;
mod stressing;
mod support;
mod wrong_solutions;
