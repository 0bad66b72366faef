//! `judge describe`, which drafts a description from the samples.

use crate::support::*;

fn with_samples(settings: &str) -> Folder {
    Folder::with(&[
        ("problem.toml", settings),
        ("cases/1.in", "3\n70 20 70\n"),
        ("cases/2.in", "2\n10 90\n"),
    ])
}

#[test]
fn describe_writes_a_draft_and_keeps_the_rest_of_the_file() {
    let settings =
        "\u{feff}# mine\r\ntime-limit = 3 # slow\r\n\r\n# tools\r\n[compile]\r\ncpp = 'g++'";
    let folder = with_samples(settings);
    folder.judge(&["describe"]).success().stdout(contains("a[n] in 10..90"));
    assert_eq!(folder.read("problem.toml"), settings);
    folder.judge(&["describe", "--write"]).success();
    let written = folder.read("problem.toml");
    assert!(
        written.starts_with("\u{feff}# mine\r\ntime-limit = 3 # slow\r\n\r\ninput = '''\r\n"),
        "{written}"
    );
    assert!(written.ends_with("'''\r\n\r\n# tools\r\n[compile]\r\ncpp = 'g++'\r\n"), "{written}");
    folder.judge(&["gen"]).success();
    folder.judge(&["describe", "--write"]).code(2).stderr(contains("has a description already"));
    assert_eq!(folder.read("problem.toml"), written);
}

#[test]
fn stress_without_a_generator_shows_the_draft_and_the_next_step() {
    let next_step = contains("a[n] in 10..90").and(contains("judge describe --write"));
    with_samples("solution = 'cat'").judge(&["stress"]).code(2).stderr(next_step);
}

/// The samples happen to have distinct values, and `wrong` takes that for a rule.
fn drafted_sum() -> Folder {
    let folder = Folder::with(&[
        ("problem.toml", "solution = 'cat'\nbrute = 'cat'"),
        ("wrong", "read n; echo $n; tr ' ' '\\n' | awk '!seen[$0]++'"),
        ("cases/1.in", "3\n1 2 3\n"),
        ("cases/2.in", "2\n5 4\n"),
    ]);
    folder.judge(&["describe", "--write"]).success();
    folder
}

#[test]
fn an_accident_of_the_samples_hides_no_mistake_and_its_input_is_only_a_lead() {
    let folder = drafted_sum();
    let run = folder.stress(200, &["-s", "sh wrong", "--keep"]);
    run.code(1).stdout(contains("check that this input is legal"));
    assert_eq!(entries(folder.path("cases")).len(), 2);
    folder.judge(&["test", "-s", "sh wrong"]).success().stderr(contains("no cases are generated"));
}

#[test]
fn a_search_is_no_pass_until_each_marked_bound_is_replaced_or_confirmed() {
    let folder = drafted_sum();
    let edit =
        |old, new| folder.write("problem.toml", folder.read("problem.toml").replacen(old, new, 1));
    let named = contains("no pass").and(contains("problem.toml:6  n in 2..3"));
    folder.stress(20, &[]).code(2).stdout(named);
    edit("2..3", "2..30");
    let line = folder.search(20, &[]);
    assert_eq!(line["verdict"], "UNCHECKED");
    assert_eq!(line["lines_to_complete"].to_string(), "[7]");
    edit("# seen 1..5", "");
    folder.stress(20, &[]).success();
}

#[test]
fn a_sample_that_cannot_be_read_is_named() {
    let folder = with_samples("solution = 'cat'");
    folder.write("cases/1.out", b"caf\xe9\n");
    folder.judge(&["describe"]).success().stdout(contains("2 inputs"));
    folder.write("cases/3.in", b"caf\xe9\n");
    for command in ["describe", "stress"] {
        folder.judge(&[command]).code(2).stderr(contains("3.in, line 1: this is not UTF-8"));
    }
}
