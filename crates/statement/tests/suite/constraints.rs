//! The ways to word a constraint.

use crate::describe_block;

/// Holds each constraint beside `2 ≤ N ≤ 50`, and compares what follows the first line.
#[track_caller]
fn assert_reads(block: &str, sample: &str, rows: &[(&[&str], &str)]) {
    for (constraints, expected) in rows {
        let constraints = [&["2 ≤ N ≤ 50"], *constraints].concat();
        let description = describe_block(&constraints, block, sample);
        assert_eq!(description.split_once('\n').map(|it| it.1), Some(*expected), "{constraints:?}");
    }
}

#[test]
fn arrays() {
    const BOUNDS: &str = "1 ≤ A_i ≤ 9";
    assert_reads(
        "N\nA_1 … A_N",
        "3\n1 2 3\n",
        &[
            (&["A_i is an integer between 1 and 200,000, inclusive."], "A[N] in 1..2e5"),
            (&["0 < A_i < 2^{30} (1 ≤ i ≤ N)"], "A[N] in 1..2^30-1"),
            (
                &[r"$1 \le A_i \le \min(2.5 \cdot 10^5, \frac{N(N+1)}{2})$"],
                "A[N] in 1..min(250000, N*(N+1)/2)",
            ),
            (&["A_i ∈ {1, 2, 3}"], "A[N] in {1, 2, 3}"),
            (&["A_i is 1, 2 or 3."], "A[N] in {1, 2, 3}"),
            (&["A is a permutation of (1, 2, …, N)."], "A[N] in 1..N distinct"),
            (&["1 ≤ A_i ≤ i"], "A[i in 1..N] in 1..i"),
            (&[BOUNDS, "A_i ≠ A_j if i ≠ j"], "A[N] in 1..9 distinct"),
            (&[BOUNDS, "A_k ≠ A_l (1 ≤ k < l ≤ N)"], "A[N] in 1..9 distinct"),
            (&[BOUNDS, "A_i ≤ A_{i+1}"], "A[N] in 1..9 sorted"),
            (&[BOUNDS, "A_1 = 1"], "A[N] in 1..9 where A[1] == 1"),
            (&[BOUNDS, "A_1 + … + A_N ≤ 100"], "A[N] in 1..9 where sum(A) <= 100"),
            (
                &["A_i = -1 or 1 ≤ A_i ≤ N"],
                "A[i in 1..N] in -1..N where A[i] == -1 or 1 <= A[i] and A[i] <= N",
            ),
        ],
    );
}

#[test]
fn strings() {
    assert_reads(
        "N\nS",
        "3\n101\n",
        &[
            (&["S is a string of length N consisting of `0` and `1`."], "S[N] in \"01\""),
            (&["1 ≤ |S| ≤ 100", "S consists of digits and `?`."], "S[1..100] in \"0-9?\""),
            (
                &["The length of S is at most N.", "Each character of S is between `0` and `5`."],
                "S[1..N] in \"0-5\"",
            ),
            (
                &["S is a binary string of length N.", "S contains exactly one `0`."],
                "S[N] in \"01\" where count(S, \"0\") == 1",
            ),
        ],
    );
}

#[test]
fn graphs() {
    const ENDS: &str = "1 ≤ u_i, v_i ≤ N";
    assert_reads(
        "N\nu_1 v_1\n⋮\nu_{N-1} v_{N-1}",
        "3\n1 2\n2 3\n",
        &[
            (&[ENDS, "The given graph is a tree."], "tree(N)"),
            (&["1 ≤ u_i < v_i ≤ N", "You can get from any town to any other."], "tree(N) ordered"),
            (&[ENDS, "(u_i, v_i) ≠ (u_j, v_j) (i ≠ j)"], "repeat N-1 distinct: u, v in 1..N"),
        ],
    );
    assert_reads(
        "N\nu_1 v_1\n⋮\nu_N v_N",
        "3\n1 2\n2 3\n1 3\n",
        &[
            (&[ENDS, "The graph is simple and connected."], "graph(N, N) simple connected"),
            (&[ENDS, "There are no self-loops or multiple edges."], "graph(N, N) simple"),
            (&[ENDS, "The graph is not necessarily connected."], "repeat N: u, v in 1..N"),
        ],
    );
}

#[test]
fn single_numbers() {
    assert_reads(
        "N\nK X",
        "3\n7 1.5\n",
        &[(
            &[
                "K is prime.",
                "1 ≤ NK ≤ 1000",
                "0 ≤ X ≤ 2",
                "X has at most 3 digits after the decimal point.",
            ],
            "K in 1..1000/N, X in 0..2.000 where prime(K)",
        )],
    );
}
