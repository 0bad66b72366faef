//! cargo-compete makes one package of a contest. The problem `a` has its solution in
//! `src/bin/a.rs`, its samples in `testcases/a.yml`, and more cases in `testcases/a/in/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_yaml_ng::Value;

use super::kept::{Kept, text_of, unfit};
use crate::settings::{Compare, ProblemKind, unplaced};

const SOLUTIONS: &str = "src/bin";
const SUITES: &str = "testcases";

#[derive(Deserialize)]
struct Suite {
    r#type: String,
    timelimit: Option<String>,
    #[serde(default)]
    r#match: Value,
    cases: Option<Vec<Test>>,
}

#[derive(Deserialize)]
struct Test {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
}

/// The folder of solutions, if this is a contest's package.
pub fn solutions_of(package: &Path) -> Option<PathBuf> {
    let is_contest = package.join(SUITES).is_dir() && package.join("Cargo.toml").is_file();
    is_contest.then(|| package.join(SOLUTIONS))
}

/// The contest's package, if this is its folder of solutions.
pub fn package_of(solutions: &Path) -> Option<&Path> {
    let package = solutions.parent()?.parent()?;
    (solutions_of(package)? == solutions).then_some(package)
}

/// The folder of a problem's further inputs.
pub fn inputs_of(problem: &Path) -> Option<PathBuf> {
    Some(problem.with_file_name(SUITES).join(problem.file_name()?).join("in"))
}

pub fn find(package: &Path, stem: &str) -> Option<PathBuf> {
    solutions_of(package)?;
    Some(package.join(SUITES).join(format!("{stem}.yml"))).filter(|file| file.is_file())
}

pub fn read(file: &Path) -> Result<Kept> {
    let context = || unfit(file, "cargo-compete");
    let suite: Suite = serde_yaml_ng::from_str(&text_of(file)?).with_context(context)?;
    let time = suite.timelimit.as_deref().map(humantime::parse_duration).transpose();
    let time = time.context("timelimit: expected a time such as 2s").with_context(context)?;
    let error = |kind: &str| suite.r#match["Float"][kind].as_f64().map(unplaced);

    let mut kept = Kept::new(file);
    kept.has_checker = suite.r#match.get("Checker").is_some();
    let keys = &mut kept.settings;
    keys.url = url(file);
    keys.time_limit = time.map(|time| unplaced(time.as_secs_f64()));
    keys.kind = (suite.r#type == "Interactive").then_some(ProblemKind::Interactive);
    // It writes `Lines` for every judge, so there the judge's profile knows better.
    keys.compare = (suite.r#match == "Exact").then_some(Compare::Exact);
    keys.absolute_tolerance = error("absolute_error");
    keys.relative_tolerance = error("relative_error");
    for (test, number) in suite.cases.into_iter().flatten().zip(1..) {
        let name = test.name.filter(|name| !name.is_empty()).unwrap_or(format!("{number}"));
        kept.add(&format!("{SUITES}/{name}"), test.r#in, test.out);
    }
    Ok(kept)
}

/// The manifest lists the address of each problem. Cargo itself will tell of a flaw in it.
fn url(suite: &Path) -> Option<String> {
    let manifest = text_of(&suite.parent()?.with_file_name("Cargo.toml")).ok()?;
    let manifest: toml::Table = manifest.parse().ok()?;
    let bins = manifest.get("package")?.get("metadata")?.get("cargo-compete")?.get("bin")?;
    let name = suite.file_stem()?.to_str()?;
    let (_, bin) = bins
        .as_table()?
        .iter()
        .find(|(key, bin)| bin.get("alias").and_then(toml::Value::as_str).unwrap_or(key) == name)?;
    Some(bin.get("problem")?.as_str()?.into())
}
