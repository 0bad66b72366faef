//! Users' own brutes, generators, validators and checkers.

use predicates::str::contains;
use serde_json::Value;

use crate::support::*;

fn stress_own(problem: &str) -> Value {
    let problem = in_checkout(&format!("judge-tests/problems/{problem}"));
    last_json(
        &Folder::with(&[])
            .judge(&["stress", &problem, "--seed", "2", "--runs", "100", "--json"])
            .code(1),
    )
}

#[test]
fn cpp_with_a_python_brute_and_generator() {
    if has(&["g++", "python3"]) {
        let found = stress_own("inversions");
        assert_says(&found, "WA", "expected \"0\", but found \"1\"");
        assert!(found["input"].as_str().unwrap().starts_with("2\n"));
    }
}

#[test]
fn a_float_answer() {
    if has(&["python3"]) {
        assert_says(&stress_own("mean"), "WA", "within 1e-6");
    }
}

#[test]
fn many_valid_answers_and_a_checker() {
    if has(&["python3"]) {
        let found = stress_own("two-sum");
        assert_says(&found, "WA", "position 1 is used twice");
        assert_eq!(found["input"], "1 2\n1\n");
    }
}

/// The generator prints its size, and every other program agrees with `cat`, until one is replaced.
fn stress_with(role: &str, script: &str) -> assert_cmd::assert::Assert {
    let config = "solution = 'sh solution'\nbrute = 'sh brute'\ngenerator = 'sh generator'\nvalidator = 'sh validator'\nchecker = 'sh checker'";
    let scripts = [
        ("solution", "cat"),
        ("brute", "cat"),
        ("generator", "echo $2"),
        ("validator", ""),
        ("checker", "cmp \"$2\" \"$3\""),
    ];
    let folder =
        Folder::with(&[&scripts[..], &[("problem.toml", config), (role, script)]].concat());
    folder.judge(&["stress", "--runs", "40", "--seed", "1", "--json"])
}

#[test]
fn a_generator_is_asked_for_smaller_sizes_after_a_failure() {
    let found = last_json(&stress_with("solution", "read n; echo $((n < 7 ? n : 0))").code(1));
    assert_eq!(found["input"], "7\n");
}

#[test]
fn a_checker_follows_testlib() {
    assert_says(&last_json(&stress_with("checker", "exit 0").success()), "AC", "");
    assert_says(
        &last_json(&stress_with("checker", "echo too long >&2; exit 1").code(1)),
        "WA",
        "too long",
    );
    assert_says(&last_json(&stress_with("checker", "exit 2").code(1)), "PE", "");
}

#[test]
fn a_broken_helper_is_named_and_never_blamed_on_the_solution() {
    let faults = [
        ("checker", "exit 3"),
        ("checker", "kill -SEGV $$"),
        ("brute", "exit 1"),
        ("generator", "exit 1"),
        ("validator", "exit 1"),
        ("generator", "sleep 99"),
    ];
    for (role, fault) in faults {
        let run = stress_with(role, &format!("echo last words >&2; {fault}"))
            .code(2)
            .stderr(contains("last words"));
        assert_says(&last_json(&run), "FAIL", &format!("the {role} sh {role}"));
    }
}

#[test]
fn a_filter_may_refuse_an_input_with_an_assertion_in_c() {
    if has(&["gcc"]) {
        let filter = "#include <assert.h>\n#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); assert(n == 3); }";
        let settings = "input = 'n in 1..5'\nfilter = 'filter.c'";
        let folder = Folder::with(&[("problem.toml", settings), ("filter.c", filter)]);
        for seed in ["1", "2", "3"] {
            folder.judge(&["gen", "--seed", seed]).success().stdout("3\n");
        }
    }
}

#[test]
fn a_kept_answer_keeps_its_spaces() {
    let settings =
        "input = 'n in 1..5'\nsolution = 'cat'\nbrute = 'echo \"a \"'\ncompare = 'exact'";
    let folder = Folder::with(&[("problem.toml", settings)]);
    folder.judge(&["stress", "--runs", "5", "--keep"]).code(1);
    assert_eq!(stdout(&folder.shell("cat cases/*.out")), "a \n");
}

#[test]
fn a_python_checker_that_crashes_is_no_wrong_answer() {
    if has(&["python3"]) {
        let folder =
            Folder::with(&[("checker.py", "int('x')"), ("indented", " pass"), ("cases/1.in", "")]);
        folder.judge(&["test", "-s", "cat", "--checker", "python3 indented"]).code(2);
        assert_says(
            &last_json(&folder.judge(&["test", "-s", "cat", "--json"]).code(2)),
            "FAIL",
            "checker.py",
        );
    }
}

#[test]
fn without_a_brute_only_crashes_are_found() {
    let stress = |solution| {
        Folder::with(&[]).judge(&[
            "stress",
            "-s",
            solution,
            "--generator",
            "echo",
            "--runs",
            "9",
            "--json",
        ])
    };
    assert_says(
        &last_json(&stress("cat").success().stderr(contains("Answers were not checked"))),
        "UNCHECKED",
        "",
    );
    assert_says(&last_json(&stress("false").code(1)), "RE", "status 1");
}

#[test]
fn a_checker_that_crashes_in_any_language_is_no_verdict() {
    let folder = Folder::answering_1(&[]);
    let mut crashes =
        vec![("sh", "if"), ("sh", "set -u; echo $nothing"), ("bash", "set -u; echo $nothing")];
    crashes.push(("sh", "set -e; cat absent"));
    crashes.extend(has(&["node"]).then_some(("node", "null.length")));
    for (runtime, script) in crashes {
        folder.write("check", script);
        let line =
            folder.verdict(&["test", "-s", "echo 1", "--checker", &format!("{runtime} check")]);
        assert_says(&line, "FAIL", "crashed");
    }
}

#[test]
fn partial_credit_is_neither_accepted_nor_the_fault_of_the_jury() {
    let folder = Folder::answering_1(&[]);
    let judge = |solution| folder.verdict(&["test", "-s", solution, "--checker", "sh check"]);
    for status in [0, 3, 7, 50] {
        folder.write("check", format!("echo 'partially correct ({status})' >&2; exit {status}"));
        assert_says(&judge("echo 1"), "WA", "partially correct");
    }
    folder.write("check", "echo points 2.5 >&2; exit 7");
    assert_says(&judge("echo 1"), "WA", "points 2.5");
    folder.write("check", "read n < \"$2\"; echo points ${n:-0} >&2; exit 7");
    assert_says(&judge("echo 0.5"), "WA", "the right answer gets 1");
    assert_says(&judge("echo 1"), "AC", "points 1");
}

#[test]
fn points_count_only_as_a_number_and_with_their_own_status() {
    let folder = Folder::answering_1(&[]);
    let judge = |solution| folder.verdict(&["test", "-s", solution, "--checker", "sh check"]);
    folder.write("check", "read n < \"$2\"; echo points ${n:-0} >&2; exit 7");
    assert_says(&judge("echo inf"), "WA", "not known to be full marks");
    folder.write("check", "read n < \"$2\"; echo points ${n:-0} >&2; [ $n = 1 ] || exit 7");
    assert_says(&judge("echo 2"), "WA", "that is not full marks");
}

#[test]
fn a_checker_needs_no_answer_and_its_reason_fits_on_a_line() {
    let folder = Folder::with(&[("cases/1.in", "1\n")]);
    for (said, status, verdict, reason) in [
        ("a b c", 1, "WA", "a; b; c"),
        ("a b c d", 2, "PE", "d"),
        ("a", 4, "PE", "a"),
        ("a", 8, "PE", "a"),
    ] {
        folder.write("check", format!("printf '%s\\n' {said} >&2; exit {status}"));
        let line = folder.verdict(&["test", "-s", "cat", "--checker", "sh check"]);
        assert!(line["verdict"] == verdict && line["message"] == reason, "{line}");
    }
}

#[test]
fn a_helper_that_does_not_compile_shows_why() {
    let folder = Folder::answering_1(&[("checker.rs", "fn main() { undefined() }")]);
    let says = contains("cannot find function `undefined`");
    folder.judge(&["test", "-s", "echo 1"]).code(2).stdout(says);
}

#[test]
fn a_brute_that_prints_no_text_is_named() {
    let folder = Folder::with(&[("cases/1.in", "1\n"), ("brute", "printf '1\\377\\n'")]);
    let line = folder.verdict(&["test", "-s", "cat", "--brute", "sh brute"]);
    assert_says(&line, "FAIL", "the output of the brute sh brute");
}
