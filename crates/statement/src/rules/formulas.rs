//! Reads comparisons, and the words that say which positions or queries they are for.

use itertools::Itertools;

use super::clause::{Clause, for_each};
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Chain, Expr, Name, Op, generic};
use crate::pattern::{group, pattern};

/// "For a query of the second type, …"
pub fn read_kinds(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:for|in) (?:(?:a|an|each|every|all|the|any) )*(?:(?:quer\w+|operations?) (?:of|in|with) (?:the )?)?",
        r"(?:((?:{ordinal}(?: and| or| ,)* )+)(?:types?|kinds?|formats?)|(?:types?|kinds?|format|query) ({amounts}(?: and N\d+)?))",
        r"(?: quer\w+)?",
    );
    clause.take(phrase, |clause, found| {
        let tags = [group(found, 1), group(found, 2)].concat();
        let kinds = tags.split(' ').filter_map(|tag| kind(clause, tag)).collect_vec();
        clause.kinds.extend(&kinds);
        (!kinds.is_empty()).then(Vec::new)
    });
}

/// The kind of query, from 1, that an ordinal, a number or a quoted form means.
pub fn kind(clause: &Clause, tag: &str) -> Option<usize> {
    let keywords = clause.layout.keywords();
    let keyword = match clause.sentence.term(tag) {
        Some(Expr::Quoted(form)) => form.split(' ').next()?.to_owned(),
        Some(term) => term.to_string(),
        None => {
            let mut ordinals = ["first", "second", "third", "fourth", "fifth"].into_iter();
            return ordinals.position(|it| it == tag).filter(|at| *at < keywords.len()).map(|at| at + 1);
        }
    };
    keywords.iter().position(|it| *it == keyword).map(|at| at + 1)
}

/// "For all 1 ≤ i ≤ N" and "if i ≠ j" only say that a rule is for every position.
pub fn read_positions(clause: &mut Clause) {
    let phrase = pattern!(r"(?:\b(?:if|when|whenever|for|where|and) (?:(?:all|each|every|any) )?)?(R\d+)(?: ⇒|(?: ,)? then\b)?");
    clause.take(phrase, |clause, found| {
        let chain = clause.sentence.chain(&found[1])?;
        let is_letter = |term: &Expr| term.as_name().is_some_and(|name| is_index(clause, name));
        let at = chain.groups.iter().position(|group| group.iter().all(is_letter))?;
        let is_fixed = |term: &Expr| term.constant().is_some();
        let has_elements = chain.terms().flat_map(Expr::names).any(|name| !name.subscript.is_empty());
        (!has_elements && chain.groups[..at].iter().flatten().all(is_fixed)).then_some(())?;
        clause.is_inexact |= !covers_all(clause, chain, at);
        Some(Vec::new())
    });
}

fn all_names<'a>(clause: &Clause<'a>) -> Vec<Name> {
    let terms = clause.sentence.terms(&clause.sentence.shape);
    let compared = clause.sentence.chains().flat_map(Chain::terms);
    terms.iter().chain(compared).flat_map(Expr::names).cloned().collect()
}

fn is_index(clause: &Clause, name: &Name) -> bool {
    let is_subscript = all_names(clause).iter().any(|it| it.subscript.contains(&name.base));
    let is_usual = matches!(&*name.base, "i" | "j");
    let is_free = !clause.layout.has(name);
    name.subscript.is_empty() && name.base.len() == 1 && (is_usual && is_free || is_subscript && (is_usual || is_free))
}

/// Whether the range of the index at `at` leaves out no element of a list in the sentence.
fn covers_all(clause: &Clause, chain: &Chain, at: usize) -> bool {
    let names = all_names(clause);
    let has_neighbours = names.iter().any(|name| name.subscript.contains(['+', '-']));
    let ([_, _, _], 1, false) = (&chain.groups[..], at, has_neighbours) else { return true };
    let [first, last] = [(0, 1), (2, -1)].map(|(end, step)| {
        let is_strict = chain.signs[end / 2] == Op::Less;
        chain.groups[end][0].clone().plus(if is_strict { step } else { 0 })
    });
    let slots = clause.layout.slots.iter().filter(|slot| names.iter().any(|it| it.base == slot.value.name.base));
    let spans = slots.flat_map(Slot::dimensions).collect_vec();
    spans.is_empty() || spans.iter().any(|span| span.first == first && generic(&span.last) == generic(&last))
        || names.iter().any(|name| clause.named(&Expr::Name(name.clone())).iter().any(|slot| slot.is_word))
}

pub fn read(clause: &mut Clause) {
    clause.take(pattern!(r"(?:\beither )?R\d+(?:(?: ,)?(?: or)? R\d+)* or R\d+"), |clause, found| {
        let chains = found[0].split(' ').filter_map(|tag| clause.sentence.chain(tag));
        let tests = chains.map(|it| it.comparisons().into_iter().reduce(|a, b| a.with(Op::And, b)));
        alternatives(clause, tests.collect::<Option<_>>()?)
    });
    clause.take(pattern!(r"(R\d+)((?: ,)? or {amounts})?"), |clause, found| {
        let mut chain = clause.sentence.chain(&found[1])?.clone();
        if found.get(2).is_some() {
            let [_, last] = &mut chain.groups[..] else { return None };
            let members = last.drain(..).flat_map(|it| if let Expr::List(items) = it { items } else { vec![it] });
            *last = vec![Expr::List(members.chain(clause.sentence.terms(&found[2])).collect())];
        }
        if let Some(rules) = digits(clause, &chain) {
            return Some(rules);
        }
        let mut rules = ordering(clause, &mut chain)?;
        for test in chain.comparisons() {
            let found = comparison(clause, &test);
            clause.is_inexact |= found.is_none();
            rules.extend(found.into_iter().flatten());
        }
        Some(rules)
    });
}

/// `x = 1 or x = 5` gives a set. Other alternatives stay a test.
fn alternatives(clause: &Clause, tests: Vec<Expr>) -> Option<Vec<Rule>> {
    let sides = tests.iter().map(|test| match test {
        Expr::Binary(Op::Equal, left, right) if symbol(right).is_some() => Some((&**left, (**right).clone())),
        _ => None,
    });
    match sides.collect::<Option<(Vec<_>, Vec<_>)>>() {
        Some((subjects, members)) if subjects.iter().all_equal() => one_of(clause, subjects[0], &members),
        _ => clause.holds(&tests.into_iter().reduce(|left, right| left.with(Op::Or, right))?),
    }
}

pub fn symbol(term: &Expr) -> Option<String> {
    match term {
        Expr::Quoted(text) => Some(text.clone()),
        _ => term.constant().map(|number| number.to_string()),
    }
}

fn one_of(clause: &Clause, subject: &Expr, members: &[Expr]) -> Option<Vec<Rule>> {
    let symbols = members.iter().map(symbol).collect::<Option<Vec<_>>>()?;
    for_each(&clause.named(subject), |slot| Some(vec![Rule::OneOf(slot.value.id, symbols.clone())]))
}

/// `0 ≤ s_i ≤ 9` is an alphabet if `s` is a string.
fn digits(clause: &Clause, chain: &Chain) -> Option<Vec<Rule>> {
    let ([low, subjects, high], [Op::AtMost, Op::AtMost]) = (&chain.groups[..], &chain.signs[..]) else {
        return None;
    };
    let digit = |group: &[Expr]| group[0].constant().filter(|it| (0..10).contains(it));
    let members = (digit(low)?..=digit(high)?).map(Expr::Number).collect_vec();
    let subjects = Expr::List(subjects.clone());
    clause.named(&subjects).iter().all(|slot| slot.is_word).then(|| one_of(clause, &subjects, &members))?
}

/// Takes the order out of `1 ≤ x_1 < x_2 < … < x_n ≤ 9`, and leaves `1 ≤ x ≤ 9`.
fn ordering(clause: &Clause, chain: &mut Chain) -> Option<Vec<Rule>> {
    let Some(dots) = chain.groups.iter().position(|group| group[0] == Expr::Dots) else {
        return Some(Vec::new());
    };
    let member = generic(&chain.groups.get(dots + 1)?[0]);
    let is_member = |group: &Vec<Expr>| group[0] == Expr::Dots || generic(&group[0]) == member;
    let (first, last) = chain.groups.iter().positions(is_member).minmax().into_option()?;
    let op = *chain.signs[first..last].iter().all_equal_value().ok()?;
    let rises = chain.groups[first][0].as_name()?.subscript.ends_with(['0', '1']);
    chain.groups.splice(first..=last, [vec![member.clone()]]);
    chain.signs.drain(first..last);
    for_each(&clause.named(&member), |slot| in_order(clause, slot, op, rises))
}

/// `op` holds between each element and the next one, or if the list falls, the one before.
pub fn in_order(clause: &Clause, slot: &Slot, op: Op, rises: bool) -> Option<Vec<Rule>> {
    let id = slot.value.id;
    match op {
        Op::AtMost if rises && slot.value.span.is_some() => Some(vec![Rule::Sorted(id)]),
        Op::Less if rises && slot.value.span.is_some() => Some(vec![Rule::Sorted(id), Rule::Distinct(vec![id])]),
        _ if slot.dimensions().len() != 1 => None,
        _ => {
            let at = |subscript: &str| Expr::Name(Name { subscript: subscript.into(), ..slot.value.name.clone() });
            let (left, right) = if rises { ("i-1", "i") } else { ("i", "i-1") };
            clause.holds_of(slot, |_| at(left).with(op, at(right))).map(|rule| vec![rule])
        }
    }
}

pub fn comparison(clause: &Clause, test: &Expr) -> Option<Vec<Rule>> {
    let Expr::Binary(op, left, right) = &looking_back(test) else { return None };
    let (op, left, right) = (*op, &**left, &**right);
    let is_same_list = generic(left) == generic(right);
    let subscripts = [left, right].map(|side| side.names().next().map_or("", |name| &name.subscript));
    match (left, op, right) {
        (_, Op::Unequal, _) if is_same_list && subscripts.iter().all(|it| pattern!("^(?:i,)?[ijk]$").is_match(it) || *it == "i'") => {
            let ids = clause.named(left).iter().map(|slot| slot.value.id).collect_vec();
            (ids.len() == left.names().count()).then(|| vec![Rule::Distinct(ids)])
        }
        (Expr::Name(_), ..) if is_same_list && subscripts == ["i-1", "i"] => {
            for_each(&clause.named(right), |slot| in_order(clause, slot, op, true))
        }
        (Expr::List(left), Op::Unequal, Expr::List(right)) if left.len() == right.len() => {
            let differences = left.iter().zip(right).map(|(a, b)| a.clone().with(op, b.clone()));
            clause.holds(&differences.reduce(|a, b| a.with(Op::Or, b))?)
        }
        (Expr::Name(_), Op::Equal, Expr::Run(..)) if is_same_list || generic(left) == generic(&Expr::Name(right.names().next()?.clone())) => Some(Vec::new()),
        (_, Op::Equal, Expr::List(members)) => match &members[..] {
            [Expr::Run(low, high)] => between(clause, left, low, high),
            _ => one_of(clause, left, members),
        },
        (Expr::Call("abs", inner), Op::Less | Op::AtMost, _) if is_number(clause, &inner[0]) => {
            let most = right.clone().plus(if op == Op::Less { -1 } else { 0 });
            between(clause, &inner[0], &most.negated(), &most)
        }
        _ => {
            let is_across = clause.says(pattern!(r"\b(?:{test}|file)\b"));
            let side = |side: &Expr| match side {
                Expr::Call("sum", term) if is_across && !clause.says(pattern!(r"\b(?:each|every|per)\b")) => Expr::Call("total", term.clone()),
                _ => side.clone(),
            };
            clause.holds(&side(left).with(op, side(right)))
        }
    }
}

fn is_number(clause: &Clause, term: &Expr) -> bool {
    let is_whole_list = |slot: &Slot| slot.value.span.is_some() && term.as_name().is_some_and(|it| it.subscript.is_empty());
    let slots = clause.named(term);
    !slots.is_empty() && slots.iter().all(|slot| !slot.is_word && !is_whole_list(slot))
}

fn between(clause: &Clause, term: &Expr, low: &Expr, high: &Expr) -> Option<Vec<Rule>> {
    let above = clause.holds(&low.clone().with(Op::AtMost, term.clone()))?;
    Some([above, clause.holds(&term.clone().with(Op::AtMost, high.clone()))?].concat())
}

/// A line can be compared only with earlier ones, so `t_i < t_{i+1}` becomes `t_{i-1} < t_i`.
fn looking_back(test: &Expr) -> Expr {
    fn shifted(expr: &Expr) -> Option<Expr> {
        let Expr::Name(Name { base, subscript }) = expr else { return expr.map(shifted) };
        let subscript = match subscript.as_str() {
            "i+1" => "i",
            "i" => "i-1",
            _ if base == "i" || subscript.contains('i') => return None,
            other => other,
        };
        Some(Expr::Name(Name { base: base.clone(), subscript: subscript.into() }))
    }
    let looks_ahead = test.names().any(|name| name.subscript == "i+1");
    shifted(test).filter(|_| looks_ahead).unwrap_or_else(|| test.clone())
}
