//! Takes the guessed rules out of an outline, and leaves the layout and the bounds.
//!
//! Two samples cannot show that values are distinct, or that a grid is square. A search that took
//! such an accident for a rule would never try the inputs on which a program is wrong.

use std::collections::HashMap;

use super::names::NameHint;
use super::outline::{Allowed, Bounds, DraftLine, Part, Size};
use super::term::{Id, Term};

type Hints = HashMap<Id, NameHint>;

pub fn parts(parts: &mut [Part], hints: &Hints) {
    for part in parts {
        match part {
            Part::Line(line) | Part::Grid { line, .. } => self::line(line, hints),
            Part::Kinds(kinds) => kinds.iter_mut().for_each(|(_, rest)| line(rest, hints)),
            Part::Repeat { distinct, body, .. } => {
                distinct.clear();
                self::parts(body, hints);
            }
            Part::Edges { options, rest, .. } => {
                options.clear();
                line(rest, hints);
            }
        }
    }
}

fn line(line: &mut DraftLine, hints: &Hints) {
    line.conditions.clear();
    let own: Vec<Id> = line.fields.iter().map(|field| field.id).collect();
    for field in &mut line.fields {
        field.options.clear();
        field.copies = field.copies.map(|(count, _)| (count, false));
        let is_size = hints.get(&field.id).is_some_and(|hint| hint.is_size());
        if let (Size::Free(bounds), _) | (_, Allowed::Integers(bounds)) =
            (&mut field.length, &mut field.domain)
            && (is_size || !is_position(bounds, &own))
        {
            keep_numbers(&mut bounds.lows, bounds.seen[0]);
            keep_numbers(&mut bounds.highs, bounds.seen[1]);
        }
    }
}

/// Whether a value runs up to one on an earlier line, as in `l in 1..n, r in l..n`. Plain numbers
/// would let it point outside its array.
fn is_position(bounds: &Bounds, own_line: &[Id]) -> bool {
    let [Term::Linear { of: limit, .. }] = bounds.highs[..] else { return false };
    let mut lows = bounds.lows.iter().flat_map(|low| low.mentions());
    !own_line.contains(&limit) && lows.all(|low| low != limit)
}

/// A cap on a product stays too, since without it the largest input could be far too large.
fn keep_numbers(terms: &mut Vec<Term>, seen: i128) {
    terms.retain(|term| matches!(term, Term::Constant(_) | Term::Quotient(..)));
    if !matches!(terms.first(), Some(Term::Constant(_))) {
        terms.insert(0, Term::Constant(seen));
    }
}
