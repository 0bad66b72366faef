//! Reads users' files as people really save them, and writes without overwriting their work.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use verifier::text::escape;

const MOST_BYTES: u64 = 256 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let attempt = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let mut bytes = Vec::new();
        if size <= MOST_BYTES {
            bytes.reserve(size as usize + 1);
            file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        }
        let is_small = size.max(bytes.len() as u64) <= MOST_BYTES;
        ensure!(is_small, "it is larger than the limit of {} MB", MOST_BYTES >> 20);
        Ok(bytes)
    };
    attempt().with_context(|| format!("cannot read {}", shown(path)))
}

/// UTF-8, or whatever a byte-order mark says.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let line =
        || text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|t| t.split('\n')).count();
    ensure!(!is_damaged, "{}, line {}: this is not UTF-8 text", shown(path), line());
    Ok(text.into_owned())
}

pub fn read_text(path: &Path) -> Result<String> {
    decode(&read(path)?, path)
}

/// A program's saved output. It is decoded, but its whitespace is for the judge to look at.
pub fn read_output(path: &Path) -> Result<Vec<u8>> {
    Ok(encoding_rs::UTF_8.decode(&read(path)?).0.into_owned().into_bytes())
}

/// Every line ends in one line feed, with no space before it.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len() + 1);
    for line in text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
    {
        tidy.extend([line.trim_end_matches([' ', '\t']), "\n"]);
    }
    tidy
}

/// Writes `STEM.in`, or `STEM-2.in` and so on if that name is taken by another input.
pub fn write_new_input(folder: &Path, stem: &str, input: &str) -> Result<PathBuf> {
    let context = || format!("cannot save the input in {}", shown(folder));
    fs::create_dir_all(folder).with_context(context)?;
    let mut path = folder.join(format!("{stem}.in"));
    for copy in 2.. {
        match write_new(&path, input.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(error).with_context(context);
            }
            Err(_) if !fs::read(&path).is_ok_and(|old| old == input.as_bytes()) => {
                path = folder.join(format!("{stem}-{copy}.in"));
            }
            _ => break,
        }
    }
    Ok(path)
}

pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(bytes)
}

/// A report may replace an earlier one, which has `mark` near its start, but no other file.
pub fn ensure_replaceable(path: &Path, mark: &str) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut start));
    }
    let is_report = start.is_empty() || String::from_utf8_lossy(&start).contains(mark);
    ensure!(is_report, "{} exists and is no earlier report, so it stays", shown(path));
    Ok(())
}

pub fn write_report(path: &Path, mark: &str, xml: &str) -> Result<()> {
    ensure_replaceable(path, mark)?;
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, xml))
        .with_context(|| format!("cannot write {}", shown(path)))
}

/// The path from the current folder, if it lies within that.
pub fn short(path: &Path) -> &Path {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.map_or(path, |rest| if rest.as_os_str().is_empty() { Path::new(".") } else { rest })
}

pub fn shown(path: &Path) -> String {
    escape(short(path).as_os_str().as_encoded_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_changes_line_ends_and_nothing_else() {
        assert_eq!(tidy(" a  b \t\r\n\r\nc\rd"), " a  b\n\nc\nd\n");
        assert_eq!(tidy("a\n\n"), "a\n\n");
        assert_eq!(tidy(""), "");
    }

    #[test]
    fn another_input_of_the_same_name_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let save = |text| write_new_input(folder.path(), "a", text).unwrap();
        let (first, second) = (save("1\n"), save("2\n"));
        assert_eq!(fs::read_to_string(&first).unwrap(), "1\n");
        assert_eq!(fs::read_to_string(&second).unwrap(), "2\n");
        assert_eq!(save("1\n"), first);
    }
}
