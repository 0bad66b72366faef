//! The command behind `scripts/sweep`.

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use judge::Shard;
use judge_tests::spaces::{self, Scale};
use judge_tests::sweep::sweep;

/// Check the submitted code on whole input spaces, in process, on all cores
#[derive(Parser)]
#[command(
    bin_name = "scripts/sweep",
    after_help = "Example:\n  scripts/sweep kings-tour --shard 1/4"
)]
struct Arguments {
    /// The problems to sweep [default: all]
    #[arg(value_name = "PROBLEM", value_parser = PossibleValuesParser::new(verifier::all().iter().map(|known| known.name())))]
    problems: Vec<String>,
    /// Check only the I-th of N equal parts
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Check the small spaces that `cargo test` checks
    #[arg(long)]
    small: bool,
}

fn main() -> ExitCode {
    let Arguments { problems, shard, small } = Arguments::parse();
    let style = ProgressStyle::with_template("{prefix:18} {wide_bar} {percent}%, {eta} left")
        .expect("the template is valid");
    let mut total = 0;
    for space in spaces::all(if small { Scale::Small } else { Scale::Full }) {
        if !problems.is_empty() && !problems.iter().any(|name| name == space.problem) {
            continue;
        }
        let progress = ProgressBar::new(0).with_style(style.clone()).with_prefix(space.problem);
        let started = Instant::now();
        let result = sweep(&space, shard, &progress);
        progress.finish_and_clear();
        match result {
            Ok(checked) => {
                total += checked;
                let checked = HumanCount(checked).to_string();
                let all = HumanCount(space.inputs);
                let seconds = started.elapsed().as_secs_f64();
                println!(
                    "{:18} {checked:>10} of {all} inputs checked in {seconds:.1} s, all right",
                    space.problem
                );
            }
            Err(failure) => {
                print!("{failure}");
                return ExitCode::FAILURE;
            }
        }
    }
    if total == 0 {
        eprintln!("error: this shard holds no input");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
