//! How each language writes a probe, and a choice among edits.

use crate::lexer::Dialect;
use crate::outline::Form;

pub struct Spelling {
    /// The code behind the probes. `BOARD_BYTES` stands for the size of the board.
    pub support: &'static str,
    /// `{n}` is the number of the statement.
    pub probe: &'static str,
    /// The number of the edit to make.
    pub edit: &'static str,
    /// Runs the statement `{code}` if `{test}` holds.
    pub addition: &'static str,
    statement: Choice,
    value: Choice,
}

/// A chain of alternatives. `{test}` is a comparison, and `{code}` the alternative.
pub struct Choice {
    pub first: &'static str,
    pub next: &'static str,
    pub last: &'static str,
}

const BRACED_STATEMENT: Choice = Choice {
    first: "if ({test}) { {code}; }",
    next: "else if ({test}) { {code}; }",
    last: "else { {code}; }",
};
const CONDITIONAL: Choice =
    Choice { first: "({test} ? ({code})", next: ": {test} ? ({code})", last: ": ({code}))" };
const RUST_IF: Choice = Choice {
    first: "(if {test} { {code} }",
    next: "else if {test} { {code} }",
    last: "else { {code} })",
};

impl Spelling {
    pub fn of(dialect: Dialect) -> Self {
        match dialect {
            Dialect::C => Self {
                support: include_str!("probe.c"),
                probe: "judge_step({n});",
                edit: "judge_edit",
                addition: "if ({test}) { {code} }",
                statement: BRACED_STATEMENT,
                value: CONDITIONAL,
            },
            Dialect::Java => Self {
                support: include_str!("Probe.java"),
                probe: "JudgeProbe.step({n});",
                edit: "JudgeProbe.edit",
                addition: "if ({test}) { {code} }",
                statement: BRACED_STATEMENT,
                value: CONDITIONAL,
            },
            Dialect::Python => Self {
                support: include_str!("probe.py"),
                probe: "_judge_step({n})",
                edit: "_judge_edit",
                addition: "if {test}: {code}",
                statement: Choice {
                    first: "if {test}: {code}",
                    next: "elif {test}: {code}",
                    last: "else: {code}",
                },
                value: Choice {
                    first: " (({code}) if {test}",
                    next: "else ({code}) if {test}",
                    last: "else ({code}))",
                },
            },
            Dialect::Rust => Self {
                support: include_str!("probe.rs.in"),
                probe: "crate::judge_probe::step({n});",
                edit: "crate::judge_probe::edit()",
                addition: "if {test} { {code} }",
                statement: RUST_IF,
                value: RUST_IF,
            },
        }
    }

    pub fn choice(&self, form: Form) -> &Choice {
        if form == Form::Statement { &self.statement } else { &self.value }
    }
}
