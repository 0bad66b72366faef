//! Everything that is shown. The work only emits events, and the sinks here turn the same events
//! into text for a person, JSON Lines and JUnit XML, so that none can tell more than another.

mod badge;
mod caveats;
mod diagnosis;
mod dialogue;
mod draft;
pub mod failure;
mod findings;
mod grades;
mod json;
mod junit;
mod messages;
mod page;
pub mod pictures;
mod replay;
mod sinks;
mod stress;
mod suite;
pub mod table;
mod terminal;

pub use self::badge::badge;
pub use self::messages::{ERROR_STATUS, error};
pub use self::sinks::Report;
pub use self::terminal::Results;
