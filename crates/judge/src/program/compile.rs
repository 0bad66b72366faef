//! Turns a source file into a command that runs it.

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use regex_lite::Regex;

use super::cache::Cache;
use super::{Compilers, Language};
use crate::{files, interrupt};

/// Reports a syntax error without running the file, and names the interpreter behind any shim.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); sys.stdout.write(sys.executable)";

#[derive(Debug, thiserror::Error)]
#[error("{file} does not compile")]
pub struct CompileError {
    pub file: String,
    pub log: Vec<u8>,
}

struct Job<'a> {
    source: &'a Path,
    folder: &'a Path,
    compiler: PathBuf,
    flags: Vec<String>,
}

pub fn command_for(
    source: &Path,
    language: Language,
    compilers: &Compilers,
    memory_kb: u64,
) -> Result<Vec<OsString>> {
    let (mut flags, folder) = (compilers.command(language)?, source.parent().unwrap_or(source));
    let compiler = find_tool(&flags.remove(0), source)?;
    let job = Job { source, folder, compiler, flags };
    match language {
        Language::Python => job.python(),
        Language::Java => job.java(memory_kb),
        Language::Rust | Language::Cpp | Language::C => job.native(language),
    }
}

fn find_tool(name: &str, source: &Path) -> Result<PathBuf> {
    let missing = || format!("{} needs {name}, which is not installed", files::shown(source));
    which::which_in(name, std::env::var_os("PATH"), source.parent().unwrap_or(source))
        .ok()
        .with_context(missing)
}

impl Job<'_> {
    fn run(&self, add_arguments: impl FnOnce(&mut Command) -> &mut Command) -> Result<Vec<u8>> {
        let mut command = Command::new(&self.compiler);
        command.args(&self.flags).current_dir(self.folder).stdin(Stdio::null());
        let result = add_arguments(&mut command).output();
        let result = result.with_context(|| format!("cannot run {}", self.compiler.display()))?;
        interrupt::check()?;
        if !result.status.success() {
            let log = [result.stdout, result.stderr].concat();
            bail!(CompileError { file: files::shown(self.source), log });
        }
        Ok(result.stdout)
    }

    /// From the source's own folder; the dot keeps a name from being read as a flag.
    fn file_name(&self) -> PathBuf {
        Path::new(".").join(self.source.file_name().unwrap_or_default())
    }

    fn cache(&self, text: &[u8]) -> Result<Cache<'_>> {
        let installed = fs::metadata(&self.compiler)?.modified()?;
        let recipe = format!("{:?}", (&self.compiler, installed, &self.flags, self.file_name()));
        Cache::new(&[recipe.as_bytes(), text], self.folder)
    }

    fn native(&self, language: Language) -> Result<Vec<OsString>> {
        let build = self.cache(&files::read(self.source)?)?.get_or(|build| {
            let (program, rules) = (build.join("main"), build.join("main.d"));
            self.run(|command| match command.arg(self.file_name()) {
                rustc if language == Language::Rust => rustc
                    .args(["--crate-name=main", "--emit=link,dep-info", "--out-dir"])
                    .arg(build),
                cc => cc.arg("-o").arg(program).args(["-lm", "-MMD", "-MF"]).arg(&rules),
            })?;
            Ok(prerequisites(&String::from_utf8_lossy(&fs::read(rules).unwrap_or_default())))
        })?;
        Ok(vec![build.join("main").into()])
    }

    fn python(&self) -> Result<Vec<OsString>> {
        let interpreter =
            self.run(|python| python.args(["-c", PYTHON_CHECK]).arg(self.file_name()))?;
        let flags = self.flags.iter().map(OsString::from);
        Ok([OsString::from_vec(interpreter)]
            .into_iter()
            .chain(flags)
            .chain([self.source.into()])
            .collect())
    }

    /// Java wants a file named after its public class, which a submission need not be.
    fn java(&self, memory_kb: u64) -> Result<Vec<OsString>> {
        static PUBLIC_CLASS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^\s*public\s+(?:final\s+)?class\s+(\w+)")
                .expect("the pattern is valid")
        });
        let (java, text) = (find_tool("java", self.source)?, files::read_text(self.source)?);
        let name = PUBLIC_CLASS.captures(&text).map_or("Main".into(), |found| found[1].to_owned());
        let build = self.cache(text.as_bytes())?.get_or(|build| {
            let copy = build.join(format!("{name}.java"));
            fs::write(&copy, &text)?;
            self.run(|javac| javac.arg("-d").arg(build).arg(copy)).map(|_| Vec::new())
        })?;
        let no_main = || CompileError {
            file: files::shown(self.source),
            log: b"no class has a main method".into(),
        };
        let class = main_class(&build, &name).ok_or_else(no_main)?;
        let memory = [format!("-Xmx{memory_kb}k"), format!("-Xss{}k", memory_kb.min(1 << 20))];
        let mut command: Vec<OsString> = vec![java.into(), "-cp".into(), build.into()];
        command.extend(["-XX:+UseSerialGC", "-XX:-UsePerfData"].map(OsString::from));
        command.extend(memory.into_iter().chain([class]).map(OsString::from));
        Ok(command)
    }
}

/// The class whose file holds the signature of `main`, preferably the one with the given name.
fn main_class(build: &Path, name: &str) -> Option<String> {
    let classes = walkdir::WalkDir::new(build).into_iter().flatten().filter_map(|file| {
        let class = file.path().strip_prefix(build).ok()?.to_str()?.strip_suffix(".class")?;
        let code = String::from_utf8_lossy(&fs::read(file.path()).ok()?).into_owned();
        code.contains("([Ljava/lang/String;)V").then(|| class.replace('/', "."))
    });
    classes.min_by_key(|class| (class.rsplit('.').next() != Some(name), class.clone()))
}

/// The files that the rules of a makefile depend on.
fn prerequisites(rules: &str) -> Vec<String> {
    let rules =
        rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let files = rules
        .lines()
        .filter_map(|rule| rule.split_once(": "))
        .flat_map(|rule| rule.1.split_whitespace());
    files.map(|file| file.replace('\0', " ")).unique().collect()
}
