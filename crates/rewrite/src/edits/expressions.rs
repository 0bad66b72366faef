//! Edits of an operand, of a result, or of a whole slot.

use itertools::Itertools;

use super::edit::EditKind;
use super::editor::Editor;
use super::operands::{COMPARISONS, TIGHT_OPERATORS, operand_at};
use super::words::is_first_value;
use crate::code::{Tokens, is_one_of};
use crate::lexer::Dialect;
use crate::outline::Form;

/// Moves an operand by one, widens it, or takes it out of its sum.
pub fn change_operand(editor: &mut Editor, at: usize) {
    let code = editor.code;
    let literal = code.is_number(at).then_some(at..at + 1);
    let Some(operand) = operand_at(code, at, &editor.tokens()).or(literal) else { return };
    let is_variable = editor.outline.variable_at(code, at).is_some();
    let is_statement = editor.slot.form == Form::Statement && operand == editor.tokens();
    let is_value = is_variable
        || operand.len() > 1 && !code.is_one_of(at, "return and or not in if else")
        || code.is_number(at);
    if !is_value || is_statement || editor.is_binding(at) || editor.is_target(&operand) {
        return;
    }
    let text = code.text_of(&operand);
    if !editor.usage.may_be_number(code, &operand) {
        return;
    }
    let is_term =
        code.is_one_of(at.wrapping_sub(1), "+ -") && !code.is_one_of(operand.end, TIGHT_OPERATORS);
    if is_term && editor.follows_operand(at - 1) {
        let kind = if text == "1" { EditKind::OffByOne } else { EditKind::Term };
        let first = code.partner(at - 2).min(at - 2);
        let first =
            if code.is_name(first.wrapping_sub(1)) && first < at - 2 { first - 1 } else { first };
        let first = first.max(editor.slot.tokens.start);
        editor.replace(first..operand.end, code.text_of(&(first..at - 1)), kind);
    }
    let is_beside_number = code.is_one_of(operand.end, "+ -") && code.is_number(operand.end + 1);
    if !code.is_number(at) && !is_beside_number {
        for sign in ["+", "-"] {
            editor.replace_by_sum(operand.clone(), format!("{text} {sign} 1"), EditKind::OffByOne);
        }
    }
    let is_first_factor =
        code.is_one_of(operand.end, "* <<") && !code.is_one_of(at.wrapping_sub(1), "* << )");
    if is_first_factor && !editor.idioms.widened.is_empty() {
        editor.replace(operand, editor.idioms.widened.replace("{}", text), EditKind::Wider);
    }
}

/// Swaps two neighbouring arguments, or two indexes.
pub fn swap_arguments(editor: &mut Editor, open: usize) {
    let code = editor.code;
    let (first, next) = (code.inside(open), code.after(open));
    let pairs = match code.word(open) {
        "(" if !code
            .is_one_of(open.wrapping_sub(1), "min max gcd map printf scanf sort vector !") =>
        {
            code.split(first, ",").into_iter().tuple_windows().collect()
        }
        "[" if code.word(next) == "[" && next < editor.slot.tokens.end => {
            vec![(first, code.inside(next))]
        }
        _ => Vec::new(),
    };
    let is_plain = |it: &Tokens| !it.is_empty() && !code.holds(it.clone(), "= for * lambda");
    for (left, right) in pairs.into_iter().filter(|(left, right)| is_plain(left) && is_plain(right))
    {
        editor.swap(left, right);
    }
}

/// Cuts an argument or an index that is a longer sum down to its first term.
pub fn cut_sums(editor: &mut Editor, open: usize) {
    let code = editor.code;
    for sum in code.split(code.inside(open), ",") {
        let terms = code.split(sum.clone(), "+ -");
        let is_plain = code.find(sum.clone(), COMPARISONS).is_none()
            && code.find(sum.clone(), "for ? : = ;").is_none();
        if terms.len() > 2 && !terms[0].is_empty() && is_plain {
            editor.replace(sum, code.text_of(&terms[0]), EditKind::Term);
        }
    }
}

/// Turns `a - b` into `b - a`.
pub fn swap_sides(editor: &mut Editor, at: usize) {
    let code = editor.code;
    let left = operand_at(code, at, &editor.tokens()).filter(|it| {
        code.word(it.end) == "-" && !code.is_one_of(at, "return else in and or not if")
    });
    let sides =
        left.and_then(|left| Some((operand_at(code, left.end + 1, &editor.tokens())?, left)));
    if let Some((right, left)) = sides.filter(|(right, _)| right.end <= editor.slot.tokens.end) {
        editor.swap(left, right);
    }
}

/// Python's loop has no written start to move by one.
pub fn move_range_start(editor: &mut Editor, at: usize) {
    let (code, arguments) = (editor.code, editor.code.inside(at + 1));
    if code.word(at) == "range"
        && code.word(at + 1) == "("
        && code.find(arguments.clone(), ", *").is_none()
    {
        editor.replace(
            arguments.clone(),
            format!("1, {}", code.text_of(&arguments)),
            EditKind::OffByOne,
        );
    }
}

/// Drops one side of an `and` or an `or`.
pub fn drop_clause(editor: &mut Editor, tokens: Tokens) {
    let code = editor.code;
    // The condition of a comprehension comes last.
    let tokens = code.find(tokens.clone(), "if").map_or(tokens.start, |word| word + 1)..tokens.end;
    let clauses = code.split(tokens.clone(), "&& || and or");
    if code.find(tokens, ", = if else for return ? : lambda").is_none() {
        for (left, right) in clauses.into_iter().filter(|it| !it.is_empty()).tuple_windows() {
            for kept in [&left, &right] {
                editor.replace(left.start..right.end, code.text_of(kept), EditKind::Term);
            }
        }
    }
}

/// Reduces a result by the program's modulus, or keeps it from going below zero or its old value.
pub fn guard_results(editor: &mut Editor) {
    let (code, maths) = (editor.code, editor.idioms.maths);
    let operator = editor.assignment().filter(|_| code.find(editor.tokens(), ",").is_none());
    let target = operator.map(|operator| code.text_of(&(editor.slot.tokens.start..operator)));
    for result in editor.results() {
        let (text, value) = (code.text_of(&result), editor.bracketed(&result));
        let is_constant = !result.clone().any(|at| code.is_name(at));
        if is_constant || code.find(result.clone(), COMPARISONS).is_some() {
            continue;
        }
        if let Some(modulus) = editor.modulus {
            if code.before(result.end - 1) != "%" || code.find(result.clone(), "+ -").is_some() {
                editor.replace(result.clone(), format!("{value} % {modulus}"), EditKind::Modulus);
            }
            if code.dialect != Dialect::Python {
                let positive = format!("({value} % {modulus} + {modulus}) % {modulus}");
                editor.replace(result.clone(), positive, EditKind::Modulus);
            }
            if let Some((at, target)) =
                operator.zip(target).filter(|(at, _)| code.is_one_of(*at, "+= -= *="))
            {
                let reduced = format!("= ({target} {} {value}) % {modulus}", &code.word(at)[..1]);
                editor.replace(at..result.end, reduced, EditKind::Modulus);
            }
        }
        let is_replaced =
            operator.is_some_and(|at| code.word(at) == "=") && !is_first_value(editor);
        if let Some(target) = target.filter(|it| is_replaced && !it.contains(['=', ':'])) {
            for name in ["max", "min"] {
                editor.replace(
                    result.clone(),
                    format!("{maths}{name}({target}, {text})"),
                    EditKind::Guard,
                );
            }
        }
        let division = if code.dialect == Dialect::Python { "//" } else { "/" };
        for operator in [division, "*"] {
            editor.replace(result.clone(), format!("{value} {operator} 2"), EditKind::Guard);
        }
        if code.find(result.clone(), "-").is_some() && code.dialect != Dialect::Rust {
            editor.replace(result.clone(), format!("{maths}abs({text})"), EditKind::Guard);
            if code.dialect != Dialect::C {
                editor.replace(result, format!("{maths}max(0, {text})"), EditKind::Guard);
            }
        }
    }
}

/// Drops a statement, or decides a condition.
pub fn change_whole(editor: &mut Editor) {
    let (code, tokens) = (editor.code, editor.tokens());
    let is_needed = code.dialect != Dialect::Python
        && (is_first_value(editor)
            || is_one_of(code.word(tokens.start), "return throw") && tokens.len() > 1
            || code.word(tokens.end) != ";");
    match editor.slot.form {
        Form::Statement if !is_needed => {
            editor.replace(tokens, editor.idioms.nothing, EditKind::Removal)
        }
        Form::Condition => {
            for truth in editor.idioms.truths {
                editor.replace(tokens.clone(), truth, EditKind::Decision);
            }
        }
        _ => {}
    }
}
