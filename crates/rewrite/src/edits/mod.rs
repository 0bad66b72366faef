//! The small edits that contestants' own mends mostly are. Nearly all of them make a program worse,
//! so it takes runs to find the few that do not.

mod edit;
mod editor;
mod expressions;
mod idioms;
mod operands;
mod sorting;
mod words;

use itertools::Itertools;

pub use self::edit::{Edit, EditKind};
use self::editor::Editor;
use self::idioms::Idioms;
use self::operands::Usage;
use crate::code::Code;
use crate::outline::{Form, Outline};

/// A longer slot is a table, and has no edits.
const MOST_SLOT_TOKENS: usize = 300;
/// A smaller number after `%` is part of the logic, and not a modulus for the answer.
const LEAST_MODULUS_DIGITS: usize = 5;

/// The edits of the slots that `is_wanted` picks by their statements.
pub fn all(code: &Code, outline: &Outline, is_wanted: impl Fn(Option<usize>) -> bool) -> Vec<Edit> {
    let (idioms, usage, modulus) =
        (&Idioms::of(code.dialect), &Usage::of(code), modulus(code, outline));
    let mut edits = Vec::new();
    for (slot_number, slot) in outline.slots.iter().enumerate() {
        if slot.tokens.len() <= MOST_SLOT_TOKENS && is_wanted(slot.statement) {
            let is_visible = |name: &&str| {
                let mut declared =
                    outline.variables.iter().filter(|it| code.word(it.name) == *name).peekable();
                declared.peek().is_none()
                    || declared.any(|it| it.scope.contains(&slot.tokens.start))
            };
            let modulus = modulus.filter(is_visible);
            let mut editor = Editor {
                code,
                outline,
                idioms,
                usage,
                modulus,
                slot,
                slot_number,
                edits: Vec::new(),
            };
            edit_slot(&mut editor);
            editor.edits.sort_by_key(|edit| edit.kind);
            edits.extend(
                editor.edits.into_iter().unique_by(|it| {
                    (it.line, it.apply_within(&code.text, code.line_span(it.line)))
                }),
            );
        }
    }
    edits
}

fn edit_slot(editor: &mut Editor) {
    let code = editor.code;
    match editor.slot.form {
        Form::Start => sorting::sort_before(editor),
        Form::Type => editor.tokens().for_each(|at| words::widen_type(editor, at)),
        Form::Keyword => editor.tokens().for_each(|at| words::confuse(editor, at)),
        Form::Constant => editor.tokens().for_each(|at| words::renumber(editor, at)),
        Form::Statement | Form::Condition | Form::Value => {
            for at in editor.tokens() {
                words::confuse(editor, at);
                words::recase(editor, at);
                words::renumber(editor, at);
                words::rename(editor, at);
                words::generalise(editor, at);
                expressions::change_operand(editor, at);
                expressions::swap_arguments(editor, at);
                expressions::swap_sides(editor, at);
                expressions::move_range_start(editor, at);
                if code.is_one_of(at, "( [") {
                    expressions::drop_clause(editor, code.inside(at));
                    expressions::cut_sums(editor, at);
                }
            }
            expressions::drop_clause(editor, editor.tokens());
            expressions::guard_results(editor);
            expressions::change_whole(editor);
        }
    }
}

/// The constant that most often follows `%`, or else a variable that is named like a modulus.
fn modulus<'a>(code: &'a Code, outline: &Outline) -> Option<&'a str> {
    let names = outline.variables.iter().map(|variable| code.word(variable.name));
    let mut named = names.filter(|name| name.to_lowercase().starts_with("mod") || *name == "MD");
    let divisors = code.program.clone().filter(|&at| code.is_one_of(at.wrapping_sub(1), "% %="));
    let is_modulus = |&at: &usize| match outline.variable_at(code, at) {
        Some(variable) => code.is_number(variable.name + 2) || code.is_number(variable.name + 1),
        None => code.is_number(at) && code.word(at).len() >= LEAST_MODULUS_DIGITS,
    };
    let counts = divisors.filter(is_modulus).map(|at| code.word(at)).counts();
    counts
        .into_iter()
        .max_by_key(|&(name, count)| (count, name))
        .map(|(name, _)| name)
        .or(named.next())
}
