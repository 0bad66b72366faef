//! Parses numbers, arrays, strings and grids: `a[n], b[n] in 1..9 sorted`.

use itertools::Itertools;

use super::arithmetic::{self, Range};
use super::fault::{Parsed, fault};
use super::scope::{Meaning, Scope};
use super::tokens::{Kind, Line, RANGE_HINT, Token};
use crate::notation::expr::{Expr, Op};
use crate::notation::model::{Alphabet, Id, Item, Role, Sequence};

const MOST_LETTERS: usize = 4096;
const LENGTH_HINT: &str =
    "an array is `a[n]`, a grid `g[n][m]`, and a string of any length `s[1..100]`";

enum Length {
    Stated(Expr),
    Free(Range),
}

/// What stands before `in`.
struct Head<'a> {
    name: Token<'a>,
    length: Option<Length>,
}

/// What stands after `in`. Each option keeps its place in the text.
struct Domain {
    range: Range,
    alphabet: Option<Alphabet>,
    sorted: Option<usize>,
    distinct: Option<usize>,
    sum: Option<(usize, i128)>,
}

/// Whether the line starts with a name and two lengths.
pub fn is_grid(line: &Line) -> bool {
    let closing = (2..).find(|&by| line.ahead(by).is("]") || line.ahead(by).kind == Kind::End);
    line.ahead(1).is("[") && closing.is_some_and(|by| line.ahead(by + 1).is("["))
}

/// The number of rows, and one row.
pub fn grid<'a>(line: &mut Line<'a>, scope: &mut Scope<'a>) -> Parsed<(Expr, Item)> {
    let (name, _) = (line.advance(), line.advance());
    let rows = arithmetic::length(line, scope, 0)?;
    line.expect("]", LENGTH_HINT)?;
    let head = Head { name, length: length(line, scope)? };
    let domain = domain(line, scope)?;
    let row = scope.repeated(&rows, |scope| declare(head, &domain, scope))?;
    Ok((rows, row))
}

/// One or more names that share their bounds.
pub fn values<'a>(line: &mut Line<'a>, scope: &mut Scope<'a>) -> Parsed<Vec<Item>> {
    let mut heads = Vec::new();
    while heads.is_empty() || line.take(",") {
        if line.peek().kind != Kind::Word {
            return line.expected("a name", RANGE_HINT);
        }
        heads.push(Head { name: line.advance(), length: length(line, scope)? });
    }
    let domain = domain(line, scope)?;
    heads.into_iter().map(|head| declare(head, &domain, scope)).collect()
}

fn length(line: &mut Line, scope: &mut Scope) -> Parsed<Option<Length>> {
    if !line.take("[") {
        return Ok(None);
    }
    let (at, first) = (line.peek().at, arithmetic::quantity(line, scope)?);
    let length = match line.take("..") {
        true => Length::Free(arithmetic::range_from(at, &first, line, scope)?),
        false => Length::Stated(arithmetic::as_length(at, first, scope, 0)?),
    };
    line.expect("]", LENGTH_HINT)?;
    if line.peek().is("[") {
        return fault(
            line.peek().at,
            "a grid has two lengths, and a line to itself",
            "`repeat k:` before a grid gives several",
        );
    }
    Ok(Some(length))
}

fn domain(line: &mut Line, scope: &mut Scope) -> Parsed<Domain> {
    if line.peek().is("permutation") || line.ahead(1).is("permutation") {
        return line.expected("bounds", "a permutation is written `p[n] in 1..n distinct`");
    }
    line.expect("in", RANGE_HINT)?;
    let at = line.peek().at;
    let ends_here = matches!(line.ahead(3).kind, Kind::End | Kind::Word) || line.ahead(3).is(",");
    if line.ahead(1).is("-") && ends_here {
        return fault(
            at,
            "this is neither a range nor an alphabet",
            "write `1..9` for numbers, and \"a-z\" in quotes for letters",
        );
    }
    let alphabet =
        (line.peek().kind == Kind::Quoted).then(|| alphabet(line.advance())).transpose()?;
    let range = match &alphabet {
        Some(Alphabet { letters, .. }) => {
            Range { low: 0.into(), high: (letters.len() as i128 - 1).into(), places: 0, at }
        }
        None => arithmetic::range(line, scope)?,
    };
    let mut domain = Domain { range, alphabet, sorted: None, distinct: None, sum: None };
    while line.peek().kind == Kind::Word {
        let option = line.advance();
        match option.text {
            "sorted" => domain.sorted = Some(option.at),
            "distinct" => domain.distinct = Some(option.at),
            "sum" => domain.sum = Some((option.at, sum_cap(line, scope)?)),
            _ => return super::unknown_option(option, &["sorted", "distinct", "sum"], line),
        }
    }
    Ok(domain)
}

fn sum_cap(line: &mut Line, scope: &mut Scope) -> Parsed<i128> {
    let hint = "a cap is written `n in 1..2e5 sum <= 2e5`";
    line.expect("<=", hint)?;
    let (at, cap) = (line.peek().at, arithmetic::quantity(line, scope)?);
    match (cap.expr, cap.places) {
        (Expr::Constant(cap), 0) => Ok(cap),
        _ => fault(at, "the cap must be a fixed whole number", hint),
    }
}

fn alphabet(token: Token) -> Parsed<Alphabet> {
    let hint =
        "an alphabet lists characters and ranges, without spaces: \"a-z0-9\", \".#\", \"+-\"";
    let (written, mut letters) = (token.text.chars().collect_vec(), Vec::new());
    let mut rest = written.as_slice();
    while let [first, '-', last, after @ ..] | [first @ last, after @ ..] = rest {
        letters.extend((*first..=*last).take(MOST_LETTERS + 1));
        if first > last || letters.len() > MOST_LETTERS {
            return fault(
                token.at,
                format!("a range here runs backwards, or past {MOST_LETTERS} characters"),
                hint,
            );
        }
        rest = after;
    }
    if letters.is_empty()
        || letters.iter().any(|letter| letter.is_whitespace() || letter.is_control())
    {
        return fault(token.at, "an alphabet must have visible characters, and no others", hint);
    }
    Ok(Alphabet {
        written: token.text.into(),
        letters: letters.into_iter().sorted().dedup().collect(),
    })
}

fn bounded(name: String, range: &Range, role: Role, scope: &mut Scope) -> Parsed<Id> {
    if !scope.require(&range.low, &range.high) {
        return fault(
            range.at,
            format!("no value of {name} fits these bounds"),
            "the lower bound comes first, and must not exceed the upper",
        );
    }
    Ok(scope.declare(name, range.low.clone(), range.high.clone(), range.places, role))
}

fn declare<'a>(
    Head { name, length }: Head<'a>,
    domain: &Domain,
    scope: &mut Scope<'a>,
) -> Parsed<Item> {
    let (length, free_length) = match (length, &domain.alphabet) {
        (None, None) => return number(name, domain, scope),
        (None, Some(_)) => (1.into(), None),
        (Some(Length::Stated(length)), _) => (length, None),
        (Some(Length::Free(range)), Some(_))
            if range.places == 0 && scope.span(&range.low).0 > 0 =>
        {
            let id = bounded(format!("the length of {}", name.text), &range, Role::Length, scope)?;
            (Expr::Variable(id), Some(id))
        }
        (Some(Length::Free(range)), _) => {
            return fault(
                range.at,
                "only a string that is never empty can have a range for its length",
                LENGTH_HINT,
            );
        }
    };
    cap_sum(free_length, domain, scope)?;
    let Range { low, high, .. } = &domain.range;
    let element = scope
        .repeated(&length, |scope| bounded(name.text.into(), &domain.range, Role::Value, scope))?;
    if let Some(at) =
        domain.distinct.filter(|_| !scope.require(&length, &high.minus(low).apply(Op::Add, 1)))
    {
        return fault(
            at,
            format!("there are too few values for {} to be distinct", name.text),
            "widen the bounds, or shorten it",
        );
    }
    scope.name(name, Meaning::Sequence(length.clone()))?;
    let (alphabet, sorted, distinct) =
        (domain.alphabet.clone(), domain.sorted.is_some(), domain.distinct.is_some());
    Ok(Item::Sequence(Sequence { element, length, free_length, alphabet, sorted, distinct }))
}

fn number<'a>(name: Token<'a>, domain: &Domain, scope: &mut Scope<'a>) -> Parsed<Item> {
    if let Some(at) = domain.sorted.or(domain.distinct) {
        return fault(
            at,
            "only an array or a string can be sorted or distinct",
            "order two numbers by their bounds: `l in 1..n, r in l+1..n`",
        );
    }
    let id = bounded(name.text.into(), &domain.range, Role::Value, scope)?;
    cap_sum(Some(id).filter(|_| domain.range.places == 0), domain, scope)?;
    scope.name(name, Meaning::Number(id)).map(|()| Item::Number(id))
}

fn cap_sum(id: Option<Id>, domain: &Domain, scope: &mut Scope) -> Parsed<()> {
    let Some((at, cap)) = domain.sum else { return Ok(()) };
    let Some(id) = id.filter(|&id| !scope.repeats.is_empty() && scope.variables[id].span.0 >= 0)
    else {
        let hint = "put it inside `repeat`, on a count such as `n in 1..2e5` or on a string such as `s[1..2e5]`";
        return fault(at, "only a repeated number or length can have its sum capped", hint);
    };
    let least = Expr::from(scope.variables[id].span.0);
    let least = scope.repeats.iter().fold(least, |least, repeat| least.times(&repeat.count));
    scope.variables[id].sum = Some(cap);
    match scope.require(&least, &cap.into()) {
        true => Ok(()),
        false => fault(
            at,
            "even the smallest input goes over this cap",
            "raise the cap, or lower the least value",
        ),
    }
}
