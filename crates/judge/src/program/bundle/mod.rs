//! Makes one file of a source and the parts of the user's library that it uses.

mod brevity;
mod c;
mod java;
mod python;
mod request;
mod result;
mod rust;

pub use self::request::{BundleRequest, Destination, JavaStart};
use self::result::Bundle;
use super::error::BuildError;
use super::language::Family;

impl BundleRequest<'_> {
    /// A source that uses no other file comes back as it is, if the judge would take it so.
    pub fn bundle(&self) -> Result<Bundle, BuildError> {
        match self.own.family {
            Family::C => c::bundle(self),
            Family::Rust => rust::bundle(self),
            Family::Python => python::bundle(self),
            Family::Java => java::bundle(self),
            Family::SingleFile | Family::Opaque => self.unchanged(),
        }
    }
}
