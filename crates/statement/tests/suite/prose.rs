//! Layouts that are told in prose.

use crate::describe;

#[test]
fn test_cases_with_a_cap_on_their_sum() {
    let input = r"Each test has several test cases. The first line contains the number of test
        cases $t$ ($1 \le t \le 10^4$).

        The first line of each test case contains two integers $n$ and $k$
        ($1 \le k \le n \le 200\,000$) — the length of the array $a$ and the number of swaps.

        The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($1 \le a_i \le 10^9$).

        It is guaranteed that the sum of $n$ over all test cases doesn't exceed $2 \cdot 10^5$.";
    assert_eq!(
        describe(input, "1\n2 1\n4 9\n"),
        "t in 1..1e4\nrepeat t:\n  n in 1..2e5 sum <= 2e5, k in 1..n\n  a[n] in 1..1e9 distinct"
    );
}

#[test]
fn a_name_that_two_lines_use_keeps_the_bounds_of_each() {
    let input = "The first line contains n and q (2 ≤ n ≤ 99; 1 ≤ q ≤ 9).
        Each of the next n-1 lines contains three integers u, v and w (1 ≤ u, v ≤ n, u ≠ v, 0 ≤ w ≤ 5).
        The roads form a tree.
        Then q lines follow. The i-th of them contains one integer w (1 ≤ w ≤ 70).";
    assert_eq!(
        describe(input, "2 1\n1 2 3\n4\n"),
        "n in 2..99, q in 1..9\ntree(n), w in 0..5\nrepeat q: w in 1..70"
    );
}

#[test]
fn the_samples_tell_whether_values_share_a_line() {
    let input =
        "The first line contains an integer n (1 ≤ n ≤ 9). Then follow n integers from 1 to 50.";
    assert_eq!(describe(input, "2\n3 4\n"), "n in 1..9\na[n] in 1..50");
    assert_eq!(describe(input, "2\n3\n4\n"), "n in 1..9\nrepeat n: a in 1..50");
}

#[test]
fn a_grid_takes_its_alphabet_from_the_explanation() {
    let input = "The first line contains two integers h, w (1 ≤ h, w ≤ 9).
        The next h lines contain w characters each: \"#\" for a wall, \"~\" for water, or \".\".";
    assert_eq!(describe(input, "1 2\n.#\n"), "h, w in 1..9\ns[h][w] in \"#.~\"");
}

#[test]
fn kinds_of_query_as_a_list_or_as_conditions() {
    let opening =
        "The first line contains an integer q (1 ≤ q ≤ 9). The next q lines describe queries.";
    let listed = "- \"1 x\" (1 ≤ x ≤ 50) — add x;\n- \"2 l r\" (1 ≤ l ≤ r ≤ 7) — count.";
    let told = "If t = 1, then an integer x follows (1 ≤ x ≤ 50).
        If t = 2, then two integers l and r follow (1 ≤ l ≤ r ≤ 7).";
    for kinds in [listed, told] {
        assert_eq!(
            describe(&format!("{opening}\n{kinds}"), "2\n1 9\n2 1 1\n"),
            "q in 1..9\nrepeat q: 1, x in 1..50\n  | 2, l in 1..7, r in l..7"
        );
    }
}

#[test]
fn a_comma_may_join_names_or_part_comparisons() {
    let input =
        "The only line contains integers a, b, c and d (1 ≤ a, b, c, d ≤ 1 000, a ≤ b, c ≤ d).";
    assert_eq!(
        describe(input, "1 2 3 4\n"),
        "a in 1..1000, b in a..1000, c in 1..1000, d in c..1000"
    );
}

#[test]
fn a_remark_on_one_character_does_not_widen_the_alphabet() {
    let input = "The only line contains a string s (1 ≤ |s| ≤ 9).
        Each character is 'x' (a lowercase Latin letter) or '*'.";
    assert_eq!(describe(input, "x*\n"), "s[1..9] in \"*x\"");
}

#[test]
fn lines_in_the_same_format_get_the_same_rules() {
    let input = "The first line contains n and m (1 ≤ n, m ≤ 9).
        The next n lines contain integers x and y (|x|, |y| ≤ 50).
        The next m lines describe the bases in the same format.";
    assert_eq!(
        describe(input, "1 1\n1 2\n3 4\n"),
        "n, m in 1..9\nrepeat n: x, y in -50..50\nrepeat m: x, y in -50..50"
    );
}

#[test]
fn a_length_that_is_not_in_the_input_bounds_its_string() {
    let input = "The first line has a string of length n: the text. It consists of characters a–z.
        The second line has a string of m characters between A–Z.
        ## Constraints
        - 1 ≤ n ≤ 50
        - 2 ≤ m ≤ 7";
    assert_eq!(describe(input, "ab\nCD\n"), "s[1..50] in \"a-z\"\nw[2..7] in \"A-Z\"");
}

#[test]
fn values_may_be_named_only_within_their_bounds() {
    let input = "The first line has two integers, 1 ≤ r ≤ 5 and 2 ≤ c ≤ 6, the size of the box.
        Finally, the second line has r integers between 0 and 99 where each is a weight.";
    assert_eq!(describe(input, "2 2\n0 7\n"), "r in 1..5, c in 2..6\na[r] in 0..99");
}

#[test]
fn cases_may_go_on_to_a_closing_line_or_the_end() {
    let case = "Each test case contains two integers a and b (1 ≤ a, b ≤ 9).";
    let closed = format!("{case} The input is terminated by a line with two zeros.");
    assert_eq!(describe(&closed, "1 2\n0 0\n"), "repeat until \"0 0\": a, b in 1..9");
    let cap = "Input consists of up to 20 test cases, ending at end of file.";
    assert_eq!(
        describe(&format!("{cap} {case}"), "1 2\n"),
        format!("repeat until end: a, b in 1..9\n# unchecked: {cap}")
    );
}

#[test]
fn formulas_may_be_written_in_rarer_ways() {
    for (values, sample, expected) in [
        ("integers u and v (1 ≤ u ≠ v ≤ 9)", "1 2", "u, v in 1..9 where u != v"),
        ("integers n and k (1 ≤ n ≤ 9, 1 ≤ k ≤ ⌈n/2⌉)", "3 2", "n in 1..9, k in 1..(n+1)/2"),
        ("integers n and k (2 ≤ n ≤ 9, 1 ≤ k ≤ 3/2·n)", "2 3", "n in 2..9, k in 1..3*n/2"),
        ("an integer n (1 ≤ n < 10^{50})", "7", r#"n[1..50] in "0-9" where n[1] != "0""#),
        ("letters s_1s_2…s_n (1 ≤ n ≤ 50), each `a` or `b`", "ab", r#"s[1..50] in "ab""#),
    ] {
        assert_eq!(describe(&format!("The only line contains {values}."), sample), expected);
    }
}
