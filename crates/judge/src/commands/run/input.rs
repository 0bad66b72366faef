//! Reads the input that comes on standard input.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use runner::attended::{self, Input};

use crate::console::{self, FAINT, paint};
use crate::files;
use crate::problem::case::Case;
use crate::problem::pasted;

/// A pipe that is silent for this long may be an editor's console, where a person types.
const PATIENCE: Duration = Duration::from_secs(3);

/// Reads all of standard input, so that the program finds it in a file as it does on a judge: fast
/// readers ask for its size, or map it. Only a person's lines are passed on as they come.
pub fn read_ahead(needs_file: bool, must_end: bool) -> Result<Input> {
    if io::stdin().is_terminal() {
        console::note(paint(FAINT, "type the input; Ctrl-D ends it"));
        if !needs_file {
            return Ok(Input::Begun(Vec::new()));
        }
    }
    let patience = if needs_file || must_end { Duration::MAX } else { PATIENCE };
    let input = attended::read_ahead(patience).context("cannot read the input")?;
    if let Input::Begun(bytes) = &input {
        let limit = files::MOST_BYTES;
        ensure!(
            bytes.len() as u64 <= limit,
            "the input is larger than the limit of {} MB",
            limit >> 20
        );
        let why =
            "the input has not ended, so the program gets it through a pipe, which has no size";
        console::note(paint(FAINT, why));
    }
    Ok(input)
}

pub fn case_of(input: &[u8]) -> Result<Case> {
    Ok(Case::saved(&pasted::clean(files::decode(input, "standard input".as_ref())?), None))
}
