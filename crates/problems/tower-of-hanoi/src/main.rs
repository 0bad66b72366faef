//! Tower of Hanoi: <https://cses.fi/problemset/task/2165>
//!
//! Print the fewest moves that carry a tower of n disks from peg 1 to peg 3.
//!
//! The moves for a tower depend only on its height and its pegs, and there are just six ways to
//! choose the pegs. So the usual recursion (clear the smaller disks, move the largest, bring them
//! back) needs to spell each tower out only once, and can copy that text ever after.
//!
//! O(n) calls and O(2^n) bytes copied, which is the size of the output.

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_DISKS: usize = 16;
const BYTES_A_MOVE: usize = 4;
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
    let disks = number(&mut tokens, "n", 1, MAX_DISKS)?;
    if tokens.next().is_some() {
        return Err("the input goes on after n".into());
    }
    writeln!(output, "{}", moves(disks))?;
    let mut script = Script {
        text: Vec::with_capacity(moves(disks) * BYTES_A_MOVE),
        starts: Default::default(),
    };
    script.carry(disks, 0, 2);
    Ok(output.write_all(&script.text)?)
}

fn moves(disks: usize) -> usize {
    (1 << disks) - 1
}

struct Script {
    text: Vec<u8>,
    /// Where `text` already spells out a tower, by its height and its two pegs.
    starts: [[[Option<usize>; 3]; 3]; MAX_DISKS + 1],
}

impl Script {
    /// Appends the moves that carry a tower between two pegs, which count from 0.
    fn carry(&mut self, disks: usize, from: usize, to: usize) {
        if let Some(start) = self.starts[disks][from][to] {
            self.text.extend_from_within(start..start + moves(disks) * BYTES_A_MOVE);
        } else if disks > 0 {
            self.starts[disks][from][to] = Some(self.text.len());
            let spare = 3 - from - to;
            self.carry(disks - 1, from, spare);
            self.text.extend_from_slice(&[b'1' + from as u8, b' ', b'1' + to as u8, b'\n']);
            self.carry(disks - 1, spare, to);
        }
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
