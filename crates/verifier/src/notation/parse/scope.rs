//! The variables declared so far, their names, and what later lines need of them.

use itertools::Itertools;

use super::fault::{Parsed, fault};
use super::tokens::Token;
use crate::notation::expr::{Expr, Op, Span, Trend};
use crate::notation::model::{Id, Need, Role, Variable};
use crate::text::closest;

/// A need is not followed back once it has grown to this many terms.
const MOST_NEED_TERMS: usize = 128;

#[derive(Clone)]
pub enum Meaning {
    Number(Id),
    /// An array or a string, of this length.
    Sequence(Expr),
}

/// A repeated part that is being parsed.
pub struct Repeat {
    pub count: Expr,
    first_inside: Id,
    names_outside: usize,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub variables: Vec<Variable>,
    pub repeats: Vec<Repeat>,
    /// How often each variable's name is used.
    pub uses: Vec<usize>,
    pub has_graph: bool,
    names: Vec<(&'a str, Meaning)>,
}

impl<'a> Scope<'a> {
    pub fn span(&self, expr: &Expr) -> Span {
        expr.span(&self.variables)
    }

    pub fn declare(&mut self, name: String, low: Expr, high: Expr, places: u32, role: Role) -> Id {
        let (span, is_repeated) =
            ((self.span(&low).0, self.span(&high).1), !self.repeats.is_empty());
        let (sum, needs) = (None, Vec::new());
        self.variables.push(Variable {
            name,
            low,
            high,
            places,
            span,
            role,
            is_repeated,
            sum,
            needs,
        });
        self.uses.push(0);
        self.variables.len() - 1
    }

    pub fn name(&mut self, name: Token<'a>, meaning: Meaning) -> Parsed<()> {
        if self.names.iter().any(|(known, _)| *known == name.text) {
            return fault(
                name.at,
                format!("there is already a value named {}", name.text),
                "give this one another name",
            );
        }
        self.names.push((name.text, meaning));
        Ok(())
    }

    pub fn look_up(&mut self, name: Token) -> Parsed<Meaning> {
        let Some((_, meaning)) = self.names.iter().find(|(known, _)| *known == name.text) else {
            let mut known = self.names.iter().map(|(known, _)| *known);
            let hint = match closest(name.text, known.clone()) {
                Some(near) => format!("did you mean {near}?"),
                None if self.names.is_empty() => {
                    "a bound or a length can use only earlier values".into()
                }
                None => {
                    format!("the earlier values that can be used here are {}", known.join(", "))
                }
            };
            return fault(name.at, format!("{} is not known here", name.text), hint);
        };
        if let Meaning::Number(id) = meaning {
            self.uses[*id] += 1;
        }
        Ok(meaning.clone())
    }

    /// Parses a part that stands `count` times. Its names end with it.
    pub fn repeated<T>(
        &mut self,
        count: &Expr,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let (first_inside, names_outside) = (self.variables.len(), self.names.len());
        self.repeats.push(Repeat { count: count.clone(), first_inside, names_outside });
        let parsed = parse(self);
        self.names.truncate(self.repeats.pop().map_or(0, |repeat| repeat.names_outside));
        parsed
    }

    /// Parses one of several kinds of line. Its names end with it.
    pub fn apart<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outside = self.names.len();
        parse(self).inspect(|_| self.names.truncate(outside))
    }

    /// Has generators keep `least <= most`, and tells whether they ever can.
    ///
    /// The need goes to the last variable in it. That one can meet it only if its own better bound
    /// does, which is in turn a need of the variables before it.
    pub fn require(&mut self, least: &Expr, most: &Expr) -> bool {
        let (mut slack, mut repeats) = (most.minus(least), self.repeats.iter().rev().peekable());
        loop {
            let (lowest, highest) = slack.span(&self.variables);
            let Some(id) =
                slack.mentions().into_iter().max().filter(|_| lowest < 0 && highest >= 0)
            else {
                return highest >= 0;
            };
            // What stands zero times needs nothing.
            if let Some(Repeat { count, .. }) = repeats.next_if(|repeat| id < repeat.first_inside) {
                if count.span(&self.variables).0 < 1 {
                    slack = slack.apply(Op::Max, Expr::from(0).minus(count));
                }
                continue;
            }
            let trend = slack.trend(id, &self.variables);
            if trend == Trend::Unknown || slack.terms() > MOST_NEED_TERMS {
                return true;
            }
            let variable = &mut self.variables[id];
            let best = if trend == Trend::Rising { &variable.high } else { &variable.low };
            let earlier = slack.replacing(id, best);
            variable.needs.push(Need { slack: std::mem::replace(&mut slack, earlier), trend });
        }
    }
}
