//! The true minimum for A Different Task: <https://onlinejudge.org/external/107/10795.pdf>
//!
//! Count the fewest moves from one arrangement of N Hanoi disks to another. No judge is known to
//! accept this answer; `different-task` prints the one that UVa expects.
//!
//! Everything turns on the largest disk that is out of place, L. Larger disks never move, and L can
//! move only when all the smaller ones are stacked on the third peg. L goes straight to its goal,
//! or by way of the other peg, the *spare* one. A third move would bring it back to a peg that it
//! has left, which never helps.
//!
//! To *gather* some disks is to stack them all on one peg, the *target*. Go from the largest down.
//! A disk that is on the target costs nothing. If disk k (from 1) is not, the smaller ones must
//! first be gathered on the third peg, which becomes their target. Then disk k takes 1 move, and
//! they follow it as a tower in 2^(k-1) - 1 moves: 2^(k-1) in all. To *spread* a stack into an
//! arrangement is to gather it backwards, so it costs the same.
//!
//! ```text
//!             from   spare   to
//!     once     L     small            gather the smaller disks on the spare peg,
//!                    small   L        move L, and spread them into the goal
//!
//!     twice    L             small    gather them on L's goal,
//!                    L       small    move L aside,
//!              small L                carry them across as a tower,
//!              small         L        move L again, and spread them into the goal
//! ```
//!
//! The answer is the cheaper of the two. O(N) a case.
//!
//! Tested on every pair of arrangements of up to 7 disks, against a search over single moves, and
//! on generated pairs of up to 60.

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

/// 1, 2 or 3.
type Peg = usize;

/// Both arrangements list each disk's peg, smallest disk first.
fn count_moves(start: &[Peg], goal: &[Peg]) -> u64 {
    let Some(largest) = (0..start.len()).rfind(|&disk| start[disk] != goal[disk]) else {
        return 0;
    };
    let from = start[largest];
    let to = goal[largest];
    let spare = third(from, to);
    // Only the smaller disks matter from here on, and there are `largest` of them.
    let start = &start[..largest];
    let goal = &goal[..largest];
    let carry_across = (1 << largest) - 1;
    let once = gather(start, spare) + 1 + gather(goal, spare);
    let twice = gather(start, to) + 1 + carry_across + 1 + gather(goal, from);
    once.min(twice)
}

/// The moves that gather these disks on `target`, or spread them from there.
fn gather(pegs: &[Peg], mut target: Peg) -> u64 {
    let mut moves = 0;
    for &peg in pegs.iter().rev() {
        // Each disk gives one binary digit, so disk k ends up worth 2^(k-1).
        moves = 2 * moves + u64::from(peg != target);
        target = if peg == target { target } else { third(peg, target) };
    }
    moves
}

/// Among 1, 2 and 3, the exclusive or of any two is the third.
fn third(one: Peg, other: Peg) -> Peg {
    one ^ other
}

// Input and output. The algorithm ends here.

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_CASES: usize = 100;
const MAX_DISKS: usize = 60;
/// Far above any legal input; it keeps an endless one from filling memory.
const INPUT_LIMIT: usize = 1 << 22;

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
    if input.take(INPUT_LIMIT as u64).read_to_end(&mut text)? == INPUT_LIMIT {
        return Err("the input is too long".into());
    }
    let mut rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    let mut answer = Vec::new();
    let mut pegs = [0; 2 * MAX_DISKS];
    let mut case = 0;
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
        let (start, goal) = pegs[..2 * disks].split_at(disks);
        writeln!(answer, "Case {case}: {}", count_moves(start, goal))?;
    }
    if has_token(&mut rest) {
        return Err("the input goes on after the closing 0".into());
    }
    Ok(output.write_all(&answer)?)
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
