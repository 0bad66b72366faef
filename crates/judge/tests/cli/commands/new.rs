//! `judge new`, and its templates.

use std::process::Command;

use crate::support::*;

fn assert_template_echoes(language: &str) {
    let folder = Folder::with(&[]);
    folder.judge(&["new", "echo", "--lang", language]).success();
    ["in", "out"].iter().for_each(|end| folder.write(&format!("echo/cases/1.{end}"), "5\n"));
    folder.judge(&["-C", "echo", "test"]).success();
    assert!(!folder.path("echo/Cargo.toml").exists());
}

#[test]
fn the_rust_template_runs() {
    assert_template_echoes("rust");
}

#[test]
fn the_cpp_and_python_templates_run() {
    needs!("g++", "python3");
    ["cpp", "python"].into_iter().for_each(assert_template_echoes);
}

#[test]
fn the_other_templates_run() {
    needs!("gcc", "go", "javac", "java", "node");
    ["c", "go", "java", "js"].into_iter().for_each(assert_template_echoes);
}

#[test]
#[ignore = "Kotlin takes minutes to install, and a quarter of one to build anything"]
fn the_kotlin_template_runs() {
    assert_template_echoes("kotlin");
}

#[test]
fn in_a_workspace_it_makes_a_crate_that_cargo_and_judge_pick_up() {
    let manifest =
        "[workspace]\nresolver = '3'\nmembers = ['crates/problems/*']\n[workspace.lints]";
    let folder = Folder::with(&[("Cargo.toml", manifest), ("crates/problems/.keep", "")]);
    folder.judge(&["new", "1 A.B"]).success().stdout(contains("crates/problems/problem-1-a-b"));
    folder.write("crates/problems/problem-1-a-b/cases/1.in", "5\n");
    folder.write("crates/problems/problem-1-a-b/brute.rs", "fn main() { println!(\"5\") }");
    folder.judge(&["test"]).success().stdout(contains("1 AC"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["check", "--quiet", "--offline", "--target-dir", "target"])
        .current_dir(folder.path(""))
        .assert()
        .success()
        .stderr("");
}

#[test]
fn an_existing_folder_stays_as_it_is() {
    let folder = Folder::with(&[("mine/main.rs", "my work")]);
    folder.judge(&["new", "mine"]).code(2).stderr(contains("exists already"));
    assert_eq!(folder.read("mine/main.rs"), "my work");
}

#[test]
fn an_interactor_fails_until_it_is_filled_in() {
    needs!("python3");
    let folder = Folder::with(&[]);
    folder.judge(&["new", "p", "--interactive", "--lang", "python"]).success();
    folder.judge(&["test", "p"]).code(2).stderr(contains("what the interactor keeps secret"));
    folder.write("p/cases/1.in", "5\n");
    folder.judge(&["test", "p"]).code(2).stdout(contains("not filled in"));
    let template = folder.read("p/interactor.py");
    let (head, _) = template.split_once("raise").unwrap();
    folder.write("p/interactor.py", format!("{head}print(inp.int()); out.line()"));
    folder.judge(&["test", "p"]).success();
}

#[test]
fn new_takes_the_users_language_and_templates() {
    let settings = &format!("language = 'sh'\ntemplates = 'mine'\n{SHELL_ROW}");
    let folder = Folder::with(&[
        ("config/judge/judge.toml", settings),
        ("config/judge/mine/main.sh", "echo 1"),
        ("config/judge/mine/gen.sh", "echo $2"),
    ]);
    folder.judge_at_home(&["new", "p"]).success();
    folder.judge_at_home(&["-C", "p", "new", "--add", "brute,generator"]).success();
    assert_eq!([folder.read("p/brute.sh"), folder.read("p/generator.sh")], ["echo 1", "echo $2"]);
    folder.judge_at_home(&["test", "p"]).success();
    folder.write("p/brute.sh", "my work");
    folder.judge_at_home(&["new", "p", "--add", "brute"]).code(2).stderr(contains("already"));
    assert_eq!(folder.read("p/brute.sh"), "my work");
}

#[test]
fn a_generator_works_at_once_and_a_checker_accepts_nothing_until_it_is_filled_in() {
    needs!("g++", "python3");
    for language in ["cpp", "python", "rust"] {
        let folder = Folder::answering_1(&[("problem.toml", "solution = 'echo 1'")]);
        folder.judge(&["new", "--add", "generator,checker", "--lang", language]).success();
        folder.judge(&["gen", "--size", "1"]).success().stdout("1\n1\n");
        let test = folder.judge(&["test", "--cases", "cases"]);
        test.code(2).stdout(contains("FAIL").and(contains("not filled in")));
    }
}
