//! Checks a solution on every input of a space, on all cores.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use indicatif::ProgressBar;
use judge::Shard;
use rayon::prelude::*;
use verifier::Verifier;

use crate::solutions::Solution;
use crate::spaces::Space;

/// Inputs between two updates of the shared progress bar.
const BATCH: u64 = 64;

#[derive(Debug)]
pub struct Failure {
    pub problem: &'static str,
    /// The input's number within its space.
    pub number: u64,
    pub input: String,
    pub reason: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { problem, number, input, reason } = self;
        write!(formatter, "{problem} fails on input {number} of its sweep: {reason}\n{input}")
    }
}

/// Returns how many inputs were checked, counted as each one passes.
pub fn sweep(space: &Space, shard: Shard, progress: &ProgressBar) -> Result<u64, Failure> {
    let verifier =
        verifier::find(space.problem).expect("every space belongs to a built-in problem");
    progress.set_length(space.inputs);
    let check_batch = |output: &mut Vec<u8>, batch: u64| {
        let numbers = batch * BATCH..space.inputs.min((batch + 1) * BATCH);
        let mut checked = 0;
        for number in numbers.clone().filter(|&number| shard.holds(number)) {
            let input = space.input(number);
            match judge(space.solution, verifier, &input, output) {
                Ok(()) => checked += 1,
                Err(reason) => {
                    return Err(Failure { problem: space.problem, number, input, reason });
                }
            }
        }
        progress.inc(numbers.end - numbers.start);
        Ok(checked)
    };
    let batches = (0..space.inputs.div_ceil(BATCH) as usize).into_par_iter().with_max_len(1);
    batches
        .map_init(Vec::new, |output, batch| check_batch(output, batch as u64))
        .try_reduce(|| 0, |a, b| Ok(a + b))
}

fn judge(
    solution: Solution,
    verifier: &dyn Verifier,
    input: &str,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    output.clear();
    let run = catch_unwind(AssertUnwindSafe(|| solution(input.as_bytes(), output)));
    run.map_err(|_| "the solution panicked")?
        .map_err(|error| format!("the solution refused it: {error}"))?;
    match verifier
        .check(input, output)
        .map_err(|violation| format!("the input is illegal: {violation}"))?
    {
        None => Ok(()),
        Some(mistake) => Err(mistake.to_string()),
    }
}
