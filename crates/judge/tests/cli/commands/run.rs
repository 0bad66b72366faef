//! `judge run`, and `judge test --verbose`, which also shows what a program prints.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::*;

const DOUBLES: &str = "read n; echo \"read $n\" >&2; echo $((2 * n))";

fn doubling(files: &[(&str, &str)]) -> Folder {
    let usual = [
        ("problem.toml", "solution = 'sh main.sh'"),
        ("main.sh", DOUBLES),
        ("cases/sample-1.in", "\u{feff}4\r\n"),
        ("cases/sample-1.out", "8"),
    ];
    Folder::with(&[&usual, files].concat())
}

#[test]
fn the_input_is_a_case_a_file_or_a_stream() {
    let folder = doubling(&[("mine.txt", "5\r\n")]);
    for name in ["1", "sample-1", "cases/sample-1", "cases/sample-1.in"] {
        let run = folder.judge(&["run", name]).success().stdout("8\n");
        run.stderr(contains("read 4\n").and(contains("AC")).and(contains(" ms of 2 s")));
    }
    for line in ["judge run . mine.txt", "judge run < mine.txt", "cat mine.txt | judge run"] {
        folder.shell(line).success().stdout("10\n").stderr(contains("AC").not());
    }
    folder.judge(&["run", "sampel-1"]).code(2).stderr(contains("did you mean \"cases/sample-1\""));
}

#[test]
fn a_verdict_follows_where_one_is_known() {
    let folder = doubling(&[]);
    let wrong = || contains("WA").and(contains("expected \"7\", but found \"6\""));
    folder.shell("echo 3 | judge run --expect 7").code(1).stdout("6\n").stderr(wrong());
    folder
        .shell("echo 3 | judge run --brute \"sed 's/3/7/; s/4/8/; s/5/10/; s/1/2/'\"")
        .code(1)
        .stderr(wrong());
    folder
        .judge(&["run", "-s", "sh -c 'printf so; exit 3'"])
        .code(1)
        .stdout("so")
        .stderr(contains("RE"));
    folder
        .shell("echo | judge run -s 'sleep 999' --time-limit 0.01")
        .code(1)
        .stderr(contains("TLE"));
}

#[test]
fn lines_pass_both_ways_as_they_come_and_waiting_for_them_is_free() {
    let folder = Folder::with(&[("problem.toml", "kind = 'interactive'\ntime-limit = 0.05")]);
    let mut command = folder.command(&["run", "-s", "cat"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut judge = command.spawn().unwrap();
    let mut replies = BufReader::new(judge.stdout.take().unwrap()).lines();
    writeln!(judge.stdin.as_ref().unwrap(), "ping").unwrap();
    assert_eq!(replies.next().unwrap().unwrap(), "ping");
    // Longer than a program with this limit may sleep.
    std::thread::sleep(std::time::Duration::from_millis(700));
    judge.wait_with_output().unwrap().assert().success().stderr(contains("you play the judge"));
}

#[test]
fn two_streams_that_lead_to_one_place_keep_their_order() {
    let folder = Folder::with(&[("a.sh", "echo 1; echo 2 >&2; echo 3; echo 4 >&2")]);
    folder.shell("judge run -s 'sh a.sh' 2>&1").success().stdout(contains("1\n2\n3\n4\n"));
}

#[test]
fn test_shows_the_streams_of_a_case_that_passes_when_asked() {
    let folder = doubling(&[]);
    folder.judge(&["test"]).success().stdout(contains("read 4").not());
    folder.judge(&["test", "-v"]).success().stdout(contains("output    8\nstderr    read 4\n"));
}

#[test]
fn a_lone_source_runs_with_or_without_checks() {
    let source = "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 2) }";
    let folder = Folder::with(&[("main.rs", source)]);
    folder.judge(&["run", "main.rs"]).success().stdout("1\n");
    folder.judge(&["run", "--checked"]).code(1).stderr(contains("overflow").and(contains("RE")));
}

#[test]
fn a_file_based_solution_finds_its_input_and_its_output_is_shown() {
    let settings = "input-file = 'cow.in'\noutput-file = 'cow.out'";
    let folder = Folder::with(&[("problem.toml", settings)]);
    let copies = folder.shell("echo 7 | judge run -s 'cp cow.in cow.out' --expect 7");
    copies.success().stdout("7\n").stderr(contains("AC"));
    let prints = folder.shell("echo 7 | judge run -s 'cat cow.in' --expect 7");
    prints.code(1).stdout("7\n").stderr(contains("left no output file cow.out"));
}
