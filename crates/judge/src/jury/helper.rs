//! How the jury reads what its helpers do. Whatever goes wrong with one is a fault that names it.

use std::path::Path;

use anyhow::Result;
use inputs::text::window;
use runner::{Ending, Runner};

use crate::files;
use crate::outcome::{Halt, Outcome};
use crate::program::{CrashKind, Executable, Ran};
use crate::role::Role;

/// A message of more lines is cut down to its last one.
const MESSAGE_LINES: usize = 3;
const MESSAGE_BYTES: usize = 300;
const OWN_FAILURE_STATUS: i32 = 3;

/// What a message about a run calls its program. A message about a brute begins with its title.
pub fn subject(program: &Executable) -> &'static str {
    if program.role == Role::Solution { "the solution" } else { "it" }
}

/// Blames a helper for the way in which its run ended.
pub fn blame(helper: &Executable, run: &Ran) -> Outcome {
    // The host of a function exits only after it has said what is wrong.
    let is_explained = helper.is_function && run.ending == Ending::Exited(OWN_FAILURE_STATUS);
    match said(run).filter(|_| is_explained) {
        Some(reason) => Outcome::fault(format!("{} fails: {reason}", helper.title())),
        None => {
            Outcome::fault(format!("{} {}", helper.title(), run.describe())).with_errors_of(run)
        }
    }
}

pub fn blame_silence(title: &str) -> Halt {
    Halt::fault(format!("{title} never prints anything; does it write to a file?"))
}

pub fn text_from(helper: &Executable, output: &[u8]) -> Result<String> {
    files::decode(output, Path::new(&format!("the output of {}", helper.title())))
}

/// Asks a validator or a filter about an input. Returns its run if it objects.
pub fn objection(
    helper: &Executable,
    runner: &mut Runner,
    input: &str,
) -> Result<Option<Ran>, Halt> {
    let run = helper.run(runner, input.as_bytes(), |_| {})?;
    match run.succeeded() {
        true => Ok(None),
        false if is_refusal(&run) => Ok(Some(run)),
        false => Err(blame(helper, &run).into()),
    }
}

/// A validator refuses an input by its exit status, or by a failed assertion. Any other crash is its own.
pub fn is_refusal(run: &Ran) -> bool {
    match &run.crash {
        Some(crash) => crash.kind == CrashKind::Assertion,
        None => matches!(run.ending, Ending::Exited(_)),
    }
}

/// The last thing that a helper said, on standard error or else on standard output.
pub fn said(run: &Ran) -> Option<String> {
    let streams = [run.errors.as_slice(), &run.output];
    streams.into_iter().find_map(in_short)
}

/// A message on one line. `None` if it is blank.
pub fn in_short(message: &[u8]) -> Option<String> {
    let text = Some(message.trim_ascii()).filter(|text| !text.is_empty())?;
    let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    let said = match lines.len() {
        ..=MESSAGE_LINES => lines.join(&b"; "[..]),
        _ => lines.last()?.to_vec(),
    };
    Some(window(&said, 0, MESSAGE_BYTES))
}
