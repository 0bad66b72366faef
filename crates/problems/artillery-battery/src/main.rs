//! Artillery Battery: <https://dmoj.ca/problem/dmpg17s4>
//!
//! A xiangqi cannon faces E ≤ 15 enemies that never move: find the most it can capture, and the
//! fewest moves that capture that many. A move either *travels* along a row or column over empty
//! tiles, or *captures*: it jumps one enemy, the *screen*, and lands on the next, the *victim*.
//!
//! A breadth-first search over (enemies alive, cannon's tile) has 2.9 million states. Three ideas
//! shrink it.
//!
//! 1. **Know how many must survive.** Draw an arrow from each enemy to those that it could be the
//!    screen for: any in its row or column, if the cannon has room behind it.
//!
//!    ```text
//!    | P . . Q . . R . . |     Q -> P, Q -> R, R -> Q and R -> P. No arrow leaves P, which is on
//!    | . . . . . . . . . |     the edge. S is in line with nobody.
//!    | . S . . . . . . . |     Q and S are roots of this set, and so are R and S.
//!    ```
//!
//!    The *roots* of a set are the fewest of its enemies from which arrows lead to all the others.
//!    A screen outlives its victim, so going back from screen to screen always ends at a survivor.
//!    A set therefore leaves at least as many survivors as it has roots. Aim for that many, and
//!    skip every set that has more roots. If the aim is out of reach, allow one more survivor.
//!
//! 2. **Count only travels.** The aim fixes the number of captures. Each *round* of the search
//!    allows one more travel. It visits a set before its subsets, so one pass follows a whole
//!    chain of captures.
//!
//! 3. **Move from all tiles at once.** For one set of enemies, the tiles that the cannon has
//!    reached are the bits of one 128-bit number. A few shifts make every move from all of them.
//!
//! O(2^E·E) a round, in O(2^E) memory.
//!
//! Tested against the plain search, on every board with up to 2 enemies, and on 200 seeded boards
//! for each larger number.

use std::error::Error;
use std::io::{self, Read, Write};
use std::mem::replace;
use std::process::ExitCode;

/// `STRIDE`·row + column, both from 0.
type Tile = usize;
/// One bit for each tile.
type Tiles = u128;
/// One bit for each enemy. A subset is a smaller number.
type Set = usize;

const ROWS: usize = 10;
const COLUMNS: usize = 9;
/// The spare column is a wall, which stops a slide from wrapping into the next row.
const STRIDE: usize = COLUMNS + 1;
const FIRST_ROW: Tiles = (1 << COLUMNS) - 1;
/// The sum of 1 << (`STRIDE`·row) over all rows, as a geometric series.
const FIRST_COLUMN: Tiles = ((1 << (ROWS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const BOARD: Tiles = FIRST_ROW * FIRST_COLUMN;

/// The most captures, and the fewest moves that make them.
fn solve(cannon: Tile, enemies: &[Tile]) -> (usize, usize) {
    let mut army = Army::new(enemies);
    for survivors in army.count_roots(army.everyone)..enemies.len() {
        if let Some(travels) = fewest_travels(&mut army, cannon, survivors) {
            let captures = enemies.len() - survivors;
            return (captures, captures + travels);
        }
    }
    (0, 0)
}

/// The fewest travels that leave only `survivors` enemies, if any line of play does.
fn fewest_travels(army: &mut Army, cannon: Tile, survivors: usize) -> Option<usize> {
    // For each set of enemies alive, the tiles that the cannon has reached.
    let mut reached: Vec<Tiles> = vec![0; army.everyone + 1];
    // One bit for each set, 64 to a word: those that have gained a tile since their last visit.
    let mut pending = vec![0u64; army.everyone / 64 + 1];
    reached[army.everyone] = 1 << cannon;
    pending[army.everyone / 64] = 1 << (army.everyone % 64);
    let mut travels = 0;
    while pending.iter().any(|&word| word != 0) {
        // From the highest set down, so that the round still visits what a capture leaves.
        for word in (0..pending.len()).rev() {
            let mut next_round = 0;
            while let Some(bit) = pending[word].checked_ilog2() {
                pending[word] ^= 1 << bit;
                let alive = word * 64 + bit as usize;
                if alive.count_ones() as usize == survivors {
                    return Some(travels);
                }
                let Moves { stops, mut victims } = moves(reached[alive], army.tiles.of(alive));

                // A tile that takes a travel to reach waits for the next round.
                let has_grown = replace(&mut reached[alive], stops) != stops;
                next_round |= u64::from(has_grown) << bit;

                // A capture costs no travel, so it stays in this round.
                while victims != 0 {
                    let tile = victims.trailing_zeros() as Tile;
                    victims &= victims - 1;
                    let left = alive ^ army.on_tile[tile];
                    if army.count_roots(left) <= survivors && reached[left] >> tile & 1 == 0 {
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

struct Moves {
    /// Where the cannon can stay, or travel to.
    stops: Tiles,
    /// Where it can capture.
    victims: Tiles,
}

/// Every move of a cannon that may be on any tile of `from`.
fn moves(from: Tiles, enemies: Tiles) -> Moves {
    let west = moves_one_way(from, enemies, |tiles, steps| tiles >> steps);
    let east = moves_one_way(from, enemies, |tiles, steps| tiles << steps);
    let north = moves_one_way(from, enemies, |tiles, steps| tiles >> (steps * STRIDE));
    let south = moves_one_way(from, enemies, |tiles, steps| tiles << (steps * STRIDE));
    Moves {
        stops: west.stops | east.stops | north.stops | south.stops,
        victims: west.victims | east.victims | north.victims | south.victims,
    }
}

/// `shift` moves tiles some steps in one direction. Going east:
///
/// ```text
///     the row    C . . E . . E . E
///     stops      x x x                  slide from the cannon
///     screens          x                one more step
///     victims                x          slide from the screen, and one more step
/// ```
fn moves_one_way(from: Tiles, enemies: Tiles, shift: impl Fn(Tiles, usize) -> Tiles) -> Moves {
    // Slides of 1, 2, 4 and 8 tiles add up to any distance.
    let slide = |mut tiles: Tiles| {
        // The tiles that end a run of `steps` empty ones.
        let mut clear = BOARD & !enemies;
        for &steps in &[1, 2, 4, 8] {
            tiles |= clear & shift(tiles, steps);
            clear &= shift(clear, steps);
        }
        tiles
    };
    let stops = slide(from);
    let screens = shift(stops, 1) & enemies;
    Moves { stops, victims: shift(slide(screens), 1) & enemies }
}

/// Whether a cannon somewhere could capture `victim` over `screen`, with all other enemies gone.
fn has_arrow(screen: Tile, victim: Tile) -> bool {
    let pair = 1 << screen | 1 << victim;
    moves(BOARD & !pair, pair).victims >> victim & 1 == 1
}

/// What the search asks about sets of enemies.
struct Army {
    everyone: Set,
    /// The enemy on each tile, as a set of one.
    on_tile: [Set; Tiles::BITS as usize],
    /// The tiles on which a set stands.
    tiles: Unions,
    /// A set, together with the enemies that its arrows point at.
    within_one_arrow: Unions,
    /// For each set, or 0 until it is needed.
    root_counts: Vec<u8>,
}

impl Army {
    fn new(enemies: &[Tile]) -> Army {
        let mut on_tile = [0; Tiles::BITS as usize];
        for (enemy, &tile) in enemies.iter().enumerate() {
            on_tile[tile] = 1 << enemy;
        }
        let within_one_arrow = Unions::new(enemies, |screen| {
            let victims = enemies.iter().filter(|&&victim| has_arrow(screen, victim));
            victims.fold(on_tile[screen], |set, &victim| set | on_tile[victim]) as u128
        });
        let tiles = Unions::new(enemies, |tile| 1 << tile);
        let sets = 1 << enemies.len();
        Army { everyone: sets - 1, on_tile, tiles, within_one_arrow, root_counts: vec![0; sets] }
    }

    fn count_roots(&mut self, alive: Set) -> usize {
        if self.root_counts[alive] == 0 && alive != 0 {
            self.root_counts[alive] = self.count_roots_afresh(alive);
        }
        usize::from(self.root_counts[alive])
    }

    /// Few calls get this far, so keeping it out of line makes the search's loop shorter.
    #[inline(never)]
    fn count_roots_afresh(&mut self, alive: Set) -> u8 {
        // Follow the arrows from one unreached enemy after another. No earlier start leads to
        // the last one, so it is a root. The other roots are those of the enemies it misses.
        let mut unreached = alive;
        let mut from_last_start = 0;
        while unreached != 0 {
            from_last_start = self.follow_arrows(1 << unreached.trailing_zeros(), alive);
            unreached &= !from_last_start;
        }
        1 + self.count_roots(alive ^ from_last_start) as u8
    }

    /// `from`, and all that arrows among the enemies `alive` lead to from there.
    fn follow_arrows(&self, mut from: Set, alive: Set) -> Set {
        loop {
            let grown = self.within_one_arrow.of(from) as Set & alive;
            if replace(&mut from, grown) == grown {
                return from;
            }
        }
    }
}

/// Gives each enemy some bits, and finds their union over a set: one look-up for each of its bytes.
struct Unions([[u128; 256]; 2]);

impl Unions {
    fn new(enemies: &[Tile], bits_of: impl Fn(Tile) -> u128) -> Unions {
        let mut tables = [[0; 256]; 2];
        for (enemy, &tile) in enemies.iter().enumerate() {
            let table = &mut tables[enemy / 8];
            let member = 1 << (enemy % 8);
            let bits = bits_of(tile);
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

// Input and output. The algorithm ends here.

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAX_ENEMIES: usize = 15;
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
    let (cannon, enemies) = parse(text.trim_start_matches('\u{feff}'))?;
    let (captures, moves) = solve(cannon, &enemies);
    Ok(writeln!(output, "{captures} {moves}")?)
}

fn read_all(input: impl Read) -> Result<String> {
    let mut text = String::new();
    if input.take(INPUT_LIMIT as u64).read_to_string(&mut text)? == INPUT_LIMIT {
        return Err("the input is too long".into());
    }
    Ok(text)
}

/// The tile of the cannon and those of the enemies.
fn parse(text: &str) -> Result<(Tile, Vec<Tile>)> {
    let mut cannons = Vec::new();
    let mut enemies = Vec::new();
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
