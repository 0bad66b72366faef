//! Ada Bishop 2: <https://www.codechef.com/problems/ADASHOP2>
//!
//! Lead a bishop over all 32 black cells of a chessboard in at most 64 moves.
//!
//! A bishop that bounces off the edges runs round a rectangle. Three such rectangles and the long
//! diagonal hold every black cell, so spiral inwards: three sides of a rectangle, one step along
//! the fourth onto the next rectangle, and round that one the other way. The letters give the
//! order of the stops, after at most two moves that lead to `a`:
//!
//! ```text
//! q   l   j   b
//!   p   k   .   c
//! o   .   .   .
//!   .   a   .   i
//! g   .   .   .
//!   f   .   .   m
//! e   .   .   .
//!   d   h   n   r
//! ```
//!
//! At most 19 moves, none of length zero. O(1) a case.

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Row and column, both from 1.
type Cell = (usize, usize);

const SIDE: usize = 8;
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
    let mut text = String::new();
    input.take(INPUT_LIMIT).read_to_string(&mut text)?;
    let mut tokens = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let mut answer = Vec::new();
    for _ in 0..number(&mut tokens, "T", 1, 32)? {
        let start = (number(&mut tokens, "r", 1, SIDE)?, number(&mut tokens, "c", 1, SIDE)?);
        if (start.0 + start.1) % 2 != 0 {
            return Err("the bishop must start on a black cell, where r + c is even".into());
        }
        let stops = route(start);
        writeln!(answer, "{}", stops.len() - 1)?;
        for &(row, column) in &stops[1..] {
            answer.extend_from_slice(&[b'0' + row as u8, b' ', b'0' + column as u8, b'\n']);
        }
    }
    if tokens.next().is_some() {
        return Err("the input goes on after the last case".into());
    }
    Ok(output.write_all(&answer)?)
}

/// Every cell where the bishop stops, beginning with `start`.
fn route(start: Cell) -> Vec<Cell> {
    let middle = (start.0 + start.1) / 2;
    let mut stops = vec![start, (middle, middle), (SIDE / 2, SIDE / 2)];
    // The long sides of a rectangle lie `offset` columns from the long diagonal.
    for (lap, offset) in (2..SIDE).step_by(2).rev().enumerate() {
        let (near, far) = (1 + offset, SIDE - offset);
        for &(row, column) in &[(1, near), (far, SIDE), (SIDE, far), (near, 1), (offset, 2)] {
            stops.push(if lap % 2 == 0 { (row, column) } else { (column, row) });
        }
    }
    stops.extend_from_slice(&[(1, 1), (SIDE, SIDE)]);
    stops.dedup();
    stops
}

fn number(tokens: &mut SplitAsciiWhitespace, name: &str, low: usize, high: usize) -> Result<usize> {
    let token = tokens.next().ok_or_else(|| format!("the input ends before {name}"))?;
    let digits = token.bytes().try_fold(0, |value: usize, byte| {
        (byte.is_ascii_digit() && value <= high).then(|| value * 10 + usize::from(byte - b'0'))
    });
    let value = digits.filter(|value| (low..=high).contains(value));
    Ok(value.ok_or_else(|| format!("{name} must be from {low} to {high}"))?)
}
