//! Reads bounds that are put in words: "between 1 and 100", "the sum of n does not exceed 10^5".

use itertools::Itertools;
use regex_lite::Captures;

use super::clause::{Clause, for_each, place};
use super::formulas::comparison;
use super::leftovers::{is_filler, is_nearly_filler};
use super::limits::Limits;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op, generic};
use crate::pattern::{group, pattern};

fn length(text: Expr) -> Expr {
    Expr::Call("len", vec![text])
}

pub fn read_sums(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:sums?|total|summary) ((?:[^ .;R]+ ){1,24}?)({limits}|(?:equals?|is equal|is exactly)(?: to)? {amount})",
        r"(?: (?:characters|letters))?",
    );
    clause.take(phrase, |clause, found| {
        let summed = pattern!(r"\b(?:sums?|total|lengths?|sizes?|characters|letters)\b").replace_all(&found[1], "");
        let summed = pattern!(r"\b(?:all|the) V\d+ ({test}|queries|strings)\b").replace_all(&summed, "$1");
        let is_length = pattern!(r"\b(?:lengths?|characters|letters)\b").is_match(&found[1]);
        let is_derived = pattern!(r"\b(?:digits|squares?|divisors|products?|absolute|answers?|first|last|two)\b").is_match(&summed);
        (is_nearly_filler(&summed.replace('E', "V")) && (is_length || !is_derived)).then_some(())?;
        let limits = Limits::read(clause, &found[2])?;
        let is_across = clause.says(pattern!(r"\b(?:over|across|in|for|among|of|on|from|through\w*) all (?:the |of the |V\d+ |input )*{test}|\b(?:file|input)\b"));
        let sum = |term: Expr| Expr::Call(if is_across { "total" } else { "sum" }, vec![term]);
        let mut terms = clause.sentence.terms(&summed);
        (terms.is_empty() || is_length || !summed.contains("number of")).then_some(())?;
        terms.retain(|term| term.constant().is_none());
        if terms.is_empty() && let Some(size) = size_of_case(clause, &found[1]) {
            return limits.rules(clause, size, |size| Expr::Call("total", vec![size]));
        }
        if terms.is_empty() {
            let slot = clause.layout.slots.iter().filter(|slot| slot.is_word).exactly_one().ok().filter(|_| is_length)?;
            let tests = limits.tests(&sum(length(Expr::Name(slot.value.name.clone()))));
            return tests.into_iter().map(|test| clause.holds_of(slot, |_| test.clone())).collect();
        }
        let measured = |term: &Expr| {
            let term = if let Expr::Run(first, _) = term { generic(first) } else { term.clone() };
            let has_length = clause.named(&term).iter().any(|slot| slot.is_word || is_length && slot.value.span.is_some());
            if has_length { length(term) } else { term }
        };
        let mut terms = terms.iter().map(measured).unique_by(Expr::to_string).collect_vec();
        let are_lengths = terms.iter().all(|term| matches!(term, Expr::Call("len", _)));
        if are_lengths && !clause.says(pattern!(r"\b(?:each|respectively|sums)\b")) {
            terms = vec![terms.into_iter().reduce(|left, right| left.with(Op::Add, right))?];
        }
        let tests = terms.into_iter().flat_map(|term| limits.tests(&sum(term)));
        Some(tests.map(|test| clause.holds(&test)).collect::<Option<Vec<_>>>()?.concat())
    });
}

/// The number that "the sum of the arrays' sizes" or "the total number of towns" adds up.
fn size_of_case<'a>(clause: &Clause<'a>, words: &str) -> Option<&'a Slot> {
    let slots = &clause.layout.slots;
    let is_length = |slot: &Slot| {
        let mut spans = slots.iter().flat_map(Slot::dimensions);
        spans.any(|span| span.last.names().any(|name| slot.value.is_called(name)))
    };
    let sizes =
        slots.iter().filter(|slot| slot.repeats.len() == 1 && !slot.is_list() && is_length(slot));
    let size = sizes.exactly_one().ok()?;
    let told = &clause.context.sentences[size.sentence?].shape;
    let is_meant = match pattern!(r"number of \w+").find(words) {
        Some(counted) => told.contains(counted.as_str()) && size.line.len() == 1,
        None => {
            pattern!(r"\b(?:sizes?|lengths?)\b").is_match(words)
                && slots.iter().all(|it| !it.is_word)
        }
    };
    is_meant.then_some(size)
}

/// "n·m does not exceed 10^6", and the same of a sum that is written as a formula.
pub fn read_terms(clause: &mut Clause) {
    clause.take(pattern!(r"(E\d+) ((?:[a-z]+ ){0,7}?)({limits})"), |clause, found| {
        let term = match clause.sentence.term(&found[1]).filter(|_| is_filler(&found[2]))? {
            Expr::Call("sum", terms) if pattern!(r"\b{test}\b").is_match(&found[2]) => {
                Expr::Call("total", terms)
            }
            term => Some(term).filter(|_| {
                !pattern!(r"\b(?:{test}|integers|numbers|characters|letters|lines)\b")
                    .is_match(&found[2])
            })?,
        };
        let tests = Limits::read(clause, &found[3])?.tests(&term);
        Some(
            tests.iter().map(|test| comparison(clause, test)).collect::<Option<Vec<_>>>()?.concat(),
        )
    });
}

pub fn read_lengths(clause: &mut Clause) {
    let with_owner = pattern!(
        r"\b(?:length|size)s? of ((?:[a-z]+ |V\d+ |, ){1,8}?)(?:(?:is|are|will|be|does|do|equals?|to|exactly|lies|in|the|range|both) )*",
        r"({limits}|(?:is|are|equals?) (?:exactly |equal to )?{amount})(?: (?:characters|letters|symbols)\b)?",
    );
    let without_owner = pattern!(
        r"\b(?:length|size)s? ()(?:(?:is|are|will|be|does|do|equals?|to|of|exactly|that|which|lies|in|the|range|-) )*",
        r"({limits}|{amount}(?: (?:and|to) N\d+)?)(?: (?:characters|letters|symbols)\b)?",
    );
    for phrase in [with_owner, without_owner] {
        clause.take(phrase, |clause, found| {
            let is_owner = |slot: &&Slot| slot.is_word || slot.value.span.is_some();
            // In "the length of S", the name is not the length.
            (is_nearly_filler(&found[1]) && !clause.all_named(&found[2]).iter().any(is_owner))
                .then_some(())?;
            let owners = clause.all_named(&found[1]).into_iter().filter(is_owner).collect_vec();
            limit_lengths(clause, found, owners, &found[2])
        });
    }
    // The words between the number and the noun may give the alphabet, so they are left in place.
    let counted = pattern!(
        r"({limits}|(?:exactly )?{amount}(?: (?:to|and) N\d+)?) (?:(?:(?:[a-z]+|,) ){0,5}?(?:characters|letters|symbols|digits)|- (?:character|letter|digit))\b"
    );
    for found in counted.captures_iter(&clause.rest.clone()) {
        let Some(amount) = found.get(1).filter(|_| {
            !pattern!(r"\b(?:of|kinds|types|lines?|contains?|strings?|consist\w*)\b")
                .is_match(&found[0])
        }) else {
            continue;
        };
        let is_choice = pattern!(r"\b(?:first|of|of the|following) $")
            .is_match(&clause.rest[..amount.start()])
            && amount.as_str().starts_with(char::is_lowercase)
            && !amount.as_str().contains(' ');
        let is_text = clause.all_named(amount.as_str()).iter().any(|slot| slot.is_word);
        if let Some(rules) = limit_lengths(clause, &found, Vec::new(), amount.as_str())
            .filter(|_| !is_choice && !is_text)
        {
            clause.strike(amount.range(), rules);
        }
    }
}

fn limit_lengths<'a>(
    clause: &Clause<'a>,
    found: &Captures,
    mut owners: Vec<&'a Slot>,
    words: &str,
) -> Option<Vec<Rule>> {
    let limits = Limits::read(clause, words)?;
    let is_exact = limits.low == limits.high;
    let at = place(found).start;
    let subjects =
        clause.subjects(at..at, |slot| slot.is_word || is_exact && slot.value.span.is_some());
    if owners.is_empty() {
        owners = subjects;
    }
    for_each(&owners, |slot| match &slot.value.span {
        // The layout has this length already.
        Some(_) if is_exact && (slot.value.is_text || !slot.is_word) => Some(Vec::new()),
        Some(span) if limits.high.as_ref() == Some(&span.count()) && is_exact => Some(Vec::new()),
        _ => limits.rules(clause, slot, length),
    })
}

pub fn read_bounds(clause: &mut Clause) {
    read_special_value(clause);
    clause.take(pattern!(r"\b(positive|natural|nonnegative)\b"), |clause, found| {
        let low = Expr::Number((&found[1] != "nonnegative").into());
        let limits = Limits { low: Some(low), high: None };
        for_each(&numbers_meant(clause, found), |slot| limits.rules(clause, slot, |name| name))
    });
    let phrase = pattern!(
        r"(?:(absolute values? of )(?:(?:all|the|each|any) )*)?(?:({names})|\b(?:integers?|numbers?|elements?|values?|coordinates?|them|each|they))",
        r" (?:(?:is|are|an|a|all|each|both|will|be|does|do|integers?|numbers?|which|that|in|the|range|ranges|lies?|input|,|whose|with|values?|of|them|and|from|given|data|belongs?|to) | )*",
        r"({limits})((?: (?:by|in) (?:its |their |the )?absolute values?)?)",
    );
    clause.take(phrase, |clause, found| {
        let mut limits = Limits::read(clause, &found[3])?;
        if found.get(1).is_some() || !found[4].is_empty() {
            limits.low = Some(limits.high.as_ref()?.negated());
        }
        // In "n integers from 1 to 9", the name is their count.
        let is_count = pattern!(r"^V\d+ +(?:integers|numbers|values)\b").is_match(&found[0]);
        let subjects = match found.get(2).filter(|_| !is_count) {
            Some(names) => clause.all_named(names.as_str()),
            None => numbers_meant(clause, found),
        };
        for_each(&subjects, |slot| {
            limits.rules(clause, slot, |name| name).filter(|_| !slot.is_word)
        })
    });
}

/// "With at most 4 digits after the decimal point".
pub fn read_decimals(clause: &mut Clause) {
    let phrase = pattern!(
        r"(?:\b(?:with|to) )?(?:(?:{at most}|exactly) )?({amount}) (?:(?:decimal )?digits? after (?:the )?(?:decimal )?point|decimal places?)",
    );
    clause.take(phrase, |clause, found| {
        let places =
            clause.sentence.term(&found[1])?.constant()?.try_into().ok().filter(|it| *it <= 15)?;
        let named = clause.all_named(&clause.sentence.shape[..place(found).start]);
        let is_meant = |slot: &&Slot| {
            slot.decimals() > 0
                || !clause.declares() && named.iter().any(|it| it.value.id == slot.value.id)
        };
        let subjects = clause.layout.slots.iter().filter(is_meant).collect_vec();
        for_each(&subjects, |slot| Some(vec![Rule::Decimals(slot.value.id, places)]))
    });
}

/// "Each number is either -1 or between 1 and k".
fn read_special_value(clause: &mut Clause) {
    let phrase = pattern!(
        r"\bis (?:either )?(?:(N\d+) (?:, )?or (?:an integer )?({limits})|({limits})(?: \( inclusive \))? or (N\d+))"
    );
    clause.take(phrase, |clause, found| {
        let special = clause.sentence.term(&[group(found, 1), group(found, 4)].concat())?;
        let Limits { low, high } =
            Limits::read(clause, &[group(found, 2), group(found, 3)].concat())?;
        let low = low.filter(|low| special.constant() < low.constant())?;
        let hull = Limits { low: Some(special.clone()), high };
        let test = |name: Expr| {
            name.clone()
                .with(Op::Equal, special.clone())
                .with(Op::Or, low.clone().with(Op::AtMost, name))
        };
        for_each(&numbers_meant(clause, found), |slot| {
            Some(
                [hull.rules(clause, slot, |name| name)?, vec![clause.holds_of(slot, test)?]]
                    .concat(),
            )
        })
    });
}

/// The numbers that a phrase without a name of its own speaks of. A count is not among them.
fn numbers_meant<'a>(clause: &Clause<'a>, found: &Captures) -> Vec<&'a Slot> {
    let is_declared_here = |slot: &Slot| slot.sentence == Some(clause.number);
    let is_meant = |slot: &Slot| !slot.is_word && (is_declared_here(slot) || !clause.declares());
    if clause.says(pattern!(r"\ball (?:the )?(?:(?:input|given) (?:numbers|integers|values)|(?:numbers|integers|values) (?:given )?in (?:the )?input)")) {
        return clause.layout.slots.iter().filter(|slot| !slot.is_word).collect();
    }
    if !clause.declares()
        && clause.says(pattern!(r"\b(?:all|any|each) (?:the |given )*coordinates?\b"))
    {
        let is_coordinate =
            |slot: &&Slot| pattern!("^[xyzXYZ]?$").is_match(&slot.value.name.base) && !slot.is_word;
        return clause.layout.slots.iter().filter(is_coordinate).collect();
    }
    let lists = clause
        .layout
        .slots
        .iter()
        .filter(|slot| is_declared_here(slot) && slot.value.span.is_some());
    let nearby = &clause.sentence.shape[place(found).start..];
    if let Ok(list) = lists.exactly_one()
        && pattern!(r"^(?:\w+ ){0,4}(?:integers|numbers)\b").is_match(nearby)
    {
        return vec![list];
    }
    let is_named =
        pattern!(r"V\d+ (?:is|are)\b").is_match(&clause.sentence.shape[..place(found).end]);
    if clause.declares() || is_named {
        clause.subjects(place(found), is_meant)
    } else {
        clause.implied(is_meant)
    }
}
