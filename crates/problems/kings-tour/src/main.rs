//! King's Tour: <https://atcoder.jp/contests/abc232/tasks/abc232_h>
//!
//! Walk a king from (1,1) to (a,b) so that it stands on every cell of an H×W board exactly once.
//!
//! Walk down the first column and step right. The king is in a corner of the unvisited cells again,
//! so what is left is the same problem, one column narrower and upside down. Call this *peeling*:
//!
//! ```text
//!     1  .  .  .          4  .  .      It fails if the goal G is in that column, or is the cell
//!     2  .  .  G    ->    .  .  G      that the king steps to, or if only one column would be
//!     3  4  .  .          .  .  .      left. Then swap rows with columns, and peel that way.
//! ```
//!
//! Peel until two rows are left, which are walked directly:
//!
//! ```text
//!     1  3  5  6  7       Zigzag up to the goal's column, and take its other cell.
//!     2  4  G  9  8       Run out along the top, and come back along the bottom.
//! ```
//!
//! Flips and swaps change only how the unvisited cells are viewed, so no path is rewritten: O(H·W).
//!
//! Tested on all 25,482,600 legal inputs, by a checker that replays the tour.

use std::error::Error;
use std::io::{self, Read, Write};
use std::mem::swap;
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

/// A cell of the real board, as `ROW`·row + column, both from 1. A step is then one addition.
type Cell = isize;

/// The row and the column each get a byte.
const ROW: Cell = 256;

/// Calls `visit` with each cell of the tour in turn.
fn tour(mut view: View, mut visit: impl FnMut(Cell)) {
    while view.height > 2 {
        if view.can_peel() {
            (0..view.height).for_each(|row| visit(view.cell(row, 0)));
            view.drop_first_column_and_flip();
        } else {
            view.swap_rows_with_columns();
        }
    }

    for column in 0..view.goal_column {
        visit(view.cell(0, column));
        visit(view.cell(1, column));
    }
    visit(view.cell(1 - view.goal_row, view.goal_column));
    let beyond_goal = view.goal_column + 1..view.width;
    beyond_goal.clone().for_each(|column| visit(view.cell(0, column)));
    beyond_goal.rev().for_each(|column| visit(view.cell(1, column)));
    visit(view.cell(view.goal_row, view.goal_column));
}

/// The unvisited rectangle, turned so that the king enters it at row 0, column 0.
struct View {
    height: usize,
    width: usize,
    goal_row: usize,
    goal_column: usize,
    /// Where the king enters it.
    corner: Cell,
    /// What one step down, or right, in this view adds to a cell.
    down: Cell,
    right: Cell,
}

impl View {
    /// The goal counts from 0.
    fn of_board(height: usize, width: usize, goal_row: usize, goal_column: usize) -> View {
        View { height, width, goal_row, goal_column, corner: ROW + 1, down: ROW, right: 1 }
    }

    fn cell(&self, row: usize, column: usize) -> Cell {
        self.corner + row as Cell * self.down + column as Cell * self.right
    }

    fn can_peel(&self) -> bool {
        let steps_onto_goal = self.goal_row == self.height - 1 && self.goal_column == 1;
        self.width > 2 && self.goal_column > 0 && !steps_onto_goal
    }

    fn drop_first_column_and_flip(&mut self) {
        self.corner = self.cell(self.height - 1, 1);
        self.width -= 1;
        self.goal_column -= 1;
        self.goal_row = self.height - 1 - self.goal_row;
        self.down = -self.down;
    }

    fn swap_rows_with_columns(&mut self) {
        swap(&mut self.height, &mut self.width);
        swap(&mut self.goal_row, &mut self.goal_column);
        swap(&mut self.down, &mut self.right);
    }
}

// Input and output. The algorithm ends here.

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_SIDE: usize = 100;
/// The longest number and the space after it.
const NUMBER_BYTES: usize = 4;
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
    let height = number(&mut tokens, "H", 2, MAX_SIDE)?;
    let width = number(&mut tokens, "W", 2, MAX_SIDE)?;
    let goal_row = number(&mut tokens, "a", 1, height)? - 1;
    let goal_column = number(&mut tokens, "b", 1, width)? - 1;
    if goal_row == 0 && goal_column == 0 {
        return Err("the goal must not be (1,1)".into());
    }
    if tokens.next().is_some() {
        return Err("the input goes on after b".into());
    }
    let board = View::of_board(height, width, goal_row, goal_column);
    Ok(output.write_all(&tour_as_text(board)?)?)
}

fn tour_as_text(board: View) -> Result<Vec<u8>> {
    // Each number is formatted once, with its length. The padding makes printing it a single store.
    let mut numbers = [([b' '; NUMBER_BYTES], 0); ROW as usize];
    for (value, (digits, length)) in numbers.iter_mut().enumerate().take(MAX_SIDE + 1) {
        let mut padding = &mut digits[..];
        write!(padding, "{value} ")?;
        *length = NUMBER_BYTES - padding.len();
    }
    let mut text = vec![0; board.height * board.width * 2 * NUMBER_BYTES];
    let mut end = 0;
    tour(board, |cell| {
        let [column, row, ..] = cell.to_le_bytes();
        for value in [row, column] {
            let (digits, length) = &numbers[usize::from(value)];
            text[end..end + NUMBER_BYTES].copy_from_slice(digits);
            end += length;
        }
        text[end - 1] = b'\n';
    });
    text.truncate(end);
    Ok(text)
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
