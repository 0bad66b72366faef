//! A search follows the branches of the programs, and the time that the solution takes.

use crate::support::*;

const WORD: &str = "input = 's[6] in \"a-h\"'";
/// One word in 262,144 is special, and no sample is near it.
const LOCK_PY: &str = "s = input()\nsame = 0\nfor a, b in zip(s, map(chr, b'hbgcfd')):\n    if a != b:\n        break\n    same += 1\nprint('Yes' if same == len(s) else 'No')\n";
const LOCK_C: &str = "#include <stdio.h>\nint main() {\n  char s[9]; int same = 0;\n  scanf(\"%s\", s);\n  while (s[same] && s[same] == \"hbgcfd\"[same]) same++;\n  puts(s[same] ? \"No\" : \"Yes\");\n}\n";

#[test]
fn the_branches_of_the_brute_lead_to_an_input_that_is_a_rare_yes() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("problem.toml", &format!("{WORD}\nsolution = 'echo No'")),
        ("brute.c", LOCK_C),
    ]);
    assert_eq!(folder.search(30_000, &[])["input"], "hbgcfd\n");
}

#[test]
fn the_branches_of_the_solution_do_so_too() {
    needs!("python3");
    let brute = "#include <stdio.h>\nint main() { puts(\"No\"); }";
    let folder = Folder::with(&[
        ("problem.toml", &WORD.replace("[6]", "[5]")),
        ("main.py", LOCK_PY),
        ("brute.c", brute),
    ]);
    assert_eq!(folder.search(20_000, &[])["input"], "hbgcf\n");
}

#[test]
fn a_clean_search_lists_the_lines_that_never_ran_but_not_those_of_a_template() {
    needs!("python3", "g++", "javac");
    let programs = [
        (
            "main.py",
            "def unused():\n    return 1\nn = int(input())\nif n > 100:\n    n = 0\n    n += 1\nif n == 77: n += 0\nprint(n)\n",
            [5, 6],
        ),
        (
            "main.cpp",
            "#include <iostream>\nint unused() { return 1; }\nint main() {\n  int n; std::cin >> n;\n#ifdef LOCAL\n  n++;\n#endif\n  if (n > 100)\n    n = 0;\n  std::cout << n;\n}\n",
            [9, 9],
        ),
        (
            "Main.java",
            "public class Main {\n  static int unused() { return 1; }\n  public static void main(String[] a) {\n    int n = new java.util.Scanner(System.in).nextInt();\n    if (n > 100) n = 0;\n    System.out.println(n);\n  }\n}\n",
            [5, 5],
        ),
        (
            "main.rs",
            "fn unused() -> u8 { 1 }\nfn main() {\n    let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n    if n > 100 {\n        return;\n    }\n    println!(\"{n}\");\n}\n",
            [5, 5],
        ),
    ];
    for (name, text, lines) in programs {
        let sample = [("cases/1.in", "77\n"), ("cases/1.out", "77\n")];
        let folder = Folder::with(&[
            ("problem.toml", "input = 'n in 1..100'\nbrute = 'cat'"),
            (name, text),
            sample[0],
            sample[1],
        ]);
        let run = folder.stress(60, &["--json"]).success();
        assert_eq!(last_json(&run)["never_run"], serde_json::json!([lines]), "{name}");
        run.stderr(contains(format!("so test them by hand:\n  {name}:{}", lines[0])));
        assert_eq!(folder.leftovers(), [] as [std::path::PathBuf; 0]);
    }
}

#[test]
fn a_program_that_probes_break_is_not_blamed_for_it() {
    needs!("python3");
    let counting = "n = input()\nassert len(open(__file__).readlines()) == 3\nprint(n)\n";
    let folder = Folder::with(&[
        ("problem.toml", "input = 'n in 1..100'\nbrute = 'cat'"),
        ("main.py", counting),
    ]);
    let line = folder.search(100, &[]);
    assert_says(&line, "AC", "");
    assert_eq!(line.get("never_run"), None);
}

#[test]
fn a_time_out_is_reached_by_climbing() {
    needs!("gcc");
    // No branch tells how near an input is. A few values of x are slow, and with y the same, endless.
    let slow = "#include <stdio.h>\n#include <time.h>\nint main() {\n  long x, y; scanf(\"%ld %ld\", &x, &y);\n  double seconds = ((x > 123456789) & (x % 53 == 7)) * (0.12 + 1e9 * (x == y));\n#define SPIN while (clock() < seconds * CLOCKS_PER_SEC) {}\n  SPIN\n}\n";
    let settings = "input = 'x in 1..10^9, y in 1..10^9'\ntime-limit = 0.4";
    let line = Folder::with(&[("problem.toml", settings), ("main.c", slow)]).search(5000, &[]);
    assert_says(&line, "TLE", "slowest");
}
