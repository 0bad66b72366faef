//! The sizes past which a picture is no longer read at a glance.

/// Something is past one of these limits.
#[derive(Debug, Clone, Copy)]
pub struct TooLarge;

/// The numbers and letters of one case.
pub const VALUES: usize = 700;
pub const VERTICES: usize = 30;
pub const EDGES: usize = 60;
/// The rows of a table.
pub const ROWS: usize = 40;
pub const ELEMENTS: usize = 100;
/// The rows, and the columns, of a grid.
pub const SIDE: usize = 24;
/// The characters across a table.
pub const WIDTH: usize = 96;
/// The lines of a whole picture: about two screens.
pub const LINES: usize = 90;

pub fn check(size: usize, limit: usize) -> Result<(), TooLarge> {
    if size > limit { Err(TooLarge) } else { Ok(()) }
}
