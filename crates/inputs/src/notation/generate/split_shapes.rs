//! The ways to split a capped sum among its items. One huge item, many short ones, and about √n
//! items of √n each break different programs, so each split is a shape.

use crate::generation::Shape;
use crate::notation::cap::Cap;
use crate::notation::model::Model;

/// As few items as spend the cap, each as large as it can be.
pub const FEW_LONG: Shape = "few-long";
/// About √n strings, each about √n long, or a square grid.
pub const MIDDLING: Shape = "middling";
/// As many items as fit if each is just above its least size, as a query of two vertices is.
pub const MANY_SHORT: Shape = "many-short";
/// Of the lengths in a term such as `n*m`, the first takes all the room.
pub const TALL: Shape = "tall";
/// The last of them takes all the room.
pub const WIDE: Shape = "wide";

pub const SPLITS: [Shape; 5] = [FEW_LONG, MIDDLING, MANY_SHORT, TALL, WIDE];

/// The splits that would change something about these caps.
pub fn shapes(model: &Model) -> impl Iterator<Item = Shape> {
    let changes = |shape: Shape, cap: &Cap| match shape {
        // A maximal input has few long cases already.
        FEW_LONG => !cap.is_over_cases(&model.variables),
        TALL | WIDE => cap.lengths(&model.variables) > 1,
        _ => true,
    };
    SPLITS.into_iter().filter(move |shape| {
        model.caps.iter().any(|cap| cap.is_splittable() && changes(shape, cap))
    })
}
