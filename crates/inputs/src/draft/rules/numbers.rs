//! Rules for numbers.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::bounds;
use super::column::{Column, Tokens};
use super::scope::Scope;
use crate::draft::examples::is_word;
use crate::draft::outline::{Allowed, DraftField, DraftLine, Size};
use crate::draft::spelling;
use crate::draft::term::{Id, Phrase, Term};
use crate::generation::Figure;
use crate::notation::model::MOST_DECIMALS;
use crate::ordering::first_distinct;

const MOST_MEMBERS: usize = 4;
/// A few values are a set once each has been seen this often, on average.
const READINGS_PER_MEMBER: usize = 4;
/// So many different values are all even, or all odd, by chance once in 128 times.
const VALUES_FOR_PARITY: usize = 8;
/// Smaller numbers are prime by chance, and larger ones are seldom a modulus.
const MODULI: RangeInclusive<i128> = 1000..=1 << 32;
const MOST_PRIMES_TRIED: usize = 1000;

/// Adds a single integer to its line.
pub fn single(column: Column, line: &mut DraftLine, scope: &mut Scope) {
    let id = column.id;
    let members = members(&column).filter(|_| !scope.is_length(id));
    if let Some(members) = members {
        line.fields.push(DraftField::new(id, Size::Single, members));
        return;
    }
    let bounds = bounds::find(&column, false, scope);
    if bounds.lows != bounds.highs {
        line.conditions.extend(parity(&column, &Term::of(id).to_string()));
    }
    if is_modulus(&column) && !scope.is_length(id) {
        line.conditions.push(format!("prime({})", Term::of(id)));
    }
    scope.add(column, &bounds);
    line.fields.push(DraftField::new(id, Size::Single, Allowed::Integers(bounds)));
}

/// A few values with gaps between them, such as -1 and 1.
pub fn members(column: &Column) -> Option<Allowed> {
    let members = first_distinct(&column.values, MOST_MEMBERS + 1);
    let has_gaps = column.high - column.low >= members.len() as i128;
    let is_set = has_gaps
        && members.len() <= MOST_MEMBERS
        && column.values.len() >= READINGS_PER_MEMBER * members.len();
    is_set.then(|| Allowed::Set(spelling::set(&members)))
}

/// Finds readings that are all even, or all odd. `value` stands for one of them.
pub fn parity(column: &Column, value: &str) -> Option<Phrase> {
    let remainder = column.low % 2;
    let holds = column.low >= 0 && column.values.iter().all(|value| value % 2 == remainder);
    let is_varied = || first_distinct(&column.values, VALUES_FOR_PARITY).len() == VALUES_FOR_PARITY;
    // A generator's few even lengths come up again and again.
    let is_steady =
        !column.is_constant() && column.values.len() >= READINGS_PER_MEMBER * VALUES_FOR_PARITY;
    (holds && (is_steady || is_varied())).then(|| format!("{value} % 2 == {remainder}"))
}

/// Whether the readings are several different large primes.
fn is_modulus(column: &Column) -> bool {
    !column.is_constant()
        && MODULI.contains(&column.low)
        && MODULI.contains(&column.high)
        && column.values.len() <= MOST_PRIMES_TRIED
        && column.values.iter().all(|&value| primal_check::miller_rabin(value as u64))
}

/// Numbers of which some have a decimal point.
pub fn decimals(id: Id, length: Size, tokens: &Tokens) -> Option<DraftField> {
    let fractions = tokens.texts.iter().filter_map(|text| text.split_once('.'));
    let places = fractions
        .map(|(_, fraction)| fraction.len())
        .max()
        .filter(|&places| places <= MOST_DECIMALS as usize)?;
    let in_units = |text: &&str| {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fits = !is_word(text) && whole.parse::<i64>().is_ok();
        format!("{whole}{fraction:0<places$}").parse::<i128>().ok().filter(|_| fits)
    };
    let values: Option<Vec<i128>> = tokens.texts.iter().map(in_units).collect();
    let (low, high) = values?.into_iter().minmax().into_option()?;
    let [low, high] = [low, high].map(|bound| Figure { units: bound, decimals: places as u32 });
    Some(DraftField::new(id, length, Allowed::Decimals(format!("{low}..{high}"))))
}
