//! Building source files.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

fn assert_builds_or_not(file: &str, text: &str) {
    Folder::answering_1(&[(file, text)]).judge(&["test", "-s", file]).success();
    Folder::answering_1(&[(file, &format!("{text} )"))])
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
fn go() {
    if has(&["go"]) {
        assert_builds_or_not(
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }",
        );
    }
}

#[test]
fn javascript() {
    if has(&["node"]) {
        assert_builds_or_not("a.js", "console.log(1)");
    }
}

#[test]
#[ignore = "Kotlin takes minutes to install, and a quarter of one to build anything"]
fn kotlin() {
    assert_builds_or_not("a.kt", "fun main() { println(1) }");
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
fn checked_builds_catch_overflow() {
    let folder = Folder::answering_1(&[(
        "main.rs",
        "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 2) }",
    )]);
    folder.judge(&["test"]).success();
    folder.judge(&["test", "--checked"]).code(1).stdout(contains("overflow"));
}

#[test]
fn checked_builds_of_cpp_have_sanitizers() {
    if has(&["g++"]) {
        let folder = Folder::answering_1(&[(
            "main.cpp",
            "#include <cstdio>\nint main() { volatile int n = 2147483647; n = n + 1; puts(\"1\"); }",
        )]);
        folder.judge(&["test"]).success();
        folder.judge(&["test", "--checked"]).code(1).stdout(contains("signed integer overflow"));
    }
}

#[test]
fn a_missing_compiler_is_named_with_what_needs_it() {
    let folder = Folder::answering_1(&[("main.cpp", "")]);
    folder
        .command(&["test"])
        .env("PATH", "")
        .assert()
        .code(2)
        .stderr(contains("main.cpp needs g++, which is not installed"));
}

#[test]
fn a_wrapper_that_finds_no_compiler_is_no_fault_of_the_solution() {
    let folder = Folder::answering_1(&[("main.rs", ""), ("wrapper.sh", "exec ./missing")]);
    let test = folder.judge(&["test", "--compile", "rust=sh wrapper.sh"]);
    test.code(2).stderr(contains("the compiler of main.rs cannot start"));
}

#[test]
fn source_copies_and_minds_the_size_limit() {
    use std::os::unix::fs::PermissionsExt;
    let main = "fn main() { println!(\"1\") }\n";
    let folder = Folder::answering_1(&[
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
fn source_refuses_a_program_that_leans_on_a_neighbour() {
    if has(&["node"]) {
        let main = "console.log(require('./part.js'))";
        let folder = Folder::answering_1(&[("main.js", main), ("part.js", "module.exports = 1")]);
        folder.judge(&["test"]).success();
        folder.judge(&["source"]).code(1).stdout("").stderr(contains("Cannot find module"));
    }
}

#[test]
fn a_comment_in_another_encoding_is_only_bytes() {
    if has(&["g++"]) {
        let big5 = b"// \xa4\xa4\xa4\xe5 \n#include <cstdio>\nint main() { puts(\"1\"); }\n";
        let folder = Folder::answering_1(&[]);
        folder.write("main.cpp", big5);
        folder.judge(&["source"]).success().stdout(&big5[..]);
    }
}

#[test]
fn a_compile_command_starts_from_problem_toml() {
    if has(&["g++"]) {
        let folder = Folder::answering_1(&[
            ("problem.toml", "compile.cpp = 'g++ -I lib'"),
            ("lib/one.h", "#include <cstdio>\n#define ONE \"1\""),
            ("src/main.cpp", "#include <one.h>\nint main() { puts(ONE); }"),
        ]);
        folder.judge(&["-C", "cases", "test"]).success();
    }
}

#[test]
fn an_interpreter_command_is_run_as_written() {
    if has(&["python3"]) {
        for command in ["env X=1 PYTHONPATH=lib python3", "sh wrapper.sh"] {
            let folder = Folder::answering_1(&[
                ("problem.toml", &format!("compile.python = '{command}'")),
                ("wrapper.sh", "X=1 PYTHONPATH=$(dirname \"$0\")/lib exec python3 \"$@\""),
                ("lib/mine.py", "import os\nX = os.environ['X']"),
                ("src/main.py", "import mine\nprint(mine.X)"),
            ]);
            folder.judge(&["test"]).success();
        }
    }
}

#[test]
fn a_new_language_is_a_row_of_settings() {
    let row =
        "[languages.shell]\nextensions = ['sh']\nbuild = 'sh -n {source}'\nrun = 'sh {source}'";
    let folder = Folder::answering_1(&[("problem.toml", row), ("main.sh", "echo 1")]);
    folder.judge(&["test"]).success();
    folder.write("main.sh", "echo 1; fi");
    assert_says(&folder.verdict(&["test"]), "CE", "main.sh");
    folder.write("problem.toml", "\n[languages.shell]\nextensions = ['sh']");
    folder.judge(&["test"]).code(2).stderr(contains("line 2").and(contains("`run`")));
}

#[test]
fn a_compiler_that_never_ends_is_stopped() {
    let settings = "compile.rust = 'sh hang.sh'\nlanguages.rust.build-time-limit = 0.2";
    let folder = Folder::answering_1(&[
        ("problem.toml", settings),
        ("hang.sh", "sleep 999"),
        ("main.rs", ""),
    ]);
    assert_says(&folder.verdict(&["test"]), "CE", "the compiler was still asleep");
}

#[test]
fn a_compiler_does_not_outlive_judge() {
    for signal in ["TERM", "KILL"] {
        let hang = "echo $$ > pid; exec sleep 999";
        let folder = Folder::answering_1(&[("hang.sh", hang), ("main.rs", "")]);
        let mut running = folder.start(&["test", "--compile", "rust=sh hang.sh"]);
        wait_until(|| folder.read("pid").ends_with('\n'));
        running.signal(signal);
        wait_until(|| !is_alive(&folder));
    }
}
