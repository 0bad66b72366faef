//! CompetiTest, for Neovim, can keep all the cases of `a.cpp` as MessagePack in `a.testcases`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::kept::{Kept, unfit};
use crate::files;

/// A Lua table is written as a list if its keys count up from 1.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected numbered cases, each with an input and an output")]
enum Table {
    Numbered(BTreeMap<u64, Test>),
    List(Vec<Option<Test>>),
}

#[derive(Deserialize)]
struct Test {
    input: Option<String>,
    output: Option<String>,
}

pub fn find(folder: &Path, stem: &str) -> Option<PathBuf> {
    Some(folder.join(format!("{stem}.testcases"))).filter(|file| file.is_file())
}

pub fn read(file: &Path) -> Result<Kept> {
    let table = rmp_serde::from_slice(&files::read_regular(file)?);
    let tests = match table.with_context(|| unfit(file, "CompetiTest"))? {
        Table::Numbered(tests) => tests,
        Table::List(tests) => (1..).zip(tests).filter_map(|(at, it)| Some((at, it?))).collect(),
    };
    let mut kept = Kept::new(file);
    for (number, Test { input, output }) in tests {
        kept.add(&format!("testcases/{number}"), input.unwrap_or_default(), output);
    }
    Ok(kept)
}
