//! Runs submissions on fixed sets of cases, and sums up each.

mod prepared;
mod session;
mod summary;

pub use self::prepared::{Selection, Suite};
pub use self::session::Session;
pub use self::summary::Summary;
