//! Reads the file in which another tool keeps a problem, so that its user can arrive with nothing
//! to convert. No such file is ever written.
//!
//! Cases that are plain pairs of files, such as cf-tool's, need no loader: `case_names` pairs them.

mod atcoder_tools;
pub mod cargo_compete;
mod competitest;
mod cph;
mod kept;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::kept::{Kept, KeptCase};
use crate::role::Role;

struct Tool {
    /// The file for the solution in a folder that has this name, less its extension.
    find: fn(&Path, &str) -> Option<PathBuf>,
    read: fn(&Path) -> Result<Kept>,
}

/// The first that has a file is taken.
const TOOLS: [Tool; 4] = [
    Tool { find: cph::find, read: cph::read },
    Tool { find: cargo_compete::find, read: cargo_compete::read },
    Tool { find: competitest::find, read: competitest::read },
    Tool { find: atcoder_tools::find, read: atcoder_tools::read },
];

pub fn has_file(problem: &Path) -> bool {
    find(problem, None).is_some()
}

/// What is kept for the problem with this folder, or else for a solution that was chosen in it.
pub fn load(problem: &Path, chosen: Option<&Path>) -> Result<Option<Kept>> {
    find(problem, chosen).map(|(tool, file)| (tool.read)(&file)).transpose()
}

fn find(problem: &Path, chosen: Option<&Path>) -> Option<(&'static Tool, PathBuf)> {
    let name = problem.file_name().and_then(|name| name.to_str());
    let chosen = chosen.filter(|file| file.parent() == Some(problem));
    let chosen = chosen.and_then(|file| file.file_stem()?.to_str());
    let usual = Role::Solution.file_stems().iter().copied().chain(["Main"]);
    let inside = usual.chain(name).chain(chosen).map(|stem| (problem, stem));
    let places = Vec::from_iter(inside.chain(problem.parent().zip(name)));
    TOOLS.iter().find_map(|tool| {
        places.iter().find_map(|(folder, stem)| Some((tool, (tool.find)(folder, stem)?)))
    })
}
