//! `why` finds the line behind a wrong answer, in each language.

use crate::support::*;

const ARRAY: &str = "input = '''\nn in 1..40, k in 0..20\na[n] in 0..20\n'''";
/// How many pairs are at most k apart.
const BRUTE: &str = "#include <stdio.h>\n#include <stdlib.h>\nint n, k, a[40], pairs;\nint main() { scanf(\"%d %d\", &n, &k); for (int i = 0; i < n; i++) { scanf(\"%d\", a + i); for (int j = 0; j < i; j++) pairs += abs(a[i] - a[j]) <= k; } printf(\"%d\\n\", pairs); }";
const PYTHON: &str = "\
n, k = map(int, input().split())
a = list(map(int, input().split()))
a.sort()
left = pairs = 0
for right in range(n):
    while left < right and a[right] - a[left] > k:
        left += 1
    pairs += right - left
print(pairs)
";
const CPP: &str = "\
#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
using namespace std;
int main() {
    int n, k;
    cin >> n >> k;
    vector<int> a(n);
    rep(i, n) cin >> a[i];
    sort(a.begin(), a.end());
    long long pairs = 0;
    rep(i, n) rep(j, i) pairs += a[i] - a[j] <= k;
    cout << pairs << endl;
}
";
const JAVA: &str = "\
import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt();
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = in.nextInt();
        int pairs = 0;
        for (int i = 0; i < n; i++)
            for (int j = 1; j < i; j++)
                if (Math.abs(a[i] - a[j]) <= k) pairs++;
        System.out.println(pairs);
    }
}
";
const RUST: &str = "\
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let all: Vec<i64> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let mut pairs = 0;
    for i in 2..all.len() {
        for j in 2..i {
            if (all[i] - all[j]).abs() < all[1] {
                pairs += 1;
            }
        }
    }
    println!(\"{}\", pairs);
}
";

/// The time is only a ceiling: it ends when it has nothing left to try.
const WHY: [&str; 5] = ["why", "--seed", "1", "--time", "300"];

fn pairs_problem(name: &str, text: &str) -> Folder {
    Folder::with(&[("problem.toml", ARRAY), ("brute.c", BRUTE), (name, text)])
}

#[track_caller]
fn assert_lead(folder: &Folder, line: usize, edit: &str) {
    let result = folder.json(&WHY, 1);
    let first = &result["suspects"][0];
    assert!(
        first["line"] == line && first["edit"].as_str().map(str::trim) == Some(edit),
        "{result}"
    );
    assert!(first["reason"].as_str().unwrap().contains("and a new search of"), "{result}");
    assert_eq!(result["weak"], false);
}

#[test]
fn a_boundary_in_python_is_found_and_no_file_changes() {
    needs!("python3", "gcc");
    let wrong = PYTHON.replace("> k", ">= k").replace('\n', "\r\n");
    let folder = pairs_problem("main.py", &format!("\u{feff}{wrong}"));
    folder.stress(100, &[]).code(1).stdout(is_match(r"the line  \S+ why\n").unwrap());
    let report = folder.judge(&WHY).code(1);
    report
        .stdout(contains("main.py:6    while left < right and a[right] - a[left] >= k:\n             With `>` in the place of `>=`, all "))
        .stdout(contains("a lead, not a fix"))
        .stderr(contains("WA at judge-failures/"));
    assert_eq!(folder.read("main.py"), format!("\u{feff}{wrong}"));
    assert_eq!(entries(folder.path("")).len(), 4);
    assert!(folder.leftovers().is_empty());
}

#[test]
fn a_missing_sort_is_found_in_cpp_that_includes_a_header_from_above() {
    needs!("g++");
    let text = CPP
        .replace("    sort(a.begin(), a.end());\n", "")
        .replace("#define rep(i, n) for (int i = 0; i < (n); i++)", "#include \"../lib/rep.h\"");
    let folder = Folder::with(&[
        ("problem.toml", &format!("{ARRAY}\nsolution = 'src/main.cpp'")),
        ("brute.c", BRUTE),
        ("src/main.cpp", &text),
        ("lib/rep.h", CPP.lines().nth(1).unwrap()),
    ]);
    assert_lead(&folder, 9, "sort(a.begin(), a.end());\n    long long pairs = 0;");
}

#[test]
fn a_loop_that_starts_late_is_found_in_java() {
    needs!("javac", "gcc");
    assert_lead(&pairs_problem("Main.java", JAVA), 10, "for (int j = 0; j < i; j++)");
}

#[test]
fn a_boundary_is_found_in_rust() {
    needs!("gcc");
    assert_lead(&pairs_problem("main.rs", RUST), 7, "if (all[i] - all[j]).abs() <= all[1] {");
}

#[test]
fn a_copy_of_a_packages_binary_has_its_libraries() {
    needs!("gcc");
    let manifest =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n");
    let text = RUST.replace("let mut pairs = 0;", "let mut pairs = my_lib::zero() + own::ZERO;");
    let folder = pairs_problem("src/main.rs", &text);
    folder.write("Cargo.toml", manifest("own") + "[dependencies]\nmy-lib.path = 'lib'");
    folder.write("src/lib.rs", "pub const ZERO: i32 = 0;");
    folder.write("lib/Cargo.toml", manifest("my-lib"));
    folder.write("lib/src/lib.rs", "pub fn zero() -> i32 { 0 }");
    assert_lead(&folder, 7, "if (all[i] - all[j]).abs() <= all[1] {");
}

#[test]
fn a_narrow_type_a_small_infinity_and_a_missing_modulus_are_found_in_c() {
    needs!("gcc");
    let right = "#include <stdio.h>\n#define MOD 998244353\nconst long long INF = 2000000000000000000;\nint main() {\n  long long a, b, least = INF;\n  scanf(\"%lld %lld\", &a, &b);\n  long long product = a * b;\n  if (product < least) least = product;\n  printf(\"%lld\\n\", least / 3 % MOD);\n}\n";
    for (line, old, new) in [
        (7, "long long product", "int product"),
        (3, "2000000000000000000", "1000000000000"),
        (9, " % MOD", ""),
    ] {
        let files = [
            ("problem.toml", "input = 'a in 1..10^9, b in 1..10^9'"),
            ("brute.c", right),
            ("main.c", &right.replace(old, new)),
        ];
        let result = Folder::with(&files).json(&WHY, 1);
        let edit = right.lines().nth(line - 1).unwrap().replace("least / 3", "(least / 3)");
        let mut suspects = result["suspects"].as_array().unwrap().iter();
        assert!(suspects.any(|it| it["line"] == line && it["edit"] == *edit), "{result}");
    }
}

#[test]
fn a_failure_that_takes_many_steps_is_traced_too() {
    needs!("python3");
    let text = "total = 0\nfor i in range(int(input())):\n    step = 2 * i + 1\n    total += step\nprint(min(total, 10**10))\n";
    let folder = Folder::with(&[
        ("problem.toml", "input = 'n in 1..2e5'"),
        ("brute.py", "print(int(input()) ** 2)"),
        ("main.py", text),
    ]);
    assert_lead(&folder, 5, "print(min(total, 10**30))");
}

#[test]
fn a_wrong_method_gets_no_confident_guess() {
    needs!("python3", "gcc");
    let result =
        pairs_problem("main.py", "n, k = map(int, input().split())\nprint(n * (n - 1) // 2)\n")
            .json(&WHY, 1);
    assert_eq!(result["weak"], true, "{result}");
    assert!(
        result["suspects"].as_array().unwrap().iter().all(|it| it.get("edit").is_none()),
        "{result}"
    );
}

#[test]
fn an_edit_that_only_hides_the_mistake_is_not_shown() {
    needs!("python3");
    // It has two mistakes, and the second shows only on a long input.
    let two = "n = int(input())\nif n == 5:\n    n = 0\nprint(n)\nprint(input()[:2500])\n";
    let settings = "input = '''\nn in 1..9\ns[1..3000] in \"a\"\n'''\nbrute = 'cat'";
    let folder =
        Folder::with(&[("problem.toml", settings), ("main.py", two), ("five.in", "5\na\n")]);
    let result = folder.json(&[&WHY[..], &["five.in"]].concat(), 1);
    let suspects = result["suspects"].as_array().unwrap();
    assert!(suspects.iter().all(|it| it.get("edit").is_none()), "{result}");
    assert!(suspects[0]["reason"].as_str().unwrap().ends_with("finds it still wrong."), "{result}");
    assert!([2, 3].contains(&suspects[0]["line"].as_u64().unwrap()), "{result}");
}

#[test]
fn with_no_brute_it_goes_by_the_stored_answers_and_says_so() {
    needs!("python3");
    let cases = [
        ("cases/1.in", "3 1\n1 2 4\n"),
        ("cases/1.out", "1\n"),
        ("cases/2.in", "4 3\n1 3 9 9\n"),
        ("cases/2.out", "2\n"),
    ];
    let folder = Folder::with(
        &[&cases[..], &[("problem.toml", ARRAY), ("main.py", &PYTHON.replace("> k", ">= k"))]]
            .concat(),
    );
    let result = folder.json(&WHY, 1);
    assert_eq!(result["suspects"][0]["line"], 6, "{result}");
    assert!(result["notes"].to_string().contains("There is no brute"), "{result}");
}

#[test]
fn with_no_brute_it_finds_what_is_not_cleared_between_cases() {
    needs!("python3");
    let stale = "seen = [0] * 4\nfor _ in range(int(input())):\n    for i in range(3):\n        seen[i] = 0\n    n = int(input())\n    seen[n] += 1\n    print(seen[n])\n";
    let folder = Folder::with(&[
        ("problem.toml", "input = '''\nt in 1..5\nrepeat t: n in 0..3\n'''"),
        ("main.py", stale),
    ]);
    let result = folder.json(&WHY, 1);
    let mut suspects = result["suspects"].as_array().unwrap().iter();
    assert!(suspects.any(|it| it["edit"] == "    for i in range(4):"), "{result}");
}

#[test]
fn a_right_program_has_no_suspects() {
    needs!("python3", "gcc");
    let folder = pairs_problem("main.py", PYTHON);
    folder.write("1.in", "1 1\n1\n");
    let result = folder.json(&["why", "1.in"], 0);
    assert_eq!(result["suspects"], serde_json::json!([]));
}

#[test]
fn ctrl_c_gives_what_is_known_so_far() {
    needs!("python3", "gcc");
    let folder = pairs_problem("main.py", &PYTHON.replace("> k", ">= k"));
    let mut running = folder.start(&WHY);
    wait_until(|| folder.path("judge-failures").exists());
    assert_eq!(running.interrupt(), Some(1));
    assert!(folder.read("log").contains("expected"), "{}", folder.read("log"));
    assert!(folder.leftovers().is_empty());
}
