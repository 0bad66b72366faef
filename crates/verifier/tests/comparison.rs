//! The comparison of an output with an answer.

use verifier::MistakeKind;
use verifier::comparison::{Comparison, Layout, Tolerance};

#[test]
fn comparisons_allow_what_they_say_and_no_more() {
    use MistakeKind::*;
    let layout = |layout| Comparison { layout, ..Comparison::default() };
    let tokens = layout(Layout::Tokens);
    let lines = layout(Layout::Lines);
    let exact = layout(Layout::Exact);
    let caseless = Comparison { ignore_case: true, ..tokens };
    let float = Comparison { tolerance: Some(Tolerance::either(1e-6)), ..tokens };
    let trials = [
        (tokens, "1 2\n", "1\n2", None),
        (tokens, "1 2\n", "1 2 3", Some(WrongAnswer)),
        (tokens, "YES\n", "yes\n", Some(WrongAnswer)),
        (caseless, "YES\n", "yes\n", None),
        (lines, "1 2\n3\n", "1  2 \n\n3", None),
        (lines, "1 2\n", "1\n2\n", Some(Presentation)),
        (exact, "1\n", "1 \n", Some(Presentation)),
        (float, "0.5", "0.5000009", None),
        (float, "0.5", "0.500002", Some(WrongAnswer)),
        (float, "1000000000.0", "1000000001", None),
        (float, "1000000000", "1000000001", Some(WrongAnswer)),
        (float, "3", "3.000000", None),
        (float, "3", "3.0000005", None),
        (float, "3", "3.00001", Some(WrongAnswer)),
        (float, "0", "-0.000000", None),
        (float, "0", "-0", None),
        (float, "0", "1", Some(WrongAnswer)),
        (float, "1", "-0", Some(WrongAnswer)),
        (float, "0.1", "0.100001", None),
        (float, "0.1", "0.10000100001", Some(WrongAnswer)),
        (float, "0.0", "0.0000010000001", Some(WrongAnswer)),
        (lines, "1\n", "\n1\n", None),
        (float, "0.5", "nan", Some(WrongAnswer)),
        (float, "inf", "1e308", Some(WrongAnswer)),
        (float, "1e308", "inf", Some(WrongAnswer)),
    ];
    for (comparison, expected, output, kind) in trials {
        let mistake = comparison.compare(expected.as_bytes(), output.as_bytes());
        assert_eq!(mistake.map(|mistake| mistake.kind), kind, "{expected:?} against {output:?}");
    }
}

#[test]
fn a_difference_in_whitespace_is_named() {
    let exact = Comparison { layout: Layout::Exact, ..Comparison::default() };
    let differences = [
        ("1\n", "1\r\n", "the line ends in a carriage return (CRLF)", 1),
        ("1\n", "1\n\n", "there is an extra blank line after the last line", 2),
        ("1\n", "\n1\n", "there is an extra blank line", 1),
        ("1\n2\n", "1\n\n2\n", "there is an extra blank line", 2),
        ("1\n\n2\n", "1\n2\n", "a blank line is missing", 2),
        ("1\n", "1", "the last line lacks its line break", 1),
        ("1\n2\n", "1 \n2\n", "the line ends in extra whitespace", 1),
        ("1\n2\n", "1 2\n", "a line break is missing", 1),
        ("1 2\n", "1\n2\n", "there is an extra line break", 1),
        ("1 2\n", "1\t2\n", "there is a tab where none belongs", 1),
        ("1 2\n", "12\n", "a space is missing", 1),
        ("1 2\n", "1  2\n", "there is an extra space", 1),
    ];
    for (expected, output, reason, line) in differences {
        let mistake = exact.compare(expected.as_bytes(), output.as_bytes()).unwrap();
        assert_eq!((mistake.reason.as_str(), mistake.line), (reason, line), "{output:?}");
    }
}

#[test]
fn a_wrong_token_is_told_with_the_error_that_was_allowed() {
    let differences = [
        (1e-6, 1e-6, "0.5", "2", r#""0.5" within 1e-6, but found "2""#),
        (1e-3, 0.0, "1", "2.0", r#""1" within an absolute error of 1e-3, but found "2.0""#),
        (0.0, 1e-3, "1.0", "", r#""1.0" within a relative error of 1e-3, but the output is empty"#),
        (0.1, 0.2, "1 2", "1", r#""2" within 1e-1 absolute or 2e-1 relative, but the output ends"#),
        (0.1, 0.1, "1", "2", r#"exactly "1" (two integers have no tolerance), but found "2""#),
        (0.1, 0.1, "NO", "2", r#""NO", but found "2""#),
    ];
    for (absolute, relative, expected, output, reason) in differences {
        let tolerance = Some(Tolerance { absolute, relative });
        let comparison = Comparison { tolerance, ..Comparison::default() };
        let mistake = comparison.compare(expected.as_bytes(), output.as_bytes()).unwrap();
        assert_eq!(mistake.reason, format!("expected {reason}"));
    }
}

#[test]
fn a_mistake_has_a_line_in_each_text() {
    let by_lines = Comparison { layout: Layout::Lines, ..Comparison::default() };
    for output in ["1\n\n\n2 4\n", "1\n\n2\n3\n"] {
        let mistake = by_lines.compare(b"1\n2 3\n", output.as_bytes()).unwrap();
        assert_eq!((mistake.line, mistake.expected_line), (4, 2), "{output:?}");
    }
}
