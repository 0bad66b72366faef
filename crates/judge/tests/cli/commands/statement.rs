//! `judge describe --statement`, which reads the description from the statement.

use crate::support::*;

const STATEMENT: &str = "Input
The first line contains an integer n (1≤n≤105). The second line contains n integers a1,a2,…,an (1≤ai≤109).
It is guaranteed that the pile can be 'split'' in two.
Output
Print any such split. Its absolute or relative error must not exceed 10−6.
Example
Input
2
5 5
Output
1
";
const DESCRIPTION: &str = "n in 1..1e5
a[n] in 1..1e9
# unchecked: It is guaranteed that the pile can be 'split\" in two.
";

fn with_statement(settings: &str) -> Folder {
    Folder::with(&[("problem.toml", settings), ("statement.txt", STATEMENT)])
}

#[test]
fn a_pasted_statement_gives_the_description_and_says_how_it_was_read() {
    let notes = contains("105 was read as 10^5; 109 was read as 10^9")
        .and(contains("it accepts the 1 sample"))
        .and(contains("`tolerance = 1e-6`"))
        .and(contains("add a checker"));
    let folder = with_statement("");
    folder
        .shell("judge describe --statement - < statement.txt")
        .success()
        .stdout(DESCRIPTION)
        .stderr(notes);
    assert_eq!(folder.read("problem.toml"), "");
}

#[test]
fn a_statement_needs_no_problem_and_may_be_saved_by_windows() {
    let folder = Folder::with(&[]);
    let text = format!("\u{feff}{}", STATEMENT.replace('\n', "\r\n"));
    folder.write("page.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.judge(&["describe", "--statement", "page.txt"]).success().stdout(DESCRIPTION);
}

#[test]
fn writing_sets_the_tolerance_unless_the_user_has() {
    let write = ["describe", "--statement", "statement.txt", "--write"];
    let folder = with_statement("time-limit = 3\n");
    folder.judge(&write).success();
    let written = format!("time-limit = 3\n\ntolerance = 1e-6\ninput = '''\n{DESCRIPTION}'''\n");
    assert_eq!(folder.read("problem.toml"), written);
    folder.judge(&write).code(2).stderr(contains("has a description already"));

    let folder = with_statement("tolerance = 1e-3\n");
    folder.judge(&write).success().stderr(contains("`tolerance = 1e-6`"));
    assert!(folder.read("problem.toml").starts_with("tolerance = 1e-3\n\ninput"));
}

#[test]
fn a_failure_repeats_what_is_unchecked_unless_the_input_is_a_sample() {
    let folder = with_statement("solution = 'echo 1'\nbrute = 'echo 2'\n");
    folder.judge(&["describe", "--statement", "statement.txt", "--write"]).success();
    let caveat = || contains("unchecked: It is guaranteed that the pile");
    folder.write("cases/1.in", "1\n7\n");
    folder.write("cases/1.out", "2\n");
    folder.judge(&["check", "cases/1.in", "cases/1.in"]).code(1).stdout(caveat().not());
    std::fs::remove_dir_all(folder.path("cases")).unwrap();
    folder.stress(5, &[]).code(1).stdout(caveat());
}

#[test]
fn a_case_that_does_not_fit_is_named_and_nothing_is_written() {
    let folder = with_statement("");
    folder.write("cases/1.in", "2\n1 2 3\n");
    let reason = contains("the input that starts \"2\\n1 2 3").and(contains("a[n] in 1..1e9"));
    folder.judge(&["describe", "--statement", "statement.txt", "--write"]).code(2).stderr(reason);
    assert_eq!(folder.read("problem.toml"), "");
}

#[test]
fn a_file_that_is_no_statement_is_refused() {
    let folder = Folder::with(&[("problem.toml", ""), ("notes.txt", "int main() {}")]);
    let refusal = contains("notes.txt").and(contains("does not look like a problem's statement"));
    folder.judge(&["describe", "--statement", "notes.txt"]).code(2).stderr(refusal);
    folder.judge(&["describe", "--statement", "gone.txt"]).code(2).stderr(contains("gone.txt"));
    folder.shell("yes | judge describe --statement -").code(2).stderr(contains("limit of 8 MB"));
}

#[test]
fn writing_replaces_the_commented_example_of_a_new_problem() {
    let folder =
        with_statement(&format!("# Mine.\n{}", include_str!("../../../templates/hints.toml")));
    folder.judge(&["describe", "--statement", "statement.txt", "--write"]).success();
    let written = format!("# Mine.\n\ntolerance = 1e-6\ninput = '''\n{DESCRIPTION}'''\n");
    assert_eq!(folder.read("problem.toml"), written);
}
