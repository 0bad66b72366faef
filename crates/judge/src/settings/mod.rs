//! Settings are layers: the defaults, the online judge's profile, each `judge.toml` from the
//! user's own to the nearest, the problem, the flags.
//!
//! Every layer has the same optional keys, and the highest layer that sets a key decides it.
//! Languages and online judges are rows in the two TOML files here.

mod judging;
mod keys;
mod languages;
mod layer;
mod layers;
mod listing;
mod online_judge;
mod own;
mod tools;

pub use self::keys::{Kind, Layout, Settings, unplaced};
pub use self::layer::Layer;
pub use self::layers::Layers;
pub use self::online_judge::host;
pub use self::own::OWN_SETTINGS_FILE;
