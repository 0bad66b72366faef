//! What a step costs. The more often statements use a form, the cheaper it is.

use super::step::{Row, Step, Times};
use super::walk::LineStatistics;
use crate::draft::term::{Id, Term};

pub type Cost = usize;

const LINE: Cost = 5;
const SINGLE: Cost = 10;
/// An array costs less than a single value, so that a number that can be a length is taken for one.
const ARRAY: Cost = 8;
pub const REPEAT: Cost = 6;
/// A tagged line costs this much more than its widest kind would as a plain line.
const TAGS: Cost = 15;
/// Using a length twice costs a little, so that `n, m` count one thing each where they can.
const REUSE: Cost = 1;
const OFF_BY_ONE: Cost = 6;
const ARITHMETIC: Cost = 14;
/// An array of a fixed length costs so much that up to six values keep their own names.
const FIXED_LENGTH: Cost = 60;
/// A board of a fixed size is common.
const FIXED_BOARD: Cost = 20;
const NARROWEST_BOARD: usize = 4;
/// A fixed count and `until end` fit almost any lines, and must not hide a count that is stated.
const FIXED_COUNT: Cost = 90;
const UNTIL_END: Cost = 120;
const UNTIL_LINE: Cost = 10;
const MIXED_PLACE: Cost = 25;
/// An array that matches its length by what is probably chance.
const COINCIDENCE: Cost = 15;
/// A longer array is no coincidence.
const LONGEST_COINCIDENCE: usize = 2;

/// What is known once a step has been followed through the examples.
pub struct Pricing<'a> {
    pub statistics: &'a [Option<LineStatistics>],
    /// The values that are lengths already.
    pub lengths: &'a [Id],
    pub starts_with_word: bool,
}

impl Pricing<'_> {
    pub fn step(&self, step: &Step) -> Cost {
        let reused = step.lengths().into_iter().filter(|id| self.lengths.contains(id));
        self.part(step, false) + REUSE * reused.count()
    }

    fn part(&self, step: &Step, is_repeated: bool) -> Cost {
        match step {
            Step::Line(row) => self.row(row, is_repeated),
            Step::Tagged(id) => {
                let mixed = self.statistics(*id).is_some_and(|statistics| statistics.is_mixed);
                LINE + TAGS + SINGLE * self.widest(*id) + MIXED_PLACE * Cost::from(mixed)
            }
            Step::Repeat { times, body, .. } => {
                let inside: Cost = body.iter().map(|step| self.part(step, true)).sum();
                REPEAT + self.times(times, body) + inside
            }
        }
    }

    fn statistics(&self, id: Id) -> Option<LineStatistics> {
        self.statistics.get(id).copied().flatten()
    }

    fn widest(&self, id: Id) -> usize {
        self.statistics(id).map_or(0, |statistics| statistics.widest)
    }

    fn times(&self, times: &Times, body: &[Step]) -> Cost {
        match (times, body) {
            (Times::Counted(Term::Constant(_)), [Step::Line(row)])
                if self.starts_with_word || self.widest(row.first) >= NARROWEST_BOARD =>
            {
                FIXED_BOARD
            }
            (Times::Counted(Term::Constant(_)), _) => FIXED_COUNT,
            (Times::Counted(count), _) => term(*count),
            (Times::UntilLine(_), _) => UNTIL_LINE,
            (Times::UntilEnd, _) => UNTIL_END,
        }
    }

    fn row(&self, row: &Row, is_repeated: bool) -> Cost {
        let Some(statistics) = self.statistics(row.first) else {
            return LINE + ARRAY + COINCIDENCE;
        };
        let singles = LINE + SINGLE * row.singles + MIXED_PLACE * Cost::from(statistics.is_mixed);
        let Some(length) = row.array else { return singles };
        let longest = statistics.widest - row.singles;
        let is_short = longest <= LONGEST_COINCIDENCE;
        let never_varies = statistics.narrowest == statistics.widest;
        let is_derived = length.plain().is_none() && !matches!(length, Term::Constant(_));
        // Each reason to think that the length matches by chance counts once, a strong one more.
        let doubts = match row.singles {
            0 if is_repeated && never_varies => 2 * Cost::from(is_short || is_derived),
            0 => Cost::from(longest == 1),
            _ if length.mentions().any(|id| id < row.first) => 1 + Cost::from(is_short),
            // `1 x` and `2 l r` are two kinds of query, and not arrays after their lengths.
            _ => 3 * Cost::from(is_short) + Cost::from(never_varies),
        };
        singles + ARRAY + term(length) + COINCIDENCE * doubts
    }
}

fn term(term: Term) -> Cost {
    match term {
        Term::Linear { times: 1, plus: 0, .. } => 0,
        Term::Linear { times: 1, plus: -1, .. } => OFF_BY_ONE,
        // Statements seldom have these, while the lines of a few small cases often add up to one.
        Term::Linear { times: 3.., .. } => ARITHMETIC + COINCIDENCE,
        Term::Constant(_) => FIXED_LENGTH,
        _ => ARITHMETIC,
    }
}
