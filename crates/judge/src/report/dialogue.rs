//! Shows the end of a dialogue, with who said what, and saves all of it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use verifier::text::{count, window};

use super::page::WIDTH;
use crate::console::{BOLD, FAINT, paint, warn};
use crate::files::shown;
use crate::{failures, saving};

const SHOWN_LINES: usize = 20;
const SPEAKERS: [(&[u8], &str); 2] = [(b"> ", "solution"), (b"< ", "interactor")];
const SPEAKER_WIDTH: usize = 12;
/// Hexadecimal digits of the transcript's hash in its name.
const NAME_DIGITS: usize = 8;

pub fn ending(transcript: &[u8]) -> Vec<String> {
    if transcript.is_empty() {
        return vec![paint(FAINT, "(nothing was said)")];
    }
    let text = transcript.strip_suffix(b"\n").unwrap_or(transcript);
    let lines = || text.split(|&byte| byte == b'\n');
    let skipped = lines().count().saturating_sub(SHOWN_LINES);
    let gap = (skipped > 0).then(|| paint(FAINT, format_args!("… {}", count(skipped, "line"))));
    gap.into_iter().chain(lines().skip(skipped).map(line)).collect()
}

fn line(marked: &[u8]) -> String {
    let spoken =
        SPEAKERS.iter().find_map(|(mark, name)| Some((*name, marked.strip_prefix(*mark)?)));
    match spoken {
        Some((speaker, text)) => {
            let style = if speaker == SPEAKERS[0].1 { BOLD } else { FAINT };
            paint(style, format_args!("{speaker:SPEAKER_WIDTH$}"))
                + &window(text, 0, WIDTH - SPEAKER_WIDTH)
        }
        None => paint(FAINT, "(the next pass)"),
    }
}

/// Named after its content, so that showing it again adds no file.
pub fn save(problem: &str, transcript: &[u8]) -> Option<PathBuf> {
    let hash = &blake3::hash(transcript).to_hex()[..NAME_DIGITS];
    let path = Path::new(failures::FOLDER).join(format!("{problem}-{hash}.interaction"));
    match fs::create_dir_all(failures::FOLDER).and_then(|()| saving::write_new(&path, transcript)) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists || !path.is_file() => {
            warn(format!("cannot write {}: {error}", shown(&path)));
            None
        }
        _ => Some(path),
    }
}
