//! A Different Task: <https://onlinejudge.org/external/107/10795.pdf>
//!
//! Count the moves from one arrangement of N Hanoi disks to another.
//!
//! Disks larger than the largest misplaced one never move. For that one to move, all smaller
//! disks must be gathered on the third peg; spreading them out again costs as much as gathering
//! them from the goal. To gather, go from the largest disk down: disk k (from 1) off its target
//! adds 2^(k-1) moves, and sends the smaller ones to the remaining peg.
//!
//! This moves the largest misplaced disk once, as accepted solutions do. That is not always the
//! minimum that the statement asks for: `hanoi-shortest` finds that. O(N) a case.

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_CASES: usize = 100;
const MAX_DISKS: usize = 60;
/// Far above any legal input; it keeps an endless one from filling memory.
const INPUT_LIMIT: u64 = 1 << 22;

fn main() -> ExitCode {
    match run(io::stdin().lock(), io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn run(input: impl Read, mut output: impl Write) -> Result<()> {
    let mut text = Vec::new();
    input.take(INPUT_LIMIT).read_to_end(&mut text)?;
    let mut rest = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text);
    let (mut answer, mut case) = (Vec::new(), 0);
    let mut pegs = [0; 2 * MAX_DISKS];
    while has_token(&mut rest) {
        let disks = number(&mut rest, "N", 0, MAX_DISKS)?;
        if disks == 0 {
            break;
        }
        case += 1;
        if case > MAX_CASES {
            return Err(format!("there are more than {MAX_CASES} cases").into());
        }
        for peg in &mut pegs[..2 * disks] {
            *peg = number(&mut rest, "a peg", 1, 3)?;
        }
        writeln!(answer, "Case {case}: {}", count_moves(&pegs[..disks], &pegs[disks..2 * disks]))?;
    }
    if has_token(&mut rest) {
        return Err("the input goes on after the closing 0".into());
    }
    Ok(output.write_all(&answer)?)
}

/// Both arrangements list each disk's peg, smallest disk first.
fn count_moves(start: &[usize], goal: &[usize]) -> u64 {
    let Some(largest) = (0..start.len()).rfind(|&disk| start[disk] != goal[disk]) else {
        return 0;
    };
    let spare = start[largest] ^ goal[largest];
    gather(&start[..largest], spare) + 1 + gather(&goal[..largest], spare)
}

/// The moves that stack all of these disks on `target`, or spread them out from there.
fn gather(pegs: &[usize], mut target: usize) -> u64 {
    let mut moves = 0;
    for &peg in pegs.iter().rev() {
        moves = 2 * moves + u64::from(peg != target);
        // With pegs 1, 2 and 3, the exclusive or of two is the third.
        target = if peg == target { target } else { peg ^ target };
    }
    moves
}

/// Skips whitespace, and tells whether anything follows it.
fn has_token(rest: &mut &[u8]) -> bool {
    while rest.first().is_some_and(u8::is_ascii_whitespace) {
        *rest = &rest[1..];
    }
    !rest.is_empty()
}

fn number(rest: &mut &[u8], name: &str, low: usize, high: usize) -> Result<usize> {
    if !has_token(rest) {
        return Err(format!("the input ends before {name}").into());
    }
    let mut value = 0;
    while value <= high && rest.first().is_some_and(u8::is_ascii_digit) {
        value = value * 10 + usize::from(rest[0] - b'0');
        *rest = &rest[1..];
    }
    if value < low || value > high || rest.first().is_some_and(|byte| !byte.is_ascii_whitespace()) {
        return Err(format!("{name} must be from {low} to {high}").into());
    }
    Ok(value)
}
