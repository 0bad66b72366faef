//! Makes one file of a source and the parts of the user's library that it uses.

mod c;
mod includes;
mod path_crates;
mod python;
mod request;
mod result;
mod rust;

pub use self::request::BundleRequest;
pub use self::result::Bundle;
use super::error::BuildError;
use super::language::Family;

impl BundleRequest<'_> {
    /// A source that uses no other file comes back as it is.
    pub fn bundle(&self) -> Result<Bundle, BuildError> {
        match self.own.family {
            Family::C => c::bundle(self),
            Family::Rust => rust::bundle(self),
            Family::Python => python::bundle(self),
            Family::SingleFile | Family::Java | Family::Opaque => self.unchanged(),
        }
    }
}
