//! Finds a program's statements, the parts of them that can be edited, and its variables.

mod braces;
mod declarations;
mod parts;
mod python;
mod rust;

pub use self::parts::{Form, Outline, Slot, Variable};
use crate::code::Code;
use crate::lexer::Dialect;

pub fn of(code: &Code) -> Outline {
    match code.dialect {
        Dialect::C | Dialect::Java => braces::outline(code),
        Dialect::Python => python::outline(code),
        Dialect::Rust => rust::outline(code),
    }
}
