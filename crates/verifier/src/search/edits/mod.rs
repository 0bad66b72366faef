//! The edits that give an input structure. Each is a step that a contestant might try by hand.

mod columns;
mod lists;
mod values;

use super::sketch::{Column, Sketch};
use crate::random::Dice;

/// What an edit works on.
struct Editor<'a> {
    sketch: &'a mut Sketch,
    dice: &'a mut Dice,
    columns: Vec<Column>,
    constants: &'a [i128],
}

type Edit = fn(&mut Editor);

/// Each edit of values, with how often it is chosen.
const EDITS: [(Edit, usize); 18] = [
    (values::nudge, 3),
    (values::redraw, 2),
    (values::make_telling, 3),
    (values::relate, 4),
    (values::sum_of_some, 1),
    (values::make_all_telling, 1),
    (columns::swap, 2),
    (columns::shift, 2),
    (columns::shift_all, 1),
    (columns::scale, 2),
    (columns::crowd, 2),
    (columns::arrange, 2),
    (columns::fill_run, 2),
    (columns::zigzag, 1),
    (columns::replace_everywhere, 1),
    (columns::echo, 1),
    (columns::splice, 2),
    (columns::build_from_pieces, 2),
];

/// Mostly one edit, so that the input keeps what made it interesting, and sometimes a handful.
pub fn apply_some(sketch: &mut Sketch, dice: &mut Dice, constants: &[i128]) {
    let edits = dice.pick(&[1, 1, 1, 2, 2, 3, 5]);
    let changes_a_length = dice.one_in(4);
    let columns = sketch.columns();
    let mut editor = Editor { sketch, dice, columns, constants };
    for _ in usize::from(changes_a_length)..edits {
        if !editor.columns.is_empty() {
            editor.pick_edit()(&mut editor);
        }
    }
    // This moves the places of values, so it comes last.
    if changes_a_length || editor.columns.is_empty() {
        lists::change(editor.sketch, editor.dice);
    }
}

impl Editor<'_> {
    fn pick_edit(&mut self) -> Edit {
        let mut turn = self.dice.below(EDITS.iter().map(|(_, weight)| weight).sum());
        for (edit, weight) in EDITS {
            if turn < weight {
                return edit;
            }
            turn -= weight;
        }
        unreachable!("the turn is below the sum of the weights")
    }

    /// Each column is as likely as any other, so that a lone `k` is not lost beside an array.
    fn column(&mut self) -> Column {
        self.columns[self.dice.below(self.columns.len())].clone()
    }

    /// One with several values, if there is any.
    fn long_column(&mut self) -> Column {
        let long: Vec<&Column> = self.columns.iter().filter(|column| column.len() > 1).collect();
        if long.is_empty() { self.column() } else { self.dice.pick(&long).clone() }
    }

    /// Another column whose values could stand in this one, or else the column itself.
    fn column_like(&mut self, column: &Column) -> Column {
        let highest = |column: &Column| self.sketch.number(column[0]).high;
        let is_like = |other: &&Column| *other != column && highest(other) == highest(column);
        let like: Vec<&Column> = self.columns.iter().filter(is_like).collect();
        if like.is_empty() { column.clone() } else { self.dice.pick(&like).clone() }
    }

    fn place(&mut self) -> usize {
        let column = self.column();
        self.dice.pick(&column)
    }

    /// A stretch of a column: often all of it.
    fn run<'c>(&mut self, column: &'c [usize]) -> &'c [usize] {
        if self.dice.one_in(3) {
            return column;
        }
        let start = self.dice.below(column.len());
        &column[start..=start + self.dice.below(column.len() - start)]
    }
}
