//! King's Tour: <https://atcoder.jp/contests/abc232/tasks/abc232_h>
//!
//! Walk a king from (1,1) to (a,b) so that it stands on every cell of an H×W board exactly once.
//!
//! Walk down the first column and step right: what is left is the same problem, one column
//! narrower and upside down. Where the goal is in the way, peel the first row instead, by
//! transposing. Two rows are solved directly:
//!
//! ```text
//!  1  3  5  6  7      zigzag up to the goal's column, take its other cell,
//!  2  4 10  9  8      run out along the top and come back along the bottom
//! ```
//!
//! Flips and transposes only change a frame of reference, so no path is ever rewritten: O(H·W).

use std::error::Error;
use std::io::{self, Read, Write};
use std::mem::swap;
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_SIDE: usize = 100;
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
    let height = number(&mut tokens, "H", 2, MAX_SIDE)?;
    let width = number(&mut tokens, "W", 2, MAX_SIDE)?;
    let goal = (number(&mut tokens, "a", 1, height)? - 1, number(&mut tokens, "b", 1, width)? - 1);
    if goal == (0, 0) {
        return Err("the goal must not be (1,1)".into());
    }
    if tokens.next().is_some() {
        return Err("the input goes on after b".into());
    }

    // Each number is spelled once, padded to four bytes so that printing it is a single store.
    let mut spelled = [([b' '; 4], 0); 256];
    for (value, (digits, length)) in spelled.iter_mut().enumerate().take(MAX_SIDE + 1) {
        let mut rest = &mut digits[..];
        write!(rest, "{value} ")?;
        *length = 4 - rest.len();
    }
    let (mut answer, mut end) = (vec![0; height * width * 8], 0);
    tour(height, width, goal, |row, column| {
        let (row, column) = (&spelled[usize::from(row)], &spelled[usize::from(column)]);
        answer[end..end + 4].copy_from_slice(&row.0);
        end += row.1;
        answer[end..end + 4].copy_from_slice(&column.0);
        end += column.1;
        answer[end - 1] = b'\n';
    });
    Ok(output.write_all(&answer[..end])?)
}

/// Calls `visit` with each cell of the tour in turn. The goal counts from 0, the cells from 1.
fn tour(mut height: usize, mut width: usize, goal: (usize, usize), mut visit: impl FnMut(u8, u8)) {
    let (mut a, mut b) = goal;
    // A cell is 256·row + column. These three place the unvisited rectangle on the real board.
    let (mut corner, mut down, mut right) = (256 + 1, 256, 1);
    let mut step = |cell: isize| visit((cell >> 8) as u8, cell as u8);
    while height > 2 {
        if width == 2 || b == 0 || (a, b) == (height - 1, 1) {
            swap(&mut height, &mut width);
            swap(&mut a, &mut b);
            swap(&mut down, &mut right);
        } else {
            (0..height as isize).for_each(|row| step(corner + row * down));
            corner += (height as isize - 1) * down + right;
            (down, width, a, b) = (-down, width - 1, height - 1 - a, b - 1);
        }
    }
    let mut step =
        |row: usize, column: usize| step(corner + row as isize * down + column as isize * right);
    (0..2 * b).for_each(|turn| step(turn % 2, turn / 2));
    step(1 - a, b);
    (b + 1..width).for_each(|column| step(0, column));
    (b + 1..width).rev().for_each(|column| step(1, column));
    step(a, b);
}

fn number(tokens: &mut SplitAsciiWhitespace, name: &str, low: usize, high: usize) -> Result<usize> {
    let token = tokens.next().ok_or_else(|| format!("the input ends before {name}"))?;
    let digits = token.bytes().try_fold(0, |value: usize, byte| {
        (byte.is_ascii_digit() && value <= high).then(|| value * 10 + usize::from(byte - b'0'))
    });
    let value = digits.filter(|value| (low..=high).contains(value));
    Ok(value.ok_or_else(|| format!("{name} must be from {low} to {high}"))?)
}
