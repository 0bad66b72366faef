//! One key may be set for all problems, for a contest or for one run, so settings are layers: the
//! defaults, the online judge's profile, each `judge.toml` from the user's own to the nearest, the
//! problem, and the flags.
//!
//! Every layer has the same optional keys, and the highest layer that sets a key decides it.
//! Languages and online judges are rows in the two TOML files here.

mod folders;
mod judging;
mod keys;
mod languages;
mod layer;
mod layers;
mod listing;
mod online_judge;
pub mod shared_files;
mod tools;

pub use self::keys::{Compare, FileLayout, ProblemKind, Settings, unplaced};
pub use self::layer::Layer;
pub use self::layers::Layers;
pub use self::online_judge::{OnlineJudge, host, split_at_host};
pub use self::shared_files::SHARED_SETTINGS_FILE;
