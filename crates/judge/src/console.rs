//! Writes to the two streams. Unlike `println!`, nothing here panics when a write fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::{self, Reason};
use crate::process;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

const REDRAW: Duration = Duration::from_millis(100);

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Asks all work to stop as soon as nobody reads standard output, even if nothing is being written.
pub fn stop_when_reader_leaves() {
    std::thread::spawn(|| {
        if process::wait_until_output_is_closed().is_ok() {
            interrupt::request(Reason::ClosedOutput);
        }
    });
}

/// Prints a line for people, with its colours only where they are wanted.
pub fn print(text: impl Display) -> Result<()> {
    write(anstream::stdout().lock(), format!("{text}\n").as_bytes())
}

/// Prints byte for byte.
pub fn print_raw(bytes: impl AsRef<[u8]>) -> Result<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

fn write(mut output: impl Write, bytes: &[u8]) -> Result<()> {
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            interrupt::request(Reason::ClosedOutput);
            Ok(())
        }
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(message: impl Display) {
    note(format_args!("{} {message}", paint(YELLOW.bold(), "warning:")));
}

/// Shown only on a terminal, and cleared when it is dropped.
pub fn progress(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = ProgressBar::new(length).with_style(style.progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(REDRAW);
    }
    bar
}

pub fn spinner(message: impl Into<String>) -> ProgressBar {
    progress("{spinner} {wide_msg}", 0).with_message(message.into())
}
