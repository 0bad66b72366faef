//! Tower of Hanoi: <https://cses.fi/problemset/task/2165>
//!
//! Print the fewest moves that carry a tower of n disks from peg 1 to peg 3.
//!
//! The moves for a tower depend only on its height and its pegs, and there are just six ways to
//! choose the pegs. So the usual recursion (clear the smaller disks, move the largest, bring them
//! back) needs to spell a small tower out only once, and can copy that text ever after.
//!
//! O(2^n) bytes copied, which is the size of the output, through a buffer of fixed size.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_DISKS: usize = 16;
/// Keeping the text of a taller tower costs more in fresh memory pages than it saves in calls.
const SMALL_DISKS: usize = 7;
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

pub fn run(input: impl Read, output: impl Write) -> Result<()> {
    let mut text = String::new();
    input.take(INPUT_LIMIT).read_to_string(&mut text)?;
    let mut tokens = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let disks = number(&mut tokens, "n", 1, MAX_DISKS)?;
    if tokens.next().is_some() {
        return Err("the input goes on after n".into());
    }
    let mut output = BufWriter::with_capacity(1 << 15, output);
    writeln!(output, "{}", (1 << disks) - 1)?;
    SmallTower::spell(disks.min(SMALL_DISKS))?.carry(disks, 0, 2, &mut output)?;
    Ok(output.flush()?)
}

/// Where the recursion stops. The default has no disks and no moves.
#[derive(Default)]
struct SmallTower {
    disks: usize,
    /// The text of its moves, by its two pegs.
    moves: [[Vec<u8>; 3]; 3],
}

impl SmallTower {
    fn spell(disks: usize) -> io::Result<Self> {
        let mut moves: [[Vec<u8>; 3]; 3] = Default::default();
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            Self::default().carry(disks, from, to, &mut moves[from][to])?;
        }
        Ok(Self { disks, moves })
    }

    /// Writes the moves that carry a tower, no lower than this one, between pegs counted from 0.
    fn carry(&self, disks: usize, from: usize, to: usize, out: &mut impl Write) -> io::Result<()> {
        if disks == self.disks {
            return out.write_all(&self.moves[from][to]);
        }
        let spare = 3 - from - to;
        self.carry(disks - 1, from, spare, out)?;
        out.write_all(&[b'1' + from as u8, b' ', b'1' + to as u8, b'\n'])?;
        self.carry(disks - 1, spare, to, out)
    }
}

fn number(tokens: &mut SplitAsciiWhitespace, name: &str, low: usize, high: usize) -> Result<usize> {
    let token = tokens.next().ok_or_else(|| format!("the input ends before {name}"))?;
    let digits = token.bytes().try_fold(0, |value: usize, byte| {
        (byte.is_ascii_digit() && value <= high).then(|| value * 10 + usize::from(byte - b'0'))
    });
    let value = digits.filter(|value| (low..=high).contains(value));
    Ok(value.ok_or_else(|| format!("{name} must be from {low} to {high}"))?)
}
