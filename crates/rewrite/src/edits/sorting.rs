//! Sorts a list once it has been filled. Samples are often sorted where the real tests are not.

use super::edit::EditKind;
use super::editor::Editor;
use crate::code::Code;
use crate::lexer::Dialect;

const ADDING: &str = "append add push push_back emplace_back";

/// The lists that the statement before this one fills, with whatever is nested in it.
fn places<'a>(editor: &Editor<'a>) -> Vec<&'a str> {
    let (code, start) = (editor.code, editor.slot.tokens.start);
    let Some(number) = editor.slot.statement.filter(|_| code.starts_line(start)) else {
        return Vec::new();
    };
    let mut earlier = editor.outline.statements[..number].iter().rev().map(|it| it.start);
    let Some(sibling) =
        earlier.find(|&at| code.starts_line(at) && column(code, at) <= column(code, start))
    else {
        return Vec::new();
    };
    let filled = (sibling..start)
        .filter(|&at| column(code, sibling) == column(code, start) && is_filled(code, at));
    let lists = filled
        .filter_map(|at| editor.outline.variable_at(code, at))
        .filter(|it| it.scope.contains(&start));
    lists.map(|it| code.word(it.name)).filter(|name| editor.usage.depth(name) > 0).collect()
}

pub fn sort_before(editor: &mut Editor) {
    let (code, start) = (editor.code, editor.slot.tokens.start);
    let indentation = &code.text[code.offset(start) - column(code, start)..code.offset(start)];
    for name in places(editor) {
        for call in editor.idioms.sorts {
            let call = call.replace("{}", name);
            editor.insert(format!("{call}\n{indentation}"), EditKind::Sort);
        }
    }
}

fn column(code: &Code, at: usize) -> usize {
    code.offset(at) - code.line_span(code.line_at(code.offset(at))).start
}

fn is_filled(code: &Code, name: usize) -> bool {
    let after = if code.word(name + 1) == "[" { code.after(name + 1) } else { name + 1 };
    let is_read = code.is_one_of(name.wrapping_sub(1), ">> &")
        || code.before(name) == ":" && code.dialect == Dialect::C;
    is_read
        || code.word(after) == "="
        || code.word(name + 1) == "." && code.is_one_of(name + 2, ADDING)
}
