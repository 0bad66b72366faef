//! Puts text on the clipboard, through whichever tool this system has.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

/// For macOS, Wayland, X11 and WSL.
const CLIPBOARDS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

pub fn copy(text: &[u8]) -> Result<()> {
    for words in CLIPBOARDS {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut tool) = command.spawn() else { continue };
        let is_sent = tool.stdin.take().is_some_and(|mut input| input.write_all(text).is_ok());
        if tool.wait()?.success() && is_sent {
            return Ok(());
        }
    }
    bail!(
        "no clipboard answers: --copy needs pbcopy, wl-copy, xclip, xsel or clip.exe; without --copy the text is printed"
    )
}
