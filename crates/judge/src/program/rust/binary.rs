//! A source that is a binary of a Cargo package, and is built through Cargo.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use blake3::Hash;
use runner::Runner;

use super::cargo::{self, Cargo};
use crate::files::{self, shown};
use crate::program::build::{Build, BuildOutput};
use crate::program::cache::{Cache, Digest};
use crate::program::error::BuildError;
use crate::program::tool::Tool;

/// A manifest with no other table tells the compiler nothing that matters here.
const PLAIN_TABLES: [&str; 4] = ["package", "bin", "lints", "workspace"];
/// A record in the target folder lists the files of a binary's last build, with their digests.
const RECORD_EXTENSION: &str = "sources.json";

pub struct Binary {
    pub manifest: PathBuf,
    pub edition: String,
    name: String,
    source: PathBuf,
}

/// A file, and a digest of its content.
type FileState = (PathBuf, [u8; blake3::OUT_LEN]);

impl Binary {
    /// `None` if `rustc` alone is to build the source.
    pub fn find(source: &Path, tool: &Tool, runner: &mut Runner) -> Result<Option<Self>> {
        // Any other command is run as it was written.
        let is_rustc = tool.words.first().is_some_and(|word| Path::new(word).ends_with("rustc"));
        let source = source.canonicalize()?;
        let mut manifests = source.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|file| file.is_file()).filter(|_| is_rustc) else {
            return Ok(None);
        };
        if !needs_cargo(&manifest, &source, tool) {
            return Ok(None);
        }
        let metadata = match (Cargo { tool, manifest: &manifest }).metadata(&["--no-deps"], runner)
        {
            Ok(metadata) => metadata,
            // The source may only happen to lie below a manifest.
            Err(_) if !source.starts_with(manifest.with_file_name("src")) => return Ok(None),
            Err(error) => return Err(error),
        };
        let is_source = |path: &Path| path.canonicalize().is_ok_and(|path| path == source);
        Ok(metadata.packages.into_iter().find_map(|package| {
            let mut targets = package.targets.into_iter();
            let name = targets.find(|it| it.is("bin") && is_source(&it.src_path))?.name;
            let manifest = package.manifest_path;
            Some(Self { manifest, edition: package.edition, name, source: source.clone() })
        }))
    }

    pub fn build(
        &self,
        tool: &Tool,
        runner: &mut Runner,
        files_read: &mut Vec<PathBuf>,
    ) -> Result<BuildOutput, BuildError> {
        let cache = Cache::open()?;
        let flags = compiler_flags(tool);
        let key = self.key_of_target_folder(&flags);
        let target = cache.folder_for_tool(key)?;
        let record = target.join(&self.name).with_added_extension(RECORD_EXTENSION);
        let earlier: Vec<FileState> =
            serde_json::from_slice(&fs::read(&record).unwrap_or_default()).unwrap_or_default();
        files_read.extend(earlier.iter().map(|(file, ..)| file.clone()));
        files_read.push(self.manifest.clone());
        if has_backdated_edit(&earlier, &record) {
            fs::remove_dir_all(&target)?;
            cache.folder_for_tool(key)?;
        }

        let cargo = Cargo { tool, manifest: &self.manifest };
        let (run, artifacts) = cargo.build(&["--bin", &self.name], &target, &flags, runner)?;
        let executable = artifacts.iter().find_map(|artifact| artifact.executable.as_ref());
        let Some(executable) = executable.filter(|_| run.succeeded()) else {
            return Err(match String::from_utf8_lossy(&run.errors).contains("could not compile") {
                true => BuildError::rejected(shown(&self.source), "does not compile", run.errors),
                false => cargo::failure(&run).context("Cargo cannot build it").into(),
            });
        };
        let sources = listed_sources(&executable.with_added_extension("d"));
        let stamps: Vec<FileState> = sources.iter().map(|file| stamp(file)).collect();
        fs::write(record, serde_json::to_vec(&stamps).unwrap_or_default())?;
        files_read.extend(sources);

        // Cargo will write over its own copy, perhaps while this one still runs.
        let staging = cache.staging()?;
        let build = staging.path().join("build");
        fs::create_dir(&build).and_then(|()| fs::copy(executable, build.join("main")))?;
        let folder = cache.keep_by_content(&build)?;
        let rebuilt = artifacts.iter().filter(|artifact| !artifact.fresh).count();
        if rebuilt > 1 {
            cache.trim();
        }
        // Cargo repeats the warnings of what it did not have to build.
        Ok(BuildOutput { folder, log: if rebuilt > 0 { run.errors } else { Vec::new() } })
    }

    /// Has `rustc` build a rewritten copy of the source, with the libraries that Cargo makes for it.
    pub fn build_copy(
        &self,
        copy: &Path,
        tool: &Tool,
        runner: &mut Runner<'static>,
        files_read: &mut Vec<PathBuf>,
    ) -> Result<BuildOutput, BuildError> {
        // The package's folder may choose the toolchain.
        let folder = self.source.parent().unwrap_or(&self.source);
        let mut tool = Tool { folder, words: tool.words.clone(), ..*tool };
        let flags = compiler_flags(&tool);
        let target = Cache::open()?.folder_for_tool(self.key_of_target_folder(&flags))?;
        let cargo = Cargo { tool: &tool, manifest: &self.manifest };
        let (_, artifacts) = cargo.build(&["--bin", &self.name], &target, &flags, runner)?;
        let libraries = cargo.resolve(runner)?.libraries_of_root(&artifacts);

        tool.words.truncate(1);
        tool.words.extend(["-O".into(), format!("--edition={}", self.edition).into()]);
        tool.words.extend(flags);
        tool.words.extend(cargo::library_flags(&target.join("release/deps"), &libraries));
        Build { source: copy, tool: &tool, runner, files_read }.make()
    }

    /// Cargo would mistake two packages of one name for each other, if they shared a folder.
    fn key_of_target_folder(&self, flags: &[OsString]) -> Hash {
        Digest::default().add(format!("{:?}", (&self.manifest, flags))).finish()
    }
}

/// A package that is only a `main.rs` builds the same, and sooner, without Cargo.
fn needs_cargo(manifest: &Path, source: &Path, tool: &Tool) -> bool {
    let table = files::read_text(manifest).ok().and_then(|text| text.parse::<toml::Table>().ok());
    let Some(table) = table else { return true };
    let Some(package) = table.get("package") else { return false };
    let is_empty = |value: &toml::Value| value.as_table().is_some_and(toml::Table::is_empty);
    let edition = package.get("edition").and_then(toml::Value::as_str);
    let flag = edition.map(|edition| format!("--edition={edition}"));
    table.iter().any(|(name, value)| !PLAIN_TABLES.contains(&&**name) && !is_empty(value))
        || flag.is_none_or(|flag| !tool.language.standards.contains(&flag))
        || ["build.rs", "src/lib.rs"].iter().any(|file| manifest.with_file_name(file).exists())
        || files::read_text(source).is_ok_and(|text| text.contains("CARGO_"))
}

/// The tool's flags, without the edition and the optimisation, which the manifest decides.
fn compiler_flags(tool: &Tool) -> Vec<OsString> {
    let mut flags = vec!["-Aunexpected_cfgs".into()];
    let mut words = tool.words.iter().skip(1);
    while let Some(word) = words.next() {
        if word == "--edition" {
            words.next();
        } else if word != "-O" && !word.as_encoded_bytes().starts_with(b"--edition=") {
            flags.push(word.clone());
        }
    }
    flags
}

/// The files in Cargo's rule `binary: file file…`.
fn listed_sources(rules: &Path) -> Vec<PathBuf> {
    let rules = fs::read_to_string(rules).unwrap_or_default().replace("\\ ", "\0");
    rules.split_whitespace().skip(1).map(|file| file.replace('\0', " ").into()).collect()
}

fn stamp(file: &Path) -> FileState {
    (file.into(), *Digest::default().add_file(file).finish().as_bytes())
}

/// Cargo goes by dates, so it overlooks an older file that was moved into place.
fn has_backdated_edit(earlier: &[FileState], record: &Path) -> bool {
    let built = files::changed(record);
    earlier.iter().any(|then @ (file, _)| {
        let date = file.metadata().and_then(|file| file.modified());
        date.is_ok_and(|date| Some(date) <= built) && stamp(file) != *then
    })
}
