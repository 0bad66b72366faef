//! Keeps a JVM warm. It cannot fork, so a host, written in Java, loads the program anew for each run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use runner::{Launch, Warming};

use super::build_server;
use crate::program::cache::Digest;
use crate::program::java::QUICK_STRINGS;
use crate::program::java_wraps;

const HOST_CLASS: &str = "judge.warm.Host";
const HOST_SOURCES: [(&str, &str); 8] = [
    ("Host.java", include_str!("Host.java")),
    ("Program.java", include_str!("Program.java")),
    ("Redirects.java", include_str!("Redirects.java")),
    ("Run.java", include_str!("Run.java")),
    ("StandIns.java", include_str!("StandIns.java")),
    ("Streams.java", include_str!("Streams.java")),
    ("Traces.java", include_str!("Traces.java")),
    ("Wraps.java", include_str!("Wraps.java")),
];
/// Once the JDK's own code is hot, its exceptions would otherwise lose their traces.
const KEEP_TRACES: &str = "-XX:-OmitStackTraceInFastThrow";
/// Each run has new classes, so the slower compiler would seldom earn its time back.
const QUICK_COMPILER: &str = "-XX:TieredStopAtLevel=1";

/// Puts the host between the JVM's own words and the program. `None` for a command of another form.
pub fn warming(launch: &Launch) -> Option<Warming> {
    let at = launch.command.iter().position(|word| word == "-cp" || word == "-jar")?;
    let (jvm, [option, path, rest @ ..]) = launch.command.split_at(at) else { return None };
    let java = jvm.first().map(Path::new).filter(|java| java.ends_with("java"))?;
    let mut host_path = build_host(java)?.into_os_string();
    let program = match rest {
        _ if option == "-jar" => [&[path.clone(), OsString::new()], rest].concat(),
        // The checked build's loader takes the same words as the host, which calls on it.
        [class, program @ ..] if class == java_wraps::CLASS => {
            host_path.extend([":".as_ref(), path.as_os_str()]);
            program.to_vec()
        }
        _ => [std::slice::from_ref(path), rest].concat(),
    };
    let host =
        [KEEP_TRACES.into(), QUICK_COMPILER.into(), "-cp".into(), host_path, HOST_CLASS.into()];
    let command = [jvm, &host].concat();
    Some(Warming { command, environment: Vec::new(), hosted: Some(program) })
}

/// Uses the compiler beside `java`, whose classes that JVM is sure to read.
fn build_host(java: &Path) -> Option<PathBuf> {
    let compiler = java.canonicalize().ok()?.with_file_name("javac");
    let sources = HOST_SOURCES.map(|(_, text)| text).concat();
    let key = Digest::default().add(sources).add(compiler.as_os_str().as_encoded_bytes()).finish();
    let mut command = vec![compiler.into(), QUICK_STRINGS.into(), "-d".into(), ".".into()];
    command.extend(HOST_SOURCES.map(|(name, _)| OsString::from(name)));
    build_server(key, &HOST_SOURCES, command)
}
