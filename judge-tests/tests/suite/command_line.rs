//! The commands, on the built-in problems, from a folder outside the checkout.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

const TOUR: [(&str, &str); 3] =
    [("in", "2 2 2 2\n"), ("right", "1 1\n1 2\n2 1\n2 2\n"), ("wrong", "1 1\n2 2\n1 2\n2 1\n")];

#[test]
fn the_installed_problems_are_those_of_the_checkout() {
    let built_in = entries("crates/judge/builtin");
    assert_eq!(
        built_in.iter().map(|folder| name(folder)).collect_vec(),
        verifier::all().iter().map(|known| known.name()).collect_vec()
    );
    let listed = Folder::with(&[]).judge(&["list"]).success();
    insta::assert_snapshot!(stdout(&listed));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    Folder::with(&[])
        .judge(&["test", "minesweper"])
        .code(2)
        .stderr(contains("did you mean \"minesweeper\"?"));
}

#[test]
fn nothing_to_run_is_an_error() {
    let folder = Folder::with(&[("empty/readme", "")]);
    folder.judge(&["test"]).code(2).stderr(contains("there is no problem here"));
    folder.judge(&["test", "kings-tour"]).code(2).stderr(contains("--solution"));
    folder
        .judge(&["test", "kings-tour", "-s", "cat", "--cases", "empty"])
        .code(2)
        .stderr(contains("nothing to run"));
}

#[test]
fn wrong_usage_has_status_2() {
    for flags in
        [["--shard", "3/2"], ["--jobs", "0"], ["--time-limit", "nan"], ["--memory-limit", "0"]]
    {
        Folder::with(&[])
            .judge(&["test", "kings-tour", "-s", "cat", flags[0], flags[1]])
            .code(2)
            .stderr(contains(flags[0]));
    }
}

#[test]
fn json_has_a_line_for_each_case_and_shards_divide_them() {
    let cases = |shard| {
        let arguments =
            ["test", "ada-bishop", "-s", binary("ada-bishop"), "--json", "--shard", shard];
        let lines = json_lines(&Folder::with(&[]).judge(&arguments).success());
        let fields = lines[0].as_object().unwrap().keys().sorted().join(" ");
        assert_eq!(fields, "case memory_kb message problem time_ms verdict");
        lines.iter().map(|line| line["case"].to_string()).sorted().collect_vec()
    };
    assert_eq!(
        [cases("1/2"), cases("2/2")].concat().into_iter().sorted().collect_vec(),
        cases("1/1")
    );
}

#[test]
fn shards_agree_with_the_whole_run() {
    let folder = Folder::answering_1(&[(
        "problem.toml",
        "solution = 'echo 1'\ninput = 'repeat until end: n in 1..9'",
    )]);
    for shard in ["1/1", "1/2", "2/2", "999/999"] {
        folder.judge(&["test", "--shard", shard]).success();
    }
    fs::remove_dir_all(folder.path("cases")).unwrap();
    for shard in ["1/1", "1/2", "2/2"] {
        folder.judge(&["test", "--shard", shard]).code(2);
    }
}

#[test]
fn check_says_why_an_output_is_not_its_own_answer() {
    Folder::with(&[("problem.toml", ""), ("x.in", "1"), ("x.out", "1")])
        .judge(&["check", "x.in", "x.out"])
        .code(2)
        .stderr(contains("x.out is the output, so it cannot also be the answer"));
}

#[test]
fn junit_holds_the_failures_and_replaces_only_a_report() {
    let folder = Folder::with(&[("a<&>.in", "2\n"), ("notes", "<mine/>")]);
    let run = |file| {
        folder.judge(&["test", "tower-of-hanoi", "-s", "cat", "--cases", ".", "--junit", file])
    };
    run("report.xml").code(1);
    run("report.xml").code(1);
    assert!(
        contains("name=\"a&lt;&amp;&gt;\"")
            .and(contains("type=\"WA\""))
            .eval(&folder.read("report.xml"))
    );
    assert!(folder.read("report.xml").contains("reason    the least number of moves"));
    run("notes").code(2);
    assert_eq!(folder.read("notes"), "<mine/>");
    for (empty, status) in [("problem.toml", 2), ("b.out", 2), ("made-by-ci.xml", 1)] {
        folder.write(empty, "");
        run(empty).code(status);
        assert_eq!(folder.read(empty).is_empty(), status == 2);
    }
}

#[test]
fn check_judges_two_files() {
    let folder = Folder::with(&TOUR);
    folder.judge(&["check", "kings-tour", "in", "right"]).success();
    insta::assert_snapshot!(stdout(&folder.judge(&["check", "kings-tour", "in", "wrong"]).code(1)));
    let illegal =
        last_json(&folder.judge(&["check", "kings-tour", "right", "right", "--json"]).code(2));
    assert_says(&illegal, "FAIL", "line 1, column 1: expected H");
    assert!(illegal.get("time_ms").is_none());
    folder
        .judge(&["check", "kings-tour", "in", "absent"])
        .code(2)
        .stderr(contains("cannot read absent"));
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let folder = Folder::with(&TOUR);
    let command = || folder.command(&["check", "kings-tour", "in", "wrong"]);
    command().assert().stdout(contains('\x1b').not());
    command().env("CLICOLOR_FORCE", "1").assert().stdout(contains('\x1b'));
    command()
        .env("CLICOLOR_FORCE", "1")
        .env("NO_COLOR", "1")
        .assert()
        .stdout(contains('\x1b').not());
}

#[test]
fn a_seed_gives_the_same_input_on_every_platform() {
    let generate = |arguments: &[&str]| {
        stdout(&Folder::with(&[]).judge(&[&["gen"], arguments].concat()).success())
    };
    let inputs = verifier::all()
        .iter()
        .map(|known| generate(&[known.name(), "--seed", "7", "--size", "4", "--pack", "2"]));
    insta::assert_snapshot!(inputs.collect_vec().join("\n"));
    assert_eq!(
        generate(&["minesweeper", "--shape", "all-mines", "--size", "2", "--pack", "1"]),
        "2 2\n**\n**\n0 0\n"
    );
    Folder::with(&[])
        .judge(&["gen", "minesweeper", "--shape", "dence"])
        .code(2)
        .stderr(contains("\"dense\""));
}

#[test]
fn show_draws_a_right_answer_or_a_given_one() {
    let folder = Folder::with(&TOUR);
    folder
        .judge(&["show", "kings-tour", "in"])
        .success()
        .stdout(contains("the king's path").and(contains("[").not()));
    folder.judge(&["show", "kings-tour", "in", "wrong"]).success().stdout(contains("[4]"));
    folder.judge(&["show", "kings-tour", "in", "--svg", "tour.svg"]).success();
    folder.judge(&["show", "kings-tour", "in", "--svg", "tour.svg"]).success();
    assert!(folder.read("tour.svg").contains("<svg"));
    folder.judge(&["show", "kings-tour", "in", "--svg", "in"]).code(2);
}

#[test]
fn bench_compares_two_programs_and_times_no_wrong_one() {
    let (folder, tour) = (Folder::with(&[]), binary("kings-tour"));
    folder
        .judge(&["bench", "kings-tour", "-s", tour, "--against", "cat", "--runs", "3"])
        .success()
        .stdout(contains('×').and(contains("of 1024 MB")));
    folder
        .judge(&["bench", "kings-tour", "-s", "cat"])
        .code(1)
        .stdout(contains("WA").and(contains("median").not()));
}

#[test]
fn source_prints_the_file_and_warns_of_a_judge_without_rust() {
    let problem = in_checkout("crates/problems/minesweeper");
    let text = fs::read_to_string(format!("{problem}/src/main.rs")).unwrap();
    Folder::with(&[])
        .judge(&["source", &problem])
        .success()
        .stdout(text)
        .stderr(contains("UVa takes no Rust"));
}

#[test]
fn every_command_has_an_example_and_completes() {
    let folder = Folder::with(&[]);
    let help = stdout(&folder.judge(&["--help"]).success());
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let (commands, script) = (
        commands.filter(|command| *command != "help").collect_vec(),
        stdout(&folder.judge(&["completions", "bash"])),
    );
    assert!(commands.contains(&"stress"));
    for command in commands {
        folder.judge(&[command, "--help"]).success().stdout(contains("Example:"));
        assert!(script.contains(command));
    }
}
