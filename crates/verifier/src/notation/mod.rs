//! A short description of an input, which gives its generator, validator and shrinker.
//!
//! ```
//! use verifier::{Format, notation::Description};
//!
//! let description = Description::parse("n in 1..2e5\na[n] in -10^9..10^9", 1).unwrap();
//! assert!(description.validate("2\n-5 7\n").is_ok());
//! assert!(description.validate("2\n-5\n").is_err());
//! ```

mod expr;
mod generate;
#[allow(dead_code)]
pub(crate) mod input;
pub(crate) mod model;
mod parse;
mod read;

pub use self::input::Input;
use self::model::{Role, Step, Variable};
pub use self::parse::DescriptionError;
use crate::random::{self, Choices, Shape};
use crate::{Format, Unsatisfiable, Violation};

/// The most numbers and characters that one input may hold.
const MOST_VALUES: i128 = 20_000_000;

const HIGH_VALUES: Shape = "high-values";
const LOW_VALUES: Shape = "low-values";
const PATH: Shape = "path";
const STAR: Shape = "star";

#[derive(Debug)]
pub struct Description {
    steps: Vec<Step>,
    variables: Vec<Variable>,
    has_graph: bool,
}

impl Description {
    /// Errors count lines from `first_line`, so that they can point into a larger file.
    pub fn parse(text: &str, first_line: usize) -> Result<Self, DescriptionError> {
        parse::parse(text).map_err(|fault| fault.in_text(text, first_line))
    }

    /// Checks every rule, as [`Format::validate`] does, and keeps the values.
    pub fn read(&self, text: &str) -> Result<Input<'_>, Violation> {
        read::read(self, text, true).map(|(input, _)| input)
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(move |variable| variable.role == role)
    }
}

impl Format for Description {
    fn validate(&self, input: &str) -> Result<usize, Violation> {
        read::read(self, input, false).map(|(_, cases)| cases)
    }

    fn shapes(&self) -> Vec<Shape> {
        let many = self.with_role(Role::Cases).map(|_| random::MANY_CASES);
        let trees = [PATH, STAR].into_iter().filter(|_| self.has_graph);
        let usual = random::COMMON_SHAPES.into_iter().chain([HIGH_VALUES, LOW_VALUES]);
        usual.chain(trees).chain(many).collect()
    }

    fn largest_size(&self) -> u64 {
        let longest = self.with_role(Role::Length).map(|variable| variable.span.1).max();
        longest.unwrap_or(1).clamp(1, MOST_VALUES) as u64
    }

    fn generate(&self, choices: &mut Choices) -> Result<String, Unsatisfiable> {
        generate::generate(self, choices)
    }
}
