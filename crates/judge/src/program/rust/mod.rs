//! What Rust needs beyond its row: Cargo packages, a judge's crates, and a look into sources.

mod binary;
pub mod cargo;
mod crates;
pub mod modules;
pub mod tokens;

pub use self::binary::Binary;
pub use self::crates::{flags as crate_flags, package_name};
