//! A brute that is slow, silent, wrong or missing never makes a wrong solution pass.

use crate::support::*;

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
    assert_says(&folder.search(200, &[]), "WA", "for 12 disks");
    folder.judge(&["test"]).code(1);
}

#[test]
fn a_brute_that_never_prints_is_at_fault() {
    for solution in ["true", "cat"] {
        let folder = numbers(solution, "cat > output.txt");
        for run in [folder.stress(200, &[]), folder.judge(&["test"])] {
            run.code(2).stdout(contains("never prints anything"));
        }
    }
    let sometimes = "read n; [ $n -lt 9 ] || echo $n";
    numbers(sometimes, sometimes).stress(200, &[]).success();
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
    needs!("python3");
    let folder = numbers("read n; echo $((n < 1500 ? n : 1500))", "");
    let brute = "def depth(n):\n    return n and 1 + depth(n - 1)\nprint(depth(int(input())))";
    let stress = || folder.search(200, &["--brute", "deep.py"]);
    folder.write("deep.py", brute);
    assert_says(&stress(), "WA", "expected \"1501\"");
    folder.write("deep.py", format!("import sys\nsys.setrecursionlimit(1000)\n{brute}"));
    assert_says(&stress(), "FAIL", "overflowed its stack");
}

#[test]
fn a_brute_is_cut_off_when_the_time_is_up() {
    let folder = numbers("cat", "");
    folder.write("brute", format!("sleep 60; touch {:?}; cat", folder.path("finished")));
    assert_says(
        &folder.verdict(&["stress", "--time", "0.3", "--time-limit", "60"]),
        "UNCHECKED",
        "",
    );
    assert!(!folder.path("finished").exists());
}

#[test]
fn a_slow_brute_keeps_the_search_small_and_its_values_large() {
    let brute = "read n; [ $n -gt 9 ] && sleep 99; echo $n; cat";
    let run = Folder::with(&[("problem.toml", COPY_ARRAY), ("brute", brute)]).stress(150, &[]);
    run.success().stdout(
        contains("checked input: size 9")
            .and(contains("value 999999999").or(contains("value 1000000000"))),
    );
}

#[test]
fn a_brute_that_prints_no_text_is_named() {
    let folder = Folder::with(&[("cases/1.in", "1\n"), ("brute", "printf '1\\377\\n'")]);
    let line = folder.verdict(&["test", "-s", "cat", "--brute", "sh brute"]);
    assert_says(&line, "FAIL", "the output of the brute sh brute");
}

#[test]
fn without_a_brute_only_crashes_are_found() {
    let stress =
        |solution| Folder::with(&[]).stress(9, &["-s", solution, "--generator", "echo", "--json"]);
    let run = stress("cat").success().stderr(contains("Answers were not checked"));
    assert_says(&last_json(&run), "UNCHECKED", "");
    assert_says(&last_json(&stress("false").code(1)), "RE", "status 1");
}

#[test]
fn a_brute_that_fails_a_sample_blames_no_solution_in_test() {
    let settings = "input = 'n in 1..9'\nsolution = 'echo 0'\nbrute = 'cat'";
    let folder =
        Folder::with(&[("problem.toml", settings), ("cases/1.in", "1\n"), ("cases/1.out", "0\n")]);
    folder
        .judge(&["test"])
        .code(2)
        .stdout(contains("the brute cat fails a stored case").and(contains("WA").not()));
}
