//! Makes one file of a Java program, with a class that the judge can start.

mod classes;
mod merging;
mod unit;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use runner::Runner;

use self::classes::Classes;
use self::merging::{LAUNCHER, Merger};
use self::unit::{Type, Unit};
use super::brevity::Brevity;
use super::request::{BundleRequest, JavaStart};
use super::result::Bundle;
use crate::files;
use crate::program::build::Build;
use crate::program::error::BuildError;
use crate::program::java::main_class;
use crate::program::tool::Tool;
use rewrite::lexer::{self, Dialect};

pub fn bundle(request: &BundleRequest) -> Result<Bundle, BuildError> {
    let &BundleRequest { source, own, .. } = request;
    if own.build.is_empty() {
        return request.unchanged();
    }
    let runner = &mut Runner::new();
    let tool = &Tool::find(own, source, &own.standards, runner)?;
    let mut candidates = Vec::new();
    let build = Build { source, tool, runner, files_read: &mut candidates }.make()?.folder;
    let classes = Classes::of(&build);
    let units = read_units(source, &classes.files, &candidates)?;
    // The build that follows says so if there is no `main`.
    let Some(entry) = main_class(&build) else { return request.unchanged() };
    let entry = entry.replace('$', ".");

    let start = request.judge.and_then(|judge| judge.java_start);
    let solution = &units[0];
    let is_entry = |it: &&Type| solution.full_name(&it.name) == entry;
    let can_start = |it: &&Type| match start {
        Some(JavaStart::Main) => it.name == LAUNCHER,
        _ => solution.at(it.keyword) == "class",
    };
    let first = solution.types.iter().find(is_entry).filter(can_start);
    let is_fit = match (start, first) {
        (None, _) => true,
        (Some(_), _) if !solution.package.is_empty() => false,
        // Java 25 allows a `main` outside any class. Its class is then named after the file.
        (Some(_), None) => {
            !solution.types.iter().any(|it| entry.split('.').next() == Some(&it.name))
        }
        (Some(JavaStart::Main), Some(first)) => {
            solution.types.iter().all(|it| it.public.is_none() || it.name == first.name)
        }
        (Some(JavaStart::Public), Some(first)) => {
            first.public.is_some() && solution.types[0].name == first.name
        }
    };
    let merger = Merger::new(&units, &classes.members, first.is_none());
    let write = |brevity| {
        let text = match is_fit && units.len() == 1 {
            true => request.unchanged()?.text,
            false => merged(&merger, &units, first, &entry, brevity),
        };
        let is_terse = brevity == Brevity::Terse;
        Ok::<_, BuildError>(if is_terse { lexer::tersely(&text, Dialect::Java) } else { text })
    };
    Ok(Bundle { text: Brevity::fitting(request.size_limit(), write)?, ..Bundle::default() })
}

/// The solution, and then each other file that was compiled with it.
fn read_units(
    source: &Path,
    compiled: &[PathBuf],
    candidates: &[PathBuf],
) -> anyhow::Result<Vec<Unit>> {
    let read = |file: &Path| anyhow::Ok(Unit::parse(files::decode_lossily(&files::read(file)?)));
    let mut units = vec![read(source)?];
    for file in compiled.iter().unique() {
        let beside = source.with_file_name(file);
        let mut places = [&beside].into_iter().chain(candidates);
        let Some(path) = places.find(|path| path.ends_with(file) && path.is_file()) else {
            continue;
        };
        let unit = read(path)?;
        // The solution may have been compiled under the name of a neighbour.
        let names =
            |unit: &Unit| unit.types.iter().map(|it| unit.full_name(&it.name)).collect_vec();
        if path != source && !names(&unit).iter().any(|name| names(&units[0]).contains(name)) {
            units.push(unit);
        }
    }
    Ok(units)
}

/// The only public class comes first. It is `first`, or else a launcher that calls `entry`.
fn merged(
    merger: &Merger,
    units: &[Unit],
    first: Option<&Type>,
    entry: &str,
    brevity: Brevity,
) -> Vec<u8> {
    let opening = match first {
        Some(first) => merger.write(&units[0], first, true),
        None => format!(
            "\npublic class {LAUNCHER} {{\n    public static void main(String[] args) throws Throwable {{\n        {}.main(args);\n    }}\n}}\n",
            merger.spelling(entry).unwrap_or_default()
        ),
    };
    let mut text = (merger.imports() + &opening).trim_start().as_bytes().to_vec();
    for (number, unit) in units.iter().enumerate() {
        for declared in
            unit.types.iter().filter(|it| first.is_none_or(|first| !std::ptr::eq(*it, first)))
        {
            let written = merger.write(unit, declared, false).into_bytes();
            let is_terse = number > 0 && brevity > Brevity::AsWritten;
            text.extend(if is_terse { lexer::tersely(&written, Dialect::Java) } else { written });
        }
    }
    text
}
