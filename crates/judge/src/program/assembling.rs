//! Makes one build of a program, whether it is a file or a part of a package.

use std::ffi::OsString;

use super::builder::{BuildLog, Builder};
use super::error::BuildError;
use super::executable::Executable;
use super::package;
use super::source::Source;
use super::variant::Variant;
use crate::role::Role;

pub fn build(
    source: &Source,
    variant: Variant,
    log: &mut BuildLog,
) -> Result<Executable, BuildError> {
    let builder = &mut Builder { source, variant, log };
    let mut executable = match package::file_set(source)? {
        Some(file_set) => package::build(builder, file_set)?,
        None => builder.as_named()?,
    };
    let launch = &mut executable.launch;
    launch.input_file = source.input_file.as_ref().map(Into::into);
    launch.output_file = source.output_file.as_ref().map(Into::into);
    // A brute is written in a hurry, so it may read standard input in place of the named file.
    if let Some(file) = launch.input_file.clone().filter(|_| source.role == Role::Brute) {
        let redirect = ["/bin/sh", "-c", r#"exec "$@" < "./$0""#].map(OsString::from);
        launch.command.splice(..0, redirect.into_iter().chain([file]));
    }
    launch.backup = super::backup::of(launch);
    Ok(executable)
}
