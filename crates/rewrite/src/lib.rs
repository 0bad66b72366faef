//! Reads a contest program's text, and rewrites a copy of it: with probes that count what runs, and
//! with small edits that may mend it. It starts no process and opens no file.
//!
//! It goes by tokens and brackets, not by a grammar, so that macros and new syntax do not stop it.
//! Whatever it misreads, the compiler rejects, and [`Probed::blame`] says what to leave out.

mod board;
mod code;
mod edits;
pub mod lexer;
mod listing;
mod outline;
mod probes;

pub use self::board::{Board, Trace};
pub use self::edits::{Edit, EditKind};
pub use self::lexer::Dialect;
pub use self::listing::Listing;
pub use self::probes::{Probed, Selection};
