//! The `judge` command, run as a user runs it. The tests are one program, so that they link once.

/// From a source file to a program.
mod building {
    mod cache;
    mod checked;
    mod compilers;
    mod crates;
    mod java;
    mod languages;
    mod online_judges;
    mod precompiled_header;
    mod profiles;
}
/// Each command, and what all of them share.
mod commands {
    mod bench;
    mod check;
    mod describe;
    mod generate;
    mod json;
    mod keeping;
    mod listen;
    mod new;
    mod output_streams;
    mod run;
    mod show;
    mod source;
    mod staleness;
    mod statement;
    mod test;
    mod usage;
    mod watch;
}
/// A problem's files: programs, cases and settings.
mod problems {
    mod built_in;
    mod case_files;
    mod finding;
    mod judge_toml;
    mod loose_cases;
    mod near_misses;
    mod other_tools;
    mod problem_toml;
    mod stored_formats;
    mod wrong_solutions;
}
/// Limiting and containing a running program.
mod processes {
    mod crashes;
    mod isolation;
    mod limits;
    mod misbehaving;
    mod users_files;
}
/// Searching for a failing input, and shrinking it.
mod stress {
    mod budget;
    mod examples;
    mod following;
    mod no_brute;
    mod past_failures;
    mod reports;
    mod search;
    mod shrinking;
    mod warm_java;
    mod warm_runs;
}
/// From a failure to its line.
mod why {
    mod crashes_and_time;
    mod debugging;
    mod wrong_answers;
}
mod bundling;
mod helpers;
mod inspection;
mod interactive;
mod manual;
mod packages;

#[path = "../../../../judge-tests/tests/suite/checkout.rs"]
mod checkout;
mod support;
