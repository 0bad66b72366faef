//! Reads the declarations of C, C++ and Java.

use super::parts::{Form, Outline};
use crate::code::{Code, Tokens};
use crate::lexer::Dialect;

const NOT_TYPES: &str = "return new delete throw goto break continue assert yield not and or";
const QUALIFIERS: &str = "const constexpr static final public private protected register mut & &&";

/// Where the type ends, if these tokens declare something.
pub fn type_end(code: &Code, tokens: &Tokens) -> Option<usize> {
    for at in code.level(tokens.clone()) {
        let is_binding = code.word(at) == "[" && code.is_one_of(at.wrapping_sub(1), "auto & &&");
        let is_last_name =
            code.is_name(at) && (at + 1 == tokens.end || code.is_one_of(at + 1, "= , ( [ { :"));
        let follows_type = at > tokens.start && !code.is_one_of(at - 1, ":: .");
        // In Java's `static int[] a`, `int` is not the name.
        let is_array_type = code.word(at + 2) == "]" && code.dialect == Dialect::Java;
        if is_binding
            || is_last_name && follows_type && !(is_array_type && has_name_after(code, at))
        {
            return Some(at);
        }
        let is_in_type = code.is_name(at) && !code.is_one_of(at, NOT_TYPES)
            || code.is_angle(at)
            || at > tokens.start && code.is_one_of(at, ":: . * & && ...")
            || code.word(at) == "[" && code.word(at + 1) == "]";
        if !is_in_type {
            break;
        }
    }
    None
}

fn has_name_after(code: &Code, name: usize) -> bool {
    let next = code.level(name + 1..code.program.end).find(|&at| code.word(at) != "[");
    next.is_some_and(|at| code.is_name(at))
}

/// Adds the variables of a declaration, and slots for their values. Tells whether it is one.
pub fn read(
    code: &Code,
    outline: &mut Outline,
    tokens: Tokens,
    scope: Tokens,
    statement: Option<usize>,
) -> bool {
    let Some(names) = type_end(code, &tokens) else { return false };
    let written = || (tokens.start..names).filter(|&at| !code.is_one_of(at, QUALIFIERS));
    let kind: String = written().map(|at| code.word(at)).collect();
    outline.add_slot(tokens.start..names, Form::Type, statement);
    let is_constant = statement.is_none() || code.holds(tokens.start..names, "constexpr static");
    for declarator in code.split(names..tokens.end, ",") {
        let name = declarator.clone().find(|&at| !code.is_one_of(at, "* &"));
        let Some(name) = name else { continue };
        let equals = code.find(declarator.clone(), "= :").unwrap_or(declarator.end);
        let sizes = code.level(name + 1..equals).filter(|&at| code.word(at) == "[");
        let mut kind = kind.clone();
        for size in sizes {
            kind += "[]";
            outline.add_slot(code.inside(size), Form::Constant, statement);
        }
        let names = if code.word(name) == "[" { code.inside(name) } else { name..name + 1 };
        for name in names.filter(|&at| code.is_name(at)) {
            outline.add_variable(
                name,
                &kind,
                if statement.is_some() { declarator.end } else { scope.start }..scope.end,
            );
        }
        let values = match code.word(name + 1) {
            "(" if statement.is_some() => code.split(code.inside(name + 1), ","),
            _ => code.split(equals + 1..declarator.end, ","),
        };
        for value in values {
            // `const int n = 5` may be the size of an array.
            let is_literal = !value.clone().any(|at| code.is_name(at));
            let is_final = is_literal && code.holds(tokens.start..name, "const final");
            let is_fixed = is_constant || is_final;
            // A lambda has statements of its own, and a list in braces is no expression.
            let is_editable = match is_fixed {
                true => !code.holds(value.clone(), ";"),
                false => !code.holds(value.clone(), "{ ->") && code.word(equals) != ":",
            };
            if is_editable {
                outline.add_slot(
                    value,
                    if is_fixed { Form::Constant } else { Form::Value },
                    statement,
                );
            }
        }
    }
    true
}
