//! Whatever is not expressed must be owned up to, and whatever is no statement refused.

use statement::Unreadable;

use crate::{describe, describe_block};

#[test]
fn a_constraint_that_is_not_understood_is_quoted_and_changes_nothing() {
    for constraint in [
        "There is an i such that A_i ≥ 2.",
        "A_i ≤ 3 for some i.",
        "If N = 3, then A_i ≤ 5.",
        "A_i ≤ 5 for each i such that A_{i-1} = 1.",
        "Not all A_i are distinct.",
        "The answer is at most 100.",
        "The sum of the squares of A_i is at most 100.",
        "1 ≤ B_i ≤ 5",
        "A is good.",
        // The sample breaks this one.
        "A_i ≠ 2",
    ] {
        assert_eq!(
            describe_block(&["1 ≤ N ≤ 9", "1 ≤ A_i ≤ 9", constraint], "N\nA_1 … A_N", "3\n1 2 3\n"),
            format!("N in 1..9\nA[N] in 1..9\n# unchecked: {constraint}")
        );
    }
}

#[test]
fn a_promise_in_the_legend_is_quoted_and_the_rest_of_it_is_not() {
    let statement = "Ann has n cats. No two cats have the same age.
        Find an order such that all neighbours are distinct. It is guaranteed that:
        - one cat is black.
        ## Input
        The first line contains n (1 ≤ n ≤ 9). The second line contains n integers from 1 to 20.";
    let description = statement::read(statement, &["1\n4\n"]).unwrap().description;
    assert_eq!(
        statement::caveats(&description),
        [
            "unchecked: No two cats have the same age.",
            "unchecked: It is guaranteed that: one cat is black;"
        ]
    );
}

#[test]
fn a_missing_bound_is_marked_as_a_guess() {
    let description =
        describe("The only line contains integers n and k (1 ≤ n ≤ 9, k ≥ 0).", "3 40\n");
    assert_eq!(description, "n in 1..9, k in 0..40  # seen\n# guessed: the upper bound of k");
    assert_eq!(statement::caveats(&description), ["guessed: the upper bound of k"]);
}

#[test]
fn when_the_input_is_too_large_the_number_of_cases_gives_way() {
    let first = "The first line contains t (1 ≤ t ≤ 10^5), the number of test cases.";
    let rest = "Each test case contains a string s of at most 10^5 lowercase letters.";
    assert_eq!(
        describe(&format!("{first} {rest}"), "2\nab\nc\n"),
        format!(
            "t in 1..2  # seen\nrepeat t: s[1..1e5] in \"a-z\"\n# unchecked: {first}\n# guessed: the upper bound of t"
        )
    );
}

#[test]
fn quoted_words_can_neither_steer_a_terminal_nor_overfill_a_description() {
    let promises: String =
        (0..300).map(|it| format!("It is guaranteed that \x1b[2J''' {it} is lucky.\n")).collect();
    let description =
        describe(&format!("The first line contains n (1 ≤ n ≤ 9).\n{promises}"), "1\n");
    assert!(!description.contains('\x1b') && !description.contains("'''"));
    assert!(description.ends_with("more of the statement's sentences"));
    assert!(inputs::notation::Description::parse(&description, 1).is_ok());
}

#[test]
fn what_is_no_statement_is_refused() {
    let error = |text: &str| statement::read(text, &["1 2\n"]).unwrap_err();
    assert_eq!(error(""), Unreadable::NoStatement);
    assert_eq!(error("<html><body>Just a moment…</body></html>"), Unreadable::NoStatement);
    assert_eq!(error("Input\nThere is none."), Unreadable::NoLayout);
    assert_eq!(error(&"word ".repeat(100_000)), Unreadable::TooLong);
    assert_eq!(error(&format!("Input\n{}", "A word. ".repeat(2001))), Unreadable::TooLong);
    let misfit = error("Input\nThe first line contains an integer n (1 ≤ n ≤ 9).").to_string();
    assert!(
        misfit.contains("expected the end of the line") && misfit.contains("n in 1..9"),
        "{misfit}"
    );
}

#[test]
fn deep_or_endless_formulas_become_comments() {
    for piece in ["(", "{", "|", "2^", "-", r"\frac{", "n+", "a_{", "<b>", "min("] {
        let formula = format!("$1 ≤ n ≤ {}9$ ≠", piece.repeat(200));
        let description =
            describe(&format!("The first line contains n (1 ≤ n ≤ 9).\n\n{formula}"), "1\n");
        assert!(description.contains("# unchecked: 1 ≤ n ≤ "), "{piece}: {description}");
    }
}

#[test]
fn a_character_that_is_named_in_words_counts_only_if_a_sample_has_it() {
    let input = "The only line contains a string s of length at most 50, the colours of the dots. Each character is an uppercase Latin letter.";
    let text = describe(input, "AB\n");
    assert!(text.contains(r#"in "A-Z""#) && text.contains("# unchecked:"), "{text}");
}

#[test]
fn prose_that_neither_gives_the_layout_nor_explains_is_quoted() {
    let layout = "The first line contains n (1 ≤ n ≤ 9).
        Each of the next n lines contains n characters, `0` or `1`.";
    for (sentence, is_quoted) in [
        ("Each row contains exactly two characters `1`.", true),
        ("In each test, the closest wall is determined uniquely.", true),
        ("Note that the given map is symmetric.", true),
        ("These lines describe the map.", false),
    ] {
        let description = describe(&format!("{layout} {sentence}"), "2\n11\n11\n");
        assert_eq!(description.contains("# unchecked:"), is_quoted, "{description}");
    }
}

#[test]
fn a_promise_is_quoted_though_its_sentence_goes_on_to_the_task() {
    let input = "The first line contains n (1 ≤ n ≤ 9). The next line has n integers (1 ≤ a ≤ 9).";
    for legend in
        ["Given n different weights, find the median.", "It is known that no bag is the heaviest."]
    {
        let reading = statement::read(&format!("{legend}\nInput\n{input}"), &[]).unwrap();
        assert_eq!(statement::caveats(&reading.description), [format!("unchecked: {legend}")]);
    }
}

#[test]
fn the_shape_of_a_graph_is_not_lost_in_the_legend() {
    let edges = "The next m lines contain u and v (1 ≤ u, v ≤ n). There are no loops.";
    let parents = "The next line contains p_2, …, p_n (1 ≤ p_i ≤ n).";
    for (legend, lines) in
        [("Ann walks on a connected graph.", edges), ("Every clerk has exactly one boss.", parents)]
    {
        let text = format!("{legend}\nInput\nThe first line contains n, m (2 ≤ n, m ≤ 9). {lines}");
        let description = statement::read(&text, &[]).unwrap().description;
        assert!(description.ends_with(&format!("# unchecked: {legend}\n")), "{description}");
    }
}

#[test]
fn a_tree_does_not_absorb_what_is_said_of_other_edges() {
    let constraints =
        ["2 ≤ N, M ≤ 9", "1 ≤ a_i, b_i, c_i, d_i ≤ N", "T is a tree.", "G has no multiple edges."];
    let block = "N M\na_1 b_1\n⋮\na_{N-1} b_{N-1}\nc_1 d_1\n⋮\nc_M d_M";
    assert!(describe_block(&constraints, block, "3 2\n1 2\n2 3\n1 3\n1 2\n").contains("unchecked"));
}

#[test]
fn a_fact_about_the_values_is_quoted_wherever_it_stands() {
    let input = "The first line contains n (2 ≤ n ≤ 9).
        The next n lines contain l_i, r_i (1 ≤ l_i, r_i ≤ n).";
    for (legend, output, is_quoted) in [
        ("The shelves stand in a row, so r_i < l_{i+1}.", "", true),
        ("Roads are short, but the map does not contain loops.", "", true),
        ("", "It is guaranteed that an answer exists.", true),
        ("Ann may choose a shelf with l_i < r_i.", "", false),
        ("For n = 2, there is one way.", "", false),
    ] {
        let reading = statement::read(&format!("{legend}\nInput\n{input}\nOutput\n{output}"), &[]);
        let quoted = is_quoted.then(|| format!("unchecked: {legend}{output}"));
        assert_eq!(statement::caveats(&reading.unwrap().description), Vec::from_iter(quoted));
    }
}

#[test]
fn a_formula_that_is_a_picture_is_owned_up_to() {
    let input =
        r#"The line contains n and k (1 ≤ n, k ≤ 9, <img class="tex-formula" src="a.png">)."#;
    assert!(describe(input, "1 2\n").ends_with("(1 ≤ n, k ≤ 9, [formula])."));
}

#[test]
fn a_rule_that_may_reach_further_is_kept_and_quoted() {
    let arrays = "The first line contains a_1, …, a_2 (1 ≤ a_i ≤ 9).
        The next two lines contain p and x (1 ≤ p, x ≤ 2).
        The last line contains b_1, …, b_2 (1 ≤ b_i ≤ 9).";
    for promise in ["All values are different.", "It is guaranteed that x ≠ a_p."] {
        let text = describe(&format!("{arrays} {promise}"), "3 4\n1 1\n2 2\n5 6\n");
        assert!(text.ends_with(&format!("# unchecked: {promise}")), "{text}");
    }
}
