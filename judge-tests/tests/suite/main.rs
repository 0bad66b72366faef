//! The regression suite. It is one program, so that it links once.

mod build_cache;
mod case_files;
mod checkers;
mod command_line;
mod contest;
mod descriptions;
mod helpers;
mod interactive;
mod java;
mod languages;
mod limits;
mod listening;
mod misbehaving;
mod output_streams;
mod packages;
mod profiles;
mod released;
mod scaffolding;
mod solutions;
mod stressing;
mod support;
mod surroundings;
mod trust;
mod watching;
mod wrong_solutions;
