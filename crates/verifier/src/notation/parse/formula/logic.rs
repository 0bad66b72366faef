//! Parses comparisons, `and`, `or` and `not`.

use super::{Formula, Meaning, Term};
use crate::notation::expr::{Expr, Id, List, Op};
use crate::notation::parse::fault::{Parsed, fault};
use crate::notation::variable::Spelling;
use crate::text::quote;

/// Each sign, its operation, and whether that takes the sides the other way round.
const COMPARISONS: [(&str, Op, bool); 6] = [
    ("==", Op::Equal, false),
    ("!=", Op::Unequal, false),
    ("<=", Op::AtMost, false),
    ("<", Op::Less, false),
    (">=", Op::AtMost, true),
    (">", Op::Less, true),
];

impl<'a> Formula<'_, 'a> {
    pub(super) fn tests(&mut self) -> Parsed<Vec<(Expr, usize, usize)>> {
        let own_kind = self.line.outermost().take_while(|(_, token)| !token.is("|"));
        let has_or = own_kind.into_iter().any(|(_, token)| token.is("or"));
        let mut tests = Vec::new();
        while tests.is_empty() || self.line.take("and") {
            let term = if has_or { self.disjunction()? } else { self.negation()? };
            let start = term.at;
            tests.push((as_test(term)?, start, self.line.taken_end()));
        }
        Ok(tests)
    }

    pub(super) fn disjunction(&mut self) -> Parsed<Term<'a>> {
        self.joined("or", Op::Or, |this| this.joined("and", Op::And, Self::negation))
    }

    fn joined(
        &mut self,
        word: &str,
        op: Op,
        part: fn(&mut Self) -> Parsed<Term<'a>>,
    ) -> Parsed<Term<'a>> {
        let mut left = part(self)?;
        while self.line.take(word) {
            let at = left.at;
            let test = as_test(left)?.apply(op, as_test(part(self)?)?);
            left = Term { at, meaning: Meaning::Test(test) };
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed<Term<'a>> {
        let at = self.line.peek().at;
        if self.scope.find("not").is_some() || !self.line.take("not") {
            return self.comparison();
        }
        self.count_term()?;
        let test = as_test(self.negation()?)?.apply(Op::Equal, 0);
        Ok(Term { at, meaning: Meaning::Test(test) })
    }

    /// `a < b <= c` compares each pair of neighbours.
    fn comparison(&mut self) -> Parsed<Term<'a>> {
        let mut left = self.sum()?;
        let at = left.at;
        let mut tests = Vec::new();
        while let Some((_, op, is_reversed)) =
            COMPARISONS.into_iter().find(|(sign, ..)| self.line.take(sign))
        {
            let right = self.sum()?;
            let mut sides = self.comparable(left, right.clone())?;
            if is_reversed {
                sides.reverse();
            }
            tests.push(sides[0].apply(op, &sides[1]));
            left = right;
            // Each middle side is copied, which must not double an expression level after level.
            if tests.len() > 1 {
                self.terms += sides[usize::from(is_reversed)].parts().len();
                self.count_term()?;
            }
        }
        let test = tests.into_iter().reduce(|all, test| all.apply(Op::And, test));
        Ok(test.map_or(left, |test| Term { at, meaning: Meaning::Test(test) }))
    }

    /// Two numbers that compare as the terms do.
    fn comparable(&mut self, left: Term<'a>, right: Term<'a>) -> Parsed<[Expr; 2]> {
        let order = |lists: [List; 2]| Ok([Expr::Order(Box::new(lists)), 0.into()]);
        let spelled =
            |text: &str| List::Literal(text.chars().map(|c| u32::from(c).into()).collect());
        let is_text = |id: Id| self.scope.variables[id].spelling == Spelling::Letter;
        match (left.meaning.clone(), right.meaning.clone()) {
            (Meaning::Symbol(symbol, id), _) => Ok([symbol, self.as_element_of(id, right)?]),
            (_, Meaning::Symbol(symbol, id)) => Ok([self.as_element_of(id, left)?, symbol]),
            (Meaning::List(first, _), Meaning::List(second, _)) => order([first, second]),
            (Meaning::List(list, id), Meaning::Quoted(text)) if is_text(id) => {
                order([list, spelled(text)])
            }
            (Meaning::Quoted(text), Meaning::List(list, id)) if is_text(id) => {
                order([spelled(text), list])
            }
            _ => {
                let sides = [self.as_number(left)?, self.as_number(right)?];
                let places = sides[0].places.max(sides[1].places);
                Ok(sides.map(|side| side.with_places(places)))
            }
        }
    }

    /// A term that stands for one value of a variable.
    pub(super) fn as_element_of(&mut self, id: Id, term: Term<'a>) -> Parsed<Expr> {
        let at = term.at;
        let variable = &self.scope.variables[id];
        if variable.spelling == Spelling::Number {
            let number = self.as_number(term)?;
            if number.places > variable.places {
                let message = format!("this has more decimal places than {}", variable.name);
                return fault(at, message, "write it with fewer");
            }
            return Ok(number.with_places(variable.places));
        }
        let name = variable.name.clone();
        match term.meaning {
            Meaning::Symbol(symbol, _) => Ok(symbol),
            Meaning::Quoted(text) => match self.scope.word_value(text) {
                value if self.scope.variables[id].is_member(value) => Ok(value.into()),
                _ => fault(
                    at,
                    format!("{name} cannot hold {}", quote(text)),
                    "use one of the letters or words that it is declared with",
                ),
            },
            _ => fault(
                at,
                format!("{name} holds text, and this is not one letter or word"),
                "write it in quotes, as in `s[1] != \"0\"`",
            ),
        }
    }
}

pub(super) fn as_test(term: Term) -> Parsed<Expr> {
    match term.meaning {
        Meaning::Test(test) => Ok(test),
        _ => fault(
            term.at,
            "this is not a condition",
            "compare it with something, as in `n % 2 == 0`",
        ),
    }
}
