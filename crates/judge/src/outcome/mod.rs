//! What work comes to, as data: for one case, for a set of cases, for a search and for a package's
//! submissions. Work returns these, and every kind of report draws on the same ones.

mod case;
mod diagnosis;
mod expectation;
mod finding;
mod halt;
mod search;
mod summary;

pub use self::case::{CrossCheck, Evidence, Outcome};
pub use self::diagnosis::{Diagnosis, Suspect};
pub use self::finding::{Finding, Status};
pub use self::halt::Halt;
pub use self::search::{Found, Place, SearchEnd, SearchResult, Shrunk, Tally};
pub use self::summary::{Judged, Summary};
pub use crate::problem::verdict::Verdict;
