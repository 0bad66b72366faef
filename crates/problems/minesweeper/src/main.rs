//! Minesweeper: <https://onlinejudge.org/external/101/10189.pdf>
//!
//! Replace each safe cell of a field with its *hint*: how many of its eight neighbours are mines.
//!
//! A safe cell adds no mine itself, so its hint is the sum over the 3×3 square around it. That is
//! a sum down, followed by a sum across:
//!
//! ```text
//!     * . . *
//!     . . * .    down     1 1 2 1    across     2 4 * 3      (the middle row)
//!     . * * .
//! ```
//!
//! Keep the field as one long *strip*, row after row, with a safe cell in place of each line break.
//! That cell is the margin to the right of one row, and to the left of the next. With safe cells
//! above and below too, no edge is a special case. Each sum is then one loop over the whole strip,
//! with no branch, which a compiler can run on 16 cells at a time.
//!
//! O(n·m) a field. Fields are streamed, so memory does not grow with the input.
//!
//! Tested on every field of up to 20 cells, and on generated ones of up to 100×100, against a
//! checker in which each mine adds one to the cells around it.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

const MINE: u8 = b'*';
const SAFE: u8 = b'.';

/// One field at a time. The vectors are reused, so that a field costs no allocation.
#[derive(Default)]
struct Field {
    /// The cells of a row, and one for its line break.
    width: usize,
    /// 1 for a mine and 0 for a safe cell: the rows, with `width + 1` zeros before and after them.
    strip: Vec<u8>,
    /// The mines in each stack of three cells, by the place of the top one in `strip`.
    down: Vec<u8>,
}

impl Field {
    /// `rows` holds `MINE` and `SAFE`, with `SAFE` for each line break.
    fn load(&mut self, rows: &[u8], width: usize) {
        self.width = width;
        self.strip.clear();
        self.strip.resize(width + 1, 0);
        self.strip.extend(rows.iter().map(|&cell| u8::from(cell == MINE)));
        self.strip.resize(self.strip.len() + width + 1, 0);
    }

    /// Appends the rows as they are printed.
    fn append_hints(&mut self, text: &mut Vec<u8>) {
        let Field { width, strip, down } = self;
        let width = *width;

        let stacks = strip.iter().zip(&strip[width..]).zip(&strip[2 * width..]);
        down.clear();
        down.extend(stacks.map(|((above, cell), below)| above + cell + below));

        let squares = down.iter().zip(&down[1..]).zip(&down[2..]);
        let hints = squares.map(|((left, middle), right)| b'0' + left + middle + right);
        // The centre of a square is one row and one cell after its top left corner.
        let centres = &strip[width + 1..];
        let start = text.len();
        text.extend(hints.zip(centres).map(|(hint, &mine)| if mine == 0 { hint } else { MINE }));

        for row in text[start..].chunks_exact_mut(width) {
            row[width - 1] = b'\n';
        }
    }
}

// Input and output. The algorithm ends here.

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_SIDE: usize = 100;
/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const BUFFER_BYTES: usize = 1 << 16;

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
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    skip_byte_order_mark(&mut input)?;
    let mut field = Field::default();
    let mut cells = Vec::new();
    let mut text = Vec::new();
    let mut number = 0;
    while has_token(&mut input)? {
        let (rows, columns) = match (side(&mut input, "n")?, side(&mut input, "m")?) {
            (0, 0) => break,
            (0, _) | (_, 0) => return Err("only the closing line may hold a 0".into()),
            sides => sides,
        };
        number += 1;
        let width = columns + 1;
        cells.resize(rows * width, SAFE);
        let legal_rows = read_rows(&mut input, width, &mut cells)?;
        if legal_rows < rows {
            let row = legal_rows + 1;
            return Err(format!("row {row} of field {number} must be {columns} of * and .").into());
        }
        writeln!(text, "{}Field #{number}:", if number > 1 { "\n" } else { "" })?;
        field.load(&cells, width);
        field.append_hints(&mut text);
        if text.len() >= BUFFER_BYTES {
            output.write_all(&text)?;
            text.clear();
        }
    }
    if has_token(&mut input)? {
        return Err("the input goes on after the closing 0 0".into());
    }
    Ok(output.write_all(&text)?)
}

/// Fills `cells`, and returns how many rows come before the first illegal one.
fn read_rows(input: &mut impl BufRead, width: usize, cells: &mut [u8]) -> io::Result<usize> {
    let mut whole_rows = 0;
    for row in cells.chunks_exact_mut(width) {
        row[width - 1] = SAFE;
        if !read_word(input, &mut row[..width - 1])? {
            break;
        }
        whole_rows += 1;
    }
    // Unlike a search, a fold never stops early, so it too runs on 16 cells at a time.
    let is_legal = |&cell: &u8| (cell == MINE) | (cell == SAFE);
    if cells.iter().fold(true, |so_far, cell| so_far & is_legal(cell)) {
        return Ok(whole_rows);
    }
    Ok(whole_rows.min(cells.iter().take_while(|cell| is_legal(cell)).count() / width))
}

/// Fills `word`, and tells whether whitespace or the end of the input came right after it.
fn read_word(input: &mut impl BufRead, word: &mut [u8]) -> io::Result<bool> {
    // Nearly every row is in the buffer already, between two plain line breaks.
    if let Some([b'\n', line @ .., b'\n']) = input.fill_buf()?.get(..word.len() + 2) {
        if !line[0].is_ascii_whitespace() {
            word.copy_from_slice(line);
            input.consume(word.len() + 1);
            return Ok(true);
        }
    }
    let is_filled = has_token(input)? && input.read_exact(word).is_ok();
    Ok(is_filled && peek(input)?.map_or(true, |byte| byte.is_ascii_whitespace()))
}

fn skip_byte_order_mark(input: &mut impl BufRead) -> io::Result<()> {
    if input.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        input.consume('\u{feff}'.len_utf8());
    }
    Ok(())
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
