//! Whatever a description generates or shrinks to, it accepts; and no text makes it panic.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use verifier::Format;
use verifier::notation::Description;
use verifier::random::{self, Extent, Plan};
use verifier::shrink::{Phase, Subject, shrink};

const DESCRIPTIONS: &[&str] = &[
    "n in 1..2e5, k in 1..n\na[n] in -10^9..10^9",
    "x in -2^63..2^63-1, y in 0..2^64-1",
    "n in 1..50, k in 2..n, x in k..n*n",
    "x in -1.00..1.00, y in x..2.5\na[3] in 1e-6..1",
    "n in 0..40\na[n] in 1..9 sorted\nb[n] in -50..50 sorted distinct\nc[n] in 1..30 distinct",
    "n in 1..1000\np[n], q[n] in 1..n distinct",
    "s[1..100] in \"a-c\"\nq in 1..9\nrepeat q: l in 1..len(s), r in l..len(s), c in \"LR\"",
    "n in 0..26\ns[n] in \"a-z\" distinct, k in 0..n",
    "n in 1..100, m in 1..1000/n\ng[n][m] in \".#\"\nh[n][m] in 0..9",
    "n, q in 1..100\nrepeat q: 1, i in 1..n, x in 0..9 | 2, l in 1..n, r in l+1..n\n  | \"undo\"",
    "t in 1..1e4\nrepeat t:\n  n in 2..2e5 sum <= 2e5, k in 2..n\n  a[n-1] in 2..n",
    "t in 1..100\nrepeat t: s[1..1000] in \"01\" sum <= 1000",
    "repeat until \"0 0\": a, b in 0..3",
    "repeat until end:\n  n in 1..5\n  repeat n: k in 0..n, a[k] in 1..n",
    "n in 1..1e5\ntree(n), w in 1..10^9\nparents(n) from 0",
    "n in 1..300, m in 0..1e4\ngraph(n, m) simple connected, w in -5..5",
    "n in 1..30, m in 0..1e3\ngraph(n, m) simple directed from 0",
    "n in 1..30, m in 0..1e3\ngraph(n, m) simple directed acyclic connected",
    "m in 0..50, n in 1..30\ngraph(n, m) directed acyclic\ngraph(n, m)",
    "n in 1..30, m in 0..100\ngraph(n, m) acyclic",
    "n in 3..30\ngraph(n, n) simple connected",
];

const WORDS: &[&str] = &[
    "n",
    "m",
    "a",
    " in ",
    "..",
    "1",
    "0",
    "-",
    "2e5",
    "10^9",
    "1e-3",
    "0.5",
    "^",
    "*",
    "/",
    "+",
    "(",
    ")",
    "[",
    "]",
    ",",
    ":",
    "|",
    "\n",
    "\n  ",
    "repeat ",
    "until ",
    "end",
    "\"a-z\"",
    "\"0\"",
    "\"",
    "tree",
    "graph",
    "parents",
    " simple",
    " connected",
    " acyclic",
    " sorted",
    " distinct",
    " sum <= ",
    "min",
    "len",
    "99999999999999999999",
    "é",
    "#",
    " from ",
    "\r\n",
    "\t",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn plan(description: &Description, shape: usize, seed: u64, size: u64) -> Plan {
    let shapes = description.shapes();
    Plan { size, ..Plan::new(shapes[shape % shapes.len()], seed) }
}

fn assert_sound_if_accepted(text: &str, seed: u64) {
    let Ok(description) = Description::parse(text, 1) else { return };
    let plan = Plan { cases: Some(2), ..plan(&description, seed as usize, seed, 3) };
    if let Ok(made) = random::generate(&description, plan) {
        assert_eq!(description.validate(&made.text).err(), None, "{text}\n{}", made.text);
    }
}

/// Fails on about a third of all inputs, so that the shrinker wanders.
struct Arbitrary<'a> {
    description: &'a Description,
    offered: usize,
}

impl Subject for Arbitrary<'_> {
    fn fails(&mut self, input: &str, _: Extent) -> bool {
        assert_eq!(self.description.validate(input).err(), None, "{input}");
        self.offered += 1;
        input.bytes().map(usize::from).sum::<usize>() % 3 == 0
    }

    fn has_time(&self, _: Phase) -> bool {
        self.offered < 60
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn whatever_is_generated_validates(text in select(DESCRIPTIONS), shape in 0..99usize, seed: u64, size in 1..40u64) {
        let description = Description::parse(text, 1).unwrap();
        let plan = Plan { cases: Some(1 + seed % 5), ..plan(&description, shape, seed, size) };
        let made = random::generate(&description, plan).unwrap();
        prop_assert_eq!(description.validate(&made.text).err(), None, "{}", made.text);
        prop_assert_eq!(description.read(&made.text).unwrap().to_string(), made.text);
    }

    #[test]
    fn no_text_makes_the_parser_panic(text: String, words in prop::collection::vec(select(WORDS), 0..25), seed: u64) {
        assert_sound_if_accepted(&text, seed);
        assert_sound_if_accepted(&words.concat(), seed);
    }

    #[test]
    fn a_damaged_description_is_refused_or_sound(text in select(DESCRIPTIONS), at in 0..200usize, cut in 0..4usize, word in select(WORDS), seed: u64) {
        let at = at % text.len();
        assert_sound_if_accepted(&[&text[..at], word, &text[text.len().min(at + cut)..]].concat(), seed);
    }

    #[test]
    fn no_input_makes_a_validator_panic(text in select(DESCRIPTIONS), at in 0..200usize, word in select(WORDS), seed: u64) {
        let description = Description::parse(text, 1).unwrap();
        let mut input = random::generate(&description, Plan::new(random::TINY, seed)).unwrap().text;
        input.insert_str(at % input.len(), word);
        if let Err(violation) = description.validate(&input) {
            prop_assert!(violation.line <= input.lines().count() + 1);
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_shrunk_input_validates(text in select(DESCRIPTIONS), shape in 0..99usize, seed: u64, size in 1..9u64) {
        let description = Description::parse(text, 1).unwrap();
        let plan = Plan { cases: Some(3), ..plan(&description, shape, seed, size) };
        let plan = random::generate(&description, plan).unwrap().plan;
        shrink(&description, plan, &mut Arbitrary { description: &description, offered: 0 });
    }
}

#[test]
fn every_shape_validates_at_its_bounds() {
    for text in DESCRIPTIONS {
        let description = Description::parse(text, 1).unwrap();
        for shape in description.shapes() {
            let made = random::generate(&description, Plan::new(shape, 1)).unwrap();
            assert_eq!(description.validate(&made.text).err(), None, "{text}, {shape}");
        }
    }
}
