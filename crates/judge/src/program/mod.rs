//! Turns a program, as a user names it, into something that can be launched.

mod build;
mod builder;
pub mod cache;
pub mod error;
mod inputs;
mod java;
mod language;
mod name;
mod template;
mod tool;
mod warm;

pub use self::builder::{Builder, Purpose};
pub use self::error::BuildError;
pub use self::language::{Family, Language};
pub use self::name::ProgramName;
pub use self::template::Template;
