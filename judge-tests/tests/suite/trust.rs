//! A search does not pass a wrong program because of its brute.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

const STRESS: [&str; 5] = ["stress", "--seed", "1", "--runs", "200"];

fn numbers(solution: &str, brute: &str) -> Folder {
    let settings = "solution = 'sh solution'\nbrute = 'sh brute'\ninput = 'n in 1..3000'";
    Folder::with(&[("problem.toml", settings), ("solution", solution), ("brute", brute)])
}

#[test]
fn a_checker_that_needs_no_answer_does_not_wait_for_the_brute() {
    let tower = binary("tower-of-hanoi");
    let folder = Folder::with(&[
        (
            "problem.toml",
            "verifier = 'tower-of-hanoi'\nsolution = 'sh solution'\nbrute = 'sh brute'",
        ),
        ("solution", &format!("read n; echo $((n < 11 ? n : 11)) | '{tower}'")),
        ("brute", &format!("read n; [ $n -gt 5 ] && sleep 99; echo $n | '{tower}'")),
    ]);
    assert_says(&folder.verdict(&STRESS), "WA", "for 12 disks");
    folder.judge(&["test"]).code(1);
}

#[test]
fn a_brute_that_never_prints_is_at_fault() {
    for solution in ["true", "cat"] {
        for command in [&STRESS[..], &["test"]] {
            let run = numbers(solution, "cat > output.txt").judge(command).code(2);
            run.stdout(contains("never prints anything"));
        }
    }
    let sometimes = "read n; [ $n -lt 9 ] || echo $n";
    numbers(sometimes, sometimes).judge(&STRESS).success();
}

#[test]
fn both_programs_face_the_stored_cases_first() {
    let with_sample = |solution, brute| {
        let folder = numbers(solution, brute);
        folder.write("cases/sample.in", "1234");
        folder.write("cases/sample.out", "1234");
        folder.verdict(&["stress", "--runs", "1"])
    };
    let slips = "sed s/1234/0/";
    assert_says(&with_sample(slips, slips), "FAIL", "the brute sh brute fails this stored case");
    assert_says(&with_sample(slips, "cat"), "WA", "expected \"1234\"");
    let slow = "read n; [ $n = 1234 ] && sleep 99; echo $n";
    assert_says(&with_sample("cat", slow), "AC", "");
    assert_says(&with_sample(slips, slow), "WA", "expected \"1234\"");
}

#[test]
fn a_brute_gets_a_deep_stack() {
    if has(&["python3"]) {
        let folder = numbers("read n; echo $((n < 1500 ? n : 1500))", "");
        let brute = "def depth(n):\n    return n and 1 + depth(n - 1)\nprint(depth(int(input())))";
        let stress = || folder.verdict(&[&STRESS[..], &["--brute", "deep.py"]].concat());
        folder.write("deep.py", brute);
        assert_says(&stress(), "WA", "expected \"1501\"");
        folder.write("deep.py", format!("import sys\nsys.setrecursionlimit(1000)\n{brute}"));
        assert_says(&stress(), "FAIL", "overflowed its stack");
    }
}

#[test]
fn a_search_that_finds_nothing_does_not_sound_like_a_proof() {
    let says = contains("no failure found")
        .and(contains("Checked 200 answers"))
        .and(contains("value 2999"));
    numbers("cat", "cat").judge(&STRESS).success().stdout(says.and(contains("AC").not()));
}

#[test]
fn a_brute_is_cut_off_when_the_time_is_up() {
    let folder = numbers("cat", "");
    folder.write("brute", format!("sleep 3; touch {:?}; cat", folder.path("finished")));
    assert_says(&folder.verdict(&["stress", "--time", "0.3"]), "UNCHECKED", "");
    assert!(!folder.path("finished").exists());
}
