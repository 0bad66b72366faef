//! Runs something again whenever its files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use crate::files::shown;
use crate::interrupt;
use crate::program::Language;
use crate::report::{self, FAINT, paint, replay};

/// An editor's save is several events; this long without another ends it.
const QUIET: Duration = Duration::from_millis(100);
const OTHER_EXTENSIONS: [&str; 6] = ["h", "hpp", "toml", "in", "out", "ans"];

/// Ends only on Ctrl-C. `files` is asked again before each run, since a save may change it.
pub fn on_every_save(
    folders: &[PathBuf],
    files: impl Fn() -> Vec<PathBuf>,
    run: impl Fn() -> Result<u8>,
) -> Result<u8> {
    interrupt::catch();
    loop {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        let files: Vec<PathBuf> =
            files().iter().filter_map(|file| file.canonicalize().ok()).collect();
        // Editors replace a file rather than write to it, so it is its folder that is watched.
        let parents = files
            .iter()
            .filter_map(|file| file.parent())
            .map(|parent| (parent, RecursiveMode::NonRecursive));
        let parents =
            parents.filter(|(parent, _)| !folders.iter().any(|folder| parent.starts_with(folder)));
        for (path, mode) in
            parents.chain(folders.iter().map(|folder| (folder.as_path(), RecursiveMode::Recursive)))
        {
            watcher.watch(path, mode).with_context(|| format!("cannot watch {}", shown(path)))?;
        }
        if let Err(error) = run() {
            interrupt::check()?;
            report::error(&error);
        }
        anstream::eprintln!("{}", paint(FAINT, "\nwaiting for a save; Ctrl-C stops\n"));
        let mut saved: Option<Instant> = None;
        while saved.is_none_or(|saved| saved.elapsed() < QUIET) {
            interrupt::check()?;
            if matches!(events.recv_timeout(QUIET), Ok(Ok(event)) if is_save(&event, &files)) {
                saved = Some(Instant::now());
            }
        }
    }
}

fn is_save(event: &Event, files: &[PathBuf]) -> bool {
    let is_source = |path: &Path| {
        let is_other = path
            .extension()
            .is_some_and(|extension| OTHER_EXTENSIONS.iter().any(|known| extension == *known));
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_ours = path.parent().is_some_and(|folder| folder.ends_with(replay::FOLDER));
        (is_other || Language::of(path).is_some()) && !is_hidden && !is_ours
    };
    !matches!(event.kind, EventKind::Access(_))
        && event.paths.iter().any(|path| files.contains(path) || is_source(path))
}
