//! Parses bounds and lengths.

use super::fault::{Parsed, fault};
use super::scope::{Meaning, Scope};
use super::tokens::{Kind, Line, RANGE_HINT, Token};
use crate::notation::expr::{Expr, Op};
use crate::notation::model::Role;

const MOST_TERMS: usize = 32;
const MOST_PLACES: u32 = 15;
const FUNCTION_HINT: &str = "the functions are min(a, b), max(a, b) and len(s)";

/// An expression in units of its last decimal place.
#[derive(Clone)]
pub struct Quantity {
    pub expr: Expr,
    pub places: u32,
}

impl Quantity {
    fn whole(expr: impl Into<Expr>) -> Self {
        Self { expr: expr.into(), places: 0 }
    }

    fn with_places(&self, places: u32) -> Expr {
        match places - self.places {
            0 => self.expr.clone(),
            more => self.expr.times(10i128.pow(more)),
        }
    }
}

#[derive(Clone)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
    pub places: u32,
    pub at: usize,
}

pub fn range(line: &mut Line, scope: &mut Scope) -> Parsed<Range> {
    let (at, low) = (line.peek().at, quantity(line, scope)?);
    line.expect("..", "bounds are written `1..100`, and both ends are included")?;
    range_from(at, &low, line, scope)
}

/// The rest of a range, after its dots.
pub fn range_from(at: usize, low: &Quantity, line: &mut Line, scope: &mut Scope) -> Parsed<Range> {
    let (high_at, high) = (line.peek().at, quantity(line, scope)?);
    let places = low.places.max(high.places);
    let (low, high, unit) = (low.with_places(places), high.with_places(places), 10i128.pow(places));
    let hint = "values go from -2^63 to 2^64-1; write a longer number as a string over \"0-9\"";
    if scope.span(&low).0 < i128::from(i64::MIN) * unit {
        return fault(at, "this bound can be too low for 64 bits", hint);
    }
    if scope.span(&high).1 > i128::from(u64::MAX) * unit {
        return fault(high_at, "this bound can be too high for 64 bits", hint);
    }
    Ok(Range { low, high, places, at })
}

/// An expression that says how many of something there are, which is `least` or more.
pub fn length(line: &mut Line, scope: &mut Scope, least: i128) -> Parsed<Expr> {
    let (at, length) = (line.peek().at, quantity(line, scope)?);
    as_length(at, length, scope, least)
}

pub fn as_length(at: usize, length: Quantity, scope: &mut Scope, least: i128) -> Parsed<Expr> {
    if length.places > 0 || !scope.require(&least.into(), &length.expr) {
        return fault(
            at,
            format!("this must be a whole number, {least} or more"),
            "it says how many there are",
        );
    }
    length.expr.mentions().into_iter().for_each(|id| scope.variables[id].role = Role::Length);
    Ok(length.expr)
}

pub fn quantity(line: &mut Line, scope: &mut Scope) -> Parsed<Quantity> {
    Formula { line, scope, terms: 0 }.sum()
}

struct Formula<'l, 'a, 's> {
    line: &'l mut Line<'a>,
    scope: &'l mut Scope<'s>,
    terms: usize,
}

impl Formula<'_, '_, '_> {
    fn sum(&mut self) -> Parsed<Quantity> {
        self.chain([("+", Op::Add), ("-", Op::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed<Quantity> {
        self.chain([("*", Op::Multiply), ("/", Op::Divide)], Self::power)
    }

    fn chain(
        &mut self,
        ops: [(&str, Op); 2],
        part: fn(&mut Self) -> Parsed<Quantity>,
    ) -> Parsed<Quantity> {
        let mut left = part(self)?;
        while let Some((_, op)) = ops.into_iter().find(|(sign, _)| self.line.peek().is(sign)) {
            let (at, right) = (self.line.advance().at, part(self)?);
            left = self.combine(at, &left, op, &right)?;
        }
        Ok(left)
    }

    /// As in print, `-10^9` is negative.
    fn power(&mut self) -> Parsed<Quantity> {
        let at = self.line.peek().at;
        self.terms += 1;
        if self.terms > MOST_TERMS {
            return fault(
                at,
                "this expression is too long",
                format!("the limit is {MOST_TERMS} terms"),
            );
        }
        if self.line.take("-") {
            let positive = self.power()?;
            return self.combine(at, &Quantity::whole(0), Op::Subtract, &positive);
        }
        let base = self.atom()?;
        if self.line.peek().is("<<") {
            return self.line.expected("arithmetic", "write 1<<20 as 2^20");
        }
        if !self.line.take("^") {
            return Ok(base);
        }
        let (at, exponent) = (self.line.peek().at, self.power()?);
        self.combine(at, &base, Op::Power, &exponent)
    }

    fn combine(&self, at: usize, left: &Quantity, op: Op, right: &Quantity) -> Parsed<Quantity> {
        let (places, least) = (left.places.max(right.places), self.scope.span(&right.expr).0);
        match op {
            Op::Multiply | Op::Divide | Op::Power if places > 0 => fault(
                at,
                "decimals can only be added and subtracted",
                "write the result, such as 0.25 or 2.5e5",
            ),
            Op::Divide if least < 1 => {
                fault(at, "this divisor can be 0 or less", "max(1, n) keeps it positive")
            }
            Op::Power if least < 0 => {
                fault(at, "this exponent can be negative", "write a small decimal as 1e-6")
            }
            _ => Ok(Quantity {
                expr: left.with_places(places).apply(op, right.with_places(places)),
                places,
            }),
        }
    }

    fn atom(&mut self) -> Parsed<Quantity> {
        let token = self.line.peek();
        if token.kind == Kind::Word && self.line.ahead(1).is("(") {
            return self.call();
        }
        if self.line.take("(") {
            let inner = self.sum()?;
            return self.line.expect(")", "every bracket must be closed").map(|()| inner);
        }
        match token.kind {
            Kind::Number => number(self.line.advance()),
            Kind::Word => match self.scope.look_up(self.line.advance())? {
                Meaning::Number(id) => Ok(Quantity {
                    expr: Expr::Variable(id),
                    places: self.scope.variables[id].places,
                }),
                Meaning::Sequence(_) => fault(
                    token.at,
                    format!("{} is not one number", token.text),
                    format!("its length is len({})", token.text),
                ),
            },
            _ => self.line.expected("a number or a name", RANGE_HINT),
        }
    }

    fn call(&mut self) -> Parsed<Quantity> {
        let (function, _) = (self.line.advance(), self.line.advance());
        let result = match function.text {
            "min" | "max" => {
                let op = if function.is("min") { Op::Min } else { Op::Max };
                let left = self.sum()?;
                self.line.expect(",", FUNCTION_HINT)?;
                let right = self.sum()?;
                self.combine(function.at, &left, op, &right)?
            }
            "len" if self.line.peek().kind == Kind::Word => {
                match self.scope.look_up(self.line.advance())? {
                    Meaning::Sequence(length) => Quantity::whole(length),
                    Meaning::Number(_) => {
                        return fault(
                            function.at,
                            "a number has no length",
                            "len takes a string or an array",
                        );
                    }
                }
            }
            "len" => return self.line.expected("the name of a string", FUNCTION_HINT),
            other => {
                return fault(
                    function.at,
                    format!("there is no function named {other}"),
                    FUNCTION_HINT,
                );
            }
        };
        self.line.expect(")", FUNCTION_HINT).map(|()| result)
    }
}

/// `1.50` has two decimal places, `1e-6` has six, and `1.5e9` is whole.
fn number(token: Token) -> Parsed<Quantity> {
    let text = token.text.replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let attempt = || {
        let digits: i128 = [whole, fraction].concat().parse().ok()?;
        let shift = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
        let value = digits.checked_mul(10i128.checked_pow(shift.max(0) as u32)?)?;
        let places = (-shift).max(0) as u32;
        (places <= MOST_PLACES && value < 1 << 115)
            .then_some(Quantity { expr: value.into(), places })
    };
    let hint = format!("values fit 64 bits, and have at most {MOST_PLACES} decimal places");
    attempt().map_or_else(|| fault(token.at, "this number has too many digits", hint), Ok)
}
