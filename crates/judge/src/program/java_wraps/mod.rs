//! Makes a Java program report the arithmetic that wraps, which the JVM has no flag for.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use runner::Runner;

use super::cache::{Cache, Digest};
use super::java::QUICK_STRINGS;
use super::tool::Tool;

const LOADER: &str = include_str!("JudgeWraps.java");
pub const CLASS: &str = "JudgeWraps";
/// The loader rewrites classes with the JDK's own copy of ASM. A JDK without one cannot build it.
const EXPORTS: &str = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED";

/// Changes a command of the form `java … -cp CLASSES MAIN`, so that it starts through the loader.
pub fn insert(command: &mut Vec<OsString>, tool: &Tool, runner: &mut Runner) -> Result<()> {
    let at = command.iter().rposition(|word| word == "-cp").context("it has no class path")?;
    let compiler = Path::new(&tool.words[0]).canonicalize()?;
    let key = Digest::default().add(LOADER).add(compiler.as_os_str().as_encoded_bytes()).finish();
    let folder = Cache::open()?.find_or_make(key, |folder| {
        let source = folder.join(CLASS).with_extension("java");
        fs::write(&source, LOADER)?;
        let command =
            vec![tool.words[0].clone(), EXPORTS.into(), QUICK_STRINGS.into(), source.into()];
        ensure!(tool.run(command, None, runner).is_ok_and(|compiler| compiler.succeeded()));
        Ok(())
    })?;
    command.splice(at..=at, [EXPORTS.into(), "-cp".into(), folder.into(), CLASS.into()]);
    Ok(())
}
