//! Settings are layers: the defaults, the online judge's profile, the problem, the flags.
//!
//! Every layer has the same optional keys, and the highest layer that sets a key decides it.
//! Languages and online judges are rows in the two TOML files here.

mod judging;
mod keys;
mod languages;
mod layer;
mod layers;
mod online_judge;

pub use self::keys::{Kind, Settings, unplaced};
pub use self::layer::Layer;
pub use self::layers::Layers;
pub use self::online_judge::host;
