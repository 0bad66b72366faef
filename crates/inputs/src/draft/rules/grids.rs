//! Grids, and what they promise about their cells.

use itertools::Itertools;

use crate::draft::layout::RepeatRun;
use crate::draft::outline::{Allowed, DraftLine, Size};
use crate::draft::spelling::quoted;
use crate::draft::term::{Id, Phrase, Term, name};
use crate::ordering::first_distinct;

/// With fewer letters than this in all the examples, a letter may stand just once by chance.
const LETTERS_FOR_PROMISE: usize = 8;
const MOST_LONE_LETTERS: usize = 4;
/// One grid has open corners by chance.
const GRIDS_FOR_CORNERS: usize = 2;
/// How many cells below the diagonal it takes to believe in a symmetry.
const PAIRS_FOR_SYMMETRY: usize = 6;
const OPEN: char = '.';

/// The width of the grid that a repeated line makes, if it is just one array or string.
pub fn width(line: &DraftLine, index: Id, are_distinct: bool) -> Option<Term> {
    let [field] = line.fields.as_slice() else { return None };
    let Size::Stated(width) = field.length else { return None };
    let is_row = match &field.domain {
        // Words are often promised to differ, which the rows of a grid cannot say.
        Allowed::Letters(letters) => {
            !(are_distinct && letters.iter().all(|letter| letter.is_alphanumeric()))
        }
        Allowed::Parents(_) => false,
        _ => true,
    };
    (is_row
        && field.copies.is_none()
        && line.conditions.is_empty()
        && width.mentions().all(|id| id != index))
    .then_some(width)
}

/// Finds lone letters, or else open corners. `rows` holds one grid for each run, end to end.
pub fn promises(id: Id, rows: &[&str], runs: &[RepeatRun], size: [Term; 2]) -> Vec<Phrase> {
    let grids = RepeatRun::split(runs, rows);
    let mut promises = lone_letters(id, &grids);
    let open = |[row, column]: [Term; 2]| format!("{}[{row}][{column}] == \"{OPEN}\"", name(id));
    let starts_open = |rows: &&[&str]| rows.first().is_some_and(|row| row.starts_with(OPEN));
    let ends_open = |rows: &&[&str]| rows.last().is_some_and(|row| row.ends_with(OPEN));
    // A maze with a letter for its start has no need of its corners.
    if promises.is_empty() && grids.len() >= GRIDS_FOR_CORNERS && grids.iter().all(starts_open) {
        promises.push(open([Term::Constant(1); 2]));
        promises.extend(grids.iter().all(ends_open).then(|| open(size)));
    }
    promises
}

/// A square grid that is its own mirror image, or that has one value all down its diagonal.
/// `rows` are those of all the grids, and `place` is the two indexes.
pub fn symmetries<T: PartialEq>(
    id: Id,
    rows: &[Vec<T>],
    runs: &[RepeatRun],
    place: [Id; 2],
    literal: impl Fn(&T) -> Option<Phrase>,
) -> Vec<Phrase> {
    let grids = RepeatRun::split(runs, rows);
    let pairs = || {
        grids.iter().flat_map(|grid| {
            (0..grid.len()).flat_map(move |row| {
                (0..row).map(move |column| (&grid[row][column], &grid[column][row]))
            })
        })
    };
    let diagonal =
        || grids.iter().flat_map(|grid| grid.iter().enumerate().map(|(place, row)| &row[place]));
    if pairs().count() < PAIRS_FOR_SYMMETRY
        || pairs().flat_map(|(below, above)| [below, above]).chain(diagonal()).all_equal()
    {
        return Vec::new();
    }
    let (grid, [row, column]) = (name(id), place.map(Term::of));
    let is_mirrored = pairs().all(|(below, above)| below == above);
    let mirrored =
        is_mirrored.then(|| format!("{grid}[{row}][{column}] == {grid}[{column}][{row}]"));
    let fixed = diagonal().all_equal_value().ok().and_then(literal);
    mirrored
        .into_iter()
        .chain(fixed.map(|value| format!("{grid}[{row}][{row}] == {value}")))
        .collect()
}

/// The letters that stand exactly once in each text, such as the start of a maze.
fn lone_letters(id: Id, texts: &[&[&str]]) -> Vec<Phrase> {
    let counts =
        texts.iter().map(|rows| rows.iter().flat_map(|row| row.chars()).counts()).collect_vec();
    let Some(first) = counts.first() else { return Vec::new() };
    let is_lone = |letter: &char| counts.iter().all(|counts| counts.get(letter) == Some(&1));
    let (lone, common): (Vec<char>, Vec<char>) =
        first_distinct(first.keys().copied(), usize::MAX).into_iter().partition(is_lone);
    let letters: usize = counts.iter().flat_map(|counts| counts.values()).sum();
    // In ordinary words, some letter stands once by chance.
    let has_small = |letters: &[char]| letters.iter().any(char::is_ascii_lowercase);
    let is_word_like = common.iter().filter(|letter| letter.is_alphanumeric()).count() > 2
        || has_small(&lone) && has_small(&common);
    if letters < LETTERS_FOR_PROMISE
        || common.is_empty()
        || is_word_like
        || lone.len() > MOST_LONE_LETTERS
    {
        return Vec::new();
    }
    lone.into_iter().map(|letter| format!("count({}, {}) == 1", name(id), quoted(letter))).collect()
}
