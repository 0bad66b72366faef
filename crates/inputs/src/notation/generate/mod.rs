//! Turns choices into text that aims to meet a description.
//!
//! Values are drawn once each, in the order of the text. For each one:
//!
//! 1. `bounds` leaves room for what later lines need, and `caps` and `quotas` for sums and counts;
//! 2. `pool`, `splits` and `proposing` pick a value that suits the plan, and `numbers` draws it;
//! 3. `mending` moves it to the nearest value that meets the conditions and is not `taken`.
//!
//! If there is none, `retrying` starts the line again. A legal value is never moved, so the choices
//! behind a legal input give that very input.

mod bounds;
mod caps;
mod edges;
mod graphs;
mod mending;
mod near_zero;
mod numbers;
mod pool;
mod proposing;
mod quotas;
mod repeats;
mod retrying;
mod sequences;
mod shuffling;
mod split_shapes;
mod splits;
mod taken;
mod tally;
pub mod tree_shapes;
pub mod worst_cases;

use self::taken::{KeyTracker, UsedValues};
use self::tally::QuotaTally;
use super::cap::Cap;
use super::condition::Condition;
use super::expr::{Expr, Id, Index};
use super::model::{Block, Conditions, FieldForm, LineForm, LineForms, MOST_VALUES, Model};
use super::values::Values;
use super::variable::Variable;
use crate::generation::{Bias, Choices, Place, Plan, Unsatisfiable};

/// Stands for the ends of an edge until its vertices have their numbers. No literal can hold it.
const ENDS: &str = "\0";

type Attempt<T = ()> = Result<T, Unsatisfiable>;

pub fn generate(model: &Model, choices: &mut Choices) -> Attempt<String> {
    let mut writer = Writer {
        variables: &model.variables,
        caps: &model.caps,
        spent: vec![0; model.caps.len()],
        plan: choices.plan(),
        text: String::new(),
        values: Values::new(model.variables.len()),
        slots: model.variables.iter().map(|_| Slot::default()).collect(),
        trackers: Vec::new(),
        few_letters: None,
        item: Progress::ONLY,
        repeats_left: 0,
        is_inline: false,
        wants_worst_case: worst_cases::shapes(model).contains(&choices.plan().shape),
        room: 2 * MOST_VALUES,
    };
    let made = writer.blocks(choices, &model.blocks);
    choices.work += writer.values.work;
    made.map(|()| writer.text)
}

/// What is known of a variable besides its value.
#[derive(Default)]
struct Slot {
    /// The recorded length that it is, or that it is an index into.
    counter: Option<Place>,
    /// Where its values gather. This is chosen once for each case.
    bias: Option<Bias>,
    /// For each of its rules that is a quota: one tally, or one for each column.
    tallies: Vec<Vec<QuotaTally>>,
    /// Its values so far, if they are to be distinct.
    used: UsedValues,
}

/// Which of several items is being made, from 0.
#[derive(Clone, Copy)]
struct Progress {
    done: usize,
    all: usize,
}

impl Progress {
    const ONLY: Self = Self { done: 0, all: 1 };

    /// How many come after this one.
    fn left(self) -> i128 {
        (self.all - self.done - 1) as i128
    }
}

struct Writer<'a> {
    variables: &'a [Variable],
    caps: &'a [Cap],
    /// For each cap: the least that the items so far add up to.
    spent: Vec<i128>,
    plan: Plan,
    text: String,
    values: Values,
    slots: Vec<Slot>,
    /// One for each key of the repeats being written.
    trackers: Vec<KeyTracker<'a>>,
    /// How many letters this case's strings are limited to, if any. Its first string decides.
    few_letters: Option<Option<i128>>,
    /// Which item of the innermost repeat is being written.
    item: Progress,
    /// How often the current line must still be written, at least.
    repeats_left: i128,
    is_inline: bool,
    wants_worst_case: bool,
    /// How many more values may be written, in case the parser underestimated the input's size.
    room: i128,
}

fn unmet(condition: &Condition) -> Unsatisfiable {
    Unsatisfiable(format!("line {}: found no way to meet {condition}", condition.line))
}

impl<'a> Writer<'a> {
    #[inline]
    fn evaluate(&mut self, expr: &Expr) -> Attempt<i128> {
        let value = self.values.of(expr);
        value.ok_or_else(|| {
            Unsatisfiable("a bound or length uses an element that does not exist".into())
        })
    }

    fn length(&mut self, expr: &Expr, least: i128) -> Attempt<usize> {
        let length = self.evaluate(expr)?;
        self.room -= length.max(0);
        match (least..=MOST_VALUES).contains(&length) && self.room >= 0 {
            true => Ok(length as usize),
            false => Err(Unsatisfiable(format!(
                "a count of {length} is too small, or makes the input too large"
            ))),
        }
    }

    /// The recorded number that the shrinker lowers to shorten a list of this length.
    fn counter(&self, length: &Expr) -> Option<Place> {
        let id = length.anchor().or_else(|| length.mentions().pop())?;
        self.slots[id].counter
    }

    fn set_index(
        &mut self,
        index: &Option<Index>,
        offset: usize,
        counter: Option<Place>,
    ) -> Attempt {
        if let Some(index) = index {
            self.values.numbers[index.id] = self.evaluate(&index.first)? + offset as i128;
            self.slots[index.id].counter = counter;
        }
        Ok(())
    }

    #[inline]
    fn start_word(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
    }

    fn word(&mut self, word: &str) {
        self.start_word();
        self.text.push_str(word);
    }

    #[inline]
    fn write(&mut self, id: Id, value: i128) {
        // Only a value that is none of the variable's members cannot be written.
        let _ = self.variables[id].write(value, &mut self.text);
    }

    fn conditions(&mut self, conditions: &Conditions) -> Attempt {
        for condition in conditions {
            if self.values.counterexample(&condition.test, &condition.each).is_some() {
                return Err(unmet(condition));
            }
            if self.values.is_overworked() {
                return Err(Unsatisfiable(format!(
                    "line {}: {condition} takes too long to check",
                    condition.line
                )));
            }
        }
        Ok(())
    }

    fn blocks(&mut self, choices: &mut Choices, blocks: &'a [Block]) -> Attempt {
        blocks.iter().try_for_each(|block| match block {
            Block::Line(kinds) => self.line(choices, kinds),
            Block::Repeat(repeat) => self.repeat(choices, repeat),
            Block::Edges(edges) => self.edges(choices, edges),
            Block::Where(conditions) => self.conditions(conditions),
        })
    }

    fn line(&mut self, choices: &mut Choices, kinds: &'a LineForms) -> Attempt {
        let write = |this: &mut Self, choices: &mut Choices| {
            let kind = match kinds.kind {
                Some(id) => this.variables[id].choice_of(this.number(choices, id)?),
                None => 0,
            };
            this.form(choices, &kinds.forms[kind as usize])
        };
        let is_plain = kinds.kind.is_none()
            && kinds.forms[0].conditions.is_empty()
            && self.trackers.is_empty();
        if is_plain { write(self, choices) } else { self.retrying(choices, &kinds.declared, write) }
    }

    fn form(&mut self, choices: &mut Choices, form: &'a LineForm) -> Attempt {
        for item in &form.fields {
            match item {
                FieldForm::Literal(word) => self.word(word),
                FieldForm::Ends => self.word(ENDS),
                FieldForm::Number(id) => {
                    let value = self.number(choices, *id)?;
                    self.start_word();
                    self.write(*id, value);
                }
                FieldForm::Sequence(sequence) => self.sequence(choices, sequence)?,
                FieldForm::Parents { vertices, first } => {
                    self.parents(choices, vertices, *first)?
                }
                FieldForm::Inline(repeat) => {
                    let was_inline = std::mem::replace(&mut self.is_inline, true);
                    self.repeat(choices, repeat)?;
                    self.is_inline = was_inline;
                }
            }
        }
        self.conditions(&form.conditions)?;
        if !self.is_inline {
            self.text.push('\n');
        }
        Ok(())
    }
}
