//! Finds the way to fork a program from a process that has already loaded it.

mod jvm;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::ensure;
use runner::{Folder, Launch, Limits, Runner, Warming};

use super::cache::{Cache, Digest};

const NATIVE_SERVER: &str = include_str!("native.c");
const PYTHON_SERVER: &str = include_str!("python.py");
/// As in Python's `helper-run`.
const HELPER_RECURSION_LIMIT: u32 = 2_000_000;
/// An executable names its loader within its first page.
const HEADER_BYTES: u64 = 4096;
const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(30), memory_kb: 1 << 20 };

/// How a program can be forked. That is worked out only when a search first wants to.
#[derive(Clone)]
pub(super) struct WarmStart {
    kind: Kind,
    warming: Arc<OnceLock<Option<Arc<Warming>>>>,
}

#[derive(Clone)]
enum Kind {
    Native,
    Jvm,
    Python { source: PathBuf, recursion_limit: u32 },
}

impl WarmStart {
    pub fn native() -> Self {
        Self::new(Kind::Native)
    }

    pub fn jvm() -> Self {
        Self::new(Kind::Jvm)
    }

    pub fn python(source: &Path, is_helper: bool) -> Self {
        let recursion_limit = if is_helper { HELPER_RECURSION_LIMIT } else { 0 };
        Self::new(Kind::Python { source: source.into(), recursion_limit })
    }

    fn new(kind: Kind) -> Self {
        Self { kind, warming: Arc::default() }
    }

    pub fn is_jvm(&self) -> bool {
        matches!(self.kind, Kind::Jvm)
    }

    /// `None` if the program can only start fresh after all.
    pub fn warming(&self, launch: &Launch) -> Option<Arc<Warming>> {
        let find = || match &self.kind {
            Kind::Native => native(launch),
            Kind::Jvm => jvm::warming(launch),
            Kind::Python { source, recursion_limit } => python(source, *recursion_limit, launch),
        };
        self.warming.get_or_init(|| find().map(Arc::new)).clone()
    }
}

/// Puts the server between the interpreter's own words and the source.
fn python(source: &Path, recursion_limit: u32, launch: &Launch) -> Option<Warming> {
    let at = launch.command.iter().rposition(|word| word == source)?;
    let (interpreter, program) = launch.command.split_at(at);
    let interpreter = interpreter.iter().take_while(|word| *word != "-c").cloned();
    let server = ["-c", PYTHON_SERVER, &recursion_limit.to_string()].map(OsString::from);
    let command = interpreter.chain(server).chain(program.iter().cloned()).collect();
    Some(Warming { command, environment: Vec::new(), hosted: None })
}

fn native(launch: &Launch) -> Option<Warming> {
    static LIBRARY: OnceLock<Option<PathBuf>> = OnceLock::new();
    if !cfg!(target_os = "linux") || !is_dynamic(launch.command[0].as_ref()) {
        return None;
    }
    let library = LIBRARY.get_or_init(build_native_server).as_ref()?;
    // Symbols are then bound once, and not again in every child.
    let environment =
        vec![("LD_PRELOAD".into(), library.into()), ("LD_BIND_NOW".into(), "1".into())];
    Some(Warming { command: launch.command.clone(), environment, hosted: None })
}

/// Whether it is an ELF file that names the GNU loader, which is written near its start. Any other
/// program would ignore the server, and run with nobody watching.
fn is_dynamic(executable: &Path) -> bool {
    let mut start = Vec::new();
    let read =
        File::open(executable).and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut start));
    read.is_ok()
        && start.starts_with(b"\x7fELF")
        && String::from_utf8_lossy(&start).contains("/ld-linux")
}

fn build_native_server() -> Option<PathBuf> {
    let key = Digest::default().add(NATIVE_SERVER).add(std::env::consts::ARCH).finish();
    let command = ["cc", "-O2", "-shared", "-fPIC", "warm.c", "-o", "warm.so"].map(OsString::from);
    let folder = build_server(key, &[("warm.c", NATIVE_SERVER)], command.into())?;
    // The loader splits its list of libraries at these.
    Some(folder.join("warm.so")).filter(|path| !path.to_string_lossy().contains([' ', ':']))
}

/// The cached folder in which `command` has compiled these files, each a name and a text.
fn build_server(
    key: blake3::Hash,
    files: &[(&str, &str)],
    command: Vec<OsString>,
) -> Option<PathBuf> {
    let compile = |folder: &Path| {
        files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
        let launch =
            Launch::new("the compiler".into(), command, Folder::At(folder.into()), BUILD_LIMITS);
        ensure!(Runner::new().batch(launch, b"").is_ok_and(|compiler| compiler.succeeded()));
        Ok(())
    };
    Cache::open().ok()?.find_or_make(key, compile).ok()
}
