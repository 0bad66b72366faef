//! Case files and `problem.toml`, as people really save them.

use itertools::Itertools;
use predicates::str::contains;

use crate::support::*;

const FIELD: &str = "1 2\n.*\n1 1\n.\n0 0\n";
const HINTS: &str = "Field #1:\n1*\n\nField #2:\n0\n";

fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let plain = [
        text.replace('\n', "\r\n"),
        text.replace('\n', " \n"),
        text.trim_end().into(),
        windows.clone(),
    ];
    plain
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn the_way_cases_were_saved_changes_no_verdict() {
    let folder = Folder::with(&[("problem.toml", "compare = 'exact'")]);
    for (index, (input, answer)) in savings(FIELD).into_iter().zip(savings(HINTS)).enumerate() {
        folder.write(&format!("cases/deep/{index}.in"), input);
        folder.write(&format!("cases/deep/{index}.ans"), answer);
    }
    for problem in ["minesweeper", "."] {
        folder
            .judge(&["test", problem, "--cases", "cases", "-s", binary("minesweeper")])
            .success()
            .stdout(contains("6 AC"));
    }
}

#[test]
fn the_way_problem_toml_was_saved_changes_nothing() {
    for saved in savings("time-limit = 1.5\ninput = '''\nrepeat 2:\n  n in 7..7\n'''\n") {
        let folder = Folder::with(&[]);
        folder.write("problem.toml", saved);
        folder.judge(&["gen"]).success().stdout("7\n7\n");
    }
}

#[test]
fn a_bad_case_is_not_blamed_on_the_solution() {
    let folder =
        Folder::with(&[("a.in", FIELD), ("a.out", &format!("{HINTS}\n")), ("b.in", "1 101\n")]);
    folder.write("c.in", b"1 1\n\xff\n");
    let lines = json_lines(
        &folder
            .judge(&["test", "minesweeper", "--cases", ".", "-s", binary("minesweeper"), "--json"])
            .code(2),
    );
    assert_says(&lines[0], "FAIL", "a.out disagrees with the verifier");
    assert_says(&lines[1], "FAIL", "line 1, column 3: expected m, an integer from 1 to 100");
    assert_says(&lines[2], "FAIL", "c.in, line 2");
}

#[test]
fn a_case_that_nothing_can_check_is_not_accepted() {
    let run =
        Folder::with(&[("cases/1.in", "1\n")]).judge(&["test", "-s", "cat", "--json"]).code(2);
    assert_says(&last_json(&run), "FAIL", "nothing can check this case");
}

#[test]
fn the_layouts_of_other_tools_are_found() {
    let files = [
        "test/a.in",
        "test/a.out",
        "data/sample/b.in",
        "data/sample/b.ans",
        "data/secret/x/c.in",
        "data/secret/x/c.ans",
        "tests/01",
        "tests/01.a",
    ];
    let run = Folder::with(&files.map(|file| (file, "1\n")))
        .judge(&["test", "-s", "cat", "--json"])
        .success();
    assert_eq!(
        json_lines(&run).iter().map(|line| line["case"].as_str().unwrap()).join(" "),
        "data/sample/b data/secret/x/c test/a tests/01"
    );
}

#[test]
fn problem_toml_chooses_the_comparison() {
    let trials = [
        ("", "Yes\n0.5", "AC"),
        ("compare = 'lines'", "Yes\n0.5", "PE"),
        ("compare = 'exact'", "Yes 0.5 ", "PE"),
        ("compare = 'ignore-case'", "YES 0.5", "AC"),
        ("compare = 'float'", "Yes 0.5000001", "AC"),
        ("absolute-tolerance = 0.1", "Yes 0.59", "AC"),
        ("relative-tolerance = 0.1", "Yes 0.59", "WA"),
        ("relative-tolerance = 0.1", "Yes 0.54", "AC"),
        ("tolerance = 1e-9", "Yes 0.5000001", "WA"),
    ];
    for (config, output, verdict) in trials {
        let folder = Folder::with(&[
            ("problem.toml", config),
            ("1.in", ""),
            ("1.out", "Yes 0.5\n"),
            ("mine", output),
        ]);
        assert_says(&last_json(&folder.judge(&["check", "1.in", "mine", "--json"])), verdict, "");
    }
}

#[test]
fn a_mistake_in_problem_toml_is_located() {
    let mistakes = [
        ("\ntime_limit = 1", "line 2: unknown key \"time_limit\"; did you mean \"time-limit\"?"),
        ("time-limit = -1", "line 1: time-limit: expected seconds"),
        ("memory-limit = '256 MB'", "line 1, column 16"),
        ("compare = 'words'", "expected one of `tokens`"),
        ("\ncompile.pyton = 'pypy3'", "line 2: compile: unknown language \"pyton\""),
        ("url = ", "line 1"),
        ("verifier = 'minesweeper'\ncompare = 'tokens'", "remove `compare`"),
        ("solution = 'absent.cpp'", "there is no file or command named absent.cpp"),
    ];
    for (config, words) in mistakes {
        Folder::with(&[("problem.toml", config)]).judge(&["test"]).code(2).stderr(contains(words));
    }
}

#[test]
fn paths_start_from_problem_toml_and_a_subfolder_needs_no_name() {
    let files = [
        ("p/problem.toml", "solution = 'sh bin/a.sh'"),
        ("p/bin/a.sh", "cat"),
        ("p/cases/1.in", "1"),
        ("p/cases/1.out", "1"),
    ];
    let folder = Folder::with(&files);
    folder.judge(&["test", "p"]).success();
    folder.judge(&["-C", "p/cases", "test"]).success();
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
fn an_ans_file_comes_before_an_out_file() {
    let files = [("data/1.in", "7"), ("data/1.out", "7"), ("data/1.ans", "2")];
    Folder::with(&files).judge(&["test", "-s", "cat"]).code(1);
}

#[test]
fn of_two_solutions_neither_is_guessed() {
    let folder = Folder::with(&[
        ("main.rs", ""),
        ("main.py", ""),
        ("cases/1.in", "1"),
        ("cases/1.out", "1"),
    ]);
    folder.judge(&["test"]).code(2).stderr(contains("could be main.py or main.rs"));
    folder.judge(&["test", "-s", "cat"]).success();
}

#[test]
fn spaces_at_the_end_of_a_line_reach_the_programs_unless_they_mean_nothing() {
    let length = "sh -c 'IFS= read -r line; echo ${#line}'";
    let folder = Folder::with(&[("cases/1.in", "ab  \r\n"), ("cases/1.out", "4")]);
    folder.judge(&["test", "-s", length, "--validator", "grep -q ' $'"]).success();
    folder.write("problem.toml", "input = 's[2] in \"ab\"'");
    assert_says(&folder.verdict(&["test", "-s", length, "--cases", "cases"]), "WA", "found \"2\"");
}

#[test]
fn an_exact_copy_of_the_answer_is_accepted() {
    let folder = Folder::with(&[("problem.toml", "compare = 'exact'"), ("cases/1.in", "")]);
    for (answer, verdict) in [("1", "AC"), ("1\n", "PE")] {
        folder.write("cases/1.out", answer);
        assert_says(&folder.verdict(&["test", "-s", "printf 1"]), verdict, "");
    }
}

#[test]
fn a_leading_blank_line_is_accepted_with_one_note() {
    let folder = Folder::answering_1(&[("cases/2.in", ""), ("cases/2.out", "1")]);
    let note = || contains("starts with a blank line");
    folder.judge(&["test", "-s", "printf '\\n1'"]).success().stderr(note().count(1));
    folder.judge(&["test", "-s", "echo 1"]).success().stderr(note().count(0));
    let wanted = Folder::with(&[("cases/1.in", ""), ("cases/1.out", "\n1\n")]);
    wanted.judge(&["test", "-s", "printf '\\n1 '"]).success().stderr(note().count(0));
}

#[test]
fn a_pipe_or_a_broken_link_fails_only_its_own_case() {
    let folder = Folder::answering_1(&[("cases/2.in", ""), ("cases/4.in", "")]);
    folder.shell("cd cases; mkfifo 2.out 5.in; ln -s gone 3.in; ln -s gone 4.out; ln -s gone x; ln -s . loop").success();
    let lines = json_lines(&folder.judge(&["test", "-s", "echo 1", "--json"]).code(2));
    assert_eq!(lines.len(), 5);
    assert_says(&lines[0], "AC", "");
    assert_says(&lines[1], "FAIL", "2.out is not a regular file");
    assert_says(&lines[2], "FAIL", "3.in is a link that leads nowhere");
    assert_says(&lines[3], "FAIL", "4.out is a link that leads nowhere");
    assert_says(&lines[4], "FAIL", "5.in is not a regular file");
}
