//! Searches for a failing input, and makes it small: the samples seldom show why a judge says no.
//!
//! A *lane* is one kind of input, such as tiny ones or mutated ones, with a seeded sequence of its
//! own. A *turn* is the making and judging of one input from one lane.

mod budget;
mod climbing;
mod confirming;
mod drafting;
mod progress;
mod search;
mod shrinking;
pub mod stored;
mod tracing;
mod trying;
mod turns;

pub use self::budget::Budget;
pub use self::drafting::{draft, examples};
pub use self::search::Search;
pub use self::shrinking::Shrinking;
