//! Checkers and interactors that are one Python function for one case.

use crate::support::*;

/// Print two positions whose values add up to x, or -1.
const TWO_SUM: &str =
    "input = '''\nt in 1..9\nrepeat t:\n  n in 2..6, x in 2..12\n  a[n] in 1..6\n'''";
const CHECKER: &str = "\
def check(n, x, a, out, ans):
    if out.take(-1):
        assert ans.take(-1), 'a pair exists'
    else:
        i, j = out.ints(2, 1, n)
        assert i != j and a[i-1] + a[j-1] == x
";
/// `PICK` chooses among the pairs.
const SOLVER: &str = "\
for _ in range(int(input())):
    n, x = map(int, input().split())
    a = list(map(int, input().split()))
    pairs = [(i + 1, j + 1) for i in range(n) for j in range(n) if i != j and a[i] + a[j] == x]
    print(*(pairs[PICK] if pairs else [-1]), sep='\\n')
";

fn two_sum(checker: &str) -> Folder {
    Folder::with(&[
        ("problem.toml", TWO_SUM),
        ("checker.py", checker),
        ("cases/1.in", "3\n3 4\n1 2 3\n2 9\n1 1\n2 2\n1 1\n"),
        ("cases/1.ans", "1 3\n-1\n1 2\n"),
    ])
}

fn check(folder: &Folder, output: &str) -> Value {
    folder.write("output", output);
    folder.verdict(&["check", "cases/1.in", "output"])
}

#[test]
fn a_short_function_accepts_any_right_output_and_explains_a_wrong_one() {
    needs!("python3");
    assert!(CHECKER.len() < 250);
    let folder = two_sum(CHECKER);
    for (output, verdict, reason) in [
        ("3 1\r\n-1\r\n2\r\n1", "AC", ""),
        ("1 2\n-1\n1 2\n", "WA", "case 1: checker.py:6 fails: assert i != j and"),
        ("1 3\n-1\n-1\n", "WA", "case 3: a pair exists"),
        ("1 4\n", "WA", "an integer from 1 up to 3, but line 1 of the output has \"4\""),
        ("1 03\n-1\n1 2\n", "WA", "has \"03\""),
        ("1 3\n-1\n", "WA", "case 3: expected"),
        ("1 3\n-1\n1 2\n7\n", "WA", "expected nothing more, but line 4"),
        ("", "WA", "the output ends"),
    ] {
        assert_says(&check(&folder, output), verdict, reason);
    }
}

#[test]
fn it_serves_test_stress_and_verify() {
    needs!("python3");
    let folder = two_sum(CHECKER);
    folder.write("main.py", SOLVER.replace("PICK", "-1"));
    folder.write("brute.py", SOLVER.replace("PICK", "0"));
    let wrong = SOLVER.replace("PICK", "0").replace("in range(n) if", "in range(2) if");
    folder.write("wrong/near.py", format!("# WA: it looks only at the first two values.\n{wrong}"));
    folder.judge(&["test", "--cases", "cases"]).success();
    assert_eq!(folder.search(20, &[])["verdict"], "AC");
    assert_says(&folder.search(300, &["-s", "wrong/near.py"]), "WA", "a pair exists");
    folder.write("wrong/near.in", "1\n4 11\n1 1 5 6\n");
    // A draft generates no cases, which spares some hundreds of Python's starts.
    folder.write("problem.toml", TWO_SUM.replace("1..9", "1..9 # seen"));
    folder.judge(&["verify"]).success().stdout(contains("near.py"));
}

#[test]
fn a_flawed_function_is_never_a_pass() {
    needs!("python3");
    for (checker, verdict, reason) in [
        ("def check(out): 1 / 0", "FAIL", "ZeroDivisionError"),
        ("def check(out): return out.line() != ''", "FAIL", "returned True"),
        ("def check(out): exit(0)", "FAIL", "exits by itself"),
        ("def check(m, out): pass", "FAIL", "takes m, not one of out, ans, n, x, a"),
        ("def checker(out): pass", "FAIL", "must name its function check"),
        ("def check(out): out.line()", "FAIL", "accepts a garbled output too"),
        ("def check(out): pass", "WA", "expected nothing more"),
    ] {
        assert_says(&check(&two_sum(checker), "1 3\n-1\n1 2\n"), verdict, reason);
    }
    let by_command = ["test", "-s", "cat", "--checker", "python3 checker.py"];
    two_sum(CHECKER).judge(&by_command).code(2).stderr(contains("name it alone"));
}

#[test]
fn a_missing_or_wrong_answer_is_not_held_against_the_output() {
    needs!("python3");
    let folder = two_sum(CHECKER);
    folder.write("cases/1.ans", "1\n2\n-1\n1 2\n");
    assert_says(&check(&folder, "1 3\n-1\n1 2\n"), "FAIL", "rejects the answer itself: case 1");
    std::fs::remove_file(folder.path("cases/1.ans")).unwrap();
    assert_says(&check(&folder, "1 3\n-1\n1 2\n"), "UNCHECKED", "needs an answer");
    assert_says(&check(&folder, "1 3\n-1\n1 1\n"), "WA", "case 3");
}

#[test]
fn a_brute_may_print_only_the_best_value_of_each_case() {
    needs!("python3");
    let checker = "def check(a, out, ans):\n  k = out.int()\n  assert k == ans.int() == a[out.int(1, len(a)) - 1]";
    let folder = two_sum(checker);
    folder.write("cases/1.ans", "3\n1\n1\n");
    assert_says(&check(&folder, "3 3\n1 2\n1 1\n"), "AC", "");
    assert_says(&check(&folder, "2 2\n1 2\n1 1\n"), "WA", "case 1");
}

#[test]
fn without_a_description_the_function_reads_the_input() {
    needs!("python3");
    let checker = "\u{feff}def check(inp, out):\r\n  assert out.yes() and abs(out.float(0) - inp.int()) < 1\r\n";
    let folder = Folder::with(&[("checker.py", checker), ("cases/1.in", "7\n")]);
    assert_says(&check(&folder, "yEs 7.5"), "AC", "");
    for wrong in ["no 7", "yes nan", "yes 1e999", "y 7"] {
        assert_eq!(check(&folder, wrong)["verdict"], "WA", "{wrong}");
    }
}

#[test]
fn an_interactor_gets_its_hidden_values_and_announces_the_cases() {
    needs!("python3");
    let folder = Folder::with(&[
        ("problem.toml", "input = '''\nt in 1..9\nrepeat t: x in 1..9\n'''"),
        ("interactor.py", "def interact(x, out):\n  print(x)\n  assert out.int() == x, 'not x'"),
        ("cases/1.in", "2\n5\n7\n"),
    ]);
    for (script, verdict, reason) in [
        ("read t; while read x; do echo $x; done", "AC", ""),
        ("read t; while read x; do echo 5; done", "WA", "case 2: not x"),
        ("read t; read x; echo $x", "WA", "case 2: expected an integer"),
        ("read t; while read x; do echo $x; done; echo 1", "WA", "nothing more"),
    ] {
        folder.write("talk", script);
        assert_says(
            &folder.verdict(&["test", "--cases", "cases", "-s", "sh talk"]),
            verdict,
            reason,
        );
    }
}

#[test]
fn the_template_is_python_and_has_the_names_of_the_description() {
    let folder = Folder::with(&[("problem.toml", TWO_SUM), ("main.cpp", "")]);
    folder.judge(&["new", "--add", "checker"]).success();
    assert!(folder.read("checker.py").contains("def check(n, x, a, out, ans)"));
}

#[test]
fn a_whole_program_may_have_a_function_named_check() {
    needs!("python3");
    let program = "import sys\ndef check(out):\n  return open(out).read() == '1\\n'\nsys.exit(not check(sys.argv[2]))";
    let folder = Folder::answering_1(&[("checker.py", program)]);
    folder.judge(&["test", "-s", "echo 1"]).success();
    folder.judge(&["test", "-s", "echo 2"]).code(1);
}

#[test]
fn a_helper_that_lacks_testlib_is_told_where_to_put_it() {
    needs!("g++");
    let folder = Folder::answering_1(&[("checker.cpp", "#include \"testlib.h\"\nint main() {}")]);
    assert_says(&folder.json(&["test", "-s", "echo 1"], 2), "FAIL", "Put it beside the source");
}
