//! Turns choices into an input that a description accepts.

mod graphs;
mod numbers;
mod sequences;
mod unused;

use std::fmt::{Display, Write};

use super::expr::Expr;
use super::model::{Fixed, Id, Item, Role, Row, Step, Variable};
use super::{Description, MOST_VALUES};
use crate::Unsatisfiable;
use crate::random::{Axes, Choices, Mood};
use crate::reader::Reader;

type Made<T = ()> = Result<T, Unsatisfiable>;

pub fn generate(description: &Description, choices: &mut Choices) -> Made<String> {
    let (variables, count) = (description.variables.as_slice(), description.variables.len());
    let mut writer = Writer {
        variables,
        text: String::new(),
        values: vec![0; count],
        slots: vec![Slot::default(); count],
        few_letters: None,
        repeats_left: 0,
        room: 2 * MOST_VALUES,
    };
    writer.steps(choices, &description.steps)?;
    Ok(writer.text)
}

/// What is known of a variable besides its value.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The recorded count that it is, or that it is a position along.
    axis: Option<u32>,
    /// It stays the same throughout a case.
    mood: Option<Mood>,
    sum: i128,
}

struct Writer<'a> {
    variables: &'a [Variable],
    text: String,
    values: Vec<i128>,
    slots: Vec<Slot>,
    /// Once it is decided for a case: how many letters its strings keep to, if they do.
    few_letters: Option<Option<i128>>,
    /// How often the current line must still be written, at least.
    repeats_left: i128,
    /// A backstop for a description whose size was underestimated.
    room: i128,
}

impl Writer<'_> {
    fn length(&mut self, expr: &Expr, least: i128) -> Made<usize> {
        let length = expr.value(&self.values);
        self.room -= length.max(0);
        match (least..=MOST_VALUES).contains(&length) && self.room >= 0 {
            true => Ok(length as usize),
            false => Err(Unsatisfiable(format!(
                "a count of {length} is too small, or makes the input too large"
            ))),
        }
    }

    fn axis(&self, length: &Expr) -> Option<u32> {
        length.anchor().or_else(|| length.mentions().pop()).and_then(|id| self.slots[id].axis)
    }

    fn word(&mut self, word: impl Display) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        let _ = write!(self.text, "{word}");
    }

    fn steps(&mut self, choices: &mut Choices, steps: &[Step]) -> Made {
        steps.iter().try_for_each(|step| match step {
            Step::Line(rows) if rows.len() == 1 => self.row(choices, &rows[0]),
            Step::Line(rows) => {
                let wish = choices.dice.below(rows.len());
                let kind = choices.small(0, rows.len() - 1, wish);
                self.row(choices, &rows[kind])
            }
            Step::Repeat { count, body, .. } => {
                self.repeat(choices, count, |this, choices| this.steps(choices, body))
            }
            Step::Until { closing, count, body } => {
                self.until(choices, closing.as_deref(), *count, body)
            }
            Step::Edges { graph, rest } => self.edges(choices, graph, rest),
        })
    }

    fn repeat(
        &mut self,
        choices: &mut Choices,
        count: &Expr,
        mut body: impl FnMut(&mut Self, &mut Choices) -> Made,
    ) -> Made {
        let holds_cases = count.anchor().is_some_and(|id| self.variables[id].role == Role::Cases);
        let (length, axes) = (self.length(count, 0)?, [self.axis(count), None]);
        self.each(choices, length, axes, |this, choices, _| {
            if holds_cases {
                this.slots.iter_mut().for_each(|slot| slot.mood = None);
                this.few_letters = None;
            }
            body(this, choices)
        })
    }

    fn each(
        &mut self,
        choices: &mut Choices,
        length: usize,
        axes: Axes,
        mut item: impl FnMut(&mut Self, &mut Choices, usize) -> Made,
    ) -> Made {
        self.repeats_left += length as i128;
        choices.list(length, axes, |choices, index| {
            self.repeats_left -= 1;
            item(self, choices, index)
        })
    }

    fn until(
        &mut self,
        choices: &mut Choices,
        closing: Option<&str>,
        count: Id,
        body: &[Step],
    ) -> Made {
        let first = self.text.len();
        self.number(choices, count)?;
        self.repeat(choices, &Expr::Variable(count), |this, choices| {
            let start = this.text.len();
            this.steps(choices, body)?;
            // A case that looks like the closing line would close the input early.
            if closing.is_some_and(|line| Reader::new(&this.text[start..]).take_line(line)) {
                this.text.truncate(start);
            }
            Ok(())
        })?;
        if self.text.len() == first {
            return Err(Unsatisfiable("every case looks like the closing line".into()));
        }
        self.text.extend(closing.into_iter().flat_map(|line| [line, "\n"]));
        Ok(())
    }

    fn row(&mut self, choices: &mut Choices, row: &Row) -> Made {
        for item in row {
            match item {
                Item::Literal(word) => self.word(word),
                Item::Number(id) => {
                    let value = self.number(choices, *id)?;
                    self.word(Fixed(value, self.variables[*id].places));
                }
                Item::Sequence(sequence) => self.sequence(choices, sequence)?,
                Item::Parents { vertices, first } => self.parents(choices, vertices, *first)?,
            }
        }
        self.text.push('\n');
        Ok(())
    }
}
