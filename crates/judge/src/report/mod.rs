//! Everything that is shown: to a person, as JSON Lines, and as JUnit XML.

pub mod failure;
pub mod json;
pub mod junit;
pub mod replay;
pub mod stress;
pub mod suite;
pub mod table;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::{self, Interrupted};
use crate::jury::{Ruling, Verdict};
use crate::program::CompileError;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn badge(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => GREEN,
        Verdict::Unchecked => YELLOW,
        _ => RED,
    };
    paint(colour.bold(), verdict)
}

pub fn warn(message: impl Display) {
    anstream::eprintln!("{} {message}", paint(YELLOW.bold(), "warning:"));
}

/// Prints text byte for byte. A reader that has left, such as `head`, is no error.
pub fn print_raw(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(()),
    }
}

/// Shown only on a terminal, and cleared when it is dropped.
pub fn progress(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = ProgressBar::new(length).with_style(style.progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

pub fn spinner(message: impl Into<String>) -> ProgressBar {
    progress("{spinner} {wide_msg}", 0).with_message(message.into())
}

/// Prints an error, and returns the exit status that goes with it.
pub fn error(error: &anyhow::Error) -> u8 {
    if error.is::<Interrupted>() {
        anstream::eprintln!("interrupted");
        return interrupt::EXIT_STATUS;
    }
    anstream::eprintln!("{} {error:#}", paint(RED.bold(), "error:"));
    let ruling = error.downcast_ref::<Ruling>().map(|ruling| &ruling.0);
    let ruled_log =
        ruling.and_then(|outcome| outcome.evidence.as_ref()).map(|evidence| &evidence.errors);
    let log = ruled_log.or(error.downcast_ref::<CompileError>().map(|error| &error.log));
    for line in
        log.iter().flat_map(|log| failure::both_ends(log.trim_ascii(), failure::COMPILER_LINES))
    {
        anstream::eprintln!("  {line}");
    }
    ruling.map_or(2, |outcome| outcome.verdict.exit_status())
}
