//! Layouts that are shown as a block of names.

use crate::describe_block;

#[test]
fn dots_across_make_an_array_and_dots_down_a_repeat() {
    let constraints =
        [r"$1 \le N, Q \le 2 \times 10^5$", r"$|A_i| \le 10^9$", r"$1 \le L_i < R_i \le N$"];
    let block = "$N$ $Q$\n$A_0$ $A_1$ $\\ldots$ $A_{N-1}$\n$L_1$ $R_1$\n$\\vdots$\n$L_Q$ $R_Q$";
    assert_eq!(
        describe_block(&constraints, block, "2 1\n-4 4\n1 2\n"),
        "N, Q in 1..2e5\nA[N] in -1e9..1e9\nrepeat Q: L in 1..N-1, R in L+1..N"
    );
}

#[test]
fn the_samples_tell_whether_a_grid_has_spaces() {
    let constraints = ["$1 ≤ H, W ≤ 50$", "$C_{i,j}$ is `o` or `x`."];
    let block = "H W\nC_{1,1} … C_{1,W}\n:\nC_{H,1} … C_{H,W}";
    let describe = |sample| describe_block(&constraints, block, sample);
    assert_eq!(describe("1 2\nox\n"), "H, W in 1..50\nC[H][W] in \"ox\"");
    assert_eq!(describe("1 2\no x\n"), "H, W in 1..50\nC[H][W] in {\"o\", \"x\"}");
}

#[test]
fn an_item_may_have_several_lines_and_its_own_length() {
    let constraints = ["1 ≤ M ≤ 9", "1 ≤ K_i ≤ 5", "1 ≤ B_{i,1} < B_{i,2} < … < B_{i,K_i} ≤ 99"];
    let block = "M\nK_1\nB_{1,1} … B_{1,K_1}\n⋮\nK_M\nB_{M,1} … B_{M,K_M}";
    assert_eq!(
        describe_block(&constraints, block, "2\n1\n7\n2\n3 4\n"),
        "M in 1..9\nrepeat M:\n  K in 1..5\n  B[K] in 1..99 sorted distinct"
    );
}

#[test]
fn a_later_block_shows_one_case() {
    let constraints = ["1 ≤ T", "1 ≤ K ≤ N", "The sum of N over all test cases is at most 5000."];
    let block = "T\ncase_1\n⋮\ncase_T\n```\nEach case is in the following format:\n```\nN K";
    assert_eq!(
        describe_block(&constraints, block, "1\n3 2\n"),
        "T in 1..5000\nrepeat T: N in 1..5000 sum <= 5000, K in 1..N"
    );
}

#[test]
fn each_kind_of_query_has_its_own_bounds() {
    let constraints = [
        "1 ≤ Q ≤ 100",
        "For a query of the first type:",
        "1 ≤ x ≤ 9",
        "In a type 2 query, 0 ≤ x ≤ 5.",
        "There is at least one query of the second type.",
    ];
    let block = "Q\nquery_1\n⋮\nquery_Q\n```\nA query is one of these:\n```\n1 x\n2 x";
    assert_eq!(
        describe_block(&constraints, block, "2\n1 3\n2 3\n"),
        "Q in 1..100\nrepeat Q: 1, x in 1..9\n  | 2, x in 0..5\nwhere 1 <= count(kind, 2)"
    );
}

#[test]
fn a_rule_for_an_index_covers_values_with_fixed_subscripts() {
    let constraints = ["0 ≤ x_i, y_i ≤ 9", "(x_1, y_1) ≠ (x_2, y_2)"];
    assert_eq!(
        describe_block(&constraints, "x_1 y_1 x_2 y_2", "1 2 1 3\n"),
        "x1, y1, x2, y2 in 0..9 where x1 != x2 or y1 != y2"
    );
}
