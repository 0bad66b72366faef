//! Edits of one token.

use itertools::Itertools;

use super::edit::EditKind;
use super::editor::Editor;
use super::idioms::{BOUNDARIES, OPERATORS, WORDS};
use super::operands::operand_at;
use crate::code::{Tokens, is_one_of};
use crate::lexer::Dialect;
use crate::outline::{Form, Variable};

/// A name is swapped for this many others at most, and those are the nearest in the text.
const MOST_OTHER_NAMES: usize = 8;
/// The usual ones, in their usual spellings. One is often left over from another problem.
const MODULI: [&str; 4] = ["998244353", "1000000007", "1e9+7", "10**9+7"];
/// A number this large is probably meant to be beyond every other.
const LARGE: f64 = 100.0;

/// Puts an operator or a word in the place of its opposite.
pub fn confuse(editor: &mut Editor, at: usize) {
    let (code, word) = (editor.code, editor.code.word(at));
    let is_keyword = is_one_of(word, "if elif while");
    let is_stream = is_one_of(word, "<< >>") && code.holds(editor.tokens(), "cin cout cerr");
    let is_unary = is_one_of(word, "+ - * &") && !editor.follows_operand(at);
    let is_closure = word == "|" && code.dialect == Dialect::Rust;
    let is_plain_assignment = editor.assignment() == Some(at)
        && operand_at(code, editor.slot.tokens.start, &editor.tokens())
            .is_some_and(|it| it.end == at)
        && code.find(editor.tokens(), ",").is_none()
        && !is_first_value(editor);
    let is_fixed = is_one_of(word, "= += -= *=") && !is_plain_assignment;
    if code.is_angle(at)
        || is_stream
        || is_unary
        || is_closure
        || is_fixed
        || is_keyword != (editor.slot.form == Form::Keyword)
    {
        return;
    }
    let tables = [
        (&BOUNDARIES[..], EditKind::Boundary),
        (&WORDS[..], EditKind::Word),
        (editor.idioms.confusions, EditKind::Word),
        (&OPERATORS[..], EditKind::Operator),
    ];
    for (groups, kind) in tables {
        for other in
            groups.iter().filter(|group| is_one_of(word, group)).flat_map(|it| it.split(' '))
        {
            // Python divides whole numbers with `//`.
            let is_rounding = code.dialect == Dialect::Python && other == "/" && word != "//";
            if !is_rounding && (other != "elif") {
                editor.replace(at..at + 1, other, kind);
            }
        }
    }
}

/// Whether the slot may give a variable its first value. Java and Rust insist that it gets one.
pub fn is_first_value(editor: &Editor) -> bool {
    let (code, start) = (editor.code, editor.slot.tokens.start);
    let is_bare = |variable: &Variable| code.is_one_of(variable.name + 1, "; , :");
    matches!(code.dialect, Dialect::Java | Dialect::Rust)
        && (code.word(start) == "this"
            || code.word(start + 1) == "="
                && editor.outline.variable_at(code, start).is_none_or(is_bare))
}

/// Changes the letter case of a one-word answer, such as `"NO"`.
pub fn recase(editor: &mut Editor, at: usize) {
    let literal = editor.code.word(at);
    let word = literal.trim_matches(['"', '\'']).trim_end_matches("\\n");
    if literal.starts_with(['"', '\''])
        && word.len() > 1
        && word.bytes().all(|it| it.is_ascii_alphabetic())
    {
        let title = word[..1].to_uppercase() + &word[1..].to_lowercase();
        for other in [title, word.to_uppercase()] {
            editor.replace(at..at + 1, literal.replacen(word, &other, 1), EditKind::Word);
        }
    }
}

/// Moves a number by one, or makes it larger. The largest comes first: a lesser one may only hide
/// the mistake from the known inputs.
pub fn renumber(editor: &mut Editor, at: usize) {
    let (code, huge) = (editor.code, editor.idioms.huge);
    let written = code.word(at).replace(['_', '\''], "");
    if !code.is_number(at) || code.before(at) == "." {
        return;
    }
    let digits = written.bytes().take_while(u8::is_ascii_digit).count();
    let suffix = &written[digits..];
    let is_whole = !suffix.starts_with(['.', 'e', 'E', 'x', 'X', 'b', 'o']);
    let whole = written[..digits].parse::<u128>().ok().filter(|_| is_whole);
    let value = match written.strip_prefix("0x") {
        Some(hex) => 16_f64.powi(hex.trim_end_matches(['l', 'L', 'u', 'U']).len() as i32),
        None => written.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0.0),
    };
    let mut replace = |new: String, kind| editor.replace(at..at + 1, new, kind);
    if let Some(whole) = whole {
        replace(format!("{}{suffix}", whole.saturating_add(1)), EditKind::OffByOne);
        let is_signed = code.is_one_of(at.wrapping_sub(1), "+ -");
        if whole > 0 || !is_signed {
            replace(format!("{}{suffix}", whole as i128 - 1), EditKind::OffByOne);
        }
    }
    let is_size = code.before(at) == "[" && editor.slot.form == Form::Constant;
    let is_exponent = code.is_one_of(at.wrapping_sub(1), "** <<") && value > 3.0;
    if is_exponent {
        let shift = editor.idioms.huge_shift.parse::<f64>().unwrap_or_default();
        let largest = if code.before(at) == "<<" { shift } else { (value + 10.0).max(30.0) };
        for exponent in [largest, value + 1.0].into_iter().filter(|&it| it > value) {
            editor.replace(at..at + 1, exponent.to_string(), EditKind::Larger);
        }
        if code.is_number(at.wrapping_sub(2)) {
            editor.replace_by_sum(
                at - 2..at + 1,
                format!("{} + 1", code.text_of(&(at - 2..at + 1))),
                EditKind::OffByOne,
            );
        }
    } else if let Some(index) = MODULI
        .iter()
        .position(|modulus| code.text_of(&editor.tokens()).replace(' ', "").ends_with(modulus))
    {
        let other = if index == 0 { MODULI[1] } else { MODULI[0] };
        let first = editor.assignment().map_or(editor.slot.tokens.start, |operator| operator + 1);
        let is_whole_value = !(first..editor.slot.tokens.end).any(|it| code.is_name(it));
        let modulus = if is_whole_value {
            first..editor.slot.tokens.end
        } else {
            at..at + usize::from(value > 1e8)
        };
        editor.replace(modulus, other, EditKind::Modulus);
    } else if value >= LARGE {
        let tenfold = if whole.is_some() {
            format!("{}0{suffix}", &written[..digits])
        } else {
            format!("{:e}", value * 10.0)
        };
        if !is_size && value < 2e18 || code.dialect == Dialect::Python {
            make_huge(editor, at..at + 1, huge.into());
        }
        editor.replace(at..at + 1, tenfold, EditKind::Larger);
    } else if value > 0.0 && value < 1e-3 {
        for factor in [1e-3, 1e3] {
            editor.replace(at..at + 1, format!("{:.0e}", value * factor), EditKind::Larger);
        }
    } else if value <= 1.0 && is_initial_value(editor, at) {
        // A maximum that starts at 0 or -1 misses the answers below that.
        let start = if code.before(at) == "-" { at - 1 } else { at };
        make_huge(editor, start..at + 1, format!("-{huge}"));
    }
}

/// In `int best = 1e9`, the type must grow along with the number.
fn make_huge(editor: &mut Editor, number: Tokens, huge: String) {
    let code = editor.code;
    let sign = number.start - usize::from(code.before(number.start) == "-");
    let declared = sign.wrapping_sub(3);
    let wider = editor.idioms.wider_types.first().filter(|(narrow, _)| {
        code.word(declared) == *narrow
            && code.before(sign) == "="
            && code.before(declared) != "long"
    });
    match wider {
        Some((_, wide)) => {
            let middle = &code.text[code.offset(declared + 1)..code.offset(number.start)];
            editor.replace(
                declared..number.end,
                format!("{wide} {middle}{huge}"),
                EditKind::Larger,
            );
        }
        None => editor.replace(number, huge, EditKind::Larger),
    }
}

fn is_initial_value(editor: &Editor, number: usize) -> bool {
    let code = editor.code;
    let start = if code.before(number) == "-" { number - 1 } else { number };
    let is_list = code.dialect == Dialect::Python
        && code.before(start) == "["
        && !code.is_name(start.wrapping_sub(2));
    let is_last = number + 1 == editor.slot.tokens.end || code.is_one_of(number + 1, ") ] , ; for");
    let is_counter = editor.statement_start().is_some_and(|first| code.word(first) == "for");
    is_last && !is_counter && (is_list || code.is_one_of(start.wrapping_sub(1), "= ,"))
}

/// Puts another variable of the same sort in the place of one.
pub fn rename(editor: &mut Editor, at: usize) {
    let (code, outline, usage) = (editor.code, editor.outline, editor.usage);
    let slot_length = editor.slot.tokens.len();
    let Some(operand) = operand_at(code, at, &editor.tokens()) else { return };
    let Some(own) = outline.variable_at(code, at).filter(|_| !editor.is_binding(at)) else {
        return;
    };
    let is_assigned = operand.len() == 1 && editor.is_target(&operand);
    if code.word(at + 1) == "(" || is_assigned && code.holds(editor.tokens(), "cin") {
        return;
    }
    // A list and a queue are of different types, and yet both have `add`.
    let has_same_method = |other: &Variable| {
        let calls = |name: usize| {
            code.word(name) == code.word(other.name)
                && code.word(name + 1) == "."
                && code.word(name + 2) == code.word(at + 2)
        };
        code.word(at + 1) == "." && code.word(at + 3) == "(" && other.scope.clone().any(calls)
    };
    // An assignment changes what Python takes for local, and what Java takes for final.
    let is_alike = |other: &Variable| {
        (other.name < at
            || code.dialect != Dialect::C
                && (other.scope.len() > own.scope.len() || other.scope.len() <= slot_length))
            && (!is_assigned
                || code.dialect == Dialect::C
                || code.dialect == Dialect::Python && other.scope == own.scope)
            && usage.depth(code.word(other.name)) == usage.depth(code.word(at))
            && (sort_of(other, code.dialect) == sort_of(own, code.dialect)
                || has_same_method(other))
    };
    put_variables(editor, at, is_alike);
}

/// Puts a variable in the place of a number, which may have been copied from a sample or a bound.
pub fn generalise(editor: &mut Editor, at: usize) {
    let (code, usage) = (editor.code, editor.usage);
    let is_integer = |it: &Variable| {
        it.name < at
            && usage.depth(code.word(it.name)) == 0
            && matches!(sort_of(it, code.dialect), "" | "int" | "var")
    };
    if code.word(at).parse::<u32>().is_ok_and(|number| number > 2) && code.before(at) != "." {
        put_variables(editor, at, is_integer);
    }
}

fn put_variables(editor: &mut Editor, at: usize, is_fit: impl Fn(&Variable) -> bool) {
    let code = editor.code;
    let visible = editor.outline.variables.iter().filter(|it| it.scope.contains(&at) && is_fit(it));
    let names =
        visible.map(|it| code.word(it.name)).filter(|&name| name != code.word(at)).collect_vec();
    let nearby = (0..at).rev().interleave(at..code.program.end).map(|it| code.word(it));
    for name in
        nearby.filter(|word| names.contains(word)).unique().take(MOST_OTHER_NAMES.min(names.len()))
    {
        editor.replace(at..at + 1, name, EditKind::Variable);
    }
}

/// C converts freely between its integers, and a macro's variable is mostly one of those.
fn sort_of(variable: &Variable, dialect: Dialect) -> &str {
    let is_integer = is_one_of(
        &variable.kind,
        "int long longlong longlongint ll LL i64 int64_t size_t unsigned auto",
    );
    if is_integer && dialect == Dialect::C { "" } else { &variable.kind }
}

pub fn widen_type(editor: &mut Editor, at: usize) {
    let wider =
        editor.idioms.wider_types.iter().find(|(narrow, _)| *narrow == editor.code.word(at));
    if let Some((_, wide)) =
        wider.filter(|_| !editor.code.is_one_of(at.wrapping_sub(1), "long unsigned short"))
    {
        editor.replace(at..at + 1, *wide, EditKind::Wider);
    }
}
