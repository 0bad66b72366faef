//! Each test plants a mistake, as the condition on which a program would fail, and the search must
//! meet it within a fixed number of inputs.

use inputs::Format;
use inputs::generation::Extent;
use inputs::search::{InputRequest, Lane, Lanes, SearchOptions, constants_in};

use crate::support::{described, numbers};

fn is_found(
    text: &str,
    options: SearchOptions,
    (lane, runs): (Lane, u64),
    fails: impl Fn(&str) -> bool,
) -> bool {
    let format = described(text);
    let lanes = Lanes::new(&format.shapes(), format.largest_size(), options);
    (0..runs).any(|index| {
        let request = InputRequest { lane, index, caps: Extent::UNCAPPED, parent: None };
        fails(&lanes.input(&format, request, &|| false).unwrap().text)
    })
}

#[track_caller]
fn assert_found_at_bounds(text: &str, fails: impl Fn(&str) -> bool) {
    assert!(is_found(text, SearchOptions::default(), (Lane::Bounds, 100), fails));
}

#[test]
fn a_query_that_walks_between_its_vertices_is_too_slow() {
    let text = "n in 2..2e4, m in 1..2e4\nrepeat m: k in 1..n sum <= 2e4, v[k] in 1..n distinct";
    assert_found_at_bounds(text, |input| {
        let queries = input.lines().skip(1).map(numbers);
        queries.map(|query| (query[1] - query[query.len() - 1]).abs()).sum::<i64>() > 50_000_000
    });
}

#[test]
fn a_table_of_ancestors_is_one_level_short() {
    let text = "n in 2..2e4, m in 1..2e4\nparents(n)\nrepeat m: k in 1..n sum <= 2e4, v[k] in 1..n";
    assert_found_at_bounds(text, |input| {
        let mut depths = vec![0i64; 2];
        for parent in numbers(input.lines().nth(1).unwrap()) {
            depths.push(depths[parent as usize] + 1);
        }
        input.lines().skip(2).map(numbers).any(|query| {
            query[0] == 2
                && (depths[query[1] as usize] - depths[query[2] as usize]).abs() >= 1 << 14
        })
    });
}

#[test]
fn an_array_is_too_short_for_a_wide_grid() {
    let text = "t in 1..99\nrepeat t:\n n, m in 1..1e4\n g[n][m] in \".#\"\nwhere sum(n*m) <= 1e4";
    assert_found_at_bounds(text, |input| input.lines().any(|row| row.len() == 10_000));
}

#[test]
fn an_array_is_too_short_for_many_distinct_strings() {
    let text = "n in 1..2e4\nrepeat n distinct: s[1..2e4] in \"a-z\" sum <= 5e4";
    assert_found_at_bounds(text, |input| input.lines().count() > 15_000);
}

#[test]
fn a_special_case_at_a_computed_constant_is_wrong() {
    let constants = constants_in("if x == 73*10**5: print(0)");
    let options = SearchOptions { constants, ..SearchOptions::default() };
    assert!(
        is_found("x in 1..1e9", options, (Lane::LargeValues, 1000), |input| input == "7300000\n")
    );
}

#[test]
fn with_a_tolerance_a_loose_epsilon_and_a_cancellation_show() {
    let is_found = |text: &str, fails: &dyn Fn(&[i64]) -> bool| {
        let options = SearchOptions { has_tolerance: true, ..SearchOptions::default() };
        is_found(text, options, (Lane::MidSized, 300), |input| fails(&numbers(input)[1..]))
    };
    let sum = |values: &[i64]| values.iter().sum::<i64>();
    // A mean below 0.01 is taken for zero.
    assert!(
        is_found("n in 1..1e5\na[n] in 0..1e9", &|a| sum(a) > 0 && 100 * sum(a) < a.len() as i64)
    );
    // A sum in single precision loses a small total of huge values.
    assert!(is_found("n in 1..1e5\na[n] in -1e9..1e9", &|a| {
        let rough: f32 = a.iter().map(|&value| value as f32).sum();
        a.len() > 50 && sum(a).abs() == 1 && rough != sum(a) as f32
    }));
}
