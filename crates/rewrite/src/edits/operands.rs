//! Finds operands, such as `a[i].size()`, and guesses from their use which of them are numbers.

use std::collections::HashSet;

use crate::code::{Code, Tokens};
use crate::lexer::Dialect;

pub const ASSIGNMENTS: &str = "= += -= *= /= //= %= &= |= ^= <<= >>= **= :=";
pub const COMPARISONS: &str = "< <= > >= == !=";
/// These bind more tightly than `+`.
pub const TIGHT_OPERATORS: &str = "* / // % ** as";
const NUMERIC_CALLS: &str = "len size length max min abs sum pow count gcd sqrt isqrt bisect \
                             bisect_left bisect_right floor ceil round index";
const TAKING_CONTAINERS: &str = "len sorted enumerate zip set list reversed sum sort";

/// How the program uses each name.
pub struct Usage {
    /// The shapes that something is taken out of. With `a[i][j]`, those are `a` and `a[]`.
    containers: HashSet<String>,
}

/// The operand that starts at a name, with its indexes, members and calls.
pub fn operand_at(code: &Code, start: usize, within: &Tokens) -> Option<Tokens> {
    if !code.is_name(start)
        || code.word(start) == "new"
        || code.before(start) == "new"
        || is_member_mark(code, start.wrapping_sub(1))
    {
        return None;
    }
    let mut end = start + 1;
    while end < within.end {
        end = match code.word(end) {
            "(" | "[" => code.after(end),
            _ if is_member_mark(code, end) => end + 2,
            _ => break,
        };
    }
    Some(start..end.min(within.end))
}

fn is_member_mark(code: &Code, at: usize) -> bool {
    code.is_one_of(at, ". ::") || code.word(at) == "->" && code.dialect == Dialect::C
}

impl Usage {
    pub fn of(code: &Code) -> Self {
        let mut containers = HashSet::new();
        for operand in code.program.clone().filter_map(|at| operand_at(code, at, &code.program)) {
            let parts = code.level(operand.start + 1..operand.end);
            let ends = parts
                .filter(|&at| code.is_one_of(at, "[ ( . ->") && !is_arithmetic_method(code, at));
            containers.extend(ends.map(|end| shape(code, operand.start..end)));
            let is_argument = code.before(operand.start) == "("
                && code.word(operand.end) == ")"
                && code.is_one_of(operand.start.wrapping_sub(2), TAKING_CONTAINERS);
            let is_iterated = code.before(operand.start) == "in" && code.dialect == Dialect::Python;
            containers.extend((is_argument || is_iterated).then(|| shape(code, operand)));
        }
        Self { containers }
    }

    pub fn is_container(&self, code: &Code, operand: Tokens) -> bool {
        self.containers.contains(&shape(code, operand))
    }

    /// How many indexes a name takes. One that has only members counts as taking one.
    pub fn depth(&self, name: &str) -> usize {
        (0..)
            .take_while(|&depth| self.containers.contains(&(name.to_owned() + &"[]".repeat(depth))))
            .count()
    }

    pub fn may_be_number(&self, code: &Code, operand: &Tokens) -> bool {
        let last = operand.end - 1;
        let is_in_sum = [operand.start.wrapping_sub(1), operand.end]
            .into_iter()
            .any(|at| code.is_one_of(at, "+ - * / // % += -= < <= > >="));
        let is_call = code.word(last) == ")";
        let is_pointer = code.before(operand.start) == "*"
            && code.is_one_of(operand.start.wrapping_sub(2), "( [ = , return");
        !is_pointer
            && !code.holds(operand.clone(), "System")
            && !self.is_container(code, operand.clone())
            && (!is_call
                || is_in_sum
                || code.is_one_of(code.partner(last).wrapping_sub(1), NUMERIC_CALLS))
    }
}

/// Rust writes `x.min(y)` for a number too.
fn is_arithmetic_method(code: &Code, dot: usize) -> bool {
    code.word(dot) == "." && code.is_one_of(dot + 1, "min max abs pow abs_diff bit_length")
}

/// An operand without its indexes and arguments.
fn shape(code: &Code, operand: Tokens) -> String {
    let part = |at: usize| match code.word(at) {
        "[" => "[]",
        word => word,
    };
    code.level(operand).map(part).collect()
}
