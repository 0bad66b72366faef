//! The last failure has a short name, for `run` and for a debugger.

use crate::support::*;

const SETTINGS: (&str, &str) = ("problem.toml", "input = 'n in 1..9'\nbrute = 'cat'");
const PYTHON: (&str, &str) = ("main.py", "n = int(input())\nprint(min(n, 6))\n");

#[test]
fn run_takes_the_last_failure_whether_it_was_remembered_or_kept() {
    needs!("python3");
    for flags in [&[][..], &["--keep"]] {
        let folder = Folder::with(&[SETTINGS, PYTHON]);
        folder
            .judge(&["run", "last"])
            .code(2)
            .stderr(contains("no failure of this solution is saved"));
        folder.stress(100, flags).code(1);
        folder.judge(&["run", "last"]).code(1).stdout("6\n").stderr(contains(r#"expected "7""#));
    }
}

#[test]
fn it_takes_the_failure_of_a_draft_too() {
    needs!("python3");
    let folder =
        Folder::with(&[("problem.toml", "input = 'n in 1..9  # seen'\nbrute = 'cat'"), PYTHON]);
    folder.stress(100, &[]).code(1);
    folder.judge(&["run", "last"]).code(1).stdout("6\n");
}

#[test]
fn run_plays_the_last_failure_of_an_interactive_problem() {
    needs!("python3");
    let example = |name: &str| {
        std::fs::read_to_string(in_checkout(&format!("docs/examples/guess-the-number/{name}")))
            .unwrap()
    };
    let folder = Folder::with(&[
        ("problem.toml", &example("problem.toml")),
        ("interactor.py", &example("interactor.py")),
        ("search.py", "print('! 1')"),
    ]);
    folder.stress(100, &[]).code(1);
    folder.judge(&["run", "last"]).code(1).stdout(contains("> ! 1\n")).stderr(contains("WA"));
}

#[test]
fn pdb_reads_its_commands_while_the_program_reads_the_failure() {
    needs!("python3");
    let folder = Folder::with(&[SETTINGS, PYTHON]);
    folder.stress(100, &[]).code(1);
    folder
        .shell("printf 'next\\np n * 1000\\nquit\\n' | judge debug")
        .success()
        .stdout(contains("7000"));
    assert!(folder.leftovers().is_empty());
}

#[test]
fn gdb_gets_a_build_with_names_and_the_failure_as_input() {
    needs!("gcc", "gdb");
    let text = "#include <stdio.h>\nint main() {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\", n < 7 ? n : 6);\n}\n";
    let folder = Folder::with(&[SETTINGS, ("main.c", text)]);
    folder.stress(100, &[]).code(1);
    folder
        .shell("printf 'next\\nprint n * 1000\\nquit\\n' | judge debug")
        .success()
        .stdout(contains("= 7000"));
}

#[test]
fn a_language_without_a_debugger_is_named() {
    let folder = Folder::answering_1(&[("problem.toml", SHELL_ROW), ("main.sh", "echo 2")]);
    folder.judge(&["debug", "1"]).code(2).stderr(contains("no debugger is known for sh"));
}
