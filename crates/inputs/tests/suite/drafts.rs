//! Descriptions inferred from examples.

use crate::support::{config, described};
use inputs::Format;
use inputs::draft::{NoDraft, infer, infer_for_shrinking};
use inputs::generation::{self, Plan};
use inputs::notation::Description;
use proptest::prelude::*;

/// The draft without its comments.
fn drafted(examples: &[&str]) -> String {
    let draft = infer(examples).unwrap();
    let lines = draft.text().lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.map(|line| line.split("# seen").next().unwrap().trim_end()).collect::<Vec<_>>().join("\n")
}

fn inputs(description: &Description, count: u64) -> Vec<String> {
    let plan = |seed| Plan::new(generation::RANDOM, seed).up_to(9);
    (0..count).map(|seed| inputs::generate(description, plan(seed)).unwrap().text).collect()
}

/// With the rules that it offers in force, a draft from a generator's outputs makes varied inputs
/// that keep every promise of the generator.
fn assert_recovers(text: &str) {
    let real = described(text);
    let examples = inputs(&real, 150);
    let draft = infer(&examples.iter().map(String::as_str).collect::<Vec<_>>())
        .unwrap_or_else(|error| panic!("{text}\n{error}"));
    let mut lines = Vec::new();
    for line in draft.text().lines() {
        lines.truncate(lines.len() - usize::from(line.contains("# perhaps: ")));
        lines.push(line.replace("# perhaps: ", ""));
    }
    let mut made = inputs(&described(&lines.join("\n")), 100);
    for input in &made {
        assert_eq!(real.validate(input).err(), None, "{text}\n\n{}\n{input}", draft.text());
    }
    made.sort();
    made.dedup();
    assert!(made.len() > 30, "{}", draft.text());
}

#[test]
fn a_draft_reads_as_a_contestant_would_write_it() {
    let draft =
        infer(&["5 2\n30 10 40 10 200000\n1 5\n3 3\n", "2 3\n7 7\n1 2\n2 2\n1 1\n"]).unwrap();
    let expected = "\
# Drafted from 2 inputs. Replace each marked bound with the statement's, or delete its mark.
n in 2..5, q in 2..3            # seen 2..5 and 2..3
a[n] in 7..2e5                  # seen 7..2e5
repeat q: l in 1..n, r in l..n  # seen 1..n and l..n
";
    assert_eq!(draft.text(), expected);
}

#[test]
fn a_guessed_rule_is_only_offered_and_every_line_of_values_is_marked() {
    for (examples, rule, exception) in [
        (["3\n1 3 2\n", "4\n1 2 3 4\n"], "distinct", "3\n2 2 2\n"),
        (["3\n10 20 20\n", "2\n15 30\n"], "sorted", "2\n30 10\n"),
        (["2 2\n.#\n##\n", "3 3\n#..\n#..\n..#\n"], "w in 2..h", "2 3\n...\n...\n"),
        (["3 2\n1 2\n2 3\n", "4 3\n1 2\n1 3\n1 4\n"], "ordered", "3 2\n2 1\n3 1\n"),
        (["2\n5 7\n6 9\n", "3\n5 6\n8 9\n7 8\n"], "distinct", "2\n8 6\n8 6\n"),
    ] {
        let draft = infer(&examples).unwrap();
        let (text, description) = (draft.text(), described(draft.text()));
        assert!(text.contains(rule) && description.validate(exception).is_ok(), "{text}");
        assert_eq!(description.marked_lines().len(), 2, "{text}");
    }
}

#[test]
fn sizes_that_happen_to_be_equal_are_told_apart() {
    let triangle = "1 2\n2 3\n1 3\n";
    for (example, layout) in [
        (format!("3 3\n{triangle}"), "n, m in 3..3\ngraph(n, m)"),
        (format!("3 3\n{triangle}70 20 70\n"), "graph(n, m)\na[n]"),
        (format!("3 3\n70 20 70\n{triangle}"), "a[n] in 20..70\ngraph(n, m)"),
        (format!("3 3 3\n{triangle}2\n2\n1\n"), "n, m, q in 3..3\ngraph(n, m)\nrepeat q"),
        (format!("2\n3 3\n{triangle}4 4\n{triangle}3 4\n"), "  n, m in 3..4\n  graph(n, m)"),
        ("3 3\n50 60\n70 10\n20 20\n".into(), "repeat n"),
    ] {
        let draft = drafted(&[&example]);
        assert!(draft.contains(layout), "{draft}");
    }
}

#[test]
fn a_mark_lapses_when_all_its_bounds_are_replaced() {
    let is_marked = |line: &str| !described(line).marked_lines().is_empty();
    for line in ["n in 1..5 # seen", "n in 1..9, s[1..5] in \"#\" # seen 1..3 and 1..5"] {
        assert!(is_marked(line), "{line}");
    }
    for bound in ["1..500", "-1..5", "1..5e5", "1..5 * 10^5", "11..50"] {
        assert!(!is_marked(&format!("n in {bound} # seen 1..5")), "{bound}");
    }
    assert!(!is_marked("# seen\nn in 1..5 # seen in the statement"));
}

#[test]
fn cases_are_counted_or_closed() {
    let counted = drafted(&["2\n3\n70 20 70\n2\n10 90\n"]);
    assert_eq!(counted, "t in 1..2\nrepeat t:\n  n in 2..3\n  a[n] in 10..90");
    let closed = drafted(&["2 3\n*.*\n.**\n1 2\n..\n0 0\n"]);
    assert!(closed.starts_with("repeat until \"0 0\":\n  h in 1..2, w in "), "{closed}");
    assert!(closed.ends_with("\n  g[h][w] in \"*.\""), "{closed}");
}

#[test]
fn kinds_of_query_are_told_apart() {
    let draft = drafted(&["4\npush 50\npop\npush 70\ntop\n"]);
    assert_eq!(draft, "q in 4..4\nrepeat q:\n  \"pop\"\n  | \"push\", x in 50..70\n  | \"top\"");
    let alike = drafted(&["9 4\n1 9 100\n2 3 9\n1 2 500\n2 4 4\n"]);
    assert!(alike.ends_with("| 2, l in 3..4, r in l..n"), "{alike}");
}

#[test]
fn digits_are_a_string_if_a_number_gives_their_length() {
    assert_eq!(drafted(&["4\n1011\n", "6\n110100\n"]), "n in 4..6\ns[n] in \"01\"");
    assert_eq!(drafted(&["4\n1011\n", "4\n957\n"]), "n in 4..4\nk in 957..1011");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_draft() {
    assert_eq!(infer(&["\u{feff}3 \r\n\r\n7  2 7\r\n"]), infer(&["3\n7 2 7"]));
}

#[test]
fn quotes_and_dashes_can_be_letters() {
    for example in ["'''\n", "\"a\"\n", "'\"-\n", "+-/\n", "#é#\n"] {
        assert!(!infer(&[example]).unwrap().text().contains("'''"), "{example}");
    }
}

#[test]
fn there_is_no_draft_without_a_shared_layout() {
    assert_eq!(infer(&[]), Err(NoDraft::NoExamples));
    assert_eq!(infer(&[" \n"]), Err(NoDraft::NoExamples));
    assert_eq!(infer(&["70 80 90\n", "70 80\n"]), Err(NoDraft::NoLayout));
}

#[test]
fn the_promises_of_a_generator_are_kept() {
    let generators = [
        "n in 2..9\na[n-1] in -99..99\nb[2*n] in 1..n\nc[n+1] in 0..99 sorted",
        "n in 1..9, k in 1..n\np[n] in 1..n distinct\nx[k] in 1..10^9 sorted distinct",
        "n in 2..9, q in 1..9\nrepeat q: l in 1..n-1, r in l+1..n",
        "s[1..9] in \"a-c\"\nq in 1..9\nrepeat q: 1, i in 1..len(s), c in \"a-c\" | 2, l in 1..len(s), r in l..len(s)",
        "h, w, k in 1..9\ng[h][w] in \".#\"\nrepeat k: y in 1..h, x in 1..w",
        "n, m in 1..9\na[n][m] in 0..99",
        "n, m in 1..9\nrepeat m: k in 1..n, a[k] in 1..n distinct",
        "n in 1..9\nrepeat n: x, y in -9.99..9.99",
        "n in 1..9\nparents(n)\na[n] in 1..99",
        "t in 1..5\nrepeat t:\n  n in 1..9\n  tree(n) from 0, w in 1..99\n  q in 1..5\n  repeat q: v in 0..n-1",
        "t in 1..5\nrepeat t:\n  n in 1..4\n  repeat n:\n    k in 1..4\n    a[k] in 10..99",
        "n in 1..9, m in 0..20\ngraph(n, m) simple connected, w in 1..99",
        "n in 1..9, m in 0..20\ngraph(n, m) connected",
        "n in 1..9, m in 0..20\ngraph(n, m) simple directed acyclic",
        "repeat until end:\n  n in 1..9\n  a[n] in 10..99",
        "n in 2..9\nrepeat i in 2..n: p in 1..i-1, v in i..i",
        "n in 2..9\nrepeat n-1 distinct(v): v in 2..n, p in 1..v-1",
        "n in 1..9, p in 10^8..10^9 where prime(p)\nrepeat n distinct(a) distinct(b): a, b in 1..20",
        "n in 2..9\ntree(n) ordered degree <= 3",
        "n in 2..9, m in 0..20\ngraph(n, m) loopless connected",
        "n in 2..9, m in 0..20\ngraph(n, m) simple bipartite",
        "n in 2..9, q in 1..9\na[n] in {-1, 1}\nrepeat q: u, v in 1..n where u != v",
        "n in 1..9\nrepeat n distinct(x, y): x, y in 0..3, w in 1..99",
        "n in 1..9\nrepeat i in 1..n: l in 1..99, r in l..99 where r[i-1] < l[i]",
        "n in 2..9 where n % 2 == 0\ns[n] in \"()\" balanced\na[i in 1..n] in 1..i",
        "n in 1..9\na[n] in 1..99\nb[i in 1..n] in a[i]..99",
        "h, w in 2..9\ng[h][w] in \".#SG\" where count(g, \"S\") == 1 and count(g, \"G\") == 1",
        "n in 1..9\na[i in 1..n][j in 1..n] in 0..9 where a[i][j] == a[j][i] and a[i][i] == 0",
        "n in 1..9\nrepeat n inline: s[1..5] in \"a-z\"\nw[n] in {\"yes\", \"no\"}",
    ];
    generators.into_iter().for_each(assert_recovers);
}

#[test]
fn tall_grids_and_wide_ones_do_not_make_a_huge_one() {
    let tall = format!("9000 1\n{}", "#\n".repeat(9000));
    let wide = format!("1 9000\n{}\n", ".".repeat(9000));
    assert!(drafted(&[&tall, &wide]).contains("9000/h"));
}

#[test]
fn a_draft_for_shrinking_allows_small_inputs_but_no_wild_ones() {
    let values: Vec<String> =
        (0..100).map(|place| (5000 + place * 7919 % 97 * 10_001).to_string()).collect();
    let queries: String = (0..50).map(|query| format!("{}\n", 20 + query * 7 % 40)).collect();
    let example = format!("100 50\n{}\n{queries}", values.join(" "));
    let accepts =
        |draft: &inputs::draft::Draft, input| described(draft.text()).validate(input).is_ok();
    let draft = infer_for_shrinking(&[&example]).unwrap();
    assert!(accepts(&draft, "3 1\n1 1 1\n1\n"), "{}", draft.text());
    assert!(!accepts(&draft, "3 1\n1 1 1\n20\n"), "{}", draft.text());
    assert!(!accepts(&infer(&[&example]).unwrap(), "3 1\n1 1 1\n1\n"));
}

#[test]
fn one_huge_input_has_a_draft() {
    let edges: String = (2..=100_000)
        .map(|child| format!("{} {}\n", 100_001 - child, 100_001 - child / 2))
        .collect();
    assert_eq!(drafted(&[&format!("100000\n{edges}")]).lines().count(), 2);
    // Every number here could count the lines after it.
    let ambiguous = "2\n".repeat(200_000);
    assert!(infer(&[&ambiguous]).is_ok());
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_draft_of_anything_accepts_it(
        examples in prop::collection::vec("((([0-4]|-1|007|1\\.5|[a-c#é\"']{1,3}|9{18,21}) ){1,3}\n){1,6}", 1..3),
    ) {
        let examples: Vec<&str> = examples.iter().map(String::as_str).collect();
        if let Ok(draft) = infer(&examples) {
            let description = described(draft.text());
            prop_assert!(examples.iter().all(|example| description.validate(example).is_ok()));
            prop_assert!(draft.text().ends_with('\n') && !draft.text().contains("'''"));
        }
    }
}

#[test]
fn brackets_are_balanced_only_if_every_kind_is() {
    assert!(infer(&["([])\n", "()[]()\n"]).unwrap().text().contains("balanced"));
    assert!(!infer(&["([)]\n", "()[]()\n"]).unwrap().text().contains("balanced"));
}

/// These end a literal string in TOML, where a draft is saved.
const QUOTES: &str = "'''";

#[test]
fn a_word_that_would_end_a_toml_string_gets_no_draft() {
    let first = format!("2 1.\n*\n{QUOTES} 3\n***\n***\n**.\n0 0\n");
    let examples = [&first, "4 1\n*\n*\n*.\n i 7 5 3\n"];
    let drafts = [infer(&examples), infer_for_shrinking(&examples)];
    for draft in drafts {
        assert!(matches!(draft, Err(NoDraft::BeyondNotation(_))), "{draft:?}");
    }
}

#[test]
fn no_tag_member_or_closing_line_breaks_out_of_toml() {
    let layouts = [
        "6\nWORD 1\nadd 2 3\nWORD 4\nadd 5 6\nWORD 7\nadd 8 9\n",
        "8\nWORD\nadd\nWORD\nadd\nWORD\nadd\nadd\nWORD\n",
        "1 2\n3 4\n5 6\n7 8\nWORD\n",
    ];
    for layout in layouts {
        assert!(infer(&[&layout.replace("WORD", "pop")]).is_ok(), "{layout}");
        for word in [QUOTES, &format!("a{QUOTES}b"), "a\u{1b}b", "a\u{7f}b"] {
            if let Ok(draft) = infer(&[&layout.replace("WORD", word)]) {
                let text = draft.text().replace('\n', " ");
                assert!(!text.contains(QUOTES) && !text.contains(char::is_control), "{text:?}");
            }
        }
    }
}
