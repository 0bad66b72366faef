//! Collects the edits of one slot, and knows what its tokens are for.

use super::edit::{Edit, EditKind};
use super::idioms::Idioms;
use super::operands::{ASSIGNMENTS, TIGHT_OPERATORS, Usage};
use crate::code::{Code, Tokens};
use crate::lexer::Dialect;
use crate::outline::{Form, Outline, Slot};

pub struct Editor<'a> {
    pub code: &'a Code,
    pub outline: &'a Outline,
    pub idioms: &'a Idioms,
    pub usage: &'a Usage,
    /// The program's own modulus, as it writes it.
    pub modulus: Option<&'a str>,
    pub slot: &'a Slot,
    pub slot_number: usize,
    pub edits: Vec<Edit>,
}

impl Editor<'_> {
    pub fn tokens(&self) -> Tokens {
        self.slot.tokens.clone()
    }

    pub fn replace(&mut self, tokens: Tokens, new: impl Into<String>, kind: EditKind) {
        let (old, new) = (self.code.text_of(&tokens), new.into());
        if old.is_empty() || old == new || old.contains('\n') || new.contains('\n') {
            return;
        }
        // Java would give the widest type among a value's edits to all of them.
        let widens = matches!(kind, EditKind::Wider | EditKind::Larger | EditKind::Modulus);
        let may_be_long = || {
            self.statement_start()
                .is_none_or(|start| self.code.holds(start..self.slot.tokens.start, "long"))
        };
        if widens
            && self.code.dialect == Dialect::Java
            && self.slot.form == Form::Value
            && !may_be_long()
        {
            return;
        }
        self.add(self.code.offset(tokens.start), old, new, kind);
    }

    pub fn swap(&mut self, left: Tokens, right: Tokens) {
        let code = self.code;
        let between = &code.text[code.span(&left).end..code.span(&right).start];
        let swapped = [code.text_of(&right), between, code.text_of(&left)].concat();
        self.replace(left.start..right.end, swapped, EditKind::Order);
    }

    /// Adds text before the slot.
    pub fn insert(&mut self, new: String, kind: EditKind) {
        self.add(self.code.offset(self.slot.tokens.start), "", new, kind);
    }

    fn add(&mut self, offset: usize, old: &str, new: String, kind: EditKind) {
        let is_fixed = matches!(self.slot.form, Form::Constant | Form::Keyword | Form::Type);
        let slot = self.code.span(&self.slot.tokens);
        self.edits.push(Edit {
            kind,
            line: self.code.line_at(offset),
            old: old.into(),
            new,
            needs_own_build: is_fixed || offset < slot.start || offset + old.len() > slot.end,
            offset,
            slot: self.slot_number,
        });
    }

    /// Puts a sum in the place of an operand, in brackets if its neighbours call for them.
    pub fn replace_by_sum(&mut self, operand: Tokens, sum: String, kind: EditKind) {
        let before = operand.start.wrapping_sub(1);
        let is_tight = self.code.is_one_of(before, TIGHT_OPERATORS)
            || self.code.is_one_of(before, "- ~ ! )")
            || self.code.is_one_of(operand.end, TIGHT_OPERATORS)
            || self.code.word(operand.end) == ".";
        self.replace(operand, if is_tight { format!("({sum})") } else { sum }, kind);
    }

    pub fn statement_start(&self) -> Option<usize> {
        Some(self.outline.statements[self.slot.statement?].start)
    }

    /// Tells the `-` of `a - b` from that of `-b`.
    pub fn follows_operand(&self, operator: usize) -> bool {
        let (code, before) = (self.code, operator.wrapping_sub(1));
        operator > self.slot.tokens.start
            && (code.is_one_of(before, ") ]")
                || code.is_number(before)
                || code.word(before).ends_with(['\'', '"'])
                || code.is_name(before) && !code.is_one_of(before, "return else in and or not if"))
    }

    /// The operator of the assignment that the slot is.
    pub fn assignment(&self) -> Option<usize> {
        let operators =
            self.code.level(self.tokens()).filter(|&at| self.code.is_one_of(at, ASSIGNMENTS));
        let is_returned = self.code.word(self.slot.tokens.start) == "return";
        operators.last().filter(|_| self.slot.form == Form::Statement && !is_returned)
    }

    /// Whether an operand is given a value, and so must stay a place that can hold one.
    pub fn is_target(&self, operand: &Tokens) -> bool {
        let code = self.code;
        let is_assigned = self.assignment().is_some_and(|operator| {
            code.level(self.slot.tokens.start..operator).any(|at| at == operand.start)
        });
        is_assigned
            || code.is_one_of(operand.end, ASSIGNMENTS)
            || code.is_one_of(operand.end, "++ --")
            || code.is_one_of(operand.start.wrapping_sub(1), "++ -- mut")
            || code.before(operand.start) == "&"
                && code.is_one_of(operand.start.wrapping_sub(2), "( ,")
            || code.is_one_of(self.slot.tokens.start, "swap cin")
                && code.is_one_of(operand.start.wrapping_sub(1), "( , >>")
    }

    /// Whether Python gives a meaning to the name here, as after `for` or `lambda`.
    pub fn is_binding(&self, at: usize) -> bool {
        let code = self.code;
        let is_pattern = |&it: &usize| {
            code.is_one_of(it, ", ( ) *")
                || code.is_name(it) && !code.is_one_of(it, "for lambda in")
        };
        let before = (self.slot.tokens.start..at).rev().find(|it| !is_pattern(it));
        let is_keyword_argument =
            code.word(at + 1) == "=" && !code.level(self.tokens()).any(|it| it == at);
        code.dialect == Dialect::Python
            && (is_keyword_argument || before.is_some_and(|it| code.is_one_of(it, "for lambda")))
    }

    /// What the slot works out: the value that it assigns, returns or prints.
    pub fn results(&self) -> Vec<Tokens> {
        let (code, Tokens { start, end }) = (self.code, self.tokens());
        let results = match (self.slot.form, self.assignment()) {
            (Form::Value, _) => vec![self.tokens()],
            (Form::Statement, Some(operator)) => code.split(operator + 1..end, ","),
            (Form::Statement, _) if code.word(start) == "return" => code.split(start + 1..end, ","),
            (Form::Statement, _) if code.holds(self.tokens(), "cout") => {
                code.split(start..end, "<<").split_off(1)
            }
            (Form::Statement, _) if code.before(end) == ")" => {
                code.split(code.inside(code.partner(end - 1)), ",")
            }
            _ => Vec::new(),
        };
        let may_be_number = |tokens: &Tokens| {
            !tokens.is_empty()
                && !code.word(tokens.start).starts_with(['"', '\'', '[', '{', '*'])
                && !code.holds(tokens.clone(), "endl new for = input true false True False")
                && !code.holds(self.tokens(), "lambda")
                && !self.usage.is_container(code, tokens.clone())
        };
        results.into_iter().filter(may_be_number).collect()
    }

    /// The text of an expression, in brackets unless it is one operand.
    pub fn bracketed(&self, tokens: &Tokens) -> String {
        let code = self.code;
        let is_part = |at: usize| {
            code.is_name(at) && !code.is_one_of(at, "if as and or")
                || code.is_number(at)
                || code.is_one_of(at, "( [ .")
        };
        let text = code.text_of(tokens);
        if code.level(tokens.clone()).all(is_part) { text.into() } else { format!("({text})") }
    }
}
