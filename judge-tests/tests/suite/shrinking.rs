//! `judge shrink`, `judge describe`, filters, and pictures of described inputs.

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

const ARRAY: &str = "input = '''\nn in 1..2e5\na[n] in 1..10^9\n'''";
/// Wrong only if 111, 222 and 333 are all there.
const NEEDS_THREE: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let has = |wanted| input.split_whitespace().skip(1).any(|word| word == wanted);
    println!(\"{}\", [\"111\", \"222\", \"333\"].into_iter().all(has) as u8);
}";

fn long_input(length: usize) -> String {
    let mut values = (0..length).map(|at| 1000 + at * 7919 % 100_000).collect_vec();
    for (eighths, value) in [(1, 111), (4, 222), (7, 333)] {
        values[length * eighths / 8] = value;
    }
    format!("{length}\n{}\n", values.iter().join(" "))
}

#[test]
fn a_long_input_shrinks_to_the_numbers_that_matter() {
    let folder = Folder::with(&[
        ("problem.toml", ARRAY),
        ("main.rs", NEEDS_THREE),
        ("big.in", &long_input(3000)),
    ]);
    let line =
        last_json(&folder.judge(&["shrink", "big.in", "--brute", "echo 0", "--json"]).code(1));
    assert!(line["verdict"] == "WA" && line["input"] == "3\n111 222 333\n", "{line}");
    assert_eq!(folder.read(line["saved"].as_str().unwrap()), "3\n111 222 333\n");
}

#[test]
fn pieces_are_tried_when_the_brute_is_too_slow_for_the_whole() {
    let brute = "read n; [ $n -gt 50 ] && sleep 99; echo $n";
    let solution = "read n; echo $((n < 4 ? n : 0))";
    let files = [
        ("problem.toml", ARRAY),
        ("brute", brute),
        ("solution", solution),
        ("big.in", &long_input(3000)),
    ];
    let line = Folder::with(&files).verdict(&[
        "shrink",
        ".",
        "big.in",
        "-s",
        "sh solution",
        "--brute",
        "sh brute",
    ]);
    assert_eq!(line["input"], "4\n1 1 1 1\n");
}

#[test]
fn an_input_that_passes_or_is_illegal_is_not_shrunk() {
    let folder = Folder::with(&[("problem.toml", ARRAY), ("a.in", "1\n5"), ("b.in", "1\n0")]);
    let shrink = |file| folder.judge(&["shrink", file, "-s", "cat", "--brute", "cat"]);
    shrink("a.in").success().stdout(contains("passes this input"));
    shrink("b.in").code(2).stdout(contains("line 2, column 1"));
    shrink("absent.in").code(2).stderr(contains("absent.in"));
}

#[test]
fn an_input_of_a_built_in_problem_shrinks() {
    let folder = Folder::with(&[]);
    folder.write(
        "big.in",
        stdout(&folder.judge(&["gen", "minesweeper", "--shape", "dense", "--size", "30"])),
    );
    let wrong = in_checkout("crates/problems/minesweeper/wrong/three-bit-count.rs");
    let line = folder.verdict(&["shrink", "minesweeper", "big.in", "-s", &wrong]);
    assert_eq!(line["input"], "3 3\n***\n*.*\n***\n0 0\n");
}

const GENERATOR: &str =
    "n=$(($2 + 20)); echo $n; seq $((100 + $1 % 50)) $((99 + $1 % 50 + n)) | xargs";

#[test]
fn a_generators_failure_shrinks_through_an_inferred_description() {
    let folder = Folder::with(&[("generator", GENERATOR), ("solution", "sed s/150/0/")]);
    let flags = ["-s", "sh solution", "--brute", "cat", "--generator", "sh generator", "--json"];
    let run =
        folder.judge(&[&["stress", "--seed", "1", "--runs", "50"], &flags[..]].concat()).code(1);
    let line = last_json(&run.stderr(contains("through an inferred description")));
    assert!(line["input"].as_str().unwrap().split_whitespace().count() <= 3, "{line}");
    assert!(folder.read(line["original"].as_str().unwrap()).split_whitespace().count() > 20);
}

#[test]
fn a_filter_drops_inputs_in_the_search_and_in_shrinking() {
    let settings =
        "solution = 'sh solution'\nbrute = 'cat'\nfilter = 'sh filter'\ninput = 'n in 1..1000'";
    let folder = Folder::with(&[
        ("problem.toml", settings),
        ("solution", "read n; [ $((n % 2)) = 0 ] || exit 1; echo $((n < 101 ? n : 0))"),
        ("filter", "read n; [ $((n % 2)) = 0 ]"),
    ]);
    let stress = ["stress", "--seed", "1", "--runs", "40"];
    let line = folder.verdict(&stress);
    assert!(
        line["verdict"] == "WA" && line["input"] == "102\n" && line["dropped"].as_u64() > Some(0),
        "{line}"
    );
    folder
        .judge(&[&stress[..], &["-s", "cat"]].concat())
        .success()
        .stdout(contains("The filter dropped"));
    folder
        .judge(&["gen", "--shape", "tiny"])
        .success()
        .stdout(predicate::str::is_match("[02468]\n").unwrap());
    folder.write("filter", "false");
    assert_says(&folder.verdict(&stress), "FAIL", "the filter dropped 500 of 500");
    folder.write("filter", "if");
    assert_says(&folder.verdict(&stress), "FAIL", "crashed");
}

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
    assert!(written.ends_with("'''\r\n# tools\r\n[compile]\r\ncpp = 'g++'\r\n"), "{written}");
    folder.judge(&["gen"]).success();
    folder.judge(&["describe", "--write"]).code(2).stderr(contains("has a description already"));
    assert_eq!(folder.read("problem.toml"), written);
}

#[test]
fn stress_without_a_generator_shows_the_draft_and_the_next_step() {
    let next_step = contains("a[n] in 10..90").and(contains("judge describe --write"));
    with_samples("solution = 'cat'").judge(&["stress"]).code(2).stderr(next_step);
}

#[test]
fn a_described_input_is_drawn_with_its_wrong_query_marked() {
    let settings = "input = '''\nn, q in 1..9\ntree(n)\nrepeat q: v in 1..n\n'''";
    let folder = Folder::with(&[
        ("problem.toml", settings),
        ("cases/1.in", "3 2\n1 2\n1 3\n2\n3\n"),
        ("cases/1.out", "5\n6\n"),
        ("mine", "5\n7\n"),
    ]);
    let shown = stdout(&folder.judge(&["show", "cases/1.in", "mine"]).success());
    insta::assert_snapshot!(shown);
    let report = stdout(&folder.judge(&["check", "cases/1.in", "mine"]).code(1));
    assert!(
        shown.lines().take_while(|line| !line.starts_with("WA")).all(|line| report.contains(line))
    );
    folder.judge(&["show", "cases/1.in", "--svg", "tree.svg"]).success();
    assert!(folder.read("tree.svg").contains("<line") || folder.read("tree.svg").contains("<path"));
}
