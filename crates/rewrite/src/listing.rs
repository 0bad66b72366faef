//! A program's text with its outline, seen by lines.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::code::Code;
use crate::edits::{self, Edit};
use crate::lexer::Dialect;
use crate::outline::{self, Outline};

/// A statement that starts with one of these is meant never to run.
const ALARMS: &str = "throw raise assert panic unreachable abort";

pub struct Listing {
    pub(crate) code: Code,
    pub(crate) outline: Outline,
}

impl Listing {
    pub fn new(text: String, dialect: Dialect) -> Self {
        let code = Code::new(text, dialect);
        Self { outline: outline::of(&code), code }
    }

    pub fn dialect(&self) -> Dialect {
        self.code.dialect
    }

    pub fn statements(&self) -> usize {
        self.outline.statements.len()
    }

    /// The line on which a statement starts, from 1.
    pub fn line_of(&self, statement: usize) -> usize {
        self.code.line_at(self.code.offset(self.outline.statements[statement].start))
    }

    /// Whether a statement belongs to a template's input and output.
    pub fn is_plumbing(&self, statement: usize) -> bool {
        self.outline.statements[statement].function.is_plumbing
    }

    /// The edits of the statements that `is_wanted` picks, and those of constants and types outside
    /// any function. They are in the order of the text.
    pub fn edits(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Edit> {
        edits::all(&self.code, &self.outline, |statement| statement.is_none_or(&is_wanted))
    }

    /// `None` if the edit is outside any function.
    pub fn statement_of(&self, edit: &Edit) -> Option<usize> {
        self.outline.slots[edit.slot].statement
    }

    pub fn edited_line(&self, edit: &Edit) -> String {
        edit.apply_within(&self.code.text, self.code.line_span(edit.line))
    }

    /// The whole text with these edits. Of two that overlap, the first in the text is made.
    pub fn edited_text(&self, edits: &[Edit]) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for edit in edits.iter().sorted_by_key(|edit| edit.offset) {
            if edit.offset >= copied {
                text += &edit.apply_within(&self.code.text, copied..edit.offset + edit.old.len());
                copied = edit.offset + edit.old.len();
            }
        }
        text + &self.code.text[copied..]
    }

    /// The lines of each stretch of statements that never ran. A function that was never called is
    /// left out: it is an unused part of a template, or else its call is listed.
    pub fn never_run(&self, has_run: impl Fn(usize) -> bool) -> Vec<RangeInclusive<usize>> {
        let statements = &self.outline.statements;
        let run = (0..statements.len()).filter(|&it| has_run(it));
        let called: HashSet<_> = run.map(|it| statements[it].function).collect();
        let missed = statements.iter().enumerate().filter(|&(number, statement)| {
            !has_run(number)
                && called.contains(&statement.function)
                && !statement.function.is_plumbing
                && !self.code.is_one_of(statement.start, ALARMS)
        });
        let stretches = missed.map(|(number, _)| (number, number)).coalesce(|before, next| {
            if before.1 + 1 == next.0 { Ok((before.0, next.1)) } else { Err((before, next)) }
        });
        stretches.map(|(first, last)| self.line_of(first)..=self.line_of(last)).dedup().collect()
    }

    /// For each variable on a line: its name, and the line that gives it its type or its size.
    pub fn declarations_for(&self, line: usize) -> Vec<(&str, usize)> {
        let Self { code, outline } = self;
        let line_of = |at: usize| code.line_at(code.offset(at));
        let names =
            code.program.clone().filter(|&at| line_of(at) == line && code.before(at) != ".");
        // What is indexed comes first, since a crash is most often an index out of range.
        let names = names.sorted_by_key(|&at| code.word(at + 1) != "[");
        let declared = names.filter_map(|at| outline.variable_at(code, at));
        declared
            .map(|it| (code.word(it.name), line_of(it.name)))
            .filter(|it| it.1 != line)
            .unique()
            .collect()
    }
}
