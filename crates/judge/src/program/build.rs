//! Builds one source file, unless the cache holds a build of the very same dependencies.
//!
//! A build's key has two parts. The recipe is what is known beforehand: the tool, its flags and the
//! source. The dependencies are the other files that the compiler reads.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, thread};

use anyhow::anyhow;
use blake3::Hash;
use inputs::text::escape;
use regex_lite::Regex;
use runner::{Ending, Finished, Runner};

use super::cache::{Cache, Digest};
use super::dependencies::{self, Dependencies};
use super::error::{BuildError, CompileError};
use super::java;
use super::language::Family;
use super::precompiled::Header;
use super::template::Placeholders;
use super::tool::{self, Tool};
use crate::files::{self, shown};

/// In a build's folder: what the compiler said.
pub const LOG_FILE: &str = "compiler.log";
/// A build during which a file was saved is made again, up to this many times in all.
const MOST_ATTEMPTS: usize = 3;
/// What a wrapper script exits with when the real compiler is missing, or is not executable.
const CANNOT_START: [i32; 2] = [126, 127];
/// They steer a compiler or its linker without showing in the files that it reads.
const TOOL_VARIABLES: [&str; 7] = [
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "LIBRARY_PATH",
    "SDKROOT",
    "JAVA_HOME",
    "JDK_JAVAC_OPTIONS",
    "RUSTC_BOOTSTRAP",
];

pub struct Build<'a> {
    pub source: &'a Path,
    pub tool: &'a Tool<'a>,
    pub runner: &'a mut Runner<'static>,
    /// Receives the files that the build depends on, even if it fails.
    pub files_read: &'a mut Vec<PathBuf>,
}

pub struct BuildOutput {
    /// It holds the result.
    pub folder: PathBuf,
    /// What the compiler said. Nothing if the build was in the cache.
    pub log: Vec<u8>,
}

/// One run of the compiler.
struct Compilation {
    /// The compiler's log, or why it failed.
    compiled: Result<Vec<u8>, BuildError>,
    /// The `main.d` that it wrote.
    rules: String,
    dependencies: Dependencies,
}

impl Build<'_> {
    pub fn make(mut self) -> Result<BuildOutput, BuildError> {
        let cache = Cache::open()?;
        let version = self.tool.version(self.runner)?;
        let recipe = self.recipe(&version)?;
        if let Some(rules) = cache.notes(recipe) {
            let digest = self.dependencies(&rules)?.digest;
            if let Some(folder) = digest.and_then(|digest| cache.find(key(recipe, digest))) {
                return Ok(BuildOutput { folder, log: Vec::new() });
            }
        }
        let mut header = Header::wanted_by(self.source, self.tool, &cache);
        let made = self.make_anew(recipe, &version, &mut header, &cache);
        if let Some(header) = header.filter(|_| !matches!(made, Err(BuildError::Failed(_)))) {
            header.provide_for_next_build(&cache);
        }
        made
    }

    fn make_anew(
        &mut self,
        mut recipe: Hash,
        version: &[u8],
        header: &mut Option<Header>,
        cache: &Cache,
    ) -> Result<BuildOutput, BuildError> {
        let mut attempts = 0;
        loop {
            let staging = cache.staging()?;
            let started = staging.path().metadata()?.modified()?;
            let build = staging.path().join("build");
            let Compilation { compiled, rules, dependencies } =
                match self.attempt(&build, header.as_ref(), cache) {
                    // The cache has been deleted from under the compiler.
                    _ if !staging.path().exists() && attempts + 1 < MOST_ATTEMPTS => {
                        attempts += 1;
                        continue;
                    }
                    compilation => compilation?,
                };
            if let Some(header) =
                header.as_mut().filter(|it| it.may_have_misled(&compiled, &dependencies))
            {
                header.discard(cache);
                continue;
            }
            let log = compiled?;
            fs::write(build.join(LOG_FILE), &log)?;

            attempts += 1;
            let built_recipe = std::mem::replace(&mut recipe, self.recipe(version)?);
            let is_settled =
                built_recipe == recipe && !was_saved_since(started, &dependencies.files);
            if let Some(digest) = dependencies.digest.filter(|_| is_settled) {
                cache.write_notes(recipe, &rules)?;
                return Ok(BuildOutput { folder: cache.keep(key(recipe, digest), &build)?, log });
            }
            if is_settled || attempts == MOST_ATTEMPTS {
                return Ok(BuildOutput { folder: cache.keep_by_content(&build)?, log });
            }
        }
    }

    fn attempt(
        &mut self,
        build: &Path,
        header: Option<&Header>,
        cache: &Cache,
    ) -> Result<Compilation, BuildError> {
        let tool = self.tool;
        let source = self.source_argument();
        // The preprocessor needs nothing from the compiler, so it need not wait for it.
        let (compiled, preprocessed) = thread::scope(|scope| {
            let preprocessing = (tool.language.family == Family::C)
                .then(|| scope.spawn(|| dependencies::find(tool, &source, "", &mut Runner::new())));
            let compiled = self.compile(build, header, cache);
            (compiled, preprocessing.and_then(|thread| thread.join().ok()))
        });
        if let Err(error @ BuildError::Failed(_)) = compiled {
            return Err(error);
        }
        let rules = fs::read_to_string(build.join("main.d")).unwrap_or_default();
        let dependencies = preprocessed
            .unwrap_or_else(|| dependencies::find(tool, &source, &rules, self.runner))?;
        self.files_read.extend_from_slice(&dependencies.files);
        Ok(Compilation { compiled, rules, dependencies })
    }

    /// From the tool's folder where it can be. The dot keeps a name from being read as a flag.
    fn source_argument(&self) -> PathBuf {
        Path::new(".").join(self.source.strip_prefix(self.tool.folder).unwrap_or(self.source))
    }

    fn recipe(&mut self, version: &[u8]) -> Result<Hash, BuildError> {
        let mut digest = Digest::default();
        digest.add(version).add(files::read(self.source)?);
        digest.add(format!("{:?}", (&self.tool.language.build, self.source_argument())));
        digest.add(format!("{:?}", TOOL_VARIABLES.map(env::var_os)));
        for word in &self.tool.words {
            digest.add(word.as_encoded_bytes());
            // A word may name a command, or a file such as a script, an object or a library.
            let command = which::which_in(word, env::var_os("PATH"), self.tool.folder);
            if let Ok(file) = command.map_err(drop).and_then(|path| path.metadata().map_err(drop)) {
                digest.add(format!("{:?}", (file.modified().ok(), file.len())));
                continue;
            }
            let parts = word.to_str().into_iter().flat_map(|word| word.split(['=', ',']));
            for file in parts.map(|part| self.tool.folder.join(part)).filter(|file| file.is_file())
            {
                digest.add_file(&file);
                self.files_read.push(file);
            }
        }
        Ok(digest.finish())
    }

    fn dependencies(&mut self, rules: &str) -> Result<Dependencies, BuildError> {
        let dependencies =
            dependencies::find(self.tool, &self.source_argument(), rules, self.runner)?;
        self.files_read.extend_from_slice(&dependencies.files);
        Ok(dependencies)
    }

    /// Returns the compiler's log.
    fn compile(
        &mut self,
        build: &Path,
        header: Option<&Header>,
        cache: &Cache,
    ) -> Result<Vec<u8>, BuildError> {
        fs::create_dir(build)?;
        let source = self.source_argument();
        let original = self.source;
        let family = self.tool.language.family;
        let words =
            [self.tool.words.clone(), header.map(Header::flags).unwrap_or_default()].concat();
        let mut run_compiler = |source: &Path| {
            let folder = self.source.parent().unwrap_or(self.source);
            let mut command = self.tool.language.build.fill(&Placeholders {
                lists: vec![("tool", &words)],
                texts: vec![
                    ("source", source.as_os_str()),
                    ("folder", folder.as_os_str()),
                    ("build", build.as_os_str()),
                ],
            });
            command[0] = tool::installed(&command[0], self.tool.folder, self.source)?.into();
            let compiler = self.tool.run(command, build.parent(), self.runner)?;
            match compiler.succeeded() {
                true => Ok([compiler.output, compiler.errors].concat()),
                false => Err(self.explain(compiler, cache)),
            }
        };
        match family {
            Family::Java => java::compile(original, build, run_compiler),
            _ => run_compiler(&source),
        }
    }

    fn explain(&self, compiler: Finished, cache: &Cache) -> BuildError {
        let log = [&compiler.output[..], &compiler.errors].concat();
        let text = String::from_utf8_lossy(&log);
        if text.contains(tool::FULL_DISK) {
            return anyhow!("the disk of {} is full; JUDGE_CACHE moves it", shown(cache.root()))
                .into();
        }
        if matches!(compiler.ending, Ending::Exited(status) if CANNOT_START.contains(&status)) {
            let said = escape(log.trim_ascii());
            return anyhow!("the compiler of {} cannot start: {said}", shown(self.source)).into();
        }
        let mut reason = String::from("does not compile");
        let has_compiler_died = !matches!(compiler.ending, Ending::Exited(_));
        if has_compiler_died {
            reason += &format!(": the compiler {}", compiler.describe());
        }
        let language = self.tool.language;
        let standard =
            language.standards.iter().find(|&flag| self.tool.words.contains(&flag.into()));
        if let Some(flag) = standard.filter(|flag| !language.usual_standards.contains(flag)) {
            reason += &format!(" under its judge's flags, such as {flag}");
        }
        for (pattern, hint) in language.hints.iter().filter(|_| !self.tool.is_log_parsed) {
            if let Some(found) = Regex::new(pattern).ok().and_then(|it| it.captures(&text)) {
                found.expand(&format!("; {hint}"), &mut reason);
            }
        }
        BuildError::Rejected(CompileError {
            program: shown(self.source),
            reason,
            log,
            has_compiler_died,
        })
    }
}

fn key(recipe: Hash, dependencies: Hash) -> Hash {
    Digest::default().add(recipe.as_bytes()).add(dependencies.as_bytes()).finish()
}

/// A file with the very date of the start was saved before the compiler could read it.
fn was_saved_since(started: SystemTime, files: &[PathBuf]) -> bool {
    let now = SystemTime::now();
    let mut saves = files.iter().filter_map(|file| files::changed(file));
    saves.any(|saved| started < saved && saved <= now)
}
