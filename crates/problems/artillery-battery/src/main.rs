//! Artillery Battery: <https://dmoj.ca/problem/dmpg17s4>
//!
//! A xiangqi cannon faces up to 15 enemies that never move: find the most it can capture, and the
//! fewest moves that capture that many.
//!
//! Three ideas shrink the plain search over (enemies left, tile):
//!
//! 1. For one set of enemies, all the tiles that the cannon can be on fit in a 128-bit board, and
//!    a few shifts move it from all of them at once.
//! 2. With the number of captures fixed, only travel moves count. Each round allows one more, and
//!    visits larger sets first, so that it follows any chain of captures in a single pass.
//! 3. An enemy can screen a shot at another in its row or column, unless the edge leaves no room
//!    for the cannon behind it. Every victim leads back, from screen to screen, to a survivor, so
//!    at least as many survive as it takes roots to reach everyone. Aim for that many, and skip
//!    every set that needs more. If the aim is out of reach, allow one more and search again.
//!
//! O(2^E·E) a round, in O(2^E) memory.

use std::error::Error;
use std::io::{self, Read, Write};
use std::mem::replace;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One bit a tile, at STRIDE·row + column.
type Tiles = u128;
/// One bit an enemy.
type Set = usize;

const ROWS: usize = 10;
const COLUMNS: usize = 9;
/// The spare column is a wall, which stops a slide from wrapping into the next row.
const STRIDE: usize = COLUMNS + 1;
const BOARD: Tiles = ((1 << (ROWS * STRIDE)) - 1) / ((1 << STRIDE) - 1) * ((1 << COLUMNS) - 1);
const MAX_ENEMIES: usize = 15;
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
    let (cannon, enemies) = parse(text.trim_start_matches('\u{feff}'))?;
    let (captures, moves) = solve(cannon, &enemies);
    Ok(writeln!(output, "{captures} {moves}")?)
}

/// The tile of the cannon and those of the enemies.
fn parse(text: &str) -> Result<(usize, Vec<usize>)> {
    let (mut cannons, mut enemies) = (Vec::new(), Vec::new());
    let mut lines = text.split_ascii_whitespace();
    for row in 0..ROWS {
        let bad_row = || format!("row {} must be {COLUMNS} of C, E and .", row + 1);
        let line = lines.next().filter(|line| line.len() == COLUMNS).ok_or_else(bad_row)?;
        for (column, tile) in line.bytes().enumerate() {
            match tile {
                b'C' => cannons.push(row * STRIDE + column),
                b'E' => enemies.push(row * STRIDE + column),
                b'.' => {}
                _ => return Err(bad_row().into()),
            }
        }
    }
    if lines.next().is_some() {
        return Err(format!("the input goes on after row {ROWS}").into());
    }
    if cannons.len() != 1 || enemies.len() > MAX_ENEMIES {
        return Err(format!("there must be one cannon and at most {MAX_ENEMIES} enemies").into());
    }
    Ok((cannons[0], enemies))
}

fn solve(cannon: usize, enemies: &[usize]) -> (usize, usize) {
    let mut army = Army::new(enemies);
    for survivors in army.roots(army.everyone)..enemies.len() {
        if let Some(travels) = fewest_travels(&mut army, cannon, survivors) {
            let captures = enemies.len() - survivors;
            return (captures, captures + travels);
        }
    }
    (0, 0)
}

/// The fewest travel moves that leave only `survivors` enemies, if any line of play does.
fn fewest_travels(army: &mut Army, cannon: usize, survivors: usize) -> Option<usize> {
    let mut reached: Vec<Tiles> = vec![0; army.everyone + 1];
    // One bit a set: those whose reached tiles have grown since they were last expanded.
    let mut pending = vec![0u64; army.everyone / 64 + 1];
    reached[army.everyone] = 1 << cannon;
    pending[army.everyone / 64] = 1 << (army.everyone % 64);
    let mut travels = 0;
    while pending.iter().any(|&word| word != 0) {
        for word in (0..pending.len()).rev() {
            let mut next_round = 0;
            while let Some(bit) = pending[word].checked_ilog2() {
                pending[word] ^= 1 << bit;
                let alive = word * 64 + bit as usize;
                if alive.count_ones() as usize == survivors {
                    return Some(travels);
                }
                let (stops, mut victims) = moves(reached[alive], army.tiles.of(alive));
                next_round |= u64::from(replace(&mut reached[alive], stops) != stops) << bit;
                while victims != 0 {
                    let tile = victims.trailing_zeros() as usize;
                    victims &= victims - 1;
                    let left = alive ^ army.on_tile[tile];
                    if army.roots(left) <= survivors && reached[left] >> tile & 1 == 0 {
                        reached[left] |= 1 << tile;
                        pending[left / 64] |= 1 << (left % 64);
                    }
                }
            }
            pending[word] = next_round;
        }
        travels += 1;
    }
    None
}

/// For a cannon on any tile of `from`: where it can stay or travel to, and whom it can capture.
fn moves(from: Tiles, pieces: Tiles) -> (Tiles, Tiles) {
    let empty = BOARD & !pieces;
    let west = fire(from, empty, pieces, |tiles, steps| tiles >> steps);
    let east = fire(from, empty, pieces, |tiles, steps| tiles << steps);
    let north = fire(from, empty, pieces, |tiles, steps| tiles >> (steps * STRIDE));
    let south = fire(from, empty, pieces, |tiles, steps| tiles << (steps * STRIDE));
    (west.0 | east.0 | north.0 | south.0, west.1 | east.1 | north.1 | south.1)
}

/// `moves` in one direction. Slides of 1, 2, 4 and 8 tiles add up to any distance.
fn fire(
    from: Tiles,
    empty: Tiles,
    pieces: Tiles,
    shift: impl Fn(Tiles, usize) -> Tiles,
) -> (Tiles, Tiles) {
    let slide = |mut tiles: Tiles| {
        let mut clear = empty;
        for &steps in &[1, 2, 4, 8] {
            tiles |= clear & shift(tiles, steps);
            clear &= shift(clear, steps);
        }
        tiles
    };
    let stops = slide(from);
    let screens = shift(stops, 1) & pieces;
    (stops, shift(slide(screens), 1) & pieces)
}

struct Army {
    everyone: Set,
    on_tile: [Set; 128],
    tiles: Unions,
    /// The enemies that a set holds, or can screen a shot at.
    screened: Unions,
    /// The number of roots of each set, or 0 until it is needed.
    known_roots: Vec<u8>,
}

impl Army {
    fn new(enemies: &[usize]) -> Army {
        let mut on_tile = [0; 128];
        for (enemy, &tile) in enemies.iter().enumerate() {
            on_tile[tile] = 1 << enemy;
        }
        let screened = Unions::new(enemies, |screen| {
            // With no other piece in the way, a shot from anywhere finds each victim in line.
            let hits = |&&victim: &&usize| {
                let pair = 1 << screen | 1 << victim;
                moves(BOARD & !pair, pair).1 >> victim & 1 == 1
            };
            enemies.iter().filter(hits).fold(on_tile[screen], |set, &victim| set | on_tile[victim])
                as u128
        });
        let (sets, tiles) = (1 << enemies.len(), Unions::new(enemies, |tile| 1 << tile));
        Army { everyone: sets - 1, on_tile, tiles, screened, known_roots: vec![0; sets] }
    }

    fn roots(&mut self, alive: Set) -> usize {
        if self.known_roots[alive] == 0 && alive != 0 {
            // The last start that is needed to reach everyone cannot be reached from outside.
            let (mut rest, mut last) = (alive, 0);
            while rest != 0 {
                last = self.reach(1 << rest.trailing_zeros(), alive);
                rest &= !last;
            }
            self.known_roots[alive] = 1 + self.roots(alive ^ last) as u8;
        }
        usize::from(self.known_roots[alive])
    }

    fn reach(&self, mut from: Set, alive: Set) -> Set {
        loop {
            let grown = self.screened.of(from) as Set & alive;
            if replace(&mut from, grown) == grown {
                return from;
            }
        }
    }
}

/// Gives each enemy some bits, and finds their union over a set with one look-up a byte.
struct Unions([[u128; 256]; 2]);

impl Unions {
    fn new(enemies: &[usize], bits_of: impl Fn(usize) -> u128) -> Unions {
        let mut tables = [[0; 256]; 2];
        for (enemy, &tile) in enemies.iter().enumerate() {
            let (table, member, bits) = (&mut tables[enemy / 8], 1 << (enemy % 8), bits_of(tile));
            for others in 0..member {
                table[member + others] = table[others] | bits;
            }
        }
        Unions(tables)
    }

    fn of(&self, set: Set) -> u128 {
        self.0[0][set % 256] | self.0[1][set / 256 % 256]
    }
}
