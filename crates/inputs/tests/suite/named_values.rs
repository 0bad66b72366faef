//! An input's values under the description's names.

use crate::support::described;
use inputs::notation::named::Value;
use itertools::Itertools;

fn shown(value: &Value) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Decimal(number) => format!("{number:?}"),
        Value::Text(text) => format!("'{text}'"),
        Value::List(values) => format!("[{}]", values.iter().map(shown).join(",")),
        Value::Missing => "_".into(),
    }
}

#[test]
fn each_form_gives_plain_values() {
    for (description, input, expected) in [
        (
            "t in 1..9\nrepeat t: x in -1.0..1.0, c in \"LR\"",
            "2\n1 L\n-0.5 R",
            "x=1.0 c='L'; x=-0.5 c='R'",
        ),
        (
            "repeat until \"0\":\n  n in 1..9\n  a[n] in 1..9",
            "1\n4\n2\n5 6\n0",
            "n=1 a=[4]; n=2 a=[5,6]",
        ),
        (
            "h in 1..9\nwhere h > 1\ng[h][2] in \".#\"\na[h][1] in 0..9",
            "2\n.#\n##\n1\n2",
            "h=2 g=['.#','##'] a=[[1],[2]]",
        ),
        ("n in 1..9, m in 0..9\ngraph(n, m), w in 1..9", "1 0", "n=1 m=0 edges=[] w=[]"),
        (
            "n in 1..9\ntree(n)\ntree(n)\nparents(n)",
            "2\n1 2\n2 1\n1",
            "n=2 edges=[[1,2]] edges2=[[2,1]] parents=[1]",
        ),
        (
            "q in 1..9\nrepeat q: 2, l, r in 1..9 | 1, l in 1..9",
            "2\n1 4\n2 5 6",
            "q=2 kind=[1,2] l=[4,5] r=[_,6]",
        ),
        ("k in 1..9, repeat k inline: w in {\"up\", \"down\"}", "2 up down", "k=2 w=['up','down']"),
    ] {
        let named = described(description).cases(input).unwrap();
        let case = |values: &Vec<Value>| {
            named
                .names
                .iter()
                .zip_eq(values)
                .map(|(name, it)| format!("{name}={}", shown(it)))
                .join(" ")
        };
        assert_eq!(named.cases.iter().map(case).join("; "), expected);
    }
}
