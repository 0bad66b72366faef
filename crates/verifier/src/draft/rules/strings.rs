//! Rules for letters, words, strings and grids.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::column::{Column, Tokens};
use super::scope::Scope;
use super::{bounds, numbers};
use crate::draft::examples::{is_digits, is_word};
use crate::draft::names::Role;
use crate::draft::outline::{Condition, Domain, Field, Length, Line};
use crate::draft::term::{Id, Term};

/// So many letters from here and there in the alphabet stand for all of it.
const LETTERS_FOR_ALPHABET: usize = 8;
const MOST_WORDS: usize = 6;
/// A few words are a set once each has been seen this often, on average.
const READINGS_PER_WORD: usize = 3;
/// Short words are sorted or distinct by chance.
const PAIRS_FOR_ORDER: usize = 10;
/// With fewer digits, a number is too often as long as n by chance.
const FEWEST_DIGITS: i128 = 3;
const FEWEST_UNCOUNTED_BITS: usize = 5;

/// Whether what reads as numbers is more likely strings of digits, such as `0110`.
pub fn are_digit_strings(tokens: &Tokens, id: Id, scope: &Scope) -> bool {
    if scope.is_length(id) || !tokens.texts.iter().all(|text| is_digits(text)) {
        return false;
    }
    let lengths = tokens.lengths(id);
    let are_bits = tokens.texts.iter().all(|text| text.bytes().all(|digit| digit <= b'1'));
    let is_round = |text: &&str| text.trim_end_matches('0').len() <= 1;
    if tokens.texts.iter().all(is_round) {
        return false;
    }
    let is_stated = lengths.high >= FEWEST_DIGITS && stated_length(&lengths, scope).is_some();
    is_stated && (are_bits || !lengths.is_constant() || lengths.high > FEWEST_DIGITS)
        || are_bits
            && tokens
                .texts
                .iter()
                .any(|text| !is_round(text) && text.len() >= FEWEST_UNCOUNTED_BITS)
}

/// Adds a letter, a word or a string to its line.
pub fn single(tokens: &Tokens, id: Id, line: &mut Line, scope: &mut Scope) {
    let lengths = tokens.lengths(id);
    let letters = Domain::Letters(alphabet(tokens));
    if lengths.high == 1 {
        scope.roles.insert(id, Role::Letter);
        line.fields.push(Field::new(id, Length::Single, letters));
        return;
    }
    let stated = stated_length(&lengths, scope);
    if let Some(words) = words(tokens).filter(|_| stated.is_none()) {
        scope.roles.insert(id, Role::Word);
        line.fields.push(Field::new(id, Length::Single, words));
        return;
    }
    scope.roles.insert(id, Role::Text);
    scope.has_data |= scope.repeat_count().is_none();
    let length = match stated {
        Some(length) => {
            length.mentions().for_each(|id| scope.make_length(id));
            Length::Stated(length)
        }
        None if lengths.is_constant() && lengths.values.len() > 2 => {
            Length::Stated(Term::Constant(lengths.low))
        }
        None => {
            scope.make_length(id);
            let mut bounds = bounds::find(&lengths, true, scope);
            bounds.lows = vec![Term::Constant(lengths.low)];
            scope.add(lengths, Some(&bounds));
            Length::Free(bounds)
        }
    };
    let texts = tokens.texts.iter().map(|text| text.chars().collect_vec()).collect_vec();
    let mut options = numbers::order(texts.iter().map(Vec::as_slice), PAIRS_FOR_ORDER);
    if tokens.texts.iter().any(|text| text.contains('('))
        && tokens.texts.iter().all(|text| is_balanced(text))
    {
        options = vec!["balanced"];
    }
    let is_number = |text: &&str| is_digits(text) && !text.starts_with('0');
    if tokens.texts.iter().all(is_number) && tokens.texts.iter().any(|text| text.contains('0')) {
        line.conditions.push(Condition::NoLeadingZero(id));
    }
    line.fields.push(Field { options, ..Field::new(id, length, letters) });
}

/// Several letters or words on one line.
pub fn array(tokens: &Tokens, id: Id, length: Term) -> Option<Field> {
    let members = tokens.texts.iter().unique().sorted().map(|&word| word.to_owned());
    let domain = words(tokens).unwrap_or_else(|| Domain::Set(members.collect()));
    Some(Field::new(id, Length::Stated(length), domain))
}

/// An earlier value that gives every length. One that counts nothing else is the likeliest.
fn stated_length(lengths: &Column, scope: &Scope) -> Option<Term> {
    let usual =
        [(1, 0), (1, -1), (2, 0)].into_iter().take(if lengths.is_constant() { 2 } else { 3 });
    let earlier = scope.known.iter().filter(|known| !known.is_index).map(|known| &known.column);
    let earlier = earlier.sorted_by_key(|column| scope.is_length(column.id));
    usual.cartesian_product(earlier).find_map(|((times, plus), column)| {
        let given = column.on(lengths.lines.iter().copied()).map(|value| value * times + plus);
        given.eq(lengths.values.iter().copied()).then_some(Term::Linear {
            of: column.id,
            times,
            plus,
        })
    })
}

fn alphabet(tokens: &Tokens) -> Vec<char> {
    let mut letters = BTreeSet::new();
    for letter in tokens.texts.iter().flat_map(|text| text.chars()) {
        letters.insert(letter);
    }
    for whole in ['a'..='z', 'A'..='Z'] {
        let seen = letters.range(whole.clone()).count();
        let is_prefix = letters.range(whole.clone()).copied().eq(whole.clone().take(seen));
        if seen >= LETTERS_FOR_ALPHABET && !is_prefix {
            letters.extend(whole);
        }
    }
    letters.into_iter().collect()
}

fn words(tokens: &Tokens) -> Option<Domain> {
    let words = tokens.texts.iter().unique().take(MOST_WORDS + 1).sorted().collect_vec();
    let is_name = |word: &&&str| is_word(word) && word.chars().all(char::is_alphabetic);
    let is_set = words.len() <= MOST_WORDS
        && words.iter().all(is_name)
        && tokens.texts.len() >= READINGS_PER_WORD * words.len();
    is_set.then(|| Domain::Set(words.into_iter().map(|&word| word.to_owned()).collect()))
}

fn is_balanced(text: &str) -> bool {
    let depth = text.chars().try_fold(0usize, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}
