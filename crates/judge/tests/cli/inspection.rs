//! With no flag, small cases also run in a checked build, which finds what the plain one hides.

use crate::support::*;

/// The body is line 5. It is given `n`, which is 7, and must print 1.
fn cpp(body: &str) -> Folder {
    let main = format!(
        "#include <cstdio>\n#include <set>\n#include <vector>\nint g[5]; int main() {{ int n; scanf(\"%d\", &n);\n{body}\n}}"
    );
    Folder::with(&[("main.cpp", &main), ("cases/1.in", "7\n"), ("cases/1.out", "1\n")])
}

const HASH: &str = "int h = n; for (int i = 0; i < 9; i++) h = h * 1000003 + i;";

#[test]
#[cfg_attr(target_os = "macos", ignore = "it needs GCC's library")]
fn undefined_behaviour_fails_a_right_output_and_names_its_line() {
    needs!("g++");
    for (body, cause) in [
        ("std::vector<int> a(5); printf(\"%d\", a[n] * 0 + 1);", "index 7 of a vector of 5"),
        ("int x = g[n]; printf(\"1\");", "index 7 of an array of 5"),
        ("std::set<int> s; printf(\"%d\", *s.begin() * 0 + 1);", "end() is used as an element"),
        (
            "std::vector<int> a(1); int& x = a[0]; a.resize(99); int y = x; printf(\"1\");",
            "memory that was freed",
        ),
    ] {
        let line = cpp(body).verdict(&["test"]);
        assert_says(&line, "RE", "main.cpp:5: ");
        assert_says(&line, "RE", cause);
        assert_eq!(line["crash"]["text"], body);
    }
    let folder = cpp("int x = g[n]; printf(\"1\");");
    let report = stdout(&folder.judge(&["test"]).code(1));
    assert!(report.lines().nth(2).unwrap().contains("main.cpp:5    int x"), "{report}");
    folder.judge(&["source"]).code(1).stdout("");
}

#[test]
fn a_plain_crash_gets_its_line() {
    needs!("g++");
    let folder = cpp("volatile int* p = (int*)(long)(n - 7); printf(\"%d\", *p);");
    assert_says(&folder.verdict(&["test"]), "RE", "main.cpp:5: a use of a null pointer");
    let folder = cpp("volatile int zero = n - 7; printf(\"%d\", n / zero);");
    assert!(
        folder.verdict(&["test"])["message"]
            .as_str()
            .unwrap()
            .contains("main.cpp:5: a division by zero")
    );
}

#[test]
fn a_leak_and_a_wrap_on_the_way_to_a_right_answer_fail_nothing() {
    needs!("g++");
    cpp(&format!("{HASH} new int[n]; printf(\"%d\", h != 5);")).judge(&["test"]).success();
    let rust = "fn main() { let n = std::env::args().count() as i32; print!(\"{}\", (n * i32::MAX + n < 0) as u8) }";
    Folder::answering_1(&[("main.rs", rust)]).judge(&["test"]).success();
}

#[test]
fn an_overflow_explains_a_wrong_answer() {
    needs!("g++", "javac");
    let line = cpp("printf(\"%d\", n * 1000000000 / 1000);").verdict(&["test"]);
    assert_says(&line, "WA", "main.cpp:5: 7 * 1000000000 does not fit in int");
    let java = "public class Main { public static void main(String[] a) {\nint n = a.length + 2000000000; System.out.println(n + n); } }";
    let line = Folder::answering_1(&[("solution.java", java)]).verdict(&["test"]);
    assert_says(&line, "WA", "solution.java:2: 2000000000 + 2000000000 does not fit in int");
    let narrowing =
        java.replace("System.out.println(n + n);", "n += 2000000000L; System.out.println(n);");
    let line = Folder::answering_1(&[("solution.java", &narrowing)]).verdict(&["test"]);
    assert_says(&line, "WA", "solution.java:2: 4000000000 does not fit in int");
    let rust = "fn main() {\nprint!(\"{}\", 0 - std::env::args().count()) }";
    assert_says(
        &Folder::answering_1(&[("main.rs", rust)]).verdict(&["test"]),
        "WA",
        "main.rs:2: attempt to subtract",
    );
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it needs GCC's warning")]
fn an_uninitialised_variable_is_found_and_chance_is_not_taken_for_one() {
    needs!("g++");
    let line =
        cpp("int sum; for (int i = 0; i < n; i++) sum += g[i % 5]; printf(\"%d\", sum + 1);")
            .verdict(&["test"]);
    assert!(line["verdict"] != "AC" && line["crash"]["kind"] == "uninitialised", "{line}");
    assert!(
        line["message"].as_str().unwrap().contains("main.cpp:5: `sum` is read before"),
        "{line}"
    );
    let line = cpp("printf(\"%p\", (void*)&n);").verdict(&["test"]);
    assert!(line["verdict"] == "WA" && line["crash"].is_null(), "{line}");
}

#[test]
fn a_search_finds_and_shrinks_undefined_behaviour_with_no_brute() {
    needs!("g++");
    let folder = cpp(&format!("{HASH} static int a[50]; int x = a[n]; printf(\"%d\", h != 5);"));
    folder.write("problem.toml", "input = 'n in 1..99'");
    let line = last_json(&folder.stress(100, &["--json"]).code(1));
    assert_says(&line, "RE", "index 50 of an array of 50");
    assert_eq!(line["input"], "50\n");
}

#[test]
fn an_overflow_that_the_brute_shares_confirms_nothing() {
    needs!("gcc");
    let square =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";
    let folder = Folder::with(&[
        ("main.c", square),
        ("brute.c", square),
        ("problem.toml", "input = 'n in 1..10^6'"),
    ]);
    let line = last_json(&folder.stress(200, &["--json"]).code(1));
    assert_says(&line, "RE", "main.c:2: 46341 * 46341 does not fit in int");
}

#[test]
fn shrinking_keeps_to_one_of_two_segmentation_faults() {
    needs!("g++");
    let folder = cpp("volatile int* p = 0; if (n < 50) *p = 1;\nif (n >= 50) *p = 2;");
    folder.write("problem.toml", "input = 'n in 1..999'");
    folder.write("big.in", "900\n");
    assert_eq!(folder.verdict(&["shrink", "big.in"])["input"], "50\n");
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it needs GCC's library")]
fn a_compiler_without_sanitizers_still_has_the_librarys_checks() {
    needs!("g++");
    let folder = cpp("std::vector<int> a(5); printf(\"%d\", a[n] * 0 + 1);");
    folder.write("old.sh", "case \"$*\" in *-fsanitize=*) exit 1;; esac; exec g++ \"$@\"");
    folder.write("cases/2.in", "7\n");
    folder.write("cases/2.out", "1\n");
    let run = folder.judge(&["test", "--compile", "cpp=sh old.sh"]).code(1);
    let said =
        String::from_utf8_lossy(&run.get_output().stderr).matches("has no sanitizers").count();
    assert!(said == 1 && stdout(&run).contains("index 7 of a vector of 5"), "{run:?}");
}

#[test]
fn run_names_the_line_of_a_crash() {
    needs!("g++", "python3");
    let folder = cpp("int* volatile p = nullptr; printf(\"%d\", *p);");
    folder.judge(&["run", "1"]).code(1).stderr(contains("main.cpp:5"));
    let threaded = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";
    let folder = Folder::answering_1(&[("main.py", threaded)]);
    folder.judge(&["run", "1"]).code(1).stderr(contains("a thread crashed at main.py:2"));
}

#[test]
fn the_end_of_a_range_is_no_bad_index() {
    needs!("g++");
    let range = "std::vector<int> a(n); auto f = [](int*, int*) {}; f(&a[0], &a[n]); puts(\"1\");";
    cpp(range).judge(&["test"]).success();
}

#[test]
fn with_no_answer_a_hash_may_wrap_and_a_product_may_not() {
    let stress = |result: &str| {
        let main = format!(
            "fn main() {{ let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\nprint!(\"{{}}\", {result}); }}"
        );
        Folder::with(&[("problem.toml", "input = 'n in 1..10^9'"), ("main.rs", &main)])
            .stress(60, &[])
    };
    stress("n * 1000000000039 + 7").success();
    stress("n * n * n").code(1).stdout(contains("main.rs:2"));
}

#[test]
fn javas_unsigned_midpoint_is_no_overflow() {
    needs!("javac");
    let stress = |shift: &str| {
        let main = format!(
            "public class Main {{ public static void main(String[] a) {{ int n = new java.util.Scanner(System.in).nextInt();\nSystem.out.println(n + n {shift} 1); }} }}"
        );
        Folder::with(&[("problem.toml", "input = 'n in 1..2e9'"), ("Main.java", &main)])
            .stress(60, &[])
    };
    stress(">>>").success();
    stress(">>").code(1).stdout(contains("Main.java:2"));
}
