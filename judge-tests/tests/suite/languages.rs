//! Building source files.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

fn problem(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[files, &[("cases/1.in", "\n"), ("cases/1.out", "1\n")]].concat())
}

fn assert_builds_or_not(file: &str, text: &str) {
    problem(&[(file, text)]).judge(&["test", "-s", file]).success();
    problem(&[(file, &format!("{text} )"))])
        .judge(&["test", "-s", file])
        .code(1)
        .stdout(contains("CE").and(contains("compiler")));
}

#[test]
fn rust() {
    assert_builds_or_not("a b.rs", "fn main() { println!(\"1\") }");
}

#[test]
fn c() {
    if has(&["gcc"]) {
        assert_builds_or_not("a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    }
}

#[test]
fn python() {
    if has(&["python3"]) {
        assert_builds_or_not("a.py", "print(1)");
    }
}

#[test]
fn java() {
    if has(&["javac", "java"]) {
        assert_builds_or_not(
            "a.java",
            "public class Main { public static void main(String[] a) { System.out.println(1); } }",
        );
    }
}

#[test]
fn the_cpp_baselines_are_accepted() {
    if has(&["g++"]) {
        for problem in ["artillery-battery", "minesweeper", "tower-of-hanoi"] {
            let baseline = in_checkout(&format!("judge-tests/baselines/{problem}.cpp"));
            Folder::with(&[])
                .judge(&["test", problem, "-s", &baseline, "--time-limit", "30"])
                .success();
        }
    }
}

#[test]
fn a_build_is_made_once_until_a_file_of_it_changes() {
    let config = "[compile]\nrust = 'sh logged.sh'";
    let main = "mod part; fn main() { println!(\"{}\", part::N) }";
    let folder = problem(&[
        ("problem.toml", config),
        ("logged.sh", "echo >> builds; rustc \"$@\""),
        ("main.rs", main),
    ]);
    for (number, status, builds) in [(1, 0, 1), (1, 0, 1), (2, 1, 2), (1, 0, 2)] {
        folder.write("part.rs", format!("pub const N: u8 = {number};"));
        folder.command(&["test"]).env("JUDGE_CACHE", folder.path("cache")).assert().code(status);
        assert_eq!(folder.read("builds").len(), builds);
    }
    folder.judge(&["source"]).code(1).stdout("").stderr(contains("not fit to paste"));
}

#[test]
fn checked_builds_catch_overflow() {
    let folder =
        problem(&[("main.rs", "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 2) }")]);
    folder.judge(&["test"]).success();
    folder.judge(&["test", "--checked"]).code(1).stdout(contains("overflow"));
}

#[test]
fn checked_builds_of_cpp_have_sanitizers() {
    if has(&["g++"]) {
        let folder = problem(&[(
            "main.cpp",
            "#include <cstdio>\nint main() { volatile int n = 2147483647; n = n + 1; puts(\"1\"); }",
        )]);
        folder.judge(&["test"]).success();
        folder.judge(&["test", "--checked"]).code(1).stdout(contains("signed integer overflow"));
    }
}

#[test]
fn a_missing_compiler_is_named_with_what_needs_it() {
    let folder = problem(&[("main.cpp", "")]);
    folder
        .command(&["test"])
        .env("PATH", "")
        .assert()
        .code(2)
        .stderr(contains("main.cpp needs g++, which is not installed"));
}

#[test]
fn source_copies_and_minds_the_size_limit() {
    use std::os::unix::fs::PermissionsExt;
    let main = "fn main() { println!(\"1\") }\n";
    let folder = problem(&[
        ("problem.toml", "url = 'https://www.codechef.com/x'"),
        ("main.rs", main),
        ("bin/pbcopy", "#!/bin/sh\ncat > copied"),
    ]);
    fs::set_permissions(folder.path("bin/pbcopy"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    folder.command(&["source", "--copy"]).env("PATH", path).assert().success().stdout("");
    assert_eq!(folder.read("copied"), main);
    folder.write("main.rs", main.to_owned() + &"\n".repeat(50_000));
    folder
        .judge(&["source"])
        .code(1)
        .stdout("")
        .stderr(contains("over the limit of 50000 on CodeChef"));
}

#[test]
fn a_file_saved_during_a_build_does_not_leave_a_stale_one() {
    let saving = "rustc \"$@\" && { grep -q 2 part.rs || echo 'pub const N: u8 = 2;' > part.rs; }";
    let main = "mod part; fn main() { println!(\"{}\", part::N) }";
    let folder =
        problem(&[("saving.sh", saving), ("main.rs", main), ("part.rs", "pub const N: u8 = 1;")]);
    let mut test = folder.command(&["test", "--compile", "rust=sh saving.sh"]);
    test.env("JUDGE_CACHE", folder.path("cache")).assert().code(1).stdout(contains("found \"2\""));
}
