//! Reads users' files as people really save them.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use inputs::text::escape;

pub use runner::attended::MOST_BYTES;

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

/// For a file that `judge` came across by itself. Reading a pipe or a device might never end.
pub fn read_regular(path: &Path) -> Result<Vec<u8>> {
    match path.metadata() {
        Ok(found) => ensure!(found.is_file(), "{} is not a regular file", shown(path)),
        Err(_) => ensure!(!path.is_symlink(), "{} is a link that leads nowhere", shown(path)),
    }
    read(path)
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

/// Like [`decode`], but bytes that are no text become U+FFFD.
pub fn decode_lossily(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Source is bytes, in whatever encoding its comments have. Only a byte-order mark is acted on.
pub fn read_source(path: &Path) -> Result<Vec<u8>> {
    let bytes = read(path)?;
    Ok(match encoding_rs::Encoding::for_bom(&bytes) {
        Some(_) => decode_lossily(&bytes).into_bytes(),
        None => bytes,
    })
}

/// A program's saved output. It is decoded, but its whitespace is for the judge to look at.
pub fn read_output(path: &Path) -> Result<Vec<u8>> {
    Ok(decode_lossily(&read(path)?).into_bytes())
}

/// One line of a source, from 1, without its indentation.
pub fn line_of(file: &Path, line: usize) -> Option<String> {
    let source = read_source(file).ok()?;
    let line = source.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
    Some(String::from_utf8_lossy(line.trim_ascii()).replace('\t', " "))
}

/// Every line ends in one line feed.
pub fn with_line_feeds(text: &str) -> String {
    rejoin(text, |line| line)
}

/// Every line ends in one line feed, with no space before it.
pub fn tidy(text: &str) -> String {
    rejoin(text, |line| line.trim_end_matches([' ', '\t']))
}

fn rejoin(text: &str, trim: impl Fn(&str) -> &str) -> String {
    let mut joined = String::with_capacity(text.len() + 1);
    for line in text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
    {
        joined.extend([trim(line), "\n"]);
    }
    joined
}

/// When a file was last written, or moved into place. Unlike its date, this cannot be set back.
pub fn changed(path: &Path) -> Option<SystemTime> {
    let file = path.metadata().ok()?;
    let since_epoch = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since_epoch)
}

/// Follows the links on the way to a file, which itself may be a link, or may not exist.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = path
        .ancestors()
        .filter(|folder| folder.is_dir())
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)));
    real.unwrap_or(path)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own == *known))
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
        assert_eq!(with_line_feeds("a \r\nb\t"), "a \nb\t\n");
        assert_eq!(tidy("a\n\n"), "a\n\n");
        assert_eq!(tidy(""), "");
    }
}
