//! Finding a problem and its programs: by letter, side by side, or with nearly the right name.

use crate::support::*;

const SHELL: (&str, &str) = ("judge.toml", SHELL_ROW);

fn cases_of(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let lines = json_lines(&folder.judge(&[arguments, &["--json"]].concat()).success());
    lines
        .iter()
        .map(|line| format!("{} {}", line["problem"], line["case"]).replace('"', ""))
        .collect()
}

#[test]
fn a_letter_works_in_the_contest_beside_it_and_above_it() {
    let folder = Folder::with(&[SHELL, ("round/judge.toml", "")]);
    for letter in ["a", "b"] {
        for (file, text) in
            [("problem.toml", ""), ("main.sh", "cat"), ("cases/1.in", "1"), ("cases/1.out", "1")]
        {
            folder.write(&format!("round/{letter}/{file}"), text);
        }
    }
    for (place, name) in [("round", "b"), ("round", "B"), ("round/a", "b"), (".", "b")] {
        assert_eq!(cases_of(&folder, &["-C", place, "test", name]), ["b cases/1"]);
    }
    folder.judge(&["-C", "round", "run", "b", "1"]).success().stdout("1\n");
    folder.write("other/judge.toml", "");
    folder.write("other/b/problem.toml", "");
    folder.judge(&["test", "b"]).code(2).stderr(contains("could be other/b or round/b"));
}

#[test]
fn solutions_side_by_side_each_find_their_own_cases_and_helpers() {
    let folder =
        Folder::with(&[SHELL, ("a.sh", "echo a"), ("c.sh", "echo c"), ("c1.sh", "echo c1")]);
    for (case, answer) in [("a", "a"), ("tests/a/x", "a"), ("c2", "c"), ("c1-1", "c1")] {
        folder.write(&format!("{case}.in"), "");
        folder.write(&format!("{case}.out"), answer);
    }
    assert_eq!(cases_of(&folder, &["test"]), ["a a", "a x", "c c2", "c1 c1-1"]);
    assert_eq!(cases_of(&folder, &["test", "c"]), ["c c2"]);
    assert_eq!(cases_of(&folder, &["test", "c.sh"]), ["c c2"]);
    folder.judge(&["source", "c"]).success().stdout("echo c");
    folder.write("a_brute.sh", "read x; echo ${x:-a}");
    folder.shell("echo z | judge run a").code(1).stderr(contains("expected \"z\""));
}

#[test]
fn new_can_put_the_solution_beside_its_folder() {
    let folder = Folder::with(&[("judge.toml", "layout = 'side-by-side'"), ("b.rs", "my work")]);
    ["a", "b"].into_iter().for_each(|name| drop(folder.judge(&["new", name]).success()));
    assert_eq!(folder.read("b.rs"), "my work");
    assert!(!folder.path("a/main.rs").exists());
    folder.shell("echo 5 | judge run a --keep --expect 5").success().stdout("5\n");
    assert_eq!(cases_of(&folder, &["test", "a"]), ["a cases/own"]);
}

#[test]
fn a_near_miss_gets_a_hint() {
    let folder = Folder::answering_1(&[SHELL, ("sol.sh", "echo 1"), ("BruteForce.sh", "")]);
    let hints = contains("if sol.sh is the solution, rename it to main.sh")
        .and(contains("if BruteForce.sh is the brute, rename it to brute.sh"));
    folder.judge(&["test"]).code(2).stderr(hints);
    folder.write("Brute.sh", "echo 1");
    folder.judge(&["test", "-s", "sol.sh"]).success().stderr("");
}

#[test]
fn a_solution_in_another_language_needs_no_deleting_of_the_template() {
    let folder = Folder::with(&[SHELL]);
    folder.judge(&["new", "p"]).success();
    folder.write("p/main.sh", "echo mine");
    folder.judge(&["run", "p"]).success().stdout("mine\n");
    folder.write("p/main.rs", "// begun");
    folder.write("p/main.c", "// begun");
    folder.judge(&["run", "p"]).code(2).stderr(contains("could be main.c or main.rs or main.sh"));
}

#[test]
fn a_filter_of_another_name_gets_a_hint() {
    let files =
        [SHELL, ("problem.toml", "input = 'n in 1..5'"), ("main.sh", ""), ("my-filter.sh", "")];
    let hint = "if my-filter.sh is the filter, rename it to filter.sh";
    Folder::with(&files).judge(&["gen"]).success().stderr(contains(hint));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    Folder::with(&[])
        .judge(&["test", "minesweper"])
        .code(2)
        .stderr(contains("did you mean \"minesweeper\"?"));
}

#[test]
fn a_folder_with_its_own_solution_and_cases_is_not_its_parents() {
    let files = [
        ("problem.toml", ""),
        ("sub/main.rs", "fn main() {}"),
        ("sub/test/1.in", ""),
        ("sub/test/1.out", "1"),
    ];
    Folder::with(&files).judge(&["-C", "sub", "test"]).code(1).stdout(contains("WA  sub"));
}

#[test]
fn of_two_files_for_one_role_neither_is_guessed() {
    for (first, second, flag) in [
        ("main.py", "main.rs", "--solution"),
        ("checker.py", "checker.rs", "--checker"),
        ("main.cpp", "main.js", "--solution"),
    ] {
        let folder = Folder::answering_1(&[(first, ""), (second, "")]);
        if flag == "--checker" {
            folder.write("problem.toml", "solution = 'echo 1'");
        }
        folder.judge(&["test"]).code(2).stderr(contains(format!("could be {first} or {second}")));
        let program = if flag == "--checker" { "sh -c 'grep -qx 1 $2' -" } else { "echo 1" };
        folder.judge(&["test", flag, program]).success();
    }
}
