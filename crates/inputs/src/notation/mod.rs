//! The notation for inputs. With a few lines of it, a contestant need not write a generator or a
//! validator, and gets shrinking too.
//!
//! ```
//! use inputs::{Format, Recording, notation::Description};
//!
//! let description = Description::parse("n in 1..2e5\na[n] in -10^9..10^9", 1).unwrap();
//! assert!(description.validate("2\n-5 7\n").is_ok());
//! assert!(description.validate("2\n-5\n").is_err());
//! let again = Recording::of_input(&description, " 2\n-5   7").unwrap().unwrap();
//! assert_eq!(again.text, "2\n-5 7\n");
//! ```
//!
//! ```text
//! description ─parse─▶ model
//!
//! choices ─generate─▶ text ─read─▶ nodes ─retrace─▶ choices
//! ```
//!
//! `read` alone decides what is legal. `generate` only aims for it, so what it makes goes through
//! `read`, unless there are only bounds to keep to: then a second pass would only cost time.

mod cap;
mod condition;
pub(crate) mod expr;
mod generate;
pub mod input;
pub mod marks;
pub(crate) mod model;
pub mod named;
mod pace;
mod pairs;
mod parse;
mod read;
mod retrace;
mod values;
pub(crate) mod variable;

use self::generate::tree_shapes::{BROOM, CATERPILLAR, PATH, STAR};
use self::input::Node;
use self::marks::MarkedLine;
use self::model::{MOST_VALUES, Model};
use self::named::NamedCases;
pub use self::parse::DescriptionError;
use self::variable::Purpose;
pub use self::variable::Variable;
use crate::format::Format;
use crate::generation::{self, Choices, Shape, Unsatisfiable};
use crate::reader::Violation;

#[derive(Debug)]
pub struct Description {
    model: Model,
    marked: Vec<MarkedLine>,
}

impl Description {
    /// Errors count lines from `first_line`, so that they can point into a larger file.
    pub fn parse(text: &str, first_line: usize) -> Result<Self, DescriptionError> {
        let model =
            parse::parse(text, first_line).map_err(|fault| fault.in_text(text, first_line))?;
        let marked = text.lines().zip(first_line..).filter_map(|(line, number)| {
            let (text, comment) = parse::split_comment(line);
            let is_marked = !text.is_empty() && marks::holds(text, comment);
            is_marked.then(|| MarkedLine { number, text: text.trim().into() })
        });
        Ok(Self { model, marked: marked.collect() })
    }

    /// The lines that a draft has marked, and that nobody has completed yet.
    pub fn marked_lines(&self) -> &[MarkedLine] {
        &self.marked
    }

    /// Checks every rule, as [`Format::validate`] does, and keeps the values.
    pub fn read(&self, text: &str) -> Result<Vec<Node<'_>>, Violation> {
        read::read(&self.model, text)
    }

    /// The names under which [`Self::cases`] gives the values of a case.
    pub fn names(&self) -> Vec<String> {
        named::names(&self.model)
    }

    /// Checks every rule, and gives the values of each case.
    pub fn cases(&self, text: &str) -> Result<NamedCases, Violation> {
        Ok(named::cases(&self.model, &self.read(text)?))
    }

    fn with_purpose(&self, purpose: Purpose) -> impl Iterator<Item = &Variable> {
        self.model.variables.iter().filter(move |variable| variable.purpose == purpose)
    }
}

impl Format for Description {
    fn validate(&self, input: &str) -> Result<usize, Violation> {
        read::count_cases(&self.model, input)
    }

    fn shapes(&self) -> Vec<Shape> {
        let many = self.with_purpose(Purpose::Cases).map(|_| generation::MANY_CASES);
        let trees = [PATH, STAR, CATERPILLAR, BROOM].into_iter().filter(|_| self.model.has_graph);
        let values = [generation::HIGH_VALUES, generation::LOW_VALUES];
        let worst = generate::worst_cases::shapes(&self.model);
        let common = generation::COMMON_SHAPES.into_iter();
        common.chain(values).chain(trees).chain(worst).chain(many).collect()
    }

    fn largest_size(&self) -> u64 {
        let longest = self.with_purpose(Purpose::Length).map(|variable| variable.span.1).max();
        longest.unwrap_or(1).clamp(1, MOST_VALUES) as u64
    }

    fn generate(&self, choices: &mut Choices) -> Result<String, Unsatisfiable> {
        let text = generate::generate(&self.model, choices)?;
        if self.model.has_only_bounds() && !choices.is_verbatim {
            return Ok(text);
        }
        self.validate(&text).map(|_| text).map_err(|violation| Unsatisfiable(violation.message))
    }

    fn retrace(&self, input: &str) -> Result<Vec<i128>, Violation> {
        Ok(retrace::choices(&self.read(input)?))
    }
}
