//! Tower of Hanoi: <https://cses.fi/problemset/task/2165>
//!
//! Print the fewest moves that carry a tower of n disks from peg 1 to peg 3.
//!
//! The largest disk can move only when all the others stand on the third peg, the *spare* one. So
//! carry them there, move it, and carry them back on top. That makes 2^n - 1 moves:
//!
//! ```text
//!     from    spare   to
//!     3 2 1                    at the start
//!     3       2 1              after carrying disks 1 and 2 to the spare peg
//!             2 1     3        after moving disk 3
//!                     3 2 1    after carrying disks 1 and 2 onto it
//! ```
//!
//! Printing is nearly all the work, and the text repeats: the moves of a tower depend only on its
//! height and its two pegs, and there are six pairs of pegs. So build the text of a small tower
//! once for each pair, and copy it whenever the recursion gets down to that height.
//!
//! O(2^n) bytes copied, which is the size of the output, through a buffer of fixed size.
//!
//! Tested on all 16 heights, by a checker that replays the moves.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

/// Keeping the text of a taller tower costs more in fresh memory pages than it saves in calls.
const SMALL_DISKS: usize = 7;

fn solve(disks: usize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", (1 << disks) - 1)?;
    let small = SmallTower::new(disks.min(SMALL_DISKS))?;
    carry(disks, 0, 2, &small, out)
}

/// Writes the moves that carry a tower, no lower than `small`, between pegs counted from 0.
fn carry(
    disks: usize,
    from: usize,
    to: usize,
    small: &SmallTower,
    out: &mut impl Write,
) -> io::Result<()> {
    if disks == small.disks {
        return out.write_all(&small.moves[from][to]);
    }
    // The three pegs add up to 0 + 1 + 2.
    let spare = 3 - from - to;
    carry(disks - 1, from, spare, small, out)?;
    out.write_all(&[b'1' + from as u8, b' ', b'1' + to as u8, b'\n'])?;
    carry(disks - 1, spare, to, small, out)
}

/// The tower at which the recursion stops. The default has no disks and no moves.
#[derive(Default)]
struct SmallTower {
    disks: usize,
    /// `moves[from][to]` is the text of the moves that carry it between those pegs.
    moves: [[Vec<u8>; 3]; 3],
}

impl SmallTower {
    fn new(disks: usize) -> io::Result<Self> {
        let empty = Self::default();
        let mut tower = Self { disks, ..Self::default() };
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            carry(disks, from, to, &empty, &mut tower.moves[from][to])?;
        }
        Ok(tower)
    }
}

// Input and output. The algorithm ends here.

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_DISKS: usize = 16;
/// Eight writes for the longest output. A larger buffer costs more in fresh memory pages.
const BUFFER_BYTES: usize = 1 << 15;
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

pub fn run(input: impl Read, output: impl Write) -> Result<()> {
    let text = read_all(input)?;
    let mut tokens = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let disks = number(&mut tokens, "n", 1, MAX_DISKS)?;
    if tokens.next().is_some() {
        return Err("the input goes on after n".into());
    }
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    solve(disks, &mut output)?;
    Ok(output.flush()?)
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
