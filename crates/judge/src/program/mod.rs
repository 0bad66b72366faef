//! Turns a program, as a user names it, into something that can be run. Every program is built
//! here, so that the rest of `judge` need know no language.
//!
//! A [`Source`] says what to build. A [`Program`] has an [`Executable`] for each [`Variant`], and a
//! run of that may end in a [`Crash`].

mod assembling;
mod backup;
mod board;
mod build;
mod builder;
mod builds;
mod bundle;
pub mod cache;
mod crash;
mod debugger;
mod dependencies;
mod error;
mod executable;
mod functions;
pub mod imports;
mod java;
mod java_wraps;
mod language;
mod line_markers;
mod name;
mod package;
mod package_rules;
pub mod precompiled;
mod probed;
mod rewritten;
mod rust;
mod source;
mod template;
mod tool;
mod trimming;
mod variant;
mod warm;

pub use self::builder::BuildLog;
pub use self::builds::Program;
pub use self::bundle::{BundleRequest, Destination, JavaStart};
pub use self::crash::{Crash, CrashKind, Frame, runtime_names};
pub use self::debugger::DEBUGGED_INPUT;
pub use self::error::BuildError;
pub use self::executable::{Executable, Ran};
pub use self::language::{Family, Language, Languages};
pub use self::name::ProgramName;
pub use self::package_rules::{Declared, SourceRules, is_hidden_name, is_plain_name};
pub use self::probed::Traced;
pub use self::source::Source;
pub use self::template::CommandTemplate;
pub use self::variant::Variant;
