//! The steps that are worth trying at one place in the examples.

use itertools::Itertools;

use super::step::{Row, Step, Times};
use super::walk::Cursor;
use crate::draft::examples::Examples;
use crate::draft::term::{Id, Term};

/// A line with more values than this is an array.
const MOST_SINGLES: usize = 10;
const MOST_SINGLES_BEFORE_ARRAY: usize = 4;
/// Lengths are looked for among this many of the earliest values and this many of the latest.
const VALUES_AT_EACH_END: usize = 4;
/// Each `(times, plus)` that a length may be of a value.
const MULTIPLES: [(i128, i128); 8] =
    [(1, 0), (1, -1), (1, 1), (2, 0), (1, -2), (3, 0), (2, -1), (4, 0)];
const FEWEST_FIXED_TURNS: usize = 3;
/// More than any board of a fixed size has.
const MOST_FIXED_TURNS: usize = 1000;
const CLOSING_WORDS: [&str; 7] = ["0", "-1", "#", "*", ".", "end", "stop"];

/// One place in the layout, seen in every example at once.
#[derive(Clone)]
pub struct Position {
    pub cursors: Vec<Cursor>,
    /// The single values that a length here can use.
    pub visible: Vec<Id>,
    pub next_id: Id,
}

impl Position {
    /// The start of the first turn of a repeat here. Examples in which it has no turn drop out.
    pub fn inside(&self, times: &Times) -> Self {
        let has_turn = |cursor: &&Cursor| match times {
            Times::Counted(count) => count.length(&cursor.counts) > Some(0),
            Times::UntilLine(_) => cursor.lines_left() > 1,
            Times::UntilEnd => cursor.lines_left() > 0,
        };
        let cursors = self.cursors.iter().filter(has_turn).cloned().collect();
        Self { cursors, visible: self.visible.clone(), next_id: self.next_id + 1 }
    }

    fn terms(&self) -> Vec<Term> {
        let latest = self.visible.len().saturating_sub(VALUES_AT_EACH_END);
        let places = self.visible.iter().copied().enumerate();
        let near_an_end =
            places.filter(|&(place, _)| place < VALUES_AT_EACH_END || place >= latest);
        let ids = near_an_end.map(|(_, id)| id).collect_vec();
        let linear = MULTIPLES
            .iter()
            .flat_map(|&(times, plus)| ids.iter().map(move |&of| Term::Linear { of, times, plus }));
        let products = ids.windows(2).map(|pair| Term::Product(pair[0], pair[1]));
        let others = ids.iter().flat_map(|&id| [Term::Product(id, id), Term::PowerOfTwo(id)]);
        linear.chain(products).chain(others).collect()
    }

    /// Single lines, and repeats of one line.
    pub fn simple_steps(&self, examples: &Examples) -> Vec<Step> {
        let Some(first) = self.cursors.first() else { return Vec::new() };
        let terms = self.terms();
        let rows = rows(examples, first, self.next_id, &terms);
        let mut steps = rows.into_iter().map(Step::Line).collect_vec();
        let fixed = self.fixed_count(examples);
        for count in terms.iter().copied().chain(fixed).filter(|&count| self.can_count(count)) {
            let turns = |cursor: &&Cursor| count.length(&cursor.counts) > Some(0);
            let Some(cursor) = self.cursors.iter().find(turns) else { continue };
            steps.extend(self.repeats_of_a_line(examples, cursor, &Times::Counted(count), &terms));
        }
        steps
    }

    fn repeats_of_a_line(
        &self,
        examples: &Examples,
        cursor: &Cursor,
        times: &Times,
        terms: &[Term],
    ) -> Vec<Step> {
        let index = self.next_id;
        let mut first_turn = cursor.clone();
        first_turn.set(index, Some(1));
        // The rows of a triangle grow or shrink with the index.
        let counted_by = times.count().into_iter().flat_map(Term::mentions);
        let triangles = counted_by
            .map(|id| Term::Difference(id, index))
            .chain(times.count().map(|_| Term::of(index)));
        let terms = terms.iter().copied().chain(triangles).collect_vec();
        let rows = rows(examples, &first_turn, index + 1, &terms);
        let lines = rows.into_iter().map(Step::Line).chain([Step::Tagged(index + 1)]);
        lines.map(|line| Step::Repeat { index, times: times.clone(), body: vec![line] }).collect()
    }

    /// Repeats of one line that no number counts.
    pub fn uncounted_steps(&self, examples: &Examples) -> Vec<Step> {
        let terms = self.terms();
        let repeats =
            |times: Times| self.repeats_of_a_line(examples, &self.cursors[0], &times, &terms);
        self.endings(examples).into_iter().flat_map(repeats).collect()
    }

    /// The ways in which an outermost repeat can end without a count.
    pub fn endings(&self, examples: &Examples) -> Vec<Times> {
        let last_line =
            |cursor: &Cursor| (cursor.lines_left() > 0).then(|| examples.line(cursor.end - 1));
        let closes =
            |token: &&str| CLOSING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token));
        let closing = self.cursors.iter().map(last_line).all_equal_value().ok().flatten();
        let closing = closing.filter(|line| line.len() <= MOST_SINGLES && line.iter().all(closes));
        closing
            .map(|line| Times::UntilLine(line.join(" ")))
            .into_iter()
            .chain([Times::UntilEnd])
            .collect()
    }

    /// The counts that a block of several lines may have.
    pub fn block_counts(&self) -> Vec<Times> {
        let counts = self.terms().into_iter().filter(|term| term.plain().is_some());
        counts.filter(|&count| self.can_count(count)).map(Times::Counted).collect()
    }

    /// Where several values could count a repeat, since they are equal in every example, gives the
    /// first of them if it more likely counts vertices: the repeat's `lines`, which start at `cursor`,
    /// each begin with two positions within it.
    pub fn likely_vertices<'e>(
        &self,
        step: &Step,
        cursor: &Cursor,
        mut lines: impl Iterator<Item = &'e [&'e str]>,
    ) -> Option<Id> {
        let Step::Repeat { times, .. } = step else { return None };
        let count = times.count()?.plain()?;
        let is_equal = |&id: &Id| self.cursors.iter().all(|it| it.counts[id] == it.counts[count]);
        let (first, _) = self.visible.iter().copied().filter(is_equal).next_tuple()?;
        let is_position =
            |token: &&str| token.parse().is_ok_and(|it| Some(it) <= cursor.counts[count]);
        let are_edges =
            lines.all(|line| line.get(..2).is_some_and(|ends| ends.iter().all(is_position)));
        are_edges.then_some(first)
    }

    /// Whether every example has lines enough for this count, and some example repeats.
    fn can_count(&self, count: Term) -> bool {
        let turns = |cursor: &Cursor| count.length(&cursor.counts);
        self.cursors
            .iter()
            .all(|cursor| turns(cursor).is_some_and(|turns| turns <= cursor.lines_left()))
            && self.cursors.iter().any(|cursor| turns(cursor) > Some(1))
    }

    /// How many lines like the next one every example has.
    fn fixed_count(&self, examples: &Examples) -> Option<Term> {
        let statistics = |line: usize| (examples.line(line).len(), examples.word_places(line));
        let mut turns = MOST_FIXED_TURNS;
        for cursor in &self.cursors {
            let lines = (cursor.line..cursor.end).take(turns);
            turns = lines.take_while(|&line| statistics(line) == statistics(cursor.line)).count();
        }
        (FEWEST_FIXED_TURNS..MOST_FIXED_TURNS)
            .contains(&turns)
            .then_some(Term::Constant(turns as i128))
    }
}

/// The rows that fit the next line of one example.
fn rows(examples: &Examples, cursor: &Cursor, first: Id, terms: &[Term]) -> Vec<Row> {
    let tokens = if cursor.lines_left() > 0 { examples.line(cursor.line) } else { &[] };
    let width = tokens.len();
    let array = |singles: usize, length: Term| Row { first, singles, array: Some(length) };
    let mut rows = Vec::new();
    if (1..=MOST_SINGLES).contains(&width) {
        rows.push(Row { first, singles: width, array: None });
    }
    for &term in terms {
        let is_usual = matches!(term, Term::Linear { times: 1, plus: -1..=0, .. });
        match term.length(&cursor.counts) {
            Some(0) if is_usual => rows.push(array(0, term)),
            Some(length) if length == width && width > 0 => rows.push(array(0, term)),
            Some(length) if is_usual && length + 1 == width => rows.push(array(1, term)),
            _ => {}
        }
    }
    for singles in 1..=width.min(MOST_SINGLES_BEFORE_ARRAY) {
        for (token, of) in tokens[..singles].iter().zip(first..) {
            let stated = token.parse::<u32>().ok().map(|length| length as usize);
            let fits =
                |&times: &usize| stated.map(|length| length * times) == Some(width - singles);
            let lengths = [1, 2].into_iter().filter(fits);
            rows.extend(
                lengths.map(|times| {
                    array(singles, Term::Linear { of, times: times as i128, plus: 0 })
                }),
            );
        }
    }
    if width > MOST_SINGLES_BEFORE_ARRAY {
        rows.push(array(0, Term::Constant(width as i128)));
    }
    rows
}
