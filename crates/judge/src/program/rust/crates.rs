//! Builds those of the judge's crates that a bare source uses, once, and hands them to `rustc`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blake3::Hash;
use itertools::Itertools;
use runner::{RunError, Runner};
use toml::{Table, Value};

use super::cargo::{self, Cargo};
use super::modules;
use super::tokens::Source;
use crate::program::cache::{Cache, Digest};
use crate::program::tool::Tool;

const MANIFEST: &str = r#"
[workspace]

[package]
name = "judges-crates"
version = "0.0.0"
edition = "2021"

[lib]
path = "lib.rs"

[dependencies]
"#;
/// This file in an entry of the cache maps each crate's name in code to its library.
const INDEX_FILE: &str = "crates.json";

/// The name in the registry of a dependency with this key.
pub fn package_name<'a>(key: &'a str, dependency: &'a Value) -> &'a str {
    dependency.get("package").and_then(Value::as_str).unwrap_or(key)
}

pub fn flags(source: &Path, tool: &Tool, runner: &mut Runner) -> Result<Vec<OsString>> {
    let used = used_by(source, &tool.language.crates).unwrap_or_default();
    if used.is_empty() {
        return Ok(Vec::new());
    }
    let cache = Cache::open()?;
    let version = tool.version(runner).map_err(RunError::into_error)?;
    let key = Digest::default().add(&version).add(toml::to_string(&used)?).finish();
    let entry = match cache.find(key) {
        Some(entry) => entry,
        None => {
            // Other sets of crates share what they have in common.
            let target = cache.folder_for_tool(Digest::default().add(&version).finish())?;
            let names = used.iter().map(|(key, it)| package_name(key, it)).join(", ");
            build(&used, key, &target, tool, &cache, runner)
                .with_context(|| format!("Cargo cannot fetch and build {names}"))?
        }
    };
    let index: BTreeMap<String, PathBuf> =
        serde_json::from_slice(&fs::read(entry.join(INDEX_FILE))?)?;
    Ok(cargo::library_flags(&entry, &index))
}

/// `None` for a source that the compiler will reject anyway.
fn used_by(source: &Path, offered: &Table) -> Option<Table> {
    if offered.is_empty() {
        return None;
    }
    let text = modules::inlined(source).ok()?;
    let source = Source::parse(&text).ok()?;
    let names = source.possible_crates();
    let mut used = offered.clone();
    used.retain(|key, _| names.contains(&*key.replace('-', "_")));
    Some(used)
}

fn build(
    used: &Table,
    key: Hash,
    target: &Path,
    tool: &Tool,
    cache: &Cache,
    runner: &mut Runner,
) -> Result<PathBuf> {
    let staging = cache.staging()?;
    let manifest = staging.path().join("Cargo.toml");
    let dependencies = used.iter().map(|(key, dependency)| format!("{key} = {dependency}\n"));
    fs::write(&manifest, MANIFEST.to_owned() + &dependencies.collect::<String>())?;
    fs::write(staging.path().join("lib.rs"), "")?;
    let cargo = Cargo { tool, manifest: &manifest };
    let metadata = cargo.resolve(runner)?;
    let (run, artifacts) = cargo.build(&[], target, &[], runner)?;
    if !run.succeeded() {
        return Err(cargo::failure(&run));
    }

    let build = staging.path().join("build");
    fs::create_dir(&build)?;
    let libraries = artifacts.iter().filter(|artifact| !artifact.target.is("custom-build"));
    for file in libraries.flat_map(|library| &library.filenames) {
        fs::copy(file, build.join(file.file_name().unwrap_or_default()))?;
    }
    let mut index = metadata.libraries_of_root(&artifacts);
    index.values_mut().for_each(|file| *file = file.file_name().unwrap_or_default().into());
    fs::write(build.join(INDEX_FILE), serde_json::to_vec(&index)?)?;
    let entry = cache.keep(key, &build)?;
    cache.trim();
    Ok(entry)
}
