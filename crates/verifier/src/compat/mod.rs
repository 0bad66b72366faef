//! Released paths that the project itself no longer uses. They stay so that old programs compile.

pub mod compare;
pub mod schedule;
pub mod shard;
