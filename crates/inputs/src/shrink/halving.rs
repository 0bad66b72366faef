//! Smaller and smaller versions of an input, to measure how a program's time grows.

use super::cutting::{self, Cut};
use crate::format::Format;
use crate::generation::{Choices, Mark, Supply};
use crate::recording::Recording;

/// If every list is this short, the time is taken to depend on the values.
const SHORT_LIST: usize = 12;

/// An input with its size: the length of its longest list, or else its largest value.
pub struct Scaled {
    pub text: String,
    pub size: u64,
}

/// The input, then its first half, and so on down to next to nothing. Also tells whether the sizes
/// are lengths. Nothing is given for an input that is illegal.
pub fn halves(format: &dyn Format, input: &str) -> (Vec<Scaled>, bool) {
    let whole = Recording::of_input(format, input).ok().flatten();
    let longest =
        |it: &Recording| it.longest_lists().iter().map(|&(_, length)| length).max().unwrap_or(0);
    let is_long = whole.as_ref().is_some_and(|whole| longest(whole) > SHORT_LIST);
    let size = |it: &Recording| if is_long { longest(it) as u64 } else { it.extent.value };
    let all = std::iter::successors(whole, |larger| {
        let marks = if is_long { first_halves(larger) } else { half_values(larger) };
        let half = Recording::generate(
            format,
            Choices::replaying(Supply::Record(&marks), false).recorded(),
        );
        half.filter(|half| (1..=size(larger) * 3 / 4).contains(&size(half)))
    });
    (all.map(|it| Scaled { size: size(&it), text: it.text }).collect(), is_long)
}

fn first_halves(recording: &Recording) -> Vec<Mark> {
    let cuts = recording.longest_lists().into_iter().filter_map(|(count, length)| {
        let number = recording.number(count)?;
        let gone = (length as i128 / 2).min(number.value - number.low);
        let mut cut = Cut::default();
        cut.add(number.value + 1 - gone..number.value + 1);
        Some((count, cut))
    });
    cutting::apply(&recording.marks, &cuts.collect::<Vec<_>>())
}

fn half_values(recording: &Recording) -> Vec<Mark> {
    let mut marks = recording.marks.clone();
    for (place, mut number) in recording.values() {
        number.value = number.at_distance(number.distance() / 2);
        marks[place] = Mark::Number(number);
    }
    marks
}
