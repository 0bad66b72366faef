//! The ways to decide whether an output is right. A problem has exactly one.

mod in_process;
mod interface;
mod kattis;
pub mod testlib;
mod tokens;

pub use self::interface::{AnswerNeed, Checker};
pub use self::kattis::Kattis;
pub use self::testlib::Testlib;
pub use self::tokens::KattisDefault;
