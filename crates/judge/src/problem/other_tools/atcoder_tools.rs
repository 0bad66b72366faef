//! atcoder-tools keeps a problem's address, time limit and tolerance in `metadata.json`. Its cases
//! are plain files: `in_1.txt` and `out_1.txt`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use super::kept::{Kept, read_json, text_of};
use crate::settings::unplaced;

/// Many programs write a `metadata.json`, and only this one's has such a key.
pub fn find(folder: &Path, _stem: &str) -> Option<PathBuf> {
    let is_its_own = |text: String| text.contains("\"sample_in_pattern\"");
    Some(folder.join("metadata.json")).filter(|file| text_of(file).is_ok_and(is_its_own))
}

pub fn read(file: &Path) -> Result<Kept> {
    let metadata: Value = read_json(file, "atcoder-tools")?;
    let (problem, judge) = (&metadata["problem"], &metadata["judge"]);
    let mut kept = Kept::new(file);
    let keys = &mut kept.settings;
    let ids = problem["contest"]["contest_id"].as_str().zip(problem["problem_id"].as_str());
    keys.url = ids.map(|(contest, id)| format!("https://atcoder.jp/contests/{contest}/tasks/{id}"));
    keys.time_limit = metadata["timeout_ms"].as_f64().map(|time| unplaced(time / 1000.0));
    let tolerance = match judge["error_type"].as_str() {
        Some("absolute") => &mut keys.absolute_tolerance,
        Some("relative") => &mut keys.relative_tolerance,
        _ => &mut keys.tolerance,
    };
    *tolerance = judge["diff"].as_f64().map(unplaced);
    Ok(kept)
}
