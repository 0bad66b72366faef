//! `why` on a failure that is not a wrong answer.

use crate::support::*;

const WHY: [&str; 5] = ["why", "--seed", "1", "--time", "300"];

fn lines(result: &Value) -> Vec<u64> {
    result["suspects"].as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap()).collect()
}

#[test]
fn a_crash_gives_its_line_and_that_of_the_array() {
    needs!("python3");
    let text = "counts = [0] * 9\n\ndef add(n):\n    counts[n] += 1\n\nadd(int(input()))\n";
    let result =
        Folder::with(&[("problem.toml", "input = 'n in 1..9'"), ("main.py", text)]).json(&WHY, 1);
    assert_eq!(lines(&result), [4, 1, 6], "{result}");
    assert!(result["suspects"][0]["file"].as_str().unwrap().ends_with("/main.py"));
}

#[test]
fn a_crash_is_told_at_once_and_then_traced_back_by_edits() {
    needs!("python3");
    let text = "n = int(input())\nnumbers = list(range(n))\n\nprint(numbers[n])\n";
    let settings = "input = 'n in 1..9'\nbrute = 'cat'";
    let folder = Folder::with(&[("problem.toml", settings), ("main.py", text)]);
    folder.judge(&WHY).code(1).stderr(contains("main.py:4: It crashes here: IndexError")).stdout(
        is_match(r"(?s)main.py:2 .*numbers = list\(range\(n \+ 1\)\).*main.py:4 ").unwrap(),
    );
}

#[test]
fn a_finding_of_the_checked_build_gives_its_line() {
    needs!("gcc");
    let text = "#include <stdio.h>\nint main() {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\", n * n);\n}\n";
    let result =
        Folder::with(&[("problem.toml", "input = 'n in 1..10^9'"), ("main.c", text)]).json(&WHY, 1);
    assert_eq!(lines(&result), [5, 3], "{result}");
}

#[test]
fn an_exit_with_no_report_gives_the_last_statement() {
    needs!("python3");
    let text = "import os\nif input() == '3':\n    os._exit(4)\nprint(1)\n";
    let result =
        Folder::with(&[("problem.toml", "input = 'n in 1..9'"), ("main.py", text)]).json(&WHY, 1);
    assert_eq!(lines(&result), [3], "{result}");
}

#[test]
fn a_time_out_gives_the_line_where_the_time_goes_and_how_that_grows() {
    needs!("python3");
    // The busiest line runs no more often than the others.
    let text = "input()\nseen = []\nfor x in input().split():\n    y = int(x)\n    seen.append(y)\n    z = seen.count(y)\nprint(z)\n";
    let settings = "time-limit = 1\ninput = '''\nn in 1..2e5\na[n] in 1..10^9\n'''";
    let input = format!("200000\n{}\n", (1..=200_000).join(" "));
    let folder =
        Folder::with(&[("problem.toml", settings), ("main.py", text), ("cases/big.in", &input)]);
    let result = folder.json(&["why", "--time", "8", "big"], 1);
    assert_eq!(lines(&result).first(), Some(&6), "{result}");
}

#[test]
fn a_loop_that_never_ends_is_named() {
    let text = "fn main() {\n    let mut n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n    while n != 1 {\n        n = std::hint::black_box(n / 2);\n    }\n}\n";
    let folder = Folder::with(&[
        ("problem.toml", "time-limit = 0.2\ninput = 'n in 0..9'"),
        ("main.rs", text),
    ]);
    let result = folder.json(&WHY, 1);
    assert_eq!(lines(&result), [4], "{result}");
    assert!(result["notes"].to_string().contains("a loop may never end"), "{result}");
}

#[test]
fn a_program_with_no_source_is_said_to_have_no_lines() {
    let folder = Folder::with(&[(
        "problem.toml",
        "input = 'n in 1..9'\nsolution = 'echo 1'\nbrute = 'cat'",
    )]);
    folder.stress(20, &[]).code(1).stdout(contains("why").not());
    folder.judge(&WHY).code(1).stdout(contains("cannot be traced"));
}
