//! Writes what one value may be: a range, a set, or a length and an alphabet.
//!
//! Where the statement gave none, the samples stand in, and the guess is noted.

use itertools::Itertools;

use super::bounds::Bounds;
use crate::layout::Slot;
use crate::math::Expr;
use crate::rules::Rule;

/// The bound of a value that neither the statement nor a sample says anything of.
const UNSEEN_HIGH: i128 = 100;

#[derive(Default)]
pub struct Domain {
    /// What stands in brackets after the name of a string that has no span.
    pub length: Option<String>,
    /// What stands after `in`.
    pub values: String,
    /// What was guessed, such as "the upper bound".
    pub guesses: Vec<&'static str>,
}

/// Fails if the members and the bounds cannot both be written.
pub fn domain(slot: &Slot, bounds: &Bounds, rules: &[&Rule]) -> Option<Domain> {
    let (mut members, mut decimals) = (Vec::new(), None);
    for rule in rules.iter().filter(|rule| rule.subject() == Some(slot.value.id)) {
        match rule {
            Rule::OneOf(_, more) => members.extend(more),
            Rule::Decimals(_, places) => decimals = Some(*places),
            _ => {}
        }
    }
    let members = &members.into_iter().unique().collect_vec();
    let mut domain = Domain::default();
    if slot.is_word {
        domain.text(slot, bounds, members);
    } else if members.is_empty() {
        domain.range(slot, bounds, decimals);
    } else {
        let numbers =
            members.iter().map(|it| it.parse::<i128>().ok()).collect::<Option<Vec<_>>>()?;
        let are_fixed = bounds.low.iter().chain(&bounds.high).all(|it| it.constant().is_some());
        domain.values = are_fixed.then(|| format!("{{{}}}", numbers.iter().sorted().join(", ")))?;
    }
    Some(domain)
}

impl Domain {
    fn range(&mut self, slot: &Slot, bounds: &Bounds, stated_decimals: Option<usize>) {
        let whole = |word: &String| word.split('.').next()?.parse::<i128>().ok();
        let seen = slot.seen.iter().filter_map(whole).minmax().into_option();
        let decimals = stated_decimals.unwrap_or(slot.decimals());
        let slack = i128::from(decimals > 0);
        let (least, most) =
            seen.map_or((1, UNSEEN_HIGH), |(least, most)| (least.min(1) - slack, most + slack));
        let [low, high] = self.ends(bounds, least, most, ["lower bound", "upper bound"]);
        self.values = match high.constant() {
            Some(high) if decimals > 0 => format!("{low}..{high}.{}", "0".repeat(decimals)),
            _ => format!("{low}..{high}"),
        };
        self.guesses.extend(
            (decimals > 0 && stated_decimals.is_none()).then_some("number of decimal places"),
        );
    }

    fn ends(
        &mut self,
        bounds: &Bounds,
        least: i128,
        most: i128,
        names: [&'static str; 2],
    ) -> [Expr; 2] {
        let fixed = |bound: &Option<Expr>| bound.as_ref().and_then(Expr::constant);
        let guessed = [
            least.min(fixed(&bounds.high).unwrap_or(least)),
            most.max(fixed(&bounds.low).unwrap_or(most)),
        ];
        [0, 1].map(|end| {
            [&bounds.low, &bounds.high][end].clone().unwrap_or_else(|| {
                self.guesses.push(names[end]);
                Expr::Number(guessed[end])
            })
        })
    }

    fn text(&mut self, slot: &Slot, bounds: &Bounds, members: &[&String]) {
        let is_letter = |word: &&String| word.chars().count() == 1;
        let are_words = !members.iter().all(is_letter) && slot.has_free_length();
        let has_length = bounds.low.is_some() || bounds.high.is_some();
        let is_one_letter =
            !has_length && !slot.seen.is_empty() && slot.seen.iter().all(|word| is_letter(&word));
        let is_spaced = slot.value.span.is_some() && !slot.value.is_text;
        let mut letters = members.iter().flat_map(|member| member.chars()).collect_vec();
        if members.is_empty() {
            letters = slot.seen.iter().flat_map(|word| word.chars()).collect();
            letters.extend(letters.is_empty().then_some('a'..='z').into_iter().flatten());
            self.guesses.push("alphabet");
        }
        letters = letters.into_iter().sorted().dedup().collect();
        let set = |words: Vec<String>| {
            Expr::List(words.into_iter().map(Expr::Quoted).collect()).to_string()
        };
        self.values = match () {
            () if are_words => set(members.iter().map(|member| (*member).clone()).collect()),
            () if is_one_letter && is_spaced => set(letters.iter().map(char::to_string).collect()),
            () => Expr::Quoted(alphabet(&letters)).to_string(),
        };
        if slot.has_free_length() && !are_words && !is_one_letter {
            let longest = slot.seen.iter().map(|word| word.chars().count() as i128).max();
            // The notation has no empty strings, so a length that has no lower bound starts at 1.
            let bounds =
                Bounds { low: bounds.low.clone().or(Some(Expr::Number(1))), ..bounds.clone() };
            let [low, high] =
                self.ends(&bounds, 1, longest.unwrap_or(UNSEEN_HIGH), ["", "greatest length"]);
            self.length =
                Some(if low == high { low.to_string() } else { format!("{low}..{high}") });
        }
    }
}

/// `letters` are in order. A real `-` goes last, where it cannot be taken for a range.
fn alphabet(letters: &[char]) -> String {
    let (hyphen, others): (Vec<char>, Vec<char>) =
        letters.iter().partition(|letter| **letter == '-');
    let follows = |a: &char, b: &char| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u8 + 1 == *b as u8
    };
    let runs = others.chunk_by(follows).map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    });
    runs.chain(hyphen.iter().map(char::to_string)).collect()
}
