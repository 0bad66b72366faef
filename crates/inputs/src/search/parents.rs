//! The inputs that are worth mutating: the stored cases, a few for each kind of answer, and those
//! that took a program somewhere new.
//!
//! If nearly every answer is "No", the rare input whose answer is "Yes" is the one to stay close to.
//! On the way to that input the answer stays "No", but the branches that are taken change.

use std::collections::{HashMap, HashSet};

use crate::generation::Dice;
use crate::ordering::first_distinct;

/// Mutating a longer input rarely changes what matters in it.
const LONGEST_STORED_BYTES: usize = 5000;
const LONGEST_FOUND_BYTES: usize = 1000;
const MOST_STORED: usize = 200;
/// These three bound the memory of a search, however long it runs.
const MOST_KINDS: usize = 128;
const MOST_OF_A_KIND: usize = 24;
const MOST_PIONEERS: usize = 2000;
/// The newest pioneers have got furthest, so half of the picks are among this many.
const NEWEST_PIONEERS: usize = 6;
/// Words in lower case may be verdicts such as "yes", or strings of which there is no end. So only
/// the first few count as kinds of their own.
const MOST_LOWER_CASE_WORDS: usize = 12;
/// How many different tokens of an answer, from its start, decide its kind.
const TELLING_TOKENS: usize = 3;

#[derive(Clone, Default)]
pub struct Parents {
    stored: Vec<String>,
    /// For each kind of answer, oldest first: its inputs, each with the number of its run.
    found: Vec<Vec<(u64, String)>>,
    places: HashMap<Vec<AnswerToken>, usize>,
    lower_case_words: Vec<Vec<u8>>,
    /// The inputs that were the first to show some feature, oldest first.
    pioneers: Vec<(u64, String)>,
    features: HashSet<Feature>,
}

/// Something that a run did: which program, which of its statements, and about how often.
pub type Feature = (usize, usize, u32);

/// What is left of a token when its exact value is forgotten.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum AnswerToken {
    /// Words such as "Yes", and numbers such as -1, 0 and 2, often have a meaning of their own.
    Exactly(Vec<u8>),
    Number {
        is_negative: bool,
        digits: usize,
        /// Those that start a fraction below 1, so that an answer nearer to zero is of a new kind.
        zeros: usize,
    },
    Text,
}

impl AnswerToken {
    fn of(token: &[u8], lower_case_words: &mut Vec<Vec<u8>>) -> Self {
        let digits = token.iter().take_while(|&&byte| byte != b'.').filter(|b| b.is_ascii_digit());
        let is_word = token.len() <= 10 && token[0].is_ascii_uppercase();
        let fraction = token.strip_prefix(b"-").unwrap_or(token).strip_prefix(b"0.");
        let zeros = fraction.and_then(|it| it.iter().position(|&byte| byte != b'0')).unwrap_or(0);
        match digits.count() {
            0 if is_word || lower_case_words.iter().any(|word| word == token) => {
                Self::Exactly(token.into())
            }
            0 if token.len() <= 12 && lower_case_words.len() < MOST_LOWER_CASE_WORDS => {
                lower_case_words.push(token.into());
                Self::Exactly(token.into())
            }
            0 => Self::Text,
            1 if token.len() <= 2 => Self::Exactly(token.into()),
            digits => Self::Number {
                is_negative: token[0] == b'-',
                digits: digits.min(20),
                zeros: zeros.min(12),
            },
        }
    }
}

impl Parents {
    pub fn add_stored(&mut self, input: &str) {
        if input.len() <= LONGEST_STORED_BYTES && self.stored.len() < MOST_STORED {
            self.stored.push(input.into());
        }
    }

    /// Keeps an input if answers like its own have been rare. Runs must come in a fixed order for
    /// [`Self::pick`] to be repeatable.
    pub fn offer(&mut self, run: u64, input: &str, answer: &[u8]) {
        if input.len() > LONGEST_FOUND_BYTES {
            return;
        }
        let tokens = answer.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        let tokens = tokens.map(|token| AnswerToken::of(token, &mut self.lower_case_words));
        let kind = first_distinct(tokens, TELLING_TOKENS);
        if !self.places.contains_key(&kind) && self.found.len() < MOST_KINDS {
            self.places.insert(kind.clone(), self.found.len());
            self.found.push(Vec::new());
        }
        let Some(kept) = self.places.get(&kind).map(|&place| &mut self.found[place]) else {
            return;
        };
        // Each has a length of its own, so that a kind is not all tiny inputs.
        let is_new = kept.iter().all(|(_, known)| known.len() != input.len());
        if is_new && kept.len() < MOST_OF_A_KIND {
            kept.push((run, input.into()));
        }
    }

    /// Keeps an input if its run did something that no earlier one has.
    pub fn offer_features(
        &mut self,
        run: u64,
        input: &str,
        features: impl Iterator<Item = Feature>,
    ) {
        let known = self.features.len();
        self.features.extend(features);
        if self.features.len() > known && self.pioneers.len() < MOST_PIONEERS {
            self.pioneers.push((run, input.into()));
        }
    }

    /// The stored cases come first.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let found = self.found.iter().flatten().map(|(_, input)| input);
        self.stored.iter().chain(found).map(String::as_str)
    }

    /// Picks an input from the runs before `before`. A rare kind is as likely as a common one.
    pub fn pick(&self, seed: u64, before: u64) -> Option<&str> {
        let dice = &mut Dice::stream(seed, 0);
        let pioneers = self.pioneers.partition_point(|(run, _)| *run < before);
        if pioneers > 0 && dice.one_in(2) {
            let among = if dice.one_in(2) { pioneers.min(NEWEST_PIONEERS) } else { pioneers };
            return Some(&self.pioneers[pioneers - 1 - dice.below(among)].1);
        }
        let kinds = self.found.iter().take_while(|kept| kept[0].0 < before).count();
        if !self.stored.is_empty() && (kinds == 0 || dice.one_in(2)) {
            return Some(&self.stored[dice.below(self.stored.len())]);
        }
        let kept = self.found[..kinds].get(dice.below(kinds.max(1)))?;
        let known = kept.iter().take_while(|(run, _)| *run < before).count();
        Some(&kept[dice.below(known)].1)
    }
}
