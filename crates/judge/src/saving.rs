//! Writes files without overwriting the user's work.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{self, shown};

/// A report's mark stands within this many bytes of its start.
const MARKED_BYTES: u64 = 512;

/// A kind of file that `judge` writes, and so may write again.
pub struct ReportKind {
    /// Tells an earlier report from any other file.
    pub mark: &'static str,
    pub extension: &'static str,
}

impl ReportKind {
    /// An empty file may be a setting or an answer, unless its extension says otherwise.
    pub fn ensure_replaceable(&self, path: &Path) -> Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MARKED_BYTES).read_to_end(&mut start));
        let is_report = match read {
            Ok(0) => path.extension().is_some_and(|end| end.eq_ignore_ascii_case(self.extension)),
            _ => String::from_utf8_lossy(&start).contains(self.mark),
        };
        ensure!(is_report, "{} exists and is no earlier report, so it stays", shown(path));
        Ok(())
    }

    pub fn write(&self, path: &Path, text: &str) -> Result<()> {
        self.ensure_replaceable(path)?;
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(path, text))
            .with_context(|| format!("cannot write {}", shown(path)))
    }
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
            Err(_) if !files::read_regular(&path).is_ok_and(|old| old == input.as_bytes()) => {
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

#[cfg(test)]
mod tests {
    use super::*;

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
