//! Saves an input under a name that no other case has.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cases::answer_paths;
use crate::files::{self, shown};
use crate::saving;

/// Writes `STEM.in`, or `STEM-2.in` and so on. A name is taken by another input, and also by an
/// answer whose input is gone. An input that is there already is not written again.
pub fn write_input(folder: &Path, stem: &str, input: &str) -> Result<PathBuf> {
    let context = || format!("cannot save the input in {}", shown(folder));
    fs::create_dir_all(folder).with_context(context)?;
    let mut path = folder.join(format!("{stem}.in"));
    for copy in 2.. {
        if files::read_regular(&path).is_ok_and(|old| old == input.as_bytes()) {
            break;
        }
        if !answer_paths(&path).any(|answer| answer.exists()) {
            match saving::write_new(&path, input.as_bytes()) {
                Ok(()) => break,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error).with_context(context),
            }
        }
        path = folder.join(format!("{stem}-{copy}.in"));
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_input_of_the_same_name_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let save = |text| write_input(folder.path(), "a", text).unwrap();
        let (first, second) = (save("1\n"), save("2\n"));
        assert_eq!(fs::read_to_string(&first).unwrap(), "1\n");
        assert_eq!(fs::read_to_string(&second).unwrap(), "2\n");
        assert_eq!(save("1\n"), first);
    }

    #[test]
    fn an_input_is_never_paired_with_the_answer_to_another() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.out"), "stale\n").unwrap();
        assert!(write_input(folder.path(), "a", "1\n").unwrap().ends_with("a-2.in"));
    }
}
