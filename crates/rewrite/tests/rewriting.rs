//! What is read from a program's text, and that no text upsets the reader.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rewrite::{Dialect, Listing, Probed, Selection};

const DIALECTS: [Dialect; 4] = [Dialect::C, Dialect::Java, Dialect::Python, Dialect::Rust];

fn edited_lines(text: &str, dialect: Dialect) -> Vec<String> {
    let listing = Listing::new(text.into(), dialect);
    let edits = listing.edits(|statement| !listing.is_plumbing(statement));
    edits.iter().map(|edit| listing.edited_line(edit).trim().to_owned()).collect()
}

#[track_caller]
fn assert_among(lines: &[String], wanted: &[&str]) {
    for line in wanted {
        assert!(lines.iter().any(|it| it == line), "no edit gives {line:?}: {lines:#?}");
    }
}

#[test]
fn the_classic_mistakes_of_python_have_their_edits() {
    let text = "MOD = 998244353\nbest = 0\ninf = 10**9\nfor i in range(n):\n    if a[i] < best and i: best = a[i] - inf\n    elif i:\n        best += i * 2\nprint('NO')\n";
    assert_among(
        &edited_lines(text, Dialect::Python),
        &[
            "MOD = 1000000007",
            "best = -10**30",
            "inf = 10**30",
            "inf = 10**9 + 1",
            "for i in range(1, n):",
            "if a[i] <= best and i: best = a[i] - inf",
            "if a[i] < best: best = a[i] - inf",
            "if a[i] < best and i: best = max(best, a[i] - inf)",
            "if a[i] < best and i: best = inf - a[i]",
            "if i:",
            "best = (best + (i * 2)) % MOD",
            "best += (i + 1) * 2",
            "best += inf * 2",
            "pass",
            "print('No')",
        ],
    );
}

#[test]
fn those_of_cpp_have_theirs_and_types_and_streams_have_none() {
    let text = "const int N = 2e5;\nint a[100];\nint main() {\nint best = 1e9;\nvector<pair<int, int>> v(n);\nrep(i, n) best = min(best, a[i] * i);\ncout << best;\n}\nint readInt() { return 1 + 1; }";
    let lines = edited_lines(text, Dialect::C);
    assert_among(
        &lines,
        &[
            "const int N = 2e6;",
            "int a[1000];",
            "long long a[100];",
            "long long best = 2000000000000000000;",
            "rep(i, n) best = max(best, a[i] * i);",
            "rep(i, n) best = min(best, (long long)a[i] * i);",
            "rep(i, n) best = min(best, a[i - 1] * i);",
        ],
    );
    let is_absurd =
        |line: &&String| ["vector<=", "cout >>", "1 - 1"].iter().any(|it| line.contains(it));
    assert_eq!(lines.iter().find(is_absurd), None);
}

#[test]
fn a_number_may_stand_for_a_variable() {
    let text = "class A { void f(int k, int[] a, String s) {\ng(5);\n} }";
    let lines = edited_lines(text, Dialect::Java);
    assert_among(&lines, &["g(k);"]);
    assert!(!lines.iter().any(|line| line == "g(a);" || line == "g(s);"), "{lines:?}");
}

#[test]
fn a_call_may_be_on_the_wrong_container_or_have_too_long_a_sum() {
    let text = "class A { void f(List<Long> done, Queue<Long> open, Set<Long> seen, long k) {\nopen.add(k);\nseen.clear();\ndone.add(k - k + 1);\n} }";
    let lines = edited_lines(text, Dialect::Java);
    assert_among(&lines, &["open.add(k - k + 1);", "done.add(k);"]);
    assert!(!lines.iter().any(|line| line.starts_with("seen.add")), "{lines:?}");
}

#[test]
fn what_the_compiler_rejects_is_left_out_and_nothing_else() {
    let listing = Listing::new("int main() {\nint n = 1;\nn += 2;\n}".into(), Dialect::C);
    let edits = listing.edits(|_| true).into_iter().filter(|edit| !edit.needs_own_build);
    let mut selection = Selection::default().with_edits(edits.collect());
    let reject = |part: &str, selection: &mut Selection| {
        let probed = Probed::new(&listing, selection);
        let line = probed.text.lines().position(|line| line.contains(part)).unwrap() + 1;
        assert!(probed.blame(&[line], &listing, selection));
    };
    let before = selection.edits.len();
    reject("n += 3", &mut selection);
    assert_eq!(selection.edits.len(), before - 1);
    reject("n += 2;", &mut selection);
    assert!(!selection.edits.is_empty() && selection.edits.values().all(|edit| edit.line == 2));
    let mut bare = Selection::default();
    reject("judge_step(1)", &mut bare);
    assert_eq!(Vec::from_iter(bare.unprobed), [1]);
}

#[test]
fn the_lines_of_a_copy_are_its_own_whatever_a_bundler_has_left() {
    let text = "#line 1 \"a.h\"\nint a;\n#line 9 \"b.h\"\nint main() { a++; }";
    assert!(!rewrite_wholly(text.into(), Dialect::C).contains("#line"));
}

fn rewrite_wholly(text: String, dialect: Dialect) -> String {
    let listing = Listing::new(text.clone(), dialect);
    let edits = listing.edits(|_| true);
    for edit in &edits {
        assert_ne!(Some(&*listing.edited_line(edit)), text.lines().nth(edit.line - 1));
    }
    listing.edited_text(&edits);
    listing.never_run(|statement| statement % 2 == 0);
    listing.declarations_for(1);
    let shared = edits.into_iter().filter(|edit| !edit.needs_own_build).collect();
    Probed::new(&listing, &Selection::default().with_edits(shared)).text
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for (dialect, start) in [(Dialect::C, "int main()"), (Dialect::Rust, "fn main()")] {
        let text = format!("{start} {{ f(); {}{} }}", "{".repeat(20_000), "}".repeat(20_000));
        assert!(rewrite_wholly(text, dialect).contains("step(0)"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_of_tokens_is_read_without_a_panic(
        words in prop::collection::vec(prop::sample::select(Vec::from_iter(
            "( ) [ ] { } ( ) { } ; ; ; : , , = = += < > - * ** << % . :: -> => ! @ # ' \" \\ é \n \n \n\t a a b f 0 1 1e9 10 998244353 int int let fn def if else \
             elif while for in do case return class const range lambda and try new define append".split(' ')
        )), 0..40),
        start in prop::sample::select(&["", "int f(int a) { int b = 0; ", "fn f(a: u8) { let b = 0; ", "a = b = 0\n"][..]),
        dialect in prop::sample::select(&DIALECTS[..]),
    ) {
        let end = if start.contains('{') { "; }" } else { "" };
        rewrite_wholly(format!("{start}{}{end}", words.join(" ")), dialect);
    }
}
