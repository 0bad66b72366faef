//! Parses a chain of comparisons, such as `1 ≤ l, r ≤ n`.
//!
//! The hard part is the comma, which joins names in `1 ≤ u, v ≤ n` and ends the chain in
//! `1 ≤ u ≤ n, v ≠ u`.

use itertools::Itertools;

use super::expr::{Expr, Op};
use super::parser::Parser;
use super::tokens::Kind;

/// Signs that point down are turned round, so `n ≥ 1` is held as `1 ≤ n`. Membership of a set is
/// held as equality with a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chain {
    /// There is one more of these than of `signs`.
    pub groups: Vec<Vec<Expr>>,
    pub signs: Vec<Op>,
}

impl Chain {
    pub fn parse(parser: &mut Parser) -> Option<Self> {
        parser.attempt(|parser| {
            let first = parser.items().filter(|items| items.len() == 1 || are_variable(items))?;
            let mut chain = Self { groups: vec![first], signs: Vec::new() };
            let mut written = Vec::new();
            parser.is_in_formula = true;
            while let Some((sign, group)) = parser.attempt(|it| link(it, &chain, &written)) {
                written.push(sign);
                chain.groups.push(group);
                chain.signs.push(op(sign));
            }
            parser.is_in_formula = false;
            let (rises, falls) = (written.iter().any(is_rising), written.iter().any(is_falling));
            if falls {
                chain.groups.reverse();
                chain.signs.reverse();
            }
            (!(written.is_empty() || rises && falls)).then_some(chain)
        })
    }

    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        self.groups.iter().flatten()
    }

    /// The name and the number of digits, if it is `1 ≤ n < 10^k` with too many for a number.
    pub fn long_number(&self) -> Option<(&Expr, i128)> {
        let [low, name, high] = &self.groups[..] else { return None };
        let ([Expr::Number(1)], [name], [Expr::Binary(Op::Power, base, digits)]) =
            (&low[..], &name[..], &high[..])
        else {
            return None;
        };
        let digits = digits.constant().filter(|it| *it > 19 && base.constant() == Some(10))?;
        name.as_name().map(|_| (name, digits))
    }

    /// Each comparison between neighbours. In `1 ≤ u ≠ v ≤ n`, both bounds are for both names.
    pub fn comparisons(&self) -> Vec<Expr> {
        let mut links =
            self.signs.iter().enumerate().map(|(at, op)| (at, op, at + 1)).collect_vec();
        if let [low, Op::Unequal, high] = &self.signs[..] {
            links.extend([(0, low, 2), (1, high, 3)]);
        }
        let pairs = links.into_iter().flat_map(|(left, op, right)| {
            itertools::iproduct!(&self.groups[left], [op], &self.groups[right])
        });
        pairs.map(|(left, op, right)| left.clone().with(*op, right.clone())).collect()
    }
}

fn is_rising(sign: &char) -> bool {
    matches!(sign, '<' | '≤')
}

fn is_falling(sign: &char) -> bool {
    matches!(sign, '>' | '≥')
}

fn op(sign: char) -> Op {
    match sign {
        '<' | '>' => Op::Less,
        '≤' | '≥' => Op::AtMost,
        '≠' => Op::Unequal,
        _ => Op::Equal,
    }
}

fn are_variable(items: &[Expr]) -> bool {
    items.iter().all(|item| item.names().next().is_some())
}

fn sign(parser: &mut Parser) -> Option<char> {
    let &Kind::Sign(sign @ ('<' | '≤' | '>' | '≥' | '=' | '≠' | '∈')) = parser.peek()?
    else {
        return None;
    };
    parser.take(sign).map(|()| sign)
}

/// A sign and the group after it.
fn link(parser: &mut Parser, chain: &Chain, written: &[char]) -> Option<(char, Vec<Expr>)> {
    let this = sign(parser)?;
    if parser.take('…').is_some() {
        return Some((this, vec![Expr::Dots]));
    }
    let joint = parser.attempt(|parser| {
        let items = parser.items()?;
        let end = parser.next;
        let following = sign(parser).zip(parser.item());
        let goes_on = sign(parser).is_some();
        parser.next = end;
        let starts_fixed = !are_variable(&chain.groups[0]);
        let is_joint = match following {
            Some((next, bound)) => {
                let is_same_way =
                    [is_rising, is_falling].iter().any(|way| way(&this) && way(&next));
                let closes = !goes_on && bound.constant().is_some();
                let is_plain = items.iter().all(|item| item.as_name().is_some());
                // `l ≤ r, x ≤ y` is two chains, and `n ≤ a_i, b_i ≤ m` is one.
                let is_indexed = |term: &Expr| term.as_name().map(|it| !it.subscript.is_empty());
                let terms = [&chain.groups[0][0], &bound].into_iter().chain(&items);
                let are_peers = is_plain && terms.map(is_indexed).all_equal();
                let opens = written.is_empty() && !are_peers;
                is_same_way && (opens || closes && is_plain) && are_variable(&items)
            }
            None if this == '=' => items.iter().all(|item| item.constant().is_some()),
            None => written.is_empty() && starts_fixed && are_variable(&items),
        };
        is_joint.then_some(items)
    });
    match joint {
        Some(items) if this == '=' && items.len() > 1 => Some((this, vec![Expr::List(items)])),
        Some(items) => Some((this, items)),
        None => Some((this, vec![parser.item()?])),
    }
}
