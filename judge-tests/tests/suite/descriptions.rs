//! Problems that have only a description and a brute force.

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

/// The mistaken program passes its sample. Returns the input that it is shrunk to.
fn shrunk(example: &str) -> String {
    let (folder, example) = (Folder::with(&[]), in_checkout(&format!("docs/examples/{example}")));
    folder.judge(&["test", &example, "--cases", &format!("{example}/cases")]).success();
    let found = last_json(
        &folder.judge(&["stress", &example, "--seed", "1", "--runs", "100", "--json"]).code(1),
    );
    assert_says(&found, "WA", "");
    found["input"].as_str().unwrap().into()
}

#[test]
fn every_example_has_a_test() {
    let examples = entries("docs/examples");
    assert_eq!(
        examples.iter().map(|folder| name(folder)).join(" "),
        "max-subarray range-queries stale-state sum-overflow tree-diameter"
    );
}

#[test]
fn maximum_subarray_ends_at_one_element() {
    if has(&["python3"]) {
        assert_eq!(shrunk("max-subarray"), "1\n-1\n");
    }
}

#[test]
fn an_overflowing_sum_ends_at_three_terms() {
    if has(&["g++", "python3"]) {
        assert_eq!(shrunk("sum-overflow").lines().next(), Some("3"));
    }
}

#[test]
fn range_queries_end_at_one_query() {
    assert_eq!(shrunk("range-queries"), "1 1\n1\n2 1 1\n");
}

#[test]
fn a_tree_diameter_ends_at_six_vertices() {
    assert_eq!(shrunk("tree-diameter").lines().next(), Some("6"));
}

#[test]
fn stale_state_ends_at_two_cases() {
    assert_eq!(shrunk("stale-state"), "2\n1\n1\n1\n1\n");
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
