//! Reads chains of comparisons: bounds, orders, sets and distinct values.

use itertools::Itertools;

use super::clause::{Clause, for_each, place};
use super::limits::Limits;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Chain, Expr, Name, Op, generic};
use crate::pattern::pattern;

pub fn read(clause: &mut Clause) {
    clause.take(
        pattern!(r"(?:\beither )?R\d+(?:(?: ,)?(?: or)? R\d+)* or R\d+"),
        |clause, found| {
            let chains = found[0].split(' ').filter_map(|tag| clause.sentence.chain(tag));
            let tests =
                chains.map(|it| it.comparisons().into_iter().reduce(|a, b| a.with(Op::And, b)));
            alternatives(clause, tests.collect::<Option<_>>()?)
        },
    );
    clause.take(pattern!(r"R\d+"), |clause, found| {
        let is_condition =
            pattern!(r"\b(?:if|when) $").is_match(&clause.rest[..place(found).start]);
        let mut chain = clause.sentence.chain(&found[0]).filter(|_| !is_condition)?.clone();
        if let Some(rules) = digits(clause, &chain).or_else(|| long_number(clause, &chain)) {
            return Some(rules);
        }
        // Sets differ in more ways than pairs do.
        clause.is_inexact |= pattern!(r"\} ?≠ ?\{").is_match(&clause.sentence.text);
        // Queries may have changed the element that one of them points to.
        let slots = || clause.layout.slots.iter();
        let is_query = |name: &Name| {
            slots().any(|it| it.label == name.base && it.value.span.is_some())
                && slots().any(|it| {
                    it.is_list() && it.label == name.subscript && !"ijk".contains(&it.label)
                })
        };
        clause.is_inexact |= chain.terms().flat_map(Expr::names).any(is_query);
        let mut rules = ordering(clause, &mut chain)?;
        let read = chain.comparisons().iter().map(|test| comparison(clause, test)).collect_vec();
        (!rules.is_empty() || read.iter().any(Option::is_some)).then_some(())?;
        clause.is_inexact |= read.contains(&None);
        rules.extend(read.into_iter().flatten().flatten());
        Some(rules)
    });
}

/// `x = 1 or x = 5` gives a set. Other alternatives stay a test.
fn alternatives(clause: &Clause, tests: Vec<Expr>) -> Option<Vec<Rule>> {
    let sides = tests.iter().map(|test| match test {
        Expr::Binary(Op::Equal, left, right) if symbol(right).is_some() => {
            Some((&**left, (**right).clone()))
        }
        _ => None,
    });
    match sides.collect::<Option<(Vec<_>, Vec<_>)>>() {
        Some((subjects, members)) if subjects.iter().all_equal() => {
            one_of(clause, subjects[0], &members)
        }
        _ if let Some(key) =
            tests.iter().map(|test| differing(clause, test)).collect::<Option<Vec<_>>>() =>
        {
            Some(vec![Rule::Distinct(key.concat())])
        }
        _ => clause.holds(&tests.into_iter().reduce(|left, right| left.with(Op::Or, right))?),
    }
}

/// The values that `(x_i, y_i) ≠ (x_j, y_j)` is about.
fn differing(clause: &Clause, test: &Expr) -> Option<Vec<usize>> {
    let Expr::Binary(Op::Unequal, left, right) = test else { return None };
    let is_general =
        test.names().all(|name| pattern!("^(?:i,)?[a-z]'?$").is_match(&name.subscript));
    let lists = clause.named(left).into_iter().filter(|slot| slot.value.name.subscript.is_empty());
    let ids = lists.map(|slot| slot.value.id).collect_vec();
    (is_general && generic(left) == generic(right) && ids.len() == left.names().count())
        .then_some(ids)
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
    let ([low, subjects, high], [Op::AtMost, Op::AtMost]) = (&chain.groups[..], &chain.signs[..])
    else {
        return None;
    };
    let digit = |group: &[Expr]| group[0].constant().filter(|it| (0..10).contains(it));
    let members = (digit(low)?..=digit(high)?).map(Expr::Number).collect_vec();
    let subjects = Expr::List(subjects.clone());
    clause
        .named(&subjects)
        .iter()
        .all(|slot| slot.is_word)
        .then(|| one_of(clause, &subjects, &members))?
}

/// `1 ≤ n < 10^100` is a string of digits. With `≤`, that leaves out the greatest value.
fn long_number(clause: &mut Clause, chain: &Chain) -> Option<Vec<Rule>> {
    let (name, digits) = chain.long_number()?;
    let [slot @ Slot { is_word: true, .. }] = clause.named(name)[..] else { return None };
    clause.is_inexact |= chain.signs[1] != Op::Less;
    let id = slot.value.id;
    let first = Expr::Value { id, text: format!("{}[1]", slot.label), is_each: false };
    Some(vec![
        Rule::OneOf(id, (0..10).map(|digit| digit.to_string()).collect()),
        clause.holds_of(slot, |name| name.length().with(Op::AtMost, Expr::Number(digits)))?,
        Rule::Holds(first.with(Op::Unequal, Expr::Quoted("0".into()))),
    ])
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
    // `0 = x_1 < …` fixes one element, and bounds the others.
    let mut rules = Vec::new();
    for (sign, element, bound) in
        [(first.wrapping_sub(1), first, first.wrapping_sub(1)), (last, last, last + 1)]
    {
        if chain.signs.get(sign) == Some(&Op::Equal) {
            rules.extend(clause.holds(
                &chain.groups[element][0].clone().with(Op::Equal, chain.groups[bound][0].clone()),
            )?);
            chain.signs[sign] = Op::AtMost;
        }
    }
    chain.groups.splice(first..=last, [vec![member.clone()]]);
    chain.signs.drain(first..last);
    rules.extend(for_each(&clause.named(&member), |slot| in_order(clause, slot, op, rises))?);
    Some(rules)
}

/// `op` holds between each element and the next one, or if the list falls, the one before.
pub fn in_order(clause: &Clause, slot: &Slot, op: Op, rises: bool) -> Option<Vec<Rule>> {
    let id = slot.value.id;
    match op {
        Op::AtMost if rises && slot.value.span.is_some() => Some(vec![Rule::Sorted(id)]),
        Op::Less if rises && slot.value.span.is_some() => {
            Some(vec![Rule::Sorted(id), Rule::Distinct(vec![id])])
        }
        _ if slot.dimensions().len() != 1 => None,
        _ => {
            let at = |subscript: &str| {
                Expr::Name(Name { subscript: subscript.into(), ..slot.value.name.clone() })
            };
            let (left, right) = if rises { ("i-1", "i") } else { ("i", "i-1") };
            clause.holds_of(slot, |_| at(left).with(op, at(right))).map(|rule| vec![rule])
        }
    }
}

pub fn comparison(clause: &Clause, test: &Expr) -> Option<Vec<Rule>> {
    let Expr::Binary(op, left, right) = &looking_back(test) else { return None };
    let (op, left, right) = (*op, &**left, &**right);
    let is_same_list = generic(left) == generic(right);
    let subscripts =
        [left, right].map(|side| side.names().next().map_or("", |name| &name.subscript));
    match (left, op, right) {
        _ if let Some(key) = differing(clause, test) => Some(vec![Rule::Distinct(key)]),
        (Expr::Name(_), ..) if is_same_list && subscripts == ["i-1", "i"] => {
            for_each(&clause.named(right), |slot| in_order(clause, slot, op, true))
        }
        (Expr::List(left), Op::Unequal, Expr::List(right)) if left.len() == right.len() => {
            let differences = left.iter().zip(right).map(|(a, b)| a.clone().with(op, b.clone()));
            clause.holds(&differences.reduce(|a, b| a.with(Op::Or, b))?)
        }
        (Expr::Name(_), Op::Equal, Expr::Run(..))
            if is_same_list
                || generic(left) == generic(&Expr::Name(right.names().next()?.clone())) =>
        {
            Some(Vec::new())
        }
        (_, Op::Equal, Expr::List(members)) => match &members[..] {
            [Expr::Run(low, high)] => between(clause, left, low, high),
            _ => one_of(clause, left, members),
        },
        (Expr::Number(0), Op::AtMost, Expr::Call("abs", inner)) if is_number(clause, &inner[0]) => {
            Some(Vec::new())
        }
        (Expr::Call("abs", inner), Op::Less | Op::AtMost, _) if is_number(clause, &inner[0]) => {
            let most = right.clone().plus(if op == Op::Less { -1 } else { 0 });
            between(clause, &inner[0], &most.negated(), &most)
        }
        _ => {
            let is_across = clause.says(pattern!(r"\b(?:{test}|file)\b"));
            let side = |side: &Expr| match side {
                Expr::Call("sum", term)
                    if is_across && !clause.says(pattern!(r"\b(?:each|every|per)\b")) =>
                {
                    Expr::Call("total", term.clone())
                }
                _ => side.clone(),
            };
            clause.holds(&side(left).with(op, side(right)))
        }
    }
}

fn is_number(clause: &Clause, term: &Expr) -> bool {
    let is_whole_list = |slot: &Slot| {
        slot.value.span.is_some() && term.as_name().is_some_and(|it| it.subscript.is_empty())
    };
    let slots = clause.named(term);
    !slots.is_empty() && slots.iter().all(|slot| !slot.is_word && !is_whole_list(slot))
}

fn between(clause: &Clause, term: &Expr, low: &Expr, high: &Expr) -> Option<Vec<Rule>> {
    clause.all_hold(&Limits { low: Some(low.clone()), high: Some(high.clone()) }.tests(term))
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
