//! Everything that is shown: to a person, as JSON Lines, and as JUnit XML.

mod badge;
mod dialogue;
pub mod failure;
pub mod grades;
pub mod json;
pub mod junit;
mod messages;
mod page;
pub mod pictures;
pub mod replay;
pub mod stress;
pub mod suite;
pub mod table;

pub use self::badge::badge;
pub use self::messages::{ERROR_STATUS, caution, early_verdict, error};
