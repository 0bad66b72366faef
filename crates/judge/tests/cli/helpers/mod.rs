//! Brutes, checkers, generators and filters that users write.

mod brutes;
mod checkers;
mod doubts;
mod filters;
mod functions;
mod generators;

use crate::support::*;

/// The generator prints its size, and every other program agrees with `cat`, until one is replaced.
fn stress_with(role: &str, script: &str) -> Assert {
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
    folder.stress(40, &["--json"])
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
fn a_helper_that_does_not_compile_shows_why() {
    let folder = Folder::answering_1(&[("checker.rs", "fn main() { undefined() }")]);
    let says = contains("cannot find function `undefined`");
    folder.judge(&["test", "-s", "echo 1"]).code(2).stdout(says);
}
