//! `judge list`.

use anyhow::Result;
use itertools::Itertools;
use verifier::text::escape;

use crate::problem::catalog::Catalog;
use crate::problem::{Home, Problem};
use crate::report::{self, table::table};
use crate::units::{megabytes, seconds};

pub fn run() -> Result<u8> {
    let (mut rows, mut status) = (Vec::new(), 0);
    for home in Catalog::new()?.known().into_iter().sorted_by_key(Home::name) {
        match Problem::load(home) {
            Ok(problem) => rows.push(vec![
                problem.name.clone(),
                problem.judge_name().unwrap_or("none".into()),
                seconds(problem.config.limits.time),
                megabytes(problem.config.limits.memory_kb),
                escape(problem.config.url.unwrap_or_default().as_bytes()),
            ]),
            Err(error) => status = report::error(&error),
        }
    }
    anstream::println!("{}", table(&["problem", "judge", "time", "memory", "statement"], rows));
    Ok(status)
}
