//! Problems that have only a description and a brute force.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

/// Each example's mistaken program passes its sample, and is shrunk to the input in `shrunk.txt`.
/// Where several inputs are as small, that file gives their first lines, and then `...`.
#[test]
fn every_example_hides_a_mistake_that_stress_finds_and_shrinks() {
    for example in entries("docs/examples") {
        // An interactive example fails with a dialogue, which the interactive tests check.
        if is_interactive(&example) || !has(&tools_for(&example)) {
            continue;
        }
        let folder = Folder::with(&[]);
        let path = example.to_str().unwrap();
        folder.judge(&["test", path, "--cases", &format!("{path}/cases")]).success();
        let search = folder.judge(&["stress", path, "--seed", "1", "--runs", "100", "--json"]);
        let found = last_json(&search.code(1));
        assert_says(&found, "WA", "");

        let shrunk = found["input"].as_str().unwrap();
        let expected = fs::read_to_string(example.join("shrunk.txt"))
            .unwrap_or_else(|error| panic!("{path} needs a shrunk.txt: {error}"));
        match expected.strip_suffix("...\n") {
            Some(start) => assert!(shrunk.starts_with(start), "{path} shrank to {shrunk:?}"),
            None => assert_eq!(shrunk, expected, "{path}"),
        }
    }
}

fn is_interactive(example: &Path) -> bool {
    let settings = fs::read_to_string(example.join("problem.toml")).unwrap_or_default();
    settings.lines().any(|line| line.starts_with("interactor"))
        || entries(example).iter().any(|file| name(file) == "interactor")
}

fn tools_for(example: &Path) -> Vec<&'static str> {
    let tool_for = |file: PathBuf| match file.extension()?.to_str()? {
        "py" => Some("python3"),
        "cpp" => Some("g++"),
        _ => None,
    };
    entries(example).into_iter().filter_map(tool_for).unique().collect()
}

const ARRAY: &str =
    "solution = 'cat'\nbrute = 'sh brute'\ninput = '''\nn in 1..1000\na[n] in 1..10^9\n'''";

#[test]
fn a_description_that_rejects_a_sample_says_so_before_any_run() {
    let folder =
        Folder::with(&[("problem.toml", ARRAY), ("brute", "cat"), ("cases/1.in", "2\n5 0\n")]);
    let line = last_json(&folder.judge(&["stress", "--json"]).code(2));
    assert_says(
        &line,
        "FAIL",
        "the input description rejects this input: line 2, column 3: expected a[2]",
    );
    assert_eq!(line["runs"], 0);
}

#[test]
fn a_mistake_in_a_description_points_into_problem_toml() {
    let folder = Folder::with(&[("problem.toml", &ARRAY.replace("a[n]", "a[m]"))]);
    folder.judge(&["gen"]).code(2).stderr(contains(
        "problem.toml, line 5: m is not known here\n    a[m] in 1..10^9\n      ^\nhint:",
    ));
}

#[test]
fn a_slow_brute_keeps_the_search_small_and_its_values_large() {
    let brute = "read n; [ $n -gt 9 ] && sleep 99; echo $n; cat";
    let run = Folder::with(&[("problem.toml", ARRAY), ("brute", brute)])
        .judge(&["stress", "--seed", "1", "--runs", "150"]);
    run.success().stdout(
        contains("checked input: size 9")
            .and(contains("value 999999999").or(contains("value 1000000000"))),
    );
}

#[test]
fn a_verdict_after_a_time_out_does_not_depend_on_the_jobs() {
    let solution = "read n; [ $n -eq 1 ] && sleep 99; echo wrong";
    let folder = Folder::with(&[("problem.toml", ARRAY), ("brute", "cat"), ("solution", solution)]);
    for jobs in ["1", "4"] {
        let lines = json_lines(
            &folder
                .judge(&["test", "-s", "sh solution", "--time-limit", "0.2", "--json", "-j", jobs])
                .code(1),
        );
        assert_eq!(
            lines.iter().map(|line| line["verdict"].as_str().unwrap()).dedup().join(" "),
            "TLE UNCHECKED"
        );
    }
}

#[test]
fn a_problem_that_nothing_checked_does_not_hide_behind_another() {
    let files = [
        ("a/problem.toml", ARRAY),
        ("a/brute", "cat"),
        ("b/problem.toml", "solution = 'cat'\ninput = 'n in 1..9'"),
    ];
    Folder::with(&files)
        .judge(&["test"])
        .code(2)
        .stderr(contains("no answer of b could be checked"));
}
