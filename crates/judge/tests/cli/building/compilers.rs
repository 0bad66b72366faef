//! Compile commands of one's own, warnings, and compilers that are missing or hang.

use crate::support::*;

#[test]
fn a_compile_command_starts_from_problem_toml() {
    needs!("g++");
    let folder = Folder::answering_1(&[
        ("problem.toml", "compile.cpp = 'g++ -I lib'"),
        ("lib/one.h", "#include <cstdio>\n#define ONE \"1\""),
        ("src/main.cpp", "#include <one.h>\nint main() { puts(ONE); }"),
    ]);
    folder.judge(&["-C", "cases", "test"]).success();
}

#[test]
fn an_interpreter_command_is_run_as_written() {
    needs!("python3");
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

#[test]
fn a_warning_is_shown_once_and_fails_nothing() {
    let folder = Folder::answering_1(&[("main.rs", "fn main() { let idle = 0; print!(\"1\") }")]);
    let folder = folder.with_own_cache();
    folder.judge(&["test"]).success().stderr(contains("unused variable: `idle`"));
    folder.judge(&["test"]).success().stderr(contains("unused").not());
}
