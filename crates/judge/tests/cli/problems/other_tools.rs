//! Folders as other tools leave them.

use crate::support::*;

/// Runs `judge test`, which must leave every file as it was. Gives each case with its verdict.
#[track_caller]
fn tested(folder: &Folder, arguments: &[&str]) -> String {
    let files = || {
        let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().into_iter();
        entries.flatten().map(|it| (std::fs::read(it.path()).ok(), it.into_path())).collect_vec()
    };
    let before = files();
    let (place, names) = arguments.split_at(if arguments.first() == Some(&"-C") { 2 } else { 0 });
    let run = folder.judge(&[place, &["test", "--json"], names].concat());
    folder.judge(&[place, &["test"], names].concat());
    assert_eq!(files(), before);
    let lines = json_lines(&run);
    assert!(!lines.is_empty(), "{:?}", run.get_output());
    let words = |line: &Value| ["problem", "case", "verdict"].map(|it| line[it].to_string());
    lines.iter().map(|line| words(line).join(" ").replace('"', "")).join(", ")
}

/// Every `.sh` solution here prints its input.
fn with(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("judge.toml", SHELL_ROW)], files].concat())
}

#[test]
fn pairs_of_files_run_from_their_folder_and_from_the_contests() {
    for (solution, input, answer, case) in [
        ("main.sh", "in_1.txt", "out_1.txt", "in_1.txt"),
        ("a.sh", "in1.txt", "ans1.txt", "in1.txt"),
        ("main.sh", "main_input0.txt", "main_output0.txt", "main_input0.txt"),
    ] {
        let [solution, input, answer] = [solution, input, answer].map(|it| format!("a/{it}"));
        let folder = with(&[(&solution, "cat"), (&input, "7\n"), (&answer, "7\n")]);
        for arguments in [&["-C", "a"][..], &["a"], &["A"], &[]] {
            assert_eq!(tested(&folder, arguments), format!("a {case} AC"));
        }
    }
}

#[test]
fn a_second_solution_of_cf_tool_shares_the_cases() {
    let files = [("a/a.sh", "cat"), ("a/a1.sh", ""), ("a/in1.txt", "7"), ("a/ans1.txt", "7")];
    assert_eq!(tested(&with(&files), &["-C", "a"]), "a in1.txt AC, a1 in1.txt WA");
}

#[test]
fn cph_keeps_the_cases_of_each_source() {
    let tests =
        r#"[{"input":"7\r\n","output":"7"},{"input":"","output":""},{"input":"8","output":""}]"#;
    let folder = with(&[
        ("p/A_Sum.sh", "cat"),
        ("p/b.sh", "cat"),
        ("p/c.sh", "cat"),
        ("p/.cph/.A_Sum.sh_0f.prob", &format!("\u{feff}{{\"tests\":{tests}}}")),
        ("p/.cph/.b.sh_1e.prob", r#"{"tests":[{"input":"1","output":"2"}]}"#),
    ]);
    let all = "A_Sum cph/1 AC, A_Sum cph/3 UNCHECKED, b cph/1 WA";
    assert_eq!(tested(&folder, &["-C", "p"]), all);
    assert_eq!(tested(&folder, &["p/b.sh"]), "b cph/1 WA");
    let replayed = ["-C", "p", "A_Sum", "--cases", ".cph/.A_Sum.sh_0f.prob/1"];
    assert_eq!(tested(&folder, &replayed), "A_Sum cph/1 AC");
    folder.judge(&["-C", "p", "run", "A_Sum", "1"]).success().stdout("7\n");
    folder.write("p/.cph/.b.sh_1e.prob", "{\n\"tests\": [7");
    let cause = contains(".b.sh_1e.prob is not as CPH writes it").and(contains("line 2"));
    folder.judge(&["test", "p/b.sh"]).code(2).stderr(cause);
}

#[test]
fn a_tools_limits_hold_unless_problem_toml_has_its_own() {
    let stated =
        r#"{"tests":[],"url":"https://codeforces.com/contest/1/problem/A","timeLimit":1500}"#;
    let folder = with(&[("main.sh", "cat"), (".cph/.main.sh_0.prob", stated)]);
    folder
        .judge(&["settings"])
        .stdout(is_match(r"time-limit.*1\.5").unwrap().and(contains("codeforces.com")));
    folder.write("problem.toml", "time-limit = 7");
    folder.judge(&["settings"]).stdout(is_match("time-limit.*7").unwrap());
}

#[test]
fn competitest_may_keep_all_cases_in_one_file() {
    let case = b"\x82\xa5input\xa17\xa6output\xa17";
    for (start, name) in [(&b"\x81\x00"[..], "0"), (b"\x91", "1")] {
        let folder = with(&[("a.sh", "cat")]);
        folder.write("a.testcases", [start, case].concat());
        assert_eq!(tested(&folder, &[]), format!("a testcases/{name} AC"));
    }
}

#[test]
fn the_tolerance_of_atcoder_tools_holds() {
    let metadata =
        r#"{"sample_in_pattern":"in_*.txt","judge":{"error_type":"absolute","diff":0.01}}"#;
    let folder = with(&[("a/main.sh", "cat"), ("a/in_1.txt", "1.001"), ("a/out_1.txt", "1.0")]);
    assert_eq!(tested(&folder, &["a"]), "a in_1.txt WA");
    folder.write("a/metadata.json", metadata);
    assert_eq!(tested(&folder, &["a"]), "a in_1.txt AC");
}

#[test]
fn cargo_compete_has_a_problem_for_each_binary() {
    let manifest = "[package]\nname = 'round'\nversion = '0.1.0'\nedition = '2021'\n\
        [package.metadata.cargo-compete.bin]\n\
        round-a = { alias = 'a', problem = 'https://codeforces.com/contest/1/problem/A' }\n\
        [[bin]]\nname = 'round-a'\npath = 'src/bin/a.rs'";
    let suite = "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    relative_error: 1e-2\n    \
        absolute_error: ~\ncases:\n  - name: one\n    in: |\n      3 4\n    out: 7.01\n";
    let folder = Folder::with(&[
        ("Cargo.toml", manifest),
        ("src/bin/a.rs", "fn main() { println!(\"7\"); }"),
        ("testcases/a.yml", suite),
        ("testcases/a/in/big.txt", "4 4\n"),
        ("testcases/a/out/big.txt", "8\n"),
    ]);
    for arguments in [&["a"][..], &["src/bin/a.rs"], &["-C", "src/bin"], &[]] {
        assert_eq!(tested(&folder, arguments), "a big.txt WA, a testcases/one AC");
    }
    folder.judge(&["settings", "a"]).stdout(contains("2.5").and(contains("codeforces.com")));
    folder.judge(&["source", "-s", "src/bin/a.rs", "--force"]).stdout(contains("fn main"));
}
