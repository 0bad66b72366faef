//! Parses arithmetic out of running text. Where a formula ends is known only by trying, so each
//! method takes as much as it can, and takes nothing if it fails.

use super::expr::{Expr, Name, Op};
use super::tokens::{Kind, Token, tokens};

const MOST_DEPTH: usize = 6;
const MOST_TERMS: usize = 32;

pub struct Parser<'a> {
    tokens: &'a [Token],
    pub next: usize,
    /// Set after a comparison's sign, where `H W` can only be a product.
    pub is_in_formula: bool,
    depth: usize,
}

/// Parses a text that is all formula, such as a subscript.
pub fn expression(text: &str) -> Option<Expr> {
    let tokens = tokens(text, &|_| true);
    let mut parser = Parser::new(&tokens);
    parser.sum().filter(|_| parser.peek().is_none())
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, next: 0, is_in_formula: false, depth: 0 }
    }

    pub fn peek(&self) -> Option<&'a Kind> {
        self.tokens.get(self.next).map(|token| &token.kind)
    }

    pub fn take(&mut self, sign: char) -> Option<()> {
        (self.peek() == Some(&Kind::Sign(sign))).then(|| self.next += 1)
    }

    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.next;
        let parsed = parse(self);
        if parsed.is_none() {
            self.next = start;
        }
        parsed
    }

    /// A run such as `a_1, a_2, …, a_n`, or else a sum.
    pub fn item(&mut self) -> Option<Expr> {
        self.attempt(Self::run).or_else(|| self.sum())
    }

    pub fn items(&mut self) -> Option<Vec<Expr>> {
        let mut items = vec![self.item()?];
        while let Some(item) = self.attempt(|it| it.take(',').and_then(|()| it.item())) {
            items.push(item);
        }
        Some(items)
    }

    fn run(&mut self) -> Option<Expr> {
        let first = self.atom()?;
        let family = |expr: &Expr| {
            expr.as_name().filter(|name| !name.subscript.is_empty()).map(|name| name.base.clone())
        };
        let is_count = first.constant().is_some();
        let member = |it: &mut Self| {
            it.take(',');
            it.next += usize::from(matches!(it.peek(), Some(Kind::Word(word)) if word == "and"));
            let next = if is_count { it.sum()? } else { it.atom()? };
            Some(next).filter(|next| family(next) == family(&first))
        };
        family(&first).map(drop).or(is_count.then_some(()))?;
        for _ in 0..4 {
            self.attempt(member);
        }
        self.take(',');
        self.take('…')?;
        let mut last = member(self)?;
        let follows = |last: &Expr| match last {
            Expr::Name(name) => name.subscript.ends_with("-1"),
            _ => last.split_offset().1 == -1,
        };
        if follows(&last) {
            last = self.attempt(member).unwrap_or(last);
        }
        Some(Expr::Run(Box::new(first.clone()), Box::new(last)))
    }

    pub fn sum(&mut self) -> Option<Expr> {
        let first = self.attempt(Self::product)?;
        let mut sum = first.clone();
        let mut has_dots = false;
        for _ in 0..MOST_TERMS {
            let term = |it: &mut Self| {
                let op =
                    it.take('+').map(|()| Op::Add).or_else(|| it.take('-').map(|()| Op::Subtract));
                Some((op?, it.take('…').map(|()| Expr::Dots).or_else(|| it.product())?))
            };
            let Some((op, term)) = self.attempt(term) else { break };
            has_dots |= term == Expr::Dots;
            sum = sum.with(op, term);
        }
        Some(if has_dots { Expr::Call("sum", vec![generic(&first)]) } else { sum })
    }

    fn product(&mut self) -> Option<Expr> {
        let is_negative = self.take('-').is_some();
        let mut product = self.power()?;
        for _ in 0..MOST_TERMS {
            let factor = |it: &mut Self| {
                let token = it.tokens.get(it.next)?;
                let op = match token.kind {
                    Kind::Sign('·') => it.take('·').map(|()| Op::Multiply)?,
                    Kind::Sign('/') => it.take('/').map(|()| Op::Divide)?,
                    Kind::Name(_) | Kind::Sign('(') if token.is_glued => Op::Multiply,
                    Kind::Name(ref name)
                        if it.is_in_formula
                            && name.subscript.is_empty()
                            && !it.is_before_verb() =>
                    {
                        Op::Multiply
                    }
                    Kind::Sign('(') if it.is_in_formula && product.as_name().is_some() => {
                        return it
                            .power()
                            .filter(|it| matches!(it, Expr::Binary(..)))
                            .map(|it| (Op::Multiply, it));
                    }
                    _ => return None,
                };
                Some((op, it.power().filter(|it| !matches!(it, Expr::List(_) | Expr::Run(..)))?))
            };
            let Some((op, factor)) = self.attempt(factor) else { break };
            product = match (&product, op, factor.constant()) {
                (Expr::Decimal(lead), Op::Multiply, Some(scale)) => scaled(lead, scale)?,
                // The notation rounds down, so `3/2·n` must divide last.
                (Expr::Binary(Op::Divide, above, below), Op::Multiply, None)
                    if product.constant().is_some() =>
                {
                    above.clone().with(op, factor).with(Op::Divide, (**below).clone())
                }
                _ => product.with(op, factor),
            };
        }
        Some(if is_negative { product.negated() } else { product })
    }

    fn is_before_verb(&self) -> bool {
        let after = self.tokens.get(self.next + 1).map(|token| &token.kind);
        matches!(after, Some(Kind::Word(word)) if !matches!(&**word, "and" | "or"))
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.atom()?;
        Some(match self.attempt(|it| it.script('^')) {
            Some(exponent) => base.with(Op::Power, exponent),
            None => base,
        })
    }

    fn script(&mut self, sign: char) -> Option<Expr> {
        self.take(sign)?;
        match self.atom()? {
            Expr::List(mut items) if items.len() == 1 => items.pop(),
            other => Some(other),
        }
    }

    fn atom(&mut self) -> Option<Expr> {
        let kind = self.peek().filter(|_| self.depth < MOST_DEPTH)?;
        self.depth += 1;
        let atom = self.attempt(|it| {
            it.next += 1;
            it.after(kind)
        });
        self.depth -= 1;
        atom
    }

    /// The atom that starts with a token that was just taken.
    fn after(&mut self, kind: &Kind) -> Option<Expr> {
        match kind {
            Kind::Name(name) => Some(Expr::Name(name.clone())),
            Kind::Quoted(text) => Some(Expr::Quoted(text.clone())),
            Kind::Number(digits) => match digits.split_once('e') {
                Some((lead, zeros)) => scaled(lead, 10i128.checked_pow(zeros.parse().ok()?)?),
                None if digits.contains('.') => Some(Expr::Decimal(digits.clone())),
                None => digits.parse().ok().map(Expr::Number),
            },
            Kind::Word(word) => {
                let function = ["min", "max", "gcd"].into_iter().find(|name| name == word)?;
                let closing = self.take('(').map(|()| ')').or_else(|| self.take('{').map(|()| '}'));
                Some(Expr::Call(function, self.enclosed(closing?)?))
            }
            Kind::Sign('(') => {
                let mut items = self.enclosed(')')?;
                if items.len() == 1 { items.pop() } else { Some(Expr::List(items)) }
            }
            Kind::Sign('{') => self.enclosed('}').map(Expr::List),
            Kind::Sign('|') => Some(Expr::Call("abs", vec![self.one_enclosed('|')?])),
            Kind::Sign('⌊') => self.one_enclosed('⌋'),
            Kind::Sign('⌈') => match self.one_enclosed('⌉')? {
                Expr::Binary(Op::Divide, above, below) => {
                    Some(above.plus(below.constant()?.saturating_sub(1)).with(Op::Divide, *below))
                }
                _ => None,
            },
            Kind::Sign('∑') => self.summed(),
            Kind::Sign(_) => None,
        }
    }

    fn enclosed(&mut self, closing: char) -> Option<Vec<Expr>> {
        self.items().filter(|_| self.take(closing).is_some())
    }

    fn one_enclosed(&mut self, closing: char) -> Option<Expr> {
        self.sum().filter(|_| self.take(closing).is_some())
    }

    /// Only a sum over a whole list is taken, so any limits must start at 0 or 1 and end at a name.
    fn summed(&mut self) -> Option<Expr> {
        if self.take('_').is_some() && self.attempt(|it| it.atom()?.as_name().map(drop)).is_none() {
            self.take('{')?;
            self.atom()?;
            self.take('=')?;
            self.one_enclosed('}')?.constant().filter(|first| *first <= 1)?;
            self.script('^')
                .filter(|last| !matches!(last, Expr::Name(Name { base, .. }) if base == "i"))?;
        }
        self.attempt(Self::product).map(|term| Expr::Call("sum", vec![term]))
    }
}

/// `2.5·10^5` is a whole number.
fn scaled(decimal: &str, scale: i128) -> Option<Expr> {
    let places = decimal.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let digits: i128 = decimal.replace('.', "").parse().ok()?;
    Some(Expr::Number(digits.checked_mul(scale)? / 10i128.checked_pow(places as u32)?))
}

/// From the first term of a run, such as `|s_1|`, makes the general one: `|s|`.
pub fn generic(first: &Expr) -> Expr {
    first.replaced(&|part| Some(Expr::named(&part.as_name()?.base)))
}
