//! Ada Bishop 2: <https://www.codechef.com/problems/ADASHOP2>
//!
//! Lead a bishop over all 32 black cells of a chessboard in at most 64 moves.
//!
//! The board never changes, so one fixed route serves every start. Call the diagonal from (1,1) to
//! (8,8) the *long diagonal*. One move takes the bishop onto it, and one more to (4,4).
//!
//! A bishop that bounces off the edges runs round a rectangle. Three such rectangles and the long
//! diagonal hold every black cell. So spiral inwards. A *lap* is three sides of a rectangle, and
//! then one step along the fourth side, which lands on the next rectangle:
//!
//! ```text
//! q   l   j   b
//!   p   k   .   c      a          (4,4)
//! o   .   .   .        b c d e f  the first lap
//!   .   a   .   i      g h i j k  the second lap, the other way round
//! g   .   .   .        l m n o p  the third lap
//!   f   .   .   m      q r        the long diagonal
//! e   .   .   .
//!   d   h   n   r
//! ```
//!
//! At most 19 moves, none of length zero. O(1) a case.
//!
//! Tested from all 32 starts, by a checker that replays the route.

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

/// Row and column, both from 1.
type Cell = (usize, usize);

const SIDE: usize = 8;

/// Every cell where the bishop stops, beginning with `start`.
fn route(start: Cell) -> Vec<Cell> {
    // Row + column stays the same along the diagonal that crosses the long one.
    let crossing = (start.0 + start.1) / 2;
    let mut stops = vec![start, (crossing, crossing), (SIDE / 2, SIDE / 2)];
    // Two sides of each rectangle are parallel to the long diagonal, `offset` columns from it.
    for (lap, offset) in (2..SIDE).step_by(2).rev().enumerate() {
        let near = 1 + offset;
        let far = SIDE - offset;
        for (row, column) in [(1, near), (far, SIDE), (SIDE, far), (near, 1), (offset, 2)] {
            // Swapping row and column mirrors a lap, so that it goes the other way round.
            stops.push(if lap % 2 == 0 { (row, column) } else { (column, row) });
        }
    }
    stops.extend_from_slice(&[(1, 1), (SIDE, SIDE)]);
    // For some starts, one of the first two moves would go nowhere.
    stops.dedup();
    stops
}

// Input and output. The algorithm ends here.

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_CASES: usize = 32;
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
    let text = read_all(input)?;
    let mut tokens = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let mut answer = Vec::new();
    for _ in 0..number(&mut tokens, "T", 1, MAX_CASES)? {
        let row = number(&mut tokens, "r", 1, SIDE)?;
        let column = number(&mut tokens, "c", 1, SIDE)?;
        if (row + column) % 2 != 0 {
            return Err("the bishop must start on a black cell, where r + c is even".into());
        }
        let stops = route((row, column));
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

fn read_all(input: impl Read) -> Result<String> {
    let mut text = String::new();
    if input.take(INPUT_LIMIT as u64).read_to_string(&mut text)? == INPUT_LIMIT {
        return Err("the input is too long".into());
    }
    Ok(text)
}

fn number(tokens: &mut SplitAsciiWhitespace, name: &str, low: usize, high: usize) -> Result<usize> {
    let token = tokens.next().ok_or_else(|| format!("the input ends before {name}"))?;
    let digits = token.bytes().try_fold(0, |value: usize, byte| {
        (byte.is_ascii_digit() && value <= high).then(|| value * 10 + usize::from(byte - b'0'))
    });
    let value = digits.filter(|value| (low..=high).contains(value));
    Ok(value.ok_or_else(|| format!("{name} must be from {low} to {high}"))?)
}
