//! The formulas within a statement's text.

mod chain;
mod expr;
mod parser;
mod tokens;

pub use chain::Chain;
pub use expr::{Expr, Name, Op};
pub use parser::{Parser, expression, generic};
pub use tokens::{Kind, Token, tokens};
