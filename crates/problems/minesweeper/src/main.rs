//! Minesweeper: <https://onlinejudge.org/external/101/10189.pdf>
//!
//! Replace each safe cell of a field with the number of mines among its eight neighbours.
//!
//! A 3×3 sum is a sum down followed by a sum across. Keep each row as bytes of 0 and 1 with a
//! margin of zeros, add three rows, then add three shifted copies of the result. These loops have
//! a fixed length and no branch, so the compiler does 16 cells an instruction.
//!
//! O(n·m) a field. Fields are streamed, so memory does not grow with the input.

use std::error::Error;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_SIDE: usize = 100;
/// The longest row and its line break, rounded up to whole vectors.
const LANES: usize = 112;
const BUFFER: usize = 1 << 16;

/// 1 for a mine. Column c is at index c + 1.
type Mines = [u8; LANES + 2];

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
    let mut input = BufReader::with_capacity(BUFFER, input);
    let mut output = BufWriter::with_capacity(BUFFER, output);
    if peek(&mut input)? == Some(0xef) && input.fill_buf()?.starts_with(b"\xef\xbb\xbf") {
        input.consume(3);
    }
    let mut mines = [[0; LANES + 2]; MAX_SIDE + 2];
    let mut field = 0;
    while has_token(&mut input)? {
        let (rows, columns) = match (side(&mut input, "n")?, side(&mut input, "m")?) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err("only the closing line may hold a 0".into()),
            sides => sides,
        };
        field += 1;
        for (row, mines) in mines[1..=rows].iter_mut().enumerate() {
            if !read_row(&mut input, columns, mines)? {
                let row = row + 1;
                return Err(
                    format!("row {row} of field {field} must be {columns} of * and .").into()
                );
            }
        }
        mines[rows + 1].fill(0);
        writeln!(output, "{}Field #{field}:", if field > 1 { "\n" } else { "" })?;
        for near in mines[..rows + 2].windows(3) {
            let mut line = hints(&near[0], &near[1], &near[2]);
            line[columns] = b'\n';
            output.write_all(&line[..=columns])?;
        }
    }
    if has_token(&mut input)? {
        return Err("the input goes on after the closing 0 0".into());
    }
    Ok(output.flush()?)
}

fn hints(above: &Mines, row: &Mines, below: &Mines) -> [u8; LANES] {
    let down = |at: usize| above[at] + row[at] + below[at];
    let mut line = [0; LANES];
    for (at, cell) in line.iter_mut().enumerate() {
        let hint = b'0' + down(at) + down(at + 1) + down(at + 2);
        *cell = if row[at + 1] == 1 { b'*' } else { hint };
    }
    line
}

/// Tells whether the next token was a legal row.
fn read_row(input: &mut impl BufRead, columns: usize, mines: &mut Mines) -> Result<bool> {
    let mut cells = [b'.'; LANES];
    let mut legal = has_token(input)? && input.read_exact(&mut cells[..columns]).is_ok();
    for (mine, &cell) in mines[1..].iter_mut().zip(&cells) {
        *mine = u8::from(cell == b'*');
        legal &= (cell == b'*') | (cell == b'.');
    }
    Ok(legal && peek(input)?.map_or(true, |byte| byte.is_ascii_whitespace()))
}

fn side(input: &mut impl BufRead, name: &str) -> Result<usize> {
    if !has_token(input)? {
        return Err(format!("the input ends before {name}").into());
    }
    let mut value = 0;
    while let Some(byte) = peek(input)?.filter(|byte| !byte.is_ascii_whitespace()) {
        value = value * 10 + usize::from(byte.wrapping_sub(b'0'));
        if !byte.is_ascii_digit() || value > MAX_SIDE {
            return Err(format!("{name} must be from 1 to {MAX_SIDE}").into());
        }
        input.consume(1);
    }
    Ok(value)
}

/// Skips whitespace, and tells whether anything follows it.
fn has_token(input: &mut impl BufRead) -> io::Result<bool> {
    while peek(input)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
        input.consume(1);
    }
    Ok(peek(input)?.is_some())
}

fn peek(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    Ok(input.fill_buf()?.first().copied())
}
