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
        (float, "0.5", "nan", Some(WrongAnswer)),
        (float, "inf", "1e308", Some(WrongAnswer)),
        (float, "1e308", "inf", Some(WrongAnswer)),
    ];
    for (comparison, expected, output, kind) in trials {
        let mistake = comparison.compare(expected.as_bytes(), output.as_bytes());
        assert_eq!(mistake.map(|mistake| mistake.kind), kind, "{expected:?} against {output:?}");
    }
}
