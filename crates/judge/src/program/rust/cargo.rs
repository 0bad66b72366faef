//! Runs Cargo, and reads what it says.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use inputs::text::escape;
use itertools::Itertools;
use runner::{Finished, RunError, Runner};
use serde::Deserialize;

use crate::files::shown;
use crate::program::tool::{self, Tool};

/// Cargo may have to fetch and build dozens of crates.
const TIME_LIMIT: Duration = Duration::from_secs(600);

pub struct Cargo<'a> {
    pub tool: &'a Tool<'a>,
    pub manifest: &'a Path,
}

#[derive(Deserialize)]
pub struct CargoMetadata {
    pub packages: Vec<Package>,
    /// Missing under `--no-deps`.
    pub resolve: Option<Resolve>,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    /// Missing for a package on this disk.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub edition: String,
    pub targets: Vec<Target>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Deserialize)]
pub struct Resolve {
    pub root: Option<String>,
    pub nodes: Vec<Node>,
}

#[derive(Deserialize)]
pub struct Node {
    pub id: String,
    deps: Vec<Dependency>,
    pub features: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    pkg: String,
}

/// Something that a build made, or found up to date.
#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    pub fresh: bool,
}

impl Cargo<'_> {
    /// `flags` go to the compiler, for every crate.
    fn run(&self, words: &[&OsStr], flags: &[OsString], runner: &mut Runner) -> Result<Finished> {
        let cargo = tool::installed("cargo".as_ref(), self.tool.folder, self.manifest)?;
        let last = ["--quiet".as_ref(), "--manifest-path".as_ref(), self.manifest.as_os_str()];
        let command = [&[cargo.as_os_str()], words, &last].concat();
        let mut launch = self.tool.launch(command.into_iter().map(OsString::from).collect());
        launch.limits.time = launch.limits.time.max(TIME_LIMIT);
        launch.environment.push(("CARGO_ENCODED_RUSTFLAGS".into(), flags.join("\x1f".as_ref())));
        launch.environment.push(("CARGO_TERM_COLOR".into(), "never".into()));
        tool::run_step(launch, runner).map_err(RunError::into_error)
    }

    pub fn metadata(&self, flags: &[&str], runner: &mut Runner) -> Result<CargoMetadata> {
        let words = ["metadata", "--format-version=1"].iter().chain(flags).map(OsStr::new);
        let cargo = self.run(&words.collect_vec(), &[], runner)?;
        serde_json::from_slice(&cargo.output)
            .map_err(|_| failure(&cargo))
            .with_context(|| format!("Cargo cannot use {}", shown(self.manifest)))
    }

    /// The whole graph of dependencies. It goes to the network only if it must.
    pub fn resolve(&self, runner: &mut Runner) -> Result<CargoMetadata> {
        let version = self.tool.version(runner).map_err(RunError::into_error)?;
        let version = String::from_utf8_lossy(&version);
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        let flags = Vec::from_iter(host.into_iter().flat_map(|host| ["--filter-platform", host]));
        let offline = self.metadata(&[&flags[..], &["--offline"]].concat(), runner);
        offline.or_else(|_| self.metadata(&flags, runner))
    }

    /// Builds in release mode, in the folder `target`.
    pub fn build(
        &self,
        selection: &[&str],
        target: &Path,
        flags: &[OsString],
        runner: &mut Runner,
    ) -> Result<(Finished, Vec<Artifact>)> {
        let words = ["build", "--release", "--message-format=json-render-diagnostics"];
        let mut words = words.iter().chain(selection).map(OsStr::new).collect_vec();
        words.extend(["--target-dir".as_ref(), target.as_os_str()]);
        let cargo = self.run(&words, flags, runner)?;
        let lines = cargo.output.split(|&byte| byte == b'\n');
        let artifacts = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok((cargo, artifacts))
    }
}

pub fn failure(cargo: &Finished) -> anyhow::Error {
    let lines = cargo.errors.trim_ascii().split(|&byte| byte == b'\n');
    anyhow!("it {}\n{}", cargo.describe(), lines.map(escape).join("\n"))
}

/// Hands libraries to `rustc` by their names. What they depend on in turn is in `folder`.
pub fn library_flags(folder: &Path, libraries: &BTreeMap<String, PathBuf>) -> Vec<OsString> {
    let setting = |name: &str, path: &Path| [name.as_ref(), path.as_os_str()].join("=".as_ref());
    let mut flags = vec!["-L".into(), setting("dependency", folder)];
    for (name, file) in libraries {
        flags.extend(["--extern".into(), setting(name, &folder.join(file))]);
    }
    flags
}

impl CargoMetadata {
    pub fn package(&self, id: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.id == id)
    }

    pub fn root(&self) -> Option<&Package> {
        self.package(self.resolve.as_ref()?.root.as_ref()?)
    }

    pub fn node(&self, package: &Package) -> Option<&Node> {
        self.resolve.as_ref()?.nodes.iter().find(|node| node.id == package.id)
    }

    /// A package's direct dependencies, by the names that its code has for them.
    pub fn dependencies(&self, package: &Package) -> BTreeMap<&str, &Package> {
        let all = self.node(package).into_iter().flat_map(|node| &node.deps);
        all.filter_map(|it| Some((it.name.as_str(), self.package(&it.pkg)?))).collect()
    }

    /// The built libraries that the root package's binaries can name, its own among them.
    pub fn libraries_of_root(&self, artifacts: &[Artifact]) -> BTreeMap<String, PathBuf> {
        let Some(root) = self.root() else { return BTreeMap::new() };
        let direct = self.dependencies(root);
        let libraries =
            artifacts.iter().filter(|it| !it.target.is("custom-build") && !it.target.is("bin"));
        let named = libraries.filter_map(|library| {
            let name = match library.package_id == root.id {
                true => &*library.target.name,
                false => direct.iter().find(|(_, package)| package.id == library.package_id)?.0,
            };
            let mut files = library.filenames.iter();
            let file = files.find(|file| file.extension() != Some("rmeta".as_ref()))?;
            Some((name.replace('-', "_"), file.clone()))
        });
        named.collect()
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}
