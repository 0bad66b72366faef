//! Grids, and what they promise about their cells.

use itertools::Itertools;

use crate::draft::layout::Run;
use crate::draft::outline::{Condition, Domain, Element, Length, Line};
use crate::draft::term::{Id, Term};

/// Among fewer letters in all, one stands once by chance.
const LETTERS_FOR_PROMISE: usize = 8;
const MOST_LONE_LETTERS: usize = 4;
/// One grid has open corners by chance.
const GRIDS_FOR_CORNERS: usize = 2;
const OPEN: char = '.';

/// The width of the grid that a repeated line makes, if it is just one array or string.
pub fn width(line: &Line, index: Id, are_distinct: bool) -> Option<Term> {
    let [field] = line.fields.as_slice() else { return None };
    let Length::Stated(width) = field.length else { return None };
    let is_row = match &field.domain {
        // Words are often promised to differ, which the rows of a grid cannot say.
        Domain::Letters(letters) => {
            !(are_distinct && letters.iter().all(|letter| letter.is_alphanumeric()))
        }
        Domain::Parents { .. } => false,
        _ => true,
    };
    (is_row && line.conditions.is_empty() && width.mentions().all(|id| id != index))
        .then_some(width)
}

/// `rows` are those of all the grids, one grid for each run.
pub fn promises(id: Id, mut rows: &[&str], runs: &[Run], size: [Term; 2]) -> Vec<Condition> {
    let grids = runs.iter().filter_map(|run| rows.split_off(..run.turns)).collect_vec();
    let mut promises = lone_letters(id, &grids);
    let open = |place: [Term; 2]| Condition::Element {
        of: id,
        place: place.into(),
        is: Element::Letter(OPEN),
    };
    let starts_open = |rows: &&[&str]| rows.first().is_some_and(|row| row.starts_with(OPEN));
    let ends_open = |rows: &&[&str]| rows.last().is_some_and(|row| row.ends_with(OPEN));
    // A maze with a letter for its start has no need of its corners.
    if promises.is_empty() && grids.len() >= GRIDS_FOR_CORNERS && grids.iter().all(starts_open) {
        promises.push(open([Term::Constant(1); 2]));
        promises.extend(grids.iter().all(ends_open).then(|| open(size)));
    }
    promises
}

/// The letters that stand exactly once in each text, such as the start of a maze.
pub fn lone_letters(id: Id, texts: &[&[&str]]) -> Vec<Condition> {
    let counts =
        texts.iter().map(|rows| rows.iter().flat_map(|row| row.chars()).counts()).collect_vec();
    let Some(first) = counts.first() else { return Vec::new() };
    let is_lone = |letter: &char| counts.iter().all(|counts| counts.get(letter) == Some(&1));
    let (lone, common): (Vec<char>, Vec<char>) = first.keys().copied().sorted().partition(is_lone);
    let letters: usize = counts.iter().flat_map(|counts| counts.values()).sum();
    // In ordinary words, some letter stands once by chance.
    let is_word_like = common.iter().filter(|letter| letter.is_alphanumeric()).count() > 2;
    if letters < LETTERS_FOR_PROMISE
        || common.is_empty()
        || is_word_like
        || lone.len() > MOST_LONE_LETTERS
    {
        return Vec::new();
    }
    lone.into_iter().map(|letter| Condition::Once { within: id, letter }).collect()
}
