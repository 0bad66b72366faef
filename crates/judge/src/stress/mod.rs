//! Searches for a failing input, and makes it small.

mod budget;
mod drafting;
mod progress;
mod search;
mod shrinking;
pub mod stored;
mod tally;
mod turns;

pub use self::budget::Budget;
pub use self::drafting::{draft, examples};
pub use self::search::Search;
pub use self::shrinking::{Shrinking, Shrunk};
pub use self::tally::{Provenance, Tally, Trial};
